#pragma once

#include "core/kit/kit.h"

namespace credence::labs::classify {

namespace own {

inline const ParamRules probes{.group = group::advanced, .effect = Effect::View, .followsData = true};

inline const Param<double> probeX({"probe_x", "Probe's first input", "", "Where the samples are shown."}, 0, probes);
inline const Param<double> probeY({"probe_y", "Probe's second input", "", "Where the samples are shown."}, 0, probes);

}  // namespace own

namespace panels {

inline const PanelSpec probability{"probability", "Probability", "The points, and each class's probability.",
                                   "Probability", "The points of each class, over a map of each class's probability."};
inline const PanelSpec total{"total", "Total", "The entropy of the mean probabilities.", "Total"};
inline const PanelSpec aleatoric{"aleatoric", "Aleatoric", "The mean entropy.", "Aleatoric"};
inline const PanelSpec epistemic{"epistemic", "Epistemic", "The mutual information.", "Epistemic"};
inline const PanelSpec softmax{"softmax", "Max-softmax", "The highest mean probability.", "Highest probability",
                               "",        false};
inline const PanelSpec simplex{"simplex", "Simplex", "The samples at the probe.", "At the probe",
                               "Class probabilities at the probe, sampled from the belief."};

}  // namespace panels

const Method& chosenMethod(const Scene& scene);
std::unique_ptr<Run> start(const Scene& scene, const Run* previous);

}  // namespace credence::labs::classify
