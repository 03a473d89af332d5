#pragma once

#include "core/models/plane_target.h"

namespace credence {

/// Independent proposals from a Gaussian q about the target's mean, for importance and rejection sampling.
class ProposalSampler {
public:
    struct Proposal {
        Vector2 point;
        double logWeight = 0;     ///< ln p − ln q, for the normalised target p.
        bool isAccepted = false;  ///< By rejection sampling.
    };

    /// q's standard deviations are `width` times the target's. Past the plane's two, the target has further
    /// `dimensions`, which are independent standard normals. The target must outlive the sampler.
    ProposalSampler(const PlaneTarget& target, double width, int dimensions, std::uint64_t seed);

    const Gaussian2& proposalDistribution() const { return q_; }
    /// ln B, for the envelope B q. It holds for a `width` of at least 1.
    double logEnvelope() const { return logEnvelope_; }
    /// It depends on its number and the seed alone.
    Proposal propose(std::uint64_t number) const;

private:
    double logRatioInPlane(const Vector2& point) const;

    const PlaneTarget& target_;
    Gaussian2 q_;
    double width_;
    int furtherDimensions_;
    std::uint64_t seed_;
    double logEnvelope_ = -HUGE_VAL;
};

}  // namespace credence
