#include "core/data/design/variable_reader.h"

#include "core/data/design/factor_columns.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

constexpr std::string_view formulaBlanks = " \t\r\n";

std::string_view takePlainName(Scanner& text) {
    const std::string_view name(text.rest.begin(), std::ranges::find_if_not(text.rest, isNameLetter));
    text.take(name);
    return name;
}

/// After the first backquote.
std::string takeQuotedName(Scanner& text) {
    std::string name;
    while (!text.take("`")) {
        text.take("\\");
        refuseIf(text.rest.empty(), "The model has a ` that is never closed.");
        name += text.takeRun(text.rest.substr(0, 1), 1);
    }
    return name;
}

/// Whether the last operation of a call such as I(x > 3) is a comparison, && or ||.
bool isLogicalCall(std::string_view call) {
    // The text outside any inner parentheses, at each depth.
    std::vector<std::string> levels(1);
    std::size_t depth = 0;
    for (Scanner text{call.substr(std::min(call.find('('), call.size()))}; !text.rest.empty();) {
        if (text.take("`")) {
            takeQuotedName(text);
            levels[depth] += "name";
        } else if (text.take("(")) {
            levels.resize(std::max(levels.size(), ++depth + 1));
        } else if (text.take(")")) {
            --depth;
        } else {
            levels[depth] += text.takeRun(text.rest.substr(0, 1), 1);
        }
    }
    const auto outermost =
        std::ranges::find_if(levels, [](const std::string& level) { return !trimmed(level).empty(); });
    return outermost != levels.end() && outermost->find_first_of("<>=&|") != std::string::npos &&
           outermost->find('?') == std::string::npos;
}

}  // namespace

bool VariableReader::atEnd() {
    text_.takeRun(formulaBlanks);
    return text_.rest.empty();
}

bool VariableReader::take(std::string_view sign) {
    return !atEnd() && text_.take(sign);
}

bool VariableReader::takeWord(std::string_view word) {
    Scanner ahead = (atEnd(), text_);
    return takePlainName(ahead) == word && take(word);
}

int VariableReader::takeDigit() {
    return atEnd() ? -1 : text_.takeNumber(1, 1);
}

