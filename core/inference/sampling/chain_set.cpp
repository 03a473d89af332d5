#include "core/inference/sampling/chain_set.h"

#include "core/base/parallel.h"

namespace credence {

ChainSet::ChainSet(const std::vector<ChainStart>& starts, ChainPlan plan) : plan_(std::move(plan)) {
    for (const ChainStart& start : starts) {
        const Index quantities = (start.watch ? start.watch(start.position) : start.position).size();
        chains_.push_back({start, ChainState(targetAt(start, 0), start.position), plan_.settings,
                           WarmUp(plan_.warmUp, plan_.targetAcceptance, plan_.settings),
                           Eigen::MatrixXf(start.position.size(), plan_.draws), Matrix(plan_.draws, quantities)});
    }
}

void ChainSet::step(Chain& chain, std::uint64_t number) const {
    constexpr std::size_t recentMoves = 30;
    RandomStream stream = plan_.stream(number, chain.step);
    Transition transition = plan_.sampler(targetAt(chain.start, chain.step), chain.state, chain.settings, stream);
    if (chain.start.tuningTarget && chain.step + 1 == plan_.warmUp) {
        transition.next = ChainState(chain.start.target, transition.next.position);
    }
    if (chain.start.correction && chain.step + 1 >= plan_.warmUp) {
        const double proposed = chain.start.correction(transition.next.position);
        if (chain.step < plan_.warmUp || stream.uniform() < std::exp(proposed - chain.correction)) {
            chain.correction = proposed;
        } else {
            transition.next = chain.state;
        }
    }
    const Vector& position = transition.next.position;
    if (const int draw = chain.step - plan_.warmUp; draw < 0) {
        chain.warmUp.learn(transition, chain.settings);
    } else {
        chain.draws.col(draw) = position.cast<float>();
        chain.watched.row(draw) = chain.start.watch ? chain.start.watch(position) : position;
        chain.acceptance += transition.acceptance;
        chain.divergent.push_back(transition.divergent);
    }
    if (chain.settings.recordsPath) {
        chain.recent.push_back(transition);
    }
    if (chain.recent.size() > recentMoves) {
        chain.recent.pop_front();
    }
    chain.gradients += transition.gradients;
    chain.state = std::move(transition.next);
    ++chain.step;
}

void ChainSet::advanceTo(int until) {
    // One step in a few dimensions is not worth waking a thread for.
    const bool small = until - progress().done <= 1 && state(0).position.size() <= 2;
    parallelBlocks(size(), small ? size() : 1, [&](Index first, Index count) {
        for (Index number = first; number < first + count; ++number) {
            while (chains_[number].step < until) {
                step(chains_[number], number);
            }
        }
    });
}

void ChainSet::extendTo(int draws) {
    plan_.draws = draws;
    for (Chain& chain : chains_) {
        chain.draws.conservativeResize(Eigen::NoChange, draws);
        chain.watched.conservativeResize(draws, Eigen::NoChange);
    }
}

TrainingProgress ChainSet::progress() const {
    return {std::ranges::min_element(chains_, {}, &Chain::step)->step, plan_.warmUp + plan_.draws};
}

Eigen::MatrixXf ChainSet::draws(Index count) const {
    const std::vector<Index> order = coarseToFine(kept());
    Eigen::MatrixXf result(state(0).position.size(), std::min(count, std::max<Index>(kept(), 1) * size()));
    for (Index i = 0; i < result.cols(); ++i) {
        const Chain& chain = chains_[i % size()];
        result.col(i) =
            order.empty() ? Eigen::VectorXf(chain.state.position.cast<float>()) : chain.draws.col(order[i / size()]);
    }
    return result;
}

Matrix ChainSet::trace(Index quantity, Index skipped) const {
    Matrix result(kept() - skipped, size());
    for (Index chain = 0; chain < size(); ++chain) {
        result.col(chain) = chains_[chain].watched.col(quantity).segment(skipped, result.rows());
    }
    return result;
}

std::optional<Mixing> ChainSet::mixing(Index skipped) const {
    if (kept() - skipped < Mixing::leastDraws) {
        return std::nullopt;
    }
    Mixing result{.divergentShare = divergences() / static_cast<double>(kept() * size())};
    for (Index quantity = 0; quantity < chains_.front().watched.cols(); ++quantity) {
        result.include(trace(quantity, skipped));
    }
    return result;
}

double ChainSet::acceptance() const {
    const double sum = std::accumulate(chains_.begin(), chains_.end(), 0.0,
                                       [](double total, const Chain& chain) { return total + chain.acceptance; });
    return sum / static_cast<double>(std::max<Index>(1, kept() * size()));
}

std::vector<bool> ChainSet::divergent() const {
    std::vector<bool> all;
    for (const Chain& chain : chains_) {
        all.insert(all.end(), chain.divergent.begin(), chain.divergent.begin() + kept());
    }
    return all;
}

int ChainSet::divergences() const {
    return static_cast<int>(std::ranges::count(divergent(), true));
}

double ChainSet::gradients() const {
    return std::accumulate(chains_.begin(), chains_.end(), 0.0,
                           [](double total, const Chain& chain) { return total + chain.gradients; });
}

}  // namespace credence
