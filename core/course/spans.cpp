#include "core/course/spans.h"

#include "core/base/label_text.h"

namespace credence {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool isSpaceAt(std::string_view text, std::size_t at) {
    return at >= text.size() || std::isspace(static_cast<unsigned char>(text[at])) != 0;
}

/// The next dollar without a backslash, within the paragraph.
std::size_t nextDollar(std::string_view text, std::size_t at) {
    for (; at < text.size() && !text.substr(at).starts_with("\n\n"); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '$') {
            return at;
        }
    }
    return nowhere;
}

std::optional<Span> mathsAt(std::string_view text) {
    if (text.starts_with("$$")) {
        const auto end = nextDollar(text, 2);
        const bool closed = end != nowhere && end > 2 && text.substr(end).starts_with("$$");
        return closed ? std::optional(Span{Span::Kind::Displayed, text.substr(0, end + 2), text.substr(2, end - 2)})
                      : std::nullopt;
    }
    const auto end = isSpaceAt(text, 1) ? nowhere : nextDollar(text, 1);
    const bool closed = end != nowhere && !isSpaceAt(text, end - 1) &&
                        (end + 1 == text.size() || std::isdigit(static_cast<unsigned char>(text[end + 1])) == 0);
    return closed ? std::optional(Span{Span::Kind::Inline, text.substr(0, end + 1), text.substr(1, end - 1)})
                  : std::nullopt;
}

/// The span that the text starts with, unless that is words.
std::optional<Span> spanAt(std::string_view text) {
    if (text.starts_with('$')) {
        return mathsAt(text);
    }
    if (text.starts_with('`')) {
        const std::string_view fence = text.substr(0, text.find_first_not_of('`'));
        const auto end = text.find(fence, fence.size());
        return Span{Span::Kind::Code, text.substr(0, end == nowhere ? fence.size() : end + fence.size())};
    }
    if (!text.starts_with("[[") && !text.starts_with("![")) {
        return std::nullopt;
    }
    const auto bracket = text.find_first_of("[]\n", 2);
    const std::string_view rest = text.substr(std::min(bracket, text.size()));
    if (text.starts_with("[[") && rest.starts_with("]]") && bracket > 2) {
        return Span{Span::Kind::Term, text.substr(0, bracket + 2), text.substr(2, bracket - 2)};
    }
    if (const auto end = rest.find_first_of(")\n");
        text.starts_with('!') && rest.starts_with("](") && end != nowhere && rest[end] == ')') {
        return Span{Span::Kind::Picture, text.substr(0, bracket + end + 1), trimmed(rest.substr(2, end - 2))};
    }
    return std::nullopt;
}

}  // namespace

std::vector<Span> spansOf(std::string_view text) {
    std::vector<Span> spans;
    std::size_t words = 0;
    const auto takeWords = [&] {
        if (words > 0) {
            spans.push_back({Span::Kind::Words, text.substr(0, words)});
        }
        text = text.substr(std::min(std::exchange(words, 0), text.size()));
    };
    while (words < text.size()) {
        if (const auto span = spanAt(text.substr(words))) {
            takeWords();
            spans.push_back(*span);
            text.remove_prefix(span->whole.size());
        } else {
            words += text[words] == '\\' || text.substr(words).starts_with("$$") ? 2 : 1;
        }
    }
    takeWords();
    return spans;
}

std::vector<std::size_t> bulletStarts(std::string_view text) {
    std::vector<std::size_t> starts;
    for (const Span& span : spansOf(text)) {
        const auto first = static_cast<std::size_t>(span.whole.data() - text.data());
        for (std::size_t at = first; span.kind == Span::Kind::Words && at < first + span.whole.size(); ++at) {
            if (at > 0 && text[at - 1] != '\n') {
                continue;
            }
            const std::size_t sign = std::min(text.find_first_not_of("0123456789", at), text.size() - 1);
            if (std::string_view(sign == at ? "-*+" : ".)").find(text[sign]) != nowhere && isSpaceAt(text, sign + 1)) {
                starts.push_back(at);
            }
        }
    }
    return starts;
}

std::string withPlainDollars(std::string_view text) {
    const auto isMoreThanWords = [](const Span& span) { return span.isMaths() || span.kind == Span::Kind::Term; };
    if (std::ranges::none_of(spansOf(text), isMoreThanWords)) {
        return std::string(text);
    }
    std::string escaped;
    for (const Span& span : spansOf(text)) {
        const std::string whole(span.whole);
        escaped += span.kind == Span::Kind::Code
                       ? whole
                       : replaced(replaced(replaced(whole, "\\$", "$"), "$", "\\$"), "[[", "[\\[");
    }
    return escaped;
}

std::string plainWords(std::string_view text) {
    std::string plain;
    for (const Span& span : spansOf(text)) {
        if (span.kind == Span::Kind::Picture) {
            plain += span.whole.substr(2, span.whole.find(']') - 2);
        } else {
            const std::string words = span.kind == Span::Kind::Term
                                          ? std::string(span.content)
                                          : replaced(replaced(std::string(span.whole), "**", ""), "\\$", "$");
            plain += span.isMaths() ? mathsInPlainLetters(span.content) : words;
        }
    }
    return plain;
}

}  // namespace credence
