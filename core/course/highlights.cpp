#include "core/course/highlights.h"

namespace credence {
namespace {

bool isPythonKeyword(std::string_view word) {
    static const std::vector<std::string> keywords = splitList(
        "False None True and as assert break class continue def del elif else except finally for from global if import "
        "in is lambda nonlocal not or pass raise return try while with yield",
        ' ');
    return std::ranges::count(keywords, word) > 0;
}

/// The stretch that the program starts with.
Highlight firstHighlight(std::string_view program, ProgramLanguage language) {
    const bool isPython = language == ProgramLanguage::Python;
    const char first = program.front();
    const auto upTo = [&](const char* kind, std::size_t length) {
        return Highlight{kind, std::string(program.substr(0, std::max<std::size_t>(length, 1)))};
    };
    if (first == '#') {
        return upTo("comment", program.find('\n'));
    }
    if (first == '"' || first == (isPython ? '\'' : '`')) {
        return upTo("plain", std::min(program.find_first_of(std::string{first, '\n'}, 1), program.size() - 1) + 1);
    }
    const bool isNumber = program.find_first_of(isPython ? "0123456789" : "0123456789.") == 0;
    const auto continues = [&](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter >= 128 ||
               (letter == '.' && (isNumber || !isPython));
    };
    const std::size_t length = std::ranges::find_if_not(program, continues) - program.begin();
    if (isNumber) {
        return upTo("number", length);
    }
    if (isPython && isPythonKeyword(program.substr(0, length))) {
        return upTo("keyword", length);
    }
    return upTo(length > 0 && program.substr(length).starts_with('(') ? "call" : "plain", length);
}

}  // namespace

std::vector<Highlight> highlightsOf(std::string_view program, ProgramLanguage language) {
    std::vector<Highlight> all;
    while (!program.empty()) {
        const Highlight next = firstHighlight(program, language);
        program.remove_prefix(next.text.size());
        if (!all.empty() && all.back().kind == next.kind) {
            all.back().text += next.text;
        } else {
            all.push_back(next);
        }
    }
    return all;
}

}  // namespace credence
