#include <QString>
#include <cmath>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/table.h"

namespace credence {
namespace {

using Indices = std::vector<std::size_t>;

QString comparable(const std::string& name) {
    return QString::fromStdString(name).normalized(QString::NormalizationForm_KC).simplified().toCaseFolded();
}

std::size_t columnNamed(const Table& table, const std::string& name) {
    if (const auto found = findColumn(table, name)) {
        return *found;
    }
    throw InputError(
        fmt::format("In {}: {}", inQuotes(table.name), unknownName("column", name, namesOf(table.columns))));
}

[[noreturn]] void refuseTooFew(const Table& table, std::size_t needed) {
    const auto text = std::ranges::find(table.columns, ColumnType::Text, &TableColumn::type);
    throw InputError(fmt::format("{} has {}, and this needs {}{}", inQuotes(table.name),
                                 counted(numericColumnCount(table), "numeric column"), needed,
                                 text == table.columns.end() ? "." : "; " + text->fault));
}

}  // namespace

Indices chosenColumns(const Table& table, const ColumnChoice& choice, std::size_t inputCount) {
    if (!choice.inputs.empty() && choice.inputs.size() != inputCount) {
        throw InputError(
            fmt::format("This lab takes {}, not {}.", counted(inputCount, "input column"), choice.inputs.size()));
    }
    Indices chosen;
    for (const std::string& name : choice.inputs) {
        chosen.push_back(columnNamed(table, name));
    }
    Indices free;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (table.columns[i].isNumeric() && std::ranges::count(chosen, i) == 0) {
            free.push_back(i);
        }
    }
    if (choice.target.empty() && free.empty()) {
        refuseTooFew(table, inputCount + 1);
    }
    // A date is seldom what one wants to predict.
    const auto number = std::find_if(free.rbegin(), free.rend(),
                                     [&](std::size_t i) { return table.columns[i].type == ColumnType::Number; });
    const std::size_t target = !choice.target.empty()  ? columnNamed(table, choice.target)
                               : number != free.rend() ? *number
                                                       : free.back();
    std::erase(free, target);
    if (chosen.size() + free.size() < inputCount) {
        refuseTooFew(table, inputCount + 1);
    }
    chosen.insert(chosen.end(), free.begin(), free.begin() + static_cast<std::ptrdiff_t>(inputCount - chosen.size()));
    chosen.push_back(target);
    return chosen;
}

std::size_t numericColumnCount(const Table& table) {
    return std::ranges::count_if(table.columns, &TableColumn::isNumeric);
}

std::optional<std::size_t> findColumn(const Table& table, const std::string& nameOrPosition) {
    const auto& columns = table.columns;
    auto found = std::ranges::find(columns, nameOrPosition, &TableColumn::name);
    if (found == columns.end()) {
        found = std::ranges::find(columns, comparable(nameOrPosition),
                                  [](const TableColumn& column) { return comparable(column.name); });
    }
    if (found != columns.end()) {
        return found - columns.begin();
    }
    const double position = parseNumber(nameOrPosition).value_or(0);
    if (position < 1 || position > static_cast<double>(columns.size()) || position != std::floor(position)) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(position) - 1;
}

LoadedData selectData(const Table& table, const ColumnChoice& choice, std::size_t inputCount) {
    LoadedData loaded{.data = {.source = table.name}, .warnings = table.warnings};
    std::vector<Column> columns;
    for (const std::size_t index : chosenColumns(table, choice, inputCount)) {
        const TableColumn& column = table.columns[index];
        if (!column.fault.empty()) {
            throw InputError(fmt::format("In {}, {}", inQuotes(table.name), column.fault));
        }
        if (column.values.empty()) {
            throw InputError(fmt::format("In {}, column {} is empty.", inQuotes(table.name), inQuotes(column.name)));
        }
        if (!column.warning.empty()) {
            loaded.warnings.push_back(column.warning);
        }
        columns.push_back({column.name, column.values});
    }
    Indices complete;
    for (std::size_t row = 0; row < table.rows; ++row) {
        if (std::ranges::none_of(columns, [&](const Column& column) { return std::isnan(column.values[row]); })) {
            complete.push_back(row);
        }
    }
    if (complete.empty()) {
        throw InputError(fmt::format("Every row of {} has a missing value in a used column.", inQuotes(table.name)));
    }
    loaded.skippedRows = table.rows - complete.size();
    if (loaded.skippedRows > 0) {
        loaded.warnings.push_back(fmt::format("Skipped {} of {} with a missing value.",
                                              counted(loaded.skippedRows, "row"), inQuotes(table.name)));
    }

    loaded.data.target = std::move(columns.back());
    columns.pop_back();
    loaded.data.inputs = std::move(columns);
    loaded.data = loaded.data.select(complete);
    loaded.data.frame = frameAround(loaded.data);
    return loaded;
}

}  // namespace credence
