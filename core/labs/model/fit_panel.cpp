#include "model_lab.h"

namespace credence::labs::model {
namespace {

constexpr std::size_t mostCurves = 5;

/// Whether the mean is a curve along the first predictor, or a few such curves, one for each level.
bool isCurve(const WrittenModel& model, const Response& response) {
    const std::vector<std::size_t>& plates = response.plates;
    return !response.predictors.empty() &&
           (plates.empty() || (plates.size() == 1 && plates.front() != WrittenModel::rowPlate &&
                               model.plates[plates.front()].labels.size() <= mostCurves &&
                               std::ranges::max(model.plates[plates.front()].ofRow) + 1 ==
                                   std::ssize(model.plates[plates.front()].labels) &&
                               std::ranges::count(response.inputs, model.plates[plates.front()].name) > 0));
}

/// Successes are shown as a share of their trials.
double unitAt(const WrittenModel& model, const Response& response, std::size_t row) {
    return response.trials.empty() ? 1 : std::max(1.0, model.rows.find(response.trials)->values[row]);
}

Axis responseAxis(const WrittenModel& model, const Response& response, const Numbers& shown) {
    return {shortened(model.nodes[response.node].name, 30) + (response.trials.empty() ? "" : " per trial"),
            extentOf(shown).widenedIfFlat().padded(0.2).rounded()};
}

/// `places` has each row's x, or NaN for one that is not shown.
void addObservations(Panel& panel, const Posterior& posterior, const Response& response, const Numbers& places,
                     const Plate* colours) {
    constexpr std::size_t mostPoints = 5000;
    const WrittenModel& model = posterior.model();
    std::vector<Points> sets(colours != nullptr ? colours->labels.size() + 1 : 2);
    for (const std::size_t row : sampleRows(places.size(), mostPoints)) {
        if (!std::isnan(places[row])) {
            Points& set = row >= model.rows.seen ? sets.back() : sets[colours != nullptr ? colours->ofRow[row] : 0];
            addPoint(set, places[row], model.nodes[response.node].data[row] / unitAt(model, response, row));
            if (panel.data.kind != DataBinding::Kind::None) {
                set.rows.push_back(static_cast<int>(model.rows.positions[row]));
            }
        }
    }
    panel.add({"unseen", sets.back().x.empty() ? "" : "Unseen", Role::Unseen, sets.back(), Part::Unseen});
    for (std::size_t i = 0; i + 1 < sets.size(); ++i) {
        panel.add(colours != nullptr
                      ? Mark{fmt::format("level_{}", i + 1), "", categoryRole(static_cast<Index>(i)), sets[i]}
                      : Mark{"data", posterior.bound.truth.size() > 0 ? "Simulated data" : "Data", Role::Data, sets[i],
                             Part::Data});
    }
}

Numbers sharesOf(const WrittenModel& model, const Response& response) {
    Numbers shares = model.nodes[response.node].data;
    for (std::size_t row = 0; row < shares.size(); ++row) {
        shares[row] /= unitAt(model, response, row);
    }
    return shares;
}

Panel curvePanel(const Scene& scene, const Posterior& posterior, const Response& response) {
    const WrittenModel& model = posterior.model();
    const ModelColumn& input = *model.rows.find(response.predictors.front());
    const Plate* plate = response.plates.empty() ? nullptr : &model.plates[response.plates.front()];
    const Interval extent = extentOf(input.values).widenedIfFlat();
    Panel panel =
        panels::fit.framed(scene, {.readout = response.predictors.size() > 1 ? "other inputs at their medians" : "",
                                   .x = {shortened(input.name, 30), extent.padded(0.05).rounded()},
                                   .y = responseAxis(model, response, sharesOf(model, response))});
    const Numbers grid = evenGrid(panel.x.range, 61);
    for (std::size_t level = 0; level < (plate != nullptr ? plate->labels.size() : 1); ++level) {
        std::map<std::string, Numbers> cells{{input.name, grid}};
        if (!response.trials.empty()) {
            cells[response.trials] = Numbers(grid.size(), 1);
        }
        if (plate != nullptr) {
            const auto row = std::ranges::find(plate->ofRow, static_cast<int>(level)) - plate->ofRow.begin();
            cells[plate->name] = Numbers(grid.size(), model.rows.find(plate->name)->values[row]);
        }
        RowForecasts found = forecastsAt(scene, posterior, cells, posterior.fit.done() ? 1000 : 200);
        found.expected.x = found.observed.x = grid;
        if (plate != nullptr) {
            const Role role = categoryRole(static_cast<Index>(level));
            const std::string layer = fmt::format("level_{}", level + 1);
            panel.add({layer, shortened(plate->labels[level]), role, Curve{grid, found.mean}});
            panel.add({layer, "", role, Curve{grid, found.expected.low, Stroke::Dotted}});
            panel.add({layer, "", role, Curve{grid, found.expected.high, Stroke::Dotted}});
            continue;
        }
        if (response.trials.empty() && model.nodes[response.node].statement->distribution != "bernoulli") {
            panel.add({"band_y", levelText(scene) + " for new data", Role::Noise, found.observed, Part::BandForY});
        }
        panel.add({"band_f", levelText(scene) + " for the mean", Role::Posterior, found.expected, Part::BandForF});
        panel.add({"mean", "Mean", Role::Posterior, Curve{grid, found.mean}, Part::Mean});
    }
    if (response.trials.empty() && posterior.bound.truth.size() == 0 && scene.data->inputs.size() <= 2 &&
        model.rows.find(model.nodes[response.node].name)->labels.empty()) {
        panel.data = {.kind = DataBinding::Kind::Plane, .nextRow = scene[param::seen]};
    }
    addObservations(panel, posterior, response, input.values, plate);
    return panel;
}

/// The interval of each row's mean: along the predictor, or else at its level or its number.
Panel rowsPanel(const Scene& scene, const Posterior& posterior, const Response& response) {
    constexpr std::size_t mostIntervals = 150;
    constexpr std::size_t mostTicks = 16;
    const WrittenModel& model = posterior.model();
    const Plate& plate = model.plates[response.plates.size() == 1 ? response.plates.front() : WrittenModel::rowPlate];
    Numbers places = transformed(plate.ofRow, [](int level) { return level + 1.0; });
    Axis across{.label = shortened(plate.name, 30),
                .range = {0.4, static_cast<double>(plate.labels.size()) + 0.6},
                .wholeNumbers = true};
    if (!response.predictors.empty()) {
        places = model.rows.find(response.predictors.front())->values;
        across = {shortened(response.predictors.front(), 30), extentOf(places).widenedIfFlat().padded(0.05).rounded()};
    }
    for (std::size_t i = 0; response.predictors.empty() && plate.labels.size() <= mostTicks && i < plate.labels.size();
         ++i) {
        across.ticks.push_back({static_cast<double>(i + 1), shortened(plate.labels[i], 8)});
    }
    const std::vector<std::size_t> rows = sampleRows(places.size(), mostIntervals);
    const RowForecasts found = forecastsOfRows(scene, posterior, rows);
    Curve intervals{.stroke = Stroke::Thin};
    Points means{.glyph = Glyph::Diamond};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double unit = unitAt(model, response, rows[i]);
        addSegment(intervals, {places[rows[i]], found.expected.low[i] / unit},
                   {places[rows[i]], found.expected.high[i] / unit});
        addPoint(means, places[rows[i]], found.mean[i] / unit);
    }
    Panel panel = panels::fit.framed(
        scene,
        {.readout = rows.size() < places.size() ? fmt::format("intervals of {}", counted(rows.size(), "row")) : "",
         .x = across,
         .y = responseAxis(model, response, concatenated(sharesOf(model, response), intervals.y))});
    panel.add({"intervals", levelText(scene) + " for the mean", Role::Posterior, intervals});
    panel.add({"mean", "Mean", Role::Posterior, means});
    addObservations(panel, posterior, response, places, nullptr);
    return panel;
}

}  // namespace

