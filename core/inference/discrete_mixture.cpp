#include "core/inference/discrete_mixture.h"

namespace credence {

DiscreteMixture::DiscreteMixture(const Family& family, const Eigen::Ref<const Vector>& f, double sd)
    : family_(family), sd_(sd) {
    // A bin is narrow beside what one target says about f, and beside the scale on which a link bends.
    constexpr double widestBin = 0.15;
    constexpr double mostBins = 200;
    const Interval range{f.minCoeff(), f.maxCoeff()};
    const double information = std::max(
        {family.information(range.low, sd), family.information(range.at(0.5), sd), family.information(range.high, sd)});
    const double wanted = range.span() * std::max(1 / widestBin, std::sqrt(information));
    const double count = wanted < mostBins ? std::ceil(wanted) : mostBins;
    const double width = range.span() > 0 ? range.span() / count : 1;

    // For each bin, the sums of 1, u and u², where u is the place within it, from 0 to 1. Neighbouring values add to
    // separate copies of the sums, so that no addition waits for the one before.
    constexpr Index copies = 4;
    const Index bins = static_cast<Index>(count) + 1;
    Eigen::Array4Xd sums = Eigen::Array4Xd::Zero(4, copies * bins);
    const Eigen::ArrayXd places = (f.array() - range.low) * (1 / width);
    for (Index i = 0; i < places.size(); ++i) {
        const auto bin = static_cast<Index>(places[i]);
        const double u = places[i] - static_cast<double>(bin);
        sums.col(copies * bin + (i & (copies - 1))) += Eigen::Array4d(1, u, u * u, 0);
    }
    for (Index bin = 0; bin < bins; ++bin) {
        const Eigen::Array4d total = sums.middleCols<copies>(copies * bin).rowwise().sum();
        if (const auto [size, sum, squares] = std::tuple(total[0], total[1], total[2]); size > 0) {
            const double centre = static_cast<double>(bin) + sum / size;
            const double reach = std::sqrt(std::max(squares / size - square(sum / size), 0.0));
            append(values_, {range.low + width * (centre - reach), range.low + width * (centre + reach)});
            weights_.resize(values_.size(), size / 2 / static_cast<double>(f.size()));
        }
    }
}

Family::Moments DiscreteMixture::moments() const {
    const Vector weights = toVector(weights_);
    const Vector means = toVector(values_).unaryExpr([&](double f) { return family_.mean(f); });
    const Vector variances = toVector(values_).unaryExpr([&](double f) { return family_.variance(f, sd_); });
    const double mean = weights.dot(means);
    return {.mean = mean,
            .variance = weights.dot(Vector((means.array() - mean).square())),
            .noise = weights.dot(variances)};
}

double DiscreteMixture::cdf(double y) const {
    double total = 0;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        total += weights_[i] * family_.cdf(y, values_[i], sd_);
    }
    return total;
}

double DiscreteMixture::quantile(double share, double guess) const {
    // The answer is above `below` and at most `above`. Steps from the guess double until they pass it, and from then on
    // the bracket is halved.
    double below = family_.support().low - 1;
    double above = family_.support().high;
    double tried = family_.nearest(guess);
    for (double step = 1; above - below > 1; step *= 2) {
        const bool isEnough = cdf(tried) >= share;
        (isEnough ? above : below) = tried;
        const double middle = std::floor(std::midpoint(below, above));
        tried = isEnough ? std::max(tried - step, middle) : std::min(tried + step, middle);
    }
    return above;
}

}  // namespace credence
