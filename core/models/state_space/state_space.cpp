#include "core/models/state_space/state_space.h"

namespace credence {
namespace {

/// The bumps exp(−(x − c)²/ℓ²) add up to the RBF kernel, but for two errors. The grid repeats the spectrum, at a cost
/// of exp(−π²ℓ²/2h²) for the spacing h. And the bumps beyond the window, at a distance R, carry a variance of
/// exp(−2R²/ℓ²). Both are kept to exp(−resolution). Nothing if the grid is too fine to number its bumps exactly.
std::optional<BumpWindow> windowFor(double precision, const ExpansionGoal& goal) {
    constexpr double mostBumps = 1e10;
    constexpr double spacingsPerOctave = 8;
    if (precision == 0) {
        return BumpWindow{};
    }
    const double length = 1 / std::sqrt(precision);
    const double widest = std::numbers::pi * length / std::sqrt(2 * goal.resolution);
    // The spacing moves in steps, so that a small change of ℓ keeps the grid, and the evidence is smooth in ℓ.
    const double spacing = std::exp2(std::floor(spacingsPerOctave * std::log2(widest)) / spacingsPerOctave);
    if (!(goal.x.span() / spacing < mostBumps)) {
        return std::nullopt;
    }
    const double reach = length * std::sqrt(goal.resolution / 2);
    return BumpWindow{.count = static_cast<Index>(std::ceil(2 * reach / spacing)),
                      .origin = goal.x.low,
                      .spacing = spacing,
                      .sharpness = spacing * spacing * precision};
}

/// A term with a small share of the kernel's variance needs less resolution of its own.
ExpansionGoal goalFor(const KernelTerm& term, double kernelVariance, ExpansionGoal goal) {
    constexpr double leastResolution = 4;
    if (term.bases.empty()) {
        const double relief = std::floor(std::log(kernelVariance / term.variance));
        goal.resolution = std::max(leastResolution, goal.resolution - std::max(0.0, relief));
    }
    return goal;
}

}  // namespace

std::optional<StateSpace> StateSpace::of(const Kernel& kernel, const ExpansionGoal& goal, Index mostSize) {
    const double variance = kernel.largestVariance(goal.x);
    const std::vector<Kernel> summands = kernel.summands();
    StateSpace space;
    for (std::size_t summand = 0; summand < summands.size(); ++summand) {
        const KernelExpansion terms = summands[summand].expansion(goal);
        if (terms.empty()) {
            return std::nullopt;
        }
        for (const KernelTerm& term : terms) {
            const auto window = windowFor(term.rbfPrecision, goalFor(term, variance, goal));
            if (!window) {
                return std::nullopt;
            }
            StateBlock block{
                .term = term, .summand = summand, .window = *window, .offset = space.blocks.empty() ? 0 : space.size()};
            for (const BasisFactor& basis : term.bases) {
                block.basisSize = std::min(block.basisSize * basis.count, mostSize + 1);
            }
            for (const MaternFactor& matern : term.materns) {
                block.maternSize *= matern.order;
            }
            if (block.maternSize > mostMaternSize || block.offset + block.size() > mostSize) {
                return std::nullopt;
            }
            space.blocks.push_back(std::move(block));
        }
    }
    return space;
}

}  // namespace credence