Panel fitPanel(const Scene& scene, const Posterior& posterior) {
    const std::optional<Response> response = Response::of(posterior.model());
    if (!response) {
        return notePanel(panels::fit, "The model observes no column");
    }
    try {
        return isCurve(posterior.model(), *response) ? curvePanel(scene, posterior, *response)
                                                     : rowsPanel(scene, posterior, *response);
    } catch (const InputError&) {  // the predictor belongs to a level, and cannot vary within it
        return rowsPanel(scene, posterior, *response);
    }
}

Numbers rowAt(const Scene& scene, Point point, const Numbers& moved) {
    const auto bound = boundModelOf(scene);
    const WrittenModel& model = *bound->model;
    const std::optional<Response> response = Response::of(model);
    refuseIf(!response || response->predictors.empty(), "This model has no curve to place a point on.");
    const auto columnOf = [&](const std::string& name) {
        return bound->columns[model.rows.find(name) - model.rows.columns.data()];
    };
    const ModelNode& observed = model.nodes[response->node];
    Numbers row = moved.empty() ? scene.data->row(model.rows.positions.front()) : moved;
    row[columnOf(response->predictors.front())] = point.x;
    const double most = observed.statement->distribution == "bernoulli" ? 1 : largestValue;
    row[columnOf(observed.name)] = observed.isDiscrete() ? std::clamp(std::round(point.y), 0.0, most) : point.y;
    return row;
}

Panel checkPanel(const Scene& scene, const Posterior& posterior, bool ofPrior) {
    const WrittenModel& model = posterior.model();
    const std::optional<Response> response = Response::of(model);
    if (!response) {
        return notePanel(ofPrior ? panels::priorCheck : panels::posteriorCheck, "The model observes no column");
    }
    const ModelNode& node = model.nodes[response->node];
    const std::vector<std::size_t> rows = sampleRows(node.data.size(), 1000);
    PredictiveCheck check{.isOfPrior = ofPrior,
                          .label = shortened(node.name, 30),
                          .observed = transformed(rows, [&](std::size_t row) { return node.data[row]; })};
    if (node.isDiscrete()) {
        check.nearest = [](double value) { return std::max(0.0, std::round(value)); };
    }
    WrittenPass pass(model);
    RandomStream stream(scene[param::seed], "predictive check");
    const Matrix draws = posterior.someDraws(PredictiveCheck::sets);
    for (const auto& draw : draws.colwise()) {
        pass.setSample(ofPrior ? Vector(Vector::Constant(draw.size(), NAN)) : Vector(draw), &stream);
        check.simulated.push_back(transformed(
            rows, [&](std::size_t row) { return pass.draw(response->node, static_cast<Index>(row), stream); }));
    }
    return checkPanel(scene, check);
}

}  // namespace credence::labs::model
