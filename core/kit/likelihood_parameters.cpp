#include "core/kit/likelihood_parameters.h"

#include "core/inference/dispersion.h"
#include "core/kit/regression.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

/// Synthetic data that a family with a link needs, and the likelihood that they were made with.
struct ExampleSet {
    const char* name;
    const char* likelihood;
};

constexpr std::array<ExampleSet, 3> exampleSets{
    {{"counts", "poisson"}, {"dose_response", likelihoodForLabels}, {"waiting_times", "gamma"}}};

const ExampleSet* exampleSetOf(const Scene& scene) {
    const auto found =
        std::ranges::find_if(exampleSets, [&](const ExampleSet& set) { return scene[param::dataset] == set.name; });
    return found == exampleSets.end() ? nullptr : &*found;
}

/// Whether every target that the set can have is possible under the family.
bool suits(const ExampleSet& set, const Family& family) {
    const auto made = familyNamed(set.likelihood);
    const Interval targets = made->support();
    return family.support().contains(targets.low) && family.support().contains(targets.high) &&
           (made->isDiscrete() || !family.isDiscrete());
}

template <typename Kind>
std::vector<Option> optionsOf(std::optional<Kind> Distribution::* use) {
    std::vector<Option> options;
    for (const Distribution& distribution : allDistributions()) {
        if (const std::optional<Kind>& kind = distribution.*use) {
            options.push_back({distribution.name, kind->label});
        }
    }
    return options;
}

}  // namespace

std::vector<Option> likelihoodOptions() {
    return filtered(likelihoodOptionsWithTrials(),
                    [](const Option& option) { return !likelihoodNamed(option.name).takesTrials; });
}

std::vector<Option> likelihoodOptionsWithTrials() {
    return optionsOf(&Distribution::likelihood);
}

std::vector<Option> priorOptions() {
    return optionsOf(&Distribution::prior);
}

ParamSpecs likelihoodParameters(const Scene& scene) {
    ParamSpec likelihood = param::likelihood;
    if (scene.data && wasYesOrNo(scene.data->target)) {
        likelihood.initial = likelihoodForLabels;
    } else if (const ExampleSet* set = exampleSetOf(scene)) {
        likelihood.initial = set->likelihood;
    }
    return {likelihood, param::nu.when(likelihoodNamed(scene[param::likelihood]).takesDegreesOfFreedom)};
}

const WeightPrior& weightPriorOf(const Scene& scene) {
    return priorNamed(scene[param::prior]).density;
}

std::shared_ptr<const Family> familyOf(const Scene& scene) {
    return familyNamed(scene[param::likelihood], scene[param::nu]);
}

std::string meanNoun(const Scene& scene) {
    const auto family = familyOf(scene);
    if (!family->hasLink()) {
        return "f";
    }
    if (family->link() == LinkFunction::Logit) {
        return "probability";
    }
    return family->isDiscrete() ? "rate" : "mean";
}

std::string meanName(const Scene& scene) {
    return (hasLink(scene) ? "the " : "") + meanNoun(scene);
}

ParamSpec asLikelihoodScale(const Scene& scene, ParamSpec noiseSd) {
    const auto family = familyOf(scene);
    noiseSd.applies = noiseSd.applies && family->hasScale();
    if (family->hasLink() && family->hasScale()) {
        noiseSd.label = "Dispersion";
        noiseSd.symbol = "d";
        noiseSd.help = "The scatter that grows with the mean μ: it adds (d μ)² to the variance.";
        noiseSd.slider = {0.01, 3};
        noiseSd.isUnitless = true;
    }
    return noiseSd;
}

Parameters withDispersion(const Scene& scene, Parameters defaults) {
    if (const auto family = familyOf(scene); family->hasLink() && family->hasScale()) {
        checkTargets(scene);
        const double dispersion = dispersionAmongNeighbours(*family, inputsOf(*scene.data), toVector(scene.data->y()));
        defaults[param::noiseSd.name] = roundToDigits(dispersion, 2);
    }
    return defaults;
}

bool usesErrors(const Scene& scene) {
    return scene.data && scene.data->hasErrors() && !hasLink(scene);
}

Numbers seenErrors(const Scene& scene) {
    const auto seen = usesErrors(scene) ? seenPart(scene, scene.data->errors.values) : std::span<const double>();
    return {seen.begin(), seen.end()};
}

double noiseBesideErrors(const Scene& scene, double noiseSd, double unit) {
    const double known = usesErrors(scene) ? meanOf(transformed(scene.data->errors.values, square)) / square(unit) : 0;
    return known > 0 ? std::sqrt(std::max(square(noiseSd) - known, 0.01 * known)) : noiseSd;
}

double noiseScaleOf(const Scene& scene, double sd) {
    // At this scale, a row tells as much about f as a Gaussian one with that standard deviation.
    const auto family = familyOf(scene);
    return family->hasLink() ? sd : sd * std::sqrt(family->information(0, 1));
}

void checkTarget(const Family& family, double value, const std::string& column, std::size_t row) {
    if (family.nearest(value) != value) {
        throw RowError(row, fmt::format("has {} in column {}, but this likelihood takes {}.", value, inQuotes(column),
                                        family.supportInWords()));
    }
}

void checkTargets(const Scene& scene) {
    const auto family = familyOf(scene);
    const Column& target = scene.data->target;
    for (std::size_t row = 0; family->hasLink() && row < target.values.size(); ++row) {
        checkTarget(*family, target.values[row], target.name, row);
    }
}

void addSuitableDataset(const Scene& before, Parameters& given) {
    const auto named = given.find(param::likelihood.name);
    if (named == given.end() || given.contains(param::dataset.name) || !isSynthetic(before)) {
        return;
    }
    const auto family = familyNamed(param::likelihood.read(param::likelihood.checked(named->second)));
    const ExampleSet* present = exampleSetOf(before);
    if (!family->hasLink() || (present != nullptr && suits(*present, *family))) {
        return;
    }
    const auto found = std::ranges::find_if(exampleSets, [&](const ExampleSet& set) { return suits(set, *family); });
    if (found != exampleSets.end()) {
        given.insert(param::dataset(found->name));
    }
}

bool haveSameUnits(const Scene& scene, const Scene& other) {
    return meanNoun(scene) == meanNoun(other) && familyOf(scene)->hasScale() == familyOf(other)->hasScale();
}

void forgetScalesOfOtherLink(Scene& scene, const Scene& before) {
    if (haveSameUnits(scene, before)) {
        return;
    }
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (spec.learnable) {
            scene.parameters.erase(spec.name);
        }
    }
}

}  // namespace credence
