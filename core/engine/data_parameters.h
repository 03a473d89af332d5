#pragma once

#include "core/data/data_schema.h"
#include "core/data/toy_data.h"
#include "core/scene/scene.h"

namespace credence {

// The parameters that the engine itself acts on. A lab lists those that it wants.
namespace param {

inline const Param<std::string> dataset({"dataset", "Data set", "",
                                         "Synthetic data, a bundled real set, or your own file."},
                                        "", {.group = group::data, .effect = Effect::Structure});
inline const Param<int> points({"points", "Points", "", "How many synthetic points; 0 shows the prior."}, 20,
                               {.slider = {0, 200}, .limits = {0, 100'000}});
inline const Param<double> dataNoiseSd({"data_noise_sd", "Noise in the data", "",
                                        "The scatter of the synthetic points about the truth."},
                                       0.3, {.limits = {0, largestValue}});
inline const Param<double> trueMean({"true_mean", "True mean", "", "The mean that the synthetic points scatter about."},
                                    2, {.slider = {-4, 4}});
inline const Param<int> classes({"classes", "Classes", "", "How many synthetic classes."}, 3,
                                {.slider = {2, maxPlaneClasses}});
inline const Param<std::string> formula(
    {"formula", "Formula", "f(x)",
     "The true function, with + - * / ^, pi, sin, cos, exp, log, sqrt, abs and the like."},
    "2 * x * sin(12 * x)");
inline const Param<double> xFrom({"x_from", "From x", "", "The lowest x of the formula's points."}, 0,
                                 {.slider = {-10, 0}});
inline const Param<double> xTo({"x_to", "To x", "", "The highest x of the formula's points."}, 1,
                               {.slider = {0.1, 10}});
inline const Param<int> seen({"seen", "Seen", "n", "The model has seen the first n observations."}, 0,
                             {.hasControl = false, .followsMaximum = true});
inline const Param<std::uint64_t> seed(
    {"seed", "Seed", "", "Picks the random points and samples."}, 6,
    {.slider = {0, 100}, .limits = {0, UINT32_MAX}, .group = group::advanced, .effect = Effect::Structure});
inline const Param<std::string> brush({"brush", "Paint class", "",
                                       "The class of the points that you add, by its number."},
                                      "1", {.group = group::data, .effect = Effect::View});
inline const Param<std::string> locks({"fixed", "Locked", "",
                                       "The parameters that optimize leaves alone, separated by commas."},
                                      "", {.effect = Effect::Fit, .hasControl = false});
inline const Param<std::string> estimated(
    {"estimated", "Estimated", "",
     "The parameters that you have not set, separated by commas. Setting one takes it off this list, and setting it "
     "to auto puts it back."},
    "", {.effect = Effect::Fit, .hasControl = false});
inline const Param<bool> drift({"drift", "Animate the samples", "",
                                "Moves the sampled functions smoothly through their distribution."},
                               false, {.group = group::show});

}  // namespace param

/// What is shown, and can be typed, in place of the value of a parameter that the fit estimates.
inline constexpr auto estimatedText = "auto";

/// The value of `dataset` when the user brought the data.
inline constexpr auto customData = "custom";

/// `dataset`, `points`, `data_noise_sd`, `seen` and their companions, as far as the scene's lab can use them.
ParamSpecs dataParameters(const Scene& scene);
/// `seen`, at its end by default.
ParamSpec seenParameter(double count);

/// The data that `after`'s parameters describe, keeping what it can of `before`'s.
std::shared_ptr<const Dataset> dataFor(const Scene& after, const Scene& before);
/// What made the scene's points; nothing unless they are synthetic values or a synthetic curve.
std::optional<ToyGenerator> generatorOf(const Scene& scene);

/// The scene's frame, or the toy frame while it has no data.
Frame frameOf(const Scene& scene);
bool isSynthetic(const Scene& scene);
/// The same for a scene as a file wrote it, which is not yet complete.
bool namesSyntheticData(const Scene& scene);
/// Whether the data are generated and on the scale for which the labs' fixed defaults are made.
bool hasToyScale(const Scene& scene);
/// The rows that the model has seen.
std::span<const double> seenPart(const Scene& scene, const Numbers& column);

}  // namespace credence
