#pragma once

#include "core/models/distributions/typed_prior.h"

namespace credence {

/// A name within an expression.
struct Reference {
    std::string name;
    std::string index;                   ///< Within brackets: a column, `row`, or one level.
    std::optional<std::string> equalTo;  ///< The label of `name == "label"`.
    std::string summary;                 ///< "mean" or "sd", of a whole column.

    bool operator==(const Reference&) const = default;
};

/// Its variables are the references, in their order.
struct WrittenExpression {
    Expression expression;
    std::vector<Reference> references;
};

/// `name ~ distribution(arguments)`, or `name = expression`, which has no distribution and one argument.
struct Statement {
    int line = 0;
    std::vector<std::string> names;  ///< Several only for correlated effects.
    std::string index;
    std::string distribution;
    std::vector<const TypedDistribution*> parts;  ///< Two for a mixture, whose first argument is the weight.
    std::vector<WrittenExpression> arguments;
    bool isHidden = false;  ///< Whether it is a step in the expansion of another statement.

    const std::string& name() const { return names.front(); }
    bool isMixture() const { return parts.size() > 1; }
    /// As the distributions call them.
    std::vector<std::string> argumentNames() const;
    std::vector<Domain> domains() const;
    /// Throws InputError, which starts with the line.
    [[noreturn]] void refuse(const std::string& why, ErrorCode code = ErrorCode::Unsuitable) const;
};

/// A number of the text that has a slider.
struct WrittenNumber {
    std::string name;  ///< Such as mu_sd, or value_NAME for a constant.
    std::string label;
    std::string owner;  ///< The name on the left of its statement.
    std::size_t start = 0;
    std::size_t length = 0;
    double value = 0;
    Domain domain = Domain::Real;
    bool isConstant = false;
};

/// A model as the user wrote it, before it meets a table.
struct ModelNotation {
    static constexpr std::size_t longestText = 10'000;
    static constexpr std::size_t mostStatements = 200;

    /// The limits are for what a user types. A text that Credence has written for an export has none.
    enum class Limits { Apply, None };

    /// Throws InputError, with the line and the cause.
    explicit ModelNotation(const std::string& text, Limits limits = Limits::Apply);

    std::vector<Statement> written;
    /// The same, with correlated effects as a chain of conditional normals. Each has one name.
    std::vector<Statement> expanded;
    std::vector<WrittenNumber> numbers;  ///< In the order of the text.
};

/// One expression of the same language. Throws InputError.
WrittenExpression parseWrittenExpression(const std::string& text);

/// Every distribution that a model can name.
std::vector<std::string> writtenDistributionNames();

}  // namespace credence
