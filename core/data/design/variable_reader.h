#pragma once

#include "core/data/design/model_formula.h"

namespace credence {

/// The words of a model's formula: signs, the table's columns, and functions of them. Everything throws InputError.
class VariableReader {
public:
    VariableReader(std::string_view text, const Dataset& data) : whole_(text), text_{text}, data_(data) {}

    bool atEnd();
    std::size_t unread() const { return text_.rest.size(); }
    bool take(std::string_view sign);
    /// Unless it is only the start of a name.
    bool takeWord(std::string_view word);
    /// −1 if there is none.
    int takeDigit();

    /// With the tilde after it.
    void takeResponse();
    /// Its position among the variables, which it joins if it is new.
    std::size_t takeVariable();
    /// The variables that a dot stands for.
    std::vector<std::size_t> otherColumns();

    /// With a mark at the present place.
    [[noreturn]] void refuse(std::string_view why) const;

    std::vector<Variable> variables;

private:
    Variable nextVariable();
    Variable computed(bool justOperand);
    Variable ofColumn(std::size_t column) const;
    /// Nothing is taken if a call or a number comes next.
    std::optional<std::size_t> takeColumn(Scanner& text) const;
    std::size_t positionOf(Variable variable);

    std::string_view whole_;
    Scanner text_;
    const Dataset& data_;
};

}  // namespace credence
