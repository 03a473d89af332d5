#include "evaluation.h"

namespace credence::labs::evaluate {
namespace {

std::string rowName(const Dataset& data, std::size_t row) {
    return data.rowNames.empty() ? std::to_string(row + 1) : data.rowNames[row];
}

std::vector<std::string> classNames(const Scene& scene) {
    return transformed(classesOf(scene), [&](const double value) { return scene.data->target.textOf(value); });
}

/// A line for each method, split and test row.
std::vector<Column> sheetOf(const Scene& scene, const std::vector<MethodRecord>& records) {
    const std::vector<std::string> classes = classNames(scene);
    Column rows{"row"};
    Column methods{"method"};
    Column splits{"split"};
    Cases cases;
    for (const MethodRecord& record : records) {
        for (std::size_t split = 0; split < record.trials.size(); ++split) {
            cases.append(record.trials[split]->cases);
            methods.values.resize(cases.rows.size(), static_cast<double>(methods.labels.size()));
            splits.values.resize(cases.rows.size(), static_cast<double>(split + 1));
        }
        methods.labels.push_back(record.method.name);
    }
    for (const std::size_t row : cases.rows) {
        rows.values.push_back(static_cast<double>(rows.labels.size()));
        rows.labels.push_back(rowName(*scene.data, row));
    }
    std::vector<Column> sheet{
        rows, methods, splits, {"target", cases.target, classes}, {"prediction", cases.prediction, classes}};
    if (classes.empty()) {
        append(sheet, {{"total_sd", cases.total},
                       {"epistemic_sd", cases.epistemic},
                       {"conformal_low", cases.low},
                       {"conformal_high", cases.high}});
        return sheet;
    }
    const Numbers aleatoric = toNumbers(toVector(cases.total) - toVector(cases.epistemic));
    append(sheet, {{"total", cases.total},
                   {"aleatoric", aleatoric},
                   {"epistemic", cases.epistemic},
                   {"conformal_set_size", cases.setSize}});
    for (Index k = 0; k < std::ssize(classes); ++k) {
        sheet.push_back({"p_" + classes[k], cases.rows.empty() ? Numbers{} : toNumbers(cases.probabilities.col(k))});
    }
    return sheet;
}

/// Positions among the cases, the most uncertain first, with no row twice.
Rows mostUncertain(const Cases& cases, const Numbers& uncertainties, std::size_t count) {
    Rows order = ascendingOrder(toNumbers(-toVector(uncertainties)));
    std::set<std::size_t> shown;
    std::erase_if(order, [&](std::size_t i) { return shown.size() == count || !shown.insert(cases.rows[i]).second; });
    return order;
}

Pixels inkOf(const MethodRecord& record, Index position, int side, Interval shades) {
    auto trial = record.trials.begin();
    for (; position >= (*trial)->pixels.rows(); ++trial) {
        position -= (*trial)->pixels.rows();
    }
    Pixels picture{.width = side};
    for (const double value : (*trial)->pixels.row(position)) {
        picture.rgb.insert(picture.rgb.end(), 3,
                           static_cast<std::uint8_t>(245 * (1 - Interval{}.clamp(shades.fractionOf(value)))));
    }
    return picture;
}

void addSetSizes(Panel& panel, const Cases& cases) {
    const int largest = std::max(3, static_cast<int>(extentOf(cases.setSize).high));
    panel.x = {.label = "Classes in the set", .range = {-0.6, largest + 0.6}, .wholeNumbers = true};
    panel.y = {"Share of rows", {0, 1}};
    Bars bars{evenGrid({0, 1.0 * largest}, largest + 1), Numbers(largest + 1), Numbers(largest + 1)};
    for (const double size : cases.setSize) {
        bars.high[static_cast<std::size_t>(size)] += 1 / static_cast<double>(cases.setSize.size());
    }
    panel.add({"sizes", "", Role::Posterior, bars});
}

void addIntervals(Panel& panel, const Scene& scene, const Cases& all) {
    const Cases cases = all.select(spreadRows(all.prediction, 50));
    panel.x = {.label = "Test rows, by prediction",
               .range = {0, static_cast<double>(cases.rows.size()) + 1},
               .wholeNumbers = true};
    panel.y = {scene.data->target.name, extentOf(scene.data->y()).widenedIfFlat().padded(0.1)};
    Bars bars{.low = cases.low, .high = cases.high};
    std::array<Points, 2> targets{Points{.glyph = Glyph::Cross}, Points{.size = 0.7}};
    for (std::size_t i = 0; i < cases.rows.size(); ++i) {
        bars.x.push_back(static_cast<double>(i + 1));
        targets.at(static_cast<std::size_t>(cases.covered[i])).x.push_back(bars.x.back());
        targets.at(static_cast<std::size_t>(cases.covered[i])).y.push_back(cases.target[i]);
    }
    panel.marks = {{"intervals", "95%", Role::Noise, bars},
                   {"missed", "Missed", Role::Approximation, targets[0]},
                   {"inside", "", Role::Data, targets[1]}};
}

}  // namespace

Panel uncertainRowsPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    Panel panel = panels::rows.with({.hasAxes = false, .sheet = sheetOf(scene, records)});
    const Cases cases = records.front().pooled();
    const Numbers& uncertainties = scene[own::referBy] == ReferBy::Total ? cases.total : cases.epistemic;
    const std::vector<std::string> classes = classNames(scene);
    const auto text = [&](double value) {
        return classes.empty() ? formatNumber(value) : classes[static_cast<std::size_t>(value)];
    };
    if (const int side = pictureSide(*scene.data); side > 0) {
        Interval shades = extentOf(scene.data->x());
        for (const Column& input : scene.data->inputs) {
            shades = shades.united(extentOf(input.values));
        }
        const std::vector<Exhibit> exhibits =
            transformed(mostUncertain(cases, uncertainties, galleryPlaces), [&](const std::size_t i) -> Exhibit {
                return {inkOf(records.front(), static_cast<Index>(i), side, shades.widenedIfFlat()),
                        text(cases.target[i]) + " → " + text(cases.prediction[i]),
                        cases.areClasses() && cases.target[i] != cases.prediction[i]};
            });
        panel.readout = "truth → prediction";
        return gallery(std::move(panel), exhibits);
    }
    panel.table = {{"Row", "Truth", "Prediction", classes.empty() ? "± sd" : "Nats"}};
    for (const std::size_t i : mostUncertain(cases, uncertainties, 7)) {
        panel.table.push_back({rowName(*scene.data, cases.rows[i]), text(cases.target[i]), text(cases.prediction[i]),
                               formatNumber(uncertainties[i], 2)});
    }
    return panel;
}

Panel conformalPanel(const Scene& scene, const MethodRecord& record) {
    const Cases cases = record.pooled();
    Panel panel = panels::conformal.with(
        {.readout = cases.rows.empty() ? "" : fmt::format("{:.0f}% inside", 100 * meanOf(cases.covered))});
    classifies(scene) ? addSetSizes(panel, cases) : addIntervals(panel, scene, cases);
    return panel;
}

}  // namespace credence::labs::evaluate
