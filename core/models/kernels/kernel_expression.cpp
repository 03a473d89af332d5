#include "core/models/kernels/kernel_expression.h"

namespace credence {
namespace {

using Joining = KernelExpression::Operation;
constexpr int maxTerms = 16;
constexpr int maxNesting = 32;

/// Joins parts; a lone part stands for itself, and parts joined the same way are merged.
KernelExpression combined(Joining operation, const std::vector<KernelExpression>& parts) {
    if (parts.size() == 1) {
        return parts.front();
    }
    KernelExpression result{.operation = operation};
    for (const KernelExpression& part : parts) {
        if (part.operation == operation && operation != Joining::Change) {
            result.parts.insert(result.parts.end(), part.parts.begin(), part.parts.end());
        } else {
            result.parts.push_back(part);
        }
    }
    return result;
}

class Parser {
public:
    explicit Parser(std::string_view text) : text_(asciiLower(replaced(std::string(text), "×", "*"))) {}

    KernelExpression whole() {
        KernelExpression result = sum(0);
        if (position_ < text_.size()) {
            fail(fmt::format("Expected + or * before {}.", inQuotes(text_.substr(position_))));
        }
        return result;
    }

private:
    KernelExpression sum(int depth) {
        std::vector<KernelExpression> parts{product(depth)};
        while (take('+')) {
            parts.push_back(product(depth));
        }
        return combined(Joining::Sum, parts);
    }

    KernelExpression product(int depth) {
        std::vector<KernelExpression> parts{factor(depth)};
        while (take('*')) {
            parts.push_back(factor(depth));
        }
        return combined(Joining::Product, parts);
    }

    KernelExpression factor(int depth) {
        constexpr std::string_view change = "change";
        const bool isGroup = take('(');
        const bool isChange = !isGroup && text_.compare(position_, change.size(), change) == 0;
        if (!isGroup && !isChange) {
            return term();
        }
        if (depth == maxNesting) {
            fail(fmt::format("The limit is {} nested parentheses.", maxNesting));
        }
        const auto expectInChange = [&](char symbol) {
            if (!take(symbol)) {
                fail("A change point takes two kernels, as in change(rbf, matern32).");
            }
        };
        if (isChange) {
            position_ += change.size();
            expectInChange('(');
        }
        KernelExpression inner = sum(depth + 1);
        if (isChange) {
            expectInChange(',');
            inner = combined(Joining::Change, {inner, sum(depth + 1)});
        }
        if (!take(')')) {
            fail("Expected a closing parenthesis.");
        }
        return inner;
    }

    KernelExpression term() {
        const auto end = std::min(text_.find_first_of(" \t+*(),", position_), text_.size());
        const std::string name = text_.substr(position_, end - position_);
        if (name.empty()) {
            fail("Expected a kernel's name, such as rbf.");
        }
        const auto kind = std::ranges::find(kernelKinds(), name, &KernelKind::name);
        if (kind == kernelKinds().end()) {
            fail(unknownName("kernel", name, namesOf(kernelKinds())));
        }
        if (++terms_ > maxTerms) {
            fail(fmt::format("The limit is {} terms.", maxTerms));
        }
        position_ = end;
        return {.kind = &*kind};
    }

    /// Skips spaces, and then `symbol` if it comes next.
    bool take(char symbol) {
        position_ = std::min(text_.find_first_not_of(" \t", position_), text_.size());
        const bool found = position_ < text_.size() && text_[position_] == symbol;
        position_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void fail(const std::string& why) const {
        throw InputError(fmt::format("At position {} of the kernel: {}", position_ + 1, why), ErrorCode::Syntax);
    }

    std::string text_;
    std::size_t position_ = 0;
    int terms_ = 0;
};

}  // namespace

KernelExpression KernelExpression::parse(std::string_view text) {
    KernelExpression expression = Parser(text).whole();
    if (expression.hasTypedTerm()) {
        expression.typed = std::make_shared<TypedParts>(defaultKernelFormula, std::nullopt);
    }
    return expression;
}

std::string KernelExpression::text() const {
    if (operation == Joining::Term) {
        return kind->name;
    }
    if (operation == Joining::Change) {
        return fmt::format("change({}, {})", parts[0].text(), parts[1].text());
    }
    const std::vector<std::string> texts = transformed(parts, [&](const KernelExpression& part) {
        return part.operation == Joining::Sum ? "(" + part.text() + ")" : part.text();
    });
    return joined(texts, operation == Joining::Sum ? " + " : " * ");
}

std::vector<const KernelKind*> KernelExpression::terms() const {
    if (operation == Joining::Term) {
        return {kind};
    }
    std::vector<const KernelKind*> all;
    for (const KernelExpression& part : parts) {
        std::ranges::copy(part.terms(), std::back_inserter(all));
    }
    return all;
}

std::optional<KernelExpression> KernelExpression::without(std::size_t term) const {
    if (operation == Joining::Term) {
        return std::nullopt;
    }
    std::vector<KernelExpression> kept;
    std::size_t first = 0;
    for (const KernelExpression& part : parts) {
        const std::size_t count = part.terms().size();
        if (const auto rest = term >= first && term < first + count ? part.without(term - first) : part) {
            kept.push_back(*rest);
        }
        first += count;
    }
    return combined(operation, kept);
}

std::vector<bool> KernelExpression::modulators() const {
    if (operation == Joining::Term) {
        return {false};
    }
    std::vector<bool> all;
    for (const KernelExpression& part : parts) {
        const bool laterFactor = operation == Joining::Product && !all.empty();
        for (const bool inner : part.modulators()) {
            all.push_back(inner || laterFactor);
        }
    }
    return all;
}

}  // namespace credence
