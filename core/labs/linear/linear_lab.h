#pragma once

#include "core/inference/linear_estimate.h"
#include "core/kit/evidence_grid.h"
#include "core/kit/inferences.h"
#include "core/kit/kit.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/self_check.h"
#include "core/kit/surfaces.h"
#include "core/kit/typed_parameters.h"
#include "core/models/linear.h"

namespace credence::labs::linear {

enum class Estimator { Mle, Map, Bayes };

namespace own {

inline const ParamRules overlays{.slider = {0, 0}, .group = group::show};

inline const Param<Estimator> estimator(
    {"estimator", "Estimator", "", "One best set of weights, or a belief over all of them."}, Estimator::Bayes,
    {.options = {{"mle", "Least squares (MLE)"}, {"map", "Ridge (MAP)"}, {"bayes", "Bayesian"}},
     .group = group::model});
inline const Param<Basis::Kind> basis({"basis", "Basis", "", "The functions whose weighted sum is the model."},
                                      Basis::Kind::Gaussian,
                                      {.options = {{"polynomial", "Polynomial"},
                                                   {"gaussian", "Gaussian"},
                                                   {"sigmoid", "Sigmoids"},
                                                   {"fourier", "Fourier"},
                                                   {"typed", "Typed"}},
                                       .group = group::model});
inline const Param<std::string> basisFunctions(
    {"basis_functions", "Basis functions", "",
     "For basis=typed: expressions in x, separated by commas. Any other name gets a slider."},
    "1, x, sin(2 * pi * x)", {.group = group::model, .effect = Effect::Structure});
inline const Param<int> size(
    {"size", "Weights", "M", "How many basis functions, the constant included."}, 10,
    {.slider = {1, 30}, .limits = {1, 1000}, .group = group::model, .effect = Effect::Structure, .followsData = true});
inline const Param<double> width({"width", "Width", "s", "How wide each Gaussian or sigmoid is."}, 0.16,
                                 {.scale = Scale::Log, .group = group::model, .followsData = true});
inline const Param<double> period({"period", "Period", "T_p", "The period of the lowest harmonic."}, 2,
                                  {.scale = Scale::Log, .group = group::model, .followsData = true});
inline const Param<double> centresFrom({"centres_from", "First centre", "",
                                        "Where the first Gaussian or sigmoid sits."},
                                       -0.15, {.group = group::advanced, .followsData = true});
inline const Param<double> centresTo({"centres_to", "Last centre", "", "Where the last Gaussian or sigmoid sits."},
                                     1.45, {.group = group::advanced, .followsData = true});
using param::prior;
inline const Param<double> priorSd(
    {"prior_sd", "Prior standard deviation", "σ_w",
     "The prior standard deviation of every weight; for Student's t and the horseshoe, their scale."},
    1, {.scale = Scale::Log, .group = group::prior, .followsData = true, .learnable = true});
inline const Param<Numbers> priorMean({"prior_mean", "Prior mean", "m_0",
                                       "One number for all the weights, or a list with one for each."},
                                      {0}, {.group = group::prior, .effect = Effect::Structure});
inline const Param<Numbers> priorCovariance(
    {"prior_covariance", "Prior covariance", "S_0",
     "The weights' covariance matrix, as a list, row by row. If it is given, it replaces prior_sd² I."},
    {}, {.group = group::prior, .effect = Effect::Structure});
inline const Param<bool> showMle({"show_mle", "Least squares", "", "Overlays the maximum-likelihood fit."}, false,
                                 {.group = group::show, .effect = Effect::Fit});
inline const Param<bool> showMap({"show_map", "MAP", "",
                                  "Overlays the most probable weights, which is ridge regression."},
                                 false, overlays);
inline const Param<bool> showBayes({"show_bayes", "Bayesian band", "", "Overlays the posterior's band for f."}, false,
                                   overlays);
inline const Param<bool> weightedBasis({"weighted_basis", "Weighted basis", "",
                                        "Multiplies each basis function by its weight."},
                                       false, overlays);
inline const Param<int> weightA({"weight_a", "Weight on the x axis", "",
                                 "The weight on the horizontal axis of weight space; 0 is the constant's."},
                                3, overlays);
inline const Param<int> weightB({"weight_b", "Weight on the y axis", "",
                                 "The weight on the vertical axis of weight space."},
                                4, overlays);

}  // namespace own

namespace panels {

inline const PanelSpec weights{
    "weights", "Weights", "Prior, the newest point's likelihood, posterior and samples for two weights.",
    "Weight space",
    "The prior, the newest point's likelihood and the posterior of two weights, with the sampled "
    "functions as dots."};
inline const PanelSpec likelihood{
    "likelihood", "Likelihood", "The newest point's likelihood over two weights, as a heat map.",
    "Likelihood", "",           false};
inline const PanelSpec posterior{"posterior", "Posterior", "The belief about two weights, as a heat map.",
                                 "",          "",          false};
inline const PanelSpec basis{"basis", "Basis", "The basis functions, plain or weighted.", "",
                             "The functions whose weighted sum is the model."};

inline const PanelSpec evidence{"evidence", "Evidence",
                                "The evidence over the prior's standard deviation and the noise; dragging sets them.",
                                "Log evidence"};

}  // namespace panels

/// Whether the noise, the prior and so the posterior are Gaussian, and all rows count alike.
bool isConjugate(const Scene& scene);
inline bool averages(const Scene& scene) {
    return isConjugate(scene) && scene[own::estimator] == Estimator::Bayes && asksForAverage(scene);
}
// The user's own basis and prior, in own_prior.cpp.

/// Whether the scene has a typed basis, a prior mean or a prior covariance.
bool statesOwnModel(const Scene& scene);
inline bool hasOwnCovariance(const Scene& scene) {
    return !scene[own::priorCovariance].empty();
}
/// The typed functions, with the names of their parameters. There are none unless the basis is typed.
std::pair<std::vector<TypedFunction>, std::vector<std::string>> typedBasisOf(const Scene& scene);
/// Throws InputError for a list of the wrong length, or a covariance that is not symmetric or not positive definite.
StatedPrior statedPriorOf(const Scene& scene);
/// Handles on the centre and the axes of the prior's ellipse. `priorSd` is the one in use, which may be estimated.
void addPriorHandles(Panel& panel, const Scene& scene, const Gaussian2& prior, double priorSd);
Parameters dragPrior(const Scene& scene, const DragHandle& drag);
/// "Use the posterior as the prior"
std::vector<Action> priorActions(const Scene& scene);
Parameters posteriorAsPrior(const Scene& scene, const std::string& action);

/// Whether the fit estimates the prior's spread or the noise.
bool estimatesScales(const Scene& scene);
/// The scales as set, or else estimated from `all` the loaded rows, seen or not.
LinearEstimate scalesOf(const Scene& scene, const std::function<LinearData()>& all);

/// For a lab's `defaultsForData`: a basis that covers the data, and scales that suit them.
Parameters defaultsForData(const Scene& scene);
/// More basis functions than the usual, if the data have clearly more detail than those can follow.
int sizeForData(const Scene& scene, int usual);
inline constexpr int usualSize = 16;
inline constexpr int mostDefaultSize = 64;

/// Whether the estimator is the chosen one or an overlay.
bool wants(const Scene& scene, Estimator estimator);
/// The prior's spread, and the noise if there is any.
ParamSpecs scaleParameters(const Scene& scene);

/// The run and the evidence of a scene that is not conjugate.
std::unique_ptr<Run> startLatentLinear(const Scene& scene, const Run* previous);
double latentEvidence(const Scene& scene);
Panel basisPanel(const Scene& scene, const LinearSpace& space, const Vector& weights, Role role);

LinearSpace linearSpaceOf(const Scene& scene);
/// The first `rows` rows.
LinearData linearDataOf(const Scene& scene, Index rows);

std::unique_ptr<Run> start(const Scene& scene, const Run* previous);
PythonModel linearScript(const Scene& scene);

struct WeightSpace {
    const LinearSpace& space;
    double priorSd;                ///< Of each weight, with an estimated scale averaged over.
    const WeightBelief& previous;  ///< Before the newest point.
    const WeightBelief& posterior;
    bool update;  ///< Whether `previous` stands as the prior.
    bool showsMap;
    bool showsDraws;
    const Vector& mle;  ///< Empty to leave it out.
};

/// The pair that the scene asks for, made distinct if there are two weights or more.
std::pair<Index, Index> chosenWeights(const Scene& scene);

/// The empty plane of that pair, with room for these weights.
Panel weightFrame(const Scene& scene, const Vector& weights, const PanelSpec& spec);
/// A heat map of exp(−d²/2), where `squaredDistance` gives d² for a pair of weights.
void addBell(Panel& panel, Role role, const std::function<double(const Vector2&)>& squaredDistance, int side = 121);
/// The likelihood's panel where there is nothing to map.
Panel emptyLikelihoodMap(const Scene& scene, Panel panel);

/// Weight space without a closed form.
struct LatentWeights {
    const LatentModel& model;
    const Inferences* inferences;  ///< Null for a point estimate.
    const Vector& mle;             ///< Empty to leave it out.
};

/// The ellipses of a stated prior and of the posterior's mean and covariance.
Panel statedPriorPanel(const Scene& scene, const StatedPrior& prior, const WeightBelief& posterior);
/// The true contours of the prior and the posterior, and each approximation beside them.
Panel weightPanel(const Scene& scene, const LatentWeights& weights);
Panel likelihoodMap(const Scene& scene, const LatentWeights& weights);
Panel posteriorMap(const Scene& scene, const LatentWeights& weights);

/// Prior, the newest point's likelihood, posterior and draws, for the chosen pair of weights.
Panel weightPanel(const Scene& scene, const WeightSpace& weights);

/// Over the same pair, as shares of their peaks.
Panel likelihoodMap(const Scene& scene, const WeightSpace& weights);
Panel posteriorMap(const Scene& scene, const WeightSpace& weights);

}  // namespace credence::labs::linear
