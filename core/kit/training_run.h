#pragma once

#include "core/engine/lab.h"
#include "core/inference/fitting_group.h"

namespace credence {

/// A run whose work is to fit some methods, with the transport bar on their progress.
class TrainingRun : public Run {
public:
    Stage stage(const Scene& /*scene*/) const override { return fits_.done() ? Stage::Done : Stage::Fitting; }
    void step(const Scene& /*scene*/) override { fits_.advance(); }
    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override {
        return fits_.progress().total > 0 ? std::optional(fits_.progress()) : std::nullopt;
    }
    std::vector<std::string> notices() const override { return fits_.notices(); }

protected:
    explicit TrainingRun(FittingGroup fits) : fits_(std::move(fits)) {}

    FittingGroup fits_;
};

inline std::vector<Metric> mixingMetrics(const Mixing& mixing) {
    return {{"R-hat", mixing.rHat, "Near 1 when the chains agree; above 1.05 they do not.", 2},
            {"Effective sample size", mixing.ess,
             "How many independent samples the chains are worth, where they mix worst.", 0}};
}

inline Metric divergenceMetric(int count) {
    return {"Divergences", 1.0 * count,
            "How many trajectories had a very large error in their energy, after the warm-up.", 0};
}

inline Results mixingResults(const Mixing& mixing, int divergences) {
    return {{"r_hat", mixing.rHat}, {"ess", mixing.ess}, {"divergences", 1.0 * divergences}};
}

}  // namespace credence
