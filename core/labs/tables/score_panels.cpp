#include "core/labs/tables/score_panels.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/labs/common/series.h"
#include "core/math/scores.h"

namespace credence {
namespace {

void forEachStarted(const std::vector<MethodRecord>& records,
                    const std::function<void(Index, const MethodRecord&)>& use) {
    for (Index n = 0; n < std::ssize(records); ++n) {
        if (!records[n].trials.empty()) {
            use(n, records[n]);
        }
    }
}

bool retainsByAuc(const Scene& scene) {
    return classifies(scene) && scene.text("score") == "auc";
}

Numbers retention(const Scene& scene, const Cases& cases, const Numbers& doubts) {
    Numbers scores = retainedMeans(doubts, cases.outcomes(), retainedShares());
    const Rows order = ascendingOrder(doubts);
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

Mark diagonal(const std::string& legend) {
    return {"diagonal", legend, Role::Truth, Curve{{0, 1}, {0, 1}, Stroke::Dashed}};
}

/// The main panel names the methods, so the small ones need not.
Mark unnamedLine(Index n, const MethodRecord& record, Curve curve) {
    return seriesLine(n, {record.method.name}, std::move(curve));
}

}  // namespace

Panel retentionPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    const bool classes = classifies(scene);
    Panel panel{.name = "retention",
                .title = "Referring the least certain",
                .description = "The score on the cases that remain when the least certain are passed to an expert.",
                .x = retainedAxis(),
                .y = {retainsByAuc(scene) ? "AUC"
                      : classes           ? "Accuracy"
                                          : "RMSE"}};
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        const Cases cases = record.pooled();
        panel.marks.push_back(
            seriesLine(n, record.method,
                       {retainedShares(),
                        retention(scene, cases, scene.text("refer_by") == "total" ? cases.total : cases.epistemic)}));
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
    Panel panel{.name = "calibration",
                .title = "Calibration",
                .description = "How often the model is right, against how often it claims to be.",
                .x = {classes ? "Confidence" : "Interval's level", {0, 1}},
                .y = {classes ? "Accuracy" : "Share inside", {0, 1.02}},
                .marks = {diagonal("Honest")}};
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        const Cases cases = record.pooled();
        if (!classes) {
            Curve curve{evenGrid({0.01, 0.99}, 25)};
            for (const double level : curve.x) {
                curve.y.push_back(cases.coverage(level));
            }
            panel.marks.push_back(unnamedLine(n, record, curve));
            return;
        }
        const Reliability bins(cases.confidences(), cases.outcomes());
        panel.marks.push_back(unnamedLine(n, record, {bins.confidence, bins.accuracy, Stroke::Thin}));
        // A bin with few cases is noisy, so its dot is small.
        for (std::size_t bin = 0; bin < bins.share.size(); ++bin) {
            panel.marks.push_back({record.method.name, "", categoryRole(n),
                                   Points{.x = {bins.confidence[bin]},
                                          .y = {bins.accuracy[bin]},
                                          .size = 0.5 + 1.3 * std::sqrt(bins.share[bin])}});
        }
    });
    return panel;
}

Panel shiftPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    const bool classes = classifies(scene);
    Panel panel{
        .name = "shift",
        .title = "Under shift",
        .description =
            "The score as noise is added to the test inputs, beside the score that the model expects of itself.",
        .x = {"Noise on inputs (sd)", {0, shiftLevels.back()}},
        .y = {classes ? "Accuracy" : "RMSE"},
        .marks = {{"claimed", "Claimed", Role::Guide, Curve{.stroke = Stroke::Dotted}}}};
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        panel.marks.push_back({"claimed", "", categoryRole(n),
                               Curve{shiftLevels, meanOverTrials(record, &Trial::claimedByShift), Stroke::Dotted}});
        panel.marks.push_back(unnamedLine(n, record, {shiftLevels, meanOverTrials(record, &Trial::scoreByShift)}));
    });
    panel.y.range = rangeOfCurves(panel, classes ? Interval{0.6, 1} : Interval{0, 0});
    if (!heldOutClass(scene)) {
        panel.marks.push_back({"now", "", Role::Guide, Rule{scene.number("shift"), Stroke::Thin}});
        panel.handles.push_back(
            {.name = "shift",
             .reach = Handle::Reach::Line,
             .x = scene.number("shift"),
             .movedTo = [](double x, double /*y*/) { return Parameters{{"shift", Interval{0, 100}.clamp(x)}}; }});
    }
    return panel;
}

Panel detectionPanel(const Scene& scene, const std::vector<MethodRecord>& records) {
    const auto held = heldOutClass(scene);
    const double noise = scene.number("shift") > 0 ? scene.number("shift") : 1;
    Panel panel{
        .name = "detection",
        .title = "Spotting strangers",
        .description = "The ROC curve of telling unfamiliar rows from ordinary ones by their epistemic uncertainty.",
        .x = {"Ordinary rows flagged", {0, 1}},
        .y = {held ? "Class " + scene.data->target.textOf(*held) + " flagged"
                   : "Noisy (" + formatNumber(noise, 2) + " sd) flagged",
              {0, 1.02}},
        .marks = {diagonal("")}};
    forEachStarted(records, [&](Index n, const MethodRecord& record) {
        Numbers familiar;
        Numbers unfamiliar;
        for (const auto& trial : record.trials) {
            familiar.insert(familiar.end(), trial->familiar.begin(), trial->familiar.end());
            unfamiliar.insert(unfamiliar.end(), trial->unfamiliar.begin(), trial->unfamiliar.end());
        }
        if (familiar.empty() || unfamiliar.empty()) {
            return;
        }
        const RocCurve roc(unfamiliar, familiar);
        panel.marks.push_back(unnamedLine(n, record, {roc.falseAlarms, roc.hits}));
        if (n == 0) {
            panel.readout = fmt::format("AUC {:.2f}", areaUnderRoc(unfamiliar, familiar));
        }
    });
    return panel;
}

Panel scoreTable(const Scene& scene, const std::vector<MethodRecord>& records) {
    Panel panel{.name = "scores",
                .title = "Scores",
                .description = "Each method's scores, as means over the splits.",
                .hasAxes = false,
                .table = {{"Method"}}};
    for (const MethodRecord& record : records) {
        panel.table.push_back({record.method.label});
    }
    for (const ScoreSpec& spec : scoreSpecs()) {
        if (spec.help.starts_with(classifies(scene) ? "For regression" : "For classes")) {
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

}  // namespace credence
