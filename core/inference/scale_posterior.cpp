#include "core/inference/scale_posterior.h"

#include "core/base/parallel.h"
#include "core/inference/latent/latent_mode.h"
#include "core/math/maximise.h"
#include "core/math/quadrature.h"
#include "core/math/scores.h"

// Everything here works in z = (point − prior mean)/(prior sd), in which the prior is a standard normal.

namespace credence {
namespace {

/// No scale leaves its prior's median by more than so many of the prior's standard deviations.
constexpr double farthestZ = 9;

Vector pointAt(const ScalePosterior& posterior, const Vector& z) {
    return posterior.priorMean + posterior.priorSd.cwiseProduct(z);
}

Box boxOf(const ScalePosterior& posterior) {
    return {(posterior.lowest - posterior.priorMean).cwiseQuotient(posterior.priorSd).cwiseMax(-farthestZ),
            Vector::Constant(posterior.priorMean.size(), farthestZ)};
}

LogDensity densityOf(const ScalePosterior& posterior) {
    return [&posterior](const Vector& z, Vector& gradient) {
        const double evidence = posterior.evidenceWithGradient(pointAt(posterior, z), gradient);
        gradient = posterior.priorSd.cwiseProduct(gradient) - z;
        return evidence - 0.5 * z.squaredNorm();
    };
}

/// The distinct modes that may hold some of the probability, the highest first.
std::vector<Ascent> modesFrom(const ScalePosterior& posterior, const std::vector<Vector>& starts) {
    constexpr int mostEvaluations = 80;
    constexpr double tolerance = 0.005;
    constexpr double negligibleDrop = 7;
    constexpr double leastDistance = 0.4;
    std::vector<Ascent> ascents(starts.size());
    const auto climb = [&](Index i) {
        const Vector z = (starts[i] - posterior.priorMean).cwiseQuotient(posterior.priorSd);
        ascents[i] = maximise(densityOf(posterior), z, boxOf(posterior), mostEvaluations, tolerance);
    };
    // A single climb leaves the threads to its evidence.
    starts.size() == 1 ? climb(0) : parallelFor(std::ssize(starts), climb);
    std::ranges::stable_sort(ascents, std::greater<>(), &Ascent::value);
    std::vector<Ascent> modes;
    for (const Ascent& ascent : ascents) {
        const auto isApart = [&](const Ascent& mode) { return (mode.best() - ascent.best()).norm() > leastDistance; };
        if (modes.empty() || (ascent.value > modes[0].value - negligibleDrop && std::ranges::all_of(modes, isApart))) {
            modes.push_back(ascent);
        }
    }
    return modes;
}

/// One part of the importance sample.
struct Proposal {
    WeightBelief gaussian;  ///< Its root is upper triangular.
    Index count = 0;

