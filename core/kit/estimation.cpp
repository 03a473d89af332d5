#include "core/kit/estimation.h"

#include "core/kit/learning.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/regression_parameters.h"

namespace credence {

bool isLeftToFit(const Scene& scene, const std::string& name) {
    return scene.valueOr(param::hyperparameters, Hyperparameters::Automatic) == Hyperparameters::Automatic &&
           std::ranges::count(splitList(scene[param::estimated]), name) > 0;
}

bool estimates(const Scene& scene, const std::string& name) {
    return isAutomatic(scene) && isLeftToFit(scene, name) && !isLocked(scene, name);
}

ParamSpecs estimationParameters(const Scene& scene, bool applies, bool hasSampler) {
    const bool real = !isSynthetic(scene);
    ParamSpec choice = param::hyperparameters.when(applies && (real || hasSampler || isAutomatic(scene)));
    choice.initial = param::hyperparameters(real ? Hyperparameters::Automatic : Hyperparameters::Point).second;
    choice.options.back().offered = real;
    if (!hasSampler) {
        choice.options.erase(choice.options.begin() + static_cast<int>(Hyperparameters::Average));
        choice.help =
            "Takes the sliders' values as known, or averages over those that you have not set, under weak priors. The "
            "second is the default for real data.";
    }
    return {choice, param::estimated.when(applies && isAutomatic(scene))};
}

ParamSpecs withEstimable(ParamSpecs specs, const Scene& scene, const std::vector<std::string>& names, bool applies) {
    for (ParamSpec& spec : specs) {
        if (std::ranges::count(names, spec.name) > 0) {
            spec.estimable = isAutomatic(scene);
            spec.isEstimated = spec.estimable && applies && estimates(scene, spec.name);
        }
    }
    return specs;
}

void restartEstimates(Scene& scene, const Scene& before) {
    const bool chosen = isAutomatic(scene) && !isAutomatic(before);
    if (!chosen && scene[param::likelihood] == before[param::likelihood]) {
        return;
    }
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (spec.estimable && !isLocked(scene, spec.name) && (chosen || estimates(scene, spec.name))) {
            scene.parameters.erase(spec.name);
        }
    }
}

void keepScalesAsSet(Scene& scene, int format) {
    const std::array<std::string, 4> scales{"noise_sd", "prior_sd", "signal_sd", "length_scale"};
    if (format <= 3 && std::ranges::any_of(scales, [&](const std::string& name) { return scene.has(name); })) {
        scene.parameters.insert(param::hyperparameters(Hyperparameters::Point));
    }
}

Estimates::Estimates(const Scene& scene, Parameters found) : values(std::move(found)) {
    std::erase_if(values, [&](const auto& entry) { return !estimates(scene, entry.first); });
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (spec.isNumber() && values.contains(spec.name)) {
            // A later term of a kernel has its number at the end of its name.
            const std::string term = spec.name.substr(spec.name.find_last_not_of("0123456789") + 1);
            const char* units = scene.valueOr(param::standardize, false) ? " (std.)" : "";
            metrics.push_back({(term.empty() ? spec.label : spec.label + " " + term) + units,
                               std::get<double>(values.at(spec.name)),
                               "The most probable value. Move its slider to set it yourself.", -1, spec.yearsPerUnit});
        }
    }
}

Scene Estimates::appliedTo(Scene scene) const {
    for (const auto& entry : values) {
        scene.set(entry);
    }
    return scene;
}

Results Estimates::results() const {
    std::vector<std::string> names;
    Numbers numbers;
    for (const auto& [name, value] : values) {
        const auto* list = std::get_if<Numbers>(&value);
        append(numbers, list != nullptr ? *list : Numbers{std::get<double>(value)});
        names.resize(numbers.size(), name);
    }
    return {{"estimate_names", names}, {"estimates", numbers}};
}

std::vector<ResultSpec> Estimates::resultSpecs() {
    return {{"estimate_names", "Under hyperparameters=automatic: the parameters that were estimated."},
            {"estimates", "Their most probable values, at which the log evidence is given."}};
}

std::optional<std::string> undeterminedNoiseNotice(double bestNoiseSd,
                                                   const std::function<double(double)>& evidenceAt) {
    constexpr double clearDrop = 1.92;  // half the 95% point of chi-squared with one degree of freedom
    try {
        if (evidenceAt(bestNoiseSd / 10) < evidenceAt(bestNoiseSd) - clearDrop) {
            return std::nullopt;
        }
    } catch (const NumericalError&) {
        return std::nullopt;
    }
    return "The evidence cannot determine the noise: a tenth of this value explains the data about as well. The band "
           "may be too narrow.";
}

std::string pythonAverage(const std::vector<std::string>& names, const std::vector<Numbers>& members) {
    const auto line = [](const Numbers& member) {
        return "    (" + joined(transformed(member, [](double value) { return fmt::format("{}", value); }), ", ") +
               "),\n";
    };
    return fmt::format(R"(

# Samples from the posterior of the scales. Each is a weight, and then {}.
members = [
{}]
y_noise_sd = np.sqrt(sum(member[0] * member[-1] ** 2 for member in members))


def belief(at: np.ndarray, count: int, *options: str) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the covariance of the members' mixture."""
    fits = [(weight, *belief_given(at, count, *values, *options)) for weight, *values in members]
    mean = sum(weight * own for weight, own, _ in fits)
    return mean, sum(weight * (within + np.outer(own - mean, own - mean)) for weight, own, within in fits)
)",
                       joined(names, ", "), joined(transformed(members, line), ""));
}

}  // namespace credence
