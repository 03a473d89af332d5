#include "core/base/option_names.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

using Indices = std::vector<std::size_t>;

std::string wayOut(const Table& table, const std::string& otherwise) {
    return table.allSheets.size() > 1 ? worded(" These are the rows {}; [--sheet] picks another.", table.form())
                                      : otherwise;
}

bool startsWithRowNames(const Table& table) {
    return !table.columns.empty() && isRowNamesHeading(table.columns.front().name);
}

[[noreturn]] void refuseTooFew(const Table& table, const DataSchema& schema) {
    for (const TableColumn& column : table.columns) {
        if (schema.allowsTextInputs() && !column.labelFault.empty()) {
            throw InputError(fmt::format("In {}, {}", inQuotes(table.name), column.labelFault));
        }
    }
    if (!schema.inputs) {
        throw InputError(inQuotes(table.name) +
                         " needs a usable column for the target, and at least one more as an input." +
                         wayOut(table, worded(" Choose them with [--y] and [--x].")));
    }
    if (startsWithRowNames(table) && table.columns.front().isNumeric()) {
        throw InputError(worded("In {}, column {} only names the rows, and no other input is left. [--x 1] uses it.",
                                inQuotes(table.name), inQuotes(table.columns.front().name)));
    }
    const auto text = std::ranges::find(table.columns, ColumnType::Text, &TableColumn::type);
    throw InputError(fmt::format(
        "{} has {}, and this needs {}{}{}", inQuotes(table.name), counted(numericColumnCount(table), "numeric column"),
        schema.target == DataSchema::Target::Class ? "two inputs and a class" : std::to_string(*schema.inputs + 1),
        text == table.columns.end() ? "." : "; " + text->fault,
        wayOut(table, schema.measured && text != table.columns.end() && text->labels.size() == 2
                          ? " For two labels, set likelihood=bernoulli."
                          : worded(" If it was misread, give [--separator] or [--header]."))));
}

std::vector<std::string> wordsOfName(const std::string& name) {
    return splitList(replaced(replaced(replaced(asciiLower(name), " ", "_"), ".", "_"), "-", "_"), '_');
}

bool namesAnIdentifier(const std::string& name) {
    static const std::set<std::string> words{"id", "identifier", "index", "idx", "uuid", "row", "#"};
    const auto parts = wordsOfName(name);
    return (!parts.empty() && (words.contains(parts.back()) || parts.front() == "id")) || name.ends_with("Id") ||
           name.ends_with("ID");
}

/// These names mark an ID only over a column that counts the rows: "no" may also be nitric oxide.
bool namesACounter(const std::string& name) {
    static const std::set<std::string> words{"no",   "nr",  "number", "obs",    "observation",
                                             "case", "run", "sample", "subject"};
    const auto parts = wordsOfName(name);
    return !parts.empty() && words.contains(parts.back());
}

bool namesErrorsOf(const TableColumn& column, const TableColumn& of) {
    return column.isNumeric() &&
           std::ranges::any_of(std::array{"_err", "_error", "_sd", "_se"}, [&](const char* suffix) {
               return comparable(column.name) == comparable(of.name + suffix);
           });
}

/// The columns that hold another's error bars, and so are no default for a curve.
Indices errorColumns(const Table& table, const ColumnChoice& choice, const DataSchema& schema) {
    Indices found;
    if (choice.errors && !choice.errors->empty()) {
        found.push_back(columnNamed(table, *choice.errors));
    }
    for (std::size_t i = 0; (schema.isCurve() || schema.keepsGaps) && i < table.columns.size(); ++i) {
        if (holdsErrorBars(table, i) && numericColumnCount(table) > found.size() + 2) {
            appendOnce(found, i);
        }
    }
    return found;
}

/// The last that suits. A date is seldom what one wants to predict.
std::optional<std::size_t> defaultTarget(const Table& table, const Indices& inputs, const DataSchema& schema) {
    std::optional<std::size_t> date;
    for (std::size_t i = table.columns.size(); i-- > 0;) {
        const TableColumn& column = table.columns[i];
        const bool suspect = column.type == ColumnType::Text || (!schema.inputs && namesAnIdentifier(column.name));
        const bool namesRows = isRowNamesHeading(column.name) || (suspect && isIdentifier(column));
        const bool namesGroups = schema.keepsGaps && namesAnIdentifier(column.name) && !column.fault.empty();
        const bool isRemark =
            column.type == ColumnType::Text && (column.isSparse() || (column.labels.size() == 1 && !schema.inputs));
        if (std::ranges::count(inputs, i) > 0 || namesRows || namesGroups || isRemark) {
            continue;
        }
        if (column.type == ColumnType::Number || (column.type == ColumnType::Text && schema.allowsTextTarget())) {
            return i;
        }
        if (column.isNumeric() && !date) {
            date = i;
        }
    }
    return date;
}

