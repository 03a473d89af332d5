#include "linear_lab.h"

namespace credence::labs::linear {

Panel basisPanel(const Scene& scene, const LinearSpace& space, const Vector& weights, Role role) {
    const bool weighted = scene[own::weightedBasis];
    const Axis x = panels::basis.zoomedX(scene, inputAxis(scene));
    const Numbers grid = evenGrid(x.range, 161);
    Matrix values = space.features(toVector(grid));
    Interval range = space.basis.kind == Basis::Kind::Polynomial || space.basis.kind == Basis::Kind::Fourier
                         ? Interval{-1.5, 1.5}
                         : Interval{-0.1, 1.2};
    if (space.basis.kind == Basis::Kind::Typed) {
        range = Interval{values.minCoeff(), values.maxCoeff()}.united({0, 0}).widenedIfFlat().padded(0.05).rounded();
    }
    if (weighted) {
        values = values * weights.asDiagonal();
        const Interval shown = hasLink(scene) ? Interval{-6, 6} : targetAxis(scene).range;
        range = around(0, 0.8 * std::max(std::abs(space.target.standardised(shown.low)),
                                         std::abs(space.target.standardised(shown.high))))
                    .rounded();
    }
    Panel panel = panels::basis.framed(
        scene,
        {.title = weighted ? "Weighted basis" : "Basis functions", .x = x, .y = {weighted ? "w φ(x)" : "φ(x)", range}});
    const Index stride = (values.cols() + 49) / 50;
    for (Index j = 0; j < values.cols(); j += stride) {
        panel.add({"basis", "", Role::Guide, Curve{grid, toNumbers(values.col(j)), Stroke::Faint}});
    }
    if (stride > 1) {
        panel.readout = fmt::format("1 in {} shown", stride);
    }
    const auto [a, b] = chosenWeights(scene);
    for (const Index j : std::set<Index, std::greater<>>{a, b}) {
        panel.add({"chosen_" + std::to_string(j), "φ" + subscript(static_cast<int>(j)), Role::Data,
                   Curve{grid, toNumbers(values.col(j)), j == a ? Stroke::Thin : Stroke::Dashed}});
    }
    if (weighted) {
        panel.add({"sum", "Sum", role, Curve{grid, toNumbers(values.rowwise().sum())}});
    }
    return panel;
}

}  // namespace credence::labs::linear
