#pragma once

#include "core/labs/classes/live_classifier.h"
#include "core/labs/lab.h"

namespace credence {

/// Dropout, DropConnect and an ensemble, in training on the same measurements.
class MethodTrio {
public:
    static const std::vector<Option>& methods();
    /// `method`, and the networks' own.
    static ParamSpecs parameters(const Scene& scene, bool weightDecay);
    static void check(const Scene& scene, Index features);
    /// The place of the scene's `method` among them.
    static Index chosen(const Scene& scene);

    /// The rows of `typical` set the scaling of inputs.
    MethodTrio(const Scene& scene, const Inputs& typical, const Inputs& x, const Vector& classes, Index classCount);

    bool done() const;
    void tick();
    int revision() const { return networks_[0].revision() + networks_[1].revision() + networks_[2].revision(); }
    TrainingProgress progress() const;
    std::vector<std::string> notices() const;

    ClassForecast forecast(Index method, const Inputs& at) const {
        return networks_[method].classifier().forecast(scaled(at));
    }
    std::vector<Matrix> draws(Index method, const Inputs& at, Index count) const {
        return networks_[method].classifier().draws(scaled(at), count);
    }

private:
    Inputs scaled(const Inputs& x) const { return (x.rowwise() - shift_) * gain_.asDiagonal(); }

    Eigen::RowVectorXd shift_;
    Eigen::RowVectorXd gain_;
    std::vector<LiveClassifier> networks_;
    int ticks_ = 0;
};

inline constexpr auto syntheticImageNote = "synthetic, not for clinical use";

}  // namespace credence
