#include "core/data/tables/reading_rules.h"

#include "core/base/option_names.h"
#include "core/base/scanner.h"

namespace credence {
namespace {

std::optional<std::size_t> lineNumber(std::string_view text) {
    Scanner digits{trimmed(text)};
    const int number = digits.takeNumber(1, 9);
    return number < 0 || !digits.rest.empty() ? std::nullopt : std::optional<std::size_t>(number);
}

void takeLines(ReadingRules& rules, const std::string& text) {
    const auto colon = text.find(':');
    const std::string_view from = trimmed(std::string_view(text).substr(0, colon));
    const std::string_view to = trimmed(std::string_view(text).substr(colon + 1));
    rules.firstLine = from.empty() ? 1 : lineNumber(from).value_or(0);
    rules.lastLine = to.empty() ? std::nullopt : std::optional(lineNumber(to).value_or(0));
    if (colon == std::string::npos || rules.firstLine == 0 || rules.lastLine.value_or(SIZE_MAX) < rules.firstLine) {
        throw InputError(worded("[--lines] must be FROM:TO, counted from 1, as in 5:40 or 5:, not ") + inQuotes(text) +
                         ".");
    }
}

char separatorNamed(const std::string& text) {
    static const std::map<std::string, char> words{{"tab", '\t'},        {"\\t", '\t'},      {"space", spaceSeparator},
                                                   {"comma", ','},       {"semicolon", ';'}, {"bar", '|'},
                                                   {"none", noSeparator}};
    if (const auto word = words.find(asciiLower(text)); word != words.end()) {
        return word->second;
    }
    if (text.size() != 1 || text == "\"" || text == "\n") {
        throw InputError(worded("[--separator] must be one character, or tab, space or none, not ") + inQuotes(text) +
                         ".");
    }
    return text.front();
}

DecimalMark markNamed(const std::string& text) {
    const std::string word = asciiLower(trimmed(text));
    if (word != "." && word != "," && word != "point" && word != "comma") {
        throw InputError(worded("[--decimal] must be . or , and not ") + inQuotes(text) + ".");
    }
    return word == "." || word == "point" ? DecimalMark::Point : DecimalMark::Comma;
}

LetterCase letterCaseNamed(const std::string& text) {
    const std::string word = asciiLower(trimmed(text));
    if (word != "keep" && word != "fold") {
        throw InputError(worded("[--case] must be keep or fold, not ") + inQuotes(text) + ".");
    }
    return word == "keep" ? LetterCase::Keep : LetterCase::Fold;
}

}  // namespace

ReadingRules ReadingRules::parse(const TypedRules& typed) {
    ReadingRules rules;
    for (const auto& [name, text] : typed) {
        if (name == "sheet") {
            rules.sheet = text;
        } else if (name == "header") {
            rules.headerLine = lineNumber(text);
            if (!rules.headerLine) {
                throw InputError(worded("[--header] must be a line's number, or 0 for none, not ") + inQuotes(text) +
                                 ".");
            }
        } else if (name == "lines") {
            takeLines(rules, text);
        } else if (name == "separator") {
            rules.separator = separatorNamed(text);
        } else if (name == "decimal") {
            rules.decimal = markNamed(text);
        } else if (name == "missing") {
            rules.missing = splitList(asciiLower(text));
        } else if (name == "encoding") {
            rules.encoding = trimmed(text);
        } else if (name == "case") {
            rules.letterCase = letterCaseNamed(text);
        } else if (name == "text") {
            rules.textColumns = text;
        }
    }
    return rules;
}

ReadingRules ReadingRules::parseForMoreRows(TypedRules typed) {
    std::erase_if(typed, [](const auto& rule) {
        return rule.first != "encoding" && rule.first != "case" && rule.first != "missing";
    });
    return parse(typed);
}

ReadingRules ReadingRules::formOnly() const {
    ReadingRules form = *this;
    form.sheet.clear();
    form.firstLine = 1;
    form.lastLine.reset();
    form.textColumns.clear();
    return form;
}

bool ReadingRules::isMissing(std::string_view cell) const {
    if (!missing || cell.empty()) {
        return isUsuallyMissing(cell);
    }
    // The code −999 also stands for −999.0.
    const auto valueOf = [&](std::string_view text) {
        const auto number = readNumber(text, decimal.value_or(DecimalMark::Point));
        return number || decimal ? number : readNumber(text, DecimalMark::Comma);
    };
    const std::string lower = asciiLower(cell);
    return std::ranges::any_of(*missing, [&](const std::string& code) {
        const auto number = parseNumber(code);
        return code == lower || (number && number == valueOf(cell));
    });
}

}  // namespace credence
