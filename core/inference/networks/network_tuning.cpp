#include "core/base/parallel.h"
#include "core/inference/self_tuning.h"
#include "core/inference/units.h"

namespace credence {
namespace {

using Noise = Likelihood::Kind;

constexpr int checkpoints = SelfTuning::rounds / 2;

struct Recipe {
    Noise noise;
    double priorSd;
    double dropRate;
};

std::vector<Recipe> recipesFor(const MethodTraits& traits, bool classes) {
    const bool drops = traits.drawsMasks;
    if (traits.samples) {
        return {{Noise::LearnedNoise, 1.5, 0}};
    }
    if (classes) {
        return {{Noise::Categorical, 1.5, 0.1}, {Noise::Categorical, 5, drops ? 0.25 : 0}};
    }
    if (drops) {
        return {{Noise::LearnedNoise, 6, 0.005},
                {Noise::InputDependentNoise, 6, 0.005},
                {Noise::LearnedNoise, 2, 0.05},
                {Noise::InputDependentNoise, 2, 0.05}};
    }
    return {{Noise::LearnedNoise, 1.2, 0},
            {Noise::InputDependentNoise, 1.2, 0},
            {Noise::LearnedNoise, 4, 0},
            {Noise::InputDependentNoise, 4, 0}};
}

/// A recipe's best state so far.
struct Checkpoint {
    double score = -HUGE_VAL;
    int step = -1;
    double noiseFactor = 1;
    Model model;
};

struct Candidate {
    Recipe recipe;
    NetworkProblem problem;
    std::unique_ptr<NetworkMethod> method;
    Checkpoint best;
};

class TuningByValidation final : public SelfTuning {
public:
    TuningByValidation(Method method, ModelSettings settings, const Examples& rehearsal, Examples all)
        : method_(std::move(method)), settings_(std::move(settings)), all_(std::move(all)) {
        const std::vector<std::size_t> rows =
            RandomStream(settings_.training.seed, "tuning").permutation(rehearsal.size());
        const auto split = rows.end() - (method_.traits.samples ? 0 : std::min<Index>(rehearsal.size() / 5, 1000));
        validation_ = rehearsal.select({split, rows.end()});
        const Examples training = rehearsal.select({rows.begin(), split});
        for (const Recipe& recipe : recipesFor(method_.traits, all_.classes > 0)) {
            candidates_.push_back(start(recipe, training, std::min(settings_.training.members, 2)));
        }
    }

private:
    void runRound(int round) override {
        if (method_.traits.samples) {
            sample(round);
        } else if (round < checkpoints) {
            parallelFor(std::ssize(candidates_), [&](Index i) { rehearse(candidates_[i], round + 1); });
        } else {
            refit(round + 1 - checkpoints);
        }
    }

    Candidate start(const Recipe& recipe, const Examples& examples, int members) const {
        NetworkDesign design = settings_.network;
        design.noise = recipe.noise;
        design.priorSd = recipe.priorSd;
        Candidate candidate{recipe, NetworkProblem::of(design, examples)};
        TrainingSettings training = settings_.training;
        training.dropRate = recipe.dropRate;
        training.members = members;
        training.watchedInputs = examples.sampled(12).x.cast<float>();
        method_.algorithm.check(candidate.problem.architecture, training);
        candidate.method = method_.algorithm.make(candidate.problem, training);
        return candidate;
    }

    /// A sampler averages over what the others must choose, and is too slow to run twice.
    void sample(int round) {
        const Candidate& only = candidates_.front();
        only.method->advanceTo(only.method->totalSteps() * (round + 1) / rounds);
        if (round + 1 < rounds) {
            return;
        }
        fitted_ = rehearsed_ = networkModel(only.problem, only.method->belief(200));
        if (const auto mixing = only.method->findings().mixing; mixing && mixing->rHat > 1.1) {
            findings_.notices = {
                "The chains of HMC disagree, so its scores are not those of the true posterior. Raise samples."};
        }
    }

    void rehearse(Candidate& candidate, int checkpoint) const {
        const int step = candidate.method->totalSteps() * checkpoint / checkpoints;
        candidate.method->advanceTo(step);
        // Laplace's curvature is too dear to take at every checkpoint.
        if (checkpoint < checkpoints &&
            (checkpoint % 2 == 1 || method_.traits.hasCurvature || validation_.size() == 0)) {
            return;
        }
        const Model model = networkModel(candidate.problem, candidate.method->belief(40));
        Forecast forecast = model(validation_.x);
        const Vector noise = forecast.values.noiseVariance;
        for (const double factor : {1.0, 0.7, 1.4, 2.0, 2.8, 4.0, 8.0, 16.0}) {
            forecast.values.noiseVariance = factor * noise;
            const double score = forecast.logLikelihoods(validation_.y).sum();
            if (score > candidate.best.score || candidate.best.step < 0) {
                candidate.best = {score, step, factor, model};
            }
        }
    }

    void refit(int checkpoint) {
        const Candidate& winner =
            *std::ranges::max_element(candidates_, {}, [](const Candidate& c) { return c.best.score; });
        if (!final_) {
            final_ = start(winner.recipe, all_, settings_.training.members);
        }
        final_->method->advanceTo(winner.best.step * checkpoint / checkpoints);
        if (checkpoint < checkpoints) {
            return;
        }
        rehearsed_ = Units{}.restored(winner.best.model, winner.best.noiseFactor);
        fitted_ = Units{}.restored(networkModel(final_->problem, final_->method->belief(100)), winner.best.noiseFactor);
        findings_.notices = final_->method->findings().notices;
        if (final_->method->diverged()) {
            findings_.notices = {method_.label + " diverged, and is scored at its last sound state."};
        }
    }

    Method method_;
    ModelSettings settings_;
    Examples all_;
    Examples validation_;
    std::vector<Candidate> candidates_;
    std::optional<Candidate> final_;
};

}  // namespace

std::unique_ptr<SelfTuning> tuneByValidation(const Method& method, const ModelSettings& settings,
                                             const Examples& rehearsal, Examples all) {
    return std::make_unique<TuningByValidation>(method, settings, rehearsal, std::move(all));
}

}  // namespace credence
