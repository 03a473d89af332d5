#include "core/models/written/statement_reader.h"

#include "core/base/formula_parser.h"

namespace credence {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr int deepestNesting = 32;
constexpr std::size_t longestStatement = 1000;

/// Each replacement is as long as what it replaces, so that a slider can rewrite its number in the original.
std::string withPlainSigns(std::string text) {
    static const std::vector<std::pair<std::string_view, std::string_view>> signs{
        {"−", "  -"}, {"×", "* "}, {"**", "^ "}, {"∼", "~  "}, {"←", "<- "}, {"²", "^2"}, {"\u00a0", "  "}};
    char quote = 0;
    bool isComment = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        isComment = text[at] != '\n' && (isComment || (quote == 0 && text[at] == '#'));
        if (isComment) {
            text[at] = ' ';
        } else if (quote != 0) {
            quote = text[at] == quote || text[at] == '\n' ? '\0' : quote;
        } else if (text[at] == '`' || text[at] == '"') {
            quote = text[at];
        } else if (const auto sign = std::ranges::find_if(
                       signs,
                       [&](const auto& each) { return std::string_view(text).substr(at).starts_with(each.first); });
                   sign != signs.end()) {
            text.replace(at, sign->first.size(), sign->second);
        }
    }
    return text;
}

/// The length of the first statement, and how deeply its parentheses nest. A line that ends in an operator goes on.
std::pair<std::size_t, int> extentOfStatement(std::string_view text) {
    char quote = 0;
    char last = 0;
    int depth = 0;
    int deepest = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (quote != 0 || letter == '`' || letter == '"') {
            quote = quote == 0 ? letter : static_cast<char>(letter == quote ? 0 : quote);
        } else if (letter == '(' || letter == ')') {
            depth += letter == '(' ? 1 : -1;
            deepest = std::max(deepest, depth);
        } else if (letter == ';' ||
                   (letter == '\n' && depth <= 0 && std::string_view("+-*/^").find(last) == std::string::npos)) {
            return {at, deepest};
        }
        last = blanks.find(letter) == std::string::npos ? letter : last;
    }
    return {text.size(), deepest};
}

bool startsWithDigit(std::string_view text) {
    return text.find_first_of("0123456789.") == 0;
}

}  // namespace

StatementReader::StatementReader(const std::string& text, ModelNotation::Limits limits)
    : text_(withPlainSigns(text)), isLimited_(limits == ModelNotation::Limits::Apply) {
    refuseIf(isLimited_ && text.size() > ModelNotation::longestText,
             fmt::format("The limit of a model is {}.", counted(ModelNotation::longestText, "character")),
             ErrorCode::PastLimit);
}

bool StatementReader::take(std::string_view sign) {
    rest_.takeRun(blanks);
    return rest_.take(sign);
}

void StatementReader::expect(std::string_view sign, const std::string& form) {
    if (!take(sign)) {
        statement_.refuse(form, ErrorCode::Syntax);
    }
}

std::optional<Statement> StatementReader::next() {
    const std::size_t start = text_.find_first_not_of(" \t\r\n;", end_);
    if (start == std::string::npos) {
        return std::nullopt;
    }
    const auto [length, depth] = extentOfStatement(std::string_view(text_).substr(start));
    end_ = start + length;
    rest_ = {std::string_view(text_).substr(start, length)};
    statement_ = {.line = 1 + static_cast<int>(std::ranges::count(std::string_view(text_).substr(0, start), '\n'))};
    if (isLimited_ && (depth > deepestNesting || trimmed(rest_.rest).size() > longestStatement)) {
        statement_.refuse(fmt::format("the limit of a statement is {} and {} nested parentheses.",
                                      counted(longestStatement, "character"), deepestNesting),
                          ErrorCode::PastLimit);
    }
    takeLeftSide();
    if (link_.empty() && take("~")) {
        takeDistribution(false);
    } else if (take("<-") || take("=")) {
        takeDefinition();
    } else {
        statement_.refuse("write name ~ distribution(…), or name = expression.", ErrorCode::Syntax);
    }
    take(",");
    if (!trimmed(rest_.rest).empty()) {
        statement_.refuse(
            fmt::format("{} is unexpected. A product needs *, and each statement needs a line of its own.",
                        inQuotes(trimmed(rest_.rest))),
            ErrorCode::Syntax);
    }
    if (statement_.names.size() > 1 && statement_.distribution != correlatedNormal) {
        statement_.refuse("several names on the left need multi_normal(…).", ErrorCode::Syntax);
    }
    return statement_;
}

