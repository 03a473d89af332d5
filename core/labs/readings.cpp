#include "core/labs/readings.h"

#include <cmath>
#include <regex>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/labs/data_parameters.h"
#include "core/scene/formula.h"
#include "core/scene/toy_data.h"

namespace credence {

namespace {

/// A name, with what follows it in brackets.
struct Reference {
    std::string name;
    std::string place;  // empty, or numbers and parameters with commas between
    std::size_t index = 0;
};

double evaluated(std::string expression, const std::function<double(const Reference&)>& valueOf) {
    static const std::regex pattern(
        R"(\b(?!(?:sqrt|exp|log|abs|min|max|pi)\b)([a-z]\w*)(?:\(([^()]*)\))?(?:\[(\d{1,6})\])?)");
    if (expression.size() > 200) {
        throw InputError("The limit of a live figure is 200 characters.");
    }
    std::string arithmetic;
    for (std::smatch match; std::regex_search(expression, match, pattern); expression = match.suffix()) {
        const double value = valueOf({match[1], match[2], match[3].matched ? std::stoul(match[3]) : 0});
        arithmetic += match.prefix().str() +
                      (std::isinf(value) ? fmt::format("({}/0)", value > 0 ? 1 : -1) : fmt::format("({})", value));
    }
    return compileFormula(arithmetic + expression)(0);
}

bool isNumeric(const Scene& scene, const std::string& name) {
    return scene.has(name) && std::holds_alternative<double>(scene.value(name));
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

/// Rows follow one another.
Numbers flattened(const ResultValue& value) {
    return std::visit(
        Overloaded{[](double number) { return Numbers{number}; }, [](const Numbers& list) { return list; },
                   [](const std::vector<Numbers>& rows) {
                       Numbers all;
                       for (const Numbers& row : rows) {
                           all.insert(all.end(), row.begin(), row.end());
                       }
                       return all;
                   }},
        value);
}

}  // namespace

void checkExpression(const std::string& expression, const Scene& scene) {
    std::vector<std::string> known = namesOf(findLab(scene.lab).info().results);
    known.emplace_back("truth");
    for (const auto& entry : scene.parameters) {
        if (isNumeric(scene, entry.first)) {
            known.push_back(entry.first);
        }
    }
    evaluated(expression, [&](const Reference& reference) {
        if (std::ranges::count(known, reference.name) == 0) {
            throw InputError(unknownName("figure", reference.name, known));
        }
        placesOf(reference, scene);
        return 1.0;
    });
}

Readings readingsOf(const std::vector<std::string>& expressions, const Scene& scene, const Run& run) {
    std::map<Places, Results> known;
    const auto valueOf = [&](const Reference& reference) {
        const Places at = placesOf(reference, scene);
        if (isNumeric(scene, reference.name) && !at) {
            return scene.number(reference.name);
        }
        if (reference.name == "truth" && at && findLab(scene.lab).info().data == DataShape::Curve &&
            isSynthetic(scene)) {
            return ToyGenerator::of(scene)->truth(at->front());
        }
        if (run.stage(scene) == Run::Stage::Fitting) {
            throw InputError("Results wait for the end of training.");
        }
        if (!known.contains(at)) {
            known[at] = run.results(scene, at);
        }
        const auto result = std::ranges::find(known[at], reference.name, &Results::value_type::first);
        const Numbers numbers = result == known[at].end() ? Numbers{} : flattened(result->second);
        if (reference.index >= numbers.size()) {
            throw InputError("This scene has no such result.");
        }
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
