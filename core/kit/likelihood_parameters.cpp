#include "core/kit/likelihood_parameters.h"

#include "core/math/statistics.h"

namespace credence {
namespace {

constexpr auto countsSet = "counts";
constexpr auto labelsSet = "dose_response";

}  // namespace

ParamSpecs likelihoodParameters(const Scene& scene) {
    const bool labels = scene[param::dataset] == labelsSet || (scene.data && wasYesOrNo(scene.data->target));
    const FamilyName usual = labels                               ? FamilyName::Bernoulli
                             : scene[param::dataset] == countsSet ? FamilyName::Poisson
                                                                  : FamilyName::Gaussian;
    return {param::likelihood.startingAt(param::likelihood(usual).second),
            param::nu.when(scene[param::likelihood] == FamilyName::Student)};
}

const WeightPrior& weightPriorOf(const Scene& scene) {
    return std::array{gaussianPrior, laplacePrior, studentPrior, horseshoePrior}.at(
        static_cast<int>(scene[param::prior]))();
}

std::shared_ptr<const Family> familyOf(const Scene& scene) {
    return familyNamed(scene[param::likelihood], scene[param::nu]);
}

std::shared_ptr<const Family> familyNamed(FamilyName name, double nu) {
    switch (name) {
        case FamilyName::NegativeBinomial:
            return negativeBinomialFamily();
        case FamilyName::Student:
            return studentFamily(nu);
        case FamilyName::Poisson:
            return poissonFamily();
        case FamilyName::Bernoulli:
            return bernoulliFamily();
        case FamilyName::Gaussian:
            break;
    }
    return gaussianFamily();
}

bool hasLink(const Scene& scene) {
    return scene[param::likelihood] == FamilyName::Poisson || scene[param::likelihood] == FamilyName::Bernoulli;
}

std::string meanName(const Scene& scene) {
    return !hasLink(scene) ? "f" : scene[param::likelihood] == FamilyName::Poisson ? "the rate" : "the probability";
}

bool usesErrors(const Scene& scene) {
    return scene.data && scene.data->hasErrors() && !hasLink(scene);
}

Numbers seenErrors(const Scene& scene) {
    const auto seen = usesErrors(scene) ? seenPart(scene, scene.data->errors.values) : std::span<const double>();
    return {seen.begin(), seen.end()};
}

double noiseBesideErrors(const Scene& scene, double noiseSd, double unit) {
    const double known = usesErrors(scene) ? meanOf(mapped(scene.data->errors.values, square)) / square(unit) : 0;
    return known > 0 ? std::sqrt(std::max(square(noiseSd) - known, 0.01 * known)) : noiseSd;
}

double noiseScaleOf(const Scene& scene, double sd) {
    // Student's t with this scale tells as much about f as a Gaussian with that standard deviation.
    const double nu = scene[param::nu];
    return scene[param::likelihood] == FamilyName::Student ? sd * std::sqrt((nu + 1) / (nu + 3)) : sd;
}

void checkTarget(FamilyName name, const Family& family, double value, const std::string& column, std::size_t row) {
    if (family.nearest(value) != value) {
        throw RowError(
            row, fmt::format("has {} in column {}, but {}.", value, inQuotes(column),
                             name == FamilyName::Bernoulli ? "the Bernoulli likelihood takes 0 and 1, or two labels"
                                                           : "a count is a whole number from 0 to 10¹²"));
    }
}

void checkTargets(const Scene& scene) {
    const auto family = familyOf(scene);
    const Column& target = scene.data->target;
    for (std::size_t row = 0; family->isDiscrete() && row < target.values.size(); ++row) {
        checkTarget(scene[param::likelihood], *family, target.values[row], target.name, row);
    }
}

void implyDataset(const Scene& before, Parameters& given) {
    const auto named = given.find(param::likelihood.name);
    if (named == given.end() || given.contains(param::dataset.name) || !isSynthetic(before) ||
        before[param::dataset] == labelsSet) {
        return;
    }
    const FamilyName family = param::likelihood.read(param::likelihood.checked(named->second));
    if (family == FamilyName::Poisson || family == FamilyName::Bernoulli) {
        given.insert(param::dataset(family == FamilyName::Poisson ? countsSet : labelsSet));
    }
}

void forgetScalesOfOtherLink(Scene& scene, const Scene& before) {
    if (meanName(scene) == meanName(before)) {
        return;
    }
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (spec.learnable) {
            scene.parameters.erase(spec.name);
        }
    }
}

}  // namespace credence
