#pragma once

#include "core/base/formula_parser.h"
#include "core/base/known_part.h"
#include "core/data/dataset.h"
#include "core/data/design/smooth_basis.h"

namespace credence {

/// A column of a table, or something that a formula computes from some.
struct Variable {
    enum class Kind { Number, Factor, Scaled };

    std::string name;
    Kind kind = Kind::Number;
    std::vector<std::size_t> columns;     ///< Those that it reads.
    std::optional<std::size_t> column;    ///< If its values are just that column's.
    Arithmetic value;                     ///< From a row's cells.
    bool isLogical = false;               ///< Whether it is a comparison, whose values are FALSE and TRUE.
    std::optional<BasisRequest> basis;    ///< If it stands for several columns.
    std::optional<std::string> baseline;  ///< The level that relevel() puts first.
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
    KnownPart known = KnownPart::Nothing;  ///< If anything is known, it is the variable at `knownPosition`.
    static constexpr std::size_t knownPosition = 1;

    /// The variables on the left: the response, and its trials or standard errors.
    ModelTerm responses() const { return known == KnownPart::Nothing ? ModelTerm{0} : ModelTerm{0, knownPosition}; }

    /// The variables on the right that are in the model.
    ModelTerm predictors() const;
};

/// A formula in R's notation, with lme4's groups. Throws InputError that points at the fault.
ModelFormula parseModel(std::string_view text, const Dataset& data);

/// The formula with each x:x and x*x written as x, which is how R and earlier scenes read them. One that has another
/// fault comes back as it is.
std::string withoutSelfInteractions(std::string_view text, const Dataset& data);

/// A column's name as a formula needs it.
std::string spelledInFormula(const std::string& name);

}  // namespace credence
