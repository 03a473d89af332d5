#pragma once

#include "core/kit/kit.h"
#include "core/models/images/raster.h"

namespace credence::labs::pictures {

enum class ShiftKind { Rotate, Noise, Blur, Class };

namespace own {

inline constexpr auto shown = "The image";
inline constexpr auto test = "Test images";

inline const Param<int> picture({"picture", "Image", "", "Which of the test images is shown."}, 1,
                                {.slider = {1, 100}, .group = shown, .effect = Effect::View});
inline const Param<double> turn({"turn", "Rotation", "", "Rotates the image anticlockwise, in degrees."}, 0,
                                {.slider = {0, 180}, .limits = {-360, 360}, .group = shown, .effect = Effect::View});
inline const Param<double> blur({"blur", "Blur", "", "Blurs the image, by a Gaussian of that many pixels."}, 0,
                                {.slider = {0, 4}, .limits = {0, 16}, .group = shown, .effect = Effect::View});
inline const Param<bool> invert({"invert", "Negative", "", "Swaps light and dark in the image."}, false,
                                {.group = shown, .effect = Effect::View});
inline const Param<Numbers> strokes(
    {"strokes", "Strokes", "",
     "What is drawn over it: pairs of x and y from 0 to 1, from its lower left corner. −1,−1 lifts the pen."},
    {}, {.group = shown, .effect = Effect::View, .hasControl = false, .followsData = true});
inline const Param<std::string> replacement(
    {"own_picture", "Your image", "",
     "An image of your own in its place, as hexadecimal bytes. Opening a PNG or JPEG sets it."},
    "", {.group = shown, .effect = Effect::View, .hasControl = false, .followsData = true});

inline const Param<ShiftKind> shiftKind(
    {"shift_kind", "Shift by", "", "How the test images come to differ from the training ones."}, ShiftKind::Rotate,
    {.options = {{"rotate", "Rotation"}, {"noise", "Noise"}, {"blur", "Blur"}, {"class", "An unseen class"}},
     .group = test});
inline const Param<double> shift({"shift", "Shift", "",
                                  "In degrees; the noise's standard deviation, where white is 1; the blur's, in "
                                  "pixels; or the unseen class's share of the test images."},
                                 0, {.slider = {0, 90}, .limits = {0, 360}, .group = test, .effect = Effect::View});
inline const Param<int> heldOut({"held_out", "Unseen class", "",
                                 "The class that is left out of training, by its place among the classes, from 1."},
                                1, {.slider = {1, 1}, .group = test, .followsData = true});

}  // namespace own

namespace panels {

inline const PanelSpec picture{"picture", "Image",
                               "One image, to rotate, blur or draw over, beside each sample's probabilities.", "",
                               "One image, and the probability that each sampled network gives to each class."};
inline const PanelSpec shift{"shift", "Shift", "Accuracy and confidence as the test images shift.",
                             "Distribution shift",
                             "How often the model is right on shifted test images, beside how sure it is."};
inline const PanelSpec aleatoric{
    "aleatoric", "Aleatoric", "The test images with the most aleatoric uncertainty.", "Most aleatoric",
    "The test images of which every sampled network is unsure, over the model's predictions."};
inline const PanelSpec epistemic{
    "epistemic", "Epistemic", "The test images with the most epistemic uncertainty.", "Most epistemic",
    "The test images on which the sampled networks disagree most, over the model's predictions."};
inline const PanelSpec retention{"retention",
                                 "Retention",
                                 "Accuracy against the share of test images retained.",
                                 "Referring images",
                                 "The accuracy on the test images that remain when the least certain are referred.",
                                 false};
inline const PanelSpec calibration{"calibration",
                                   "Calibration",
                                   "How often the model is right, against how often it expects to be.",
                                   "Calibration",
                                   "",
                                   false};
inline const PanelSpec filters{"filters",
                               "Filters",
                               "The first layer's filters, and what each makes of the image.",
                               "First layer",
                               "The first layer's filters, each over the map that it makes of the image.",
                               false};

}  // namespace panels

inline const PictureSet& setOf(const Scene& scene) {
    return *scene.data->pictures;
}

/// How far a kind of shift is plotted, and how far it may go.
struct ShiftScale {
    const char* label;
    double plotted;
    double limit;
};
ShiftScale shiftScale(const Scene& scene);

/// The class that training leaves out, if there is one.
std::optional<int> unseenClass(const Scene& scene);

/// The test pictures in a fixed random order, so that any first few are a fair sample.
std::vector<Index> testOrder(const PictureSet& set);

/// What a model made of the first so many shifted test pictures.
struct Verdicts {
    Index size() const { return std::ssize(correct); }

    Numbers correct;
    Numbers confidence;
    Numbers logLikelihood;
    Numbers total;
    Numbers aleatoric;
    Numbers epistemic;
    std::vector<Index> guess;
};

/// One model on the test pictures at any amount of one kind of shift. It works through them as far as it is asked.
class Survey {
public:
    Survey(const Scene& scene, Method method, Model model);

    Index size() const { return std::ssize(familiar_); }
    /// Of a quick first look.
    Index glance() const { return std::min<Index>(size(), 32); }
    Index known(double amount) const { return verdicts_.contains(amount) ? verdicts_.at(amount).size() : 0; }
    /// Of at least `count` pictures.
    const Verdicts& at(double amount, Index count);
    Raster picture(double amount, Index place) const;
    void forgetAllBut(const Numbers& amounts);

private:
    Index sourceOf(double amount, Index place) const;

    std::shared_ptr<const PictureSet> set_;
    ShiftKind kind_;
    std::uint64_t seed_;
    Method method_;
    Model model_;
    std::vector<Index> familiar_;
    std::vector<Index> unseen_;
    std::map<double, Verdicts> verdicts_;
};

/// Among the set's pictures.
Index shownIndex(const Scene& scene);
/// As the user has left it.
Raster shownPicture(const Scene& scene);
/// The picture, and the probabilities.
std::vector<Panel> picturePanels(const Scene& scene, const Raster& picture, const ClassForecast& forecast,
                                 const std::vector<Matrix>& draws);
Parameters drawnOver(const Scene& scene, const DragHandle& drag);
Panel filterPanel(const NetworkTraining& training, const Raster& picture);

/// The amounts of shift at which its panel is computed.
Numbers shiftLevels(const Scene& scene);
Panel shiftPanel(const Scene& scene, Survey& survey);
Panel uncertaintyGallery(const Scene& scene, const PanelSpec& spec, Survey& survey, Numbers Verdicts::* uncertainty);
Panel retentionPanel(const Scene& scene, const Verdicts& verdicts);
Panel calibrationPanel(const Scene& scene, const Verdicts& verdicts);

}  // namespace credence::labs::pictures
