#pragma once

#include "core/data/dataset.h"
#include "core/data/formula_parser.h"

namespace credence {

/// A column of a table, or something that a formula computes from some.
struct Variable {
    enum class Kind { Number, Factor, Scaled };

    std::string name;
    Kind kind = Kind::Number;
    std::vector<std::size_t> columns;   ///< Those that it reads.
    std::optional<std::size_t> column;  ///< If its values are just that column's.
    Arithmetic value;                   ///< From a row's cells.
    bool isLogical = false;             ///< Whether it is a comparison, whose values are FALSE and TRUE.
};

/// The positions of the variables that it multiplies, in rising order.
using ModelTerm = std::vector<std::size_t>;

struct ModelTerms {
    bool intercept = true;
    std::vector<ModelTerm> terms;  ///< Main effects first, and then interactions by their degree.
};

/// Terms whose coefficients differ between the levels of a group.
struct VaryingTerms {
    ModelTerms terms;
    ModelTerm by;
    bool correlated = true;  ///< If not, each column of the terms varies on its own.
};

struct ModelFormula {
    std::vector<Variable> variables;  ///< The response first, and the others as they first appear.
    ModelTerms fixed;
    std::vector<VaryingTerms> varying;
    std::vector<std::size_t> offsets;

    /// The variables on the right that are in the model.
    ModelTerm predictors() const;
};

/// A formula in R's notation, with lme4's groups. Throws InputError that points at the fault.
ModelFormula parseModel(std::string_view text, const Dataset& data);

/// The formula with each x:x and x*x written as x, which is how R and earlier scenes read them. One that has another
/// fault comes back as it is.
std::string withoutSelfInteractions(std::string_view text, const Dataset& data);

/// Whether the letter can be part of a name without backquotes.
bool isNameLetter(char letter);
/// A column's name as a formula needs it.
std::string spelledInFormula(const std::string& name);

}  // namespace credence
