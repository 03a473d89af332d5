#include <QRegularExpression>
#include <QTest>
#include <chrono>
#include <list>
#include <thread>

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "core/page/gestures.h"
#include "core/page/report_csv.h"
#include "core/report/report_json.h"
#include "core/scene/param_json.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

namespace {

/// Without tables, which hold times.
std::string plottedNumbers(Report report) {
    std::erase_if(report.panels, [](const Panel& panel) { return !panel.table.empty(); });
    return panelsToCsv(report.panels);
}

/// Everything that a user could see of a scene.
std::string fingerprint(const Scene& scene) {
    const Report report = reportOf(withAllPanels(scene));
    std::string text = plottedNumbers(report) + joined(namesOf(Pipeline(scene).report().panels), ",");
    for (const Metric& metric : report.metrics) {
        text += "," + valueText(metric.value);
    }
    return text;
}

/// `find(scene)`, computed once for each scene, since many tests compare with the same one.
template <std::string (*find)(const Scene&)>
const std::string& remembered(const Scene& scene) {
    static std::list<std::pair<Scene, std::string>> known;
    const auto found = std::ranges::find(known, scene, &std::pair<Scene, std::string>::first);
    return (found != known.end() ? *found : known.emplace_front(scene, find(scene))).second;
}

std::string numbersOfFreshFit(const Scene& scene) {
    return plottedNumbers(reportOf(scene));
}

/// Whether two fingerprints differ in a word, or in a number by more than rounding could explain.
bool differBeyondRounding(const std::string& first, const std::string& second) {
    const auto cellsOf = [](const std::string& text) { return splitList(replaced(text, "\n", ",")); };
    return !std::ranges::equal(cellsOf(first), cellsOf(second), [](const std::string& a, const std::string& b) {
        if (a == b) {
            return true;
        }
        const std::optional<double> x = parseNumber(a);
        const std::optional<double> y = parseNumber(b);
        return x && y && std::abs(*x - *y) <= 1e-12 + 1e-6 * std::abs(*x);
    });
}

/// The default scene, and one for each other option of each choice.
std::vector<Scene> variantsOf(const Lab& lab) {
    std::vector<Scene> scenes{quick(newScene(lab))};
    for (const ParamSpec& spec : lab.parameters(scenes.front())) {
        for (const Option& option : spec.options) {
            if (spec.kind != ParamKind::Formula && option.offered && Value(option.name) != spec.initial) {
                scenes.push_back(edited(scenes.front(), SetParameters{{{spec.name, option.name}}}));
            }
        }
    }
    if (scenes.front().has("inference") &&
        scenes.front().has("hyperparameters")) {  // these matter only without a closed form
        for (const char* inference : {"vi", "hmc"}) {
            scenes.push_back(
                edited(scenes.front(), SetParameters{{{"likelihood", "student"}, {"inference", inference}}}));
        }
    }
    if (std::ranges::count(lab.results, "barrier", &ResultSpec::name) > 0) {  // a result of a hidden panel
        scenes.push_back(withAllPanels(scenes.front()));
    }
    if (std::ranges::count(lab.results, "unseen_rmse", &ResultSpec::name) > 0) {
        scenes.push_back(edited(scenes.front(), SetParameters{{{"seen", 10.0}}}));
    }
    return scenes;
}

/// Each parameter that applies somewhere, with the first scene in which it does.
std::vector<std::pair<ParamSpec, Scene>> parametersOf(const Lab& lab) {
    std::vector<std::pair<ParamSpec, Scene>> found;
    std::set<std::string> names;
    for (const Scene& scene : variantsOf(lab)) {
        for (const ParamSpec& spec : lab.parameters(scene)) {
            if (spec.applies && names.insert(spec.name).second) {
                found.emplace_back(spec, scene);
            }
        }
    }
    return found;
}

/// What is wrong with the scene's answer; empty if it is sound. The pipeline itself refuses NaN in results.
std::string faultIn(const Scene& scene) {
    Pipeline pipeline(withAllPanels(scene));
    pipeline.finalResults(std::nullopt);
    for (const Panel& panel : pipeline.finalReport().panels) {
        if (!panel.x.range.drawable() || !panel.y.range.drawable()) {
            return panel.name + " has an axis that cannot be drawn";
        }
        if ((panel.hasAxes && (panel.x.label.empty() || panel.y.label.empty())) || panel.title.empty() ||
            panel.description.empty()) {
            return panel.name + " lacks a label";
        }
        if ((panel.readout + panel.title).find("undefined") != std::string::npos ||
            QString::fromStdString(panel.readout).contains(QRegularExpression(R"(\bnan\b)"))) {
            return panel.name + " reads " + panel.readout;
        }
    }
    return {};
}

std::optional<Value> anotherValue(const ParamSpec& spec, const Value& value) {
    if (spec.kind == ParamKind::Flag) {
        return !std::get<bool>(value);
    }
    if (spec.kind == ParamKind::Real || spec.kind == ParamKind::Integer) {
        const double number = std::get<double>(value);
        if (spec.name == "draws" && number > 1) {
            return 1.0;  // an ensemble may have fewer members than were asked for
        }
        const double step = spec.kind == ParamKind::Integer  ? 1
                            : spec.logarithmic && number > 0 ? 0.3 * number
                                                             : (spec.name == "blur" ? 0.3 : 0.03) * spec.slider.span();
        return number - step >= spec.limits.low ? number - step : number + step;
    }
    if (spec.kind == ParamKind::Formula) {
        return std::get<std::string>(value) + " + absences";
    }
    if (spec.name == "kernel_formula") {
        return "(1 + x1 * x2)^2";  // the first example starts as the default kernel
    }
    if (spec.name == "output_prior") {
        return "cauchy";  // at the default width of 1, the two Gaussian priors are the same
    }
    const auto other = std::ranges::find_if(
        spec.options, [&](const Option& option) { return option.offered && Value(option.name) != value; });
    return other == spec.options.end() ? std::nullopt : std::optional<Value>(other->name);
}

}  // namespace

