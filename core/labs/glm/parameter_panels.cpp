#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// Of the global parameters alone.
Matrix priorDrawsOf(MultilevelModel model) {
    for (ParameterLayout::Group& group : model.layout.groups) {
        group = {group.width, 0, group.spreads, model.layout.globals};
    }
    model.layout.size = model.layout.globals;
    RandomStream stream(0, "prior interval");
    Matrix draws(model.layout.size, 2000);
    for (auto draw : draws.colwise()) {
        draw = model.priorDraw(stream);
    }
    return draws;
}

/// Without the words that all of them start with.
std::vector<std::string> distinctParts(const std::vector<std::string>& names) {
    std::size_t shared = names.front().size();
    for (const std::string& name : names) {
        shared = std::min<std::size_t>(shared, std::ranges::mismatch(name, names.front()).in1 - name.begin());
    }
    const std::size_t start = names.front().substr(0, shared).find_last_of(" _-") + 1;
    return transformed(names, [&](const std::string& name) { return name.substr(start); });
}

/// By its name, or else: with groups, the last spread and an effect of its, which is where a funnel shows.
Quantity chosenQuantity(const Scene& scene, const Posterior& posterior, bool across) {
    const std::vector<Quantity> all = quantitiesOf(posterior.design(), *posterior.model.family, 12);
    if (const auto named = std::ranges::find(all, scene[across ? own::pairX : own::pairY],
                                             [](const Quantity& each) { return asciiLower(each.name); });
        named != all.end()) {
        return *named;
    }
    const auto spread = std::ranges::find(all.rbegin(), all.rend(), Quantity::Kind::Spread, &Quantity::kind);
    if (spread == all.rend()) {
        return all[across ? 0 : std::min<std::size_t>(1, all.size() - 1)];
    }
    return !across ? *spread : *std::ranges::find_if(all, [&](const Quantity& each) {
        return each.kind == Quantity::Kind::Effect && each.group == spread->group && each.column == spread->column;
    });
}

/// A level's effect on the first column, if its rows alone decided it and all else stayed. Where that has no bound,
/// as for labels that are all alike, it is far off.
Numbers unpooledEffects(const MultilevelModel& model, const Vector& centre) {
    const MultilevelRows::Grouping& grouping = model.rows->groupings.front();
    const double sd = model.layout.noiseOf(centre);
    const Vector eta = model.layout.predictor(*model.rows, centre);
    Vector shifts = Vector::Zero(grouping.levels);
    for (int round = 0; round < (model.fitted != model.rows ? 1 : 15); ++round) {
        Vector slopes = Vector::Zero(grouping.levels);
        Vector bends = Vector::Constant(grouping.levels, 1e-100);
        for (Index row = 0; row < eta.size(); ++row) {
            const double column = grouping.columns(row, 0);
            const double f = eta[row] + column * shifts[grouping.level[row]];
            const double scale = model.scaleAt(*model.rows, row, sd);
            slopes[grouping.level[row]] += column * model.family->at(model.rows->y[row], f, scale).slope;
            bends[grouping.level[row]] += square(column) * model.family->weight(model.rows->y[row], f, scale);
        }
        const double most = model.family->hasLink() ? 2 : HUGE_VAL;
        shifts += slopes.cwiseQuotient(bends).cwiseMin(most).cwiseMax(-most);
    }
    return toNumbers(shifts + centre.segment(model.layout.groups.front().effects, grouping.levels));
}

/// Those whose intervals are of about one size, in up to three sets, so that no interval is squeezed to a dot.
std::vector<std::vector<Quantity>> setsOfOneScale(const std::vector<Quantity>& quantities, const Posterior& posterior) {
    constexpr double widestRatio = 30;
    constexpr std::size_t mostSets = 3;
    const Numbers sizes = transformed(quantities, [&](const Quantity& quantity) {
        const Vector values = posterior.valuesOf(quantity);
        return std::abs(values.mean()) + 2 * sdOf(toNumbers(values));
    });
    Numbers sorted = sizes;
    std::ranges::sort(sorted, std::greater());
    Numbers largest{sorted.front()};
    for (const double size : sorted) {
        if (size * widestRatio < largest.back() && largest.size() < mostSets) {
            largest.push_back(size);
        }
    }
    std::vector<std::vector<Quantity>> sets(largest.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        sets[std::max<std::ptrdiff_t>(1,
                                      std::ranges::count_if(largest, [&](double size) { return size >= sizes[i]; })) -
             1]
            .push_back(quantities[i]);
    }
    return sets;
}

