#pragma once

#include "core/base/basics.h"
#include "core/models/distributions/family.h"
#include "core/models/distributions/weight_prior.h"

namespace credence {

/// How a distribution is written in a model's equations, in Stan and in PyMC. Each is a pattern for fmt.
struct Spellings {
    std::string equation;
    std::string stan;
    std::string pymc;
};

/// A distribution as the likelihood of a target.
struct LikelihoodKind {
    std::string label;
    /// `nu` is the degrees of freedom, which only some families take.
    std::shared_ptr<const Family> (*family)(double nu);
    bool takesDegreesOfFreedom = false;
    bool takesTrials = false;  ///< Only a lab whose formula can name the trials offers it.
    /// These may use {nu}. The linear predictor is `rest + columns * b` in Stan, and `eta` in PyMC. A scale is called
    /// `sigma`, or `dispersion` under a link.
    Spellings spellings;
};

/// A distribution as the prior of a weight.
struct PriorKind {
    std::string label;
    WeightPrior density;
    /// These may use {scale}, and in Stan {weights}, and in PyMC {count}. Under local scales, Stan's {weights} are
    /// multiplied by the scale and by the vector `local` afterwards.
    Spellings spellings;
};

/// All that Credence knows about one distribution. It can serve as a likelihood, as a prior, or as both.
struct Distribution {
    std::string name;  ///< For --set and files.
    std::optional<LikelihoodKind> likelihood;
    std::optional<PriorKind> prior;
};

/// In the order of the menus.
const std::vector<Distribution>& allDistributions();

// Each throws InputError, with the nearest name, if no distribution of that name can serve so.
const LikelihoodKind& likelihoodNamed(std::string_view name);
const PriorKind& priorNamed(std::string_view name);

inline std::shared_ptr<const Family> familyNamed(std::string_view name, double nu = 4) {
    return likelihoodNamed(name).family(nu);
}

}  // namespace credence