class EveryLabTest : public Test {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        addLab(documentedLab());
        QTest::addColumn<QString>("name");
        for (const Lab* lab : allLabs()) {
            QTest::newRow(lab->name.c_str()) << QString::fromStdString(lab->name);
        }
    }

    void init() {
        QFETCH_GLOBAL(QString, name);
        lab_ = &findLab(name.toStdString());
    }

    void itGivesWhatItDeclares() {
        std::set<std::string> results;
        for (const Scene& scene : variantsOf(*lab_)) {
            for (const auto& result : Pipeline(scene).finalResults(std::nullopt)) {
                results.insert(result.first);
            }
        }
        const std::vector<std::string> declared = namesOf(lab_->results);
        QCOMPARE(results, std::set(declared.begin(), declared.end()));
        const Scene scene = withAllPanels(quick(newScene(*lab_)));
        std::vector<std::string> panels;
        for (const Panel& panel : reportOf(scene).panels) {
            if (panels.empty() || panels.back() != panel.slot()) {
                panels.push_back(panel.slot());
            }
        }
        QCOMPARE(panels, namesOf(lab_->panels));
    }

    void itsDefaultEndsWithoutANotice() { QCOMPARE(joined(reportOf(newScene(*lab_)).notices, " "), ""); }

    void everyChoiceGivesASoundPictureAndSurvivesSaving() {
        for (const Scene& scene : variantsOf(*lab_)) {
            QVERIFY(completed(sceneFromText(sceneToText(scene))) == scene);
            QCOMPARE(faultIn(scene), "");
        }
    }

    void awkwardDataGiveASoundPicture() {
        const std::optional<DataSchema> shape = lab_->data;
        const std::string& name = lab_->name;
        if (!shape || !shape->takesTables()) {
            return;
        }
        for (const double points : shape->inputs ? Numbers{0, 1} : Numbers{}) {
            QCOMPARE(faultIn(quick(sceneOf(name, {{"points", points}}))), "");
        }
        if (shape == schema::plane) {
            return;
        }
        const std::vector<std::vector<Point>> sets{{{2, 7}},
                                                   {{1, 2}, {1, 2}, {1, 3}},
                                                   {{0, 5}, {1, 5}, {2, 5}, {3, 5}, {4, 5}, {5, 5}, {6, 5}},
                                                   {{0, 0}, {1, 0}},
                                                   {{1.7e9, 1e-9}, {1.7e9 + 1, 3e-9}, {1.7e9 + 2, 2e-9}}};
        for (const std::vector<Point>& points : sets) {
            if (!shape->inputs && !shape->keepsGaps && (points.size() < 5 || shape == schema::table)) {
                QVERIFY(errorFrom([&] {
                            sceneWithPoints(name, points);
                        }).contains(points.size() < 5 ? "5 rows" : "one class"));
                continue;
            }
            const Scene scene = quick(sceneWithPoints(name, points));
            QCOMPARE(faultIn(scene), "");
            QCOMPARE(faultIn(learnedFrom(scene)), "");
        }
    }

    void everyParameterAtBothEndsIsSoundOrAClearError() {
        for (const auto& [spec, scene] : parametersOf(*lab_)) {
            if (spec.kind != ParamKind::Real && spec.kind != ParamKind::Integer) {
                continue;
            }
            const auto faultAt = [&, name = spec.name, &start = scene](double value) {
                const std::string fault = faultIn(edited(start, SetParameters{{{name, value}}}));
                return fault.empty() ? fault : joined({name, valueText(value), fault}, ": ");
            };
            const bool slow = spec.name == "worlds" || spec.name == "samples" ||
                              (scene.has("convolutions") && (spec.name == "steps" || spec.name == "cases"));
            const double top = slow ? spec.slider.at(0.1) : spec.slider.high;
            QVERIFY2(
                (faultAt(spec.slider.low) + faultAt(spec.kind == ParamKind::Integer ? std::ceil(top) : top)).empty(),
                spec.name.c_str());
            // The largest counts are slow rather than delicate.
            for (const double value :
                 {spec.limits.low, spec.kind == ParamKind::Real ? spec.limits.high : spec.slider.low}) {
                std::string fault;
                try {
                    fault = faultAt(value);
                } catch (const Error& error) {
                    // A clear error is a sentence that names a cause, and shows no NaN.
                    const QString message = error.what();
                    const bool isClear = message.endsWith('.') && message.count(' ') > 3 &&
                                         !message.contains(QRegularExpression("\\b(nan|inf)\\b"));
                    fault = isClear ? "" : spec.name + ": " + error.what();
                }
                QVERIFY2(fault.empty(), fault.c_str());
            }
            QVERIFY(errorFrom([&, high = spec.limits.high] {
                        faultAt(2 * high + 1);
                    }).contains(QString::fromStdString(spec.name)));
        }
    }

    void everyParameterChangesTheReport() {
        // These act later: over time, or on the next flip or stroke. Naming the task only confirms the automatic
        // choice.
        const std::set<std::string> delayed{"drift", "true_bias", "brush", "task"};
        for (const auto& [spec, scene] : parametersOf(*lab_)) {
            const auto other = anotherValue(spec, scene.value(spec.name));
            if (!other || delayed.contains(spec.name)) {
                continue;
            }
            const auto after = [&](const Scene& changed) {
                const std::vector<Action> actions =
                    lab_->interacting.actions != nullptr ? lab_->interacting.actions(changed) : std::vector<Action>{};
                return remembered<fingerprint>(changed) +
                       (actions.size() > 1 ? remembered<fingerprint>(edited(changed, RunAction{actions[1].name})) : "");
            };
            QVERIFY2(differBeyondRounding(after(edited(scene, SetParameters{{{spec.name, *other}}})), after(scene)),
                     spec.name.c_str());
        }
    }

    void aReusedFitEqualsAFreshOne() {
        for (const auto& [spec, scene] : parametersOf(*lab_)) {
            const auto other = anotherValue(spec, scene.value(spec.name));
            if (!other || spec.effect != Effect::View) {
                continue;
            }
            const Scene changed = withAllPanels(edited(scene, SetParameters{{{spec.name, *other}}}));
            Pipeline pipeline(withAllPanels(scene));
            pipeline.finalReport();
            pipeline.load(changed);
            QVERIFY2(plottedNumbers(pipeline.finalReport()) == plottedNumbers(reportOf(changed)), spec.name.c_str());
        }
    }

    void aLockGivesWhatAFreshFitGives() {
        for (const Scene& variant : variantsOf(*lab_)) {
            if (!variant.has("fixed") || !variant.has("noise_sd")) {
                continue;
            }
            Pipeline pipeline(withAllPanels(variant));
            pipeline.finalReport();
            const Scene locked = withAllPanels(edited(variant, SetParameters{{{"fixed", "noise_sd"}}}));
            pipeline.load(locked);
            QVERIFY2(plottedNumbers(pipeline.finalReport()) == plottedNumbers(reportOf(locked)),
                     sceneToText(variant).c_str());
        }
    }

    void aRunCancelledAtEveryStepGoesOnToTheSameEnd() {
        std::stop_source stopped;
        stopped.request_stop();
        int steps = 0;
        int cancelled = 0;
        for (const Scene& variant : variantsOf(*lab_)) {
            Pipeline pipeline(withAllPanels(variant));
            for (; pipeline.stage() != Run::Stage::Done; ++steps) {
                try {
                    const CancellationScope scope(stopped.get_token());
                    pipeline.step();
                } catch (const Cancelled&) {
                    ++cancelled;
                    pipeline.step();
                }
            }
            QVERIFY(plottedNumbers(pipeline.report()) == remembered<numbersOfFreshFit>(withAllPanels(variant)));
        }
        QVERIFY2(cancelled > 0 || steps == 0, "Its work cannot be cancelled.");
    }

    void aRunCancelledAtAnyMomentGoesOnToTheSameEnd() {
        for (const Scene& variant : variantsOf(*lab_)) {
            const Scene scene = withAllPanels(variant);
            Pipeline pipeline;
            std::optional<Report> report;
            for (int microseconds = 20; !report; microseconds += microseconds / 8) {
                const std::jthread worker([&](const std::stop_token& token) {
                    const CancellationScope scope(token);
                    try {
                        pipeline.load(scene);
                        report = pipeline.finalReport();
                    } catch (const Cancelled&) {
                        return;
                    }
                });
                std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
            }
            QVERIFY(plottedNumbers(*report) == remembered<numbersOfFreshFit>(scene));
        }
    }

    void itsReportSurvivesJson() {
        const Scene scene = withAllPanels(quick(newScene(*lab_)));
        const Report report = reportOf(scene);
        const Report read = reportFromJson(Json::parse(jsonText(toJson(report))));
        QVERIFY(toJson(read) == toJson(report) && panelsToCsv(read.panels) == panelsToCsv(report.panels));
        for (std::size_t i = 0; i < report.panels.size(); ++i) {
            const Panel& panel = report.panels[i];
            const Panel& twin = read.panels.at(i);
            const auto looks = [](const Mark& mark) {
                return std::tuple(mark.legend, mark.role, mark.part, mark.firstDraw);
            };
            QVERIFY(std::tie(twin.x, twin.y, twin.title, twin.table) ==
                    std::tie(panel.x, panel.y, panel.title, panel.table));
            QVERIFY(transformed(twin.marks, looks) == transformed(panel.marks, looks));
            const auto dragged = [&](const Handle& handle) {
                return edited(scene, handleMoved(handle, {panel.x.at(0.31), panel.y.at(0.38)}));
            };
            QVERIFY(transformed(twin.handles, dragged) == transformed(panel.handles, dragged));
        }
    }

    void everyHandleMovesSomething() {
        const Scene scene = withAllPanels(quick(newScene(*lab_)));
        for (const Panel& panel : reportOf(scene).panels) {
            for (const Handle& handle : panel.handles) {
                for (const double corner : {0.0, 1.0}) {
                    QCOMPARE(faultIn(edited(scene, handleMoved(handle, {panel.x.at(corner), panel.y.at(corner)}))), "");
                }
                QVERIFY2(edited(scene, handleMoved(handle, {panel.x.at(0.31), panel.y.at(0.38)})) != scene,
                         handle.name.c_str());
            }
        }
    }

    void oneThreadEqualsSeveral() {
        const Scene scene =
            quick(newScene(*lab_).has("points") ? sceneOf(lab_->name, {{"points", 60.0}}) : newScene(*lab_));
        setThreadCount(1);
        const std::string alone = fingerprint(learnedFrom(scene));
        setThreadCount(5);
        QVERIFY(fingerprint(learnedFrom(scene)) == alone);
        setThreadCount(2);
    }

private:
    const Lab* lab_ = nullptr;
};

QTEST_APPLESS_MAIN(EveryLabTest)
#include "every_lab_test.moc"
