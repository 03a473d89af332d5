// The calls in a model's formula that take more than one argument.

#include "core/data/design/variable_reader.h"

namespace credence {

std::optional<std::string> takeQuotedText(Scanner& text) {
    using Quotes = std::pair<std::string_view, std::string_view>;
    for (const auto& [opening, closing] : {Quotes{"\"", "\""}, Quotes{"'", "'"}, Quotes{"“", "”"}, Quotes{"‘", "’"}}) {
        Scanner after = text;
        if (const std::size_t end = after.take(opening) ? after.rest.find(closing) : std::string::npos;
            end != std::string::npos) {
            text.rest = after.rest.substr(end + closing.size());
            return std::string(after.rest.substr(0, end));
        }
    }
    return std::nullopt;
}

void VariableReader::expect(std::string_view sign) {
    if (!take(sign)) {
        refuse(inQuotes(sign) + " should follow");
    }
}

std::string VariableReader::readSince(Scanner start) const {
    return std::string(trimmed(start.rest.substr(0, start.rest.size() - text_.rest.size())));
}

bool VariableReader::takeCall(std::string_view function) {
    const Scanner start = text_;
    if (takeWord(function) && take("(")) {
        return true;
    }
    text_ = start;
    return false;
}

std::string VariableReader::takeArgumentName() {
    const Scanner start = text_;
    for (const char* name : {"degree", "df", "knots", "raw", "ref", "sigma"}) {
        if (takeWord(name) && take("=")) {
            return fmt::format("{} = ", name);
        }
        text_ = start;
    }
    return {};
}

double VariableReader::takeConstant() {
    const Scanner start = text_;
    const Variable constant = computed(false, true);
    if (!constant.columns.empty() || !std::isfinite(constant.value(nullptr))) {
        text_ = start;
        refuse("a number should follow");
    }
    return constant.value(nullptr);
}

int VariableReader::takeCount(int most) {
    const Scanner start = text_;
    const double count = takeConstant();
    if (count < 1 || count > most || count != std::floor(count)) {
        text_ = start;
        refuse(fmt::format("a whole number from 1 to {} should follow", most));
    }
    return static_cast<int>(count);
}

bool VariableReader::takeTruth() {
    if (takeWord("TRUE") || takeWord("T") || takeWord("true") || takeWord("True")) {
        return true;
    }
    if (!takeWord("FALSE") && !takeWord("F") && !takeWord("false") && !takeWord("False")) {
        refuse("TRUE or FALSE should follow");
    }
    return false;
}

void VariableReader::takeBasisArgument(BasisRequest& basis, const std::string& name) {
    using enum BasisRequest::Kind;
    constexpr int mostDegree = 25;
    constexpr int mostSplineDegree = 5;
    constexpr int mostColumns = 100;
    const bool isSpline = basis.kind == BSpline || basis.kind == NaturalSpline;
    if (!isSpline && (name.empty() || name == "degree = ")) {
        basis.degree = takeCount(mostDegree);
    } else if (!isSpline && name == "raw = ") {
        basis.kind = takeTruth() ? RawPolynomial : Polynomial;
    } else if (isSpline && ((name.empty() && !basis.columns) || name == "df = ")) {
        basis.columns = takeCount(mostColumns);
    } else if (basis.kind == BSpline && name == "degree = ") {
        basis.degree = takeCount(mostSplineDegree);
    } else if (isSpline && name == "knots = ") {
        const bool isList = takeCall("c");
        do {
            basis.knots.push_back(takeConstant());
        } while (isList && take(","));
        if (isList) {
            expect(")");
        }
    } else {
        refuse(
            "that argument is not known. poly() takes degree and raw, bs() takes df, knots and degree, and ns() takes "
            "df and knots");
    }
}

// The name is spaced as R prints it, whatever was typed, so that priors and results have one name for the term.
Variable VariableReader::takeBasis(const std::string& function) {
    using enum BasisRequest::Kind;
    Scanner start = text_;
    Variable variable = computed(false);
    variable.name = function + "(" + readSince(start);
    BasisRequest basis{.kind = function == "bs" ? BSpline : NaturalSpline};
    if (function == "poly") {
        basis = {.kind = Polynomial, .degree = 1};
    }
    while (take(",")) {
        const std::string name = takeArgumentName();
        start = text_;
        takeBasisArgument(basis, name);
        variable.name += ", " + name + replaced(replaced(readSince(start), " ", ""), ",", ", ");
    }
    expect(")");
    variable.name += ")";
    variable.basis = std::move(basis);
    return variable;
}

Variable VariableReader::takeReleveled() {
    Variable variable = nextVariable();
    variable.kind = Variable::Kind::Factor;
    expect(",");
    const std::string argument = takeArgumentName();
    variable.baseline = atEnd() ? std::nullopt : takeQuotedText(text_);
    if (!variable.baseline) {
        refuse(R"(the baseline level should follow in quotes, as in relevel(f, "b"))");
    }
    variable.name = fmt::format(R"(relevel({}, {}"{}"))", variable.name, argument, *variable.baseline);
    expect(")");
    return variable;
}

KnownPart VariableReader::takeSuccessesAndFailures() {
    const Scanner start = text_;
    Variable successes = computed(false);
    successes.name = readSince(start);
    expect(",");
    const Variable failures = computed(false);
    Variable trials{
        .name = "cbind(" + readSince(start) + ")",
        .columns = concatenated(successes.columns, failures.columns),
        .value = [yes = successes.value, no = failures.value](const double* cells) { return yes(cells) + no(cells); }};
    expect(")");
    variables = {std::move(successes), std::move(trials)};
    return KnownPart::Trials;
}

KnownPart VariableReader::takeKnownPart() {
    const Scanner start = text_;
    const bool hasTrials = takeCall("trials");
    if (!hasTrials && !takeCall("se")) {
        refuse("trials(n) or se(s) should follow");
    }
    refuseIf(variables.front().kind != Variable::Kind::Number,
             "With trials() or se(), the response must be plain numbers.");
    Variable variable = computed(false, true);
    KnownPart known = hasTrials ? KnownPart::Trials : KnownPart::Errors;
    if (!hasTrials && take(",")) {
        takeArgumentName();
        known = takeTruth() ? KnownPart::ErrorsAndNoise : known;
    }
    expect(")");
    variable.name = readSince(start);
    variables.push_back(std::move(variable));
    return known;
}

}  // namespace credence
