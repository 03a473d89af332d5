#include "core/inference/networks/tuned_problem.h"

#include "core/base/cancellation.h"
#include "core/math/least_squares.h"
#include "core/math/shifted_gaussian.h"

namespace credence {
namespace {

// Weak priors on the logarithms of the scales, for standardised data.
const Normal logInputScalePrior{0, 1};
const Normal logOutputScalePrior{std::log(2), 1.2};
const Normal logNoisePrior{std::log(0.4), 1.5};

constexpr Index widestSearchedLayer = 64;
constexpr double leastTunedNoise = 1e-3;
/// The prior standard deviation of a middle layer, at which tanh units neither fade nor saturate.
constexpr double middleLayerSd = 1.3;

/// A Gaussian stand-in for any likelihood, as in iteratively reweighted least squares.
struct WorkingRows {
    Vector targets;
    Vector sds;
    std::optional<double> freeNoise;  ///< If the noise is unknown: its level in `sds`, which scale with it.
};

/// The scales of a linear model's weights and of its noise, averaged over their posterior.
struct OutputScales {
    double logEvidence = -HUGE_VAL;  ///< Averaged over both, up to a constant.
    double weightSd = 1;
    double noiseFactor = 1;
};

OutputScales outputScalesFor(const Matrix& features, const WorkingRows& rows) {
    Matrix stacked(features.rows(), features.cols() + 1);
    stacked << features, rows.targets;
    stacked = rows.sds.cwiseInverse().asDiagonal() * stacked;
    // A rotation leaves as many rows that depend on the weights as there are weights. The others are only noise.
    const Index kept = std::min(features.rows(), features.cols());
    const auto others = static_cast<double>(features.rows() - kept);
    if (others > 0) {
        stacked = triangularFactor(std::move(stacked));
    }
    const double othersSquared = others > 0 ? square(stacked(kept, kept)) : 0;
    const ShiftedGaussian evidence(gram(stacked.topLeftCorner(kept, features.cols()).transpose()),
                                   stacked.rightCols(1).topRows(kept));

    const Vector logWeightSds = Vector::LinSpaced(14, std::log(0.05), std::log(50));
    const Vector logFactors =
        rows.freeNoise
            ? Vector(Vector::LinSpaced(48, std::log(leastTunedNoise), std::log(2)).array() - std::log(*rows.freeNoise))
            : Vector(Vector::Zero(1));
    const Matrix logPosterior = Matrix::NullaryExpr(logWeightSds.size(), logFactors.size(), [&](Index i, Index j) {
        const double variance = std::exp(2 * logFactors[j]);
        return evidence.logDensity(std::exp(2 * logWeightSds[i]), variance) -
               others * (logFactors[j] + 0.5 * logTwoPi) - 0.5 * othersSquared / variance +
               logOutputScalePrior.logDensity(logWeightSds[i]) +
               (rows.freeNoise ? logNoisePrior.logDensity(logFactors[j] + std::log(*rows.freeNoise)) : 0);
    });
    const double peak = logPosterior.maxCoeff();
    if (!std::isfinite(peak)) {
        return {};
    }
    const Matrix shares = (logPosterior.array() - peak).max(-100).exp();
    return {.logEvidence = peak + std::log(shares.sum()),
            .weightSd = std::exp(shares.rowwise().sum().dot(logWeightSds) / shares.sum()),
            .noiseFactor = shares.colwise().sum().dot(Vector(logFactors.array().exp())) / shares.sum()};
}

/// That linear model's posterior mean at its rows.
Vector fittedValues(const Matrix& features, const WorkingRows& rows, const OutputScales& scales) {
    const Vector precisions = (scales.noiseFactor * rows.sds).array().square().inverse();
    Matrix precision = gram(features, precisions);
    precision.diagonal().array() += 1 / square(scales.weightSd);
    const double size = precision.diagonal().mean();
    return product(
        features,
        Cholesky(std::move(precision), size).solve(transposeProduct(features, precisions.cwiseProduct(rows.targets))));
}

/// Gives a unit of the layer those prior standard deviations.
void setUnitPrior(VectorF& priorSds, const Architecture::Layer& layer, Index unit, const Vector& weightSds,
                  double biasSd) {
    priorSds.segment(layer.indexOf(0, unit), layer.inputs) = weightSds.cast<float>();
    priorSds[layer.indexOf(layer.inputs, unit)] = static_cast<float>(biasSd);
}

/// The prior of the hidden layers. A first-layer weight has its input's scale, which acts as an inverse length-scale.
VectorF hiddenPriorSds(const Architecture& architecture, const Vector& inputScales) {
    VectorF sds = NetworkProblem::priorSds(architecture, middleLayerSd, true);
    const Architecture::Layer& first = architecture.layers().front();
    for (Index unit = 0; architecture.layers().size() > 1 && unit < first.outputs; ++unit) {
        // With a bias of the weights' size, a unit can turn anywhere among standardised inputs.
        setUnitPrior(sds, first, unit, inputScales, inputScales.norm());
    }
    return sds;
}

/// A search for the scales that suit some of the examples.
class ScaleSearch {
public:
    ScaleSearch(const ModelSettings& settings, const Examples& examples)
        : examples_(examples.sampled(examples.x.cols() == 1 ? 1000 : 500)),
          family_(settings.network.family ? settings.network.family : gaussianFamily()),
          seed_(settings.training.seed),
          network_(NetworkProblem::of(searchedDesign(settings.network), examples_)),
          noiseIsFree_(!family_->hasLink() &&
                       (settings.training.tunesNoise || settings.network.noise != Likelihood::Kind::FixedNoise)),
          noiseSd_(noiseIsFree_ ? std::exp(logNoisePrior.mean) : settings.network.noiseSd),
          latents_(examples_.y.unaryExpr([&](double y) { return family_->suiting(y, 1); })) {
        if (!family_->isLogConcave()) {
            startRobustly();
        }
        // The working rows of plain Gaussian noise are exact at once.
        const int passes = settings.network.family || examples_.errors.size() > 0 ? 12 : 1;
        for (int pass = 0; pass < passes; ++pass) {
            reweight();
            if (pass == 0 || pass == passes / 2) {
                searchInputScales();
            }
            features_ = featuresFor(inputScales_);
            output_ = outputScalesFor(features_, rows_);
            latents_ = fittedValues(features_, rows_, output_).array() + level_;
            noiseSd_ *= output_.noiseFactor;
        }
    }

