#include "core/models/written/notation.h"

#include "core/models/written/statement_reader.h"

namespace credence {
namespace {

constexpr std::size_t mostCorrelated = 4;

/// Writes correlated effects with the distributions of one number, so that nothing else needs to know of them.
///
/// The Cholesky factor L of a correlation matrix follows from its partial correlations c: L[k][j] is c[k][j] times the
/// square root of the product of 1 − c[k][i]² over i < j, and L[k][k] is that square root alone. Under LKJ(η) they are
/// independent, and (c[k][j] + 1) / 2 is Beta(α, α) with α = η + (size − 2 − j) / 2 (Lewandowski and others, 2009).
/// Effect k is its mean plus its standard deviation times the sum of L[k][j] e[j], where the e are standard normal.
/// Given the earlier effects it is therefore normal, with the last term as its only noise.
class CorrelatedExpansion {
public:
    CorrelatedExpansion(const Statement& effects, const Statement& prior, std::vector<Statement>& into)
        : effects_(effects), matrix_(prior.name()), size_(effects.names.size()), into_(into) {
        addValue(matrix_ + ".shape", "", prior.arguments.front());
        for (std::size_t k = 0; k < size_; ++k) {
            for (std::size_t j = 0; j < k; ++j) {
                add(fmt::format("{0} ~ beta(`{1}.shape` + {2}, `{1}.shape` + {2})", share(k, j), matrix_,
                                static_cast<double>(size_ - 2 - j) / 2));
                std::vector<std::string> products;
                for (std::size_t m = 0; m <= j; ++m) {
                    products.push_back(factor(k, m) + " * " + factor(j, m));
                }
                add(fmt::format("`{}[{},{}]` = {}", matrix_, j + 1, k + 1, joined(products, " + ")), false);
            }
            addEffect(k);
        }
    }

private:
    std::string share(std::size_t k, std::size_t j) const { return fmt::format("`{}.{}.{}`", matrix_, j + 1, k + 1); }

    std::string factor(std::size_t k, std::size_t j) const {
        std::string text = j < k ? fmt::format("(2 * {} - 1)", share(k, j)) : "1";
        for (std::size_t i = 0; i < j; ++i) {
            text += fmt::format(" * sqrt(1 - (2 * {} - 1)^2)", share(k, i));
        }
        return "(" + text + ")";
    }

    void addEffect(std::size_t k) {
        const std::string& name = effects_.names[k];
        const std::string index = effects_.index.empty() ? "" : "[`" + effects_.index + "`]";
        addValue(name + ".mean", effects_.index, effects_.arguments[k]);
        addValue(name + ".sd", effects_.index, effects_.arguments[size_ + 1 + k]);
        std::string earlier = "0";
        for (std::size_t j = 0; j < k; ++j) {
            earlier += fmt::format(" + {} * `{}.normal`", factor(k, j), effects_.names[j]);
        }
        add(fmt::format("`{0}`{1} ~ normal(`{0}.mean` + `{0}.sd` * ({2}), `{0}.sd` * {3})", name, index, earlier,
                        factor(k, k)),
            false);
        if (k + 1 < size_) {
            add(fmt::format("`{0}.normal`{1} = ((`{0}` - `{0}.mean`) / `{0}.sd` - ({2})) / {3}", name, index, earlier,
                            factor(k, k)));
        }
    }

    void add(const std::string& text, bool isHidden = true) {
        Statement& added = into_.emplace_back(StatementReader(text, ModelNotation::Limits::None).next().value());
        added.line = effects_.line;
        added.isHidden = isHidden;
    }

    void addValue(const std::string& name, const std::string& index, const WrittenExpression& value) {
        into_.push_back(
            {.line = effects_.line, .names = {name}, .index = index, .arguments = {value}, .isHidden = true});
    }

