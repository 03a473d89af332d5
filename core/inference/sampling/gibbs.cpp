#include "core/base/interval.h"
#include "core/inference/sampling/sampler.h"

namespace credence {
namespace {

/// Slice sampling along one coordinate (Neal, 2003). It leaves the conditional distribution exactly invariant. The
/// first interval is wide enough to reach other modes, and each miss shrinks it towards the present point.
void sampleSlice(const LogDensity& target, ChainState& state, Index axis, double width, RandomStream& stream) {
    constexpr int mostTries = 100;
    const double level = state.logDensity + std::log1p(-stream.uniform());
    const double present = state.position[axis];
    Interval reach = around(present + width * (stream.uniform() - 0.5), width / 2);
    Vector position = state.position;
    Vector gradient(position.size());
    for (int tries = 0; tries < mostTries; ++tries) {
        position[axis] = reach.at(stream.uniform());
        if (const double logDensity = target(position, gradient); logDensity >= level) {
            state.position.swap(position);
            state.gradient.swap(gradient);
            state.logDensity = logDensity;
            return;
        }
        (position[axis] < present ? reach.low : reach.high) = position[axis];
    }
}

}  // namespace

Transition gibbsStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                     RandomStream& stream) {
    // A general target has no closed form for its conditionals. After a few rounds of slice sampling, a coordinate has
    // forgotten its earlier value, as it would in an exact sample.
    constexpr int rounds = 4;
    constexpr double widthInScales = 30;
    Transition result{.next = from, .acceptance = 1, .moved = true};
    if (settings.recordsPath) {
        result.path.push_back(from.position);
    }
    for (Index axis = 0; axis < from.position.size(); ++axis) {
        for (int round = 0; round < rounds; ++round) {
            sampleSlice(target, result.next, axis, widthInScales * settings.scales[axis], stream);
        }
        if (settings.recordsPath) {
            result.path.push_back(result.next.position);
        }
    }
    return result;
}

}  // namespace credence
