#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

constexpr std::size_t mostRows = 2000;
/// A weak prior's scale is this multiple of the largest value that is to be expected.
constexpr double weakness = 2.5;

std::vector<const double*> sampledRows(const Design& design) {
    return transformed(sampleRows(design.rows.size(), mostRows),
                       [&](std::size_t index) { return design.valuesOf(index); });
}

/// The sizes that are to be expected of the parameters, in the units of their priors.
struct ExpectedSizes {
    double response = 1;  ///< The standard deviation of the response, on the scale of the linear predictor.
    double slope = 1;     ///< Of one input alone that explained all of it.
    double intercept = 0;
};

ExpectedSizes expectedSizes(const Scene& scene, const Design& design, const std::vector<const double*>& rows) {
    const auto family = familyOf(scene);
    if (scene[own::standardize] && !family->hasLink()) {
        return {};
    }
    const Numbers y = transformed(rows, [&](const double* row) { return row[0] / design.trialsAt(row); });
    const Numbers offsets = transformed(rows, [&](const double* row) { return design.offsetAt(row); });
    double spread = family->hasLink() ? 1 : standardScaling(y).scale;
    if (!family->hasLink() && design.formula.known != KnownPart::Nothing) {
        spread = std::max(
            spread,
            quantileOf(transformed(rows, [](const double* row) { return row[ModelFormula::knownPosition]; }), 0.5));
    }
    double level =
        std::abs(family->suiting(
                     (family->link() == LinkFunction::Logit ? Interval{0, 1} : family->support()).clamp(meanOf(y)), 1) -
                 meanOf(offsets));
    if (design.hasTrials()) {  // many trials can show a rare event, whose log odds are far from 0
        const double trials = meanOf(transformed(rows, [&](const double* row) { return design.trialsAt(row); })) *
                              static_cast<double>(rows.size());
        level = std::abs(family->suiting(std::clamp(meanOf(y), 0.0, 1.0) * trials, trials) - meanOf(offsets));
    }
    if (scene[own::standardize]) {
        return {spread, spread, level};
    }
    double slope = 0;
    for (const DesignColumn& column : design.columns) {
        const Numbers values = transformed(rows, [&](const double* row) { return column.at(row); });
        if (const double sd = sdOf(values); sd > 0) {
            slope = std::max(slope, spread / sd);
            level += spread * std::abs(meanOf(values)) / sd;
        }
    }
    return {spread, slope > 0 ? slope : spread, level};
}

}  // namespace

Parameters defaultPriors(const Scene& scene, const Design& design) {
    const std::vector<const double*> rows = sampledRows(design);
    ExpectedSizes sizes = expectedSizes(scene, design, rows);
    double groupScale = sizes.response;
    if (hasOwnTable(scene)) {
        const auto inflationOf = [&](const std::vector<DesignColumn>& columns) {
            return std::sqrt(largestVarianceInflation(design, columns, rows, scene[own::standardize]));
        };
        // Correlated inputs can have large slopes of opposite sign, which nearly cancel.
        const double inflation = inflationOf(design.columns);
        sizes.slope *= inflation;
        sizes.intercept *= scene[own::standardize] ? 1 : inflation;
        // A few levels can lie closer together than their population does, and a link puts no bound on their spread.
        for (const GroupDesign& group : design.groups) {
            groupScale = std::max(groupScale, weakness * sizes.response * inflationOf(group.columns));
        }
    }
    const auto rounded = [](double value) { return own::spread.limits.clamp(roundToDigits(value, 2)); };
    return {
        own::priorSd(rounded(weakness * std::max(sizes.slope, design.formula.fixed.intercept ? 0 : sizes.intercept))),
        own::interceptSd(rounded(std::max(weakness * sizes.response, 2 * sizes.intercept))),
        own::noisePriorSd(rounded(sizes.response)), own::groupPriorSd(rounded(groupScale))};
}

}  // namespace credence::labs::glm
