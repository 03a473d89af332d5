#include "core/data/tables/text_column.h"

#include <unordered_map>

#include "core/base/cancellation.h"

namespace credence {

namespace {

std::string (*textFolding)(std::string_view) = [](std::string_view text) {
    return joined(splitList(asciiLower(text), ' '), " ");
};

}  // namespace

void setTextFolding(std::string (*fold)(std::string_view)) {
    textFolding = fold;
}

std::string comparable(std::string_view text) {
    return textFolding(text);
}

void labelCells(TableColumn& column, const std::vector<std::string_view>& cells) {
    struct Label {
        std::string_view spelling;
        double code = NAN;
    };
    bool warned = false;
    std::map<std::string, Label> labels;
    std::unordered_map<std::string_view, const Label*> bySpelling;
    for (const std::string_view cell : cells) {
        if (cell.empty() || bySpelling.contains(cell)) {
            continue;
        }
        throwIfCancelled();
        const auto [entry, isNew] = labels.try_emplace(comparable(cell), Label{cell});
        bySpelling[cell] = &entry->second;
        if (!isNew && !std::exchange(warned, true)) {
            column.warnings.push_back(fmt::format("{} and {} in column {} were read as the same.",
                                                  inQuotes(entry->second.spelling), inQuotes(cell),
                                                  inQuotes(column.name)));
        }
    }
    for (auto& entry : labels) {
        entry.second.code = static_cast<double>(column.labels.size());
        column.labels.emplace_back(entry.second.spelling);
    }
    for (const std::string_view cell : cells) {
        column.values.push_back(cell.empty() ? NAN : bySpelling.at(cell)->code);
    }
}

}  // namespace credence
