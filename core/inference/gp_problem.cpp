#include "core/inference/gp_problem.h"

#include "core/inference/periodogram.h"
#include "core/math/distributions.h"
#include "core/math/least_squares.h"
#include "core/math/scores.h"
#include "core/math/shifted_gaussian.h"
#include "core/math/statistics.h"

namespace credence {
namespace {

using Unit = KernelParameter::Unit;

struct RoughFit {
    double lengthScale;
    double signalSd;
    double noiseSd;
};

/// The best RBF on a grid. Very few points cannot choose, and get plain fractions of their scale.
RoughFit roughFit(const GpProblem& sample, const GpScales& scales, double priorMean) {
    RoughFit best{0.2 * scales.x.span(), scales.signal, 0.2 * scales.spread};
    if (sample.y.size() < 6 || sdOf(toNumbers(sample.y)) == 0) {
        return best;
    }
    double bestEvidence = -HUGE_VAL;
    for (const double fraction : {0.015, 0.025, 0.04, 0.06, 0.09, 0.13, 0.2, 0.3, 0.5}) {
        const Kernel rbf(KernelExpression::parse("rbf"), {1, fraction * scales.x.span()});
        const ShiftedGaussian evidence(rbf(sample.x), sample.y.array() - priorMean);
        for (const double signal : {0.7, 1.0, 1.5}) {
            for (int step = 0; step < 18; ++step) {
                const RoughFit candidate{rbf.values()[1], signal * scales.signal, std::pow(0.75, step) * scales.spread};
                const double value = evidence.logDensity(square(candidate.signalSd), square(candidate.noiseSd));
                if (value > bestEvidence) {
                    std::tie(best, bestEvidence) = std::pair(candidate, value);
                }
            }
        }
    }
    return best;
}

/// Less the sinusoid of that period that fits best.
Vector withoutCycle(const Vector& x, const Vector& y, double period) {
    const Eigen::ArrayXd angles = (x.array() - x.mean()) * (2 * std::numbers::pi / period);
    Matrix columns(x.size(), 3);
    columns << angles.cos().matrix(), angles.sin().matrix(), Vector::Ones(x.size());
    return y - columns * leastSquares(columns, y).solution;
}

/// Where the targets split best into two runs along the first input, each with a mean and a variance of its own.
std::optional<double> likeliestChange(const GpProblem& sample) {
    constexpr Index shortestRun = 5;
    const GpProblem rows = sample.sorted();
    const auto costOf = [&](const Vector& run) {
        const double variance = (run.array() - run.mean()).square().mean();
        return static_cast<double>(run.size()) * std::log(variance + 1e-6 * square(sdOf(toNumbers(rows.y))));
    };
    std::optional<double> best;
    double leastCost = HUGE_VAL;
    for (Index split = shortestRun; split + shortestRun <= rows.y.size(); ++split) {
        if (const double cost = costOf(rows.y.head(split)) + costOf(rows.y.tail(rows.y.size() - split));
            cost < leastCost) {
            leastCost = cost;
            best = std::midpoint(rows.x(split - 1, 0), rows.x(split, 0));
        }
    }
    return best;
}

std::vector<std::size_t> runsOfRows(Index size, Index count, Index runs) {
    std::vector<std::size_t> rows(std::min(size, count));
    const Index skipped = size - std::ssize(rows);
    for (Index i = 0; i < std::ssize(rows); ++i) {
        const Index run = i * runs / std::ssize(rows);
        rows[i] = i + skipped * (2 * run + 1) / (2 * runs);
    }
    return rows;
}

}  // namespace

GpProblem GpProblem::sorted() const {
    return isSorted() ? *this : select(ascendingOrder(toNumbers(x.col(0))));
}

GpProblem GpProblem::inRuns(Index count, Index runs) const {
    return isSorted() ? select(runsOfRows(y.size(), count, runs)) : sorted().inRuns(count, runs);
}

GpProblem GpProblem::representative(Index count) const {
    constexpr Index runs = 6;
    const Index atRandom = count / 6;
    if (y.size() <= count || x.cols() > 1) {
        return sampled(count).sorted();
    }
    if (!isSorted()) {
        return sorted().representative(count);
    }
    std::vector<std::size_t> rows;
    std::ranges::set_union(runsOfRows(y.size(), count - atRandom, runs), sampleRows(y.size(), atRandom),
                           std::back_inserter(rows));
    return select(rows);
}

GpProblem GpProblem::sampled(Index count) const {
    const std::vector<std::size_t> rows = sampleRows(y.size(), count);
    return select(rows);
}

GpProblem GpProblem::middle(Index count) const {
    const std::vector<std::size_t> order = ascendingOrder(toNumbers(x.col(0)));
    count = std::min(count, y.size());
    const auto first = order.begin() + (y.size() - count) / 2;
    const std::vector<std::size_t> rows(first, first + count);
    return select(rows);
}

GpScales::GpScales(const GpProblem& problem, double priorMean)
    : x(extentOf(toNumbers(problem.x.col(0))).widenedIfFlat()) {
    const std::vector<double> y = toNumbers(problem.y);
    const double sd = sdOf(y);
    const double flat = 0.1 * around(meanOf(y), 0).widenedIfFlat().span();
    signal = std::hypot(sd, meanOf(y) - priorMean);
    signal = signal > 0 ? signal : flat;
    spread = sd > 0 ? sd : flat;
}

std::vector<double> GpScales::units(const KernelExpression& expression) const {
    constexpr double usualChangeWidth = 0.01;  // of the span
    const auto usualValue = [&](const KernelSlot& slot) {
        switch (slot.parameter.unit) {
            case Unit::Length:
            case Unit::Period:
                return x.span();
            case Unit::Position:
            case Unit::ChangePoint:
                return x.centre();
            case Unit::ChangeWidth:
                return usualChangeWidth * x.span();
            default:
                return 1.0;
        }
    };
    const std::vector<bool> modulates = expression.modulators();
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    Numbers values = transformed(slots, usualValue);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].parameter.unit == Unit::Amplitude) {
            const KernelExpression term{.kind = expression.terms()[slots[i].term], .typed = expression.typed};
            const double variance = Kernel(term, transformed(kernelSlots(term), usualValue)).largestVariance(x);
            values[i] = (modulates[slots[i].term] ? 1 : signal) / (variance > 0 ? std::sqrt(variance) : 1);
        }
    }
    return values;
}