    double logDensity(const Vector& z) const {
        return -0.5 * gaussian.root.triangularView<Eigen::Upper>().solve(z - gaussian.mean).squaredNorm() -
               gaussian.root.diagonal().array().log().sum();
    }
};

/// Laplace's approximation, made a little wider so that it covers the tails, but never much wider than the prior.
WeightBelief gaussianAtMode(const ScalePosterior& posterior, const Vector& mode) {
    constexpr double step = 0.01;
    constexpr double leastPrecision = 0.5;
    const Index size = mode.size();
    const Matrix identity = Matrix::Identity(size, size);
    Matrix slopes(size, size + 1);
    parallelFor(size + 1, [&](Index i) {
        Vector gradient = Vector::Zero(size);
        try {
            densityOf(posterior)(i < size ? Vector(mode + step * identity.col(i)) : mode, gradient);
        } catch (const NumericalError&) {
            gradient.setConstant(NAN);
        }
        slopes.col(i) = gradient;
    });
    const Matrix falls = -(slopes.leftCols(size).colwise() - slopes.col(size)) / step;
    Matrix precision = falls.allFinite() ? Matrix((falls + falls.transpose()) / 2) : identity;
    for (double ridge = leastPrecision; !isPositiveDefinite(precision - leastPrecision * identity); ridge *= 2) {
        precision += ridge * identity;
    }
    // At a mode on a bound the slope is not 0, and the posterior decays over the reciprocal of that slope.
    if (slopes.allFinite()) {
        precision.diagonal() += slopes.col(size).cwiseAbs2();
    }
    const double widening = 1 + 2.0 / static_cast<double>(size);
    return gaussianAbout(mode, precision / widening);
}

/// A quarter of a large sample comes from the prior, since few rows leave a posterior with long tails and ridges.
std::vector<Proposal> proposalsFor(const ScalePosterior& posterior, const std::vector<Ascent>& modes, Index total) {
    constexpr Index largeSample = 200;
    const Index size = posterior.priorMean.size();
    std::vector<Proposal> proposals;
    if (total >= largeSample) {
        proposals.push_back({{Vector::Zero(size), Matrix::Identity(size, size)}, total / 4});
        total -= total / 4;
    }
    for (const Ascent& mode : modes) {
        proposals.push_back({gaussianAtMode(posterior, mode.best()), total / std::ssize(modes)});
    }
    for (Proposal& proposal : proposals) {
        proposal.count = 2 * std::max(proposal.count / 2, 2 * size);
    }
    return proposals;
}

/// ln(posterior/proposal), where the proposal is the sum of the parts' densities times their counts.
double logWeightAt(const ScalePosterior& posterior, const std::vector<Proposal>& proposals, const Vector& z) {
    const Vector parts = toVector(
        transformed(proposals, [&](const Proposal& part) { return part.logDensity(z) + std::log(part.count); }));
    const double logProposal = parts.maxCoeff() + std::log((parts.array() - parts.maxCoeff()).exp().sum());
    const Box box = boxOf(posterior);
    const bool allowed = (z.array() >= box.lower.array() && z.array() <= box.upper.array()).all();
    try {
        const double value = allowed ? posterior.evidence(pointAt(posterior, z)) : NAN;
        return std::isfinite(value) ? value - 0.5 * z.squaredNorm() - logProposal : -HUGE_VAL;
    } catch (const NumericalError&) {
        return -HUGE_VAL;
    }
}

/// Systematic resampling: how often each item is picked, of `count` evenly spaced picks along the items in `order`.
std::map<std::size_t, int> systematicPicks(const Vector& weights, const std::vector<std::size_t>& order, Index count) {
    std::map<std::size_t, int> picks;
    const double spacing = weights.sum() / static_cast<double>(count);
    double ahead = spacing / 2;
    for (const std::size_t item : order) {
        ahead -= weights[static_cast<Index>(item)];
        while (ahead < 0) {
            ++picks[item];
            ahead += spacing;
        }
    }
    return picks;
}

}  // namespace

ScaleSample sampleScales(const ScalePosterior& posterior, const std::vector<Vector>& starts, ScaleEffort effort) {
    if (posterior.priorMean.size() == 0) {
        return {Vector(), {Vector()}, Vector::Ones(1), posterior.evidence(Vector())};
    }
    const std::vector<Ascent> modes = modesFrom(posterior, starts);
    const Vector mode = pointAt(posterior, modes.front().best());
    ScaleSample sample{mode, {mode}, Vector::Ones(1), modes.front().value - posterior.logPrior(mode)};
    if (effort.proposals == 0 || !std::isfinite(modes.front().value)) {
        return sample;
    }
    const std::vector<Proposal> proposals = proposalsFor(posterior, modes, effort.proposals);
    std::vector<Vector> zs;
    for (const Proposal& proposal : proposals) {
        const Matrix normals = evenNormals(proposal.count, mode.size());
        for (const auto& normal : normals.rowwise()) {
            zs.emplace_back(proposal.gaussian.mean + proposal.gaussian.root * normal.transpose());
        }
    }
    Vector logWeights(zs.size());
    parallelBlocks(logWeights.size(), 16, [&](Index first, Index count) {
        for (Index i = first; i < first + count; ++i) {
            logWeights[i] = logWeightAt(posterior, proposals, zs[i]);
        }
    });
    if (!std::isfinite(logWeights.maxCoeff())) {
        return sample;
    }
    Vector weights = (logWeights.array() - logWeights.maxCoeff()).exp();
    sample.logEvidence = logWeights.maxCoeff() + std::log(weights.sum());
    // Ionides's (2008) truncation keeps one lucky point from deciding the average.
    weights = weights.cwiseMin(weights.mean() * std::sqrt(weights.size()));

    // The picks run along the last scale, which for one input is the noise. That matters most to a band.
    const auto order = ascendingOrder(transformed(zs, [](const Vector& z) { return z[z.size() - 1]; }));
    sample.points.clear();
    Numbers counts;
    for (const auto& [item, count] : systematicPicks(weights, order, effort.points)) {
        sample.points.push_back(pointAt(posterior, zs[item]));
        counts.push_back(count);
    }
    sample.weights = toVector(counts) / toVector(counts).sum();
    return sample;
}

}  // namespace credence
