#include "evaluation.h"

namespace credence::labs::evaluate {
namespace {

constexpr const char* noNoiseNote = "Shift needs a numeric input.";

void forEachStarted(const std::vector<MethodRecord>& records,
                    const std::function<void(Index, const MethodRecord&)>& use) {
    for (Index n = 0; n < std::ssize(records); ++n) {
        if (!records[n].trials.empty()) {
            use(n, records[n]);
        }
    }
}

bool retainsByAuc(const Scene& scene) {
    return classifies(scene) && scene[own::score] == Score::Auc;
}

Numbers retention(const Scene& scene, const Cases& cases, const Numbers& uncertainties) {
    Numbers scores = retainedMeans(uncertainties, cases.outcomes(), retainedShares());
    const Rows order = ascendingOrder(uncertainties);
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (retainsByAuc(scene)) {
            const auto kept = std::llround(retainedShares()[i] * static_cast<double>(order.size()));
            scores[i] = cases.select({order.begin(), order.begin() + kept}).auc().value_or(NAN);
        } else if (!cases.areClasses()) {
            scores[i] = std::sqrt(scores[i]);
        }
    }
    return scores;
}

Numbers meanOverTrials(const MethodRecord& record, Numbers Trial::* list) {
    Vector sum = Vector::Zero(std::ssize(shiftLevels));
    for (const auto& trial : record.trials) {
        sum += toVector((*trial).*list);
    }
    return toNumbers(sum / static_cast<double>(record.trials.size()));
}

/// The share of the values that lie at or below each of them.
Curve sharesBelow(Numbers values, Stroke stroke) {
    std::ranges::sort(values);
    Curve curve{.stroke = stroke};
    for (std::size_t i = 0; i < values.size(); ++i) {
        addPoint(curve, values[i], static_cast<double>(i) / static_cast<double>(values.size()));
        addPoint(curve, values[i], static_cast<double>(i + 1) / static_cast<double>(values.size()));
    }
    return curve;
}

/// The main panel names the methods, so the small ones need not.
Mark unnamedLine(Index n, const MethodRecord& record, Curve curve) {
    return seriesLine(n, {record.method.name}, std::move(curve));
}

}  // namespace

Panel retentionPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    const bool classes = classifies(scene);
    const char* usualScore = classes ? "Accuracy" : "RMSE";
    Panel panel = panels::retention.with({.x = retainedAxis(), .y = {retainsByAuc(scene) ? "AUC" : usualScore}});
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        const Cases cases = record.pooled();
        panel.add(seriesLine(
            n, record.method,
            {retainedShares(),
             retention(scene, cases, scene[own::referBy] == ReferBy::Total ? cases.total : cases.epistemic)}));
        if (n == 0) {
            addReferralBounds(panel,
                              retention(scene, cases, toNumbers((classes ? -1 : 1) * toVector(cases.outcomes()))));
        }
    });
    panel.y.range = rangeOfCurves(panel, classes ? Interval{0.98, 1} : Interval{0, 0});
    return panel;
}

Panel calibrationPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    const bool classes = classifies(scene);
    Panel panel = panels::calibration.with({.x = {classes ? "Confidence" : "Interval's level", {0, 1}},
                                            .y = {classes ? "Accuracy" : "Share inside", {0, 1.02}},
                                            .marks = {diagonalLine("Calibrated")}});
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        const Cases cases = record.pooled();
        Calibration curve;
        if (classes) {
            curve.addBins(cases.confidences(), cases.outcomes());
        }
        for (const double level : classes ? Numbers{} : concatenated(evenGrid({0.1, 0.9}, 9), {0.95})) {
            curve.add({level, cases.coverage(level)}, static_cast<double>(cases.rows.size()));
        }
        curve.drawOn(panel, n, record.method.name, records.size() > 1 ? record.method.label : "");
        panel.readout = counted(cases.rows.size(), "row");
    });
    return panel;
}

