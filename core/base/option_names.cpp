#include "core/base/option_names.h"

#include <atomic>

namespace credence {
namespace {

std::atomic<MessagePlace> placeOfMessages = MessagePlace::CommandLine;

struct OptionField {
    std::string_view name;
    std::string_view label;
    bool takesSameValue = true;  ///< False for a menu of columns, whose entries are not spelled as the flag's values.
};

constexpr std::array<OptionField, 17> optionFields{{
    {.name = "sheet", .label = "Sheet"},
    {.name = "header", .label = "Header line"},
    {.name = "lines", .label = "Lines"},
    {.name = "separator", .label = "Separator"},
    {.name = "decimal", .label = "Decimal mark"},
    {.name = "missing", .label = "Missing"},
    {.name = "encoding", .label = "Encoding"},
    {.name = "case", .label = "Letter case"},
    {.name = "text", .label = "Text columns"},
    {.name = "x", .label = "Input x", .takesSameValue = false},
    {.name = "y", .label = "Target y", .takesSameValue = false},
    {.name = "errors", .label = "Error bars", .takesSameValue = false},
    {.name = "across", .label = "Across"},
    {.name = "down", .label = "Down"},
    {.name = "label", .label = "Labels"},
    {.name = "panel", .label = "Panel"},
    {.name = "size", .label = "Size"},
}};

/// `option` is a flag without its dashes, and perhaps a value after a space or an equals sign.
std::string optionOnScreen(std::string_view option) {
    const std::size_t nameEnd = option.find_first_of(" =");
    const OptionField& field = findNamed(optionFields, option.substr(0, nameEnd), "option");
    if (nameEnd == std::string_view::npos || !field.takesSameValue) {
        return fmt::format("“{}”", field.label);
    }
    const std::string_view value = option.substr(nameEnd + 1);
    return fmt::format("{} in “{}”", value.empty() ? "a lone comma" : value, field.label);
}

}  // namespace

void setMessagePlace(MessagePlace place) {
    placeOfMessages = place;
}

MessagePlace messagePlace() {
    return placeOfMessages;
}

std::string optionLabel(std::string_view name) {
    return std::string(findNamed(optionFields, name, "option").label);
}

std::string withOptionsNamed(std::string_view sentence) {
    constexpr std::string_view opening = "[--";
    std::string named;
    for (std::size_t start = sentence.find(opening); start != std::string_view::npos; start = sentence.find(opening)) {
        const std::size_t end = sentence.find(']', start);
        const std::string_view option = sentence.substr(0, end).substr(start + opening.size());
        named += sentence.substr(0, start);
        named += messagePlace() == MessagePlace::Screen ? optionOnScreen(option) : fmt::format("--{}", option);
        sentence.remove_prefix(end + 1);
    }
    return named.append(sentence);
}

}  // namespace credence
