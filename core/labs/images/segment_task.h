#pragma once

#include "core/labs/classes/class_panels.h"
#include "core/labs/images/method_trio.h"
#include "core/models/images/phantom.h"

namespace credence {

/// A picture to label, with what is known of it. Pixels count row by row from the bottom.
struct Scan {
    /// The user's picture, or a phantom that is not among those for training.
    Scan(const Scene& scene, const ClassList& classes);

    Pixels pixels;
    Inputs features;
    Vector known;               ///< Each pixel's class, or −1.
    std::vector<Index> taught;  ///< Scribbled pixels to learn from.
    std::vector<Index> scored;  ///< The whole phantom, or a fifth of the scribbled pixels, in blocks.
};

inline bool isPhantom(const Scene& scene) {
    return !scene.data || scene.data->picture.width == 0;
}
ClassList segmentClasses(const Scene& scene);

/// Networks on the pixels of six other phantoms, or on the scribbles. Null until two classes are scribbled.
std::unique_ptr<MethodTrio> trainSegmenters(const Scene& scene, const Scan& scan, const ClassList& classes);

/// Dice over the scored pixels, once each share of them, the most doubtful first, has been put right. It is the
/// organ's for a phantom, and the mean over the scored classes otherwise.
Numbers diceAfterReferral(const Scene& scene, const Scan& scan, const ClassForecast& forecast, const Vector& doubts,
                          const Numbers& shares);

}  // namespace credence
