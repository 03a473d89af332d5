#pragma once

#include "core/inference/sampling/posterior_chains.h"
#include "core/kit/panels.h"
#include "core/math/statistics.h"

// Panels and files of any posterior that is given by samples of named quantities.

namespace credence {

namespace sample_panels {
inline const PanelSpec priorCheck{"prior_check", "Prior check",
                                  "The response, beside data sets simulated from the prior.",
                                  "Simulated from the prior"};
inline const PanelSpec posteriorCheck{"posterior_check", "Posterior check",
                                      "The response, beside data sets simulated from the posterior.",
                                      "Simulated from the posterior"};
inline const PanelSpec pairs{"pairs", "Pairs", "The samples of two parameters, with those whose trajectory diverged.",
                             "Two parameters"};
inline const PanelSpec traces{"traces", "Traces", "The four chains' paths for one parameter.", "Traces"};
inline const PanelSpec equations{"equations", "Model", "The model and its priors, as equations.", "Model"};
inline const PanelSpec summary{
    "summary", "Summary", "Each parameter's mean, standard deviation and interval in the data's units.", "Summary"};
}  // namespace sample_panels

struct SampledQuantity {
    std::string name;
    std::function<Vector()> values;  ///< One for each sample. Those of chains are chain after chain.
    bool isScale = false;
};

/// The central interval of that probability.
inline Interval intervalOf(const Vector& values, double level) {
    return {quantileOf(toNumbers(values), (1 - level) / 2), quantileOf(toNumbers(values), (1 + level) / 2)};
}

inline RankDiagnostics diagnosticsOf(const Vector& values) {
    return RankDiagnostics(values.reshaped(values.size() / posteriorChainCount, posteriorChainCount));
}

/// A separate piece of a curve.
void addSegment(Curve& curve, Point from, Point to);

// In all of these, `chains` is null unless the samples are those of finished chains.

Panel pairsPanel(const Scene& scene, const SampledQuantity& across, const SampledQuantity& up, const ChainSet* chains);
Panel tracesPanel(const Scene& scene, const SampledQuantity& quantity, const ChainSet* chains);
Panel summaryPanel(const Scene& scene, const std::vector<SampledQuantity>& quantities, const ChainSet* chains);
std::string summaryCsv(const Scene& scene, const std::vector<SampledQuantity>& quantities, const ChainSet* chains);
std::string drawsCsv(const std::vector<SampledQuantity>& quantities, const ChainSet* chains);

struct PredictiveCheck {
    static constexpr Index sets = 30;

    bool isOfPrior = false;
    std::string label;
    Numbers observed;
    std::vector<Numbers> simulated;
    /// For whole numbers: the nearest that is possible. Null for any other values.
    std::function<double(double)> nearest;
};

Panel checkPanel(const Scene& scene, const PredictiveCheck& check);

}  // namespace credence
