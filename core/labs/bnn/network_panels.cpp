#include "network_panels.h"

#include "core/math/distributions.h"

namespace credence::labs::bnn {
namespace {

constexpr Index mostUnits = 16;

struct Edge {
    Index weight;
    Vector2 from;
    Vector2 to;
};

Vector2 unitPlace(const Architecture& architecture, std::size_t column, Index unit, Index units) {
    const auto shown = static_cast<double>(std::min(units, mostUnits));
    return {static_cast<double>(column) / static_cast<double>(architecture.layers().size()),
            1 - (static_cast<double>(unit) + 0.5) / shown};
}

std::vector<Edge> edgesOf(const Architecture& architecture) {
    std::vector<Edge> edges;
    std::size_t column = 0;
    for (const Architecture::Layer& layer : architecture.layers()) {
        for (Index output = 0; output < std::min(layer.outputs, mostUnits); ++output) {
            for (Index input = 0; input < std::min(layer.inputs, mostUnits); ++input) {
                edges.push_back({layer.indexOf(input, output), unitPlace(architecture, column, input, layer.inputs),
                                 unitPlace(architecture, column + 1, output, layer.outputs)});
            }
        }
        ++column;
    }
    return edges;
}

Index nearestEdge(const std::vector<Edge>& edges, const Vector2& point) {
    return std::ranges::min(
               edges, {},
               [&](const Edge& edge) {
                   const Vector2 along = edge.to - edge.from;
                   return (edge.from +
                           std::clamp((point - edge.from).dot(along) / along.squaredNorm(), 0.0, 1.0) * along - point)
                       .norm();
               })
        .weight;
}

Index chosenWeight(const Scene& scene, const NetworkTraining& network) {
    return std::min<Index>(scene[own::weight], network.problem().architecture.weights() - 1);
}

/// Of each draw from 0, with every weight in units of its prior's standard deviation.
Vector distancesOf(const NetworkTraining& network) {
    return (network.problem().priorSd.cwiseInverse().asDiagonal() * network.belief().draws)
        .colwise()
        .norm()
        .cast<double>();
}

constexpr auto approximationLegend = "Approximation q";

/// Only a sampler's draws are from the posterior itself.
const char* drawnLegend(const MethodTraits& traits) {
    if (traits.samples) {
        return "Posterior";
    }
    if (traits.hasTemperature) {
        return "Samples";
    }
    if (traits.hasMembers) {
        return "Members";
    }
    return traits.hasSpread ? approximationLegend : "MAP";
}

Role drawnRole(const MethodTraits& traits) {
    return drawnLegend(traits) == std::string_view(approximationLegend) ? Role::Approximation : Role::Posterior;
}

void addDrawnValues(Panel& panel, const Vector& values, const NetworkTraining& network) {
    const char* legend = drawnLegend(network.method().traits);
    // A few networks are too few for a histogram.
    if (values.size() < 32) {
        for (const double value : values) {
            panel.add({"posterior", legend, drawnRole(network.method().traits), Rule{value, Stroke::Thin}});
        }
    } else {
        panel.add({"posterior", legend, drawnRole(network.method().traits),
                   histogramOf(toNumbers(values), panel.x.range, 45)});
    }
}

/// Under a mask, a weight is 0 or `kept`. Each spike is as high as its chance.
void addSpikes(Panel& panel, double kept, double chanceOfZero) {
    for (const auto& [at, chance] : {std::pair(0.0, chanceOfZero), std::pair(kept, 1 - chanceOfZero)}) {
        if (chance > 0) {
            panel.add(
                {"posterior", approximationLegend, Role::Approximation, Curve{{at, at}, {0, chance}, Stroke::Bold, 2}});
            panel.add({"posterior", "", Role::Approximation, Points{.x = {at}, .y = {chance}, .size = 1.5}});
        }
    }
}

/// Edges of like thickness share a mark, which keeps a dense layer quick to paint.
class EdgeBundles {
public:
    explicit EdgeBundles(Mark look, Stroke stroke) : look_(std::move(look)), stroke_(stroke) {}

    void add(const Edge& edge, double thickness) {
        Curve& curve = curves_[std::clamp(std::round(2 * thickness) / 2, 0.4, 5.0)];
        curve.x.insert(curve.x.end(), {edge.from.x(), edge.to.x(), NAN});
        curve.y.insert(curve.y.end(), {edge.from.y(), edge.to.y(), NAN});
    }