Panel intervalsOfCoefficients(const Scene& scene, const PanelSpec& spec, const std::vector<Posterior>& posteriors,
                              const std::vector<Quantity>& quantities) {
    const Posterior& chosen = posteriors.front();
    const MultilevelModel& model = chosen.model;
    const double level = scene[param::level];
    const Index count = std::min<Index>(std::ssize(quantities), 30);
    Axis names{"Term", {-0.6, static_cast<double>(count) - 0.4}};
    Curve priors{.stroke = Stroke::Halo};
    const Matrix priorDraws = priorDrawsOf(model);
    std::vector<Interval> reaches;
    Interval range{0, 0};
    for (Index i = 0; i < count; ++i) {
        names.ticks.push_back({static_cast<double>(count - 1 - i), shortened(quantities[i].name, 22)});
        Interval& reach =
            reaches.emplace_back(intervalOf(chosen.table.valuesOf(quantities[i], model.layout, priorDraws), level));
        if (const auto stated = model.stated.coefficients.find(quantities[i].column);
            !quantities[i].isScale() && stated != model.stated.coefficients.end()) {
            const TypedPrior& prior = stated->second.prior;
            const double half = prior.standardReach(level) * prior.arguments.back();
            reach = {prior.centre() - half, prior.centre() + half};
            // A far wider prior would squeeze the posterior out of sight.
            const double shown = std::min(half, 10 * sdOf(toNumbers(chosen.valuesOf(quantities[i]))));
            range = range.united(around(prior.centre(), shown));
        }
        addSegment(priors, {reach.low, names.ticks.back().value}, {reach.high, names.ticks.back().value});
    }
    std::vector<Mark> marks{{"zero", "", Role::Guide, Rule{0}}, {"prior", "Prior", Role::Prior, priors}};
    const std::vector<Inference> methods = inferencesOf(scene);
    for (std::size_t method = 0; method < methods.size() && (method == 0 || posteriors[method].fit.done()); ++method) {
        Curve intervals{.stroke = method == 0 ? Stroke::Bold : Stroke::Thin};
        Points means{.size = method == 0 ? 0.9 : 0.55};
        for (Index i = 0; i < count; ++i) {
            const Vector values = posteriors[method].valuesOf(quantities[i]);
            const Interval interval = intervalOf(values, level);
            const double height = names.ticks[i].value - 0.17 * static_cast<double>(method);
            addSegment(intervals, {interval.low, height}, {interval.high, height});
            addPoint(means, values.mean(), height);
            range = range.united(interval);
        }
        const Mark look = method == 0 ? Mark{"posterior", "Posterior", Role::Posterior} : lookOf(methods[method]);
        append(marks, {{look.layer, look.legend, look.role, intervals}, {look.layer, "", look.role, means}});
    }
    std::ranges::reverse(names.ticks);
    Panel panel =
        spec.framed(scene, {.readout = count < std::ssize(quantities) ? fmt::format("the first {}", count) : "",
                            .x = {levelText(scene) + " interval", range.widenedIfFlat().padded(0.1).rounded()},
                            .y = names});
    panel.marks = std::move(marks);
    constexpr Index mostDragged = 12;
    for (Index i = 0; count <= mostDragged && i < count; ++i) {
        addPriorHandles(panel, model, quantities[i], reaches[i], static_cast<double>(count - 1 - i));
    }
    return panel;
}

}  // namespace

std::vector<Panel> coefficientPanels(const Scene& scene, const std::vector<Posterior>& posteriors) {
    const Posterior& chosen = posteriors.front();
    const MultilevelModel& model = chosen.model;
    std::vector<Quantity> quantities =
        filtered(quantitiesOf(chosen.design(), *model.family, 0), [](const Quantity& each) {
            return each.kind == Quantity::Kind::Coefficient || each.kind == Quantity::Kind::Spread;
        });
    // Beside slopes, an intercept is on another scale altogether, so it is left to the summary.
    const bool isMetaAnalysis = model.layout.coefficients == 1 && model.known != KnownPart::Nothing;
    if (model.hasIntercept && quantities.size() > 1 && !isMetaAnalysis) {
        quantities.erase(quantities.begin());
    }
    std::vector<Panel> all;
    for (const std::vector<Quantity>& set : setsOfOneScale(quantities, chosen)) {
        const PanelSpec spec =
            all.empty() ? panels::coefficients : panels::coefficients.part(std::to_string(all.size() + 1));
        all.push_back(intervalsOfCoefficients(scene, spec, posteriors, set));
        all.back().title = all.size() == 1 ? all.back().title : "Smaller coefficients";
    }
    return all;
}

