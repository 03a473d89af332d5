#pragma once

#include "core/engine/panel_spec.h"
#include "core/math/gaussian2.h"
#include "core/report/report.h"
#include "core/scene/scene.h"

namespace credence {

namespace param {

inline const Param<double> level(
    {"level", "Band level", "", "The probability inside each band and ellipse."}, 0.95,
    {.slider = {0.5, 0.99}, .limits = {0.01, 0.999999}, .group = group::advanced, .effect = Effect::View});
inline const Param<bool> showTruth({"show_truth", "Truth", "", "Shows what the synthetic data were made from."}, true,
                                   {.group = group::show});
inline const Param<bool> showUpdate(
    {"show_update", "Last update", "",
     "Marks the last observation and shows the belief before it as the prior, as stepping does."},
    false, {.group = group::show});

}  // namespace param

/// Whether to show the newest of `count` updates, with the belief before it as the prior.
bool showsUpdate(const Scene& scene, double count);

/// A logarithmic axis over the parameter's slider.
Axis axisOfScale(const ParamSpec& spec);

/// From 0, with room above `peak`.
Interval densityRange(double peak);

/// A grid over `range` that is also fine across `detail`, however narrow that is.
Numbers refinedGrid(Interval range, Interval detail);

Curve sampledCurve(const Numbers& x, const std::function<double(double)>& function, Stroke stroke = Stroke::Bold);
Curve normalCurve(Normal normal, Interval range, Stroke stroke = Stroke::Bold);
/// The area under `density` across `part`.
Band shadedUnder(const std::function<double(double)>& density, Interval part);

/// Of the values within `range`, as a density of all of them. Any `shares` weight the values, and sum to 1.
Bars histogramOf(const Numbers& values, Interval range, int bins, const Numbers& shares = {});

/// Marks with the same legend entries and no content.
std::vector<Mark> samplesOf(const std::vector<Mark>& marks);

/// Without axes, and with the same scale in both directions.
Panel asDiagram(Panel panel, Interval x, Interval y);

/// In place of a panel that this scene cannot fill.
Panel notePanel(const PanelSpec& spec, const std::string& note);

/// A warning in the panel's corner, unless it is empty.
void addAlarm(Panel& panel, const std::string& text);

/// A filled ellipse and its outline, as one layer.
void addEllipse(Panel& panel, Mark look, const Gaussian2& gaussian, double radius, bool filled = true);

/// Contour lines of a field that has no unknown samples, in the panel's coordinates.
Curve contoursOf(const Field& field, const Panel& panel, const Numbers& levels);

/// A handle on a Gaussian's peak: across sets its mean, and up or down its standard deviation.
Handle peakHandle(Normal normal, const Panel& panel, const ParamSpec& mean, const ParamSpec& sd);
/// A handle that jumps to any click on the panel. A mark is to show it, unless the caller has it drawn.
Handle& addPointerHandle(Panel& panel, const std::string& name, Point at, Link across = {}, Link up = {});
/// An upright line at x, as `layer`, that follows `link` when it is dragged.
void addDraggedLine(Panel& panel, const std::string& layer, double x, Link link);
/// Seen, unseen and newest rows, which `pointsOf` places.
void addRows(Panel& panel, const Scene& scene, Glyph glyph, const std::function<Points(int from, int to)>& pointsOf);
/// The frame, grown only if a value lies outside it.
Interval holding(Interval frame, const Numbers& values);

/// "95%"
std::string levelText(const Scene& scene);
/// "0.42 ± 0.08", with digits to suit the spread.
std::string meanAndSpread(double mean, double sd);

/// A name that may be the user's, cut in its middle to so many letters.
std::string shortened(const std::string& name, std::size_t letters = 14);

struct Exhibit {
    Pixels pixels;
    std::string caption;
    bool wrong = false;
};

inline constexpr std::size_t galleryPlaces = 8;

/// Small pictures in two rows, each over its caption.
Panel gallery(Panel panel, const std::vector<Exhibit>& exhibits);

}  // namespace credence
