#pragma once

#include "core/kit/estimation.h"
#include "core/kit/kit.h"

namespace credence::labs::compare {

enum class Comparison { Arena, Worlds };
enum class Truth { Prior, Elsewhere };
enum class ScoredIn { Usual, Gap };

namespace own {

inline constexpr auto comparison = "Comparison";
inline constexpr auto closedForms = "Linear and GP";

inline const Param<Comparison> view(
    {"view", "View", "", "The fits to these data, or coverage over many redrawn truths."}, Comparison::Arena,
    {.options = {{"arena", "Arena"}, {"worlds", "Many data sets"}}, .group = comparison});
inline const Param<Truth> truth(
    {"truth", "Truth from", "", "Each model's own prior, or jagged functions that none expects."}, Truth::Prior,
    {.options = {{"prior", "The model's prior"}, {"elsewhere", "Jagged functions"}}, .group = comparison});
inline const Param<int> worlds({"worlds", "Simulated data sets", "", "How many truths and data sets to sample."}, 200,
                               {.slider = {2, 500}, .limits = {1, 100'000}, .group = comparison});
inline const Param<ScoredIn> scoredIn(
    {"scored_in", "Scored in", "",
     "The usual places, or only the middle half of the widest gap between synthetic points."},
    ScoredIn::Usual, {.options = {{"usual", "The usual places"}, {"gap", "The gap"}}, .group = comparison});
inline const Param<int> size({"size", "Linear weights", "M",
                              "The constant, and Gaussian basis functions across the view."},
                             10, {.slider = {1, 30}, .limits = {1, 1000}, .group = closedForms});
inline const Param<double> signalSd({"signal_sd", "Signal", "σ_f",
                                     "The prior standard deviation of the linear weights, and of the GP's f."},
                                    1.2, {.scale = Scale::Log, .group = closedForms, .followsData = true});

}  // namespace own

namespace panels {

inline const PanelSpec arena{"arena", "Arena", "Every chosen method on the same data and axes."};
inline const PanelSpec scores{"scores", "Scores", "Test log-likelihood, coverage, time and distance from HMC.",
                              "Scores", "Each method's test log-likelihood, coverage, time and distance from HMC."};
inline const PanelSpec spread{"spread", "Standard deviation", "Each method's standard deviation of f, on one plot.",
                              "Standard deviation of f",
                              "The standard deviation of f along x, with a curve for each method."};
inline const PanelSpec worlds{
    "worlds", "Coverage", "How often each band holds the truth, over many simulated data sets.",
    "How often the band holds the truth",
    "For each method, the share of simulated data sets and places in which its band for f holds the true function."};
inline const PanelSpec example{"example", "One data set", "The latest of those simulated data sets.",
                               "The latest simulated data set",
                               "The latest truth and data, with the last method's band."};

}  // namespace panels

/// Those among the first `count` rows that are held out, or the others. Of real data every fifth is, up to 1,000.
std::vector<std::size_t> comparedRows(const Scene& scene, std::size_t count, bool heldOut);
/// All the rows that are not held out, seen or not. Scaling and defaults may know these alone.
Dataset teachingData(const Scene& scene);

/// The middle half of the widest gap between the seen inputs, if the scene scores there and has one.
std::optional<Interval> scoredGap(const Scene& scene);
/// Marks the two ends of that part, if there is one.
void addScoredGap(Panel& panel, const Scene& scene);

/// In the order of their `with_` parameters.
Methods chosenMethods(const Scene& scene);
/// The networks' settings, with bumps across the frame for the linear models and an RBF kernel for the GP. Those two
/// estimate the scales that the scene leaves to them.
ModelSettings comparisonSettings(const Scene& scene, const Units& units);

}  // namespace credence::labs::compare
