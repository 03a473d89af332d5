#pragma once

#include "core/inference/fitting_group.h"
#include "core/scene/scene.h"

namespace credence {

// The medical labs train dropout, DropConnect and an ensemble on the same pictures, or on measurements of them.

enum class ImageFeatures { Learned, Handmade };

namespace param {

inline const Param<ImageFeatures> features(
    {"features", "Features", "", "The pixels, through convolutions, or a few measurements that were designed by hand."},
    ImageFeatures::Learned, {.options = {{"pixels", "Pixels"}, {"handmade", "Measurements"}}, .group = group::model});

}  // namespace param

inline bool learnsFromPixels(const Scene& scene) {
    return scene[param::features] == ImageFeatures::Learned;
}

const Methods& imageMethods();

/// `features`, `method`, and the networks' own. The two lists of defaults are for pixels and for measurements.
ParamSpecs imageMethodParameters(const Scene& scene, Parameters onPixels, Parameters onMeasurements);

/// A lab's `updateDependents`: other features bring their own defaults.
void followFeatures(Scene& scene, const Scene& before, const Parameters& given);

/// The place of the scene's `method` among them.
Index chosenImageMethod(const Scene& scene);

/// On measurements. The rows of `typical` set the scaling of inputs.
FittingGroup startImageMethods(const Scene& scene, const Inputs& typical, const Examples& examples);
/// On the set's training pictures.
FittingGroup startImageMethods(const Scene& scene, const std::shared_ptr<const PictureSet>& pictures);

/// Which tenth of its training a network is in, or 10 at the end: when to score it again, where that is dear.
inline int tenthOf(TrainingProgress progress, bool done) {
    return done ? 10 : static_cast<int>(std::min(9.0, 10.0 * progress.done / progress.total));
}

/// For a lab's `migrate`. Up to format 2, the networks saw handmade features, except on the brain's slices.
void keepHandmadeFeatures(Scene& scene, int format);

}  // namespace credence
