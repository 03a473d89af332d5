#pragma once

#include "core/data/design/model_formula.h"

namespace credence {

/// The words of a model's formula: signs, the table's columns, and functions of them. Everything throws InputError.
class VariableReader {
public:
    /// `noun` is what messages call the text.
    VariableReader(std::string_view text, const Dataset& data, std::string_view noun = "model")
        : whole_(text), text_{text}, data_(data), noun_(noun) {}

    bool atEnd();
    std::size_t unread() const { return text_.rest.size(); }
    bool take(std::string_view sign);
    /// Unless it is only the start of a name.
    bool takeWord(std::string_view word);
    /// −1 if there is none.
    int takeDigit();

    /// With the tilde after it.
    KnownPart takeResponse();
    /// Its position among the variables, which it joins if it is new.
    std::size_t takeVariable();
    /// The variables that a dot stands for.
    std::vector<std::size_t> otherColumns();

    /// With a mark at the present place.
    [[noreturn]] void refuse(std::string_view why) const;

    /// Nothing is taken if a call or a number comes next.
    std::optional<std::size_t> takeColumn(Scanner& text) const;

    std::vector<Variable> variables;

private:
    Variable nextVariable();
    Variable computed(bool justOperand, bool mayBeConstant = false);
    Variable ofColumn(std::size_t column) const;
    void expect(std::string_view sign);
    /// The text from `start` to the present place.
    std::string readSince(Scanner start) const;
    bool takeCall(std::string_view function);
    /// Takes `name =` and gives it as R prints it, or takes and gives nothing.
    std::string takeArgumentName();
    double takeConstant();
    int takeCount(int most);
    bool takeTruth();
    Variable takeBasis(const std::string& function);
    void takeBasisArgument(BasisRequest& basis, const std::string& name);
    Variable takeReleveled();
    KnownPart takeSuccessesAndFailures();
    KnownPart takeKnownPart();
    std::size_t positionOf(Variable variable);

    std::string_view whole_;
    Scanner text_;
    const Dataset& data_;
    std::string_view noun_;
    std::size_t responses_ = 1;  // how many variables stand on the left
};

/// Takes a text in single or double quotes, and gives it without them.
std::optional<std::string> takeQuotedText(Scanner& text);

}  // namespace credence
