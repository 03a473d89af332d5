#include "core/kit/series.h"

#include "core/math/distributions.h"
#include "core/math/scores.h"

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

void Calibration::add(Point at, double cases) {
    const double prior = square(centralZ(0.95));
    const double centre = (cases * at.y + prior / 2) / (cases + prior);
    const double reach = std::sqrt(prior * (cases * at.y * (1 - at.y) + prior / 4)) / (cases + prior);
    addPoint(shares, at.x, at.y);
    append(bars.x, {at.x, at.x, NAN});
    append(bars.y, {centre - reach, centre + reach, NAN});
}

void Calibration::addBins(const Numbers& confidences, const Numbers& correct) {
    constexpr double leastCases = 20;
    const Reliability bins(confidences, correct);
    Point sum;
    double cases = 0;
    for (std::size_t bin = 0; bin < bins.share.size(); ++bin) {
        const double more = bins.share[bin] * static_cast<double>(correct.size());
        sum = {sum.x + more * bins.confidence[bin], sum.y + more * bins.accuracy[bin]};
        cases += more;
        if (cases >= leastCases || bin + 1 == bins.share.size()) {
            add({sum.x / cases, std::min(1.0, sum.y / cases)}, cases);
            sum = {};
            cases = 0;
        }
    }
}

void Calibration::drawOn(Panel& panel, std::ptrdiff_t n, const std::string& layer, const std::string& legend) const {
    panel.add({layer, legend, categoryRole(n), shares});
    panel.add({layer, "", categoryRole(n), Points{.x = shares.x, .y = shares.y, .size = 0.7}});
    panel.add({"error_bars", legend.empty() ? "Observed, with 95% intervals" : "", categoryRole(n), bars});
}

Mark diagonalLine(const std::string& legend) {
    return {"diagonal", legend, Role::Truth, Curve{{0, 1}, {0, 1}, Stroke::Dashed}};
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