Panel shiftPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    if (!takesNoise(*scene.data)) {
        return notePanel(panels::shift, noNoiseNote);
    }
    const bool classes = classifies(scene);
    Panel panel =
        panels::shift.with({.x = {"Noise on inputs (sd)", {0, shiftLevels.back()}},
                            .y = {classes ? "Accuracy" : "RMSE"},
                            .marks = {{"measured", "Measured", Role::Guide, Curve{}},
                                      {"claimed", "Expected", Role::Guide, Curve{.stroke = Stroke::Dotted}}}});
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        panel.add({"claimed", "", categoryRole(n),
                   Curve{shiftLevels, meanOverTrials(record, &Trial::claimedByShift), Stroke::Dotted}});
        panel.add(unnamedLine(n, record, {shiftLevels, meanOverTrials(record, &Trial::scoreByShift)}));
    });
    panel.y.range = rangeOfCurves(panel, classes ? Interval{0.6, 1} : Interval{0, 0});
    if (!heldOutClass(scene)) {
        addDraggedLine(panel, "now", scene[own::shift], {.parameter = own::shift.name, .travel = own::shift.limits});
    }
    return panel;
}

Panel detectionPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    const auto held = heldOutClass(scene);
    if (!held && !takesNoise(*scene.data)) {
        return notePanel(panels::detection, noNoiseNote);
    }
    const double noise = scene[own::shift] > 0 ? scene[own::shift] : 1;
    Panel panel = panels::detection.with({.x = {"Ordinary rows flagged", {0, 1}},
                                          .y = {held ? "Class " + scene.data->target.textOf(*held) + " flagged"
                                                     : "Noisy (" + formatNumber(noise, 2) + " sd) flagged",
                                                {0, 1.02}},
                                          .marks = {diagonalLine("")}});
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        const Numbers familiar = record.pooled(&Trial::familiar);
        const Numbers unfamiliar = record.pooled(&Trial::unfamiliar);
        if (familiar.empty() || unfamiliar.empty()) {
            return;
        }
        const RocCurve roc(unfamiliar, familiar);
        panel.add(unnamedLine(n, record, {roc.falseAlarms, roc.hits}));
        if (n == 0) {
            panel.readout = fmt::format("AUC {:.2f}", areaUnderRoc(unfamiliar, familiar));
        }
    });
    return panel;
}

Panel limitPanel(const Scene& scene, const MethodRecord& record) {
    Panel panel =
        panels::limit.with({.x = {classifies(scene) ? "−ln p of the true class" : "Error, in predicted sd", {0, 5}},
                            .y = {"Share of rows below", {0, 1.02}}});
    if (record.trials.empty()) {
        return panel;
    }
    const Trial& trial = *record.trials.front();
    if (std::isfinite(trial.conformalLimit)) {
        panel.x.range.high = std::max(panel.x.range.high, std::ceil(1.2 * trial.conformalLimit));
        panel.add({"limit", "Limit", Role::Approximation, Rule{trial.conformalLimit}});
    }
    panel.add(
        {"level", "95%", Role::Guide, Curve{{0, panel.x.range.high}, Numbers(2, conformalLevel), Stroke::Dotted}});
    panel.add({"calibration", "Calibration rows", Role::Posterior,
               sharesBelow(trial.calibrationNonconformity, Stroke::Bold)});
    panel.add({"test", "Test rows", Role::Data, sharesBelow(trial.testNonconformity, Stroke::Thin)});
    panel.readout = splitCount(scene) > 1 ? "first split" : "";
    return panel;
}

Panel scoreTable(const Scene& scene, const std::vector<MethodRecord>& records) {
    Panel panel = panels::scores.with({.hasAxes = false, .table = {{"Method"}}});
    for (const MethodRecord& record : records) {
        panel.table.push_back({record.method.label});
    }
    for (const ScoreSpec& spec : scoreSpecs()) {
        if (spec.task == (classifies(scene) ? Task::Regression : Task::Classification)) {
            continue;
        }
        panel.table.front().push_back(spec.label);
        for (std::size_t n = 0; n < records.size(); ++n) {
            const Numbers values = records[n].valuesOf(spec.name);
            panel.table[n + 1].push_back(values.empty() ? "–" : formatNumber(meanOf(values)));
        }
    }
    return panel;
}

}  // namespace credence::labs::evaluate
