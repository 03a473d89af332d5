#include "core/data/design/row_filter.h"

#include "core/data/design/variable_reader.h"

namespace credence {
namespace {

/// With R's & and | as the expression language writes them. Quoted text stays as it is.
std::string withDoubledSigns(std::string_view condition) {
    std::string result;
    for (Scanner text{condition}; !text.rest.empty();) {
        const Scanner start = text;
        if (const std::string_view sign = text.takeRun("&|"); !sign.empty()) {
            result.append(2, sign.front());
            continue;
        }
        if (!takeQuotedText(text)) {
            const std::size_t closing = text.rest.front() == '`' ? text.rest.find('`', 1) : 0;
            text.rest.remove_prefix(std::min(closing, text.rest.size() - 1) + 1);
        }
        result += start.rest.substr(0, start.rest.size() - text.rest.size());
    }
    return result;
}

bool takeSign(Scanner& text, std::string_view sign) {
    text.takeRun(" \t");
    return text.take(sign);
}

/// After the name of a column of text: its comparison with some labels. Gives 0 or 1 for each of the column's labels.
Numbers takeLabelTest(Scanner& text, const Column& column) {
    const bool isNegated = takeSign(text, "!=");
    const bool isList = !isNegated && takeSign(text, "%in%") && takeSign(text, "c(");
    const std::string advice =
        fmt::format(R"(In the subset, column {} is text. Compare it as in {} == "{}", or with != or %in% c(…).)",
                    inQuotes(column.name), spelledInFormula(column.name), column.labels.back());
    refuseIf(!isNegated && !isList && !takeSign(text, "=="), advice, ErrorCode::Syntax);
    Numbers answers(column.labels.size(), isNegated ? 1 : 0);
    do {
        text.takeRun(" \t");
        const auto label = takeQuotedText(text);
        if (!label) {
            throw InputError(advice, ErrorCode::Syntax);
        }
        const auto found = std::ranges::find(column.labels, *label);
        if (found == column.labels.end()) {
            throw InputError("In the subset: " + unknownName("level", *label, column.labels), ErrorCode::UnknownName);
        }
        answers[found - column.labels.begin()] = isNegated ? 0 : 1;
    } while (isList && takeSign(text, ","));
    refuseIf(isList && !takeSign(text, ")"), advice, ErrorCode::Syntax);
    return answers;
}

/// One place where a condition reads a column.
struct ConditionInput {
    std::size_t column;
    Numbers labelAnswers;  ///< For a column of text.
};

/// Each step's value for one row, where NaN is unknown. TRUE | NA is TRUE, and FALSE & NA is FALSE.
double valueWithUnknowns(const Expression& condition, const Numbers& inputs, Numbers& steps) {
    using Kind = Expression::Step::Kind;
    steps.clear();
    for (const Expression::Step& step : condition.steps) {
        if (step.arity() == 0) {
            steps.push_back(step.kind == Kind::Number ? step.number : inputs[step.variable]);
            continue;
        }
        const double a = steps[step.arguments[0]];
        const double b = steps[step.arguments[1]];
        if (step.kind == Kind::Choice) {
            steps.push_back(std::isnan(a) ? a : steps[step.arguments.at(a != 0 ? 1 : 2)]);
        } else if (!std::isnan(a) && !std::isnan(b)) {
            steps.push_back(step.operation->value(a, b));
        } else if (step.operation->name == "||" && (std::abs(a) > 0 || std::abs(b) > 0)) {
            steps.push_back(1);
        } else {
            steps.push_back(step.operation->name == "&&" && (a == 0 || b == 0) ? 0 : NAN);
        }
    }
    return steps.back();
}

Expression parseCondition(const std::string& text, const Dataset& data, std::vector<ConditionInput>& inputs) {
    const VariableReader reader(text, data, "subset");
    const auto takeInput = [&](Scanner& rest) -> std::optional<std::size_t> {
        const auto index = reader.takeColumn(rest);
        if (!index) {
            return std::nullopt;
        }
        const Column& column = data.column(*index);
        inputs.push_back({*index, column.isText() ? takeLabelTest(rest, column) : Numbers{}});
        return inputs.size() - 1;
    };
    try {
        return parseFormula(text, takeInput);
    } catch (const FormulaFault& fault) {
        throw InputError(
            fmt::format(R"(Cannot read the subset: {} A condition looks like age > 30 & sex == "female".)", fault.why),
            ErrorCode::Syntax);
    }
}

}  // namespace

RowFilter rowFilterOf(std::string_view condition, const Dataset& data) {
    constexpr std::size_t longest = 1000;
    if (trimmed(condition).empty()) {
        return {};
    }
    refuseIf(condition.size() > longest, "The limit of a subset is 1,000 characters.", ErrorCode::PastLimit);
    std::vector<ConditionInput> inputs;
    const Expression test = parseCondition(withDoubledSigns(trimmed(condition)), data, inputs);
    test.refuseChainedComparisons();
    RowFilter filter;
    Numbers values(inputs.size());
    Numbers steps;
    for (std::size_t row = 0; row < data.size(); ++row) {
        std::ranges::transform(inputs, values.begin(), [&](const ConditionInput& input) -> double {
            const Column& column = data.column(input.column);
            const double cell = column.values[row];
            if (column.isMissing(cell)) {
                return NAN;
            }
            return column.isText() ? input.labelAnswers[static_cast<std::size_t>(cell)] : cell;
        });
        filter.keeps.push_back(std::abs(valueWithUnknowns(test, values, steps)) > 0);
    }
    refuseIf(std::ranges::count(filter.keeps, true) == 0, "No row meets the subset's condition.");
    for (const ConditionInput& input : inputs) {
        filter.columns.insert(input.column);
    }
    return filter;
}

}  // namespace credence
