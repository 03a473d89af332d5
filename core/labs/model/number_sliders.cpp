#include "model_lab.h"

namespace credence::labs::model {
namespace {

constexpr std::size_t mostSliders = 60;

/// A position's slider spans a few of its distribution's standard deviations, if one follows it.
ParamSpec sliderFor(const WrittenNumber& number, double typed, double spread) {
    ParamSpec spec =
        Param<double>({sliderNameOf(number), number.isConstant ? number.owner : number.owner + ": " + number.label, "",
                       "A number in the model. Moving it rewrites the text."},
                      typed, {.group = "Numbers in the model"});
    if (number.domain == Domain::Positive && typed > 0) {
        spec.slider = {typed / 20, typed * 20};
        spec.limits = {1 / largestValue, largestValue};
        spec.logarithmic = true;
    } else if (number.domain == Domain::Probability && Interval{}.contains(typed)) {
        spec.slider = spec.limits = {0, 1};
    } else if (number.domain == Domain::Count && typed >= 0 && typed == std::floor(typed)) {
        spec.kind = ParamKind::Integer;
        spec.slider = {0, 3 * typed + 5};
        spec.limits = {0, 1e15};
    } else if (spread > 0) {
        spec.slider = around(typed, 4 * spread).rounded();
    } else {
        spec.slider = (typed == 0 ? Interval{-5, 5} : Interval{0, 0}.united({3 * typed, 3 * typed})).rounded();
    }
    return spec;
}

/// A constant that is the whole of an argument takes that argument's domain.
Domain domainOfConstant(const ModelNotation& notation, const std::string& name) {
    for (const Statement& statement : notation.expanded) {
        for (std::size_t a = 0; a < statement.arguments.size(); ++a) {
            const WrittenExpression& argument = statement.arguments[a];
            if (argument.expression.steps.size() == 1 &&
                std::ranges::count(argument.references, name, &Reference::name) > 0 &&
                statement.domains()[a] != Domain::Real) {
                return statement.domains()[a];
            }
        }
    }
    return Domain::Real;
}

/// Null while the text has a fault.
std::shared_ptr<const ModelNotation> notationIfAny(const Scene& scene) {
    try {
        return notationOf(scene);
    } catch (const InputError&) {
        return nullptr;
    }
}

}  // namespace

std::string sliderNameOf(const WrittenNumber& number) {
    return number.isConstant ? number.name : "number_" + number.name;
}

ParamSpecs numberSliders(const Scene& scene) {
    const std::shared_ptr<const ModelNotation> notation = notationIfAny(scene);
    std::vector<WrittenNumber> numbers = notation ? notation->numbers : std::vector<WrittenNumber>{};
    const Numbers typed = scene[own::typedNumbers].size() == numbers.size()
                              ? scene[own::typedNumbers]
                              : transformed(numbers, &WrittenNumber::value);
    ParamSpecs specs;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const bool hasSpread = !numbers[i].isConstant && i + 1 < numbers.size() && numbers[i].label == "mean" &&
                               numbers[i + 1].owner == numbers[i].owner && numbers[i + 1].domain == Domain::Positive;
        if (numbers[i].isConstant) {
            numbers[i].domain = domainOfConstant(*notation, numbers[i].owner);
        }
        specs.push_back(sliderFor(numbers[i], typed[i], hasSpread ? typed[i + 1] : 0));
        specs.back().hasControl = i < mostSliders;
        if (i > 0 && numbers[i - 1].label == "low" && numbers[i].label == "high" && typed[i - 1] < typed[i]) {
            // The two ends of a uniform distribution cannot cross.
            const Interval ends{typed[i - 1], typed[i]};
            specs[i - 1].slider = {ends.at(-1), ends.at(0.45)};
            specs[i].slider = {ends.at(0.55), ends.at(3)};
        }
    }
    return specs;
}

void matchSlidersAndText(Scene& scene, const Scene& before, const Parameters& given) {
    const std::vector<WrittenNumber> numbers = notationOf(scene)->numbers;
    if (given.contains(own::typedNumbers.name)) {
        scene.parameters[own::typedNumbers.name] = own::typedNumbers.checked(given.at(own::typedNumbers.name));
    } else if (scene[own::model] != before[own::model]) {
        scene.set(own::typedNumbers(transformed(numbers, &WrittenNumber::value)));
    }
    const ParamSpecs sliders = numberSliders(scene);
    std::string text = scene[own::model];
    for (std::size_t i = numbers.size(); i-- > 0;) {
        const auto moved = given.find(sliders[i].name);
        const double value =
            moved == given.end() ? numbers[i].value : std::get<double>(sliders[i].checked(moved->second));
        if (value != numbers[i].value) {
            text.replace(numbers[i].start, numbers[i].length, fmt::format("{}", value));
        }
        scene.parameters[sliders[i].name] = value;
    }
    scene.set(own::model(text));
}

}  // namespace credence::labs::model
