#pragma once

#include "core/kit/kit.h"

namespace credence::labs::evaluate {

enum class Task { Auto, Regression, Classification };
enum class ShiftKind { Noise, Class };
enum class ReferBy { Total, Epistemic };
enum class Score { Accuracy, Auc };

namespace own {

inline constexpr auto test = "Test";

inline const Param<Task> task(
    {"task", "Task", "", "Automatic means classes if the target is text, or at most 20 distinct whole numbers."},
    Task::Auto,
    {.options = {{"auto", "Automatic"}, {"regression", "Regression"}, {"classification", "Classification"}},
     .group = group::data,
     .followsData = true});
inline const Param<int> splits({"splits", "Splits", "",
                                "How many random splits into training and test rows to average over."},
                               3, {.slider = {1, 20}, .limits = {1, 1000}, .group = test});
inline const Param<double> testFraction(
    {"test_fraction", "Test share", "",
     "The share of the rows that each split tests on. The default is 0.5 for the digits, and 0.1 for other data."},
    0.1, {.slider = {0.05, 0.5}, .limits = {0.001, 0.95}, .group = test, .followsData = true});
inline const Param<ShiftKind> shiftKind(
    {"shift_kind", "Shift by", "", "Noise on the test inputs, or a class taken out of the training rows."},
    ShiftKind::Noise, {.options = {{"noise", "Noisy inputs"}, {"class", "A missing class"}}, .group = test});
inline const Param<int> heldOut({"held_out", "Missing class", "",
                                 "Its place among the classes in sorted order, from 1."},
                                1, {.slider = {1, 1}, .group = test, .followsData = true});
inline const Param<double> shift(
    {"shift", "Shift", "",
     "The noise, in standard deviations of each numeric input; or the share of the class's training rows to take out."},
    0, {.slider = {0, 2}, .limits = {0, 100}, .group = test});
inline const Param<ReferBy> referBy({"refer_by", "Refer by", "", "Which uncertainty ranks the cases."}, ReferBy::Total,
                                    {.options = {{"total", "Total"}, {"epistemic", "Epistemic"}},
                                     .group = test,
                                     .effect = Effect::View});
inline const Param<Score> score({"score", "Score", "", "What the retention curve shows."}, Score::Accuracy,
                                {.options = {{"accuracy", "Accuracy"}, {"auc", "AUC"}},
                                 .group = test,
                                 .effect = Effect::View});

}  // namespace own

namespace panels {

inline const PanelSpec retention{"retention", "Retention", "The score against the share of cases retained.",
                                 "Referring the least certain",
                                 "The score on the cases that remain when the least certain are passed to an expert."};
inline const PanelSpec calibration{"calibration", "Calibration",
                                   "The predicted probability against the observed frequency.", "Calibration",
                                   "How often the model is right, against how often it expects to be."};
inline const PanelSpec shift{
    "shift", "Shift", "The score as the test inputs get noisier.", "Distribution shift",
    "The score as noise is added to the test inputs, beside the score that the model expects of itself."};
inline const PanelSpec detection{
    "detection", "Detection", "The ROC curve for out-of-distribution rows.", "Out-of-distribution detection",
    "The ROC curve of telling out-of-distribution rows from ordinary ones by their epistemic uncertainty."};
inline const PanelSpec rows{"rows", "Rows", "The least certain rows. As CSV, every test row's prediction.",
                            "Least certain", "The test rows about which the model is least sure."};
inline const PanelSpec conformal{"conformal", "Conformal", "Split conformal intervals, or sets of classes.",
                                 "Conformal",
                                 "Split conformal intervals for some test rows, or the sizes of the sets of classes."};
inline const PanelSpec limit{"limit", "Limit", "How the calibration rows set the conformal limit.",
                             "The conformal limit",
                             "The share of calibration rows, and of test rows, whose nonconformity score is below each "
                             "value. 95% of the calibration rows are below the limit."};
inline const PanelSpec scores{
    "scores", "Scores", "Every method's scores.", "Scores", "Each method's scores, as means over the splits.", false};

}  // namespace panels

}  // namespace credence::labs::evaluate
