#pragma once

#include "core/base/scanner.h"
#include "core/models/written/notation.h"

namespace credence {

inline constexpr auto correlatedNormal = "multi_normal";
inline constexpr auto correlationPrior = "lkj";

/// Reads statements off a text, and notes where their numbers stand. Everything throws InputError.
class StatementReader {
public:
    explicit StatementReader(const std::string& text, ModelNotation::Limits limits = ModelNotation::Limits::Apply);
    StatementReader(const StatementReader&) = delete;
    StatementReader& operator=(const StatementReader&) = delete;

    /// Nothing at the end of the text.
    std::optional<Statement> next();
    /// All of the text, as one expression.
    WrittenExpression wholeExpression();

    std::vector<WrittenNumber> numbers;

private:
    void takeLeftSide();
    void takeDefinition();
    void takeDistribution(bool isComponent);
    void takeCorrelated();
    /// With a slider for each of its numbers, unless it has no `role`.
    WrittenExpression takeExpression(const std::string& role, Domain domain);
    std::optional<Reference> takeReference(Scanner& text) const;
    std::string takeName(Scanner& text) const;
    /// Of a number that `text` starts with, if it does.
    std::optional<WrittenNumber> numberAt(const Scanner& text) const;
    void addSlider(WrittenNumber number, const std::string& role);

    bool take(std::string_view sign);
    void expect(std::string_view sign, const std::string& form);

    std::string text_;
    bool isLimited_;       // with plain signs and without comments, but with every letter in its place
    std::size_t end_ = 0;  // of the present statement
    Scanner rest_;
    Statement statement_;
    std::string link_;
};

}  // namespace credence
