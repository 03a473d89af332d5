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

/// The network, its prior, the noise, training, and the own parameters of the methods in use.
ParamSpecs networkParameters(const Scene& scene, const std::set<std::string>& methods);
Parameters adaptNetwork(const Scene& scene);

/// Throws InputError if `hidden` is malformed, or the network is past a limit of any of the methods.
void checkNetwork(const Scene& scene, const std::set<std::string>& methods);

/// For points in the data's units.
NetworkProblem networkProblem(const Scene& scene, const Units& units, const Vector& x, const Vector& y);
TrainingSettings trainingSettings(const Scene& scene);

}  // namespace credence
