#include "core/inference/gp_estimate.h"
#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

constexpr std::size_t mostSampledRows = 1000;

bool isLocal(Basis::Kind kind) {
    return kind == Basis::Kind::Gaussian || kind == Basis::Kind::Sigmoid;
}

/// With `size` functions that cover the frame, each overlapping its neighbours.
LinearSpace coveringSpace(const Scene& scene, int size) {
    LinearSpace space = linearSpaceOf(scene);
    const Interval frame = scene.data->frame.x;
    const Interval x =
        Interval{space.input.standardised(frame.low), space.input.standardised(frame.high)}.widenedIfFlat();
    const double step = roundStep(x.span() / 200);
    space.basis.size = size;
    space.prior = {};
    space.basis.centres = {std::floor(x.low / step) * step, std::ceil(x.high / step) * step};
    space.basis.width = roundToDigits(0.9 * x.span() / std::max(size - 2, 2), 2);
    space.basis.period = roundToDigits(1.2 * x.span(), 2);
    return space;
}

/// A sample of the rows. Outliers in real data do not count under Student's t.
GpProblem rowsForDefaults(const Scene& scene) {
    const Dataset sample = scene.data->select(sampleRows(scene.data->size(), mostSampledRows));
    GpProblem rows{toVector(sample.x()), toVector(sample.y()), Inputs()};
    if (isSynthetic(scene) || !ignoresOutliers(scene)) {
        return rows;
    }
    return withoutOutliers(rows, suggestedPrior(KernelExpression::parse("rbf"), rows, meanOf(sample.y())));
}

/// Wide functions give smooth curves, so the evidence chooses among widths that double, from the widest down.
LinearSpace withBestWidth(const LinearSpace& space, const GpProblem& rows) {
    std::vector<LinearSpace> spaces{space};
    while (2 * spaces.front().basis.width < space.basis.centres.span() && spaces.size() < 4) {
        LinearSpace wider = spaces.front();
        wider.basis.width = roundToDigits(2 * wider.basis.width, 2);
        spaces.insert(spaces.begin(), wider);
    }
    return spaces[bestSpace(spaces, rows.x, rows.y)];
}

LinearScales suggestedScales(const Scene& scene, const LinearSpace& space, const GpProblem& rows) {
    constexpr Index mostSearchedWeights = 150;
    const Numbers y = toNumbers(rows.y);
    const double spread = sdOf(y) / space.target.scale;
    const double size = std::hypot(spread, space.target.standardised(meanOf(y)));
    const double fallback = size > 0 ? size : scene.data->frame.y.span() / 5 / space.target.scale;
    const LinearScales plain{fallback, spread > 0 ? 0.3 * spread : 0.1 * fallback};
    // Typed values are set after the defaults, so a search with their starting values could mislead or fail.
    if (spread == 0 || space.basis.size > mostSearchedWeights || !space.basis.typedValues.empty()) {
        return plain;
    }
    if (!isSynthetic(scene)) {
        const LinearEstimate estimate(LinearData(space, rows.x, rows.y), plain, true, true);
        return {estimate.mode.priorSd, noiseScaleOf(scene, estimate.noiseSd())};
    }
    if (y.size() < 6 || space.basis.size > 40) {
        return plain;
    }
    const LinearScales best = maximiseEvidence(LinearData(space, rows.x, rows.y), plain, true, true).scales;
    return {std::max(best.priorSd, 0.1 * size), std::max(best.noiseSd, 0.01 * spread)};
}

/// For counts and labels, whose f has no scale of its own.
LinearScales scalesUnderLink(const Scene& scene) {
    const double level =
        familyOf(scene)->suiting(toVector(scene.data->y()).sum(), static_cast<double>(scene.data->size()));
    return {std::max(1.5, std::abs(level)), 0.3};
}

}  // namespace

Parameters defaultsForData(const Scene& scene) {
    if (hasToyScale(scene) && !scene[param::standardize]) {
        return {};
    }
    LinearSpace space = coveringSpace(scene, scene[own::size]);
    const GpProblem rows = rowsForDefaults(scene);
    if (isAutomatic(scene) && !hasLink(scene) && scene[own::estimator] != Estimator::Mle && isLocal(space.basis.kind) &&
        space.basis.size <= mostDefaultSize) {
        space = withBestWidth(space, rows);
    }
    const LinearScales scales = hasLink(scene) ? scalesUnderLink(scene) : suggestedScales(scene, space, rows);
    return withDispersion(
        scene, {own::centresFrom(roundToDigits(space.basis.centres.low, 14)),
                own::centresTo(roundToDigits(space.basis.centres.high, 14)), own::width(space.basis.width),
                own::period(space.basis.period), own::priorSd(roundToDigits(scales.priorSd, 2)),
                param::noiseSd(roundToDigits(noiseBesideErrors(scene, scales.noiseSd, space.target.scale), 2))});
}

int sizeForData(const Scene& scene, int usual) {
    constexpr std::size_t leastRowsPerFunction = 2;
    constexpr std::size_t mostRowsWithoutClosedForm = 100'000;
    const std::size_t count = scene.data->size();
    if (!isAutomatic(scene) || hasLink(scene) || scene[own::estimator] == Estimator::Mle ||
        scene[own::basis] == Basis::Kind::Polynomial || statesOwnModel(scene) ||
        (!isConjugate(scene) && count > mostRowsWithoutClosedForm)) {
        return usual;
    }
    std::vector<LinearSpace> spaces;
    for (int size = usual; size <= mostDefaultSize && leastRowsPerFunction * size <= count; size *= 2) {
        spaces.push_back(coveringSpace(scene, size));
    }
    if (spaces.size() < 2) {
        return usual;
    }
    const GpProblem rows = rowsForDefaults(scene);
    return static_cast<int>(spaces[bestSpace(spaces, rows.x, rows.y)].basis.size);
}

}  // namespace credence::labs::linear