Panel poolingPanel(const Scene& scene, const Posterior& posterior) {
    if (posterior.design().groups.empty()) {
        return notePanel(panels::pooling, "Add a group, as in (1 | name)");
    }
    const GroupDesign& group = posterior.design().groups.front();
    const MultilevelModel& model = posterior.model;
    Numbers sizes(group.levels.size());
    for (const int level : model.rows->groupings.front().level) {
        ++sizes[level];
    }
    const Numbers alone = unpooledEffects(model, posterior.fit.draws().rowwise().mean());
    const bool intercept = group.columns.front().parts.empty();
    const double unit = posterior.table.target.scale * posterior.table.groupMixings.front()(0, 0);
    Axis levels{shortened(group.name, 20) + ", from fewest rows to most"};
    const std::vector<std::string> labels = distinctParts(group.levels);
    Points unpooled{.glyph = Glyph::Ring, .size = 0.55};
    Points pooled{.size = 1.1};
    Curve intervals{.stroke = Stroke::Thin};
    for (const std::size_t level : spreadRows(sizes, 40)) {
        const auto place = static_cast<double>(levels.ticks.size());
        const Vector values =
            unit * posterior.fit.draws().row(model.layout.groups.front().effect(0, static_cast<Index>(level)));
        const Interval interval = intervalOf(values, scene[param::level]);
        levels.ticks.push_back({place, shortened(labels[level], 8)});
        addSegment(intervals, {place, interval.low}, {place, interval.high});
        addPoint(pooled, place, values.mean());
        addPoint(unpooled, place, model.family->hasLink() && std::abs(alone[level]) > 10 ? NAN : unit * alone[level]);
    }
    levels.range = {-0.6, static_cast<double>(levels.ticks.size()) - 0.4};
    const auto unbounded = std::ranges::count_if(unpooled.y, [](double value) { return std::isnan(value); });
    Panel panel = panels::pooling.framed(
        scene, {.readout = unbounded > 0 ? fmt::format("no finite unpooled estimate: {}", unbounded) : "",
                .x = levels,
                .y = {intercept ? "Shift" : "Slope's shift",
                      extentOf(concatenated(intervals.y, unpooled.y, {0})).widenedIfFlat().padded(0.05).rounded()}});
    panel.marks = {
        {"none", "None", Role::Likelihood, unpooled},
        {"partial", "", Role::Posterior, intervals},
        {"partial", "Partial", Role::Posterior, pooled},
        {"complete", "Complete", Role::Prior, Curve{{levels.range.low, levels.range.high}, {0, 0}, Stroke::Dashed}}};
    return panel;
}

Results poolingResults(const Posterior& posterior) {
    if (posterior.design().groups.empty()) {
        return {};
    }
    const MultilevelModel& model = posterior.model;
    const Vector centre = posterior.fit.draws().rowwise().mean();
    const double unit = posterior.table.target.scale * posterior.table.groupMixings.front()(0, 0);
    Numbers sizes(posterior.design().groups.front().levels.size());
    for (const int level : model.rows->groupings.front().level) {
        ++sizes[level];
    }
    return {{"level_rows", sizes},
            {"level_shift", toNumbers(unit * centre.segment(model.layout.groups.front().effects, std::ssize(sizes)))},
            {"level_shift_alone", toNumbers(unit * toVector(unpooledEffects(model, centre)))}};
}

Panel leftOutPanel(const Scene& scene, const Posterior& posterior, const Vector& densities) {
    if (densities.size() == 0) {
        return notePanel(panels::leftOut, "For leave-one-out, after inference by HMC");
    }
    Points rows;
    for (const std::size_t row : sampleRows(densities.size(), 2000)) {
        addPoint(rows, posterior.table.target.restored(posterior.model.rows->y[static_cast<Index>(row)]),
                 densities[static_cast<Index>(row)]);
    }
    Panel panel = panels::leftOut.framed(
        scene, {.readout = "sum = " + formatNumber(densities.sum(), 4),
                .x = {responseLabel(posterior.design()), extentOf(rows.x).widenedIfFlat().padded(0.05)},
                .y = {"Log density", extentOf(rows.y).widenedIfFlat().padded(0.1).rounded()}});
    panel.add({"rows", "", Role::Posterior, std::move(rows)});
    return panel;
}

Panel pairsPanel(const Scene& scene, const Posterior& posterior) {
    return pairsPanel(scene, posterior.sampled(chosenQuantity(scene, posterior, true)),
                      posterior.sampled(chosenQuantity(scene, posterior, false)), posterior.chains());
}

Panel tracesPanel(const Scene& scene, const Posterior& posterior) {
    return tracesPanel(scene, posterior.sampled(chosenQuantity(scene, posterior, false)), posterior.chains());
}

}  // namespace credence::labs::glm
