#include "core/kit/gp_parameters.h"

#include "core/kit/learning.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/surfaces.h"
#include "core/kit/typed_parameters.h"

namespace credence {
namespace {

using Unit = KernelParameter::Unit;

double priorMeanOf(const Scene& scene, std::size_t rows) {
    const auto count = static_cast<double>(rows);
    const double mean = meanOf(std::span(scene.data->y()).first(rows));
    if (scene[param::gp::priorMean] != PriorMean::Data) {
        return 0;
    }
    return hasLink(scene) ? familyOf(scene)->suiting(mean * count, count) : mean;
}

Vector scalesOf(const Scene& scene) {
    const Numbers& given = scene[param::gp::inputScales];
    if (!hasSeveralInputs(scene)) {
        return {};
    }
    return toVector(
        given.size() == scene.data->inputs.size() ? given : transformed(scene.data->inputs, [](const Column& input) {
            return standardScaling(input.values).scale;
        }));
}

/// All the rows as the kernel sees them by default. Counts and labels are replaced by values of f that suit them.
GpProblem standInRows(const Scene& scene) {
    Scene plain = scene;
    plain.set(param::gp::inputScales({}));
    const Units units = GpSetting{{Kernel(kernelExpressionOf(scene), {})}, scalesOf(plain)}.units();
    GpProblem all{units.standardised(inputsOf(*scene.data)), toVector(scene.data->y()), Inputs()};
    if (hasLink(scene)) {
        checkTargets(scene);
        // A single label says little, and the odds behind it are more extreme than it suggests.
        const double stretch = hasYesOrNoTargets(scene) ? 2 : 1;
        all.y = all.y.unaryExpr([&, family = familyOf(scene)](double y) { return stretch * family->suiting(y, 1); });
    }
    return all;
}

/// From a coarse search, with the scene's typed values.
GpPrior roughPrior(const Scene& scene, const GpProblem& rows) {
    const KernelExpression expression = kernelExpressionOf(scene);
    const Numbers values = transformed(kernelSlots(expression), [&](const KernelSlot& slot) {
        return slot.parameter.unit == Unit::Typed ? typedValueOf(scene, slot.parameter.label) : 1;
    });
    const GpPrior like{.kernel = Kernel(expression, values), .mean = priorMeanOf(scene, scene.data->size())};
    refuseNumericalFault(param::meanFunction, [&] { like.meanAt(rows.x); });
    return suggestedPrior(like, rows);
}

/// With each value of that unit at least as large as its entry of `floors`.
Kernel raised(const Kernel& kernel, Unit unit, const Numbers& floors) {
    const std::vector<KernelSlot> slots = kernelSlots(kernel.expression());
    Numbers values = kernel.values();
    for (std::size_t i = 0; i < slots.size(); ++i) {
        values[i] = slots[i].parameter.unit == unit ? std::max(values[i], floors[i]) : values[i];
    }
    return {kernel.expression(), values};
}

Parameters defaultsFrom(const Scene& scene, const GpPrior& prior, int periodDigits) {
    Parameters values = parametersOf(prior.kernel);
    for (const KernelSlot& slot : kernelSlots(prior.kernel.expression())) {
        const Unit unit = slot.parameter.unit;
        const int scaleDigits = unit == Unit::Period ? periodDigits : 2;
        const int digits = !isPositive(unit) ? 12 : scaleDigits;
        values[slot.name] = roundToDigits(std::get<double>(values[slot.name]), digits);
    }
    values.insert(param::gp::noiseSd(roundToDigits(noiseBesideErrors(scene, prior.noiseSd), 2)));
    return withDispersion(scene, values);
}

}  // namespace

ParamSpecs gpPriorParameters(const Scene& scene) {
    const Frame frame = frameOf(scene);
    const Interval x = hasSeveralInputs(scene) ? around(0, 3.5 * std::sqrt(scene.data->inputs.size())) : frame.x;
    ParamSpecs specs = kernelParameters(scene, x, hasLink(scene) ? 1 : frame.y.span() / toyFrame.y.span());
    // In a long series, the sliders for lengths and periods reach down to the spacing of the rows.
    constexpr double longSeries = 1000;
    const double rows = scene.data && hasOneInput(scene) ? static_cast<double>(scene.data->size()) : 0;
    for (const KernelSlot& slot : kernelSlots(kernelExpressionOf(scene))) {
        if (rows > longSeries && (slot.parameter.unit == Unit::Length || slot.parameter.unit == Unit::Period)) {
            findSpec(specs, slot.name).slider.low = x.span() / rows;
        }
    }
    const bool hasDates = scene.data && std::ranges::any_of(scene.data->inputs, &Column::dated);
    return paramList(
        specs, param::gp::inputScales.with(&ParamSpec::yearsPerUnit, hasDates ? 1 : 0).when(hasSeveralInputs(scene)));
}

ParamSpec gpNoiseParameter(const Scene& scene) {
    const double span = frameOf(scene).y.span();
    return asLikelihoodScale(scene, param::gp::noiseSd.over({span / 500, span / 2}));
}

ParamSpecs gpMeanParameters(const Scene& scene, bool takesFormula) {
    ParamSpec choice = param::gp::priorMean.startingAt(
        param::gp::priorMean(hasToyScale(scene) ? PriorMean::Zero : PriorMean::Data).second);
    if (!takesFormula) {
        choice.options.pop_back();
        return {choice.in(group::advanced)};
    }
    choice.options.back().offered = hasOneInput(scene);
    const ParamSpec formula = asTypedField(param::meanFunction, {{"a + b * x", "Line"},
                                                                 {"a + b * x + c * x^2", "Parabola"},
                                                                 {"a * sin(2 * pi * x / period)", "Sine wave"},
                                                                 {"ifelse(x < step, a, b)", "Step"}});
    return {choice, formula.when(scene[param::gp::priorMean] == PriorMean::Formula)};
}

Parameters gpDefaultsForData(const Scene& scene) {
    if (hasToyScale(scene)) {
        return {};
    }
    const GpProblem rows = standInRows(scene);
    GpPrior prior = roughPrior(scene, rows);
    if (hasLink(scene)) {
        // Detail finer than this in the stand-in targets is chance.
        const double share = hasYesOrNoTargets(scene) ? 0.3 : 0.1;
        const double shortest = share * extentOf(toNumbers(rows.x.col(0))).span();
        prior.kernel = raised(prior.kernel, Unit::Length, Numbers(prior.kernel.valueCount(), shortest));
    }
    return defaultsFrom(scene, prior, 4);
}

Parameters estimateGpDefaults(const Scene& scene) {
    // Typed values are set after the defaults, so a search with their starting values could mislead or fail.
    if (isSynthetic(scene) || kernelExpressionOf(scene).typed) {
        return gpDefaultsForData(scene);
    }
    const GpProblem rows = standInRows(scene);
    const GpPrior rough = roughPrior(scene, rows);
    GpPrior prior = estimatedPrior(scene, rows, rough);
    if (hasLink(scene)) {
        // The stand-in targets understate the signal, and a prior that is too narrow would make the band too narrow.
        prior.kernel = raised(prior.kernel, Unit::Amplitude, rough.kernel.values());
    }
    return defaultsFrom(scene, prior, 8);
}

bool hasGpDefault(const ParamSpec& spec) {
    return spec.kind == ParamKind::Real && spec.effect != Effect::View;
}

void checkGpPrior(const Scene& scene) {
    checkOnePerInput(scene, param::gp::inputScales);
    refuseIf(
        !std::ranges::all_of(scene[param::gp::inputScales], [](double scale) { return scale >= 1 / largestValue; }),
        "Each of input_scales must be above 0.");
    if (!kernelExpressionOf(scene).typed) {
        return;
    }
    const GpSetting setting = gpSettingOf(scene);
    refuseIf(setting.prior.kernel.hasTypedMean() && hasSeveralInputs(scene),
             "A typed mean function needs data with one input.");
    checkTypedKernel(scene, setting.units().standardised(inputsOf(*scene.data)));
    if (hasOneInput(scene)) {
        const Inputs places = toVector(placesToCheck(scene));
        refuseNumericalFault(param::kernelFormula, [&] { setting.prior.kernel.diagonal(places); });
        refuseNumericalFault(param::meanFunction, [&] { setting.prior.meanAt(places); });
    }
}

GpSetting gpSettingOf(const Scene& scene) {
    // Before the first point the mean is that of all rows, so that the prior is seen where the data will be.
    const std::size_t rows = scene[param::seen] > 0 ? scene[param::seen] : scene.data->size();
    return {{.kernel = kernelOf(scene), .noiseSd = scene[param::gp::noiseSd], .mean = priorMeanOf(scene, rows)},
            scalesOf(scene)};
}

GpProblem gpRowsOf(const Scene& scene) {
    return {seenRows(scene), seenTargets(scene), Inputs(), toVector(seenErrors(scene))};
}

std::vector<bool> gpFreeValues(const Scene& scene) {
    const auto names = concatenated(namesOf(kernelSlots(kernelExpressionOf(scene))), {param::gp::noiseSd.name});
    std::vector<bool> free = transformed(names, [&](const std::string& name) { return !isLocked(scene, name); });
    free.push_back(hasSeveralInputs(scene) && !isLocked(scene, param::gp::inputScales.name));
    return free;
}

Parameters parametersOf(const GpSetting& setting) {
    Parameters values = parametersOf(setting.prior.kernel);
    values.insert({param::gp::noiseSd(setting.prior.noiseSd), param::gp::inputScales(toNumbers(setting.scales))});
    return values;
}

}  // namespace credence
