#pragma once

#include "core/kit/kit.h"

namespace credence::labs::segment {

namespace own {

inline const Param<double> ambiguity({"ambiguity", "Fading edge", "",
                                      "How hazy the organ's right edge is, in training too."},
                                     0.7, {.slider = {0, 1}, .limits = {0, 1}, .group = group::data});
inline const Param<double> artefact({"artefact", "Artefact", "",
                                     "A bright spot with streaks, which no training phantom has."},
                                    0.7,
                                    {.slider = {0, 1}, .limits = {0, 1}, .group = group::data, .effect = Effect::View});
inline const Param<int> draws({"draws", "Drawn masks", "", "How many networks' outlines to show."}, 6,
                              {.slider = {0, 16}, .group = group::show});

}  // namespace own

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

/// Networks on the pixels of six other phantoms, or on the scribbles. None until two classes are scribbled.
FittingGroup trainSegmenters(const Scene& scene);

/// Dice over the scored pixels, once each share of them, the most doubtful first, has been put right. It is the
/// organ's for a phantom, and the mean over the scored classes otherwise.
Numbers diceAfterReferral(const Scene& scene, const Scan& scan, const ClassForecast& forecast, const Vector& doubts,
                          const Numbers& shares);

}  // namespace credence::labs::segment
