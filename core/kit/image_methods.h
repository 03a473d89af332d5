#pragma once

#include "core/inference/fitting_group.h"
#include "core/scene/scene.h"

namespace credence {

// The image labs train dropout, DropConnect and an ensemble on the same measurements.

inline constexpr auto syntheticImageNote = "synthetic, not for clinical use";

const Methods& imageMethods();
/// `method`, and the networks' own.
ParamSpecs imageMethodParameters(const Scene& scene, bool weightDecay);
/// The place of the scene's `method` among them.
Index chosenImageMethod(const Scene& scene);
/// The rows of `typical` set the scaling of inputs.
FittingGroup startImageMethods(const Scene& scene, const Inputs& typical, const Examples& examples);

}  // namespace credence