std::optional<std::size_t> targetFor(const Table& table, const ColumnChoice& choice, const Indices& taken,
                                     DataSchema schema) {
    if (!choice.target.empty()) {
        return columnNamed(table, choice.target);
    }
    if (const auto last = schema.keepsGaps ? defaultTarget(table, taken, schema) : std::nullopt) {
        return table.columns[*last].labels.size() > 2 ? defaultTarget(table, taken, {}).value_or(*last) : *last;
    }
    const bool lastResort =
        choice.labels == ColumnChoice::Labels::Allowed &&
        numericColumnCount(table) <= std::max<std::size_t>(1, taken.size()) &&
        std::ranges::any_of(table.columns, [](const TableColumn& column) { return column.labels.size() == 2; });
    if (schema.measured && (choice.labels == ColumnChoice::Labels::Expected || lastResort)) {
        schema.target = DataSchema::Target::Either;
    }
    return defaultTarget(table, taken, schema);
}

/// Whether a formula can use it: as numbers, or as categories by the text of its cells.
bool suitsFormula(const TableColumn& column) {
    const bool readable = column.type == ColumnType::Text || column.type == ColumnType::Number ||
                          (column.isNumeric() && column.fault.empty());
    return readable && column.labelFault.empty();
}

enum class Suitability { Never, LastResort, Good };

Suitability suitabilityAsInput(const TableColumn& column, const TableColumn& target, const DataSchema& schema) {
    const bool isText = column.type == ColumnType::Text;
    if (isRowNamesHeading(column.name) || !(column.isNumeric() || (isText && schema.allowsTextInputs()))) {
        return Suitability::Never;
    }
    const bool costsRows = column.isSparse() && !target.isSparse();
    if (isText) {
        const bool isFixed = schema.settings && column.labels.size() == 1;
        return costsRows || isFixed || isIdentifier(column) ? Suitability::Never : Suitability::Good;
    }
    if (costsRows) {
        return schema.inputs ? Suitability::LastResort : Suitability::Never;
    }
    // A column that counts the rows may be a time. It does little harm among all the others, but it must not displace
    // one of them, and it is not a setting to choose.
    const bool takesAll = !schema.inputs || (schema.allInputs && !schema.settings);
    if (isIdentifier(column) || (countsRows(column) && !takesAll) ||
        (schema.settings && column.type == ColumnType::Date)) {
        return Suitability::LastResort;
    }
    return Suitability::Good;
}

Indices defaultInputs(const Table& table, std::size_t target, const DataSchema& schema, const Indices& errors) {
    const auto count = schema.inputs;
    Indices inputs;
    Indices reserves;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const TableColumn& column = table.columns[i];
        if (i == target) {
            continue;
        }
        if (schema.keepsGaps) {
            if (suitsFormula(column)) {
                inputs.push_back(i);
            }
            continue;
        }
        const Suitability suitability = std::ranges::count(errors, i) > 0
                                            ? Suitability::Never
                                            : suitabilityAsInput(column, table.columns[target], schema);
        if (suitability != Suitability::Never) {
            (suitability == Suitability::Good ? inputs : reserves).push_back(i);
        }
    }
    // A single input that never changes is of less use than a count of the rows.
    if (count == 1U && !schema.allInputs) {
        inputs = concatenated(std::move(inputs), std::exchange(reserves, {}));
        std::ranges::stable_partition(inputs,
                                      [&](std::size_t i) { return extentOf(table.columns[i].values).span() > 0; });
    }
    for (const std::size_t i : reserves) {
        if (inputs.size() < count.value_or(1)) {
            inputs.push_back(i);
        }
    }
    if (inputs.size() < count.value_or(1) && !schema.takesOneColumn) {
        refuseTooFew(table, schema);
    }
    inputs.resize(schema.allInputs ? inputs.size() : count.value_or(inputs.size()));
    std::ranges::sort(inputs);
    return inputs;
}

}  // namespace

Indices chosenColumns(const Table& table, const ColumnChoice& choice, const DataSchema& schema) {
    if (schema.picture) {
        throw InputError(schema.fault({.target = {.values = {0}}}));
    }
    const auto count = schema.inputs;
    if (!choice.inputs.empty() && count && choice.inputs.size() != count && !schema.moreInputs) {
        throw InputError(
            worded("This lab takes {}, not {}: change [--x].", counted(*count, "input column"), choice.inputs.size()));
    }
    Indices chosen;
    for (const std::string& name : choice.inputs) {
        chosen.push_back(columnNamed(table, name));
    }
    const Indices errors = errorColumns(table, choice, schema);
    const auto target = targetFor(table, choice, concatenated(chosen, errors), schema);
    if (!target) {
        refuseTooFew(table, schema);
    }
    if (chosen.empty()) {
        chosen = defaultInputs(table, *target, schema, errors);
    }
    if ((!count || (schema.moreInputs && chosen.size() > 1)) && std::ranges::count(chosen, *target) > 0) {
        throw InputError(worded("Column {} cannot be both an input and the target: change [--x] or [--y].",
                                inQuotes(table.columns[*target].name)));
    }
    chosen.push_back(*target);
    return chosen;
}

