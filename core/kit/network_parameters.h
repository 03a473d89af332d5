#pragma once

#include "core/inference/units.h"
#include "core/scene/scene.h"

namespace credence {

namespace group {
inline constexpr auto network = "Network";
inline constexpr auto training = "Training";
}  // namespace group

namespace param {

/// Networks compute in single precision, which holds less than the other labs' doubles.
inline constexpr Interval singleScales{1e-12, 1e12};

inline const Param<std::string> method({"method", "Method", "", "How the posterior over weights is approximated."},
                                       "bbb", {.group = group::model, .effect = Effect::Structure});
inline const Param<std::string> hidden({"hidden", "Units per layer", "",
                                        "Their widths, such as 16,16; or none, for a straight line."},
                                       "16", {.group = group::network});
inline const Param<std::string> convolutions(
    {"convolutions", "Convolutions", "",
     "How many 3×3 filters each layer has, such as 8,16. ReLU and 2×2 pooling follow each."},
    "8,16", {.group = group::network});
inline const Param<Activation> activation({"activation", "Activation", "ψ", "Each hidden unit's function."},
                                          Activation::Relu,
                                          {.options = {{"tanh", "tanh"}, {"relu", "ReLU"}, {"erf", "erf"}},
                                           .group = group::network});
inline const Param<double> priorSd(
    {"prior_sd", "Prior standard deviation", "σ_w", "The prior standard deviation of weights and biases."}, 2.5,
    {.slider = {0.1, 20}, .limits = singleScales, .scale = Scale::Log, .group = group::prior});
inline const Param<int> steps({"steps", "Steps", "",
                               "How many steps of Adam. SGLD and SWAG then take as many again of their own."},
                              2000, {.slider = {100, 10'000}, .limits = {1, 1e7}, .group = group::training});
inline const Param<double> learningRate(
    {"learning_rate", "Learning rate", "η", "Adam's first step size; it falls to 0 along a cosine."}, 0.02,
    {.slider = {1e-4, 1}, .limits = {1e-9, 1e6}, .scale = Scale::Log, .group = group::training});
inline const Param<bool> adversarialSteps(
    {"adversarial", "Adversarial steps", "",
     "Also trains on inputs moved by 0.01 of their range in the worst direction."},
    false, {.group = group::model});
inline const Param<int> batchSize(
    {"batch_size", "Batch size", "", "Rows in each step; 0 for all. The prior's weight does not depend on it."}, 0,
    {.slider = {0, 128}, .limits = {0, maxRows}, .group = group::training, .followsData = true});
inline const Param<double> dropRate({"drop_rate", "Drop rate", "p_drop",
                                     "The probability of dropping a unit, or a weight."},
                                    0.1, {.slider = {0, 0.6}, .limits = {0, 0.95}, .group = group::model});
inline const Param<int> members({"members", "Members", "", "How many networks the ensemble has."}, 5,
                                {.slider = {1, 15}, .limits = {1, 100}, .group = group::model});
inline const Param<bool> weightDecay({"weight_decay", "Weight decay", "",
                                      "Puts the prior in each member's loss. The original method has none; with it, "
                                      "small networks all find the same fit."},
                                     false, {.group = group::model});
inline const Param<int> samples({"samples", "Samples per chain", "",
                                 "Kept after a warm-up of half as many, and at most 500."},
                                700, {.slider = {20, 2000}, .limits = {10, 100'000}, .group = group::model});
inline const Param<double> temperature(
    {"temperature", "Temperature", "T",
     "The sampler aims at the posterior to the power 1/T. Below 1, it is a cold posterior."},
    1, {.slider = {0.01, 4}, .limits = {1e-4, 100}, .scale = Scale::Log, .group = group::model});
inline const Param<bool> linearised({"linearised", "Linearised", "",
                                     "Predicts with the network's tangent at the MAP. Without it, the sampled weights "
                                     "are used in the network itself, and the predictions can be extreme."},
                                    true, {.group = group::model});

}  // namespace param

/// Whether the data are the user's, and not built in.
bool hasOwnTable(const Scene& scene);

/// `samples` for a lab that lists `estimated`: until the user sets it, the chains run for as long as they need to mix.
ParamSpec adaptiveSamples(const Scene& scene, ParamSpec samples);
bool samplesUntilMixed(const Scene& scene);

/// `method`, as a choice between these.
ParamSpec methodParameter(const Methods& methods, const std::string& initial);
/// The `with_NAME` that puts a method into a comparison.
Param<bool> inclusionOf(const Method& method);

/// The network, its prior, training, and the own parameters of each method. Those of the `methods` in use apply.
/// `defaults` are the lab's, where they differ from a curve's.
ParamSpecs networkParameters(const Scene& scene, const Methods& methods, const Parameters& defaults);
/// Those, with `convolutions`, and without what a network on pictures has no use for.
ParamSpecs pictureNetworkParameters(const Scene& scene, const Methods& methods, const Parameters& defaults);

/// networkParameters(), with the noise of a curve. On the user's own table the prior and the noise are tuned until
/// the user sets them, so the lab must also list `estimated`.
ParamSpecs curveNetworkParameters(const Scene& scene, const Methods& methods);
Parameters networkDefaultsForData(const Scene& scene);
/// The `updateDependents` of a lab with those parameters: what was at its default takes the default of the new data.
void settleNetwork(Scene& scene, const Scene& before, const Parameters& given);

/// What those parameters say. Throws InputError if `hidden` is malformed.
ModelSettings modelSettings(const Scene& scene);
/// The same, for a network that looks at pictures of that shape.
ModelSettings pictureSettings(const Scene& scene, PictureShape shape, bool perPixel);

/// The same, with a sampler's predictions watched across the frame of a curve.
ModelSettings curveSettings(const Scene& scene, const Units& units);

}  // namespace credence
