// A factor's estimated marginal means, as R's emmeans defines them, and the contrasts between its levels.

#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// Some quantities, with a column of draws for each.
struct NamedDraws {
    std::vector<std::string> names;
    Matrix draws;
};

std::optional<std::size_t> chosenFactor(const Scene& scene, const Design& design) {
    const std::vector<std::size_t> factors = factorsOf(design);
    const auto named = std::ranges::find(factors, scene[own::factor], [&](std::size_t variable) {
        return asciiLower(design.formula.variables[variable].name);
    });
    if (factors.empty()) {
        return std::nullopt;
    }
    return named != factors.end() ? *named : factors.front();
}

/// The variables when each column is at its mean.
Numbers valuesAtMeans(const Design& design) {
    Numbers cells(design.data->inputs.size() + 1);
    for (const std::size_t variable : design.formula.predictors()) {
        for (const std::size_t column : design.formula.variables[variable].columns) {
            cells[column] = meanOf(
                transformed(design.rows, [&](std::size_t row) { return design.data->column(column).values[row]; }));
        }
    }
    return design.valuesAt(cells);
}

/// The linear predictor is averaged over the other factors' levels with equal weights, with the numbers at their means
/// and no effects of groups. It is then put on the scale of the response.
NamedDraws marginalMeansOf(const Posterior& posterior, std::size_t factor) {
    const Design& design = posterior.design();
    const ModelTable& table = posterior.table;
    const Numbers& levels = design.levels[factor];
    Numbers values = valuesAtMeans(design);
    Matrix x = Matrix::Ones(std::ssize(levels), std::ssize(design.columns));
    for (Index i = 0; i < x.rows(); ++i) {
        values[factor] = levels[i];
        for (Index j = 0; j < x.cols(); ++j) {
            for (const DesignColumn::Part& part : design.columns[j].parts) {
                x(i, j) *= part.level && part.variable != factor
                               ? 1 / static_cast<double>(design.levels[part.variable].size())
                               : part.at(values.data());
            }
        }
    }
    const double offset = design.offsetAt(values.data()) / table.target.scale;
    const Matrix eta = product(product(x, table.mixing), posterior.fit.draws().topRows(x.cols()));
    return {transformed(levels, [&](double level) { return design.textOf(factor, level); }),
            eta.transpose().unaryExpr(
                [&](double f) { return table.target.restored(posterior.model.family->mean(f + offset)); })};
}

/// Of every pair of a few levels, and otherwise of each level with the baseline.
NamedDraws contrastsOf(const NamedDraws& means) {
    constexpr Index mostPairedLevels = 6;
    const Index count = means.draws.cols();
    const Index references = count <= mostPairedLevels ? count - 1 : 1;
    NamedDraws contrasts{.draws = Matrix(means.draws.rows(), references * (2 * count - references - 1) / 2)};
    for (Index reference = 0; reference < references; ++reference) {
        for (Index level = reference + 1; level < count; ++level) {
            contrasts.draws.col(std::ssize(contrasts.names)) = means.draws.col(level) - means.draws.col(reference);
            contrasts.names.push_back(means.names[level] + " − " + means.names[reference]);
        }
    }
    return contrasts;
}

Panel intervalsPanel(const Scene& scene, const PanelSpec& spec, const NamedDraws& quantities, Panel frame,
                     bool marksZero) {
    constexpr Index mostLines = 20;
    const Index count = std::min(quantities.draws.cols(), mostLines);
    Curve intervals{.stroke = Stroke::Bold};
    Points means;
    for (Index i = count; i-- > 0;) {
        const auto height = static_cast<double>(count - 1 - i);
        const Interval interval = intervalOf(quantities.draws.col(i), scene[param::level]);
        append(intervals.x, {interval.low, interval.high, NAN});
        append(intervals.y, {height, height, NAN});
        addPoint(means, quantities.draws.col(i).mean(), height);
        frame.y.ticks.push_back({height, shortened(quantities.names[i], 24)});
    }
    frame.readout =
        count < quantities.draws.cols() ? fmt::format("the first {}", count) : levelText(scene) + " intervals";
    frame.x.range =
        extentOf(concatenated(intervals.x, Numbers(marksZero ? 1 : 0, 0))).widenedIfFlat().padded(0.1).rounded();
    frame.y.range = {-0.6, static_cast<double>(count) - 0.4};
    Panel panel = spec.framed(scene, std::move(frame));
    if (marksZero) {
        panel.add({"zero", "", Role::Guide, Rule{0}});
    }
    panel.add({"posterior", "", Role::Posterior, std::move(intervals)});
    panel.add({"posterior", "", Role::Posterior, std::move(means)});
    return panel;
}

Results summariesOf(const Scene& scene, const NamedDraws& quantities, const std::string& namesKey,
                    const std::string& prefix) {
    Numbers lows;
    Numbers highs;
    for (const auto& draws : quantities.draws.colwise()) {
        const Interval interval = intervalOf(draws, scene[param::level]);
        lows.push_back(interval.low);
        highs.push_back(interval.high);
    }
    return {{namesKey, quantities.names},
            {prefix + "_mean", toNumbers(quantities.draws.colwise().mean().transpose())},
            {prefix + "_low", lows},
            {prefix + "_high", highs}};
}

}  // namespace

std::vector<std::size_t> factorsOf(const Design& design) {
    std::vector<std::size_t> factors;
    for (const ModelTerm& term : design.formula.fixed.terms) {
        for (const std::size_t variable :
             filtered(term, [&](std::size_t each) { return design.levels[each].size() > 1; })) {
            appendOnce(factors, variable);
        }
    }
    return factors;
}

std::vector<Panel> marginalPanels(const Scene& scene, const Posterior& posterior) {
    const Design& design = posterior.design();
    const auto factor = chosenFactor(scene, design);
    if (!factor) {
        return {notePanel(panels::marginalMeans, "Add a column of categories, or factor(x)")};
    }
    const NamedDraws means = marginalMeansOf(posterior, *factor);
    if (!means.draws.allFinite()) {
        return {notePanel(panels::marginalMeans, "The model is undefined at the columns' means")};
    }
    const Variable& variable = design.formula.variables[*factor];
    const std::string name =
        shortened(variable.column ? design.data->column(*variable.column).name : variable.name, 24);
    return {intervalsPanel(scene, panels::marginalMeans.part("means"), means,
                           {.title = "Marginal means", .x = {meanLabel(design)}, .y = {name}}, false),
            intervalsPanel(scene, panels::marginalMeans.part("contrasts"), contrastsOf(means),
                           {.title = "Contrasts", .x = {"Difference in " + meanLabel(design)}, .y = {name}}, true)};
}

Results marginalResults(const Scene& scene, const Posterior& posterior) {
    const auto factor = chosenFactor(scene, posterior.design());
    if (!factor) {
        return {};
    }
    const NamedDraws means = marginalMeansOf(posterior, *factor);
    if (!means.draws.allFinite()) {
        return {};
    }
    return concatenated(summariesOf(scene, means, "marginal_levels", "marginal"),
                        summariesOf(scene, contrastsOf(means), "contrasts", "contrast"));
}

}  // namespace credence::labs::glm
