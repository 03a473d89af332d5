#pragma once

#include "core/inference/gp_evidence.h"
#include "core/kit/kit.h"

namespace credence::labs::gp {

/// The log evidence over a length-scale and the noise, filled in from coarse to fine. It starts again by itself when
/// a scene changes anything but those two.
class EvidenceLandscape {
public:
    bool finished(const Scene& scene) const;
    /// Computes a few more length-scales.
    void advance(const Scene& scene, const GpProblem& problem);
    Panel panel(const Scene& scene) const;
    /// Where each of these lies on it.
    static Points placesOf(const std::vector<GpPrior>& priors);

    /// The value of `search`: for each step of each climb, the climb's number and the two coordinates.
    static Numbers recordOf(const std::vector<GpClimb>& climbs);

private:
    /// All that the picture depends on.
    struct Key {
        std::shared_ptr<const Dataset> data;
        int seen = 0;
        std::string kernel;
        std::vector<double> otherValues;
        double mean = 0;
        Interval across;
        Interval up;
        Numbers scales;

        bool operator==(const Key&) const = default;
    };

    static Key keyOf(const Scene& scene);

    Key key_;
    Matrix values_;  // a row for each length-scale and a column for each noise
    Index done_ = 0;
};

}  // namespace credence::labs::gp
