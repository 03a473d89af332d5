#pragma once

#include "core/base/value.h"
#include "core/inference/sampling/diagnostics.h"
#include "core/models/classes/classifier.h"
#include "core/models/predictive.h"

namespace credence {

/// What a model says of some rows. One of the two is filled in.
struct Forecast {
    Marginals values;
    ClassForecast classes;

    bool isOfClasses() const { return classes.probabilities.cols() > 0; }
    /// Entropies for classes, and standard deviations for values.
    Vector total() const { return isOfClasses() ? classes.total : values.totalSd(); }
    Vector epistemic() const { return isOfClasses() ? classes.epistemic() : values.epistemicSd(); }
    /// Of each row's target. A probability counts as at least 10⁻¹².
    Vector logLikelihoods(const Vector& y) const;
};

/// A fitted model, of values or of classes. Threads may share it.
struct Model {
    std::shared_ptr<const Predictive> values;
    std::shared_ptr<const Classifier> classes;

    Forecast operator()(const Inputs& at) const;
};

/// What a method has to say besides its model.
struct Findings {
    std::optional<double> logEvidence;
    std::optional<Mixing> mixing;
    std::optional<int> divergences;
    std::string alarm;  ///< A few words for the plot; empty if all is well.
    std::vector<std::string> notices;
    std::optional<double> elbo;
    std::optional<double> fittedTemperature;  ///< What temperature scaling divides the logits by.
};

class NetworkTraining;

/// A method at work on some examples: the one interface to anything that trains or samples. It owns no loop and no
/// thread, and its state after so many steps does not depend on how they were interrupted. A closed form is done at
/// once.
class Fitting {
public:
    virtual ~Fitting() = default;

    virtual TrainingProgress progress() const { return {}; }
    virtual bool done() const { return progress().done == progress().total; }
    /// A short piece of the remaining work. If it is cancelled, it can be called again.
    virtual void advance() {}
    /// All of it.
    virtual void finish();
    /// Whether training has stopped early, at its last sound state.
    virtual bool diverged() const { return false; }
    /// Rises whenever the model may have changed.
    virtual int revision() const { return 0; }

    /// As they stand. The reference holds until the next advance().
    virtual const Findings& findings() const = 0;
};

/// A fitting that predicts from inputs alone.
class PredictiveFitting : public Fitting {
public:
    /// As it stands. The reference holds until the next advance().
    virtual const Model& model() const = 0;
    /// The weights and the losses behind it; null unless it is a network.
    virtual const NetworkTraining* network() const { return nullptr; }
};

std::unique_ptr<PredictiveFitting> closedForm(Model model, Findings findings = {});

}  // namespace credence
