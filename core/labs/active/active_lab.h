#pragma once

#include "core/kit/kit.h"

namespace credence::labs::active {

enum class Strategy { Epistemic, Total, Random, Hand };

namespace own {

inline const Param<Strategy> strategy(
    {"strategy", "Choose by", "", "How the shown run picks its next candidate. With a GP, total and epistemic agree."},
    Strategy::Epistemic,
    {.options = {{"epistemic", "Epistemic"}, {"total", "Total"}, {"random", "At random"}, {"hand", "By hand"}},
     .group = group::model,
     .effect = Effect::View});
inline const Param<int> start({"start", "Initial points", "",
                               "How many candidates are measured at random before any choice."},
                              3,
                              {.slider = {2, 20}, .limits = {1, 200}, .group = group::learning, .followsData = true});
inline const Param<int> budget({"budget", "Budget", "", "How many choices a run makes."}, 20,
                               {.slider = {5, 80},
                                .limits = {1, 300},
                                .group = group::learning,
                                .effect = Effect::Structure,
                                .followsData = true});
inline const Param<int> repeats({"repeats", "Repeats", "",
                                 "How many runs, from other starts, the learning curves average."},
                                12, {.slider = {2, 40}, .limits = {1, 1000}, .group = group::learning});
inline const Param<int> measured({"measured", "Choices made", "", "How far the shown run has come."}, 3,
                                 {.effect = Effect::View, .hasControl = false});
inline const Param<Numbers> chosen(
    {"chosen", "Chosen by hand", "",
     "For strategy hand: rows of the data, from 1. Any that is no open candidate is passed over."},
    {}, {.effect = Effect::View, .followsData = true});

}  // namespace own

namespace panels {

inline const PanelSpec fit{"fit", "Fit", "The model after the measurements so far.", "The fit so far",
                           "The model after the measurements so far."};
inline const PanelSpec acquisition{"acquisition", "Acquisition", "What each candidate is worth.",
                                   "Acquisition function",
                                   "The uncertainty at each candidate. A click measures one by hand."};
inline const PanelSpec learning{"learning", "Learning curves", "Each strategy's test error over repeats.",
                                "Learning curves",
                                "The test error after each choice, as a mean and a standard error over repeats."};

}  // namespace panels

const Method& chosenMethod(const Scene& scene);

}  // namespace credence::labs::active
