#include "core/models/observed.h"

#include "core/base/parallel.h"

namespace credence {
namespace {

/// The least y at which a rising `cdf` reaches `probability`, from a guess and a first step.
template <typename Cdf>
double inverted(const Cdf& cdf, double probability, double guess, double step, bool whole) {
    Interval y{guess, guess};
    const double first = cdf(guess);
    Interval reached{first, first};
    for (int tries = 0; tries < 400 && (reached.high < probability || reached.low >= probability); ++tries, step *= 2) {
        const bool rises = reached.high < probability;
        y = rises ? Interval{y.high, y.high + step} : Interval{y.low - step, y.low};
        reached = rises ? Interval{reached.high, cdf(y.high)} : Interval{cdf(y.low), reached.low};
    }
    for (int halving = 0; whole ? y.span() > std::max(1.0, 1e-5 * y.high) : halving < 6; ++halving) {
        const double middle = whole ? std::floor(y.centre()) : y.centre();
        const double share = cdf(middle);
        (share < probability ? y.low : y.high) = middle;
        (share < probability ? reached.low : reached.high) = share;
    }
    return whole || !(reached.span() > 0) ? y.high : y.at(reached.fractionOf(probability));
}

}  // namespace

PlaceBelief::PlaceBelief(const Family& family, Normal f, Numbers sample, double noiseSd)
    : family_(family), f_(f), sample_(std::move(sample)), noiseSd_(noiseSd) {}

Family::Moments PlaceBelief::moments() const {
    if (sample_.empty()) {
        return family_.moments(f_, noiseSd_);
    }
    const double centre = family_.mean(sample_.front());
    const double share = 1 / static_cast<double>(sample_.size());
    Family::Moments sums{};
    for (const double f : sample_) {
        const double offset = family_.mean(f) - centre;
        sums = {sums.mean + share * offset, sums.variance + share * square(offset),
                sums.noise + share * family_.variance(f, noiseSd_)};
    }
    return {centre + sums.mean, std::max(0.0, sums.variance - square(sums.mean)), sums.noise};
}

double PlaceBelief::latentAt(double z) const {
    if (sample_.empty()) {
        return f_.mean + z * f_.sd;
    }
    if (!std::exchange(sorted_, true)) {
        std::ranges::sort(sample_);
    }
    const double rank = normalCdf(z) * static_cast<double>(sample_.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(sample_[below], sample_[std::min(below + 1, sample_.size() - 1)], rank - std::floor(rank));
}

std::vector<std::pair<double, double>> PlaceBelief::nodes(double z, double step) const {
    std::vector<std::pair<double, double>> found;
    const double reach = std::max(3.8, std::abs(z) + 1.5);
    for (auto k = static_cast<int>(std::ceil((-reach - z) / step)); z + k * step < reach; ++k) {
        found.emplace_back(latentAt(z + k * step), step * Normal{}.density(z + k * step));
    }
    return found;
}

double PlaceBelief::targetAt(double z) const {
    // With a node at z itself, the answer is right even where the noise is far narrower than the nodes' spacing.
    const auto mixed = nodes(z, 0.4);
    const auto cdf = [&](double y) {
        double reached = 0;
        double total = 0;
        for (const auto& [f, weight] : mixed) {
            reached += weight * family_.cdf(y, f, noiseSd_);
            total += weight;
        }
        return reached / total;
    };
    const double centre = meanAt(z);
    if (family_.isDiscrete()) {
        return inverted(cdf, normalCdf(z), std::floor(centre), std::floor(1 + std::sqrt(centre)), true);
    }
    // A continuous target is found on the scale of f, where its scatter has the size of the family's scale.
    const auto cdfByLatent = [&](double f) { return cdf(family_.mean(f)); };
    return family_.mean(inverted(cdfByLatent, normalCdf(z), latentAt(z), 2 * noiseSd_, false));
}

Numbers PlaceBelief::densities(const Numbers& targets) const {
    const auto mixed = nodes(0, 0.04);
    return transformed(targets, [&](double y) {
        const double constant = family_.constant(y, noiseSd_);
        double total = 0;
        for (const auto& [f, weight] : mixed) {
            total += weight * std::exp(family_.at(y, f, noiseSd_).value + constant);
        }
        return total;
    });
}

std::vector<PlaceBelief> Observed::beliefsAt(const Inputs& at) const {
    const Marginals latent = latent_->marginals(at);
    const Matrix sample = latent_->sample(at);
    if (!latent.mean.allFinite() || !latent.variance.allFinite() || !sample.allFinite()) {
        throw NumericalError("The prediction overflows: bring the parameters nearer to the data's scale.");
    }
    std::vector<PlaceBelief> beliefs;
    beliefs.reserve(at.rows());
    for (Index i = 0; i < at.rows(); ++i) {
        beliefs.emplace_back(*family_, Normal{latent.mean[i], std::sqrt(latent.variance[i])}, toNumbers(sample.row(i)),
                             std::sqrt(latent.noiseVariance[i]));
    }
    return beliefs;
}

Marginals Observed::summary(const Inputs& at, double level) const {
    const Index count = at.rows();
    const double z = centralZ(level);
    Marginals all{Vector(count), Vector(count), Vector(count), Matrix(count, level > 0 ? 4 : 0)};
    parallelBlocks(count, 56, [&](Index row, Index length) {
        for (const PlaceBelief& belief : beliefsAt(at.middleRows(row, length))) {
            const Family::Moments moments = belief.moments();
            all.mean[row] = moments.mean;
            all.variance[row] = moments.variance;
            all.noiseVariance[row] = moments.noise;
            if (level > 0) {
                all.bands.row(row) << belief.meanAt(-z), belief.meanAt(z), belief.targetAt(-z), belief.targetAt(z);
            }
            ++row;
        }
    });
    return all;
}

Matrix Observed::draws(const Inputs& at, const DrawSource& source) const {
    return latent_->draws(at, source).unaryExpr([this](double f) { return family_->mean(f); });
}

}  // namespace credence
