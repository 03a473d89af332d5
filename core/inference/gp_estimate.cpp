#include "core/inference/gp_estimate.h"

#include "core/base/parallel.h"
#include "core/inference/gp_starts.h"
#include "core/inference/scale_posterior.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"
#include "core/models/model_average.h"

namespace credence {
namespace {

using Unit = KernelParameter::Unit;

/// With more rows, the posterior of the scales is so narrow that its mode gives the same band as its average.
constexpr Index mostAveragedRows = 250;
/// From so many rows the state-space solver finds the evidence sooner than the dense one.
constexpr Index fewRowsInSearch = 100;

/// Log-normal priors. Each standard deviation is held as its exponential, so that a GpLogSpace can pick the free ones.
struct WeakPriors {
    WeakPriors(const GpProblem& rows, const GpSetting& start, bool scalesFree)
        : medians(start), factors(start), lowest(start) {
        constexpr double lengthShare = 0.5;
        constexpr double laterSignalShare = 0.5;
        constexpr double lengthSd = 1.5;
        constexpr double periodSdInCycles = 0.3;
        if (scalesFree) {
            medians.scales = toVector(transformed(Units::ofInputs(rows.x).inputs, &Scaling::scale));
        }
        const GpScales sizes(medians.scaled(rows), start.prior);
        const KernelExpression& expression = start.prior.kernel.expression();
        const std::vector<KernelSlot> slots = kernelSlots(expression);
        Numbers values = sizes.units(expression);
        Numbers sds(values.size(), 1);
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const Unit unit = slots[i].parameter.unit;
            if (unit == Unit::Length) {
                values[i] *= lengthShare * std::sqrt(rows.x.cols());
                sds[i] = lengthSd;
            } else if (unit == Unit::Period) {
                values[i] = start.prior.kernel.values()[i];
                sds[i] = periodSdInCycles * std::min(1.0, values[i] / sizes.x.span());
            } else if (unit == Unit::Amplitude) {
                values[i] *= weakPrior::signalShare * (slots[i].term == 0 ? 1 : laterSignalShare);
                sds[i] = weakPrior::signalSd;
            }
        }
        medians.prior = {Kernel(expression, values), weakPrior::noiseShare * sizes.spread, start.prior.mean};
        factors.prior = {Kernel(expression, toNumbers(toVector(sds).array().exp())), std::exp(weakPrior::noiseSd)};
        factors.scales.setConstant(std::exp(lengthSd));
        lowest.prior = {Kernel(expression, Numbers(values.size(), 0)), weakPrior::leastNoiseShare * sizes.spread};
        lowest.scales.setZero();
    }

    GpSetting medians;
    GpSetting factors;
    GpSetting lowest;
};

class GpSearch {
public:
    GpSearch(const GpProblem& all, const GpSetting& start, const std::vector<bool>& free)
        : space(start, free), free_(free.begin(), free.end() - 1), priors_(all, start, free.back()) {}

    /// It refers to the rows.
    ScalePosterior posteriorOn(const GpProblem& rows) const {
        return {.priorMean = space.pointOf(priors_.medians),
                .priorSd = space.pointOf(priors_.factors),
                .lowest = space.pointOf(priors_.lowest),
                .evidence =
                    [this, &rows](const Vector& point) {
                        const GpSetting setting = space.settingAt(point);
                        return setting.scales.size() > 0 ? setting.scaled(rows).evidence(setting.prior).total()
                                                         : rows.evidence(setting.prior).total();
                    },
                .evidenceWithGradient = space.modelOf(rows).evidence};
    }

    /// The highest peaks along each free length-scale, with the other values as at `point`.
    std::vector<Vector> peaksFrom(const GpProblem& rows, const Vector& point, std::size_t count) const {
        const GpSetting around = space.settingAt(point);
        const ScalePosterior posterior{space.pointOf(priors_.medians), space.pointOf(priors_.factors)};
        const auto pointOf = [&](const GpPrior& prior) { return space.pointOf({prior, around.scales}); };
        const auto logPrior = [&](const GpPrior& prior) { return posterior.logPrior(pointOf(prior)); };
        std::vector<Vector> peaks;
        for (const std::size_t slot : freeLengths(around.prior.kernel.expression(), free_)) {
            append(peaks, transformed(roughPeaksAlongLength(around.scaled(rows), around.prior, slot, free_,
                                                            peaks.empty() ? count : 1, logPrior),
                                      pointOf));
        }
        return peaks;
    }

    GpLogSpace space;

private:
    std::vector<bool> free_;
    WeakPriors priors_;
};

/// How many rows the search for the modes can afford.
Index searchedRows(const GpProblem& rows, const GpPrior& prior, EstimateEffort effort) {
    constexpr Index smallState = 40;
    constexpr Index filtered = 1500;
    if (rows.y.size() <= mostAveragedRows || rows.stateSize(prior).value_or(smallState + 1) <= smallState) {
        return filtered;
    }
    return effort == EstimateEffort::Quick ? mostAveragedRows : 600;
}

ScaleEffort effortFor(Index rows, EstimateEffort effort) {
    if (rows <= 60) {
        return {.proposals = 400, .points = 40};
    }
    if (rows <= mostAveragedRows) {
        return {.proposals = 96, .points = 12};
    }
    return {.proposals = effort == EstimateEffort::WithEvidence ? 8 : 0};
}

/// From the mode that a part of the rows gave. A faint, fine pattern may show only in all of them, so the ladder of
/// length-scales is tried again.
ScaleSample refinedOnAll(const GpSearch& search, const GpProblem& rows, const Vector& mode, EstimateEffort effort) {
    constexpr double otherPeakDistance = 1.5;
    constexpr double mostLadderWork = 3e7;
    std::vector<Vector> starts{mode};
    const GpPrior found = search.space.settingAt(mode).prior;
    if (static_cast<double>(rows.y.size()) * square(rows.stateSize(found).value_or(rows.y.size())) < mostLadderWork) {
        for (const Vector& peak : search.peaksFrom(rows, mode, 1)) {
            if ((peak - mode).norm() > otherPeakDistance) {
                starts.push_back(peak);
            }
        }
    }
    return sampleScales(search.posteriorOn(rows), starts, effortFor(rows.y.size(), effort));
}

/// On rows without noise, the evidence rises with the signal until rounding errors swamp the noise variance. Where that
/// happens differs between builds, so the noise is kept well above those errors, which are about ε times the trace of
/// K.
GpSetting withNoiseAboveRounding(GpSetting setting, const GpProblem& rows) {
    constexpr double margin = 400;
    const double trace = setting.prior.kernel.diagonal(setting.scaled(rows).x).sum();
    setting.prior.noiseSd =
        std::max(setting.prior.noiseSd, std::sqrt(margin * std::numeric_limits<double>::epsilon() * trace));
    return setting;
}

}  // namespace

