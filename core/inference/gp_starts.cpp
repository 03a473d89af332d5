#include "core/inference/gp_starts.h"

#include "core/base/parallel.h"
#include "core/math/distributions.h"
#include "core/math/scores.h"
#include "core/math/shifted_gaussian.h"

namespace credence {
namespace {

/// The signals that scale the whole kernel together; none unless all are free.
std::vector<std::size_t> sizeSlots(const KernelExpression& expression, const std::vector<bool>& free) {
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    const std::vector<bool> modulates = expression.modulators();
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].parameter.unit == KernelParameter::Unit::Amplitude && !modulates[slots[i].term]) {
            found.push_back(i);
        }
    }
    return std::ranges::all_of(found, [&](std::size_t i) { return free[i]; }) ? found : std::vector<std::size_t>{};
}

/// Moves a factor on the kernel and the noise, both as standard deviations, by a compass search. Returns the evidence.
double bestScales(const ShiftedGaussian& evidence, Vector2& scales, const std::vector<Index>& axes) {
    const auto height = [&](const Vector2& at) { return evidence.logDensity(square(at[0]), square(at[1])); };
    double best = height(scales);
    double step = 1;
    for (int round = 0; round < 40 && step > 0.01; ++round) {
        const double before = best;
        for (const Index axis : axes) {
            for (const double direction : {-1, 1}) {
                Vector2 trial = scales;
                trial[axis] *= std::exp(direction * step);
                if (const double value = height(trial); value > best + 1e-3) {
                    std::tie(scales, best) = std::pair(trial, value);
                }
            }
        }
        step /= best > before ? 1 : 2;
    }
    return best;
}

struct Rung {
    GpPrior prior;
    double height;
};

/// `rungAt` gives the best prior for a length-scale. They double from the spacing of the points to twice their span.
std::vector<GpPrior> ladderPeaks(const GpProblem& problem, const GpPrior& around, std::size_t count,
                                 const std::function<Rung(double length)>& rungAt) {
    const auto inputs = static_cast<double>(problem.x.cols());
    const double across = std::pow(static_cast<double>(problem.y.size()), 1 / inputs);
    const double spacing = GpScales(problem, around).x.span() / across;
    std::vector<Rung> rungs(2 + static_cast<std::size_t>(std::log2(across)), {around});
    parallelFor(std::ssize(rungs),
                [&](Index i) { rungs[i] = rungAt(spacing * std::exp2(static_cast<double>(i) + 0.5)); });

    const Numbers heights = transformed(rungs, &Rung::height);
    std::vector<GpPrior> peaks;
    for (const std::size_t rung : ascendingOrder(toNumbers(-toVector(heights)))) {
        const bool peak = (rung == 0 || heights[rung] > heights[rung - 1]) &&
                          (rung + 1 == heights.size() || heights[rung] >= heights[rung + 1]);
        if (peak && std::isfinite(heights[rung]) && peaks.size() < count) {
            peaks.push_back(rungs[rung].prior);
        }
    }
    return peaks;
}

/// With that length-scale, and those signals multiplied by `factor`.
Kernel resized(const Kernel& kernel, std::size_t slot, double length, const std::vector<std::size_t>& signals,
               double factor) {
    std::vector<double> values = kernel.values();
    values[slot] = length;
    for (const std::size_t i : signals) {
        values[i] *= factor;
    }
    return {kernel.expression(), values};
}

}  // namespace

std::vector<GpPrior> peaksAlongLength(const GpProblem& problem, const GpPrior& around, std::size_t slot,
                                      const std::vector<bool>& free, std::size_t count) {
    const double spread = GpScales(problem, around).spread;
    const std::vector<std::size_t> signals = sizeSlots(around.kernel.expression(), free);
    const std::vector<Index> axes =
        filtered<Index>({0, 1}, [&](Index axis) { return axis == 0 ? !signals.empty() : free.back(); });
    return ladderPeaks(problem, around, count, [&](double length) {
        Vector2 found(1, free.back() ? 0.3 * spread : around.noiseSd);
        const Matrix covariance = resized(around.kernel, slot, length, {}, 1)(problem.x);
        const double height = bestScales({covariance, problem.y - around.meanAt(problem.x)}, found, axes);
        return Rung{{resized(around.kernel, slot, length, signals, found[0]), found[1], around.mean}, height};
    });
}

std::vector<GpPrior> roughPeaksAlongLength(const GpProblem& problem, const GpPrior& around, std::size_t slot,
                                           const std::vector<bool>& free, std::size_t count,
                                           const std::function<double(const GpPrior&)>& logPrior) {
    const double spread = GpScales(problem, around).spread;
    const std::vector<std::size_t> signals = sizeSlots(around.kernel.expression(), free);
    const bool scalesTogether = free.back() && !signals.empty() && problem.errors.size() == 0;
    const Numbers noiseSds = free.back() ? Numbers{0.02 * spread, 0.15 * spread, spread} : Numbers{around.noiseSd};
    const auto rows = static_cast<double>(problem.y.size());
    const auto rungWith = [&](double length, double noiseSd) {
        const GpEvidence evidence =
            problem.evidence({resized(around.kernel, slot, length, {}, 1), noiseSd, around.mean});
        // Multiplying the signal and the noise by c turns the evidence's terms into fit/c² and complexity − n ln c.
        const double factor = scalesTogether && evidence.fit < 0 ? std::sqrt(-2 * evidence.fit / rows) : 1;
        const GpPrior prior{resized(around.kernel, slot, length, signals, factor), factor * noiseSd, around.mean};
        const double gain = evidence.fit * (1 / square(factor) - 1) - rows * std::log(factor);
        return Rung{prior, evidence.total() + gain + logPrior(prior)};
    };
    return ladderPeaks(problem, around, count, [&](double length) {
        Rung best{around, -HUGE_VAL};
        for (const double noiseSd : noiseSds) {
            try {
                best = std::ranges::max(best, rungWith(length, noiseSd), {}, &Rung::height);
            } catch (const NumericalError&) {
                continue;
            }
        }
        return best;
    });
}

std::vector<std::size_t> freeLengths(const KernelExpression& expression, const std::vector<bool>& free) {
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    std::vector<std::size_t> lengths;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (free[i] && slots[i].parameter.unit == KernelParameter::Unit::Length) {
            lengths.push_back(i);
        }
    }
    return lengths;
}

std::vector<GpPrior> withRolesExchanged(const GpPrior& around, const std::vector<bool>& free) {
    const KernelExpression& expression = around.kernel.expression();
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    const std::vector<std::size_t> signals = filtered(sizeSlots(expression, free), [&](std::size_t i) {
        return i + 1 < slots.size() && slots[i + 1].parameter.unit == KernelParameter::Unit::Length && free[i + 1];
    });
    std::vector<GpPrior> starts;
    for (const std::size_t yielding : signals.size() > 1 ? signals : std::vector<std::size_t>{}) {
        std::vector<double> values = around.kernel.values();
        for (const std::size_t i : signals) {
            values[i] = i == yielding ? 2 * around.noiseSd : std::hypot(values[i], around.kernel.values()[yielding]);
        }
        values[yielding + 1] /= 3;
        starts.push_back({Kernel(expression, values), around.noiseSd, around.mean});
    }
    return starts;
}

}  // namespace credence
