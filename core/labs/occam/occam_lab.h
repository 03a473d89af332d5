#pragma once

#include "core/kit/kit.h"

namespace credence::labs::occam {

namespace own {

inline const Param<int> maxDegree(
    {"max_degree", "Highest degree", "", "Polynomials from degree 0 to this one compete."}, 9,
    {.slider = {1, 15}, .limits = {0, 30}, .group = group::model, .effect = Effect::Structure});
inline const Param<int> degree({"degree", "Degree shown", "",
                                "The polynomial whose least-squares fit lies over the average."},
                               9, {.group = group::model, .effect = Effect::View});
inline const Param<bool> withGps({"with_gps", "Include GPs", "",
                                  "Three Gaussian processes compete with the polynomials."},
                                 true, {.group = group::model, .effect = Effect::Structure});
inline const Param<double> priorSd({"prior_sd", "Prior standard deviation", "σ_w",
                                    "The prior standard deviation of every polynomial weight."},
                                   1, {.scale = Scale::Log, .group = group::prior, .followsData = true});

}  // namespace own

namespace panels {

inline const PanelSpec evidence{"evidence", "Evidence", "The log evidence of each model.", "Evidence",
                                "The log evidence of each model."};
inline const PanelSpec errors{
    "errors", "Error",
    "Training and test error of least squares, and the Bayesian fit's test error. Real data are "
    "cross-validated.",
    "Error", "The training and test error of least squares, and the test error of the Bayesian fit, for each model."};
inline const PanelSpec support{
    "support", "Support",
    "The average log evidence of data sets from simple to complex: GP samples whose wiggliness is the span "
    "of x over their length-scale.",
    "Support", "The average log evidence that three models give to data sets from simple to complex."};
inline const PanelSpec razor{
    "razor",
    "Occam factor",
    "Each polynomial's log evidence, as the sum of its fit at the MAP and its log Occam factor.",
    "Evidence = fit × Occam factor",
    "",
    false};
inline const PanelSpec fits{
    "fits", "Small fits", "Four of the models with their log evidence; all of them when this panel fills the window.",
    "",     "",           false};

}  // namespace panels

}  // namespace credence::labs::occam
