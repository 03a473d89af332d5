#include "core/kit/kernel_parameters.h"

#include "core/engine/data_parameters.h"
#include "core/kit/estimation.h"
#include "core/kit/learning.h"
#include "core/kit/regression_parameters.h"
#include "core/kit/typed_parameters.h"
#include "core/models/gp.h"

namespace credence {
namespace {

using Unit = KernelParameter::Unit;
constexpr std::string_view removePrefix = "remove_term_";

/// A kernel that grows away from a position has a signal in units of y per x.
bool signalIsSlope(const KernelKind* kind) {
    return std::ranges::count(kind->shape, Unit::Position, &KernelParameter::unit) > 0;
}

/// Three functions from the prior.
std::vector<Numbers> thumbnailFor(const Kernel& kernel) {
    const ExactGp prior({.kernel = kernel}, Inputs(0, 1), Vector());
    return toRows(prior.draws(toVector(evenGrid({-2, 2}, 49)), {.seed = 4, .count = 3}).transpose());
}

Option optionFor(const KernelKind& kind) {
    std::vector<double> values{1};
    for (const KernelParameter& parameter : kind.shape) {
        const double length = parameter.unit == Unit::Period ? 1.3 : 0.7;
        const double scale = parameter.unit == Unit::Ratio ? 1 : length;
        values.push_back(parameter.unit == Unit::Position ? 0 : scale);
    }
    const KernelExpression expression = KernelExpression::parse(kind.name);
    const std::string parameters = joined(namesOf(kernelSlots(expression)), ", ");
    return {kind.name, kind.label, fmt::format("{} It has {}.", kind.help, parameters),
            thumbnailFor({expression, values})};
}

const std::vector<Option>& kernelOptions() {
    constexpr auto change = "change(rbf, matern32)";
    static const std::vector<Option> options = concatenated(
        transformed(kernelKinds(), optionFor),
        {{change, "Change", "One kernel before a place, and another after it. It has change_at, change_width.",
          thumbnailFor({KernelExpression::parse(change), {1, 1.5, 1, 0.2, 0, 0.05}})}});
    return options;
}

/// A value in the mean reaches as far as it takes to move the mean across the plot. One in a kernel is most often a
/// length or a power.
ParamSpecs typedValueParameters(const KernelExpression& expression, Interval x, Interval y) {
    const Kernel atOne(expression, Numbers(kernelSlots(expression).size(), 1));
    const Vector steps =
        atOne.typedMeanSteps(x, std::max(std::abs(y.low), std::abs(y.high))).tail(std::ssize(atOne.typedValues()));
    ParamSpecs specs;
    for (Index i = 0; i < steps.size(); ++i) {
        const Interval slider =
            steps[i] > 0 ? around(0, std::max(steps[i], 1.0)) : Interval{0, std::max(3.0, x.span() / 2)};
        specs.push_back(typedValueParameter(expression.typed->parameters[i], slider.rounded(), group::prior));
    }
    return specs;
}

std::string termGroup(const std::vector<const KernelKind*>& terms, std::size_t term) {
    return terms.size() == 1 ? group::prior : fmt::format("{} · {}", term + 1, terms[term]->label);
}

ParamSpec slotParameter(const KernelSlot& slot, Interval x, double amplitude) {
    ParamNames names{slot.name, slot.parameter.label, slot.parameter.symbol, slot.parameter.help};
    const double span = x.span() / toyFrame.x.span();
    const auto scaleParam = [](ParamNames of, double initial, Interval slider) -> ParamSpec {
        return Param<double>(std::move(of), initial, {.slider = slider, .scale = Scale::Log});
    };
    switch (slot.parameter.unit) {
        case Unit::Length:
            return scaleParam(std::move(names), 0.2 * span, {0.01 * span, 3 * span});
        case Unit::Period:
            return scaleParam(std::move(names), span, {0.02 * span, 2 * span});
        case Unit::ChangeWidth:
            return scaleParam(std::move(names), 0.02 * span, {0.002 * span, span});
        case Unit::Position:
        case Unit::ChangePoint:
            return Param<double>(std::move(names), x.centre(), {.slider = x});
        case Unit::Ratio:
            return scaleParam(std::move(names), 1, {0.1, 10});
        case Unit::Amplitude:
        case Unit::Typed:
            break;
    }
    return scaleParam(std::move(names), amplitude, {amplitude / 50, amplitude * 10});
}

/// For each new term, the old term that it continues: the first free one of its kind. If the number of terms is
/// the same, a term that changed its kind continues the one in its place.
std::vector<std::optional<std::size_t>> continuedTerms(const std::vector<const KernelKind*>& now,
                                                       const std::vector<const KernelKind*>& old) {
    std::vector<std::optional<std::size_t>> source(now.size());
    std::vector<bool> taken(old.size());
    const auto claim = [&](auto matches) {
        for (std::size_t i = 0; i < now.size(); ++i) {
            for (std::size_t j = 0; j < old.size() && !source[i]; ++j) {
                if (!taken[j] && matches(i, j)) {
                    source[i] = j;
                    taken[j] = true;
                }
            }
        }
    };
    const bool sameCount = now.size() == old.size();
    claim([&](std::size_t i, std::size_t j) { return now[i] == old[j] && sameCount && i == j; });
    claim([&](std::size_t i, std::size_t j) { return now[i] == old[j]; });
    claim([&](std::size_t i, std::size_t j) { return sameCount && i == j; });
    return source;
}

/// The values and locks that were set in `before`, under the names that they have in `expression`.
Parameters carried(const Scene& before, const KernelExpression& expression,
                   const std::vector<std::optional<std::size_t>>& source) {
    const KernelExpression oldExpression = kernelExpressionOf(before);
    const std::vector<KernelSlot> oldSlots = kernelSlots(oldExpression);
    Parameters values;
    std::vector<std::string> locks;
    for (const KernelSlot& slot : kernelSlots(expression)) {
        const auto old = std::ranges::find_if(oldSlots, [&](const KernelSlot& other) {
            return (other.term == source[slot.term] || slot.parameter.unit == Unit::Typed) &&
                   other.parameter.name == slot.parameter.name && other.parameter.unit == slot.parameter.unit;
        });
        if (old == oldSlots.end() || estimates(before, old->name) ||
            (slot.parameter.unit != Unit::Typed &&
             signalIsSlope(expression.terms()[slot.term]) != signalIsSlope(oldExpression.terms()[old->term]))) {
            continue;
        }
        values[slot.name] = before.value(old->name);
        if (isLocked(before, old->name)) {
            locks.push_back(slot.name);
        }
    }
    if (isLocked(before, param::noiseSd.name)) {
        locks.push_back(param::noiseSd.name);
    }
    values.insert(param::locks(joined(locks, ",")));
    if (isAutomatic(before)) {
        // A value that was set may now stand under the name of one that was estimated.
        const auto isNotCarried = [&](const std::string& name) { return !values.contains(name); };
        values.insert(param::estimated(joined(filtered(splitList(before[param::estimated]), isNotCarried), ",")));
    }
    return values;
}

}  // namespace

KernelExpression kernelExpressionOf(const Scene& scene) {
    KernelExpression expression =
        forSetting(param::kernel.name, [&] { return KernelExpression::parse(scene[param::kernel]); });
    const bool hasTypedMean = scene[param::gp::priorMean] == PriorMean::Formula;
    if (expression.typed || hasTypedMean) {
        expression.typed =
            std::make_shared<TypedParts>(expression.typed ? std::optional(scene[param::kernelFormula]) : std::nullopt,
                                         hasTypedMean ? std::optional(scene[param::meanFunction]) : std::nullopt);
    }
    return expression;
}

Kernel kernelOf(const Scene& scene) {
    const KernelExpression expression = kernelExpressionOf(scene);
    const std::vector<double> values =
        transformed(kernelSlots(expression), [&](const KernelSlot& slot) { return scene.number(slot.name); });
    return {expression, values};
}

ParamSpecs kernelParameters(const Scene& scene) {
    return kernelParameters(scene, frameOf(scene).x, frameOf(scene).y.span() / toyFrame.y.span());
}

ParamSpecs kernelParameters(const Scene& scene, Interval x, double signal) {
    ParamSpecs specs{param::kernel.with(&ParamSpec::kind, ParamKind::Expression)};
    specs.front().options = kernelOptions();

    const KernelExpression expression = kernelExpressionOf(scene);
    const auto terms = expression.terms();
    const std::vector<bool> modulates = expression.modulators();
    specs.push_back(asTypedField(param::kernelFormula, {{"exp(-abs(x1 - x2)^power)", "Power exponential"},
                                                        {"min(x1, x2)", "Brownian motion"},
                                                        {"(1 + x1 * x2)^2", "Quadratic"},
                                                        {"exp(-(x1 - x2)^2 / (2 * length^2))", "RBF"}})
                        .when(expression.hasTypedTerm()));
    append(specs, typedValueParameters(expression, x, frameOf(scene).y));
    for (const KernelSlot& slot : kernelSlots(expression)) {
        if (slot.parameter.unit == Unit::Typed) {
            continue;
        }
        const bool slope = signalIsSlope(terms[slot.term]);
        const double amplitude = (modulates[slot.term] ? 1 : signal) / (slope ? x.span() / toyFrame.x.span() : 1);
        ParamSpec& spec = specs.emplace_back(slotParameter(slot, x, amplitude));
        if (slot.parameter.unit == Unit::Length || slot.parameter.unit == Unit::Period ||
            slot.parameter.unit == Unit::ChangeWidth) {
            spec = asLengthAlongInput(scene, spec);
        } else if (!isPositive(slot.parameter.unit)) {
            spec = asPlaceAlongInput(scene, spec);
        }
        spec.followsData = spec.learnable = true;
        const bool isOfChange = slot.parameter.unit == Unit::ChangePoint || slot.parameter.unit == Unit::ChangeWidth;
        spec.group = isOfChange ? group::prior : termGroup(terms, slot.term);
    }
    return specs;
}

Parameters parametersOf(const Kernel& kernel) {
    Parameters values;
    std::size_t i = 0;
    for (const KernelSlot& slot : kernelSlots(kernel.expression())) {
        values[slot.name] = kernel.values()[i++];
    }
    return values;
}

void carryKernelValues(Scene& scene, const Scene& before) {
    const KernelExpression expression = kernelExpressionOf(scene);
    scene.set(param::kernel(expression.text()));
    if (!before.has(param::kernel) || before[param::kernel] == scene[param::kernel]) {
        return;
    }
    for (const KernelSlot& slot : kernelSlots(expression)) {
        scene.parameters.erase(slot.name);
    }
    for (auto& [name, value] :
         carried(before, expression, continuedTerms(expression.terms(), kernelExpressionOf(before).terms()))) {
        scene.parameters[name] = value;
    }
}

void checkTypedKernel(const Scene& scene, const Inputs& x) {
    refuseNumericalFault(param::kernelFormula, [&] { kernelOf(scene).checkDefinite(x, false); });
}

std::vector<Action> kernelActions(const Scene& scene) {
    const auto terms = kernelExpressionOf(scene).terms();
    std::vector<Action> actions;
    for (std::size_t term = 0; terms.size() > 1 && term < terms.size(); ++term) {
        actions.push_back({.name = fmt::format("{}{}", removePrefix, term + 1),
                           .label = "Remove term",
                           .help = "Takes this term out of the kernel.",
                           .group = termGroup(terms, term),
                           .removesGroup = true});
    }
    return actions;
}

Parameters removeKernelTerm(const Scene& scene, const std::string& action) {
    const std::size_t removed = std::stoul(action.substr(removePrefix.size())) - 1;
    const auto rest = kernelExpressionOf(scene).without(removed);
    if (!rest) {
        return {};
    }
    std::vector<std::optional<std::size_t>> source(rest->terms().size());
    for (std::size_t term = 0; term < source.size(); ++term) {
        source[term] = term < removed ? term : term + 1;
    }
    Scene after = scene;
    after.set(param::kernel(rest->text()));
    Parameters values = carried(scene, kernelExpressionOf(after), source);
    values.insert(param::kernel(rest->text()));
    return values;
}

}  // namespace credence
