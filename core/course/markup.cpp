#include "core/course/markup.h"

#include "core/course/spans.h"

namespace credence {

namespace {

/// Takes "{…}" off the front of `rest`, and gives what was inside.
std::string_view takeArgument(std::string_view& rest) {
    rest = trimmed(rest);
    const auto end = rest.find('}');
    if (!rest.starts_with('{') || end == std::string_view::npos) {
        throw InputError(R"(A term is written \term{panel/layer}{value}{maths}; the value may be empty.)");
    }
    const std::string_view inside = rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
    return trimmed(inside);
}

std::string splitTerms(std::string_view formula, std::vector<Term>& terms) {
    constexpr std::string_view command = R"(\term{)";
    std::string source;
    for (auto at = formula.find(command); at != std::string_view::npos; at = formula.find(command)) {
        source.append(formula.substr(0, at + command.size())).append(std::to_string(terms.size()) + "}");
        formula.remove_prefix(at + command.size() - 1);
        const std::string mark(takeArgument(formula));
        terms.push_back({mark, Reading::parse(takeArgument(formula))});
        std::string_view maths = formula;
        takeArgument(maths);
    }
    return std::string(trimmed(source.append(formula)));
}

std::string wordsWithReadings(std::string_view text, const std::function<std::string(const Reading&)>& textOf) {
    std::string result;
    while (!text.empty()) {
        const auto end = text.starts_with('{') ? text.find_first_of("{}", 1) : std::string_view::npos;
        if (text.starts_with("{{") || text.starts_with("}}")) {
            result += text.front();
            text.remove_prefix(2);
        } else if (end != std::string_view::npos && text[end] == '}' && end > 1) {
            result += textOf(Reading::parse(text.substr(1, end - 1)));
            text.remove_prefix(end + 1);
        } else {
            result += text.front();
            text.remove_prefix(1);
        }
    }
    return result;
}

}  // namespace

Reading Reading::parse(std::string_view text) {
    text = trimmed(text);
    const std::size_t size = text.size();
    if (size > 2 && text[size - 2] == ':' && text.back() >= '0' && text.back() <= '9') {
        return {std::string(trimmed(text.substr(0, size - 2))), text.back() - '0'};
    }
    return {std::string(text)};
}

std::string Reading::format(double value) const {
    if (decimals >= 0 && std::abs(value) < 1e6) {
        return formatToResolution(value, std::pow(10.0, -decimals));
    }
    std::string text = formatNumber(value);
    // A setting such as 20 or 0.5 reads as it was typed.
    if (roundToDigits(value, 3) == value && text.find('.') != std::string::npos &&
        text.find("×") == std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) {
            text.pop_back();
        }
    }
    return text;
}

std::string withReadings(std::string_view text, const std::function<std::string(const Reading&)>& textOf) {
    std::string result;
    for (const Span& span : spansOf(text)) {
        result += span.isMaths() ? std::string(span.whole) : wordsWithReadings(span.whole, textOf);
        std::ranges::for_each(valuesOf(span.isMaths() ? span.content : ""), textOf);
    }
    return result;
}

std::vector<Term> checkedTerms(std::string_view formula) {
    std::vector<Term> terms;
    splitTerms(formula, terms);
    return terms;
}

std::vector<Term> termsOf(std::string_view formula) {
    try {
        return checkedTerms(formula);
    } catch (const InputError&) {
        return {};
    }
}

std::string withValues(std::string_view formula, const std::function<std::string(const Reading&)>& textOf) {
    constexpr std::string_view command = R"(\value{)";
    std::string result;
    for (auto at = formula.find(command);
         at != std::string_view::npos && formula.find('}', at) != std::string_view::npos; at = formula.find(command)) {
        result += formula.substr(0, at);
        formula.remove_prefix(at + command.size() - 1);
        result += textOf(Reading::parse(takeArgument(formula)));
    }
    return result.append(formula);
}

std::vector<Reading> valuesOf(std::string_view formula) {
    std::vector<Reading> values;
    withValues(formula, [&](const Reading& reading) { return values.emplace_back(reading).expression; });
    return values;
}

std::string typesetSource(std::string_view formula) {
    int count = 0;
    const std::string source = withValues(formula, [&](const Reading& reading) {
        return fmt::format(R"(\value{{{}}}{{00.{}}})", count++,
                           std::string(reading.decimals < 0 ? 2 : reading.decimals, '0'));
    });
    std::vector<Term> terms;
    return termsOf(source).empty() ? std::string(trimmed(source)) : splitTerms(source, terms);
}

std::vector<std::string> expressionsOf(const LessonStep& step) {
    std::vector<std::string> expressions;
    const auto note = [&](const Reading& reading) {
        if (!reading.expression.empty()) {
            expressions.push_back(reading.expression);
        }
        return std::string();
    };
    eachText(step,
             [&](const char* key, const std::string& text) { withReadings(hasReadings(step, key) ? text : "", note); });
    for (const std::string& formula : formulasOf(step)) {
        for (const Term& term : termsOf(formula)) {
            note(term.value);
        }
        std::ranges::for_each(valuesOf(formula), note);
    }
    note({step.ask.isComputed() ? step.ask.answer : ""});
    return expressions;
}

std::vector<std::string> formulasOf(const LessonStep& step) {
    return filtered(concatenated({step.formula}, transformed(step.why, &WhyLine::maths)),
                    [](const std::string& formula) { return !formula.empty(); });
}

std::vector<std::string> mathsOf(const LessonStep& step) {
    std::vector<std::string> all = formulasOf(step);
    eachText(step, [&](const char* /*key*/, const std::string& text) {
        for (const Span& span : filtered(spansOf(text), &Span::isMaths)) {
            appendOnce(all, span.formula());
        }
    });
    return all;
}

std::vector<std::string> imagesOf(const LessonStep& step) {
    std::vector<std::string> names;
    eachText(step, [&](const char* /*key*/, const std::string& text) {
        for (const Span& span : spansOf(text)) {
            if (span.kind == Span::Kind::Picture) {
                appendOnce(names, std::string(span.content));
            }
        }
    });
    return names;
}

}  // namespace credence
