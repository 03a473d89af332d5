#include "core/math/leave_one_out.h"

namespace credence {
namespace {

struct ParetoTail {
    double shape;
    double scale;

    double quantile(double share) const {
        return scale *
               (std::abs(shape) < 1e-12 ? -std::log1p(-share) : std::expm1(-shape * std::log1p(-share)) / shape);
    }
};

/// Zhang and Stephens's (2009) estimate from rising values, with the shape drawn weakly towards ½.
ParetoTail fittedTail(const Eigen::ArrayXd& excess) {
    const auto n = static_cast<double>(excess.size());
    const auto shapeAt = [&](double b) { return (1 - b * excess).log().mean(); };
    const double count = 30 + std::floor(std::sqrt(n));
    const Eigen::ArrayXd steps = Eigen::ArrayXd::LinSpaced(static_cast<Index>(count), 0.5, count - 0.5);
    const Eigen::ArrayXd grid =
        (1 - (count / steps).sqrt()) / (3 * excess[(excess.size() + 2) / 4 - 1]) + 1 / excess.maxCoeff();
    const Eigen::ArrayXd shapes = grid.unaryExpr(shapeAt);
    const Eigen::ArrayXd profile = n * ((-grid / shapes).log() - shapes - 1);
    const Eigen::ArrayXd weights = (profile - profile.maxCoeff()).exp();
    const double b = (grid * weights).sum() / weights.sum();
    return {(n * shapeAt(b) + 5) / (n + 10), -shapeAt(b) / b};
}

}  // namespace

LeftOut leaveOneOut(const Vector& logLikelihoods) {
    const auto draws = static_cast<double>(logLikelihoods.size());
    const double least = logLikelihoods.minCoeff();
    Eigen::ArrayXd ratios = (least - logLikelihoods.array()).max(-700).exp();
    const auto length = static_cast<Index>(std::ceil(std::min(draws / 5, 3 * std::sqrt(draws))));
    std::nth_element(ratios.begin(), ratios.end() - length - 1, ratios.end());
    std::sort(ratios.end() - length, ratios.end());
    const double cut = ratios[ratios.size() - length - 1];
    auto tail = ratios.tail((ratios.tail(length) > cut).count());

    const bool level = cut > 0.99;
    const ParetoTail fit = tail.size() > 4 && !level ? fittedTail(tail - cut) : ParetoTail{NAN, NAN};
    const bool smooths = std::isfinite(fit.shape + fit.scale);
    double weighted = draws;  // a raw ratio times its likelihood is e^least
    for (Index i = 0; smooths && i < tail.size(); ++i) {
        const double smoothed =
            std::min(1.0, cut + fit.quantile((static_cast<double>(i) + 0.5) / static_cast<double>(tail.size())));
        weighted += smoothed / std::exchange(tail[i], smoothed) - 1;
    }
    const double unsmoothedShape = level ? 0 : HUGE_VAL;
    return {least + std::log(weighted / ratios.sum()), smooths ? fit.shape : unsmoothedShape};
}

}  // namespace credence
