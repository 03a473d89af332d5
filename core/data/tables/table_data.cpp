#include "core/data/tables/column_reader.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

/// The complete rows of these columns, the last of which is the target.
LoadedData takeColumns(const Table& table, const std::vector<std::size_t>& chosen, const std::vector<bool>& textAllowed,
                       bool named) {
    LoadedData loaded{.data = {.source = table.name}, .warnings = table.warnings};
    std::vector<Column>& columns = loaded.data.inputs;
    std::vector<std::string> gappy;
    for (const std::size_t index : chosen) {
        TableColumn column = settledColumn(table, index, chosen);
        if (!column.fault.empty() && (column.type != ColumnType::Text || !textAllowed[columns.size()])) {
            throw InputError(fmt::format("In {}, {}", inQuotes(table.name), column.fault));
        }
        if (column.values.empty()) {
            throw InputError(fmt::format("In {}, column {} is empty. Choose another with --x or --y.",
                                         inQuotes(table.name), inQuotes(column.name)));
        }
        if (column.missing > 0) {
            gappy.push_back(inQuotes(column.name));
        }
        append(loaded.warnings, std::move(column.warnings));
        columns.push_back(
            {column.name, std::move(column.values), std::move(column.labels), column.type == ColumnType::Date});
    }
    const auto identifier = named ? std::ranges::find_if(table.columns, isIdentifier) : table.columns.end();
    const Column names =
        identifier == table.columns.end() ? Column{} : Column{"", identifier->values, identifier->labels};
    std::vector<std::size_t> complete;
    for (std::size_t row = 0; row < table.rows; ++row) {
        if (std::ranges::none_of(columns, [&](const Column& column) { return std::isnan(column.values[row]); })) {
            complete.push_back(row);
        }
        if (named) {
            loaded.data.rowNames.push_back(names.values.empty() || std::isnan(names.values[row])
                                               ? std::to_string(row + 1)
                                               : names.textOf(names.values[row]));
        }
    }
    const std::string where =
        (gappy.size() == 1 ? "column " : "columns ") +
        (gappy.size() > 8 ? joined({gappy.begin(), gappy.begin() + 8}, ", ") + " and others" : joined(gappy, ", "));
    if (complete.empty()) {
        throw InputError(fmt::format("Every row of {} has a missing value, in {}. Choose others with --x or --y.",
                                     inQuotes(table.name), where));
    }
    loaded.skippedRows = table.rows - complete.size();
    if (loaded.skippedRows > 0) {
        loaded.warnings.push_back(fmt::format("Skipped {} of {} with a missing value, in {}.",
                                              counted(loaded.skippedRows, "row"), inQuotes(table.name), where));
    }
    loaded.data.target = std::move(columns.back());
    columns.pop_back();
    loaded.data = loaded.data.select(complete);
    return loaded;
}

/// By name, or by position if the table has no names and is as wide as the data.
std::size_t matchingColumn(const Table& test, const Dataset& data, std::size_t index) {
    const std::string& name = data.column(index).name;
    if (test.headerLine == 0 && test.columns.size() == data.inputs.size() + 1 && !findColumn(test, name)) {
        return index;
    }
    const auto found = findColumn(test, name);
    // A name that is a number must not be taken for a position.
    if (!found || (parseNumber(name) && test.columns[*found].name != name)) {
        throw InputError(fmt::format("{} has no column {}, which the data have.", inQuotes(test.name), inQuotes(name)));
    }
    return *found;
}

void appendValues(Column& column, const Column& more) {
    std::map<std::string, double> codes;
    for (const std::string& label : column.labels) {
        codes.emplace(comparable(label), codes.size());
    }
    std::map<double, double> recoded;
    for (const double value : more.values) {
        if (column.isText() && !recoded.contains(value)) {
            const auto [entry, isNew] = codes.try_emplace(comparable(more.textOf(value)), column.labels.size());
            if (isNew) {
                column.labels.push_back(more.textOf(value));
            }
            recoded[value] = entry->second;
        }
        column.values.push_back(column.isText() ? recoded.at(value) : value);
    }
}

}  // namespace

LoadedData selectData(const Table& table, const ColumnChoice& choice, const DataSchema& schema) {
    const std::vector<std::size_t> chosen = chosenColumns(table, choice, schema);
    const bool anyInputs = !schema.inputs;
    std::vector<bool> textAllowed(chosen.size(), anyInputs);
    textAllowed.back() = schema.allowsTextTarget();
    LoadedData loaded = takeColumns(table, chosen, textAllowed, anyInputs);
    for (std::size_t i = 0;
         (anyInputs || schema.target == DataSchema::Target::Class) && choice.inputs.empty() && i < table.columns.size();
         ++i) {
        if (std::ranges::count(chosen, i) == 0 && isIdentifier(table.columns[i])) {
            loaded.warnings.push_back(fmt::format("Column {} identifies the rows, so it is left out of the inputs.",
                                                  inQuotes(table.columns[i].name)));
        } else if (std::ranges::count(chosen, i) == 0 && anyInputs && table.columns[i].isSparse() &&
                   !table.columns[i].values.empty()) {
            loaded.warnings.push_back(
                fmt::format("Column {} is mostly empty, so it is left out; --x or --y can name it.",
                            inQuotes(table.columns[i].name)));
        }
    }
    if (const TableColumn& last = table.columns.back(); choice.target.empty() && last.type == ColumnType::Empty &&
                                                        !last.aliases.empty() && !last.aliases.front().empty()) {
        loaded.warnings.push_back(fmt::format("Column {} is empty, so the target is {}; --y picks another.",
                                              inQuotes(last.name), inQuotes(loaded.data.target.name)));
    }
    loaded.data.frame = frameAround(loaded.data);
    loaded.data = schema.shaped(std::move(loaded.data));
    return loaded;
}

LoadedData appendRows(Dataset data, const Table& table) {
    std::vector<std::size_t> chosen;
    std::vector<bool> textAllowed;
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        chosen.push_back(matchingColumn(table, data, i));
        textAllowed.push_back(data.column(i).isText());
    }
    LoadedData loaded = takeColumns(table, chosen, textAllowed, !data.rowNames.empty());
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        appendValues(data.column(i), loaded.data.column(i));
    }
    data.rowNames.insert(data.rowNames.end(), loaded.data.rowNames.begin(), loaded.data.rowNames.end());
    loaded.data = std::move(data);
    return loaded;
}

LoadedData withTestRows(const Dataset& data, const Table& test) {
    std::vector<std::size_t> training(data.size() - data.testRows);
    std::iota(training.begin(), training.end(), 0);
    LoadedData loaded = appendRows(data.select(training), test);
    loaded.data.testRows = loaded.data.size() - training.size();
    return loaded;
}

}  // namespace credence
