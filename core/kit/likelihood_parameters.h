#pragma once

#include "core/engine/data_parameters.h"
#include "core/engine/lab.h"
#include "core/models/distributions/distribution.h"

namespace credence {

/// Those of allDistributions() that can serve so.
std::vector<Option> likelihoodOptions();
std::vector<Option> likelihoodOptionsWithTrials();
std::vector<Option> priorOptions();

namespace param {

inline const Param<std::string> likelihood(
    {"likelihood", "Likelihood", "",
     "How y scatters about f. Counts and positive targets have a log link, and yes or no has a logit link."},
    "gaussian", {.options = likelihoodOptions(), .group = group::likelihood, .followsData = true});
inline const Param<std::string> prior(
    {"prior", "Prior", "", "On each weight. The MAP under Laplace's is the lasso; Student's has 3 degrees of freedom."},
    "gaussian", {.options = priorOptions(), .group = group::prior});
inline const Param<double> nu(
    {"nu", "Degrees of freedom", "ν",
     "Few make outliers likely, and many make the noise Gaussian. noise_sd is its scale."},
    4, {.slider = {1, 50}, .limits = {1, 1000}, .scale = Scale::Log, .group = group::likelihood});

}  // namespace param

/// The likelihood that a target of two labels needs.
inline constexpr auto likelihoodForLabels = "bernoulli";

/// `likelihood` and `nu`.
ParamSpecs likelihoodParameters(const Scene& scene);
std::shared_ptr<const Family> familyOf(const Scene& scene);
const WeightPrior& weightPriorOf(const Scene& scene);

inline bool hasLink(const Scene& scene) {
    return familyOf(scene)->hasLink();
}
inline bool hasYesOrNoTargets(const Scene& scene) {
    return familyOf(scene)->link() == LinkFunction::Logit;
}
/// Whether the likelihood's tails are so heavy that it ignores outliers.
inline bool ignoresOutliers(const Scene& scene) {
    return !familyOf(scene)->isLogConcave();
}
/// What E[y | f] is called: "f", or a noun such as "rate".
std::string meanNoun(const Scene& scene);
/// The same within a sentence: "f", or "the rate".
std::string meanName(const Scene& scene);

/// A lab's `noise_sd` as the likelihood uses it: as the noise, as a dispersion, or not at all.
ParamSpec asLikelihoodScale(const Scene& scene, ParamSpec noiseSd);
/// A lab's defaults. If the likelihood has a dispersion, `noise_sd` is the one that suits the data.
Parameters withDispersion(const Scene& scene, Parameters defaults);

/// Whether the data have error bars that the likelihood can use.
bool usesErrors(const Scene& scene);
/// Empty unless it uses them.
Numbers seenErrors(const Scene& scene);
/// A noise level that was judged without the error bars, less their part.
double noiseBesideErrors(const Scene& scene, double noiseSd, double unit = 1);

/// The likelihood's `noise_sd` for rows that scatter with this standard deviation, apart from any outliers.
double noiseScaleOf(const Scene& scene, double sd);

/// Throws RowError for a target that the likelihood cannot have made.
void checkTargets(const Scene& scene);
void checkTarget(const Family& family, double value, const std::string& column, std::size_t row);
/// A lab's `addImpliedValues`: a likelihood that does not suit the synthetic data brings some that it does.
void addSuitableDataset(const Scene& before, Parameters& given);
/// Whether f and `noise_sd` mean the same under both scenes' likelihoods.
bool haveSameUnits(const Scene& scene, const Scene& other);
/// For a lab's `updateDependents`: once they do not, the learnable values return to their defaults.
void forgetScalesOfOtherLink(Scene& scene, const Scene& before);

}  // namespace credence