std::string StatementReader::takeName(Scanner& text) const {
    text.takeRun(blanks);
    if (!text.take("`")) {
        const std::string name(text.rest.begin(), std::ranges::find_if_not(text.rest, isNameLetter));
        text.take(name);
        return name;
    }
    const std::string name(text.rest.substr(0, text.rest.find('`')));
    if (name.empty() || !text.take(name + "`")) {
        statement_.refuse("a backquote is never closed, or holds no name.", ErrorCode::Syntax);
    }
    return name;
}

void StatementReader::takeLeftSide() {
    const std::string form = "a statement starts with a name, as in mu ~ normal(0, 1) or logit(p) = a + b * x.";
    const auto addName = [&] {
        const bool isNumber = startsWithDigit(trimmed(rest_.rest));
        statement_.names.push_back(takeName(rest_));
        if (isNumber || statement_.names.back().empty()) {
            statement_.refuse(form, ErrorCode::Syntax);
        }
    };
    link_.clear();
    if (take("(") || take("c(")) {
        for (addName(); take(",");) {
            addName();
        }
        expect(")", form);
    } else {
        addName();
        if (take("(")) {
            link_ = statement_.name();
            statement_.names.clear();
            addName();
        }
    }
    if (take("[")) {
        statement_.index = takeName(rest_);
        expect("]", "write the index as name[column].");
    }
    if (!link_.empty()) {
        expect(")", form);
    }
    if (!link_.empty() && link_ != "log" && link_ != "logit") {
        statement_.refuse(fmt::format("the link on the left can be log or logit, not {}.", inQuotes(link_)),
                          ErrorCode::Syntax);
    }
}

void StatementReader::takeDefinition() {
    Scanner unsignedPart{trimmed(rest_.rest)};
    unsignedPart.take("-");
    const std::optional<WrittenNumber> number = numberAt(unsignedPart);
    WrittenExpression& value = statement_.arguments.emplace_back(takeExpression("", Domain::Real));
    std::vector<Expression::Step>& steps = value.expression.steps;
    if (!link_.empty()) {
        steps.push_back({.kind = Expression::Step::Kind::Operation,
                         .operation = findOperation(link_ == "log" ? "exp" : "inv_logit"),
                         .arguments = {steps.size() - 1, steps.size() - 1}});
    } else if (number && steps.size() == (number->value < 0 ? 2U : 1U)) {
        WrittenNumber& constant = numbers.emplace_back(*number);
        constant.name = "value_" + statement_.name();
        constant.label = constant.owner = statement_.name();
        constant.isConstant = true;
    }
}

