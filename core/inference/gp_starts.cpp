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

}  // namespace

std::vector<GpPrior> peaksAlongLength(const GpProblem& problem, const GpPrior& around, std::size_t slot,
                                      const std::vector<bool>& free, std::size_t count) {
    const GpScales scales(problem, around.mean);
    const KernelExpression& expression = around.kernel.expression();
    const std::vector<std::size_t> signals = sizeSlots(expression, free);
    const std::vector<Index> axes =
        filtered<Index>({0, 1}, [&](Index axis) { return axis == 0 ? !signals.empty() : free.back(); });
    const auto rows = static_cast<double>(problem.y.size());
    const Index rungs = 2 + static_cast<Index>(std::log2(rows));

    std::vector<GpPrior> priors(rungs, around);
    Numbers heights(rungs);
    parallelFor(rungs, [&](Index rung) {
        std::vector<double> values = around.kernel.values();
        values[slot] = scales.x.span() / rows * std::exp2(static_cast<double>(rung) + 0.5);
        Vector2 found(1, free.back() ? 0.3 * scales.spread : around.noiseSd);
        heights[rung] =
            bestScales({Kernel(expression, values)(problem.x), problem.y.array() - around.mean}, found, axes);
        for (const std::size_t i : signals) {
            values[i] *= found[0];
        }
        priors[rung] = {Kernel(expression, values), found[1], around.mean};
    });

    std::vector<GpPrior> peaks;
    for (const std::size_t rung : ascendingOrder(toNumbers(-toVector(heights)))) {
        const bool peak = (rung == 0 || heights[rung] > heights[rung - 1]) &&
                          (rung + 1 == heights.size() || heights[rung] >= heights[rung + 1]);
        if (peak && std::isfinite(heights[rung]) && peaks.size() < count) {
            peaks.push_back(priors[rung]);
        }
    }
    return peaks;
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
