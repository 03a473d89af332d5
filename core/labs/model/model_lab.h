#pragma once

#include "core/inference/written/written_fit.h"
#include "core/kit/kit.h"
#include "core/kit/sample_panels.h"

namespace credence::labs::model {

namespace own {
inline const Param<std::string> model({"model", "Model", "",
                                       "Statements such as y ~ normal(a + b * x, sigma), one on each line."},
                                      "", {.group = group::model, .effect = Effect::Structure});
inline const Param<Numbers> typedNumbers({"typed_numbers", "Typed numbers", "",
                                          "The model's numbers as they were last typed. Their sliders lie about them."},
                                         {}, {.effect = Effect::View, .hasControl = false});
inline const Param<WrittenInference> inference(
    {"inference", "Inference", "",
     "A grid, which is the default for one or two parameters and takes three; a Gaussian at the mode; the Gaussian of "
     "the highest ELBO; or samples by NUTS."},
    WrittenInference::Hmc,
    {.options = {{"grid", "Grid"}, {"laplace", "Laplace"}, {"vi", "Variational"}, {"hmc", "HMC (NUTS)"}},
     .group = "Inference"});
inline const Param<int> simulation({"simulation", "Simulated table", "",
                                    "From 1 up, the fit is of a table that is sampled from the prior, in place of the "
                                    "observed columns. 0 is the data."},
                                   0,
                                   {.slider = {0, 20}, .limits = {0, 1e6}, .group = "Simulation", .followsData = true});
inline const Param<std::string> loss({"loss", "Loss", "",
                                      "The cost of an action, as an expression in action and the model's names."},
                                     "", {.group = "Decision", .effect = Effect::Fit});
inline const Param<double> actionFrom({"action_from", "Lowest action", "", "The lowest action that is considered."}, 0,
                                      {.slider = {-10, 10}, .group = "Decision", .effect = Effect::View});
inline const Param<double> actionTo({"action_to", "Highest action", "", "The highest action that is considered."}, 10,
                                    {.slider = {0, 100}, .group = "Decision", .effect = Effect::View});
inline const Param<std::string> shown(
    {"parameter", "Parameter", "", "The one whose posterior and traces are drawn, and the first in the Pairs panel."},
    "automatic", {.group = group::show});
inline const Param<std::string> partner({"pair_y", "Pairs: y axis", "",
                                         "The parameter on the vertical axis of the Pairs panel."},
                                        "automatic", {.group = group::show});
}  // namespace own

namespace panels {
using namespace sample_panels;
inline const PanelSpec fit{"fit", "Fit", "What the model expects of the first observed column, over the data.",
                           "The fit"};
inline const PanelSpec parameter{"parameter", "Parameter",
                                 "The prior, the likelihood and the posterior of one parameter.",
                                 "Prior, likelihood and posterior"};
inline const PanelSpec graph{"graph", "Graph", "Which quantity depends on which. A plate repeats what it holds.",
                             "Graph"};
inline const PanelSpec loss{"loss", "Expected loss", "The loss of each action, averaged over the posterior.",
                            "Expected loss"};
}  // namespace panels

// The model of a scene.

/// The last one is kept, since every edit asks for it. Both throw InputError.
std::shared_ptr<const ModelNotation> notationOf(const Scene& scene);
struct BoundModel {
    std::shared_ptr<const WrittenModel> model;
    std::vector<std::size_t> columns;  ///< For each of the model's, the position in the data.
    std::vector<std::string> notices;
    Vector truth;  ///< The sample that a simulated table was drawn from; empty for the data.
};
std::shared_ptr<const BoundModel> boundModelOf(const Scene& scene);
/// Null while the scene has no data, or a model that does not suit them.
std::shared_ptr<const BoundModel> boundModelIfAny(const Scene& scene);

/// The model that goes with the scene's data set, or a first one for the user's table.
std::string usualModel(const Scene& scene);
/// Empty, apart from an example that has one.
std::string usualLoss(const Scene& scene);

/// A slider for each number of the text.
ParamSpecs numberSliders(const Scene& scene);
/// Writes the given sliders' values into the text, and then sets every slider from the text.
void matchSlidersAndText(Scene& scene, const Scene& before, const Parameters& given);
std::string sliderNameOf(const WrittenNumber& number);

/// A parameter's or a derived value's element that results list.
struct Reported {
    std::string name;
    std::size_t node;
    Index row;  ///< In a sample.
};
std::vector<Reported> reportedOf(const WrittenModel& model);

/// What the panels and the files are made from.
struct Posterior {
    const BoundModel& bound;
    const WrittenFit& fit;

    const WrittenModel& model() const { return *bound.model; }
    /// Those that are finite in every sample.
    std::vector<Reported> reported() const;
    SampledQuantity sampled(const Reported& quantity) const;
    std::vector<SampledQuantity> allSampled() const;
    /// By the scene's choice, or else a single parameter: the first, or for `own::partner` another.
    Reported chosen(const Scene& scene, const Param<std::string>& choice) const;
    /// At most so many, from all over the chains.
    Matrix someDraws(std::size_t count) const { return fit.draws()(everything, sampleRows(fit.draws().cols(), count)); }
};

// Predictions.

/// The first observed column, and what its distribution depends on.
struct Response {
    /// Nothing if no column is observed.
    static std::optional<Response> of(const WrittenModel& model);

    std::size_t node;
    std::vector<std::string> inputs;      ///< Every column that a new row needs.
    std::vector<std::string> predictors;  ///< Those of numbers that its mean depends on.
    std::vector<std::size_t> plates;      ///< Of the parameters that it uses.
    std::string trials;                   ///< The column that counts them, if one does.
};

struct RowForecasts {
    Numbers mean;
    Numbers epistemicSd;
    Numbers totalSd;
    Band expected;  ///< Without x.
    Band observed;
};

/// For new rows, given as the values of some of the model's columns. Any other column is at its median. A level that
/// the data lack is drawn from its prior. Throws InputError if the model cannot take those rows.
RowForecasts forecastsAt(const Scene& scene, const Posterior& posterior, const std::map<std::string, Numbers>& cells,
                         std::size_t draws);
/// For those of the model's own rows.
RowForecasts forecastsOfRows(const Scene& scene, const Posterior& posterior, const std::vector<std::size_t>& rows);

// Panels.

Panel fitPanel(const Scene& scene, const Posterior& posterior);
/// The data's row for a point of that panel.
Numbers rowAt(const Scene& scene, Point point, const Numbers& moved);
Panel parameterPanel(const Scene& scene, const Posterior& posterior);
Panel checkPanel(const Scene& scene, const Posterior& posterior, bool ofPrior);
Panel equationsPanel(const WrittenModel& model);
Panel graphPanel(const WrittenModel& model);

/// Throws InputError if the scene's loss does not suit its model.
void checkLoss(const Scene& scene);
Panel lossPanel(const Scene& scene, const Posterior& posterior);
/// None without a loss.
Results lossResults(const Scene& scene, const Posterior& posterior);

// Runs and files.

std::unique_ptr<Run> start(const Scene& scene, const Run* previous);
std::unique_ptr<Run> startPredicting(const Scene& scene);
std::vector<RowInput> rowInputs(const Scene& scene);
std::vector<Output> outputs();

}  // namespace credence::labs::model
