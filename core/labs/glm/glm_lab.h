#pragma once

#include "core/data/design/row_filter.h"
#include "core/kit/inferences.h"
#include "core/kit/kit.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/programs/program_writer.h"
#include "core/kit/sample_panels.h"
#include "model_table.h"

namespace credence::labs::glm {

enum class Statistic { Spread, Mean, Smallest, Largest, Zeros };

namespace own {

inline const ParamRules spread{
    .slider = {0.01, 100}, .limits = {1e-30, 1e30}, .scale = Scale::Log, .group = group::prior, .followsData = true};

inline const Param<std::string> model({"model", "Formula", "",
                                       "A formula, as R writes it. Empty takes the target on the first columns."},
                                      "", {.group = group::model, .effect = Effect::Structure});
inline const Param<std::string> subset(
    {rowFilterParameter, "Only rows where", "",
     R"(A condition that picks rows, such as age > 30 & sex == "female". Empty takes every row.)"},
    "", {.group = group::model, .effect = Effect::Structure});
inline const Param<std::string> priors({"priors", "Your own priors", "",
                                        "Priors in the data's units, such as hours ~ normal(2, 0.5); sd(school) ~ "
                                        "half_cauchy(5). Whatever is not named keeps its default."},
                                       "", {.group = group::prior});
inline const Param<double> priorSd(
    {"prior_sd", "Coefficients", "",
     "The prior standard deviation of each but the intercept; for Student's t and the horseshoe, their scale."},
    2.5, spread);
inline const Param<double> interceptSd({"intercept_sd", "Intercept", "", "Its prior standard deviation."}, 2.5, spread);
inline const Param<double> noisePriorSd(
    {"noise_prior_sd", "Noise", "",
     "The scale of the half-normal prior on the noise, or on the dispersion of a negative binomial or a gamma."},
    1, spread);
inline const Param<double> groupPriorSd(
    {"group_prior_sd", "Standard deviation of groups", "",
     "The scale of the half-normal prior on each standard deviation between a group's levels."},
    1, spread);
inline const Param<bool> standardize(
    {"standardize", "Standardise", "",
     "The priors apply to centred and scaled columns. Results are in the data's units either way."},
    true, {.group = group::prior, .effect = Effect::Structure, .setsUnits = true});
inline const Param<Parameterisation> parameterisation(
    {"parameterisation", "Parameterisation", "",
     "What NUTS moves. The posterior is the same, but centred effects make a funnel."},
    Parameterisation::Adaptive,
    {.options =
         {{"adaptive", "Adaptive",
           "Non-centred, except as far as a level's own rows hold it. After divergences it tries other settings."},
          {"non_centred", "Non-centred"},
          {"centred", "Centred", "The Pairs panel shows the funnel, where a standard deviation can be near 0."}},
     .group = "Inference"});
inline const Param<bool> leaveOneOut({"leave_one_out", "Leave-one-out", "",
                                      "Also estimates how well each row is predicted from the others."},
                                     true, {.group = "Inference"});
inline const Param<std::string> input({"input", "Effect of", "", "The column whose effect is drawn."}, "all",
                                      {.group = group::show});
inline const Param<std::string> factor({"factor", "Means by", "",
                                        "The factor whose marginal means and contrasts are given."},
                                       "first", {.group = group::show});
inline const Param<std::string> pairX({"pair_x", "Pairs: x axis", "",
                                       "The parameter on the horizontal axis of the Pairs panel."},
                                      "automatic", {.group = group::show});
inline const Param<std::string> pairY({"pair_y", "Pairs: y axis", "",
                                       "The parameter on the vertical axis of the Pairs and the Traces panel."},
                                      "automatic", {.group = group::show});
inline const Param<Statistic> statistic({"statistic", "Statistic", "",
                                         "What the Statistic panel measures in each data set."},
                                        Statistic::Spread,
                                        {.options = {{"sd", "Standard deviation"},
                                                     {"mean", "Mean"},
                                                     {"min", "Smallest value"},
                                                     {"max", "Largest value"},
                                                     {"zeros", "Number of zeros"}},
                                         .group = group::show});

}  // namespace own

namespace panels {
using namespace sample_panels;

inline const PanelSpec effects{
    "effects", "Effects",
    "The expected response along each input, with the others at their usual values, over the data."};
inline const PanelSpec coefficients{
    "coefficients", "Coefficients",
    "Each coefficient's interval, over its prior's. Drag a prior by its centre or its end.", "Coefficients"};
inline const PanelSpec marginalMeans{
    "marginal_means", "Marginal means",
    "The expected response at each level of a factor, and the contrasts between the levels.", "Marginal means"};
inline const PanelSpec pooling{"pooling", "Pooling",
                               "Each level of the first group under no, partial and complete pooling.", "Pooling"};
inline const PanelSpec statistic{
    "statistic", "Statistic", "One statistic of the response, among those of data sets simulated from the posterior.",
    "A statistic of each data set"};
inline const PanelSpec leftOut{"left_out", "Left out", "Each row's log density when it is predicted from the others.",
                               "Each row, predicted from the others"};
}  // namespace panels

/// The scene's formula on its data. The last one is kept, since every edit asks for it. Throws InputError.
std::shared_ptr<const Design> designOf(const Scene& scene);
std::shared_ptr<const ModelTable> tableOf(const Scene& scene,
                                          const std::shared_ptr<const ModelTable>& previous = nullptr);
inline bool hasNoise(const Scene& scene) {
    return learnsScale(*familyOf(scene), designOf(scene)->formula.known);
}

/// The scene's own priors, each with what it applies to. The coefficients lack their rows, which modelOf() adds. Throws
/// InputError.
StatedPriors statedPriorsOf(const Scene& scene);
/// The field for them, with the names that complete in it. The design is null while the formula has a fault.
ParamSpec priorsParameter(const Scene& scene, const Design* design);
/// Grips on the interval of one quantity's prior, which is drawn at that height in the Coefficients panel.
void addPriorHandles(Panel& panel, const MultilevelModel& model, const Quantity& quantity, Interval reach,
                     double height);
Parameters dragPrior(const Scene& scene, const DragHandle& drag);

/// Without groups there is nothing to choose.
inline Parameterisation parameterisationOf(const Scene& scene, bool hasGroups) {
    return hasGroups ? scene[own::parameterisation] : Parameterisation::Adaptive;
}
MultilevelModel modelOf(const Scene& scene, const ModelTable& table);
/// Priors that are weak for the scene's model and data, in whatever units they apply to.
Parameters defaultPriors(const Scene& scene, const Design& design);
/// The columns that have an effect to draw.
std::vector<std::size_t> effectColumns(const Design& design);

/// What the panels and the files are made from.
struct Posterior {
    const ModelTable& table;
    const MultilevelModel& model;
    const MultilevelFit& fit;