bool holdsErrorBars(const Table& table, std::size_t index) {
    const TableColumn& column = table.columns[index];
    return column.name.find('_') != std::string::npos &&
           std::ranges::any_of(table.columns, std::bind_front(namesErrorsOf, std::cref(column)));
}

std::optional<std::size_t> errorsColumn(const Table& table, const ColumnChoice& choice, const Indices& chosen) {
    if (choice.errors) {
        const auto named = choice.errors->empty() ? std::nullopt : std::optional(columnNamed(table, *choice.errors));
        refuseIf(named == chosen.back(), worded("The target cannot be its own error bar: change [--errors] or [--y]."));
        return named;
    }
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (namesErrorsOf(table.columns[i], table.columns[chosen.back()]) && std::ranges::count(chosen, i) == 0 &&
            !table.columns[i].isSparse()) {
            return i;
        }
    }
    return std::nullopt;
}

bool countsRows(const TableColumn& column) {
    const Numbers& values = column.values;
    return column.type == ColumnType::Number && values.size() >= 3 && (values.front() == 0 || values.front() == 1) &&
           std::ranges::adjacent_find(values, [](double a, double b) { return b != a + 1; }) == values.end();
}

bool isIdentifier(const TableColumn& column) {
    if (isRowNamesHeading(column.name)) {
        return true;
    }
    const std::size_t present = column.values.size() - column.missing;
    if (column.type == ColumnType::Text) {
        return present >= 5 &&
               (column.labels.size() == present || column.labels.size() > std::max<std::size_t>(20, present / 2));
    }
    if (column.type != ColumnType::Number || present < 5) {
        return false;
    }
    return isNumericIdentifier(column.name, column.values) || (namesACounter(column.name) && countsRows(column));
}

bool isNumericIdentifier(const std::string& name, const Numbers& values) {
    if (!namesAnIdentifier(name)) {
        return false;
    }
    // An ID such as 102b has no value, and long ones can share a value.
    const Numbers known = filtered(values, [](double value) { return !std::isnan(value); });
    const std::size_t half = known.size() / 2;
    return std::ranges::all_of(known, [](double value) { return value == std::floor(value); }) &&
           (extentOf(known).high > largestExactWhole || distinctValues(known, half).size() > half);
}

bool canBeInput(const TableColumn& column, const DataSchema& schema) {
    return column.type == ColumnType::Text ? schema.allowsTextInputs() : column.type != ColumnType::Empty;
}

bool canBeTarget(const TableColumn& column, const DataSchema& schema) {
    if (column.type != ColumnType::Text) {
        return column.type != ColumnType::Empty;
    }
    return schema.allowsTextTarget() || (schema.measured && column.labels.size() == 2);
}

bool canFill(const Table& table, const DataSchema& schema) {
    try {
        chosenColumns(table, {}, schema);
        return schema.takesTables();
    } catch (const InputError&) {
        return false;
    }
}

DataSchema plainestSchema(const Table& table) {
    if (table.columns.size() == (startsWithRowNames(table) ? 2U : 1U)) {
        return schema::values;
    }
    // One number beside one text is more likely a curve with a fault, which the refusal then names.
    return canFill(table, schema::curve) || table.columns.size() == 2 || !canFill(table, schema::table) ? schema::curve
                                                                                                        : schema::table;
}

std::size_t numericColumnCount(const Table& table) {
    return std::ranges::count_if(table.columns, &TableColumn::isNumeric);
}

std::size_t columnNamed(const Table& table, const std::string& nameOrPosition) {
    if (const auto found = findColumn(table, nameOrPosition)) {
        return *found;
    }
    throw InputError(
        fmt::format(
            "In {}: {}{}", inQuotes(table.name), unknownName("column", nameOrPosition, namesOf(table.columns)),
            wayOut(table, table.headerLine == 0 ? worded(" No names were found; [--header] gives their line.") : "")),
        ErrorCode::UnknownName);
}

std::vector<std::string> columnList(const Table& table, const std::string& text) {
    return !text.empty() && findColumn(table, text) ? std::vector{text} : splitList(text);
}

std::optional<std::size_t> findColumn(const Table& table, const std::string& nameOrPosition) {
    const auto& columns = table.columns;
    auto found = std::ranges::find(columns, nameOrPosition, &TableColumn::name);
    if (found == columns.end()) {
        found = std::ranges::find(columns, comparable(nameOrPosition),
                                  [](const TableColumn& column) { return comparable(column.name); });
    }
    const auto hasAlias = [sought = comparable(nameOrPosition)](const TableColumn& column) {
        return !sought.empty() && std::ranges::count(column.aliases, sought, comparable) > 0;
    };
    if (found == columns.end()) {
        found = std::ranges::find_if(columns, hasAlias);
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

}  // namespace credence
