#pragma once

#include "core/engine/lab.h"

namespace credence {

// On real data, a lab estimates the scales that the user has not set, and averages its prediction over them.

enum class Hyperparameters { Point, Average, Automatic };

namespace param {

inline const Param<Hyperparameters> hyperparameters(
    {"hyperparameters", "Parameters", "",
     "Takes the sliders' values as known; or averages over the unlocked ones by NUTS, about the sliders; or "
     "averages over those that you have not set, under weak priors. The last is the default for real data."},
    Hyperparameters::Point,
    {.options = {{"point", "As set"}, {"average", "Averaged"}, {"automatic", "Automatic"}},
     .group = group::learning,
     .followsData = true});

}  // namespace param

inline bool isAutomatic(const Scene& scene) {
    return scene[param::hyperparameters] == Hyperparameters::Automatic;
}

/// Whether the user has set neither that parameter nor a choice of `hyperparameters` that takes every value as known.
bool isLeftToFit(const Scene& scene, const std::string& name);
/// Whether the fit is to estimate that parameter: it is neither set nor locked.
bool estimates(const Scene& scene, const std::string& name);

/// `hyperparameters`, and the list of the estimated parameters. Without `hasSampler` there is no average by NUTS.
ParamSpecs estimationParameters(const Scene& scene, bool applies, bool hasSampler);
/// The lab's parameters, in which those of `names` can be estimated. Unless `applies`, the fit takes their defaults.
ParamSpecs withEstimable(ParamSpecs specs, const Scene& scene, const std::vector<std::string>& names, bool applies);
/// For a lab's `updateDependents`. Choosing `automatic` makes every scale estimated again, and another likelihood gives
/// those that are estimated new defaults.
void restartEstimates(Scene& scene, const Scene& before);

/// For a lab's `migrate`. Up to format 3, a file that gives a scale means that all its values are known.
void keepScalesAsSet(Scene& scene, int format);

/// The most probable values of the parameters that a fit has estimated.
struct Estimates {
    Estimates() = default;
    /// Keeps those of `found` that the scene estimates.
    Estimates(const Scene& scene, Parameters found);

    /// The scene with these values in place of its sliders'.
    Scene appliedTo(Scene scene) const;
    Results results() const;
    static std::vector<ResultSpec> resultSpecs();

    static constexpr auto title = "Prediction, with estimated scales";

    Parameters values;
    std::vector<Metric> metrics;
};

/// A notice if a tenth of the best noise explains the data nearly as well, given the best log evidence for any noise.
std::optional<std::string> undeterminedNoiseNotice(double bestNoiseSd, const std::function<double(double)>& evidenceAt);

/// Python that makes belief() the average of belief_given() over `members`, each a weight and then that one's `names`.
std::string pythonAverage(const std::vector<std::string>& names, const std::vector<Numbers>& members);

}  // namespace credence
