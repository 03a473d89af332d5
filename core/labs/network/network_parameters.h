#pragma once

#include "core/inference/networks/network_method.h"
#include "core/labs/common/regression.h"

namespace credence {

/// From a model's units to the data's.
struct Units {
    Scaling input;
    Scaling target;

    static Units of(const Scene& scene) {
        return {modelScaling(scene, scene.data->x()), modelScaling(scene, scene.data->y())};
    }
};

std::vector<Option> activationOptions();
Activation activationOf(const Scene& scene);

std::vector<Option> networkMethodOptions();
/// Throws InputError if `hidden` is malformed.
std::vector<Index> hiddenWidths(const Scene& scene);
VectorF priorSdsOf(const Scene& scene, const Architecture& architecture);

/// What differs between the labs. As they stand, these suit a curve.
struct NetworkDefaults {
    std::string hidden = "16";
    std::string activation = "relu";
    double steps = 2000;
    double batchSize = 0;  ///< 0 means all the rows, unless there are many.
    double dropRate = 0.1;
    double members = 5;
    double samples = 700;
    bool weightDecay = false;
};

/// The network, its prior, training, and the own parameters of the methods in use.
ParamSpecs networkParameters(const Scene& scene, const std::set<std::string>& methods, const NetworkDefaults& defaults);
/// Those, with the noise of a curve.
ParamSpecs networkParameters(const Scene& scene, const std::set<std::string>& methods);
Parameters adaptNetwork(const Scene& scene);

/// Throws InputError if `hidden` is malformed, or the network is past a limit of any of the methods.
void checkNetwork(const Scene& scene, const std::set<std::string>& methods, const Likelihood& likelihood, Index inputs);
/// The same for a curve.
void checkNetwork(const Scene& scene, const std::set<std::string>& methods);

/// For points in the data's units.
NetworkProblem networkProblem(const Scene& scene, const Units& units, const Vector& x, const Vector& y);
TrainingSettings trainingSettings(const Scene& scene);

}  // namespace credence
