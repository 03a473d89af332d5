#include "core/inference/sampling/sampler.h"

namespace credence {

Transition metropolisStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                          RandomStream& stream) {
    Vector position = settings.stepSize * settings.scales;
    for (double& value : position) {
        value *= stream.normal();
    }
    const ChainState proposal(target, from.position + position);
    const double acceptance =
        std::isnan(proposal.logDensity) ? 0 : std::exp(std::min(0.0, proposal.logDensity - from.logDensity));
    const bool moved = stream.uniform() < acceptance;
    Transition result{.next = moved ? proposal : from, .acceptance = acceptance, .moved = moved};
    if (settings.recordsPath) {
        result.path = {from.position, proposal.position};
    }
    return result;
}

}  // namespace credence
