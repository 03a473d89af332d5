#include "core/inference/sampling/proposal_sampler.h"

namespace credence {

ProposalSampler::ProposalSampler(const PlaneTarget& target, double width, int dimensions, std::uint64_t seed)
    : target_(target), q_(target.moments()), width_(width), furtherDimensions_(dimensions - 2), seed_(seed) {
    q_.covariance = Matrix2((square(width) * q_.covariance.diagonal()).asDiagonal());
    // In a curved or heavy tail, p/q may have no maximum. So B is the largest ratio at many exact samples, which leaves
    // about one part in that many of the target's mass above the envelope.
    constexpr int exactSamples = 4000;
    RandomStream stream(0, "envelope");
    for (int i = 0; i < exactSamples; ++i) {
        logEnvelope_ = std::max(logEnvelope_, logRatioInPlane(target.draw(stream)));
    }
    logEnvelope_ += furtherDimensions_ * std::log(width);
}

double ProposalSampler::logRatioInPlane(const Vector2& point) const {
    Vector2 unused;
    return target_.logDensity(point, unused) - target_.logEvidence() - q_.marginal(0).logDensity(point.x()) -
           q_.marginal(1).logDensity(point.y());
}

ProposalSampler::Proposal ProposalSampler::propose(std::uint64_t number) const {
    RandomStream stream(seed_, "proposals", number);
    Proposal proposal;
    for (const Index axis : {0, 1}) {
        proposal.point[axis] = q_.mean[axis] + q_.sd(axis) * stream.normal();
    }
    proposal.logWeight = logRatioInPlane(proposal.point);
    // A further coordinate is width · ε. There ln p − ln q = ln width − ½ (width² − 1) ε².
    for (int i = 0; i < furtherDimensions_; ++i) {
        proposal.logWeight += std::log(width_) - 0.5 * (square(width_) - 1) * square(stream.normal());
    }
    proposal.isAccepted = stream.uniform() < std::exp(proposal.logWeight - logEnvelope_);
    return proposal;
}

}  // namespace credence
