#include "core/models/written/law_pass.h"

#include "core/math/distributions.h"

namespace credence {
namespace {

/// 0 for a single number, which stands for every row.
std::size_t strideOf(ColumnSpan column) {
    return column.size() == 1 ? 0 : 1;
}

/// The most common density has a loop of its own. With z = (x − mean) / sd, its logarithm is −z² / 2 − ln sd less a
/// constant, and the derivatives by x, by the mean and by sd are −z / sd, z / sd and (z² − 1) / sd.
double normalTotal(std::span<const ColumnSpan> variables, std::span<const std::span<double>> by,
                   Eigen::ArrayXd& residuals) {
    const auto asArray = [](auto column) {
        using Array1 = std::conditional_t<std::is_const_v<typename decltype(column)::element_type>,
                                          const Eigen::ArrayXd, Eigen::ArrayXd>;
        return Eigen::Map<Array1>(column.data(), std::ssize(column));
    };
    const auto add = [&](std::span<double> totals, const auto& terms) {
        if (totals.size() == 1) {
            totals[0] += terms.sum();
        } else if (!totals.empty()) {
            asArray(totals) += terms;
        }
    };
    const auto finish = [&](const auto& inverseSd) {
        residuals *= inverseSd;
        add(by[0], -residuals * inverseSd);
        add(by[1], residuals * inverseSd);
        add(by[2], (residuals.square() - 1) * inverseSd);
        return -0.5 * (residuals.square().sum() + logTwoPi * static_cast<double>(residuals.size()));
    };
    if (strideOf(variables[1]) == 0) {
        residuals = asArray(variables[0]) - variables[1][0];
    } else {
        residuals = asArray(variables[0]) - asArray(variables[1]);
    }
    const ColumnSpan sd = variables[2];
    return strideOf(sd) == 0 ? finish(1 / sd[0]) - static_cast<double>(residuals.size()) * std::log(sd[0])
                             : finish(asArray(sd).inverse()) - asArray(sd).log().sum();
}

/// Calls visit(distribution, weight, its arguments) for each part of a statement.
template <typename Visit>
void forEachPart(const Statement& statement, const Numbers& arguments, const Visit& visit) {
    if (!statement.isMixture()) {
        visit(*statement.parts.front(), 1.0, arguments);
        return;
    }
    const auto middle = arguments.begin() + 1 + std::ssize(statement.parts.front()->arguments);
    visit(*statement.parts.front(), arguments.front(), Numbers(arguments.begin() + 1, middle));
    visit(*statement.parts.back(), 1 - arguments.front(), Numbers(middle, arguments.end()));
}

}  // namespace

LawPass::LawPass(const Statement& statement, const std::vector<bool>& isFixed)
    : isNormal_(statement.distribution == "normal") {
    std::ptrdiff_t first = statement.isMixture() ? 2 : 1;
    for (const TypedDistribution* kind : statement.parts) {
        const std::ptrdiff_t count = std::ssize(kind->arguments);
        std::vector<bool> fixed(isFixed.begin() + first, isFixed.begin() + first + count);
        fixed.insert(fixed.begin(), isFixed.front());
        parts_.push_back({kind, static_cast<std::size_t>(first), ColumnPass(kind->density(), fixed),
                          std::vector<ColumnSpan>(fixed.size()), std::vector<std::span<double>>(fixed.size())});
        first += count;
    }
}

ColumnSpan LawPass::logDensities(std::span<const ColumnSpan> variables) {
    const ColumnSpan x = variables.front();
    for (Part& part : parts_) {
        part.variables.front() = x;
        std::ranges::copy(variables.subspan(part.first, part.kind->arguments.size()), part.variables.begin() + 1);
        const ColumnSpan values = part.pass.forward(part.variables);
        part.logDensities = Eigen::Map<const Eigen::ArrayXd>(values.data(), std::ssize(values));
    }
    if (parts_.size() == 1) {
        return asColumn(parts_.front().logDensities);
    }
    Numbers arguments;
    for (Part& part : parts_) {
        arguments.resize(part.kind->arguments.size());
        for (std::size_t row = 0; !part.kind->isLocationScale() && row < x.size(); ++row) {
            std::ranges::transform(std::span(part.variables).subspan(1), arguments.begin(),
                                   [&](ColumnSpan column) { return column[row * strideOf(column)]; });
            if (!part.kind->canGive(arguments, x[row])) {
                part.logDensities[static_cast<Index>(row)] = -HUGE_VAL;
            }
        }
    }
    // Each part's share is first its density over the larger of the two, which cannot underflow for both.
    Part& first = parts_.front();
    Part& second = parts_.back();
    mixed_ = first.logDensities.max(second.logDensities);
    first.shares = (first.logDensities - mixed_).exp();
    second.shares = (second.logDensities - mixed_).exp();
    for (Index row = 0; row < mixed_.size(); ++row) {
        const double weight = variables[1][row * strideOf(variables[1])];
        const double sum = weight * first.shares[row] + (1 - weight) * second.shares[row];
        mixed_[row] += std::log(sum);
        first.shares[row] /= sum;
        second.shares[row] /= sum;
    }
    return asColumn(mixed_);
}

double LawPass::total(std::span<const ColumnSpan> variables, std::span<const std::span<double>> byVariables) {
    if (isNormal_) {
        return normalTotal(variables, byVariables, mixed_);
    }
    const ColumnSpan each = logDensities(variables);
    if (parts_.size() == 1) {
        parts_.front().shares.setOnes(std::ssize(each));
    }
    // The derivative of ln(w p + (1 − w) q) by w is (p − q) over that sum, and by ln p it is w p over it.
    for (Index row = 0; parts_.size() > 1 && row < std::ssize(each); ++row) {
        const std::size_t at = row * strideOf(variables[1]);
        if (!byVariables[1].empty()) {
            byVariables[1][at] += parts_.front().shares[row] - parts_.back().shares[row];
        }
        parts_.front().shares[row] *= variables[1][at];
        parts_.back().shares[row] *= 1 - variables[1][at];
    }
    for (Part& part : parts_) {
        part.byVariables.front() = byVariables.front();
        std::ranges::copy(byVariables.subspan(part.first, part.kind->arguments.size()), part.byVariables.begin() + 1);
        part.pass.backward(asColumn(part.shares), part.byVariables);
    }
    return Eigen::Map<const Eigen::ArrayXd>(each.data(), std::ssize(each)).sum();
}

Interval supportOf(const Statement& statement, const Numbers& arguments) {
    Interval all{HUGE_VAL, -HUGE_VAL};
    forEachPart(statement, arguments, [&](const TypedDistribution& kind, double /*weight*/, const Numbers& own) {
        all = all.united(kind.support(own));
    });
    return all;
}

bool canGive(const Statement& statement, const Numbers& arguments, double value) {
    bool can = false;
    forEachPart(statement, arguments, [&](const TypedDistribution& kind, double /*weight*/, const Numbers& own) {
        can = can || kind.canGive(own, value);
    });
    return can;
}

double drawOf(const Statement& statement, const Numbers& arguments, RandomStream& stream) {
    double left = statement.isMixture() ? stream.uniform() : 0;
    double value = NAN;
    forEachPart(statement, arguments, [&](const TypedDistribution& kind, double weight, const Numbers& own) {
        value = left >= 0 && left < weight ? kind.draw(own, stream) : value;
        left -= weight;
    });
    return value;
}

double expectationOf(const Statement& statement, const Numbers& arguments) {
    double sum = 0;
    forEachPart(statement, arguments, [&](const TypedDistribution& kind, double weight, const Numbers& own) {
        sum += weight * kind.mean(own);
    });
    return sum;
}

double shareAboveZeroOf(const Statement& statement, const Numbers& arguments) {
    double sum = 0;
    forEachPart(statement, arguments, [&](const TypedDistribution& kind, double weight, const Numbers& own) {
        sum += weight * (kind.shareAboveZero != nullptr ? kind.shareAboveZero(own) : 1);
    });
    return sum;
}

}  // namespace credence
