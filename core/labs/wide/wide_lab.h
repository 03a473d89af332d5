#pragma once

#include "core/kit/kit.h"
#include "core/models/network/wide_limit.h"

namespace credence::labs::wide {

enum class OutputPrior { Scaled, Unscaled, Cauchy };

namespace own {

inline const ParamRules probes{.slider = {-2, 2}, .limits = {-1e6, 1e6}, .group = group::advanced};

inline const Param<int> width({"width", "Width", "H", "Units in each hidden layer."}, 1,
                              {.slider = {1, 200}, .limits = {1, 10'000}, .group = group::network});
inline const Param<int> depth({"depth", "Depth", "", "How many hidden layers."}, 1,
                              {.slider = {1, 6}, .limits = {1, 32}, .group = group::network});
inline const Param<double> weightSd(
    {"weight_sd", "Prior standard deviation", "σ_w", "A weight's variance is its square over the layer's inputs."}, 4,
    {.slider = {0.2, 10}, .limits = {1e-3, 100}, .scale = Scale::Log, .group = group::prior});
inline const Param<double> biasSd({"bias_sd", "Standard deviation of biases", "σ_b",
                                   "The prior standard deviation of the biases."},
                                  2, {.slider = {0, 5}, .limits = {0, 100}, .group = group::prior});
inline const Param<OutputPrior> outputPrior(
    {"output_prior", "Output weights", "",
     "Of the sampled networks: Gaussian with variance σ_w²/H, as the limit needs; with variance σ_w²; or Cauchy with "
     "scale σ_w/H."},
    OutputPrior::Scaled,
    {.options = {{"scaled", "Gaussian, shrinking"}, {"unscaled", "Gaussian, fixed"}, {"cauchy", "Cauchy"}},
     .group = group::prior});
inline const Param<int> samples(
    {"samples", "Networks", "", "How many to sample for the dots and the sampled kernel."}, 1000,
    {.slider = {10, 4000}, .limits = {1, 100'000}, .group = group::show, .effect = Effect::Fit});
inline const Param<double> probe({"probe", "Probe", "x*", "The first place at which the networks are compared."}, 1.5,
                                 probes);
inline const Param<double> probe2({"probe_2", "Second probe", "x′", "The second place."}, -1.5, probes);

}  // namespace own

namespace panels {

inline const PanelSpec functions{"functions", "Functions", "Sampled networks beside samples from the limiting GP.", "",
                                 "Functions sampled from the prior, in the limiting GP's band."};
inline const PanelSpec joint{"joint", "Joint", "The outputs at two probes beside the Gaussian limit.",
                             "f at two probes",
                             "Each network's outputs at the two probes, and the Gaussian that they approach."};
inline const PanelSpec kernel{"kernel", "Kernels", "The kernel, sampled and exact, and the neural tangent kernel.",
                              "Kernels",
                              "The covariance with the probe, sampled and exact, and the neural tangent kernel."};
inline const PanelSpec prediction{
    "prediction", "Posterior", "A linear model on one network's random features, beside the GP.", "Posterior",
    "A linear model on one network's random features, beside the limiting GP, on data that can be edited."};

}  // namespace panels

/// Two posteriors on the scene's data: of a linear model on one random network's last hidden layer, whose kernel is
/// H Hᵀ, and of the limiting GP.
struct FeaturePosterior {
    static constexpr int mostRows = 200;

    FeaturePosterior(const Scene& scene, const WidePrior& prior);

    Interval range;
    Numbers grid;
    Marginals features;
    Marginals limit;
    std::optional<std::string> roundingNotice;
};

/// With the data alone until there is a posterior.
Panel featurePosteriorPanel(const Scene& scene, const FeaturePosterior* posterior);

}  // namespace credence::labs::wide
