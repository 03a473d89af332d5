#pragma once

#include "core/inference/method.h"
#include "core/report/report.h"

namespace credence {

/// The line of the n-th of several methods on one plot. Colours repeat after five, and the later lines are dashed.
Mark seriesLine(std::ptrdiff_t n, const Method& method, Curve curve);

/// The shares of cases at which a retention curve is taken, and their axis.
const Numbers& retainedShares();
Axis retainedAxis();

/// Adds the flat line of referring cases at random, and the curve of referring the worst first.
void addReferralBounds(Panel& panel, const Numbers& ideal);

/// A calibration curve with Wilson's 95% intervals.
struct Calibration {
    /// Adds a share of so many cases.
    void add(Point at, double cases);
    /// Adds accuracy against confidence. Neighbouring bins are joined until each has enough cases to say anything.
    void addBins(const Numbers& confidences, const Numbers& correct);
    /// As the n-th series, under that layer's name.
    void drawOn(Panel& panel, std::ptrdiff_t n, const std::string& layer, const std::string& legend = "") const;

    Curve shares{.stroke = Stroke::Thin};
    Curve bars{.stroke = Stroke::Thin};
};

Mark diagonalLine(const std::string& legend);

/// A round range that holds every curve of the panel, and `least`.
Interval rangeOfCurves(const Panel& panel, Interval least);

}  // namespace credence