    void moveTo(Panel& panel, bool inLegend = true) {
        for (auto& [thickness, curve] : curves_) {
            curve.stroke = stroke_;
            curve.thickness = thickness;
            look_.shape = std::move(curve);
            panel.add(look_);
        }
        // An entry that came and went with the weights would make the legend flicker.
        look_.shape = Curve{.stroke = stroke_};
        if (inLegend) {
            panel.add(look_);
        }
    }

private:
    Mark look_;
    Stroke stroke_;
    std::map<double, Curve> curves_;
};

}  // namespace

Panel networkDiagram(const Scene& scene, const NetworkTraining& network) {
    const Architecture& architecture = network.problem().architecture;
    const NetworkBelief& belief = network.belief();
    const bool cut =
        std::ranges::any_of(architecture.layers(), [](const auto& layer) { return layer.outputs > mostUnits; });
    Panel panel = panels::network.with(
        {.readout = cut ? fmt::format("first {} units a layer", mostUnits) : counted(architecture.weights(), "weight"),
         .x = {.range = {-0.1, 1.1}},
         .y = {.range = {0, 1}},
         .hasAxes = false});
    const std::vector<Edge> edges = edgesOf(architecture);
    const VectorF mean = belief.mean().cwiseQuotient(network.problem().priorSd);
    const VectorF sd = belief.sd().cwiseQuotient(network.problem().priorSd);
    const bool masks = network.method().traits.drawsMasks;
    const double boldness = edges.size() > 100 ? 0.5 : 1.6;
    EdgeBundles halos({"spread", "Standard deviation", Role::Posterior}, Stroke::Halo);
    EdgeBundles positive({"positive", "Positive", Role::Posterior}, Stroke::Thin);
    EdgeBundles negative({"negative", "Negative", Role::Data}, Stroke::Thin);
    EdgeBundles dropped({"dropped", "Dropped", Role::Approximation}, Stroke::Dotted);
    // While it trains, each frame shows another mask.
    const Index mask = std::ssize(network.history()) / 8 % belief.draws.cols();
    const Edge* chosen = nullptr;
    for (const Edge& edge : edges) {
        if (edge.weight == chosenWeight(scene, network)) {
            chosen = &edge;
        }
        if (masks && belief.draws(edge.weight, mask) == 0) {
            dropped.add(edge, 1);
            continue;
        }
        const double size = boldness * std::abs(mean[edge.weight]);
        if (sd[edge.weight] > 0) {
            halos.add(edge, 0.3 * size + boldness * sd[edge.weight]);
        }
        (mean[edge.weight] < 0 ? negative : positive).add(edge, size);
    }
    dropped.moveTo(panel, masks);
    halos.moveTo(panel, belief.draws.cols() > 1);
    negative.moveTo(panel);
    positive.moveTo(panel);

    Points units;
    std::set<std::pair<double, double>> places;
    for (const Edge& edge : edges) {
        places.insert({{edge.from.x(), edge.from.y()}, {edge.to.x(), edge.to.y()}});
    }
    for (const auto& [x, y] : places) {
        addPoint(units, x, y);
    }
    panel.add({"units", "", Role::Guide, units});
    const Vector2 grip = chosen != nullptr ? Vector2((chosen->from + chosen->to) / 2) : Vector2(-1, -1);
    panel.add({"chosen", "", Role::Data, Points{{grip.x()}, {grip.y()}, Glyph::Ring}});
    addPointerHandle(panel, "weight", {grip.x(), grip.y()});
    return panel;
}

Parameters chooseEdge(const Scene& scene, const DragHandle& drag) {
    const std::vector<Edge> edges =
        edgesOf(modelSettings(scene).network.architecture(std::ssize(scene.data->inputs), 0));
    return {own::weight(static_cast<int>(nearestEdge(edges, {drag.to.x, drag.to.y})))};
}

Panel chosenWeightPanel(const Scene& scene, const NetworkTraining& network) {
    const Index index = chosenWeight(scene, network);
    const NetworkBelief& belief = network.belief();
    const Normal prior{0, network.problem().priorSd[index]};
    const Vector values = belief.draws.row(index).cast<double>();
    const double mean = values.dot(belief.shares);
    const std::string name = "w" + subscript(static_cast<int>(index));
    const bool masks = network.method().traits.drawsMasks;
    const double kept = mean < 0 ? values.minCoeff() : values.maxCoeff();
    const double reach = std::max(3.5 * prior.sd, 1.2 * std::abs(masks ? kept : mean));
    Panel panel = panels::weight.framed(
        scene, {.x = {name, around(0, reach).rounded()},
                .y = masks ? Axis{"Probability, or density", densityRange(std::max(1.0, prior.peak()))}
                           : Axis{"Density", densityRange(5 * prior.peak())}});
    if (masks) {
        addSpikes(panel, kept, (values.array() == 0).any() ? scene[param::dropRate] : 0);
    } else {
        addDrawnValues(panel, values, network);
    }
    panel.add({"prior", "Prior", Role::Prior, normalCurve(prior, panel.x.range)});
    return panel;
}

Panel lossPanel(const Scene& scene, const NetworkTraining& network) {
    Curve total;
    Curve fit{.stroke = Stroke::Thin};
    Curve penalty{.stroke = Stroke::Thin};
    for (const auto& [step, terms] : network.history()) {
        addPoint(total, step, terms.total());
        fit.y.push_back(terms.fit);
        penalty.y.push_back(terms.penalty);
    }
    fit.x = penalty.x = total.x;
    // The range moves in coarse jumps, and only when the latest losses would leave it.
    const auto rows = static_cast<double>(network.problem().rows());
    const Interval recent = extentOf(std::span(total.y)
                                         .last(std::min<std::size_t>(total.y.size(), 100))
                                         .subspan(std::min<std::size_t>(total.y.size() / 2, 50)));
    const double high = roundStep(std::max({2 * rows + 10, 1.1 * recent.high, 1.1 * extentOf(penalty.y).low}));
    const double lowest = extentOf(fit.y).low;
    Panel panel = panels::loss.framed(
        scene,
        {.x = {.label = "Step", .range = {0, static_cast<double>(network.progress().total)}, .wholeNumbers = true},
         .y = {"Nats", {lowest < 0 ? -roundStep(std::max(-lowest, high / 10)) : 0, high}}});
    panel.add({"penalty", network.method().algorithm.penaltyName, Role::Prior, penalty});
    panel.add({"fit", "Negative log-likelihood", Role::Likelihood, fit});
    total.stroke = Stroke::Thin;
    panel.add({"total", "Sum", Role::Data, total});
    return panel;
}

Panel unitsPanel(const Scene& scene, const NetworkTraining& network) {
    const Architecture& architecture = network.problem().architecture;
    const Architecture::Layer& last = architecture.layers().back();
    const Units units = unitsOf(scene);
    Panel panel = panels::units.framed(
        scene, {.x = inputAxis(scene), .y = {"Part of f", around(0, scene.data->frame.y.span()).rounded()}});
    if (hasSeveralInputs(scene)) {
        panel.readout = "for one input only";
        return panel;
    }
    // Each column is the network with one weight left in its last layer.
    const VectorF whole = network.belief().draws.col(0);
    MatrixF alone = whole.replicate(1, std::min(last.inputs, mostUnits));
    alone.middleRows(last.offset, last.size()).setZero();
    for (Index unit = 0; unit < alone.cols(); ++unit) {
        alone(last.indexOf(unit, 0), unit) = whole[last.indexOf(unit, 0)];
    }
    const Numbers grid = evenGrid(panel.x.range, 141);
    const Inputs places = units.standardised(Inputs(toVector(grid)));
    const Matrix parts = units.target.scale * firstOutputs(architecture, alone, places.cast<float>());
    for (Index unit = 0; unit < parts.cols(); ++unit) {
        panel.add({"units", "", categoryRole(unit), Curve{grid, toNumbers(parts.col(unit))}});
    }
    return panel;
}

Panel distancePanel(const Scene& scene, const NetworkTraining& network) {
    const Index weights = network.problem().architecture.weights();
    const auto count = static_cast<double>(weights);
    const Vector distances = distancesOf(network);
    Panel panel = panels::distance.framed(
        scene, {.readout = counted(weights, "weight"),
                .x = {"Distance, in prior standard deviations",
                      Interval{0, std::max(std::sqrt(count) + 4, 1.05 * distances.mean())}.rounded()},
                .y = {"Density", densityRange(0.8)}});
    addDrawnValues(panel, distances, network);
    // The chi distribution.
    const double constant = (1 - count / 2) * std::numbers::ln2 - lnGamma(count / 2);
    const auto density = [&](double r) {
        return r > 0 ? std::exp(constant + (count - 1) * std::log(r) - r * r / 2) : 0;
    };
    panel.add({"prior", "Prior", Role::Prior,
               sampledCurve(refinedGrid(panel.x.range, around(std::sqrt(count), 4)), density)});
    return panel;
}

Results weightResults(const Scene& scene, const NetworkTraining& network) {
    const Index index = chosenWeight(scene, network);
    const NetworkBelief& belief = network.belief();
    const Eigen::ArrayXd values = belief.draws.row(index).cast<double>();
    const double mean = values.matrix().dot(belief.shares);
    Results results{{"weight_mean", mean},
                    {"weight_sd", std::sqrt((values - mean).square().matrix().dot(belief.shares))},
                    {"weight_prior_sd", static_cast<double>(network.problem().priorSd[index])},
                    {"weight_distance", distancesOf(network).dot(belief.shares)}};
    if (network.method().traits.drawsMasks) {
        results.emplace_back("weight_kept", mean < 0 ? values.minCoeff() : values.maxCoeff());
    }
    if (!network.history().empty()) {
        results.emplace_back("misfit", network.history().back().second.fit);
        results.emplace_back("penalty", network.history().back().second.penalty);
    }
    if (network.method().traits.hasMembers) {
        results.emplace_back("member_shares", toNumbers(belief.shares));
    }
    return results;
}

}  // namespace credence::labs::bnn
