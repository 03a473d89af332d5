#include "network_panels.h"

namespace credence::labs::bnn {
namespace {

MatrixF shownSamples(const NetworkTraining& network) {
    constexpr Index mostSamples = 400;
    const MatrixF& all = network.belief().draws;
    return all.leftCols(std::min(mostSamples, all.cols()));
}

Points pointsAt(const Matrix& places, Glyph glyph, double size) {
    return {.x = toNumbers(places.row(0)), .y = toNumbers(places.row(1)), .glyph = glyph, .size = size};
}

}  // namespace

Panel landscapePanel(const Scene& scene, const LossPlane& plane, const NetworkTraining& network) {
    if (!plane.done()) {
        return notePanel(panels::landscape, "It appears after training");
    }
    if (plane.isFlat()) {
        return notePanel(panels::landscape, "The three solutions span no plane");
    }
    const MatrixF samples = shownSamples(network);
    Panel panel = panels::landscape.framed(
        scene, {.readout = "mean distance from the plane " + formatNumber(plane.distances(samples).mean(), 2),
                .x = {"Towards solution 2 (prior standard deviations)", plane.ranges()[0]},
                .y = {"Towards solution 3", plane.ranges()[1]},
                .square = true});
    const double lowest = std::min(extentOf(plane.losses()).low, extentOf(plane.solutionLosses()).low);
    Field field{plane.ranges()[0], plane.ranges()[1], LossPlane::cells,
                transformed(plane.losses(), [&](double loss) { return std::log10(1 + loss - lowest); })};
    field.scale = {0, std::ceil(std::max(1.0, extentOf(field.values).high))};
    panel.add({"loss", "log₁₀(1 + loss − lowest loss)", Role::Likelihood, field});
    panel.add({"draws", network.method().label, Role::Posterior,
               pointsAt(plane.projected(samples), Glyph::Dot, samples.cols() > 20 ? 0.55 : 1)});
    const Matrix corners = plane.projected(plane.solutions());
    panel.add({"solutions", "Three MAP solutions", Role::Data, pointsAt(corners, Glyph::Ring, 1.5)});
    for (Index i = 0; i < corners.cols(); ++i) {
        panel.add({"solutions", "", Role::Data,
                   Label{.x = corners(0, i),
                         .y = corners(1, i) + 0.06 * plane.ranges()[1].span(),
                         .text = std::to_string(i + 1),
                         .centred = true}});
    }
    return panel;
}

Results landscapeResults(const LossPlane& plane, const NetworkTraining& network) {
    Results results{{"solution_losses", plane.solutionLosses()}, {"barrier", plane.barrier()}};
    if (!plane.isFlat()) {
        const MatrixF samples = shownSamples(network);
        const Matrix places = plane.projected(samples);
        const double variance = (places.colwise() - places.rowwise().mean()).colwise().squaredNorm().mean();
        append(results, {{"solution_distance", plane.projected(plane.solutions())(0, 1)},
                         {"plane_sd", std::sqrt(variance)},
                         {"plane_distance", plane.distances(samples).mean()}});
    }
    return results;
}

}  // namespace credence::labs::bnn