void StatementReader::takeDistribution(bool isComponent) {
    const std::string name = takeName(rest_);
    const std::string lower = asciiLower(name);
    if (!isComponent && (lower == correlatedNormal || lower == "dmvnorm2")) {
        takeCorrelated();
        return;
    }
    if (!isComponent && (lower == correlationPrior || lower == "lkj_corr" || lower == "dlkjcorr")) {
        statement_.distribution = correlationPrior;
        expect("(", "write it as lkj(shape).");
        statement_.arguments.push_back(takeExpression("shape", Domain::Positive));
        expect(")", "write it as lkj(shape), with 1 argument.");
        return;
    }
    if (lower == "mixture") {
        const std::string form = "write it as mixture(weight, first(…), second(…)), of two plain distributions.";
        if (isComponent) {
            statement_.refuse(form, ErrorCode::Syntax);
        }
        expect("(", form);
        statement_.arguments.push_back(takeExpression("weight", Domain::Probability));
        for (int part = 0; part < 2; ++part) {
            expect(",", form);
            takeDistribution(true);
        }
        expect(")", form);
        statement_.distribution = lower;
        return;
    }
    const TypedDistribution* kind = findTypedDistribution(name);
    if (kind == nullptr) {
        statement_.refuse(lower == "n" ? "write normal(mean, sd). N(…) could take a variance or a standard deviation."
                                       : unknownName("distribution", name, writtenDistributionNames()),
                          ErrorCode::UnknownName);
    }
    const std::string form = fmt::format("write it as {}({}), with {} in that order.", kind->name,
                                         joined(kind->arguments, ", "), counted(kind->arguments.size(), "argument"));
    for (std::size_t i = 0; i < kind->arguments.size(); ++i) {
        expect(i == 0 ? "(" : ",", form);
        Scanner named = rest_;
        const std::string keyword = takeName(named);
        if (named.takeRun(blanks); !keyword.empty() && !named.take("==") && named.take("=")) {
            rest_ = named;
            if (keyword != kind->arguments[i]) {
                statement_.refuse(form, ErrorCode::Syntax);
            }
        }
        statement_.arguments.push_back(takeExpression(kind->arguments[i], kind->domainOf(i)));
    }
    expect(")", form);
    statement_.distribution = kind->name;
    statement_.parts.push_back(kind);
}

/// The arguments are then the means, the correlation matrix and the standard deviations.
void StatementReader::takeCorrelated() {
    const std::string form =
        "write it as (a, b)[column] ~ multi_normal((mean_a, mean_b), R, (sd_a, sd_b)), with a mean and a standard "
        "deviation for each name.";
    const auto takeList = [&](const std::string& role, Domain domain) {
        take("c");
        for (std::size_t i = 0; i < statement_.names.size(); ++i) {
            expect(i == 0 ? "(" : ",", form);
            statement_.arguments.push_back(takeExpression(role, domain));
        }
        expect(")", form);
    };
    statement_.distribution = correlatedNormal;
    expect("(", form);
    takeList("mean", Domain::Real);
    expect(",", form);
    statement_.arguments.push_back(takeExpression("", Domain::Real));
    expect(",", form);
    takeList("sd", Domain::Positive);
    expect(")", form);
}

std::optional<Reference> StatementReader::takeReference(Scanner& text) const {
    Scanner after = text;
    Reference reference{.name = startsWithDigit(text.rest) ? "" : takeName(after)};
    const auto takeSign = [&](std::string_view sign) {
        after.takeRun(blanks);
        return after.take(sign);
    };
    if (reference.name.empty()) {
        return std::nullopt;
    }
    if (takeSign("(")) {
        if (reference.name != "mean" && reference.name != "sd") {
            return std::nullopt;
        }
        reference = {.name = takeName(after), .summary = reference.name};
        if (!takeSign(")")) {
            statement_.refuse("mean(…) and sd(…) take the name of one column.", ErrorCode::Syntax);
        }
    } else if (takeSign("[")) {
        reference.index = takeName(after);
        if (reference.index.empty() || !takeSign("]")) {
            statement_.refuse("the brackets after a name hold one column, or one level.", ErrorCode::Syntax);
        }
    } else if (const Scanner plain = after; takeSign("==") && takeSign("\"")) {
        reference.equalTo = after.rest.substr(0, after.rest.find('"'));
        if (!after.take(*reference.equalTo + '"')) {
            statement_.refuse("a quotation mark is never closed.", ErrorCode::Syntax);
        }
    } else {
        after = plain;
    }
    text = after;
    return reference;
}

