// Measures through the real widgets. The figures and their method are in docs/performance.md.

#include <QElapsedTimer>
#include <QProcess>

#include <unistd.h>

#include "app/linux/process.h"
#include "core/base/parallel.h"
#include "core/course/homework.h"
#include "core/course/marking.h"
#include "core/engine/editing.h"
#include "core/inference/method.h"
#include "core/math/dense_loops.h"
#include "every_lab.h"
#include "long_series.h"
#include "measuring.h"
#include "ui/system/files.h"
#include "ui/system/prediction_file.h"
#include "ui/system/scene_store.h"
#include "written_models.h"

using namespace credence;

namespace {

/// The first point, up and down, so that each frame is a new fit.
void measurePointDrag(const std::string& name, const Scene& scene) {
    WindowDriver ui(scene);
    const Numbers row = scene.data->row(0);
    const Interval y = panelOf(ui.report(), "prediction").y.range;
    const QPoint from = ui.pixel({row[0], row[1]});
    QTest::mousePress(ui.panel(), Qt::LeftButton, {}, from);
    Numbers times;
    for (int move = 1; move <= 300; ++move) {
        const QPoint to = ui.pixel({row[0] + 0.004 * (move % 2), y.at(0.2 + 0.006 * std::abs(move % 200 - 100))});
        const auto old = ui.window.live().report();
        times.push_back(millisecondsOf([&] {
            moveMouse(ui.panel(), to, Qt::LeftButton);
            awaitFrame(ui.window, old);
        }));
    }
    QTest::mouseRelease(ui.panel(), Qt::LeftButton);
    printRow("Point to pixels: " + name, times);
}

/// With the default 1,000 draws a chain, scaled up where those are worth fewer than 1,000.
void measureSampling(const std::string& name, const Parameters& values) {
    Numbers times;
    for (int seed = 1; seed <= 9; ++seed) {
        const Scene scene = edited(sceneOf("linear", values),
                                   SetParameters{{{"points", 100.0}, {"inference", "hmc"}, {"seed", 1.0 * seed}}});
        double ess = 0;
        const double time = millisecondsOf([&] { ess = resultOf(scene, "ess", Numbers{0}).front(); });
        times.push_back(time * std::max(1.0, 1000 / ess));
    }
    printRow("NUTS to an `ess` of 1,000: linear, " + name, times);
}

void measureLikelihoods() {
    for (const std::string likelihood : {"student", "poisson", "bernoulli"}) {
        for (const char* lab : {"linear", "gp"}) {
            measurePointDrag(fmt::format("{}, `{}`, 100 points", lab, likelihood),
                             sceneOf(lab, {{"likelihood", likelihood}, {"points", 100.0}, {"inference", "hmc"}}));
        }
        measureSampling("`" + likelihood + "`", {{"likelihood", likelihood}});
    }
    for (const std::string prior : {"laplace", "student", "horseshoe"}) {
        measureSampling("prior `" + prior + "`", {{"prior", prior}});
    }
}

/// Synthetic, with nine inputs, a group, and a response of each kind.
Scene regressionScene(int rows, int levels, const Parameters& values) {
    RandomStream stream(1, "regression");
    const Numbers shifts = transformed(Numbers(levels), [&](double /*place*/) { return 0.5 * stream.normal(); });
    Dataset data{.inputs = transformed(splitList("a,b,c,d,e,f,g,h,i,site,yes"),
                                       [](const std::string& name) { return Column{name}; }),
                 .target = {"y"}};
    for (int row = 0; row < rows; ++row) {
        Numbers cells = transformed(Numbers(9), [&](double /*place*/) { return stream.normal(); });
        const double f = cells[0] - 0.5 * cells[1] + shifts[row % levels];
        append(cells,
               {1.0 * (row % levels), stream.uniform() < 1 / (1 + std::exp(-f)) ? 1.0 : 0.0, f + stream.normal()});
        data.insertRow(row, cells);
    }
    return completed({.lab = "glm", .parameters = values, .data = std::make_shared<Dataset>(std::move(data))});
}

/// Synthetic: 2,000 rows in five classes, which depend on the first five columns.
Scene classScene(int columns) {
    RandomStream stream(1, "classes");
    Dataset data{.target = {"class"}};
    for (int column = 0; column < columns; ++column) {
        data.inputs.push_back({fmt::format("x{}", column)});
    }
    for (int row = 0; row < 2000; ++row) {
        Numbers cells = transformed(Numbers(columns), [&](double /*place*/) { return stream.normal(); });
        cells[row % 5] += 2;
        cells.push_back(row % 5);
        data.insertRow(row, cells);
    }
    return completed({.lab = "evaluate", .data = std::make_shared<Dataset>(std::move(data))});
}

/// From the edit that enters the formula, with leave-one-out included in the end.
void measureFormula(const std::string& likelihood, const std::string& response) {
    WindowDriver ui(regressionScene(1000, 1, {{"model", response + " ~ 1"}, {"likelihood", likelihood}}));
    Numbers toFirst;
    Numbers toEnd;
    for (int run = 0; run < 9; ++run) {
        const auto old = ui.window.live().report();
        const std::string model = response + " ~ a + b + c + d + e + f + g + h +" + std::string(run, ' ') + "i";
        toFirst.push_back(millisecondsOf([&] {
            ui.window.document().apply(SetParameters{{{"model", model}}});
            awaitFrame(ui.window, old);
        }));
        toEnd.push_back(toFirst.back() + millisecondsOf([&] { ui.settle(); }));
        toEnd.back() *= std::max(1.0, 1000 / ui.report().metrics.at(1).value);
    }
    printRow(fmt::format("Formula to pixels: glm, `{}`, 1,000 rows, 10 coefficients", likelihood), toFirst);
    printRow("The same, to an `ess` of 1,000", toEnd);
}

/// Ten personal questions on the GP, four of them tasks, so that every answer needs a fit of its own.
void measureMarking() {
    Lesson lesson{.title = "Sheet", .personal = true};
    Work work;
    for (int i = 0; i < 10; ++i) {
        const bool task = i < 4;
        lesson.steps.push_back({.scene = sceneOf("gp"),
                                .controls = {"noise_sd"},
                                .ask = {task ? Question::Kind::Task : Question::Kind::Number, std::to_string(i), "?",
                                        task ? "log_evidence > -8" : "mean(0.5)"}});
        work.answers[std::to_string(i)] = task ? Json{{"parameters", {{"noise_sd", 0.2}}}} : Json(0.5);
    }
    std::vector<HandIn> files;
    for (int i = 0; i < 300; ++i) {
        work.student = std::to_string(i);
        files.push_back({work.student, [text = handInFile(lesson, work, "2027-01-01T00:00:00.000Z")] { return text; }});
    }
    Numbers times(3);
    std::ranges::generate(times, [&] { return millisecondsOf([&] { marked(lesson, files); }); });
    printRow("Marking 300 students, 10 personal questions", times);
}

/// From the start of a process to its first painted plot.
void measureStart() {
    Numbers times(11);
    for (double& time : times) {
        QProcess child;
        time = millisecondsOf([&] {
            child.start(QCoreApplication::applicationFilePath(), {"--first-frame"});
            child.waitForReadyRead();
        });
        child.waitForFinished();
    }
    printRow("Start to first plot", times);
}

/// A second after the first plot: the resident memory, and the processor's time over two more.
void rest() {
    QEventLoop loop;
    const auto wait = [&](int milliseconds) {
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    };
    wait(1000);
    const std::clock_t before = std::clock();
    wait(2000);
    fmt::print("At rest: {:.0f} MB resident, and {:.2f}% of a core.\n", memoryOf(getpid(), "VmRSS") / 1024,
               50.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
}

/// With its pictures repeated, to so many.
Scene withCopies(Scene scene, Index count) {
    const PictureSet& few = *scene.data->pictures;
    PictureSet many{.shape = few.shape, .classes = few.classes, .testCount = few.testCount};
    many.values.reserve(count * few.shape.size());
    for (Index i = 0; i < count; ++i) {
        many.labels.push_back(few.labels[i % few.size()]);
        std::ranges::copy(few.picture(i % few.size()), std::back_inserter(many.values));
    }
    scene.data = std::make_shared<Dataset>(pictureData(std::make_shared<PictureSet>(std::move(many)), "copies"));
    return scene;
}

/// In a process of its own, so that its peak memory is its own. `settings` are NAME=VALUE.
void fitAlone(const QStringList& settings) {
    Parameters values;
    for (const QString& pair : settings.mid(1)) {
        values[pair.section('=', 0, 0).toStdString()] = pair.section('=', 1).toStdString();
    }
    Places places;
    if (const auto count = values.extract("places")) {
        places = evenGrid({0, 1}, std::stoi(std::get<std::string>(count.mapped())));
    }
    const auto taken = [&](const char* name) {
        const auto entry = values.extract(name);
        return entry ? std::stoi(std::get<std::string>(entry.mapped())) : 0;
    };
    const int rows = taken("rows");
    const int columns = taken("columns");
    const int copies = taken("copies");
    const std::string lab = settings.front().toStdString();
    Scene scene =
        rows > 0 ? regressionScene(rows, rows / 100, values) : sceneOf(lab, columns > 0 ? Parameters{} : values);
    if (columns > 0) {
        scene = edited(classScene(columns), SetParameters{values});
    }
    const double before = memoryOf(getpid(), "VmRSS");
    if (copies > 0) {
        scene = withCopies(scene, copies);
    }
    const double time =
        millisecondsOf([&] { places ? void(Pipeline(scene).finalResults(places)) : void(reportOf(scene)); });
    fmt::print("{:.0f} ms, {:.0f} MB", time, (memoryOf(getpid(), "VmHWM") - before) / 1024);
}

/// Likewise alone. The memory is the whole process's.
void predictAlone(const ScratchHome& home) {
    const std::string path = home.path("new.csv").toStdString();
    writeInPieces(path, [](const auto& write) {
        write("id,x\n");
        for (int row = 0; row < 1'000'000; ++row) {
            write(fmt::format("row {},{}\n", row, row / 1e6));
        }
    });
    const double time =
        millisecondsOf([&] { writePredictions(sceneOf("gp", {{"points", 200.0}}), path, {}, path + ".csv"); });
    fmt::print("`predict` on 1,000,000 rows, by a GP of 200 points: {:.1f} s, and at most {:.0f} MB.\n", time / 1000,
               memoryOf(getpid(), "VmHWM") / 1024);
}

void measureGrowth() {
    fmt::print("\n| Fit and report, with n | n | At n | At 10 n |\n|---|---|---|---|\n");
    const std::vector<std::pair<QString, int>> cases{{"gp points=%1", 250},
                                                     {"gp points=%1", 10'000},
                                                     {"gp points=200 places=%1", 20'000},
                                                     {"linear points=%1", 10'000},
                                                     {"linear points=2000 size=%1", 100},
                                                     {"occam points=%1", 2000},
                                                     {"bnn hidden=%1", 100},
                                                     {"bnn method=laplace hidden=%1", 100},
                                                     {"bnn points=%1", 2000},
                                                     {"wide width=%1", 500},
                                                     {"classify method=ensemble points=%1", 300},
                                                     {"classify method=gp points=%1", 120},
                                                     {"lesion features=handmade cases=%1", 500},
                                                     {"evaluate method=logistic splits=1 columns=%1", 50},
                                                     {"linear likelihood=student inference=hmc points=%1", 100},
                                                     {"gp likelihood=poisson points=%1", 100},
                                                     {"bayesopt budget=%1 measured=%1", 10},
                                                     {"glm model=y~a+b+(1|site) rows=%1", 10'000},
                                                     {"glm model=yes~a+b+(1|site) likelihood=bernoulli rows=%1", 3000}};
    for (const auto& [settings, size] : cases) {
        const auto at = [&line = settings](int n) { return outputOfSelf(("--fit " + line.arg(n)).split(' ')); };
        fmt::print("| `{}` | {} | {} | {} |\n", settings.arg("n").replace('|', "\\|").toStdString(),
                   withThousands(size), at(size), at(10 * size));
        std::fflush(stdout);
    }
}

/// At full pace, with every panel drawn, from an edit to the end.
void measureTraining(const std::string& name, const Scene& scene) {
    WindowDriver ui(quick(scene));
    ui.window.live().setPace(HUGE_VAL);
    Numbers toFirst;
    Numbers toEnd;
    for (int run = 0; run < 3; ++run) {
        const auto old = ui.window.live().report();
        toFirst.push_back(millisecondsOf([&] {
            ui.window.document().open(edited(scene, SetParameters{{{"seed", 1.0 + run}}}));
            awaitFrame(ui.window, old);
        }));
        toEnd.push_back(toFirst.back() + millisecondsOf([&] { ui.settle(); }));
    }
    ui.window.live().setPace(100);
    ui.window.live().restartTraining();
    Numbers frames(40);
    for (double& frame : frames) {
        frame = millisecondsOf([&] { awaitFrame(ui.window, std::shared_ptr(ui.window.live().report())); });
    }

    Pipeline alone(scene);
    const double fitting = millisecondsOf([&] {
        while (alone.stage() == Run::Stage::Fitting) {
            alone.step();
        }
    });
    fmt::print("| {} | {:.1f} | {:.2f} | {:.0f} | {:.0f} |\n", name, 1000 * fitting / alone.training()->total,
               extentOf(toEnd).high / 1000, extentOf(toFirst).high, 1000 / meanOf(frames));
    std::fflush(stdout);
}

/// From an edit until nothing more changes, without the pace that lets a class watch.
void measureSettling(const std::string& name, const Scene& scene) {
    WindowDriver ui(quick(scene));
    ui.window.live().setPace(HUGE_VAL);
    Numbers times;
    for (int run = 0; run < 3; ++run) {
        times.push_back(millisecondsOf([&] {
            ui.window.document().open(edited(scene, SetParameters{{{"seed", 1.0 + run}}}));
            ui.settle();
        }));
    }
    printRow("Edit to the answer: " + name, times);
}

/// One split of 1,000 rows of the solubility table, tuning included.
void measureSplits() {
    Dataset data = sceneOf("evaluate", {{"dataset", "solubility"}}).data->select(sampleRows(1100, 1000));
    const Scene scene = completed(
        {.lab = "evaluate", .parameters = {{"splits", 1.0}}, .data = std::make_shared<Dataset>(std::move(data))});
    for (const char* method : {"linear", "map", "bbb", "dropout", "dropconnect", "ensemble", "laplace"}) {
        Numbers times(3);
        for (double& time : times) {
            time = millisecondsOf([&] { reportOf(edited(scene, SetParameters{{{"method", method}}})); });
        }
        printRow(fmt::format("One split of 1,000 rows: {}", method), times);
    }
}

/// The default ensemble on clothes, at the lab's own pace. The memory is the whole process's.
void measurePictures() {
    WindowDriver ui(quick(sceneOf("pictures")));
    std::map<std::string, Numbers> times;
    for (int seed = 1; seed <= 3; ++seed) {
        Numbers frames{millisecondsOf([&] {
            const auto old = ui.window.live().report();
            ui.window.document().open(sceneOf("pictures", {{"seed", 1.0 * seed}}));
            awaitFrame(ui.window, old);
        })};
        while (ui.report().training.value().done < ui.report().training.value().total) {
            frames.push_back(
                millisecondsOf([&] { awaitFrame(ui.window, std::shared_ptr(ui.window.live().report())); }));
        }
        times["to the first picture"].push_back(frames.front());
        append(times["a frame in training"], {frames.begin() + 1, frames.end()});
        times["to the end of training"].push_back(toVector(frames).sum());
        times["to all panels settled"].push_back(toVector(frames).sum() + millisecondsOf([&] { ui.settle(); }));
    }
    for (const auto& [name, list] : times) {
        printRow("Five members on `clothes`: " + name, list);
    }
    const Scene scene = ui.scene();
    Pipeline pipeline(scene);
    pipeline.finalReport();
    printRow("One turned picture through five members, with all panels' numbers",
             transformed(evenGrid({1, 180}, 300), [&](double turn) {
                 return millisecondsOf([&] {
                     pipeline.load(edited(scene, SetParameters{{{"turn", turn}}}));
                     pipeline.report();
                 });
             }));
    fmt::print("At most {:.0f} MB.\n", memoryOf(getpid(), "VmHWM") / 1024);
    measureSlider("pictures, `turn`", scene, "turn");
    measureSlider("pictures, `shift`", scene, "shift");
    measureSlider("segment on `brain`, `scan_noise`", sceneOf("segment", {{"dataset", "brain"}}), "scan_noise");
    measureSettling("segment on `brain`", sceneOf("segment", {{"dataset", "brain"}}));
    for (const int count : {10'000, 100'000}) {
        fmt::print("{} of 28×28: {}.\n", counted(count, "picture"),
                   outputOfSelf({"--fit", "pictures", "steps=400", QString("copies=%1").arg(count)}));
    }
}

/// The centre of the first prior that the panel shows, back and forth.
void measurePriorDrag(const std::string& name, const Scene& scene, const std::string& panel) {
    WindowDriver ui(scene);
    const std::vector<Handle> handles = panelOf(ui.report(), panel).handles;
    const Handle& centre = *std::ranges::find(handles, "prior", &Handle::layer);
    const QPoint from = ui.pixel({centre.x, centre.y}, panel);
    QTest::mousePress(ui.panel(panel), Qt::LeftButton, {}, from);
    Numbers times;
    for (int move = 1; move <= 300; ++move) {
        const auto old = ui.window.live().report();
        times.push_back(millisecondsOf([&] {
            moveMouse(ui.panel(panel), from + QPoint(10 + 3 * std::abs(move % 40 - 20), 0), Qt::LeftButton);
            awaitFrame(ui.window, old);
        }));
    }
    QTest::mouseRelease(ui.panel(panel), Qt::LeftButton);
    printRow("Prior to pixels: " + name, times);
}

void measureOwnPriors() {
    measurePriorDrag("linear, 200 points",
                     sceneOf("linear", {{"points", 200.0}, {"basis", "polynomial"}, {"size", 2.0}}), "weights");
    measurePriorDrag("glm, 200 rows in 10 groups", regressionScene(200, 10, {{"model", "y ~ a + b + (1 | site)"}}),
                     "coefficients");
    for (const double points : {200.0, 2000.0}) {
        const Scene typed = sceneOf("gp", {{"points", points},
                                           {"kernel", "custom"},
                                           {"kernel_formula", "exp(-(x1 - x2)^2 / (2 * length^2))"},
                                           {"value_length", 0.2}});
        measureSlider(fmt::format("gp, {} points, a typed RBF kernel", points), typed, "value_length");
        measureSlider(fmt::format("gp, {} points, the built-in one", points), sceneOf("gp", {{"points", points}}),
                      "length_scale");
        for (const char* kernel : {"custom", "rbf"}) {
            const Scene scene = edited(typed, SetParameters{{{"kernel", kernel}}});
            Numbers times(21);
            std::ranges::generate(times, [&] { return millisecondsOf([&] { reportOf(scene); }); });
            printRow(fmt::format("The full fit and its report: {} points, `{}`", points, kernel), times);
        }
    }
}

Scene showing(Scene scene, const char* panel) {
    scene.view.panels[panel] = true;
    return scene;
}

}  // namespace

/// Given a scene file and a parameter's name, it measures that slider alone; given --likelihoods, just those.
int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const ScratchHome home;
    prepareEngine();
    flushDenormals();
    keepFreedMemory();
    const QStringList arguments = QApplication::arguments();
    if (arguments.contains("--fit")) {
        fitAlone(arguments.mid(2));
        return 0;
    }
    if (arguments.contains("--series-alone")) {
        fitSeriesAlone(arguments[2].toStdString(), arguments[3].toInt());
        return 0;
    }
    if (arguments.contains("--predict")) {
        predictAlone(home);
        return 0;
    }
    if (arguments.contains("--first-frame") || arguments.contains("--rest")) {
        MainWindow window;
        window.show();
        awaitFrame(window, nullptr);
        arguments.contains("--rest") ? rest() : void(std::puts("painted"));
        return std::fflush(stdout);
    }
    if (arguments.contains("--labs")) {
        measureEveryLab();
        return 0;
    }
    if (arguments.size() == 1) {
        fmt::print("Numeric path: {}. {}\n", numericPath(), outputOfSelf({"--rest"}) + outputOfSelf({"--predict"}));
    }
    fmt::print("| Work | Median, ms | 95th percentile, ms | Runs |\n|---|---|---|---|\n");
    if (arguments.size() == 3) {
        measureSlider(arguments[2].toStdString(), loadScene(arguments[1].toStdString()), qPrintable(arguments[2]));
        return 0;
    }
    if (arguments.contains("--growth")) {
        measureGrowth();
        return 0;
    }
    if (arguments.contains("--series")) {
        measureLongSeries();
        return 0;
    }
    if (arguments.contains("--pictures")) {
        measurePictures();
        return 0;
    }
    if (arguments.contains("--models")) {
        measureWrittenModels();
        return 0;
    }
    if (arguments.contains("--priors")) {
        measureOwnPriors();
        return 0;
    }
    measureLikelihoods();
    measureFormula("gaussian", "y");
    measureFormula("bernoulli", "yes");
    if (arguments.contains("--likelihoods")) {
        return 0;
    }
    const Parameters many{{"points", 200.0}};
    measureStart();
    measureSlider("gp, 200 points", sceneOf("gp", many), "length_scale");
    measureSlider("gp, 200 points, with the landscape", showing(sceneOf("gp", many), "evidence"), "length_scale");
    measureSlider("gp, 200 points, `rbf + periodic`", sceneOf("gp", {{"points", 200.0}, {"kernel", "rbf + periodic"}}),
                  "length_scale");
    measureSlider("gp, 2,000 points", sceneOf("gp", {{"points", 2000.0}}), "length_scale");
    measureSlider("linear, 200 points", sceneOf("linear", many), "width");
    measureSlider("occam, 200 points", sceneOf("occam", many), "noise_sd");
    measureSlider("mean, 200 points", sceneOf("mean", many), "prior_sd");
    measureSlider("coin, 200 flips", sceneOf("coin", {{"heads", 130.0}, {"tails", 70.0}}), "prior_alpha");
    measureSlider("kl", sceneOf("kl"), "q_sd");
    measureSlider("vi", sceneOf("vi"), "correlation");
    measureSlider("wide", sceneOf("wide"), "weight_sd");
    measureSlider("classify, while it trains", sceneOf("classify", {{"method", "prior_network"}}), "data_noise_sd");
    measureSettling("classify", sceneOf("classify"));
    measureSettling("compare, 200 points", showing(showing(sceneOf("compare", many), "scores"), "spread"));
    for (const std::string lab : {"lesion", "segment"}) {
        measureSettling(lab + ", on measurements", sceneOf(lab, {{"features", "handmade"}}));
    }
    measureSplits();
    measureMarking();

    fmt::print(
        "\n| Training | A step, µs | To the end, s | Edit to pixels, ms | Frames a second |\n|---|---|---|---|---|\n");
    for (const Method& method : networkMethods()) {
        measureTraining(method.label, sceneOf("bnn", {{"method", method.name}}));
    }
    measureTraining("The arena, all ten", sceneOf("compare"));
    measureGrowth();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
