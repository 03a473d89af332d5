#pragma once

#include "core/inference/gp_problem.h"
#include "core/inference/hyper_average.h"
#include "core/inference/units.h"

namespace credence {

/// A GP's prior, with a scale that divides each of several inputs before the kernel sees it.
struct GpSetting {
    GpPrior prior;
    Vector scales;  ///< Empty for a single input.

    Units units() const;
    /// The problem as the kernel sees it.
    GpProblem scaled(GpProblem problem) const;
    /// A model of that problem, for inputs in the data's units.
    std::shared_ptr<const Predictive> restored(std::shared_ptr<const Predictive> model) const;
};

/// The logarithms of a setting's free values. A change point and a typed value have none, and are divided by a
/// typical step instead. A position, and a noise of 0, stay as they are.
class GpLogSpace {
public:
    /// `free` is for the kernel's values, the noise, and then all the scales at once.
    GpLogSpace(GpSetting start, const std::vector<bool>& free);

    Vector pointOf(const GpSetting& setting) const;
    GpSetting settingAt(const Vector& point) const;
    /// The free ones among the derivatives by the kernel's values, the noise and the scales' logarithms, as those by a
    /// point.
    Vector gradientAt(const Vector& point, Vector natural) const;
    /// The scales can only be free if the problem has no inducing points.
    HyperModel modelOf(GpProblem problem) const;

private:
    static Vector valuesOf(const GpSetting& setting);

    GpSetting start_;
    std::vector<Index> chosen_;
    Eigen::ArrayXd steps_;  // for each chosen value; 0 for one that goes by its logarithm
};

struct GpOptimum {
    GpSetting setting;
    Inputs inducing;
    bool converged = false;
};

/// Maximises the evidence for several inputs: from some starts on 250 rows, and then from the best on at most 2,000.
GpOptimum learnScales(const GpProblem& problem, const GpSetting& start, const std::vector<bool>& free,
                      const std::function<void(double)>& progress);

/// Climbs Titsias's bound over the inducing points and the free values together. The scales and typed values stay.
GpOptimum placeInducing(const GpProblem& problem, const GpSetting& start, std::vector<bool> free,
                        const std::function<void(double)>& progress);

}  // namespace credence
