#include "core/course/readings.h"

#include "core/base/formula.h"
#include "core/base/scanner.h"
#include "core/engine/data_parameters.h"

namespace credence {

namespace {

/// A name, with what follows it in brackets.
struct Reference {
    std::string name;
    std::string place;  // empty, or numbers and parameters with commas between
    std::size_t index = 0;
};

/// What may follow a name: places in round brackets, and then an index in square ones.
Reference takeReference(std::string name, Scanner& text) {
    Reference reference{std::move(name)};
    if (const auto end = text.rest.find_first_of("()", 1);
        text.rest.starts_with('(') && end != std::string_view::npos && text.rest[end] == ')') {
        reference.place = text.rest.substr(1, end - 1);
        text.rest.remove_prefix(end + 1);
    }
    Scanner indexed = text;
    if (const int index = indexed.take("[") ? indexed.takeNumber(1, 6) : -1; index >= 0 && indexed.take("]")) {
        reference.index = index;
        text = indexed;
    }
    return reference;
}

double evaluated(const std::string& expression, const std::function<double(const Reference&)>& valueOf) {
    static const std::set<std::string> functions{"sqrt", "exp", "log", "abs", "min", "max", "pi"};
    refuseIf(expression.size() > 200, "The limit of a live figure is 200 characters.", ErrorCode::PastLimit);
    std::string arithmetic;
    for (Scanner text{expression}; !text.rest.empty();) {
        const std::string word(text.takeRun("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
        if (word.empty()) {
            arithmetic += text.takeRun(text.rest.substr(0, 1), 1);
        } else if (functions.contains(word) || Scanner::letters.find(word.front()) == std::string_view::npos) {
            arithmetic += word;
        } else {
            const double value = valueOf(takeReference(word, text));
            arithmetic += std::isinf(value) ? fmt::format("({}/0)", value > 0 ? 1 : -1) : fmt::format("({})", value);
        }
    }
    return compileFormula(arithmetic)(0);
}

bool isNumeric(const Scene& scene, const std::string& name) {
    return scene.has(name) && std::holds_alternative<double>(scene.value(name));
}

const std::vector<std::string> dataFigures{"data_x", "data_y", "data_mean"};

Numbers dataFigure(const Scene& scene, const std::string& name) {
    if (!scene.data || (name == "data_x" && scene.data->inputs.empty())) {
        return {};
    }
    Numbers values = name == "data_x" ? scene.data->x() : scene.data->y();
    values.resize(scene.has(param::seen) ? scene[param::seen] : values.size());
    return name == "data_mean"
               ? Numbers{std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())}
               : values;
}

Places placesOf(const Reference& reference, const Scene& scene) {
    Numbers places;
    for (const std::string& word : splitList(reference.place)) {
        const auto number = isNumeric(scene, word) ? scene.number(word) : parseTypedNumber(word);
        if (!number) {
            throw InputError(fmt::format("{} is neither a number nor a parameter.", inQuotes(word)));
        }
        places.push_back(*number);
    }
    return places.empty() ? Places() : places;
}

}  // namespace

void checkExpression(const std::string& expression, const Scene& scene) {
    std::vector<std::string> known = namesOf(findLab(scene.lab).results);
    known.emplace_back("truth");
    append(known, scene.data ? dataFigures : std::vector<std::string>{});
    for (const auto& entry : scene.parameters) {
        if (isNumeric(scene, entry.first)) {
            known.push_back(entry.first);
        }
    }
    evaluated(expression, [&](const Reference& reference) {
        if (std::ranges::count(known, reference.name) == 0) {
            throw InputError(unknownName("figure", reference.name, known), ErrorCode::UnknownName);
        }
        placesOf(reference, scene);
        return 1.0;
    });
}

bool tellsOfTheFit(const std::string& expression, const Scene& scene) {
    bool tells = false;
    try {
        evaluated(expression, [&](const Reference& reference) {
            tells =
                tells || (!isNumeric(scene, reference.name) && std::ranges::count(dataFigures, reference.name) == 0);
            return 1.0;
        });
    } catch (const InputError&) {
        return true;
    }
    return tells;
}

Readings readingsOf(const std::vector<std::string>& expressions, const Pipeline& pipeline) {
    const Scene& scene = pipeline.scene();
    std::map<Places, Results> known;
    const auto valueOf = [&](const Reference& reference) {
        const Places at = placesOf(reference, scene);
        if (isNumeric(scene, reference.name) && !at) {
            return scene.number(reference.name);
        }
        if (reference.name == "truth" && at && findLab(scene.lab).data.value_or(DataSchema{}).isCurve() &&
            scene.data->inputs.size() == 1 && isSynthetic(scene)) {
            return generatorOf(scene)->truth(at->front());
        }
        if (std::ranges::count(dataFigures, reference.name) > 0) {
            const Numbers values = dataFigure(scene, reference.name);
            refuseIf(reference.index >= values.size(), "The data have no such row.");
            return values[reference.index];
        }
        refuseIf(pipeline.stage() == Run::Stage::Fitting, "Results wait for the end of training.");
        if (!known.contains(at)) {
            known[at] = pipeline.results(at);
        }
        const auto result = std::ranges::find(known[at], reference.name, &Results::value_type::first);
        const Numbers numbers = result == known[at].end() ? Numbers{} : flattened(result->second);
        refuseIf(reference.index >= numbers.size(), "This scene has no such result.");
        return numbers[reference.index];
    };
    Readings readings;
    for (const std::string& expression : expressions) {
        try {
            if (const double value = evaluated(expression, valueOf); !std::isnan(value)) {
                readings[expression] = value;
            }
        } catch (const Error&) {
            continue;
        }
    }
    return readings;
}

}  // namespace credence
