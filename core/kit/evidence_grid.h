#pragma once

#include "core/engine/lab.h"
#include "core/kit/panels.h"

namespace credence {

/// The log evidence of a scene, or an approximation of it. Threads may share it.
using SceneEvidence = std::function<double(const Scene&)>;

/// Any evidence over one or two logarithmic parameters, filled in piece by piece. It starts again by itself when a
/// scene's fit changes in anything else.
class EvidenceGrid {
public:
    bool finished(const Scene& scene, const ParamSpecs& axes) const;
    void advance(const Scene& scene, const ParamSpecs& axes, const SceneEvidence& evidence);
    Panel panel(const Scene& scene, const ParamSpecs& axes, const PanelSpec& spec) const;

private:
    bool isOf(const Scene& scene, const ParamSpecs& axes) const;

    Scene scene_;
    Matrix values_;
    Index done_ = 0;
};

/// A ring at the scene's values of the axes, which a click or a drag sets.
void addEvidenceHandle(Panel& panel, const Scene& scene, const ParamSpecs& axes);

/// Answers `optimize` where the evidence has no gradient of its own, by differences over the unlocked parameters.
Learned learnByDifferences(const Scene& scene, const SceneEvidence& evidence, const Progress& progress);

}  // namespace credence