std::optional<WrittenNumber> StatementReader::numberAt(const Scanner& text) const {
    Scanner after = text;
    after.takeRun("0123456789.");
    if (Scanner power = after; power.take("e") && (power.takeRun("+-", 1), !power.takeRun(Scanner::digits).empty())) {
        after = power;
    }
    const std::size_t length = text.rest.size() - after.rest.size();
    const std::optional<double> value = parseNumber(text.rest.substr(0, length));
    if (!value) {
        return std::nullopt;
    }
    WrittenNumber number{
        .start = static_cast<std::size_t>(text.rest.data() - text_.data()), .length = length, .value = *value};
    if (trimmed(after.rest).starts_with('^')) {
        number.domain = Domain::Positive;  // a sign would apply to the whole power
        return number;
    }
    // A minus belongs to the number unless it subtracts. A typographic one has become two blanks and a hyphen.
    const std::string_view before = std::string_view(text_).substr(0, number.start);
    const std::string_view earlier = trimmed(before.substr(0, before.size() - 1));
    if (before.ends_with('-') && !earlier.empty() && !before.ends_with("<-") &&
        std::string_view("(,=+-*/^>?:").find(earlier.back()) != std::string::npos) {
        const std::size_t sign = before.ends_with("  -") ? 3 : 1;
        number.start -= sign;
        number.length += sign;
        number.value = -number.value;
    }
    return number;
}

void StatementReader::addSlider(WrittenNumber number, const std::string& role) {
    number.owner = joined(statement_.names, "_");
    number.label = role;
    const std::string stem = replaced(number.owner + "_" + role, " ", "_");
    number.name = stem;
    for (int count = 2; std::ranges::count(numbers, number.name, &WrittenNumber::name) > 0; ++count) {
        number.name = fmt::format("{}_{}", stem, count);
        number.label = fmt::format("{} ({})", role, count);
    }
    numbers.push_back(std::move(number));
}

WrittenExpression StatementReader::takeExpression(const std::string& role, Domain domain) {
    WrittenExpression result;
    std::vector<WrittenNumber> found;
    const auto takeVariable = [&](Scanner& text) -> std::optional<std::size_t> {
        if (const std::optional<WrittenNumber> number = role.empty() ? std::nullopt : numberAt(text)) {
            found.push_back(*number);
        }
        const std::optional<Reference> reference = takeReference(text);
        if (!reference) {
            return std::nullopt;
        }
        appendOnce(result.references, *reference);
        return std::ranges::find(result.references, *reference) - result.references.begin();
    };
    try {
        result.expression = takeArithmetic(rest_, takeVariable, false);
    } catch (const FormulaFault& fault) {
        Scanner unread{rest_.rest.substr(rest_.rest.size() - fault.unread)};
        const std::string shown = inQuotes(trimmed(unread.rest));
        const std::string word = startsWithDigit(unread.rest) ? "" : takeName(unread);
        if (!word.empty() && unread.take("(")) {
            statement_.refuse(unknownName("function", word, functionNames()), ErrorCode::UnknownName);
        }
        statement_.refuse(fault.unread == 0 ? "the expression is incomplete."
                                            : shown + " is unexpected. A product needs *, and a function parentheses.",
                          ErrorCode::Syntax);
    }
    result.expression.refuseChainedComparisons();
    const bool isOneNumber = result.references.empty() && result.expression.steps.size() <= 2 && found.size() == 1;
    for (WrittenNumber& number : found) {
        number.domain = isOneNumber ? domain : number.domain;
        addSlider(number, isOneNumber ? role : "number in " + role);
    }
    return result;
}

WrittenExpression StatementReader::wholeExpression() {
    rest_ = {text_};
    refuseIf(text_.size() > longestStatement,
             fmt::format("The limit of an expression is {}.", counted(longestStatement, "character")),
             ErrorCode::PastLimit);
    WrittenExpression result = takeExpression("", Domain::Real);
    if (!trimmed(rest_.rest).empty()) {
        statement_.refuse(inQuotes(trimmed(rest_.rest)) + " is unexpected. A product needs *.", ErrorCode::Syntax);
    }
    return result;
}

}  // namespace credence
