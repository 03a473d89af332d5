#pragma once

#include "core/engine/lab.h"
#include "core/kit/bands.h"
#include "core/kit/regression_parameters.h"
#include "core/models/predictive.h"

namespace credence {

inline const PanelSpec predictionSpec{"prediction", "Prediction", "The data, both bands and sampled functions.",
                                      "Prediction", "The data, with the predicted function and its uncertainty."};
inline const PanelSpec sliceSpec{"slice", "At the probe", "The distributions of f and y at the probe.", "Slice at x*",
                                 "The distributions of f and of a new observation at the probe."};

/// A row for each seen point, and a column for each input.
Inputs seenRows(const Scene& scene);
Inputs inputsOf(const Dataset& data);
Vector seenInputs(const Scene& scene);
Vector seenTargets(const Scene& scene);
DrawSource drawSource(const Scene& scene);

/// Prior until the model has seen a point, then posterior.
Role beliefRole(const Scene& scene);

/// The axes of the prediction panel, zoom included, for panels that line up with it.
Axis inputAxis(const Scene& scene);
Axis targetAxis(const Scene& scene);

/// Its fineness depends on the data's size alone, so that it stays the same under a slider.
Numbers plotGrid(const Scene& scene, Interval range);

/// Every second place of the plot's grid.
Numbers coarseGrid(const Scene& scene, Interval range);

/// Sampled functions on a grid.
struct Draws {
    Draws() = default;
    Draws(Numbers grid, Matrix functions) : x(std::move(grid)), values(std::move(functions)) {}
    Draws(const Predictive& model, const Scene& scene, Numbers grid);

    /// Each function at `place`, as plotted; nothing if that is off the grid.
    Numbers at(double place) const;

    Numbers x;
    Matrix values;
};

/// On the plot's grid; none for several inputs.
Draws drawsOf(const Scene& scene, const Predictive& model);

/// Another model, whose mean and band for f are drawn as lines.
struct Rival {
    const Predictive* model;
    Mark look;
    std::optional<Marginals> marginals;  ///< On the plot's grid, if they are already known.
};

/// What a prediction panel shows besides the data.
struct Prediction {
    const Predictive& model;
    Role role = Role::Posterior;
    std::string meanLegend = "Mean";
    bool hasSpread = true;  ///< False for a point estimate.
    Draws draws;
    std::optional<Marginals> marginals;  ///< On the plot's grid, if they are already known.
    std::optional<Band> meanRange;       ///< If the mean rises and falls more often than that grid can show.
    std::vector<Mark> overlays;          ///< Drawn over the bands and under the mean.
    std::vector<Rival> rivals;
    std::string alarm;
    bool probed = true;
    std::string drawsLegend = "Samples";
    std::string title;  ///< Empty for the usual one.
};

/// Data, truth, both bands, draws, the mean and the probe, with their gestures.
Panel predictionPanel(const Scene& scene, Prediction prediction);

/// The edges of a model's band for f across the plot, dashed.
std::vector<Mark> outlineOf(const Scene& scene, const Predictive& model, Mark look);
/// With `show_prior`, the prior's band and its draws on `grid`.
std::vector<Mark> priorOverlay(const Scene& scene, const Predictive& prior, const Numbers& grid);
/// The band of the belief before the newest point.
std::vector<Mark> previousOverlay(const Scene& scene, const Predictive& previous);
/// Seen, unseen and newest points, which can then be edited on the panel.
void addData(Panel& panel, const Scene& scene);
/// An upright line that sets `parameter` when dragged.
void addProbe(Panel& panel, const Scene& scene, const Param<double>& parameter);

/// A rival's mean and band, from its fit along any grid.
std::vector<Mark> rivalMarks(const Fit& fit, Mark look);

/// The mean and the spread of f and of y at the probe.
struct ProbeReading {
    ProbeReading(const Scene& scene, const Predictive& model);
    std::string text(const Scene& scene) const;

    Normal f;
    Normal y;
};

/// The distributions of f and y at the probe.
Panel slicePanel(const Scene& scene, const Predictive& model, Role role);

/// `at` in groups of a value for each input, or the plot's grid, which runs along the first input through the probe.
Inputs placesOf(const Scene& scene, const Places& at);
/// `mean`, the two spreads, `low` and `high`.
Results marginalResults(const Marginals& marginals, double level);

Results predictionResults(const Scene& scene, const Predictive& model, const Places& at);

/// The scene's points and settings, for the lab to add its belief() to.
PythonModel pythonData(const Scene& scene);
/// Nothing without data.
std::optional<Metric> trainingError(const Vector& residuals);

}  // namespace credence
