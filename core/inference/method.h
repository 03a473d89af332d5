#pragma once

#include "core/inference/networks/network_method.h"
#include "core/models/basis.h"
#include "core/models/classes/latent_classifier.h"
#include "core/models/kernels/kernel.h"

namespace credence {

/// All that a method may ask, in the units of its examples. Each reads its own part.
struct ModelSettings {
    NetworkDesign network;
    TrainingSettings training;
    std::optional<Basis> basis;    ///< Of a linear model; without one, it is linear in the inputs.
    double weightSd = 1;           ///< The prior of a linear or logistic model.
    double noiseSd = 1;            ///< Of a linear model or a GP.
    std::optional<Kernel> kernel;  ///< Without one, a GP has an RBF with the `logScales` that it has learned.
    Vector logScales;
    /// Which values a linear model, or a GP with a `kernel`, averages over instead of taking them as given.
    struct Estimated {
        bool signal = false;
        bool lengthScale = false;
        bool noise = false;

        bool any() const { return signal || lengthScale || noise; }
    } estimated;
    int tuningEvaluations = 60;      ///< The most that learning those may take.
    std::array<Interval, 2> region;  ///< The part of the plane in which predictions matter.
};

/// What labs may know of a method. They decide which parameters are its own.
struct MethodTraits {
    bool fitsValues = true;
    bool fitsClasses = true;
    bool hasPrior = true;
    bool hasSpread = true;  ///< False for a point estimate.
    bool hasKernel = false;
    bool isNetwork = false;
    bool descends = false;  ///< By gradient steps.
    bool drawsMasks = false;
    bool hasMembers = false;
    bool hasCurvature = false;
    bool samples = false;        ///< By chains whose mixing is checked, which makes it the reference.
    bool walksFromMode = false;  ///< After training, it takes noisy steps, and its belief comes from those.
    bool hasTemperature = false;
    bool needsWholeRun = false;  ///< Whether its belief is ready only at the end, so that tuning cannot stop it early.
    bool takesCompactCategories = false;
};

/// The examples' shape, in doubles so that no product of them overflows.
struct FitSize {
    double rows = 0;
    double inputs = 1;
    double classes = 0;  ///< 0 for regression.

    double cells() const { return rows * inputs; }
};

/// A model, and a way to infer it.
struct Method {
    std::string name;
    std::string label;
    std::string shortLabel;  ///< For an axis.
    MethodTraits traits;
    std::unique_ptr<PredictiveFitting> (*begin)(const Method&, const Examples&, const ModelSettings&) = nullptr;
    /// About the most memory that a fit takes, besides its examples. Throws InputError past a limit of the method's
    /// own.
    double (*bytes)(const Method&, const FitSize&, const ModelSettings&) = nullptr;
    /// The settings that suit the examples, climbing from the given ones. Null if it has no evidence to go by.
    ModelSettings (*tune)(const Examples&, ModelSettings) = nullptr;
    NetworkAlgorithm algorithm;  ///< For a network.

    std::unique_ptr<PredictiveFitting> start(const Examples& examples, const ModelSettings& settings) const {
        return naming([&] { return begin(*this, examples, settings); });
    }
    /// A notice or an error as this method's, since several may run together.
    std::string says(const std::string& text) const { return text.starts_with(label) ? text : label + ": " + text; }
    /// The result of `work`, whose NumericalError then names this method.
    template <typename Work>
    auto naming(const Work& work) const -> decltype(work()) {
        try {
            return work();
        } catch (const NumericalError& error) {
            throw NumericalError(says(error.what()));
        }
    }
    /// A model's forecast. Throws NumericalError, which names this method, unless it is finite.
    Forecast forecast(const Model& model, const Inputs& at) const;
    /// The same method, as a lab calls it.
    Method labelled(std::string words) const;
};

using Methods = std::vector<Method>;

/// Beyond two classes, Laplace's evidence prefers priors so wide that its own Gaussian makes the predictions timid.
/// Given 100 rows, this parts them into four fifths to fit and a fifth whose log-likelihood chooses the width instead.
std::optional<std::pair<Examples, Examples>> widthTrial(const Examples& examples);

/// The evidence, and a notice if the mode was not found.
Findings findingsOf(const Method& method, const LatentClassifier& model);

Method leastSquaresMethod();
Method linearMethod();
Method logisticMethod();
Method gpMethod();
Method mapMethod();
Method bayesByBackpropMethod();
Method dropoutMethod();
Method dropConnectMethod();
Method ensembleMethod();
Method laplaceMethod();
Method nutsMethod();
Method sgldMethod();
Method swagMethod();
Method temperatureScalingMethod();
Method priorNetworkMethod();

/// Those that suit any data. A method in this list appears in every lab that offers networks.
const Methods& networkMethods();
/// Throws InputError, with the nearest name, if there is none.
const Method& findMethod(const Methods& methods, std::string_view name);
bool anyOf(const Methods& methods, bool MethodTraits::* trait);

}  // namespace credence
