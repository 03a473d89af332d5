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
    std::optional<double> fixedNoiseSd;
};

std::vector<Recipe> recipesFor(const MethodTraits& traits, bool classes) {
    const bool drops = traits.drawsMasks;
    if (classes) {
        return {{Noise::Categorical, 1.5, 0.1}, {Noise::Categorical, 5, drops ? 0.25 : 0}};
    }
    // Input-dependent noise makes funnels, in which short chains diverge.
    if (traits.samples) {
        return {{Noise::LearnedNoise, 1.2, 0}, {Noise::LearnedNoise, 4, 0}};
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

/// A rehearsal has fewer members, and one short chain.
TrainingSettings forRehearsal(TrainingSettings settings) {
    settings.members = std::min(settings.members, 2);
    settings.chains = 1;
    settings.samples = std::min(settings.samples, 40);
    return settings;
}

/// Of all the chains on one set of rows, in gradients times rows times weights: about a minute of one processor.
constexpr double mostSamplingWork = 4e11;
constexpr int lengthening = 4;
constexpr int mostSamples = 4000;
/// Chains hardly move where the noise is tiny. These are the levels, for standardised targets, that they try instead.
constexpr std::array fallbackNoiseSds{0.03, 0.06, 0.12};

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
        const auto split = rows.end() - std::min<Index>(rehearsal.size() / 5, 1000);
        validation_ = rehearsal.select({split, rows.end()});
        const Examples training = rehearsal.select({rows.begin(), split});
        for (const Recipe& recipe : recipesFor(method_.traits, all_.classes > 0)) {
            candidates_.push_back(start(recipe, training, forRehearsal(settings_.training)));
        }
    }

private:
    void runRound(int round) override {
        if (round < checkpoints) {
            parallelFor(std::ssize(candidates_), [&](Index i) { rehearse(candidates_[i], round + 1); });
        } else {
            refit(round + 1 - checkpoints);
        }
    }

    Candidate start(const Recipe& recipe, const Examples& examples, TrainingSettings training) const {
        NetworkDesign design = settings_.network;
        design.noise = recipe.noise;
        design.noiseSd = recipe.fixedNoiseSd.value_or(design.noiseSd);
        design.priorSd = recipe.priorSd;
        Candidate candidate{recipe, NetworkProblem::of(design, examples)};
        training.dropRate = recipe.dropRate;
        training.watchedInputs = examples.sampled(12).x.cast<float>();
        candidate.method = method_.algorithm.make(candidate.problem, training);
        return candidate;
    }

    void rehearse(Candidate& candidate, int checkpoint) const {
        const int step = candidate.method->totalSteps() * checkpoint / checkpoints;
        candidate.method->advanceTo(step);

        if (checkpoint < checkpoints &&
            (checkpoint % 2 == 1 || method_.traits.needsWholeRun || validation_.size() == 0)) {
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
            final_ = start(winner.recipe, all_, settings_.training);
        }
        const bool samples = method_.traits.samples;
        final_->method->advanceTo((samples ? final_->method->totalSteps() : winner.best.step) * checkpoint /
                                  checkpoints);
        if (checkpoint < checkpoints) {
            return;
        }
        if (samples && settings_.training.samplesUntilMixed) {
            sampleUntilMixed();
        }
        const std::optional<double> fixedNoiseSd = final_->recipe.fixedNoiseSd;
        tuned_.rehearsed = Units{}.restored(winner.best.model, winner.best.noiseFactor);
        tuned_.model = Units{}.restored(networkModel(final_->problem, final_->method->belief(samples ? 200 : 100)),
                                        fixedNoiseSd ? 1 : winner.best.noiseFactor);
        tuned_.findings = final_->method->findings();
        if (fixedNoiseSd) {
            tuned_.findings.notices.push_back(
                method_.says(fmt::format("The chains did not mix with a learned noise, so the noise is fixed at "
                                         "{:.0f}% of the target's standard "
                                         "deviation. The intervals are wider than they need to be.",
                                         100 * *fixedNoiseSd)));
        }
        if (const auto& mixing = tuned_.findings.mixing;
            settings_.training.samplesUntilMixed && mixing && mixing->chainsDisagree()) {
            tuned_.failureToMix =
                method_.says(fmt::format("The chains still disagree after {} samples each (R-hat is {}), so their "
                                         "predictions are not used. Choose "
                                         "another method, or set samples to a number to accept the chains as they are.",
                                         settings_.training.samples, formatNumber(mixing->rHat)));
        }
        if (final_->method->diverged()) {
            tuned_.findings.notices.push_back(method_.label + " diverged, and is scored at its last sound state.");
        } else if (winner.method->diverged()) {
            tuned_.findings.notices.push_back(
                method_.label + " diverged while it was tuned, so its settings and conformal limit may be poor.");
        }
    }

    /// Starts the final chains again, longer or with more noise, until they mix or the budget is spent. A new start
    /// gives them a longer warm-up too.
    void sampleUntilMixed() {
        while (true) {
            final_->method->advanceTo(final_->method->totalSteps());
            const std::optional<Mixing> mixing = final_->method->findings().mixing;
            if (!mixing || mixing->hasMixed(limitsForPlots)) {
                return;
            }
            const double work =
                final_->method->gradients() * static_cast<double>(all_.size() * final_->problem.priorSd.size());
            const auto affords = [&](double multiple) { return work_ + (1 + multiple) * work <= mostSamplingWork; };
            Recipe recipe = final_->recipe;
            // Chains that disagree after a longer run are stuck, and more samples would not help.
            const std::optional<double> noiseSd = work_ > 0 && mixing->chainsDisagree() ? nextNoiseSd() : std::nullopt;
            if (noiseSd && affords(1)) {
                recipe.noise = Noise::FixedNoise;
                recipe.fixedNoiseSd = noiseSd;
            } else if (lengthening * settings_.training.samples <= mostSamples && affords(lengthening)) {
                settings_.training.samples *= lengthening;
            } else {
                return;
            }
            work_ += work;
            final_ = start(recipe, all_, settings_.training);
        }
    }

    /// The lowest fallback that is clearly above the final chains' noise.
    std::optional<double> nextNoiseSd() const {
        if (all_.classes > 0) {
            return std::nullopt;
        }
        const Model model = networkModel(final_->problem, final_->method->belief(40));
        const double present = std::sqrt(model(all_.x.topRows(1)).values.noiseVariance[0]);
        const auto next = std::ranges::upper_bound(fallbackNoiseSds, 1.5 * present);
        return next == fallbackNoiseSds.end() ? std::nullopt : std::optional(*next);
    }

    Method method_;
    ModelSettings settings_;
    Examples all_;
    Examples validation_;
    std::vector<Candidate> candidates_;
    std::optional<Candidate> final_;
    double work_ = 0;  // of the final chains that were given up
};

}  // namespace

double validationBytes(const Method& method, const FitSize& size, const ModelSettings& settings) {
    ModelSettings rehearsal = settings;
    rehearsal.training = forRehearsal(settings.training);
    const FitSize part{0.8 * size.rows, size.inputs, size.classes};
    const auto recipes = static_cast<double>(recipesFor(method.traits, size.classes > 0).size());
    ModelSettings longest = settings;
    longest.training.samples *= settings.training.samplesUntilMixed ? lengthening : 1;
    return recipes * method.bytes(method, part, rehearsal) + method.bytes(method, size, longest);
}

std::unique_ptr<SelfTuning> tuneByValidation(const Method& method, const ModelSettings& settings,
                                             const Examples& rehearsal, Examples all) {
    return std::make_unique<TuningByValidation>(method, settings, rehearsal, std::move(all));
}

}  // namespace credence
