#include "gp_fit.h"

namespace credence::labs::gp {

GpFit::GpFit(const Scene& scene, const std::optional<GpEstimate>& estimate, const GpFit* previous)
    : setting(usedSettingOf(scene)), data_(scene.data) {
    problem = setting.scaled(seenRowsOf(scene, previous));
    solve(previous);
    if (estimate && estimate->members.size() > 1) {
        members_ = estimate;
        for (GpSetting& member : members_->members) {
            member.prior.mean = setting.prior.mean;
        }
        average_ = members_->modelOf(gpProblemOf(scene));
        beforeNewest_ = nullptr;
    }
}

GpFit GpFit::ofSomeRows(const Scene& scene) {
    const GpSetting setting = usedSettingOf(scene);
    GpFit fit(setting, setting.scaled(gpProblemOf(scene).sampled(hasOneInput(scene) ? 5000 : 500).sorted()));
    if (!fit.problem.stateSize(setting.prior)) {
        fit.problem = fit.problem.sampled(500);
    }
    fit.solve(nullptr);
    return fit;
}

/// Sorting takes longer than filtering, so the order is kept for as long as the data stay the same.
GpProblem GpFit::seenRowsOf(const Scene& scene, const GpFit* previous) {
    GpProblem rows = gpProblemOf(scene);
    if (hasSeveralInputs(scene) || rows.y.size() <= rows.fewRows || rows.isSorted()) {
        return rows;
    }
    order_ = previous != nullptr && previous->data_ == data_ && previous->order_
                 ? previous->order_
                 : std::make_shared<std::vector<std::size_t>>(ascendingOrder(data_->x()));
    const auto seen = static_cast<std::size_t>(rows.y.size());
    return seen == order_->size() ? rows.select(*order_)
                                  : rows.select(filtered(*order_, [&](std::size_t row) { return row < seen; }));
}

void GpFit::solve(const GpFit* previous) {
    const bool isPlain = problem.inducing.rows() == 0 && problem.errors.size() == 0;
    const auto* earlier =
        previous != nullptr && isPlain ? dynamic_cast<const ExactGp*>(previous->posterior.get()) : nullptr;
    if (earlier != nullptr && !problem.stateSize(setting.prior) && !order_) {
        posterior = earlier->withOneMore(setting.prior, problem.x, problem.y);
        beforeNewest_ = posterior && earlier->prior().mean == setting.prior.mean ? previous->posterior : nullptr;
    }
    if (!posterior) {
        posterior = problem.fit(setting.prior);
    }
    point = setting.restored(posterior);
}

const Predictive& GpFit::beforeNewest(const Scene& scene) const {
    if (!beforeNewest_) {
        Scene earlier = scene;
        earlier.set(param::seen(scene[param::seen] - 1));
        const GpProblem rows = gpProblemOf(earlier);
        beforeNewest_ = members_ ? members_->modelOf(rows) : rows.fit(setting.prior);
    }
    return *beforeNewest_;
}

}  // namespace credence::labs::gp
