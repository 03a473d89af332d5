#include "core/models/typed_target.h"

#include <mutex>

#include "core/base/formula.h"
#include "core/base/memo.h"
#include "core/math/column_expression.h"
#include "core/math/line_density.h"

namespace credence {
namespace {

Expression parsedLogDensity(const std::string& text) {
    std::vector<std::string> names{"x", "y"};
    Expression expression = parseWithParameters(text, names);
    expression.refuseChainedComparisons();
    refuseIf(names.size() > 2,
             fmt::format("The log density is written in x and y, so it cannot use {}. Type a number in its place.",
                         names.back()),
             ErrorCode::Syntax);
    refuseIf(!expression.uses(0) || !expression.uses(1),
             "The log density must use both x and y. Add a term such as -y^2/2 for the other coordinate.");
    return expression;
}

/// The integrals are nested: for each value of one coordinate, the other has a range of its own. A funnel, or a narrow
/// ridge, is then resolved everywhere.
class TypedTarget final : public PlaneTarget {
public:
    explicit TypedTarget(const std::string& text)
        : expression_(parsedLogDensity(text)), pass_(expression_), marginals_{marginalOf(0), marginalOf(1)} {
        for (const double y : marginals_[1].places()) {
            rows_.push_back(conditionalOf(0, y));
        }
        checkFinite();
        checkIntegrals();
        findMoments();
    }

    double logDensity(const Vector2& x, Vector2& gradient) const override {
        // Far out in a tail, the expression may overflow.
        constexpr double lowest = -1e12;
        const double one = 1;
        const std::array variables{ColumnSpan(x.data(), 1), ColumnSpan(x.data() + 1, 1)};
        const std::array slopes{std::span(gradient.data(), 1), std::span(gradient.data() + 1, 1)};
        gradient.setZero();
        const std::scoped_lock lock(mutex_);
        const double value = pass_.forward(variables)[0];
        pass_.backward({&one, 1}, slopes);
        const bool isSound = std::isfinite(value) && value > lowest;
        if (!isSound || !gradient.allFinite()) {
            gradient.setZero();
        }
        return isSound ? value : lowest;
    }

    double logEvidence() const override { return marginals_[1].logIntegral(); }
    const WeightedPoints& rule() const override { return mediumNormalRule(); }
    Gaussian2 moments() const override { return moments_; }
    double entropy() const override { return entropy_; }
    double marginalDensity(Index axis, double value) const override { return marginals_.at(axis).density(value); }

    Vector2 draw(RandomStream& stream) const override {
        const Index row = marginals_[1].drawIndex(stream);
        return {rows_[row].places()[rows_[row].drawIndex(stream)], marginals_[1].places()[row]};
    }

    /// By a finer rule than the ELBO's.
    double divergenceOf(const Gaussian2& q) const override {
        const WeightedPoints& nodes = largeNormalRule();
        const Matrix2 root = q.root();
        Vector2 unused;
        double total = logEvidence() - q.entropy();
        for (Index i = 0; i < nodes.weights.size(); ++i) {
            total -= nodes.weights[i] * logDensity(q.mean + root * Vector2(nodes.points.col(i)), unused);
        }
        return total;
    }

private:
    /// At those places along `axis`, with the other coordinate fixed.
    Vector valuesAlong(Index axis, const Vector& places, double other) {
        std::array<ColumnSpan, 2> variables;
        variables.at(axis) = asColumn(places);
        variables.at(1 - axis) = {&other, 1};
        return toVector(pass_.forward(variables));
    }

    LineDensity conditionalOf(Index axis, double other) {
        return LineDensity([&](const Vector& places) { return valuesAlong(axis, places, other); });
    }

    LineDensity marginalOf(Index axis) {
        return LineDensity([&](const Vector& places) -> Vector {
            return places.unaryExpr([&](double place) { return conditionalOf(1 - axis, place).logIntegral(); });
        });
    }

    /// A Gaussian q reaches everywhere, so a density with an edge would have no finite ELBO.
    void checkFinite() {
        const Vector across = toVector(evenGrid({-4, 4}, 33));
        for (const double y : concatenated(toNumbers(across), toNumbers(marginals_[1].places()))) {
            const Vector values = valuesAlong(0, across, y);
            const auto fault = std::ranges::find_if(values, [](double value) { return !std::isfinite(value); });
            if (fault != values.end() && (!marginals_[1].isUnbounded() || std::abs(y) <= 4)) {
                throw InputError(fmt::format(
                    "The log density is not finite at x = {}, y = {}. Define it over the whole plane. For a positive "
                    "quantity, let the coordinate be its logarithm.",
                    formatNumber(across[fault - values.begin()]), formatNumber(y)));
            }
        }
    }

    void checkIntegrals() const {
        constexpr double tolerance = 0.04;  // at half the resolution; the whole table then errs by under 1%
        constexpr double negligibleShare = 1e-5;
        bool isUnbounded = marginals_[0].isUnbounded() || marginals_[1].isUnbounded();
        double error = marginals_[1].integralError();
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            const double share = marginals_[1].shares()[static_cast<Index>(row)];
            isUnbounded = isUnbounded || (rows_[row].isUnbounded() && share > negligibleShare);
            error += share * rows_[row].integralError();
        }
        refuseIf(isUnbounded,
                 "The density does not fall to 0 in every direction within ±10,000, so it cannot be normalised. Check "
                 "the signs, as in -x^2/2 - y^2/2, or give it lighter tails.");
        refuseIf(error > tolerance,
                 "The density has features that are too narrow beside its whole range, so its exact answers cannot be "
                 "computed. Make its narrow parts wider, or its tails lighter.");
    }

    void findMoments() {
        const auto forEachNode = [&](const auto& visit) {
            for (Index row = 0; row < std::ssize(rows_); ++row) {
                const LineDensity& along = rows_[row];
                for (Index i = 0; i < along.places().size(); ++i) {
                    visit(Vector2(along.places()[i], marginals_[1].places()[row]),
                          marginals_[1].shares()[row] * along.shares()[i], marginals_[1].spacing() * along.spacing());
                }
            }
        };
        forEachNode([&](const Vector2& point, double share, double area) {
            moments_.mean += share * point;
            entropy_ -= share > 0 ? share * std::log(share / area) : 0;
        });
        moments_.covariance.setZero();
        forEachNode([&](const Vector2& point, double share, double /*area*/) {
            moments_.covariance += share * (point - moments_.mean) * (point - moments_.mean).transpose();
        });
    }

    Expression expression_;
    mutable std::mutex mutex_;
    mutable ColumnPass pass_;
    std::array<LineDensity, 2> marginals_;
    std::vector<LineDensity> rows_;  // of x, at each place of y's marginal
    Gaussian2 moments_;
    double entropy_ = 0;
};

}  // namespace

std::shared_ptr<const PlaneTarget> typedTarget(const std::string& logDensity) {
    // Every move of a slider asks for the same target again.
    static std::mutex mutex;
    static Memo<std::string, std::shared_ptr<const PlaneTarget>> latest;
    const std::scoped_lock lock(mutex);
    return latest(logDensity, [&] { return std::make_shared<const TypedTarget>(logDensity); });
}

}  // namespace credence
