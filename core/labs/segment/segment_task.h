#pragma once

#include "core/kit/image_methods.h"
#include "core/kit/kit.h"

namespace credence::labs::segment {

namespace own {

inline const Param<double> ambiguity({"ambiguity", "Fading edge", "",
                                      "How hazy the organ's right edge is, in training too."},
                                     0.7, {.slider = {0, 1}, .limits = {0, 1}, .group = group::data});
inline const Param<double> artefact(
    {"artefact", "Artefact", "", "A bright spot with streaks, which no training image has."}, 0.7,
    {.slider = {0, 1}, .limits = {0, 1}, .group = group::data, .effect = Effect::View, .followsData = true});
inline const Param<int> slice({"slice", "Test slice", "",
                               "Which of the test images is shown. None of them is trained on."},
                              2, {.slider = {1, 1}, .group = group::data, .effect = Effect::View, .followsData = true});
inline const Param<double> noise(
    {"scan_noise", "Noise", "", "The standard deviation of Gaussian noise on the test images, where white is 1."}, 0.06,
    {.slider = {0, 0.3}, .limits = {0, 1}, .group = group::data, .effect = Effect::View, .followsData = true});
inline const Param<double> trainingNoise(
    {"training_noise", "Noise in training", "", "The training images have noise from none up to this."}, 0.1,
    {.slider = {0, 0.3}, .limits = {0, 1}, .group = group::data, .followsData = true});
inline const Param<int> draws({"draws", "Sampled masks", "",
                               "How many networks' outlines to show. An ensemble has only its members."},
                              6, {.slider = {0, 16}, .group = group::show});

}  // namespace own

/// Where the pictures come from.
enum class Source { Phantom, Scribbles, Set };

inline Source sourceOf(const Scene& scene) {
    if (scene.data && scene.data->pictures) {
        return Source::Set;
    }
    return scene.data && scene.data->picture.width > 0 ? Source::Scribbles : Source::Phantom;
}

/// A picture to label, with what is known of it. Pixels count row by row from the bottom.
struct Scan {
    /// The user's picture, or one that is not among those for training: a phantom, or that test picture, from 0.
    Scan(const Scene& scene, const ClassList& classes, Index slice);

    /// Puts a model's rows in the pixels' order, which a convolutional one counts from the top.
    Matrix upwards(const Matrix& rows) const;
    ClassForecast upwards(const ClassForecast& forecast) const;

    Pixels pixels;
    Inputs inputs;              ///< The whole picture as one row, or a row of measurements for each pixel.
    Vector known;               ///< Each pixel's class, or −1.
    std::vector<Index> taught;  ///< Scribbled pixels to learn from.
    std::vector<Index> scored;  ///< The whole picture, or a fifth of the scribbled pixels, in blocks.
};

ClassList segmentClasses(const Scene& scene);
PictureShape scanShape(const Scene& scene);

/// Networks on other phantoms, on a set's training pictures, or on the scribbles. None until two classes are scribbled.
FittingGroup trainSegmenters(const Scene& scene);

/// What was guessed for the scored pixels of any number of scans.
class Tally {
public:
    void add(const Scan& scan, const ClassForecast& forecast);
    /// Dice once each share of them, the most uncertain first, has been put right: the mean over the classes that
    /// occur. The first class is the background, and is left out, unless it was scribbled.
    Numbers diceAfterReferral(const Scene& scene, const Numbers& shares) const;

private:
    std::vector<std::array<Index, 2>> truthAndGuess_;
    Numbers certainty_;
};

}  // namespace credence::labs::segment
