#pragma once

#include "core/engine/data_parameters.h"
#include "core/engine/lab.h"
#include "core/models/families/family.h"
#include "core/models/priors/weight_prior.h"

namespace credence {

enum class FamilyName { Gaussian, Student, Poisson, Bernoulli, NegativeBinomial };
enum class PriorName { Gaussian, Laplace, Student, Horseshoe };

namespace param {

inline const Param<FamilyName> likelihood(
    {"likelihood", "Likelihood", "", "How y scatters about f. Counts have a log link, and yes or no a logit link."},
    FamilyName::Gaussian,
    {.options = {{"gaussian", "Gaussian"},
                 {"student", "Student's t (outliers)"},
                 {"poisson", "Poisson (counts)"},
                 {"bernoulli", "Bernoulli (yes or no)"}},
     .group = group::likelihood,
     .followsData = true});
inline const Param<PriorName> prior(
    {"prior", "Prior", "", "On each weight. The MAP under Laplace's is the lasso; Student's has 3 degrees of freedom."},
    PriorName::Gaussian,
    {.options = {{"gaussian", "Gaussian"},
                 {"laplace", "Laplace (lasso)"},
                 {"student", "Student's t"},
                 {"horseshoe", "Horseshoe"}},
     .group = group::prior});
inline const Param<double> nu(
    {"nu", "Degrees of freedom", "ν",
     "Few make outliers likely, and many make the noise Gaussian. noise_sd is its scale."},
    4, {.slider = {1, 50}, .limits = {1, 1000}, .scale = Scale::Log, .group = group::likelihood});

}  // namespace param

/// `likelihood` and `nu`.
ParamSpecs likelihoodParameters(const Scene& scene);
std::shared_ptr<const Family> familyNamed(FamilyName name, double nu);
std::shared_ptr<const Family> familyOf(const Scene& scene);
const WeightPrior& weightPriorOf(const Scene& scene);
/// Whether the targets are counts or labels, which have no noise level and are never standardised.
bool hasLink(const Scene& scene);
/// What E[y | f] is called: "f", "the rate" or "the probability".
std::string meanName(const Scene& scene);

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
void checkTarget(FamilyName name, const Family& family, double value, const std::string& column, std::size_t row);
/// A lab's `imply`: a likelihood that does not suit the synthetic data brings some that it does.
void implyDataset(const Scene& before, Parameters& given);
/// For a lab's `settle`: once f has other units, the learnable values return to their defaults.
void forgetScalesOfOtherLink(Scene& scene, const Scene& before);

}  // namespace credence
