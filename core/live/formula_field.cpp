#include "core/live/formula_field.h"

#include "core/base/formula.h"
#include "core/data/design/model_formula.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

/// With its backquote, if one is open.
std::string lastWord(const std::string& text) {
    return std::ranges::count(text, '`') % 2 == 1
               ? text.substr(text.rfind('`'))
               : std::string(std::find_if_not(text.rbegin(), text.rend(), isNameLetter).base(), text.end());
}

std::vector<Option> completionsOf(const ParamSpec& spec, const std::string& word) {
    const std::string start = asciiLower(word.substr(word.starts_with('`') ? 1 : 0));
    if (word.empty() || parseNumber(word) || std::ranges::count(spec.options, word, &Option::name) > 0) {
        return {};
    }
    if (std::ranges::count(spec.completions, word) > 0) {
        return {};
    }
    std::vector<Option> all = spec.kind == ParamKind::Formula ? spec.options : std::vector<Option>{};
    for (const std::string& whole : word.starts_with('`') ? std::vector<std::string>{} : spec.completions) {
        all.push_back({whole, whole.ends_with('(') ? whole + ")" : whole});
    }
    return filtered(all, [&](const Option& option) { return asciiLower(option.label).starts_with(start); });
}

/// The parts between the plus signs that stand outside parentheses and backquotes.
std::vector<std::string> summandsOf(std::string_view text) {
    return filtered(splitOutsideParentheses(text, "+"), [](const std::string& part) { return part != "1"; });
}

std::string withColumn(const std::string& formula, const std::string& name, std::string_view mode) {
    const std::size_t tilde = formula.find('~');
    const bool responds = mode == "response" || tilde == std::string::npos;
    std::vector<std::string> terms = summandsOf(tilde == std::string::npos ? "" : formula.substr(tilde + 1));
    const auto firstGroup = [&] {
        return std::ranges::find_if(terms, [](const std::string& term) {
            return term.starts_with('(') && term.find('|') != std::string::npos;
        });
    };
    const auto remove = [&](const std::string& term) {
        return std::erase_if(terms, [&](const std::string& other) {
                   return replaced(other, " ", "") == replaced(term, " ", "");
               }) > 0;
    };
    const bool had = remove(name);
    if (responds) {
        remove("(1 | " + name + ")");
    } else if (mode == "group") {
        if (const std::string group = "(1 | " + name + ")"; !remove(group)) {
            terms.push_back(group);
        }
    } else if (mode == "cross" && firstGroup() != terms.begin()) {
        *(firstGroup() - 1) += " * " + name;
    } else if (!had || mode == "cross") {
        terms.insert(firstGroup(), name);
    }
    return (responds ? name : std::string(trimmed(formula.substr(0, tilde)))) + " ~ " +
           (terms.empty() ? "1" : joined(terms, " + "));
}

}  // namespace

bool FormulaField::followsEachKey(const Scene& scene, const ParamSpec& spec) {
    // A program holds all its numbers in its text. In other fields, a half-typed name would discard that name's slider.
    // The check of a program reads every row, so on a long table it would slow the typing down.
    constexpr std::size_t mostRows = 5000;
    return spec.isProgram && (!scene.data || scene.data->size() <= mostRows);
}

bool FormulaField::completes(const ParamSpec& spec) const {
    return (after.empty() || !isNameLetter(after.front())) && !completionsOf(spec, lastWord(before)).empty();
}

std::vector<Option> FormulaField::offers(const ParamSpec& spec) const {
    std::vector<Option> all = completes(spec) ? completionsOf(spec, lastWord(before)) : spec.options;
    all.resize(std::min(all.size(), mostOffers));
    return all;
}

FormulaField FormulaField::with(const ParamSpec& spec, const std::string& offer, std::string_view mode) const {
    if (completes(spec)) {
        return {before.substr(0, before.size() - lastWord(before).size()) + offer, after};
    }
    if (spec.kind == ParamKind::Typed) {
        return {offer};
    }
    const std::string_view left = trimmed(before);
    const std::string_view right = trimmed(after);
    const bool awaitsName = !left.empty() && std::string_view("~+-*/:|(").find(left.back()) != std::string::npos &&
                            (right.empty() || std::string_view("+)|").find(right.front()) != std::string::npos);
    return awaitsName ? FormulaField{before + offer, after} : FormulaField{withColumn(before + after, offer, mode)};
}

std::string FormulaField::faultIn(const Scene& scene, const ParamSpec& spec) const {
    try {
        const bool isEmpty = trimmed(before + after).empty();
        refuseIf(isEmpty && spec.kind == ParamKind::Formula,
                 "Type a formula, such as y ~ x, or click the response below.");
        const Scene next = edited(scene, SetParameters{{{spec.name, before + after}}});
        // Where empty text stands for a default, the default would appear in the field as the user begins to type.
        refuseIf(isEmpty && !trimmed(valueText(next.value(spec.name))).empty(),
                 "The field is empty. The plots keep the last valid model until you type another.");
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace credence
