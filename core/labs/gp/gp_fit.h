#pragma once

#include "gp_lab.h"

namespace credence::labs::gp {

/// A scene's closed-form fit, at the most probable scales and averaged over them.
class GpFit {
public:
    /// The scene's values are those of the estimate's mode, if there is one. It reuses what it can of `previous`.
    GpFit(const Scene& scene, const std::optional<GpEstimate>& estimate, const GpFit* previous);
    /// A quick fit to a part of the seen rows.
    static GpFit ofSomeRows(const Scene& scene);

    /// In the data's units.
    const Predictive& model() const { return average_ ? *average_ : *point; }
    bool isAverage() const { return average_ != nullptr; }
    /// The same fit without the newest row.
    const Predictive& beforeNewest(const Scene& scene) const;

    GpSetting setting;
    GpProblem problem;  ///< As the kernel sees it. Many rows of one input are sorted.
    std::shared_ptr<const GpPosterior> posterior;
    std::shared_ptr<const Predictive> point;  ///< That posterior, in the data's units.

private:
    GpFit(GpSetting of, GpProblem rows) : setting(std::move(of)), problem(std::move(rows)) {}

    GpProblem seenRowsOf(const Scene& scene, const GpFit* previous);
    void solve(const GpFit* previous);

    std::optional<GpEstimate> members_;  // with the prior mean of the seen rows; nothing unless there are several
    std::shared_ptr<const Predictive> average_;
    mutable std::shared_ptr<const Predictive> beforeNewest_;  // null until it is known
    std::shared_ptr<const Dataset> data_;
    std::shared_ptr<const std::vector<std::size_t>> order_;  // of all of those rows along x, if they are many
};

}  // namespace credence::labs::gp
