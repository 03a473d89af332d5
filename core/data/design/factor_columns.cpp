#include "core/data/design/factor_columns.h"

#include "core/base/option_names.h"
#include "core/data/data_schema.h"
#include "core/data/tables/written_numbers.h"

namespace credence {
namespace {

/// The columns that the model computes with, as against those that only tell its rows' levels apart.
std::set<std::size_t> columnsTakenAsNumbers(const ModelFormula& formula) {
    std::vector<ModelTerm> terms = concatenated(formula.fixed.terms, {formula.offsets, formula.responses()});
    for (const VaryingTerms& varying : formula.varying) {
        append(terms, varying.terms.terms);
        terms.push_back(filtered(varying.by, [&](std::size_t by) { return !formula.variables[by].column; }));
    }
    std::set<std::size_t> columns;
    for (const ModelTerm& term : terms) {
        for (const std::size_t position : term) {
            const Variable& variable = formula.variables[position];
            if (variable.kind != Variable::Kind::Factor || !variable.column) {
                columns.insert(variable.columns.begin(), variable.columns.end());
            }
        }
    }
    return columns;
}

/// Many fractions keep no text that is not needed to tell them apart, so new rows must find them by their numbers.
bool hasKnownSpelling(const Column& column) {
    return !column.texts.empty() || distinctValues(column.values, mostSpelledLevels).size() <= mostSpelledLevels ||
           std::ranges::all_of(column.values, [](double value) { return value == std::floor(value); });
}

/// The levels are in the order of their numbers. Those that are no numbers come last.
Column levelsOf(const Column& column, std::vector<std::string>& notices) {
    using Level = std::pair<double, std::string>;
    const auto levelAt = [&](std::size_t row) {
        return Level{column.values[row] == Column::missing ? HUGE_VAL : column.values[row], column.textAt(row)};
    };
    std::map<Level, double> codes;
    std::vector<const double*> codeOfRow;
    codeOfRow.reserve(column.values.size());
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        codeOfRow.push_back(&codes[levelAt(row)]);
    }
    Column levels{.name = column.name, .labelsInOrder = true};
    for (auto& [level, code] : codes) {
        code = static_cast<double>(levels.labels.size());
        levels.labels.push_back(level.second);
    }
    levels.values = transformed(codeOfRow, [](const double* code) { return *code; });

    const auto twins = std::ranges::adjacent_find(codes, [](const auto& a, const auto& b) {
        return a.first.first == b.first.first && std::abs(a.first.first) < largestExactWhole;
    });
    if (twins != codes.end()) {
        notices.push_back(fmt::format("{} and {} in column {} are the same number, but were taken as two levels.",
                                      inQuotes(twins->first.second), inQuotes(std::next(twins)->first.second),
                                      inQuotes(column.name)));
    }
    return levels;
}

}  // namespace

std::shared_ptr<const Dataset> withFactorsAsText(const std::shared_ptr<const Dataset>& table, std::string_view formula,
                                                 std::vector<std::string>& notices) {
    const ModelFormula model = parseModel(formula, *table);
    const std::set<std::size_t> numbers = columnsTakenAsNumbers(model);
    for (const std::size_t index : numbers) {
        const Column& column = table->column(index);
        if (const auto row = column.firstNonNumber()) {
            throw RowError(*row,
                           worded("has {} in column {}, which is not a number like the others. If it stands for a "
                                  "missing value, name it with [--missing]. For categories, write factor({}).",
                                  inQuotes(column.texts[*row]), inQuotes(column.name), spelledInFormula(column.name)));
        }
    }
    std::shared_ptr<Dataset> converted;
    for (const std::size_t position : concatenated({0}, model.predictors())) {
        const auto index = model.variables[position].column;
        if (!index || numbers.contains(*index)) {
            continue;
        }
        const Column& column = (converted ? *converted : *table).column(*index);
        if (!column.isText() && !column.dated && hasKnownSpelling(column)) {
            Column levels = levelsOf(column, notices);
            converted = converted ? converted : std::make_shared<Dataset>(*table);
            converted->column(*index) = std::move(levels);
        }
    }
    return converted ? converted : table;
}

bool entersUnnamed(const Column& column) {
    constexpr std::size_t fewestNamedRows = 5;
    const bool namesEachRow = column.labels.size() == column.values.size() && column.values.size() >= fewestNamedRows;
    return !isRowNamesHeading(column.name) && !namesEachRow && !column.firstNonNumber();
}

}  // namespace credence
