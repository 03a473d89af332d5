#include "core/base/option_names.h"
#include "core/data/tables/column_reader.h"
#include "core/data/tables/text_column.h"
#include "core/data/tables/unused_columns.h"
#include "core/data/tables/written_numbers.h"

namespace credence {
namespace {

/// Marks the column's missing cells as such, so that their rows stay.
void keepGaps(TableColumn& column) {
    if (column.type == ColumnType::Text && column.missing > 0) {
        column.labels.emplace_back();
    }
    const double gap =
        column.type == ColumnType::Text ? static_cast<double>(column.labels.size()) - 1 : Column::missing;
    std::ranges::replace_if(column.values, [](double value) { return !(std::abs(value) <= largestValue); }, gap);
}

/// What a column must be, in the place for which it is taken.
enum class Need {
    Numbers,
    NumbersOrText,
    KnownLabels,  ///< Categories that will be matched with those of another table.
};

/// The column as that need has it. Throws InputError if it has a fault that counts there.
TableColumn columnFor(const Table& table, std::size_t index, const std::vector<std::size_t>& chosen, Need need,
                      bool keepsGaps) {
    TableColumn column =
        need == Need::KnownLabels ? asCategories(table, index, LetterCase::Keep) : settledColumn(table, index, chosen);
    // A formula keeps the text beside the numbers, so it needs this only where the numbers are incomplete.
    const bool mayBecomeText = need == Need::NumbersOrText && (!keepsGaps || !column.fault.empty());
    if (const std::string cell = mayBecomeText ? categoryAmongNumbers(table, column) : ""; !cell.empty()) {
        column = asCategories(table, index, table.rules.letterCase);
        column.warnings.push_back(
            fmt::format("Column {} was read as categories, because it has {}.", inQuotes(column.name), inQuotes(cell)));
    }
    const bool isCategories = column.type == ColumnType::Text && need != Need::Numbers;
    const bool mayBeFactor = keepsGaps && column.type == ColumnType::Number && !table.columns[index].fault.empty();
    if (const std::string& fault = isCategories || mayBeFactor ? column.labelFault : column.fault; !fault.empty()) {
        throw InputError(fmt::format("In {}, {}", inQuotes(table.name), fault));
    }
    if (column.values.empty()) {
        throw InputError(worded("In {}, column {} is empty. Choose another with [--x] or [--y].", inQuotes(table.name),
                                inQuotes(column.name)));
    }
    if (mayBeFactor) {
        column.warnings.push_back(fmt::format("In {}, {} A model can use that column only as a group or in factor().",
                                              inQuotes(table.name), column.fault));
    }
    return column;
}

/// The complete rows of these columns, the last of which is the target.
LoadedData takeColumns(const Table& table, const std::vector<std::size_t>& chosen, const std::vector<Need>& needs,
                       bool named, bool keepsGaps = false) {
    LoadedData loaded{.data = {.source = table.name}, .warnings = table.warnings};
    std::vector<Column>& columns = loaded.data.inputs;
    std::vector<std::string> gappy;
    for (const std::size_t index : chosen) {
        TableColumn column = columnFor(table, index, chosen, needs[columns.size()], keepsGaps);
        std::vector<std::string> texts;
        if (keepsGaps) {
            texts = textsWorthKeeping(table, column);
            keepGaps(column);
        } else if (column.missing > 0) {
            gappy.push_back(inQuotes(column.name));
        }
        append(loaded.warnings, std::move(column.warnings));
        columns.push_back({.name = column.name,
                           .values = std::move(column.values),
                           .labels = std::move(column.labels),
                           .dated = column.type == ColumnType::Date,
                           .texts = std::move(texts)});
    }
    const auto identifier = named ? std::ranges::find_if(table.columns, isIdentifier) : table.columns.end();
    std::vector<std::size_t> complete;
    for (std::size_t row = 0; row < table.rows; ++row) {
        if (std::ranges::none_of(columns, [&](const Column& column) { return std::isnan(column.values[row]); })) {
            complete.push_back(row);
            loaded.lines.push_back(table.lines[row]);
        }
        if (named) {
            const std::string_view name =
                identifier == table.columns.end() ? "" : table.cells->cell(row, identifier->position);
            loaded.data.rowNames.push_back(name.empty() ? std::to_string(row + 1) : std::string(name));
        }
    }
    const std::string where =
        (gappy.size() == 1 ? "column " : "columns ") +
        (gappy.size() > 8 ? joined({gappy.begin(), gappy.begin() + 8}, ", ") + " and others" : joined(gappy, ", "));
    if (complete.empty()) {
        throw InputError(worded("Every row of {} has a missing value, in {}. Choose others with [--x] or [--y].",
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

/// `loaded` was read with its error bars in the target's place, and the target as its last input.
void separateErrors(LoadedData& loaded) {
    Dataset& data = loaded.data;
    data.errors = std::exchange(data.target, std::move(data.inputs.back()));
    data.inputs.pop_back();
    if (const auto negative = std::ranges::find_if(data.errors.values, [](double sd) { return sd < 0; });
        negative != data.errors.values.end()) {
        throw InputError(fmt::format(
            "In {}, line {} has an error bar of {} in column {}, and a standard deviation cannot be negative.",
            inQuotes(data.source), loaded.lines[negative - data.errors.values.begin()], *negative,
            inQuotes(data.errors.name)));
    }
}

/// Whether it is words, and not numbers with a slip among them.
bool holdsLabels(const TableColumn& column) {
    return column.type == ColumnType::Text && std::ranges::none_of(column.labels, [](const std::string& label) {
               return parseTypedNumber(label).has_value();
           });
}

/// Of two labels, or two numbers, the later in order becomes 1.
void makeYesOrNo(LoadedData& loaded) {
    Column& target = loaded.data.target;
    Numbers kinds;
    for (std::size_t row = 0; row < target.values.size(); ++row) {
        appendOnce(kinds, target.values[row]);
        if (kinds.size() > 2 && target.isText()) {
            throw InputError(
                fmt::format("In {}, line {} has a third label, {}, in column {}. This lab takes numbers or two labels; "
                            "classify and evaluate take more.",
                            inQuotes(loaded.data.source), loaded.lines[row], inQuotes(target.textOf(kinds.back())),
                            inQuotes(target.name)));
        }
        if (kinds.size() > 2) {
            return;
        }
    }
    const double yes = extentOf(kinds).high;
    if (!target.isText() && (kinds.size() < 2 || extentOf(kinds) == Interval{0, 1})) {
        return;
    }
    loaded.warnings.push_back(
        fmt::format("In column {}, {} counts as 1.", inQuotes(target.name), inQuotes(target.textOf(yes))));
    target = {yesOrNoName(target.name, target.textOf(yes)),
              transformed(target.values, [&](double value) { return value == yes ? 1.0 : 0.0; })};
}

/// The chosen columns, with the error bars and the two labels that the schema may take.
LoadedData takeMeasurements(const Table& table, const ColumnChoice& choice, const DataSchema& schema,
                            std::vector<std::size_t> chosen) {
    const bool labels = schema.measured && holdsLabels(table.columns[chosen.back()]);
    if (const TableColumn& target = table.columns[chosen.back()];
        labels && target.labels.size() == 2 && choice.labels == ColumnChoice::Labels::Refused) {
        throw InputError(
            fmt::format("In {}, {} For two labels, set likelihood=bernoulli.", inQuotes(table.name), target.fault));
    }
    const bool textTarget = schema.allowsTextTarget() || (labels && choice.labels != ColumnChoice::Labels::Refused);
    std::vector<Need> needs(chosen.size(), schema.allowsTextInputs() ? Need::NumbersOrText : Need::Numbers);
    needs.back() = textTarget ? Need::NumbersOrText : Need::Numbers;
    refuseIf(!schema.measured && !choice.errors.value_or("").empty(),
             "This lab takes no error bars; linear, gp, bnn and bayesopt do.");
    const auto errors = schema.isCurve() ? errorsColumn(table, choice, chosen) : std::nullopt;
    if (errors && schema.measured) {
        chosen.push_back(*errors);
        needs.push_back(Need::Numbers);
    }
    LoadedData loaded = takeColumns(table, chosen, needs, !schema.inputs && !schema.keepsGaps, schema.keepsGaps);
    if (errors && schema.measured) {
        separateErrors(loaded);
    }
    if (errors && !choice.errors) {
        loaded.warnings.push_back(
            fmt::format("Column {} is taken for the error bars of {}{}", inQuotes(table.columns[*errors].name),
                        inQuotes(loaded.data.target.name),
                        schema.measured ? worded("; [--errors ''] leaves it out.") : ", which this lab does not use."));
    }
    if (schema.measured && (loaded.data.target.isText() || choice.labels == ColumnChoice::Labels::Expected)) {
        makeYesOrNo(loaded);
    }
    return loaded;
}

void appendValues(Column& column, const Column& more, LetterCase letterCase) {
    if (!column.isText()) {
        for (const double value : column.texts.empty() ? Numbers{} : more.values) {
            column.texts.push_back(column.textOf(value));
        }
        append(column.values, more.values);
        return;
    }
    const LabelMatcher known(column.labels, letterCase);
    std::map<double, double> recoded;
    for (const double value : more.values) {
        if (!recoded.contains(value)) {
            const auto found = known.find(more.textOf(value));
            recoded[value] = static_cast<double>(found.value_or(column.labels.size()));
            if (!found) {
                column.labels.push_back(more.textOf(value));
            }
        }
        column.values.push_back(recoded.at(value));
    }
}

}  // namespace

LoadedData selectData(const Table& table, const ColumnChoice& choice, const DataSchema& schema) {
    const std::vector<std::size_t> chosen = chosenColumns(table, choice, schema);
    LoadedData loaded = takeMeasurements(table, choice, schema, chosen);
    if (choice.inputs.empty()) {
        noteUnusedColumns(loaded, table, chosen, schema);
    }
    if (const TableColumn& last = table.columns.back(); choice.target.empty() && last.type == ColumnType::Empty &&
                                                        !last.aliases.empty() && !last.aliases.front().empty()) {
        loaded.warnings.push_back(worded("Column {} is empty, so the target is {}; [--y] picks another.",
                                         inQuotes(last.name), inQuotes(loaded.data.target.name)));
    }
    loaded.data.frame = frameAround(loaded.data);
    loaded.data = schema.shaped(std::move(loaded.data));
    return loaded;
}

std::size_t matchingColumn(const Table& table, const Dataset& data, std::size_t index, std::size_t width) {
    const std::string& name = data.column(index).name;
    if (table.headerLine == 0 && table.columns.size() == width && !findColumn(table, name)) {
        return index;
    }
    const auto found = findColumn(table, name);
    // A name that is a number must not be taken for a position.
    if (!found || (parseNumber(name) && table.columns[*found].name != name)) {
        throw InputError(
            fmt::format("{} has no column {}, which the data have.", inQuotes(table.name), inQuotes(name)));
    }
    return *found;
}

LoadedData appendRows(Dataset data, const Table& table) {
    std::vector<std::size_t> chosen;
    std::vector<Need> needs;
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        chosen.push_back(matchingColumn(table, data, i, data.inputs.size() + 1));
        needs.push_back(data.column(i).isText() ? Need::KnownLabels : Need::Numbers);
    }
    LoadedData loaded = takeColumns(table, chosen, needs, !data.rowNames.empty());
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        appendValues(data.column(i), loaded.data.column(i), table.rules.letterCase);
    }
    data.errors.values.resize(data.hasErrors() ? data.size() : 0);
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
