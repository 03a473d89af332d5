#include "experiment.h"

namespace credence::labs::active {
namespace {

constexpr std::size_t mostCandidates = 2000;

Rows shuffledRows(const Scene& scene, int repeat) {
    return RandomStream(scene[param::seed], "pool", repeat).permutation(scene.data->size());
}

Rows candidateRows(const Scene& scene, int repeat) {
    Rows rows = shuffledRows(scene, repeat);
    rows.resize(std::min(mostCandidates, rows.size() - (isSynthetic(scene) ? 0 : rows.size() / 5)));
    return rows;
}

/// A small network that trains in moments, since it starts again after every choice.
ModelSettings firstSettings(std::uint64_t seed) {
    ModelSettings settings{.tuningEvaluations = 30};
    settings.network = {
        .hidden = {16}, .activation = Activation::Tanh, .priorSd = 3, .noise = Likelihood::Kind::InputDependentNoise};
    settings.training = {.seed = seed, .steps = 250, .learningRate = 0.04, .membersDecay = true};
    return settings;
}

}  // namespace

Pool::Pool(const Scene& scene, int repeat)
    : rows(candidateRows(scene, repeat)),
      encoding(scene.data, rows, {}),
      candidates{encoding.inputs(rows), toVector(valuesAt(scene.data->y(), rows))} {
    if (const auto truth = generatorOf(scene)) {
        const Vector x = toVector(truth->generate(200, maxRows).x());
        test = {(x.array() - encoding.input(0).shift) / encoding.input(0).scale,
                x.unaryExpr([&](double at) { return truth->truth(at); })};
        return;
    }
    const Rows all = shuffledRows(scene, repeat);
    const Rows held(all.end() - std::min<Index>(500, std::ssize(all) / 5), all.end());
    test = {encoding.inputs(held), toVector(valuesAt(scene.data->y(), held))};
}

Experiment::Experiment(const Scene& scene, int repeat, Strategy strategy, Numbers chosen)
    : pool_(scene, repeat),
      strategy_(strategy),
      chosen_(std::move(chosen)),
      method_(&chosenMethod(scene)),
      startCount_(std::min<std::size_t>(scene[own::start], pool_.rows.size())),
      settings_(firstSettings(scene[param::seed] + repeat)),
      measured_(startCount_) {
    std::iota(measured_.begin(), measured_.end(), 0);
}

const Experiment::State& Experiment::after(int choices) {
    while (states_.empty() || (std::ssize(states_) <= choices && states_.back().next)) {
        // The members change only once the fit is through, so that a cancelled one can be run again.
        measured_.resize(startCount_ + states_.size());
        if (!states_.empty()) {
            measured_.back() = *states_.back().next;
        }
        ModelSettings settings = settings_;
        states_.push_back(refit(settings));
        settings_ = settings;
    }
    return states_[std::min<std::size_t>(choices, states_.size() - 1)];
}

std::span<const std::size_t> Experiment::measured(int choices) const {
    return std::span(measured_).first(startCount_ + std::min<std::size_t>(choices, states_.size() - 1));
}

Numbers Experiment::errors(int choices) {
    after(choices);
    Numbers values;
    for (int i = 0; i <= choices && i < std::ssize(states_); ++i) {
        values.push_back(states_[i].rmse);
    }
    return values;
}

Experiment::State Experiment::refit(ModelSettings& settings) const {
    const Examples known = pool_.candidates.select(measured_);
    const Units units{.target = standardScaling(toNumbers(known.y))};
    if (method_->tune != nullptr) {
        settings = method_->tune(units.standardised(known), settings);
        settings.tuningEvaluations = 8;  // one more row moves the optimum little
    }
    const auto fitting = units.start(*method_, known, settings);
    fitting->finish();
    const Model model = fitting->model();
    const Forecast forecast = method_->forecast(model, pool_.candidates.x);
    const Vector acquisition = strategy_ == Strategy::Total ? forecast.total() : forecast.epistemic();
    return {model, acquisition, choose(acquisition),
            (model(pool_.test.x).values.mean - pool_.test.y).norm() / std::sqrt(pool_.test.size()),
            fitting->diverged()
                ? std::vector{method_->label + " diverged in a fit, and is scored at its last sound state."}
                : fitting->findings().notices};
}

std::vector<std::string> Experiment::notices() const {
    std::vector<std::string> all;
    for (const State& state : states_) {
        for (const std::string& notice : state.notices) {
            appendOnce(all, notice);
        }
    }
    return all;
}

std::optional<Index> Experiment::choose(const Vector& acquisition) const {
    if (measured_.size() == pool_.rows.size()) {
        return std::nullopt;
    }
    if (strategy_ == Strategy::Random) {
        return std::ssize(measured_);
    }
    Vector worth = acquisition;
    worth(measured_).setConstant(-1);
    if (strategy_ != Strategy::Hand) {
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

void checkExperiments(const Scene& scene) {
    const Method& method = chosenMethod(scene);
    const auto inputs = static_cast<double>(encodedWidth(*scene.data));
    const auto candidates = static_cast<double>(std::min(mostCandidates, scene.data->size()));
    const double fits = std::min<double>(scene[own::budget] + 1, candidates);
    const double rows = std::min(scene[own::start] + fits / 2, candidates);
    const ModelSettings settings = firstSettings(0);
    const double model = method.traits.isNetwork
                             ? networkBytes(settings.network.architecture(static_cast<Index>(inputs), 0),
                                            settings.training.members, 0, 0)
                             : sizeof(double) * rows * (rows + inputs);
    // The shown experiment, and one for each strategy that is repeated.
    const double experiments = method.traits.isNetwork ? 4 : 3;
    checkFitBytes(method.label, experiments * (fits * model + 3 * sizeof(double) * candidates * inputs),
                  [&] { return widthAdvice(*scene.data) + ", or lower budget or start."; });
}

}  // namespace credence::labs::active