    double noiseSd() const { return noiseSd_; }

    /// If the size of the residuals clearly depends on the inputs: the scale of the weights that describe its
    /// logarithm.
    std::optional<double> changingNoiseScale() const {
        constexpr Index leastRows = 30;
        constexpr double leastLogBayesFactor = 2;
        constexpr double largestRelativeSize = 4;      // so that an outlier is not taken for a noisy region
        constexpr double smallestRelativeSize = 0.15;  // nor a lucky row for a quiet one
        Vector sizes = (examples_.y - latents_).cwiseAbs().cwiseQuotient(rowSds());
        if (!noiseIsFree_ || sizes.size() < leastRows || !(sizes.mean() > 0)) {
            return std::nullopt;
        }
        sizes = (sizes / sizes.mean()).cwiseMin(largestRelativeSize);
        const Vector logSizes = (sizes.array() + smallestRelativeSize).log();
        const WorkingRows rows{logSizes.array() - logSizes.mean(), Vector::Ones(sizes.size()), 1};
        const OutputScales changing = outputScalesFor(features_, rows);
        const OutputScales constant = outputScalesFor(features_.rightCols(1), rows);
        return changing.logEvidence > constant.logEvidence + leastLogBayesFactor ? std::optional(changing.weightSd)
                                                                                 : std::nullopt;
    }

