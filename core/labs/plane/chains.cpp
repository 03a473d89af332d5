#include "core/labs/plane/chains.h"

namespace credence {

Chains::Chains(const Scene& scene, const PlaneTarget& target)
    : sampler_(scene.text("sampler") == "metropolis" ? metropolisStep
               : scene.text("sampler") == "hmc"      ? hmcStep
                                                     : nutsStep),
      settings_{.stepSize = scene.number("step_size"),
                .scales = Vector2::Ones(),
                .leapfrogSteps = scene.integer("leapfrog_steps"),
                .recordsPath = true},
      target_([&target](const Vector& position, Vector& gradient) {
          Vector2 slope;
          const double value = target.logDensity(position, slope);
          gradient = slope;
          return value;
      }),
      seed_(scene.seed()) {
    traces_.fill(Matrix(scene.integer("samples") + 1, count));
    for (const Vector2& start : {Vector2(scene.number("start_x"), scene.number("start_y")), Vector2(2, 2),
                                 Vector2(-2, -2), Vector2(1.5, -1)}) {
        for (const Index axis : {0, 1}) {
            traces_.at(axis)(0, std::ssize(states_)) = start[axis];
        }
        states_.emplace_back(target_, start);
    }
}

void Chains::propose() {
    // Nothing is kept until all have moved, so that a cancelled call can be made again.
    std::vector<Transition> moves;
    for (const ChainState& state : states_) {
        RandomStream stream(seed_, "proposals", proposals_ * count + moves.size());
        moves.push_back(sampler_(target_, state, settings_, stream));
    }
    ++proposals_;
    for (Index chain = 0; chain < count; ++chain) {
        states_[chain] = moves[chain].next;
        for (const Index axis : {0, 1}) {
            traces_.at(axis)(proposals_, chain) = states_[chain].position[axis];
        }
        acceptance_ += moves[chain].acceptance;
        divergences_ += moves[chain].divergent ? 1 : 0;
    }
    recent_.push_back(std::move(moves.front()));
    if (recent_.size() > 30) {
        recent_.erase(recent_.begin());
    }
}

std::optional<Mixing> Chains::mixing() const {
    if (settled(0).rows() < Mixing::leastDraws) {
        return std::nullopt;
    }
    Mixing result;
    for (const Index axis : {0, 1}) {
        result.include(settled(axis));
    }
    return result;
}

}  // namespace credence
