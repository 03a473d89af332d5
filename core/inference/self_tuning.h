#pragma once

#include "core/inference/method.h"

namespace credence {

/// What is left of a method that has tuned itself.
struct Tuned {
    Model model;
    Model rehearsed;  ///< It has seen the rehearsal's rows alone, so the others can calibrate it.
    Findings findings;
    /// Set if a sampler was to run until its chains had mixed, and spent its budget first: why, and what to do.
    std::optional<std::string> failureToMix;
};

/// A fitting that chooses its own settings. It rehearses on some of the training rows, and then uses what it chose on
/// all of them. It has no model until it is done.
class SelfTuning : public PredictiveFitting {
public:
    static constexpr int rounds = 20;

    TrainingProgress progress() const override { return {round_, rounds}; }
    void advance() override {
        runRound(round_);
        ++round_;
    }
    int revision() const override { return round_; }
    /// Throws NumericalError after a failure to mix.
    const Model& model() const override {
        if (tuned_.failureToMix) {
            throw NumericalError(*tuned_.failureToMix);
        }
        return tuned_.model;
    }
    const Findings& findings() const override { return tuned_.findings; }
    const Tuned& tuned() const { return tuned_; }

protected:
    virtual void runRound(int round) = 0;

    Tuned tuned_;

private:
    int round_ = 0;
};

/// By the evidence if the method has one, and otherwise by tuneByValidation().
std::unique_ptr<SelfTuning> startSelfTuning(const Method& method, const ModelSettings& settings, Examples rehearsal,
                                            Examples all);
/// Trains a few networks side by side, and picks the prior, the kind of noise, the drop rate, the step at which to stop
/// and a factor on the noise by the log-likelihood of a fifth of the rehearsal's rows.
std::unique_ptr<SelfTuning> tuneByValidation(const Method& method, const ModelSettings& settings,
                                             const Examples& rehearsal, Examples all);

/// About the most memory that those two take, the first with its examples and the second without.
double selfTuningBytes(const Method& method, const FitSize& size, const ModelSettings& settings);
double validationBytes(const Method& method, const FitSize& size, const ModelSettings& settings);

}  // namespace credence
