#include "core/models/distributions/distribution.h"

namespace credence {

// Each is defined in a file of its own.
#define CREDENCE_DISTRIBUTIONS(EACH)   \
    EACH(gaussianDistribution)         \
    EACH(laplaceDistribution)          \
    EACH(studentDistribution)          \
    EACH(horseshoeDistribution)        \
    EACH(poissonDistribution)          \
    EACH(bernoulliDistribution)        \
    EACH(negativeBinomialDistribution) \
    EACH(gammaDistribution)            \
    EACH(binomialDistribution)

#define CREDENCE_DECLARE_DISTRIBUTION(function) Distribution function();
#define CREDENCE_MAKE_DISTRIBUTION(function) function(),

CREDENCE_DISTRIBUTIONS(CREDENCE_DECLARE_DISTRIBUTION)

namespace {

template <typename Kind>
const Kind& kindNamed(std::optional<Kind> Distribution::* use, std::string_view name, std::string_view noun) {
    std::vector<std::string> known;
    for (const Distribution& distribution : allDistributions()) {
        if (const std::optional<Kind>& kind = distribution.*use) {
            if (distribution.name == name) {
                return *kind;
            }
            known.push_back(distribution.name);
        }
    }
    throw InputError(unknownName(noun, name, known), ErrorCode::UnknownName);
}

}  // namespace

const std::vector<Distribution>& allDistributions() {
    static const std::vector<Distribution> all{CREDENCE_DISTRIBUTIONS(CREDENCE_MAKE_DISTRIBUTION)};
    return all;
}

const LikelihoodKind& likelihoodNamed(std::string_view name) {
    return kindNamed(&Distribution::likelihood, name, "likelihood");
}

const PriorKind& priorNamed(std::string_view name) {
    return kindNamed(&Distribution::prior, name, "prior");
}

}  // namespace credence
