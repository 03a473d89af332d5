#include "core/labs/active/campaign.h"

#include <numeric>

#include "core/base/random.h"
#include "core/inference/tables/network_learner.h"
#include "core/math/distributions.h"
#include "core/scene/toy_data.h"

namespace credence {
namespace {

constexpr std::size_t mostCandidates = 2000;

Rows shuffledRows(const Scene& scene, int repeat) {
    return RandomStream(scene.seed(), "pool", repeat).permutation(scene.data->size());
}

Rows candidateRows(const Scene& scene, int repeat) {
    Rows rows = shuffledRows(scene, repeat);
    rows.resize(std::min(mostCandidates, rows.size() - (isSynthetic(scene) ? 0 : rows.size() / 5)));
    return rows;
}

TableModel ensembleOf(const Examples& examples, std::uint64_t seed) {
    const NetworkProblem problem =
        problemFor(examples, {16}, Activation::Tanh, Likelihood::Kind::InputDependentNoise, 3);
    const auto method = findNetworkMethod("ensemble")
                            .make(problem, {.seed = seed, .steps = 250, .learningRate = 0.04, .membersDecay = true});
    method->advanceTo(method->totalSteps());
    return networkModel(problem, method->belief(0));
}

}  // namespace

Pool::Pool(const Scene& scene, int repeat)
    : rows(candidateRows(scene, repeat)),
      encoding(scene.data, rows, {}),
      candidates{encoding.inputs(rows), toVector(valuesAt(scene.data->y(), rows))} {
    if (const auto truth = ToyGenerator::of(scene)) {
        const Vector x = toVector(truth->generate(200, maxRows).x());
        test = {(x.array() - encoding.input(0).shift) / encoding.input(0).scale,
                x.unaryExpr([&](double at) { return truth->truth(at); })};
        return;
    }
    const Rows all = shuffledRows(scene, repeat);
    const Rows held(all.end() - std::min<Index>(500, std::ssize(all) / 5), all.end());
    test = {encoding.inputs(held), toVector(valuesAt(scene.data->y(), held))};
}

Campaign::Campaign(const Scene& scene, int repeat, std::string strategy, Numbers chosen)
    : pool_(scene, repeat),
      strategy_(std::move(strategy)),
      chosen_(std::move(chosen)),
      usesGp_(scene.text("method") == "gp"),
      seed_(scene.seed() + repeat),
      startCount_(std::min<std::size_t>(scene.integer("start"), pool_.rows.size())),
      gp_(pool_.candidates.x.cols()),
      measured_(startCount_) {
    std::iota(measured_.begin(), measured_.end(), 0);
}

const Campaign::State& Campaign::after(int choices) {
    while (states_.empty() || (std::ssize(states_) <= choices && states_.back().next)) {
        // The members change only once the fit is through, so that a cancelled one can be run again.
        measured_.resize(startCount_ + states_.size());
        if (!states_.empty()) {
            measured_.back() = *states_.back().next;
        }
        RelevanceGp gp = gp_;
        states_.push_back(refit(gp));
        gp_ = gp;
    }
    return states_[std::min<std::size_t>(choices, states_.size() - 1)];
}

std::span<const std::size_t> Campaign::measured(int choices) const {
    return std::span(measured_).first(startCount_ + std::min<std::size_t>(choices, states_.size() - 1));
}

Numbers Campaign::errors(int choices) {
    after(choices);
    Numbers values;
    for (int i = 0; i <= choices && i < std::ssize(states_); ++i) {
        values.push_back(states_[i].rmse);
    }
    return values;
}

Campaign::State Campaign::refit(RelevanceGp& gp) const {
    Examples known = pool_.candidates.select(measured_);
    const Scaling target = standardScaling(toNumbers(known.y));
    known.y = (known.y.array() - target.shift) / target.scale;
    if (usesGp_) {
        gp.tune(known, states_.empty() ? 30 : 8);
    }
    const TableModel model = [fitted = usesGp_ ? gp.fit(known) : ensembleOf(known, seed_), target](const Inputs& at) {
        const Marginals scaled = fitted(at).values;
        return Forecast{.values = {target.shift + target.scale * scaled.mean.array(),
                                   square(target.scale) * scaled.variance,
                                   square(target.scale) * scaled.noiseVariance}};
    };
    const Forecast forecast = model(pool_.candidates.x);
    const Vector acquisition = strategy_ == "total" ? forecast.total() : forecast.epistemic();
    return {model, acquisition, choose(acquisition),
            (model(pool_.test.x).values.mean - pool_.test.y).norm() / std::sqrt(pool_.test.size())};
}

std::optional<Index> Campaign::choose(const Vector& acquisition) const {
    if (measured_.size() == pool_.rows.size()) {
        return std::nullopt;
    }
    if (strategy_ == "random") {
        return std::ssize(measured_);
    }
    Vector worth = acquisition;
    worth(measured_).setConstant(-1);
    if (strategy_ != "hand") {
        return std::ranges::max_element(worth) - worth.begin();
    }
    for (const double row : chosen_) {
        const Index position =
            std::ranges::find(pool_.rows, row - 1, [](std::size_t other) { return static_cast<double>(other); }) -
            pool_.rows.begin();
        if (position < worth.size() && worth[position] >= 0) {
            return position;
        }
    }
    return std::nullopt;
}

}  // namespace credence
