#pragma once

#include "core/kit/regression.h"

namespace credence {

// Regression on any number of inputs.

inline const PanelSpec slicesSpec =
    PanelSpec{"slices", "Each input", "The prediction along each input, through the probe."}
        .shownWhen([](const Scene& scene) { return scene.data && scene.data->inputs.size() == 2; })
        .offeredWhen(hasSeveralInputs);
inline const PanelSpec relevanceSpec =
    PanelSpec{"relevance", "Relevance", "How far the mean moves with each input.", "Relevance"}
        .shownWhen(hasSeveralInputs)
        .offeredWhen(hasSeveralInputs);

/// `probe_at` and `new_value`.
ParamSpecs surfaceParameters(const Scene& scene);
/// Throws InputError unless the list is empty or has a number for each input.
void checkOnePerInput(const Scene& scene, const Param<Numbers>& list);
/// What an input's axis shows.
Axis axisOfInput(const Dataset& data, std::size_t input);
/// As one row.
Inputs probePlace(const Scene& scene);

/// The main slot: a curve for one input, maps of the mean and the spread for two, and a slice along each of more.
std::vector<Panel> predictionPanels(const Scene& scene, const Prediction& prediction);
/// That slot and `slices`.
void addPrediction(Report& report, const Scene& scene, const Prediction& prediction);
/// A heat map over two inputs, which zooms with the others. `values` gets the places, which keep to the `domain` if
/// one is given.
Panel surfaceMap(const Scene& scene, Panel panel, Role role, const std::function<Vector(const Inputs&)>& values,
                 std::optional<Interval> scale = {}, const std::vector<Interval>& domain = {});

/// For each input: the root mean square, over some rows, of the mean's change for one standard deviation of it.
Numbers relevanceOf(const Scene& scene, const Predictive& model);
Panel relevancePanel(const Scene& scene, const Predictive& model);
inline const ResultSpec relevanceResult{
    "relevance", "With several inputs: the typical change of the mean for one standard deviation of each."};
/// `relevance`, if there are several inputs.
Results relevanceResults(const Scene& scene, const Predictive& model);

/// The values that a drag of the probe sets; none for another handle.
Parameters moveProbe(const Scene& scene, const DragHandle& drag);
/// A lab's `rowAt`. A count is rounded; on a map, a new point has the synthetic truth or `new_value`.
Numbers measuredRowAt(const Scene& scene, Point point, const Numbers& moved);
/// In place of a panel that needs a single input.
Panel needsOneInput(const PanelSpec& spec);

}  // namespace credence
