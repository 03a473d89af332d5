#include "core/inference/tables/network_learner.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/models/classes/network_classifier.h"

namespace credence {
namespace {

using Kind = Likelihood::Kind;

constexpr int checkpoints = Learner::rounds / 2;

struct Recipe {
    Kind noise;
    double priorSd;
    double dropRate;
};

std::vector<Recipe> recipesFor(const std::string& method, bool classes) {
    const bool drops = method.starts_with("drop");
    if (method == "hmc") {
        return {{Kind::LearnedNoise, 1.5, 0}};
    }
    if (classes) {
        return {{Kind::Categorical, 1.5, 0.1}, {Kind::Categorical, 5, drops ? 0.25 : 0}};
    }
    if (drops) {
        return {{Kind::LearnedNoise, 6, 0.005},
                {Kind::InputDependentNoise, 6, 0.005},
                {Kind::LearnedNoise, 2, 0.05},
                {Kind::InputDependentNoise, 2, 0.05}};
    }
    return {{Kind::LearnedNoise, 1.2, 0},
            {Kind::InputDependentNoise, 1.2, 0},
            {Kind::LearnedNoise, 4, 0},
            {Kind::InputDependentNoise, 4, 0}};
}

TableModel withNoiseScaled(TableModel model, double factor) {
    return [model = std::move(model), factor](const Inputs& at) {
        Forecast forecast = model(at);
        forecast.values.noiseVariance *= factor;
        return forecast;
    };
}

/// A recipe's best state so far.
struct Checkpoint {
    double score = -HUGE_VAL;
    int step = 0;
    double noiseFactor = 1;
    TableModel model;
};

struct Candidate {
    Recipe recipe;
    NetworkProblem problem;
    std::unique_ptr<NetworkMethod> method;
    Checkpoint best;
};

class NetworkLearner final : public Learner {
public:
    NetworkLearner(LearnerSettings settings, const Examples& rehearsal, Examples all)
        : settings_(std::move(settings)), kind_(findNetworkMethod(settings_.method)), all_(std::move(all)) {
        const std::vector<std::size_t> rows =
            RandomStream(settings_.training.seed, "tuning").permutation(rehearsal.size());
        const auto split = rows.end() - (samples() ? 0 : std::min<Index>(rehearsal.size() / 5, 1000));
        validation_ = rehearsal.select({split, rows.end()});
        const Examples training = rehearsal.select({rows.begin(), split});
        for (const Recipe& recipe : recipesFor(settings_.method, all_.classes > 0)) {
            candidates_.push_back(start(recipe, training, std::min(settings_.training.members, 2)));
        }
    }

    void advance(int round) override {
        if (samples()) {
            sample(round);
        } else if (round < checkpoints) {
            parallelFor(std::ssize(candidates_), [&](Index i) { rehearse(candidates_[i], round + 1); });
        } else {
            finish(round + 1 - checkpoints);
        }
    }

private:
    bool samples() const { return settings_.method == "hmc"; }

    Candidate start(const Recipe& recipe, const Examples& examples, int members) const {
        Candidate candidate{recipe,
                            problemFor(examples, settings_.hidden, settings_.activation, recipe.noise, recipe.priorSd)};
        TrainingSettings training = settings_.training;
        training.dropRate = recipe.dropRate;
        training.members = members;
        training.watchedInputs = examples.sampled(12).x.cast<float>();
        kind_.check(candidate.problem.architecture, training);
        candidate.method = kind_.make(candidate.problem, training);
        return candidate;
    }

    /// A sampler averages over what the others must choose, and is too slow to run twice.
    void sample(int round) {
        const Candidate& only = candidates_.front();
        only.method->advanceTo(only.method->totalSteps() * (round + 1) / rounds);
        if (round + 1 < rounds) {
            return;
        }
        fitted = rehearsed = networkModel(only.problem, only.method->belief(200));
        if (const auto mixing = only.method->findings().mixing; mixing && mixing->rHat > 1.1) {
            notices = {"The chains of HMC disagree, so its scores are not those of the true posterior. Raise samples."};
        }
    }

    void rehearse(Candidate& candidate, int checkpoint) const {
        const int step = candidate.method->totalSteps() * checkpoint / checkpoints;
        candidate.method->advanceTo(step);
        // Laplace's curvature is too dear to take at every checkpoint.
        if (checkpoint < checkpoints &&
            (checkpoint % 2 == 1 || settings_.method == "laplace" || validation_.size() == 0)) {
            return;
        }
        const TableModel model = networkModel(candidate.problem, candidate.method->belief(40));
        Forecast forecast = model(validation_.x);
        const Vector noise = forecast.values.noiseVariance;
        for (const double factor : {1.0, 0.7, 1.4, 2.0, 2.8, 4.0, 8.0, 16.0}) {
            forecast.values.noiseVariance = factor * noise;
            const double score = forecast.logLikelihoods(validation_.y).sum();
            if (score > candidate.best.score || !candidate.best.model) {
                candidate.best = {score, step, factor, model};
            }
        }
    }

    void finish(int checkpoint) {
        const Candidate& winner =
            *std::ranges::max_element(candidates_, {}, [](const Candidate& c) { return c.best.score; });
        if (!final_) {
            final_ = start(winner.recipe, all_, settings_.training.members);
        }
        final_->method->advanceTo(winner.best.step * checkpoint / checkpoints);
        if (checkpoint < checkpoints) {
            return;
        }
        rehearsed = withNoiseScaled(winner.best.model, winner.best.noiseFactor);
        fitted = withNoiseScaled(networkModel(final_->problem, final_->method->belief(100)), winner.best.noiseFactor);
        if (const std::string notice = final_->method->findings().notice; !notice.empty()) {
            notices = {notice};
        }
        if (final_->method->diverged()) {
            notices = {kind_.label + " diverged, and is scored at its last sound state."};
        }
    }

    LearnerSettings settings_;
    const NetworkMethodKind& kind_;
    Examples all_;
    Examples validation_;
    std::vector<Candidate> candidates_;
    std::optional<Candidate> final_;
};

}  // namespace

NetworkProblem problemFor(const Examples& examples, const std::vector<Index>& hidden, Activation activation,
                          Likelihood::Kind noise, double priorSd) {
    const Likelihood likelihood =
        examples.classes > 0 ? Likelihood{Kind::Categorical, examples.classes} : Likelihood{noise, 1, 0.3};
    const Architecture architecture = likelihood.architecture(examples.x.cols(), hidden, activation);
    return {architecture, likelihood, NetworkProblem::priorSds(architecture, priorSd, true), examples.x.cast<float>(),
            examples.y.cast<float>()};
}

TableModel networkModel(const NetworkProblem& problem, NetworkBelief belief) {
    if (problem.likelihood.kind == Kind::Categorical) {
        return tableModel(std::make_shared<NetworkClassifier>(problem, std::move(belief)));
    }
    return tableModel(std::make_shared<NetworkPredictive>(problem, std::move(belief), Scaling{}, Scaling{}));
}

std::unique_ptr<Learner> makeNetworkLearner(const LearnerSettings& settings, const Examples& rehearsal, Examples all) {
    return std::make_unique<NetworkLearner>(settings, rehearsal, std::move(all));
}

}  // namespace credence