void VariableReader::refuse(std::string_view why) const {
    std::string marked(whole_);
    marked.insert(whole_.size() - text_.rest.size(), "▸");
    std::ranges::replace_if(marked, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    throw InputError(fmt::format("At the ▸ in the {} '{}', {}.", noun_, marked, why), ErrorCode::Syntax);
}

std::optional<std::size_t> VariableReader::takeColumn(Scanner& text) const {
    Scanner ahead = text;
    const bool quoted = ahead.take("`");
    const std::string name = quoted ? takeQuotedName(ahead) : std::string(takePlainName(ahead));
    Scanner after = ahead;
    after.takeRun(formulaBlanks);
    if (!quoted && (name.find_first_not_of("0123456789.") != 0 || after.take("("))) {
        return std::nullopt;
    }
    const std::vector<std::string> names = concatenated(namesOf(data_.inputs), {data_.target.name});
    auto found = std::ranges::find(names, name);
    found = found != names.end() ? found : std::ranges::find(names, comparable(name), comparable);
    if (found == names.end()) {
        if (name == "pi") {
            return std::nullopt;
        }
        for (const std::string& other : names) {
            if (other.size() > name.size() && text.rest.starts_with(other)) {
                throw InputError(
                    fmt::format("In the {}, that column's name needs backquotes: {}", noun_, spelledInFormula(other)));
            }
        }
        InputError unknown(
            fmt::format("In the {}: {}", noun_, unknownName("column", name, transformed(names, spelledInFormula))));
        unknown.column = name;
        throw InputError(unknown);
    }
    text = ahead;
    return found - names.begin();
}

Variable VariableReader::ofColumn(std::size_t column) const {
    return {data_.column(column).name,
            data_.column(column).isText() ? Variable::Kind::Factor : Variable::Kind::Number,
            {column},
            column,
            [column](const double* cells) { return cells[column]; }};
}

Variable VariableReader::computed(bool justOperand, bool mayBeConstant) {
    Variable variable;
    const auto takeNumbers = [&](Scanner& text) {
        const auto column = takeColumn(text);
        if (column && data_.column(*column).isText()) {
            throw InputError(fmt::format("In the model, column {} is text, and cannot be computed with.",
                                         inQuotes(data_.column(*column).name)));
        }
        if (column) {
            appendOnce(variable.columns, *column);
        }
        return column;
    };
    const Scanner start = text_;
    try {
        variable.value = takeArithmetic(text_, takeNumbers, justOperand);
    } catch (const FormulaFault& fault) {
        text_.rest = whole_.substr(whole_.size() - fault.unread);
        refuse(
            "it cannot be read. A term is a column, log(x), sqrt(x), I(x^2), factor(x), scale(x), poly(x, 3), bs(x, df "
            "= 8), ns(x, df = 4), relevel(f, \"b\"), offset(x) or (1 | "
            "group)");
    }
    if (variable.columns.empty() && !mayBeConstant) {
        text_ = start;
        refuse("a column should follow");
    }
    return variable;
}

Variable VariableReader::nextVariable() {
    const Scanner start = (atEnd(), text_);
    if (const auto column = takeColumn(text_)) {
        return ofColumn(*column);
    }
    for (const char* function : {"poly", "bs", "ns"}) {
        if (!variables.empty() && takeCall(function)) {
            return takeBasis(function);
        }
    }
    if (takeCall("relevel")) {
        return takeReleveled();
    }
    const bool factor = takeWord("factor") || takeWord("as.factor") || takeWord("C");
    const bool scaled = !factor && takeWord("scale");
    const bool asIs = !factor && !scaled && takeWord("I");
    if (!factor && !scaled && !asIs) {
        takeWord("offset");
    }
    const Scanner operand = text_;
    const auto column = factor && take("(") && !atEnd() ? takeColumn(text_) : std::nullopt;
    Variable variable = column && take(")") ? ofColumn(*column) : (text_ = operand, computed(true));
    variable.name = trimmed(start.rest.substr(0, start.rest.size() - text_.rest.size()));
    // As in R, a comparison among the inputs is a factor. As the response it stays 0 and 1.
    const bool isInput = !variables.empty();
    variable.isLogical = isInput && (factor || asIs) && isLogicalCall(variable.name);
    const Variable::Kind numeric = scaled ? Variable::Kind::Scaled : Variable::Kind::Number;
    variable.kind = factor || variable.isLogical ? Variable::Kind::Factor : numeric;
    return variable;
}

KnownPart VariableReader::takeResponse() {
    refuseIf(whole_.find('~') == std::string::npos,
             "A model needs a ~ between the response and the rest, as in y ~ x.");
    KnownPart known = KnownPart::Nothing;
    if (takeCall("cbind")) {
        known = takeSuccessesAndFailures();
    } else {
        const Scanner start = text_;
        Variable response = nextVariable();
        if (atEnd() || (!text_.rest.starts_with('~') && !text_.rest.starts_with('|'))) {
            text_ = start;
            response = computed(false);
            response.name = readSince(start);
        }
        variables = {std::move(response)};
        known = take("|") ? takeKnownPart() : known;
    }
    if (!take("~")) {
        refuse("the ~ should follow. A name with spaces or signs needs `backquotes`");
    }
    responses_ = variables.size();
    return known;
}

std::size_t VariableReader::positionOf(Variable variable) {
    const auto same = std::ranges::find_if(variables, [&](const Variable& other) {
        return other.columns == variable.columns && replaced(other.name, " ", "") == replaced(variable.name, " ", "");
    });
    if (same == variables.begin()) {
        throw InputError(fmt::format("The model has {} on both sides of the ~.", inQuotes(variable.name)));
    }
    if (same != variables.end()) {
        return same - variables.begin();
    }
    variables.push_back(std::move(variable));
    return variables.size() - 1;
}

std::size_t VariableReader::takeVariable() {
    return positionOf(nextVariable());
}

std::vector<std::size_t> VariableReader::otherColumns() {
    refuseIf(data_.inputs.size() > 200, "The limit of a model is 200 terms, and a dot stands for more.",
             ErrorCode::PastLimit);
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column <= data_.inputs.size(); ++column) {
        const auto readsIt = [&](const Variable& each) { return std::ranges::count(each.columns, column) > 0; };
        if (std::ranges::none_of(std::span(variables).first(responses_), readsIt) &&
            entersUnnamed(data_.column(column))) {
            found.push_back(positionOf(ofColumn(column)));
        }
    }
    return found;
}

}  // namespace credence
