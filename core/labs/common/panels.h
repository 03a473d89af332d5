#pragma once

#include "core/labs/lab.h"
#include "core/math/distributions.h"
#include "core/math/gaussian2.h"

namespace credence {

bool shows(const Scene& scene, const std::string& panel);

/// `axis` with the user's zoom, if there is one and the axis can take it.
Axis zoomedX(const Scene& scene, const std::string& panel, Axis axis);
Axis zoomedY(const Scene& scene, const std::string& panel, Axis axis);

/// `panel` with both axes zoomed. Labs then fill in its marks over those ranges.
Panel framed(const Scene& scene, Panel panel);

/// From 0, with room above `peak`.
Interval densityRange(double peak);

/// A grid over `range` that is also fine across `detail`, however narrow that is.
Numbers refinedGrid(Interval range, Interval detail);

Curve sampledCurve(const Numbers& x, const std::function<double(double)>& function, Stroke stroke = Stroke::Bold);
Curve normalCurve(Normal normal, Interval range, Stroke stroke = Stroke::Bold);
/// The area under `density` across `part`.
Band shadedUnder(const std::function<double(double)>& density, Interval part);

/// Of the values within `range`, as a density of all of them.
Bars histogramOf(const Numbers& values, Interval range, int bins);

/// Marks with the same legend entries and no content.
std::vector<Mark> samplesOf(const std::vector<Mark>& marks);

/// A warning in the panel's corner, unless it is empty.
void addAlarm(Panel& panel, const std::string& text);

/// A filled ellipse and its outline, as one layer.
void addEllipse(Panel& panel, Mark look, const Gaussian2& gaussian, double radius, bool filled = true);

/// Contour lines of a field that has no unknown samples, in the panel's coordinates.
Curve contoursOf(const Field& field, const Panel& panel, const Numbers& levels);

/// A handle on a Gaussian's peak: across sets its mean, and up or down its standard deviation.
Handle peakHandle(Normal normal, const Panel& panel, const std::string& meanName, const std::string& sdName);

/// "95%"
std::string levelText(const Scene& scene);
/// "0.42 ± 0.08", with digits to suit the spread.
std::string meanAndSpread(double mean, double sd);

ParamSpec levelParameter();
ParamSpec showTruthParameter(bool applies);
ParamSpec showUpdateParameter();

}  // namespace credence
