#include "core/inference/sampling/hamiltonian.h"

namespace credence {

Transition hmcStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                   RandomStream& stream) {
    PhasePoint point(from, stream);
    const double startEnergy = point.energy();
    // A fixed length can bring every trajectory back to its start, so the step varies by up to a fifth.
    const double step = settings.stepSize * (0.8 + 0.4 * stream.uniform());
    Transition result;
    if (settings.recordsPath) {
        result.path.push_back(from.position);
    }
    for (int i = 0; i < settings.leapfrogSteps && !result.divergent; ++i) {
        point.leapfrog(target, settings.scales, step);
        result.divergent = point.energy() - startEnergy > divergentEnergy;
        if (settings.recordsPath) {
            result.path.push_back(point.state.position);
        }
    }
    result.acceptance = std::exp(std::min(0.0, startEnergy - point.energy()));
    result.moved = stream.uniform() < result.acceptance;
    result.next = result.moved ? point.state : from;
    return result;
}

}  // namespace credence
