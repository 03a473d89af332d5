#include "core/data/tables/unused_columns.h"

#include "core/base/option_names.h"

namespace credence {
namespace {

constexpr std::size_t mostNamedColumns = 12;

/// "Column 'a' is", or "Columns 'a', 'b' and 'c' are".
std::string columnsAre(const std::vector<std::string>& names) {
    std::vector<std::string> quoted = transformed(names, inQuotes);
    if (quoted.size() == 1) {
        return fmt::format("Column {} is", quoted.front());
    }
    if (quoted.size() > mostNamedColumns) {
        quoted.resize(mostNamedColumns);
        quoted.back() = counted(names.size() - mostNamedColumns + 1, "other");
    }
    return fmt::format("Columns {} and {} are", joined({quoted.begin(), quoted.end() - 1}, ", "), quoted.back());
}

/// The option that names these inputs, in a form that a shell takes. Awkward names give way to their positions.
std::string optionNaming(const Table& table, const std::vector<std::size_t>& inputs) {
    constexpr std::size_t longestList = 80;
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == ',';
    };
    const std::string names = joined(transformed(inputs, [&](std::size_t i) { return table.columns[i].name; }), ",");
    if (names.size() <= longestList && std::ranges::all_of(names, isPlain) &&
        splitList(names).size() == inputs.size()) {
        return "--x " + names;
    }
    return "--x " + joined(transformed(inputs, [](std::size_t i) { return std::to_string(i + 1); }), ",");
}

/// Why a lab that takes every column left this one out; empty if that needs no word.
std::string reasonForLeavingOut(const TableColumn& column, const DataSchema& schema) {
    const std::string name = inQuotes(column.name);
    if (isIdentifier(column)) {
        return fmt::format("Column {} identifies the rows, so it is left out of the inputs.", name);
    }
    if (countsRows(column)) {
        return worded("Column {} counts the rows, so it is left out of the inputs; [--x] can name it.", name);
    }
    if (column.isSparse() && !column.values.empty()) {
        return worded("Column {} is mostly empty, so it is left out; [--x] or [--y] can name it.", name);
    }
    if (schema.settings && column.type == ColumnType::Date) {
        return worded("Column {} holds dates, so it is left out of the inputs; [--x] can name it.", name);
    }
    return {};
}

std::string wayToUseEveryInput(const Table& table, const std::vector<std::size_t>& inputs, const DataSchema& schema) {
    const char* purpose = schema.moreInputs ? "To use every input" : "To use every input in a GP";
    if (messagePlace() == MessagePlace::Screen) {
        return fmt::format("{}, choose “Use all {} inputs” in the table's preview.", purpose, inputs.size());
    }
    return fmt::format("{}, give {}{}.", purpose, optionNaming(table, inputs), schema.moreInputs ? "" : " to gp");
}

/// The numeric columns that a plot has no room for, with the way to use them.
void offerMoreInputs(LoadedData& loaded, const Table& table, const std::vector<std::size_t>& chosen,
                     const std::vector<std::size_t>& unused, const DataSchema& schema) {
    const std::vector<std::size_t> used(chosen.begin(), chosen.end() - 1);
    const std::vector<std::size_t> all = concatenated(used, unused);
    const auto nameOf = [&](std::size_t i) { return table.columns[i].name; };
    std::string offer = worded("[--x] chooses the inputs, and the evaluate lab takes them all.");
    if (schema.isCurve() && all.size() <= maxSurfaceInputs) {
        loaded.offeredInputs = transformed(all, nameOf);
        offer = wayToUseEveryInput(table, all, schema);
    }
    loaded.warnings.push_back(fmt::format("{} left out, and the fit uses only {}. {}",
                                          columnsAre(transformed(unused, nameOf)),
                                          joined(transformed(transformed(used, nameOf), inQuotes), " and "), offer));
}

/// A formula has every column, but for those that cannot be read at all.
void noteFormulaFaults(LoadedData& loaded, const Table& table, const std::vector<std::size_t>& chosen) {
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const TableColumn& column = table.columns[i];
        const std::string& fault = column.labelFault.empty() && column.isNumeric() ? column.fault : column.labelFault;
        if (!fault.empty() && std::ranges::count(chosen, i) == 0) {
            loaded.faults[column.name] = fmt::format("In {}, {}", inQuotes(table.name), fault);
            loaded.warnings.push_back(loaded.faults[column.name] + " That column is left out.");
        }
    }
}

/// The last column is the usual target, so the user must know if it was passed over for having only one class.
void noteConstantLastColumn(LoadedData& loaded, const Table& table, std::size_t target) {
    const TableColumn& last = table.columns.back();
    if (target + 1 < table.columns.size() && last.type == ColumnType::Text && last.labels.size() == 1) {
        loaded.warnings.push_back(fmt::format("Column {} has only one class. The target is {}.", inQuotes(last.name),
                                              inQuotes(table.columns[target].name)));
    }
}

}  // namespace

void noteUnusedColumns(LoadedData& loaded, const Table& table, const std::vector<std::size_t>& chosen,
                       const DataSchema& schema) {
    if (schema.keepsGaps) {
        return noteFormulaFaults(loaded, table, chosen);
    }
    if (!schema.inputs && schema.allowsTextTarget()) {
        noteConstantLastColumn(loaded, table, chosen.back());
    }
    std::vector<std::size_t> numbers;
    std::vector<std::string> categories;
    for (std::size_t i = 0; schema.inputs != 0U && i < table.columns.size(); ++i) {
        const TableColumn& column = table.columns[i];
        if (std::ranges::count(chosen, i) > 0 || holdsErrorBars(table, i) || column.name == loaded.data.errors.name) {
            continue;
        }
        // The names of rows, and remarks on a few, are nothing that a curve could have been fitted to.
        const bool isText = column.type == ColumnType::Text;
        const bool isCategories = isText && !column.isSparse() && !isIdentifier(column) && column.labels.size() > 1 &&
                                  column.labels.size() + column.missing < table.rows;
        const bool needsNoWord = schema.isCurve() && (isRowNamesHeading(column.name) || (isText && !schema.settings));
        if (const std::string reason = needsNoWord ? "" : reasonForLeavingOut(column, schema); !reason.empty()) {
            loaded.warnings.push_back(reason);
        } else if (isCategories) {
            categories.push_back(column.name);
        } else if (column.isNumeric() && !needsNoWord && schema.inputs) {
            numbers.push_back(i);
        }
    }
    if (!numbers.empty()) {
        offerMoreInputs(loaded, table, chosen, numbers, schema);
    }
    if (!categories.empty()) {
        loaded.warnings.push_back(columnsAre(categories) +
                                  " left out, because this lab takes only numbers. glm and evaluate take categories.");
    }
}

}  // namespace credence