    const Statement& effects_;
    std::string matrix_;
    std::size_t size_;
    std::vector<Statement>& into_;
};

/// Null unless its middle argument is just the name of a correlation matrix.
const Statement* correlationOf(const Statement& effects, const std::vector<Statement>& all) {
    const WrittenExpression& middle = effects.arguments[effects.names.size()];
    const auto found = std::ranges::find_if(all, [&](const Statement& each) {
        return each.distribution == correlationPrior && middle.expression.steps.size() == 1 &&
               middle.references == std::vector<Reference>{{.name = each.name()}};
    });
    return found == all.end() ? nullptr : &*found;
}

void checkNamesOf(const std::vector<Statement>& statements) {
    std::map<std::string, int> lines;
    for (const Statement& statement : statements) {
        for (const std::string& name : statement.names) {
            if (const auto [first, isNew] = lines.emplace(name, statement.line); !isNew) {
                statement.refuse(fmt::format("{} is defined twice, first on line {}.", inQuotes(name), first->second));
            }
        }
    }
}

std::vector<Statement> expansionOf(const std::vector<Statement>& written, bool isLimited) {
    std::vector<Statement> expanded;
    std::set<const Statement*> usedMatrices;
    for (const Statement& statement : written) {
        if (statement.distribution == correlatedNormal) {
            const Statement* prior = correlationOf(statement, written);
            if (prior == nullptr || !usedMatrices.insert(prior).second) {
                statement.refuse("the middle argument must be a correlation matrix of its own, such as R ~ lkj(2).");
            }
            if (statement.names.size() < 2 || (isLimited && statement.names.size() > mostCorrelated)) {
                statement.refuse(fmt::format("multi_normal takes from 2 to {} names.", mostCorrelated),
                                 ErrorCode::PastLimit);
            }
            const CorrelatedExpansion added(statement, *prior, expanded);
        } else if (statement.distribution != correlationPrior) {
            expanded.push_back(statement);
        }
    }
    for (const Statement& statement : written) {
        if (statement.distribution == correlationPrior && !usedMatrices.contains(&statement)) {
            statement.refuse(inQuotes(statement.name()) + " is a correlation matrix, but no multi_normal uses it.");
        }
    }
    return expanded;
}

}  // namespace

std::vector<std::string> Statement::argumentNames() const {
    std::vector<std::string> all(isMixture() ? 1 : 0, "weight");
    for (const TypedDistribution* part : parts) {
        append(all, part->arguments);
    }
    return all;
}

std::vector<Domain> Statement::domains() const {
    std::vector<Domain> all(isMixture() ? 1 : 0, Domain::Probability);
    for (const TypedDistribution* part : parts) {
        for (std::size_t i = 0; i < part->arguments.size(); ++i) {
            all.push_back(part->domainOf(i));
        }
    }
    all.resize(arguments.size(), Domain::Real);
    return all;
}

void Statement::refuse(const std::string& why, ErrorCode code) const {
    throw InputError(line > 0 ? fmt::format("Line {} of the model: {}", line, why) : "In the expression: " + why, code);
}

ModelNotation::ModelNotation(const std::string& text, Limits limits) {
    const bool isLimited = limits == Limits::Apply;
    StatementReader reader(text, limits);
    while (std::optional<Statement> statement = reader.next()) {
        written.push_back(std::move(*statement));
    }
    refuseIf(written.empty(), "The model is empty. Write a statement such as mu ~ normal(0, 1).", ErrorCode::Syntax);
    refuseIf(isLimited && written.size() > mostStatements,
             fmt::format("The limit of a model is {}.", counted(mostStatements, "statement")), ErrorCode::PastLimit);
    checkNamesOf(written);
    expanded = expansionOf(written, isLimited);
    checkNamesOf(expanded);
    numbers = std::move(reader.numbers);
}

WrittenExpression parseWrittenExpression(const std::string& text) {
    return StatementReader(text).wholeExpression();
}

std::vector<std::string> writtenDistributionNames() {
    return concatenated(namesOf(typedDistributions()), {"mixture", correlatedNormal, correlationPrior});
}

}  // namespace credence
