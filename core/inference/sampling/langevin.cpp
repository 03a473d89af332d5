#include "core/inference/sampling/hamiltonian.h"

namespace credence {

// One leapfrog step of size δ from a fresh momentum v proposes w + ½ δ² ∇ln p + δ v, which is Langevin's proposal. The
// change in energy equals the logarithm of its Metropolis–Hastings ratio (Neal, 2011, section 5.2).
Transition langevinStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                        RandomStream& stream) {
    PhasePoint point(from, stream);
    const double startEnergy = point.energy();
    point.leapfrog(target, settings.scales, settings.stepSize);
    const double acceptance = std::exp(std::min(0.0, startEnergy - point.energy()));
    const bool moved = stream.uniform() < acceptance;
    Transition result{.next = moved ? point.state : from, .acceptance = acceptance, .moved = moved};
    if (settings.recordsPath) {
        result.path = {from.position, point.state.position};
    }
    return result;
}

}  // namespace credence
