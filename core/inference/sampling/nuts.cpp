#include "core/base/cancellation.h"
#include "core/inference/sampling/hamiltonian.h"

namespace credence {
namespace {

/// A stretch of trajectory, in the direction in which it was built.
struct Stretch {
    Vector firstMomentum;
    Vector lastMomentum;
    Vector momentumSum;
    ChainState chosen;
    double logWeight = 0;
};

/// Whether a stretch with these momenta at its ends, and this sum of them all, has begun to come back.
bool turns(const Vector& first, const Vector& last, const auto& sum) {
    return !(first.dot(sum) > 0 && last.dot(sum) > 0);
}

class Tree {
public:
    Tree(const LogDensity& target, const SamplerSettings& settings, RandomStream& stream)
        : target_(target), settings_(settings), stream_(stream), spares_(settings.maxDepth) {}

    Transition grow(const ChainState& from) && {
        const PhasePoint start(from, stream_);
        startEnergy_ = start.energy();
        std::array ends{start, start};
        Stretch whole{start.momentum, start.momentum, start.momentum, from};
        Stretch fresh;
        if (settings_.recordsPath) {
            result_.path.push_back(from.position);
        }
        for (int depth = 0; depth < settings_.maxDepth; ++depth) {
            throwIfCancelled();
            const bool forwards = stream_.uniform() < 0.5;
            if (std::exchange(forwards_, forwards) != forwards) {
                whole.firstMomentum.swap(whole.lastMomentum);
                std::ranges::reverse(result_.path);
            }
            if (!build(ends[forwards ? 1 : 0], depth, fresh) || !join(whole, fresh, true)) {
                break;
            }
        }
        result_.acceptance /= steps_;
        result_.gradients = steps_;
        result_.moved = whole.chosen.position != from.position;
        result_.next = std::move(whole.chosen);
        return std::move(result_);
    }

private:
    /// Takes 2^depth steps on from `end`. False if they diverge or turn back, and must be thrown away.
    bool build(PhasePoint& end, int depth, Stretch& stretch) {
        if (depth > 1) {
            return build(end, depth - 1, stretch) && build(end, depth - 1, spares_[depth]) &&
                   join(stretch, spares_[depth], false);
        }
        if (!step(end, stretch.logWeight)) {
            return false;
        }
        stretch.firstMomentum = end.momentum;
        stretch.chosen = end.state;
        if (depth == 0) {
            stretch.lastMomentum = stretch.momentumSum = end.momentum;
            return true;
        }
        // Half of all joins are of two single points, which need fewer copies and one test.
        double logWeight = 0;
        if (!step(end, logWeight)) {
            return false;
        }
        if (choosesNew(stretch.logWeight, logWeight, false)) {
            stretch.chosen = end.state;
        }
        stretch.lastMomentum = end.momentum;
        stretch.momentumSum = stretch.firstMomentum + end.momentum;
        return !turns(stretch.firstMomentum, stretch.lastMomentum, stretch.momentumSum);
    }

    /// False if it diverges.
    bool step(PhasePoint& end, double& logWeight) {
        const double length = forwards_ ? settings_.stepSize : -settings_.stepSize;
        if (settings_.splitsOffStandardNormal) {
            end.splitStep(target_, settings_.scales, length);
        } else {
            end.leapfrog(target_, settings_.scales, length);
        }
        if (settings_.recordsPath) {
            result_.path.push_back(end.state.position);
        }
        logWeight = startEnergy_ - end.energy();
        result_.acceptance += std::exp(std::min(0.0, logWeight));
        ++steps_;
        result_.divergent = -logWeight > divergentEnergy;
        return !result_.divergent;
    }

    /// Adds the new part's weight to the old. At the top, favouring the new half moves further and is still exact.
    bool choosesNew(double& logWeight, double newLogWeight, bool favoursNew) {
        const double old = logWeight;
        logWeight = std::max(old, newLogWeight) + std::log1p(std::exp(-std::abs(old - newLogWeight)));
        return stream_.uniform() < std::exp(newLogWeight - (favoursNew ? old : logWeight));
    }

    /// Appends `b` to `a`, and says whether to go on. The tests across the join catch a full circle.
    bool join(Stretch& a, Stretch& b, bool favoursNew) {
        if (choosesNew(a.logWeight, b.logWeight, favoursNew)) {
            std::swap(a.chosen, b.chosen);
        }
        const bool turnsAcross = turns(a.firstMomentum, b.firstMomentum, a.momentumSum + b.firstMomentum) ||
                                 turns(a.lastMomentum, b.lastMomentum, a.lastMomentum + b.momentumSum);
        a.momentumSum += b.momentumSum;
        a.lastMomentum.swap(b.lastMomentum);
        return !turnsAcross && !turns(a.firstMomentum, a.lastMomentum, a.momentumSum);
    }

    const LogDensity& target_;
    const SamplerSettings& settings_;
    RandomStream& stream_;
    std::vector<Stretch> spares_;  // one for each depth, so that leapfrog steps reuse their memory
    Transition result_;
    double startEnergy_ = 0;
    bool forwards_ = true;
    int steps_ = 0;
};

}  // namespace

Transition nutsStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                    RandomStream& stream) {
    return Tree(target, settings, stream).grow(from);
}

}  // namespace credence
