#pragma once

#include "core/inference/networks/network_method.h"
#include "core/models/basis.h"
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
    bool samples = false;
};

/// A model, and a way to infer it.
struct Method {
    std::string name;
    std::string label;
    std::string shortLabel;  ///< For an axis.
    MethodTraits traits;
    std::unique_ptr<Fitting> (*begin)(const Method&, const Examples&, const ModelSettings&) = nullptr;
    /// The settings that the evidence prefers, climbing from the given ones. Null if it has no evidence to go by.
    ModelSettings (*tune)(const Examples&, ModelSettings) = nullptr;
    NetworkAlgorithm algorithm;  ///< For a network.

    std::unique_ptr<Fitting> start(const Examples& examples, const ModelSettings& settings) const {
        return begin(*this, examples, settings);
    }
    /// The same method, as a lab calls it.
    Method labelled(std::string words) const;
};

using Methods = std::vector<Method>;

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
Method priorNetworkMethod();

/// Those that suit any data. A method in this list appears in every lab that offers networks.
const Methods& networkMethods();
/// Throws InputError, with the nearest name, if there is none.
const Method& findMethod(const Methods& methods, std::string_view name);
bool anyOf(const Methods& methods, bool MethodTraits::* trait);

}  // namespace credence
