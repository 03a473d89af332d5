#include "core/kit/series.h"

namespace credence {

Mark seriesLine(std::ptrdiff_t n, const Method& method, Curve curve) {
    if (n >= 5 && curve.stroke == Stroke::Bold) {
        curve.stroke = Stroke::Dashed;
    }
    return {method.name, method.label, categoryRole(n), std::move(curve)};
}

const Numbers& retainedShares() {
    static const Numbers shares = evenGrid({0.1, 1}, 37);
    return shares;
}

Axis retainedAxis() {
    return {"Share of cases retained", {0.1, 1}};
}

void addReferralBounds(Panel& panel, const Numbers& ideal) {
    panel.marks.insert(panel.marks.begin(),
                       {{"ideal", "Ideal", Role::Truth, Curve{retainedShares(), ideal, Stroke::Dotted}},
                        {"random", "At random", Role::Truth,
                         Curve{retainedShares(), Numbers(ideal.size(), ideal.back()), Stroke::Dashed}}});
}

Interval rangeOfCurves(const Panel& panel, Interval least) {
    Numbers heights{least.low, least.high};
    for (const Mark& mark : panel.marks) {
        if (const auto* curve = std::get_if<Curve>(&mark.shape)) {
            heights.insert(heights.end(), curve->y.begin(), curve->y.end());
        }
    }
    const Interval extent = extentOf(heights).widenedIfFlat();
    return {extent.low == 0 ? 0 : extent.at(-0.08), extent.at(1.06)};
}

}  // namespace credence