    VectorF priorSdsFor(const Architecture& architecture, std::optional<double> changingNoiseScale) const {
        constexpr double outputPerLogNoise = 4;  // as Likelihood defines the noise
        VectorF sds = hiddenPriorSds(architecture, inputScales_);
        const Architecture::Layer& last = architecture.layers().back();
        const Vector byFanIn = Vector::Constant(last.inputs, 1 / std::sqrt(last.inputs));
        const double level = family_->suiting(examples_.y.sum(), static_cast<double>(examples_.size()));
        setUnitPrior(sds, last, 0, output_.weightSd * byFanIn, std::hypot(1, output_.weightSd, 2 * level));
        if (last.outputs > 1) {
            setUnitPrior(sds, last, 1, outputPerLogNoise * changingNoiseScale.value_or(1) * byFanIn, outputPerLogNoise);
        }
        sds.tail(architecture.constants()).setConstant(outputPerLogNoise);
        return sds;
    }

private:
    /// Under a prior that is scaled by fan-in, the best scales hardly depend on the width. Units that cannot turn
    /// towards the right directions need numbers instead, so several inputs get the widest layer.
    NetworkDesign searchedDesign(NetworkDesign design) const {
        for (Index& width : design.hidden) {
            width = examples_.x.cols() > 1 ? widestSearchedLayer : std::min(width, widestSearchedLayer);
        }
        design.noise = Likelihood::Kind::FixedNoise;
        return design;
    }

    /// From the median and the median absolute deviation, so that the first fit does not bend towards outliers.
    void startRobustly() {
        latents_.setConstant(quantileOf(toNumbers(examples_.y), 0.5));
        const double deviation = quantileOf(toNumbers((examples_.y - latents_).cwiseAbs()), 0.5);
        if (noiseIsFree_ && deviation > leastTunedNoise) {
            noiseSd_ = deviation;
        }
    }

    Vector rowSds() const {
        return examples_.errors.size() > 0 ? Vector((examples_.errors.array().square() + square(noiseSd_)).sqrt())
                                           : Vector(Vector::Constant(examples_.size(), noiseSd_));
    }

    void reweight() {
        constexpr double longestLinkStep = 5;
        constexpr double leastWeight = 1e-12;
        const double longest = family_->hasLink() ? longestLinkStep : HUGE_VAL;
        rows_ = {latents_, rowSds(), noiseIsFree_ ? std::optional(noiseSd_) : std::nullopt};
        for (Index row = 0; row < examples_.size(); ++row) {
            const double y = examples_.y[row];
            const double weight = std::max(family_->weight(y, latents_[row], rows_.sds[row]), leastWeight);
            rows_.targets[row] +=
                std::clamp(family_->at(y, latents_[row], rows_.sds[row]).slope / weight, -longest, longest);
            rows_.sds[row] = 1 / std::sqrt(weight);
        }
        const Vector weights = rows_.sds.array().square().inverse();
        level_ = weights.dot(rows_.targets) / weights.sum();
        rows_.targets.array() -= level_;
    }

    /// The last hidden layer at each row, scaled by fan-in, and then a constant.
    Matrix featuresFor(const Vector& inputScales) {
        throwIfCancelled();
        network_.priorSd = hiddenPriorSds(network_.architecture, inputScales);
        const VectorF weights = spreadWeights(network_, RandomStream(seed_, "start"));
        const Architecture::Layer& last = network_.architecture.layers().back();
        Network network(network_.architecture);
        Matrix features(network_.rows(), last.size());
        for (Index start = 0; start < features.rows(); start += Network::batchLimit) {
            const Index count = std::min<Index>(Network::batchLimit, features.rows() - start);
            network.forward(weights, network_.x.middleRows(start, count));
            network.outputSlopes().setOnes();
            features.middleRows(start, count) = network.rowGradients(weights, last.offset).cast<double>();
        }
        features.leftCols(last.inputs) /= std::sqrt(last.inputs);
        return features;
    }