    const Design& design() const { return *table.design; }
    /// In the data's units, for each draw.
    Vector valuesOf(const Quantity& quantity) const { return table.valuesOf(quantity, model.layout, fit.draws()); }
    /// At most so many, from all over the chains.
    Matrix someDraws(std::size_t count) const { return fit.draws()(everything, sampleRows(fit.draws().cols(), count)); }
    bool isSampled() const { return fit.done() && fit.chains() != nullptr; }
    /// Null unless it is sampled.
    const ChainSet* chains() const { return isSampled() ? fit.chains() : nullptr; }
    SampledQuantity sampled(const Quantity& quantity) const {
        return {quantity.name, [*this, quantity] { return valuesOf(quantity); }, quantity.isScale()};
    }
    /// With at most so many levels of each group.
    std::vector<SampledQuantity> allSampled(std::size_t levels) const {
        return transformed(quantitiesOf(design(), *model.family, levels),
                           [&](const Quantity& each) { return sampled(each); });
    }
};

/// For an axis: of two labels, it says which is 1.
inline std::string responseLabel(const Design& design) {
    return design.hasLabels() ? yesOrNoName(design.responseName(), design.textOf(0, design.levels.front().back()))
                              : design.responseName();
}

/// For an axis of expected responses. Those of successes are probabilities.
inline std::string meanLabel(const Design& design) {
    return design.hasTrials() ? design.responseName() + " per trial" : responseLabel(design);
}

/// The positions of the variables outside the groups that have several levels.
std::vector<std::size_t> factorsOf(const Design& design);
std::vector<Panel> marginalPanels(const Scene& scene, const Posterior& posterior);
/// None without a factor.
Results marginalResults(const Scene& scene, const Posterior& posterior);

/// A sentence for the plot if the leave-one-out predictions of some rows contradict the model.
std::optional<std::string> leftOutContradiction(const Scene& scene, const Posterior& posterior);

std::vector<Panel> effectPanels(const Scene& scene, const Posterior& posterior);
/// The first is the chosen method's.
std::vector<Panel> coefficientPanels(const Scene& scene, const std::vector<Posterior>& posteriors);
Panel poolingPanel(const Scene& scene, const Posterior& posterior);
Panel checkPanel(const Scene& scene, const Posterior& posterior, bool ofPrior);
Panel statisticPanel(const Scene& scene, const Posterior& posterior);
Results statisticResults(const Scene& scene, const Posterior& posterior);
/// Of the first group's levels; none without groups.
Results poolingResults(const Posterior& posterior);
/// From each row's log density; without them, a note.
Panel leftOutPanel(const Scene& scene, const Posterior& posterior, const Vector& densities);
Panel pairsPanel(const Scene& scene, const Posterior& posterior);
Panel tracesPanel(const Scene& scene, const Posterior& posterior);
Panel equationsPanel(const Scene& scene, const Posterior& posterior);

std::unique_ptr<Run> start(const Scene& scene, const Run* previous);
std::unique_ptr<Run> startPredicting(const Scene& scene);
std::vector<RowInput> rowInputs(const Scene& scene);
/// NaN for a place that has no prediction, with the reason among the `notices`.
Results predictionsAt(const Scene& scene, const Posterior& posterior, const Numbers& places,
                      std::vector<std::string>& notices);

/// Fits to the end, and gives what `write` makes of that.
std::string fromPosterior(const Scene& scene, std::vector<std::string>& notices,
                          std::string (*write)(const Scene&, const Posterior&));

Scene asWrittenModel(const Scene& scene);
/// Its program gathers the coefficients in the vector `beta`.
ProgramSource programSourceOf(const Scene& scene, std::vector<std::string>& notices);

}  // namespace credence::labs::glm
