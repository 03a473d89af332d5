#include "core/scene/scene_toml.h"

namespace credence {
namespace {

/// toml++ limits the nesting of values but not of dotted keys, and would run out of stack. No key is that long, and a
/// list of numbers has commas.
void refuseLongKeys(std::string_view text) {
    constexpr int mostDots = 200;
    int dots = 0;
    char quote = 0;
    std::size_t line = 1;
    for (const char letter : text) {
        line += letter == '\n' ? 1 : 0;
        dots = letter == '\n' || (quote == 0 && letter == ',') ? 0 : dots + (letter == '.' && quote == 0 ? 1 : 0);
        if (letter == '\n' || letter == quote) {
            quote = 0;
        } else if (quote == 0 && (letter == '"' || letter == '\'')) {
            quote = letter;
        }
        if (dots > mostDots) {
            throw InputError(fmt::format("line {}: a key is nested too deeply.", line), ErrorCode::Syntax);
        }
    }
}

/// How many bytes at its start are lines like "    [1, 2],", if a closing bracket follows them; or else none.
std::size_t plainRowsAt(std::string_view text) {
    for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string_view::npos; start = end + 1) {
        const std::string_view line = trimmed(text.substr(start, end - start));
        if (!line.starts_with('[') || !line.ends_with("],")) {
            return line == "]" ? start : 0;
        }
    }
    return 0;
}

/// By the line of their key.
using RowTexts = std::map<std::size_t, std::string_view>;

void fillRows(toml::node& node, RowTexts& texts) {
    if (toml::array* list = node.as_array(); list != nullptr && list->is_array_of_tables()) {
        std::ranges::for_each(*list, [&](toml::node& item) { fillRows(item, texts); });
    } else if (toml::table* table = node.as_table()) {
        for (auto&& [key, value] : *table) {
            if (const auto text = texts.find(value.source().begin.line);
                text != texts.end() && key == "rows" && value.is_string()) {
                value.as_string()->get() = text->second;
                texts.erase(text);
            }
            fillRows(value, texts);
        }
    }
}

}  // namespace

bool hasComments(std::string_view text) {
    std::string_view closing;  // of the string that is open
    while (!text.empty()) {
        std::size_t step = 1;
        if (closing.empty() && text.front() == '#') {
            return true;
        }
        if (closing.empty() && (text.front() == '"' || text.front() == '\'')) {
            closing = text.substr(0, text.starts_with(std::string(3, text.front())) ? 3 : 1);
            step = closing.size();
        } else if (!closing.empty() && text.starts_with(closing)) {
            step = std::exchange(closing, {}).size();
        } else if (closing.starts_with('"') && text.front() == '\\') {
            step = 2;
        }
        text.remove_prefix(std::min(step, text.size()));
    }
    return false;
}

toml::table parseToml(std::string_view text) {
    refuseLongKeys(text);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw LineError(error.source().begin.line, fmt::format("{}.", error.description()), ErrorCode::Syntax);
    }
}

toml::table parseWithRowsAsText(std::string_view text) {
    constexpr std::string_view opening = "\nrows = [";
    std::string outline;  // with as many lines
    RowTexts texts;
    std::size_t line = 1;
    std::string_view rest = text;
    for (auto at = rest.find(opening); at != std::string_view::npos; at = rest.find(opening)) {
        const std::string_view before = rest.substr(0, at + opening.size());
        rest.remove_prefix(before.size());
        outline += before;
        line += std::ranges::count(before, '\n');
        const std::size_t lineFeed = rest.starts_with('\n') ? 1 : 0;
        const std::size_t first = rest.starts_with("\r\n") ? 2 : lineFeed;
        if (const std::string_view rows = rest.substr(first, first == 0 ? 0 : plainRowsAt(rest.substr(first)));
            !rows.empty()) {
            const auto count = static_cast<std::size_t>(std::ranges::count(rows, '\n')) + 1;
            texts[std::exchange(line, line + count)] = rows;
            outline.back() = '\'';
            outline.append("'").append(count, '\n');
            rest.remove_prefix(rest.find(']', first + rows.size()) + 1);
        }
    }
    toml::table root = parseToml(outline.append(rest));
    fillRows(root, texts);
    // Any that is left stood inside a string.
    return texts.empty() ? std::move(root) : parseToml(text);
}

}  // namespace credence
