#include "core/inference/sampling/warm_up.h"

#include "core/base/interval.h"

namespace credence {

WarmUp::WarmUp(int length, double targetAcceptance, const SamplerSettings& settings)
    : length_(length),
      targetAcceptance_(targetAcceptance),
      mean_(Vector::Zero(settings.scales.size())),
      squares_(mean_) {
    restartAveraging(settings.stepSize);
}

void WarmUp::restartAveraging(double stepSize) {
    anchor_ = std::log(3 * stepSize);
    meanShortfall_ = 0;
    averaged_ = 0;
}

void WarmUp::learn(const Transition& transition, SamplerSettings& settings) {
    ++done_;
    ++averaged_;
    meanShortfall_ += (targetAcceptance_ - transition.acceptance - meanShortfall_) / (averaged_ + 10);
    const double logStep =
        std::min(anchor_ - std::sqrt(averaged_) / 0.05 * meanShortfall_, std::log(settings.longestStep));
    meanLogStep_ += (logStep - meanLogStep_) * std::pow(averaged_, -0.75);
    // Tuning would magnify the last bits, in which builds differ, until the chains parted. Rounding removes them.
    constexpr int stepDigits = 2;
    settings.stepSize = roundToDigits(std::exp(done_ == length_ ? meanLogStep_ : logStep), stepDigits);

    if (done_ <= length_ * 15 / 100) {
        return;
    }
    const Vector offset = transition.next.position - mean_;
    mean_ += offset / ++windowDraws_;
    squares_ += offset.cwiseProduct(transition.next.position - mean_);
    if ((done_ == length_ * 35 / 100 || done_ == length_ * 80 / 100) && windowDraws_ >= 10) {
        // A short window is pulled towards the scales that it started with.
        settings.scales = ((squares_ + 2 * settings.scales.cwiseAbs2()) / (windowDraws_ + 1)).cwiseSqrt();
        mean_.setZero();
        squares_.setZero();
        windowDraws_ = 0;
        restartAveraging(settings.stepSize);
    }
}

}  // namespace credence
