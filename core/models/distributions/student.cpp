#include <array>
#include <mutex>
#include <numbers>

#include "core/models/distributions/distribution.h"

namespace credence {
namespace {

/// p(y | f) ∝ (1 + (y − f)² / ν sd²)^(−(ν + 1)/2)
class StudentNoise final : public Family {
public:
    explicit StudentNoise(double nu)
        : nu_(nu), logPeak_(lnGamma((nu + 1) / 2) - lnGamma(nu / 2) - 0.5 * std::log(nu * std::numbers::pi)) {}

    LogTerms at(double y, double f, double sd) const override {
        const double width = nu_ * square(sd);
        const double inverse = 1 / (width + square(y - f));
        return {0.5 * (nu_ + 1) * std::log(width * inverse), (nu_ + 1) * (y - f) * inverse,
                (nu_ + 1) * inverse * (2 * width * inverse - 1)};
    }
    double constant(double /*y*/, double sd) const override { return logPeak_ - std::log(sd); }
    Total total(const Vector& y, const Vector& f, double sd, Vector& slopes) const override {
        const double width = nu_ * square(sd);
        const Eigen::ArrayXd growth = 1 + (y - f).array().square() / width;
        slopes = (nu_ + 1) / width * (y - f).array() / growth;
        const auto rows = static_cast<double>(y.size());
        return {-0.5 * (nu_ + 1) * growth.log().sum() - rows * std::log(sd), slopes.dot(y - f) - rows};
    }
    double simulate(double f, double sd, RandomStream& stream) const override {
        const double precision = stream.gamma(nu_ / 2) / (nu_ / 2);
        return f + sd * stream.normal() / std::sqrt(precision);
    }
    /// Of the parabola that touches ln p at f and lies below it, so that a step by it never loses.
    double weight(double y, double f, double sd) const override {
        return (nu_ + 1) / (nu_ * square(sd) + square(y - f));
    }
    double information(double /*f*/, double sd) const override { return (nu_ + 1) / (nu_ + 3) / square(sd); }
    bool isLogConcave() const override { return false; }
    double variance(double /*f*/, double sd) const override {
        return nu_ > 2 ? square(sd) * nu_ / (nu_ - 2) : HUGE_VAL;
    }

    /// One band asks for this 100,000 times, so it comes from a table over t / (1 + t).
    double cdf(double y, double f, double sd) const override {
        std::call_once(tabulated_, [this] {
            for (int cell = 0; cell < cells; ++cell) {
                tails_[cell] = studentTail(1.0 * cell / (cells - cell), nu_);
            }
        });
        const double place = cells * (1 - 1 / (1 + std::abs(y - f) / sd));
        const int cell = place < cells ? static_cast<int>(place) : cells - 1;
        const double tail = tails_[cell] + (place - cell) * (tails_[cell + 1] - tails_[cell]);
        return y < f ? tail : 1 - tail;
    }

private:
    static constexpr int cells = 1024;
    double nu_;
    double logPeak_;
    mutable std::once_flag tabulated_;
    mutable std::array<double, cells + 1> tails_{};
};

/// With three degrees of freedom, p(u) = 6√3 / π (3 + u²)².
LogTerms studentPriorAt(double u) {
    const double inverse = 1 / (3 + u * u);
    return {std::log(6 * std::numbers::sqrt3 / std::numbers::pi) + 2 * std::log(inverse), -4 * u * inverse,
            4 * inverse * (6 * inverse - 1)};
}

double studentPriorDraw(RandomStream& stream) {
    double squares = 0;
    for (int degree = 0; degree < 3; ++degree) {
        squares += square(stream.normal());
    }
    return stream.normal() / std::sqrt(squares / 3);
}

}  // namespace

Distribution studentDistribution() {
    const LikelihoodKind likelihood{
        .label = "Student's t (outliers)",
        .family = [](double nu) -> std::shared_ptr<const Family> { return std::make_shared<StudentNoise>(nu); },
        .takesDegreesOfFreedom = true,
        .spellings = {.equation = "Student({nu:.4g}, $μ_i$, $σ_y$)", .statement = "student_t({nu}, {eta}, {scale})"}};
    const PriorKind prior{
        .label = "Student's t",
        .density = {.at = studentPriorAt, .draw = studentPriorDraw},
        .spellings = {.equation = "Student(3, 0, {scale})", .statement = "student_t(3, {centre}, {scale})"}};
    return {"student", likelihood, prior};
}

}  // namespace credence
