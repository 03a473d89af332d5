#pragma once

#include "core/base/basics.h"
#include "core/models/distributions/family.h"
#include "core/models/distributions/weight_prior.h"

namespace credence {

/// How a distribution is written in glm's equations, and after the ~ of a written model. Each is a pattern for fmt.
struct Spellings {
    std::string equation;
    std::string statement;
};

/// A distribution as the likelihood of a target.
struct LikelihoodKind {
    std::string label;
    /// `nu` is the degrees of freedom, which only some families take.
    std::shared_ptr<const Family> (*family)(double nu);
    bool takesDegreesOfFreedom = false;
    bool takesTrials = false;  ///< Only a lab whose formula can name the trials offers it.
    /// These may use {nu}. The statement may also use {trials}, the linear predictor {eta}, and the noise or the
    /// dispersion as {scale}.
    Spellings spellings;
};

/// A distribution as the prior of a weight.
struct PriorKind {
    std::string label;
    WeightPrior density;
    /// These may use {scale}. The statement also has its {centre}, and may define a parameter of the name {local}.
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