double GpEstimate::noiseSd() const {
    return std::sqrt(
        weights.dot(toVector(transformed(members, [](const GpSetting& one) { return square(one.prior.noiseSd); }))));
}

std::shared_ptr<const Predictive> GpEstimate::modelOf(const GpProblem& rows) const {
    std::vector<std::shared_ptr<const Predictive>> fits(members.size());
    parallelFor(std::ssize(fits),
                [&](Index i) { fits[i] = members[i].restored(members[i].scaled(rows).fit(members[i].prior)); });
    return std::make_shared<ModelAverage>(fits, weights.array().log());
}

GpEstimate estimateGp(const GpProblem& rows, const GpSetting& start, const std::vector<bool>& free,
                      EstimateEffort effort) {
    constexpr Index mostDenseRows = 1200;
    if (rows.y.size() == 0) {
        return GpEstimate::known(start);
    }
    GpProblem all = rows.sorted();
    all.inducing = {};
    all.fewRows = fewRowsInSearch;
    const GpSearch search(all, start, free);
    const GpProblem part = all.representative(searchedRows(all, start.prior, effort));
    const Vector first = search.space.pointOf(start);
    const bool isWhole = part.y.size() == all.y.size();
    ScaleSample sample = sampleScales(search.posteriorOn(part), concatenated({first}, search.peaksFrom(part, first, 2)),
                                      isWhole ? effortFor(all.y.size(), effort) : ScaleEffort{});
    if (!isWhole && effort != EstimateEffort::Quick) {
        const bool isFiltered = all.stateSize(search.space.settingAt(sample.mode).prior).has_value();
        sample = refinedOnAll(search, isFiltered ? all : all.representative(mostDenseRows), sample.mode, effort);
    }
    if (all.y.size() > mostAveragedRows) {
        sample.points = {sample.mode};
        sample.weights = Vector::Ones(1);
    }
    const bool estimatesNoise = free[free.size() - 2];
    const GpProblem denseRows = all.sampled(mostDenseRows);
    const auto settingAt = [&](const Vector& point) {
        const GpSetting setting = search.space.settingAt(point);
        return estimatesNoise ? withNoiseAboveRounding(setting, denseRows) : setting;
    };
    return {settingAt(sample.mode), transformed(sample.points, settingAt), sample.weights, sample.logEvidence};
}

Vector leftOutResiduals(const Predictive& model, const GpProblem& rows) {
    // For a row with noise variance n, where f has the posterior mean m and variance v, this is (y − m)/√(n − v).
    constexpr double leastShare = 1e-9;
    const Marginals at = model.marginals(rows.x);
    Vector noise = at.noiseVariance;
    noise.head(rows.errors.size()) += rows.errors.cwiseAbs2();
    return (rows.y - at.mean).cwiseQuotient((noise - at.variance).cwiseMax(leastShare * noise).cwiseSqrt());
}

std::vector<bool> estimableValues(const KernelExpression& expression) {
    const std::vector<bool> modulates = expression.modulators();
    const std::vector<bool> ofKernel = transformed(kernelSlots(expression), [&](const KernelSlot& slot) {
        return isPositive(slot.parameter.unit) && slot.parameter.unit != Unit::ChangeWidth &&
               (slot.parameter.unit != Unit::Amplitude || !modulates[slot.term]);
    });
    return concatenated(ofKernel, {true, false});
}

GpProblem withoutOutliers(const GpProblem& all, const GpPrior& start) {
    constexpr int mostRounds = 4;
    constexpr Index fewestRows = 6;
    constexpr double outlierDistance = 3.5;
    const double normalQuartile = centralZ(0.5);
    const std::vector<bool> free = estimableValues(start.kernel.expression());
    GpProblem rows = all.representative(searchedRows(all, start, EstimateEffort::Quick));
    for (int round = 0; round < mostRounds && rows.y.size() >= fewestRows; ++round) {
        const GpPrior mode = estimateGp(rows, {start}, free, EstimateEffort::Quick).mode.prior;
        const Numbers distances = toNumbers(leftOutResiduals(*rows.fit(mode), rows).cwiseAbs());
        const double limit = outlierDistance * quantileOf(distances, 0.5) / normalQuartile;
        std::vector<std::size_t> kept;
        for (std::size_t row = 0; row < distances.size(); ++row) {
            if (!(distances[row] > limit)) {
                kept.push_back(row);
            }
        }
        if (kept.size() == distances.size()) {
            break;
        }
        rows = rows.select(kept);
    }
    return rows;
}

}  // namespace credence