GpPrior suggestedPrior(const KernelExpression& expression, const GpProblem& problem, double priorMean) {
    const GpProblem sample = problem.sampled(600);
    const GpScales scales(sample, priorMean);
    const RoughFit rough = roughFit(sample.sampled(140), scales, priorMean);
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    const std::vector<bool> modulates = expression.modulators();
    std::vector<double> values = scales.units(expression);
    Vector unexplained = problem.y;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        // The first term carries the trend; later summands start on what it leaves, and factors change it slowly.
        // The kernel after a change point carries the trend there.
        const bool first = slots[i].term == 0 || expression.operation == KernelExpression::Operation::Change;
        const bool summand = !modulates[slots[i].term];
        const Unit unit = slots[i].parameter.unit;
        if (unit == Unit::Period) {
            // A later cosine takes the strongest cycle that the earlier ones leave.
            const bool isCosine = expression.terms()[slots[i].term]->name == "cosine";
            values[i] = dominantPeriod(problem.x.col(0), isCosine ? unexplained : problem.y);
            unexplained = isCosine ? withoutCycle(problem.x.col(0), unexplained, values[i]) : unexplained;
        } else if (unit == Unit::ChangePoint) {
            values[i] = likeliestChange(sample).value_or(values[i]);
        } else if (unit == Unit::Amplitude && summand) {
            values[i] *= (first ? rough.signalSd : rough.noiseSd) / scales.signal;
        } else if (unit == Unit::Length && summand) {
            values[i] = rough.lengthScale * (first ? 1 : 0.2);
        }
    }
    return {.kernel = Kernel(expression, values), .noiseSd = rough.noiseSd, .mean = priorMean};
}

GpPrior suggestedPrior(const GpPrior& like, const GpProblem& problem) {
    GpPrior prior = suggestedPrior(like.kernel.expression(), problem.minusTypedMean(like.kernel), like.mean);
    Numbers values = prior.kernel.values();
    std::ranges::copy_backward(like.kernel.typedValues(), values.end());
    prior.kernel = Kernel(like.kernel.expression(), values);
    return prior;
}

}  // namespace credence
