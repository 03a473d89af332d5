#pragma once

#include "core/inference/gp_scales.h"

namespace credence {

/// What the rows say about a GP's free values, under weak priors that follow the scale of the data.
struct GpEstimate {
    GpSetting mode;
    std::vector<GpSetting> members;  ///< They stand for the posterior. With many rows the mode is the only one.
    Vector weights;
    double logEvidence = 0;  ///< Averaged over the priors, if the estimate was asked to be that thorough.

    static GpEstimate known(const GpSetting& setting) { return {setting, {setting}, Vector::Ones(1)}; }

    /// The root mean square of the members' noise, which exceeds the mode's if the rows are few.
    double noiseSd() const;
    /// The average of the members' fits, in the units of the rows.
    std::shared_ptr<const Predictive> modelOf(const GpProblem& rows) const;
};

enum class EstimateEffort {
    Quick,        ///< From a part of a large table, in a small fraction of a second.
    Full,         ///< From all the rows wherever the state-space solver applies.
    WithEvidence  ///< Likewise, and it averages the evidence however many the rows are.
};

/// `free` is as for GpLogSpace. The other values stay as in `start`, which also gives each period its first guess.
GpEstimate estimateGp(const GpProblem& rows, const GpSetting& start, const std::vector<bool>& free,
                      EstimateEffort effort);

/// As `free` for estimateGp(): the noise, and every value of the kernel but a position, a change point, a typed value
/// and the signal of a later factor of a product, which the first one's stands for. The scales of several inputs are
/// not among them.
std::vector<bool> estimableValues(const KernelExpression& expression);

/// A part of the rows that suffices for a quick estimate, without those that lie far from a smooth fit to the others.
GpProblem withoutOutliers(const GpProblem& all, const GpPrior& start);

/// Each row's error when it is predicted from the other rows, over its predictive standard deviation. `model` is a
/// posterior under Gaussian noise that has seen these rows, and perhaps more.
Vector leftOutResiduals(const Predictive& model, const GpProblem& rows);

}  // namespace credence