    /// First one scale for all the inputs, and then each input's own, in ever smaller steps.
    void searchInputScales() {
        constexpr int mostTrials = 60;  // a round of steps that has begun is finished
        const Index inputs = examples_.x.cols();
        const Vector usual = Vector::Constant(inputs, 1 / std::sqrt(inputs));
        inputScales_ = usual;
        if (network_.architecture.layers().size() == 1) {
            return;
        }
        double best = -HUGE_VAL;
        int trials = 0;
        const auto improves = [&](const Vector& scales) {
            ++trials;
            const Vector logRatios = scales.cwiseQuotient(usual).array().log();
            // The prior is on their mean, and on each one's distance from that.
            const double logPrior =
                logInputScalePrior.logDensity(logRatios.mean()) -
                0.5 * (logRatios.array() - logRatios.mean()).square().sum() / square(logInputScalePrior.sd);
            const double logPosterior = outputScalesFor(featuresFor(scales), rows_).logEvidence + logPrior;
            if (!(logPosterior > best)) {
                return false;
            }
            best = logPosterior;
            inputScales_ = scales;
            return true;
        };
        for (const double factor : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0}) {
            improves(factor * usual);
        }
        for (const double step : {3.0, 2.0, 1.4}) {
            const bool affordable = trials < mostTrials;
            for (Index input = 0; affordable && input < inputs; ++input) {
                const auto improvesBy = [&](double factor) {
                    Vector scales = inputScales_;
                    scales[input] *= factor;
                    return improves(scales);
                };
                if (!improvesBy(1 / step)) {
                    improvesBy(step);
                }
            }
        }
    }

    Examples examples_;
    std::shared_ptr<const Family> family_;
    std::uint64_t seed_;
    NetworkProblem network_;
    bool noiseIsFree_;
    double noiseSd_;
    Vector latents_;    // the fit so far
    double level_ = 0;  // the mean that was taken from the working targets
    WorkingRows rows_;
    Vector inputScales_;
    Matrix features_;
    OutputScales output_;
};

/// Sets each first-layer bias so that the unit's input is 0 somewhere among the rows. Half of the units are evenly
/// spaced along the rows' range, which covers gaps, and half by quantiles, which follows crowded rows.
void spreadFirstLayer(const NetworkProblem& problem, VectorF& weights) {
    constexpr double margin = 0.1;
    const Architecture::Layer& first = problem.architecture.layers().front();
    for (Index unit = 0; unit < first.outputs; ++unit) {
        const VectorF direction = weights.segment(first.indexOf(0, unit), first.inputs);
        const float sign = std::copysign(1.0F, direction[0]);  // so that the places of one input rise with the unit
        VectorF along = sign * problem.x.lazyProduct(direction);
        const double share = (static_cast<double>(unit) + 0.5) / static_cast<double>(first.outputs);
        double place = Interval{along.minCoeff(), along.maxCoeff()}.padded(margin).at(share);
        if (unit % 2 == 1) {
            const auto quantile = along.begin() + static_cast<Index>(share * static_cast<double>(along.size()));
            std::nth_element(along.begin(), quantile, along.end());
            place = *quantile;
        }
        weights[first.indexOf(first.inputs, unit)] = -sign * static_cast<float>(place);
    }
}

}  // namespace

VectorF spreadWeights(const NetworkProblem& problem, RandomStream stream) {
    constexpr float outputShrinkage = 0.05F;
    VectorF weights = problem.priorDraw(stream);
    const Architecture::Layer& last = problem.architecture.layers().back();
    weights.tail(weights.size() - last.offset) *= outputShrinkage;
    if (problem.rows() == 0) {
        return weights;
    }
    if (problem.architecture.layers().size() > 1) {
        spreadFirstLayer(problem, weights);
    }
    if (const auto& family = problem.likelihood.family; family && family->hasLink()) {
        weights[last.indexOf(last.inputs, 0)] = static_cast<float>(
            family->suiting(problem.y.col(0).cast<double>().sum(), static_cast<double>(problem.rows())));
    }
    return weights;
}

NetworkProblem tunedProblem(const ModelSettings& settings, const Examples& examples) {
    const TrainingSettings& training = settings.training;
    if (examples.size() == 0 || (!training.tunesPrior && !training.tunesNoise)) {
        return NetworkProblem::of(settings.network, examples);
    }
    const ScaleSearch search(settings, examples);
    const std::optional<double> changingNoiseScale = search.changingNoiseScale();
    NetworkDesign design = settings.network;
    if (training.tunesNoise) {
        if (training.choosesNoiseKind && changingNoiseScale) {
            design.noise = Likelihood::Kind::InputDependentNoise;
        }
        design.noiseSd = search.noiseSd();
    }
    NetworkProblem problem = NetworkProblem::of(design, examples);
    if (training.tunesPrior) {
        problem.priorSd = search.priorSdsFor(problem.architecture, changingNoiseScale);
    }
    return problem;
}

}  // namespace credence
