#include <QRegularExpression>
#include <QStandardPaths>
#include <QXmlStreamReader>
#include <filesystem>

#include "core/engine/editing.h"
#include "core/report/report_json.h"
#include "support/checks.h"
#include "support/command_line.h"
#include "ui/system/formula_picture.h"
#include "ui/system/scene_store.h"

using namespace credence;

class PublishingTest : public Test, CommandLine {
    Q_OBJECT

    /// Runs the script, draws its figure, and gives its predictions and its words.
    QJsonDocument ranScript(const QString& places) const {
        const QString output = outputOf(
            CREDENCE_PYTHON, {"-c",
                              "import json, runpy, matplotlib; matplotlib.use('Agg'); s = runpy.run_path('figure.py'); "
                              "s['plt'].savefig('python.png'); a = s['plt'].gca(); "
                              "print(json.dumps([v.tolist() for v in s['predict'](s['np'].array([" +
                                  places + "]))] + [a.get_title(), a.get_ylabel()]))"});
        if (output.startsWith("failed")) {
            qWarning() << output;
        }
        return QJsonDocument::fromJson(output.toUtf8());
    }

    static Numbers numbersOf(const QJsonValue& list) {
        Numbers numbers;
        for (const auto& value : list.toArray()) {
            numbers.push_back(value.toDouble());
        }
        return numbers;
    }

    void write(const QString& name, const std::string& text) const {
        writeAtomically(folder_.filePath(name).toStdString(), text);
    }

private slots:
    void initTestCase() { write("t.csv", "\"a<b>&\",\"=\"\"y\"\" \\ $5 & $6\"\n0,1\n1,3\n2,2\n3.5,7\n"); }

    void aScriptRecomputesWhatEvalGives_data() {
        QTest::addColumn<QString>("target");
        for (const char* target :
             {"linear --set show_prior=true --set show_mle=true --set show_map=true --set seen=7",
              "linear --set basis=polynomial --set size=6 --set estimator=mle --set show_bayes=true",
              "linear --set basis=sigmoid --set size=2 --set estimator=map",
              "linear --data t.csv --set basis=fourier --set size=5", "linear --set points=0 --set draws=0",
              "gp --set seen=9 --set show_prior=true",
              "gp --set kernel=(rq+matern12)*periodic+linear+constant+matern32*matern52",
              "gp --data t.csv --set optimize=true", "gp --data t.csv --set kernel=rbf+linear --set seen=3",
              ("linear --set basis=typed --set basis_functions=1,max(x,knot) --set value_knot=0.4 --set prior_mean=1,2 "
               "--set prior_covariance=2,1,1,3"),
              ("gp --set kernel=change(custom,rbf*cosine) --set kernel_formula=exp(-abs(x1-x2)^p) --set value_p=1.5 "
               "--set prior_mean=formula"),
              "gp --data t.csv --set prior_mean=formula", "gp --set inducing=6", "gp --set points=0"}) {
            QTest::newRow(target) << target;
        }
    }

    void aScriptRecomputesWhatEvalGives() {
        QFETCH(QString, target);
        QCOMPARE(run("export " + target + " -o figure.py").status, 0);
        const QJsonValue expected = run("eval " + target + " --at=-0.2,0.6,1.4").json()["results"];
        const QJsonDocument actual = ranScript("-0.2,0.6,1.4");
        QVERIFY(near(numbersOf(actual[0]), numbersOf(expected["mean"]), 1e-7));
        QVERIFY(near(numbersOf(actual[1]), numbersOf(expected["epistemic_sd"]), 1e-7));
        QVERIFY(near(numbersOf(actual[2]), numbersOf(expected["total_sd"]), 1e-7));
        QCOMPARE(actual[0].toArray().size(), 3);
    }

    void everyLabsScriptDrawsItsNumbers_data() {
        QTest::addColumn<QString>("target");
        for (const Lab* lab : allLabs()) {
            const std::string file = lab->name + ".credence";
            saveScene(quick(newScene(*lab)), folder_.filePath(file.c_str()).toStdString());
            QTest::newRow(lab->name.c_str()) << file.c_str();
        }
        for (const char* target :
             {"coin --set seen=4", "mean --set seen=2", "kl --set family=bernoulli", "gp --across seen=1,5"}) {
            QTest::newRow(target) << target;
        }
    }

    void everyLabsScriptDrawsItsNumbers() {
        QFETCH(QString, target);
        QCOMPARE(run("export " + target + " -o stated.credence").status, 0);
        QCOMPARE(run("export stated.credence -o figure.py" +
                     QString(target.startsWith("glm") || target.startsWith("model") ? " --content figure" : ""))
                     .status,
                 0);
        QCOMPARE(run("export stated.credence -o figure.json").status, 0);
        const QString output = outputOf(CREDENCE_PYTHON, {QDir::current().filePath("tests/app/compare_script.py")});
        QVERIFY2(output.startsWith("compared") && output != "compared 0\n", qPrintable(output));
    }

    void aColumnFigureIsFitForPrint() {
        QCOMPARE(run("export gp --panel prediction --size 8.5x6.5cm --label mean=μ(x) --x-label $x$ -o a.pdf").error,
                 "");
        QVERIFY(!outputOf("pdffonts", {"a.pdf"}).contains(QRegularExpression(" no +(yes|no) +(yes|no) ")));
        const QString boxes = outputOf("pdftotext", {"-bbox", "a.pdf", "-"});
        QVERIFY(boxes.contains("μ(x)"));
        QList<QRectF> words;
        for (const auto& match :
             QRegularExpression(R"re(xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)")re").globalMatch(boxes)) {
            const auto at = [&](int part) { return match.captured(part).toDouble(); };
            const QRectF word(QPointF(at(1), at(2)), QPointF(at(3), at(4)));
            QVERIFY(std::max(word.width(), word.height()) >= 7 && QRectF(0, 0, 241, 185).contains(word));
            QVERIFY(std::ranges::none_of(
                words, [&](const QRectF& other) { return other.intersects(word.adjusted(1, 1, -1, -1)); }));
            words << word;
        }
        QVERIFY(run("export gp --font Nonesuch -o a.pdf").error.contains("Unknown font"));
    }

    void wordsStayTextInEveryFormat() {
        const QString title = R"(=<b>&"a"+$5\x)";
        for (const char* file : {"figure.py", "a.svg", "a.pdf"}) {
            outputOf(qEnvironmentVariable("CREDENCE"), {"export", "t.csv", "--title", title, "-o", file});
        }
        QCOMPARE(ranScript("0")[3].toString().replace("\\$", "$"), title);
        QCOMPARE(ranScript("0")[4].toString().replace("\\$", "$"), R"(="y" \ $5 & $6)");
        QVERIFY(outputOf("pdftotext", {"a.pdf", "-"}).remove(' ').contains(title));
        QStringList texts;
        QXmlStreamReader svg(contentOf("a.svg"));
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters) {
                texts << svg.text().toString();
            }
        }
        QVERIFY(!svg.hasError() && texts.contains(title) && texts.contains("a<b>&"));
    }

    void aFigureReopensWithTheSameAnswer() {
        const QString scene = "linear --data t.csv --set size=4 --set noise_sd=0.123456789 --seed 3";
        for (const QString file : {"a.png", "a.svg"}) {
            QCOMPARE(run("export " + scene + " --with-scene -o " + file).status, 0);
            QCOMPARE(run("eval " + file).out, run("eval " + scene).out);
        }
        run("export " + scene + " --no-scene -o a.svg");
        QVERIFY(run("eval a.svg").error.contains("carries no scene"));
        run("export " + scene + " --no-scene -o a.png");
        QCOMPARE(run("eval a.png").json()["lab"].toString(), "segment");
    }

    void aReportExportsAsJson() {
        QCOMPARE(run("export linear --panel prediction -o a.json").status, 0);
        const Report report = reportFromJson(Json::parse(contentOf("a.json").toStdString()));
        QCOMPARE(report.panels.size(), 1U);
        QVERIFY(near(shapeOf<Curve>(report, "prediction", "mean").y,
                     numbersOf(run("eval linear").json()["results"]["mean"]), 1e-12));
    }

    void aPresetHasItsSizeAndRealText() {
        run("export gp --panel prediction --preset column -o a.pdf");
        const auto size =
            QRegularExpression(R"(Page size: +([\d.]+) x ([\d.]+))").match(outputOf("pdfinfo", {"a.pdf"}));
        QVERIFY(near(size.captured(1).toDouble(), 8.5 / 2.54 * 72, 0.003));
        QVERIFY(outputOf("pdftotext", {"a.pdf", "-"}).contains("Prediction"));
        QCOMPARE(outputOf("pdfimages", {"-list", "a.pdf"}).count('\n'), 2);  // only the headings
    }

    void aGifHasAFrameForEachValue() {
        const std::map<QString, int> sweeps{{"gp --animate length_scale=0.05:1:7", 7},
                                            {"coin", 11},
                                            {"bnn --set steps=200 --animate training=0:100:4", 4}};
        for (const auto& [sweep, frames] : sweeps) {
            QCOMPARE(run("export " + sweep + " --size 400x300 -o a.gif").status, 0);
            QCOMPARE(outputOf(CREDENCE_PYTHON,
                              {"-c",
                               "from PIL import Image, ImageSequence as S; i = Image.open('a.gif'); print(i.size, "
                               "len({f.convert('RGB').tobytes() for f in S.Iterator(i)}))"}),
                     QString("(400, 300) %1\n").arg(frames));
        }
    }

    void aHandoutHasEveryStepWithItsFigures() {
        QFile::copy("tests/fixtures/tour.credence", folder_.filePath("tour.credence"));
        QCOMPARE(run("export tour.credence -o a.pdf").error, "");
        const QString text = outputOf("pdftotext", {"a.pdf", "-"}).simplified();
        for (const char* words : {"A tour for the tests", "panel: 0.5 for", "only 0.005", "Heads = 8", "two parts"}) {
            QVERIFY2(text.contains(words), words);
        }
        QVERIFY(run("export tour.credence --homework -o a.credence").error.contains("no questions"));
    }

    void aBuiltInLessonsHandoutDefinesWhatItBorrows() {
        QCOMPARE(run("export gaussian-mean -o a.pdf").status, 0);
        const QString text = outputOf("pdftotext", {"a.pdf", "-"}).simplified();
        const QString glossary = text.mid(text.lastIndexOf("Glossary"));
        QVERIFY(glossary.contains("maximum a posteriori") && !glossary.contains("p-value"));
        QVERIFY(run("export course -o a.png").error.contains(".html or .pdf"));
    }

    void aHandoutsBookmarksLeadToItsSteps() {
        QCOMPARE(run("export bayes-rule -o a.pdf").status, 0);
        const QString outline = outputOf("pdftohtml", {"-xml", "-i", "-stdout", "a.pdf"}).section("<outline>", 1);
        QStringList titles;
        for (const auto& entry :
             QRegularExpression(R"re(<item page="(\d+)">(?:\d+\. )?([^<]*))re").globalMatch(outline)) {
            const QString page =
                outputOf("pdftotext", {"-f", entry.captured(1), "-l", entry.captured(1), "a.pdf", "-"});
            titles << entry.captured(2);
            QVERIFY2(page.contains(titles.back().section(' ', 0, 0).section(QRegularExpression("\\W"), 0, 0)),
                     qPrintable(titles.back()));
        }
        QVERIFY(titles.size() > 12 && titles.mid(titles.size() - 3) == QStringList({"Summary", "Answers", "Glossary"}));
    }

    void aNotebookRunsInPython() {
        QCOMPARE(run("export bayes-rule -o a.ipynb").status, 0);
        const QString program =
            "import json\nfor cell in json.load(open('a.ipynb'))['cells']:\n"
            "    if cell['cell_type'] == 'code': exec(cell['source'])";
        QVERIFY(outputOf(CREDENCE_PYTHON, {"-c", program}).contains(QRegularExpression(R"(\d\.\d)")));
        QVERIFY(run("export gp -o a.ipynb").error.contains("whole lesson"));
    }

    void aHandoutHasTheAnswersAndHomeworkHasNone() {
        QFile::copy("tests/fixtures/format-2/lesson.credence", folder_.filePath("week.credence"));
        run("export week.credence -o a.pdf");
        const QString handout = outputOf("pdftotext", {"a.pdf", "-"}).simplified();
        for (const char* words : {"$5 and $10", "SECRET reason", "SECRET sum", "before the data"}) {
            QVERIFY2(handout.contains(words), words);
        }
        QVERIFY(run("export week.credence --homework --student Ada -o a.pdf")
                    .error.contains("Step 4 shows the very fit that step 3 hides"));
        const QString sheet = outputOf("pdftotext", {"a.pdf", "-"}).simplified();
        QVERIFY(sheet.contains("Name: Ada") && sheet.contains("Question 5") && !sheet.contains("SECRET") &&
                !handout.contains("SECRET note"));
        QVERIFY(run("export week.credence --homework -o week.credence").error.contains("overwrite"));
    }

    void checkListsFaultsByStep() {
        write("bad.credence",
              "format = 2\nmacros = '\\newcommand{\\a}{\\input{t.csv}}'\n[[step]]\nlab = 'gpp'\n[[step]]\ntext = "
              "'$\\a$ [[b]]'\n");
        const Reply reply = run("check bad.credence");
        QVERIFY(reply.status == 2 && reply.out.startsWith("Step 1: Unknown lab") && reply.out.count("Step 2: ") == 2 &&
                reply.out.contains("Undefined control sequence \\input"));
    }

    void aFailedExportLeavesTheOldFile() {
        write("old.gif", "old");
        QCOMPARE(run("export linear --set basis=polynomial --set size=40 --animate probe=0:1e99:3 -o old.gif").status,
                 2);
        QCOMPARE(contentOf("old.gif"), "old");
        QCOMPARE(QDir(folder_.path()).entryList({"old.gif*"}).size(), 1);
    }

    void anExportNeverReplacesItsInput() {
        const std::string table = "x,y\n1,2\n2,3\n3,5\n";
        write("t.csv", table);
        std::filesystem::create_symlink("t.csv", folder_.filePath("soft.csv").toStdString());
        std::filesystem::create_hard_link(folder_.filePath("t.csv").toStdString(),
                                          folder_.filePath("hard.csv").toStdString());
        run("export elbo -o mine.credence");
        for (const char* line : {"linear --data t.csv -o t.csv", "t.csv -o ./soft.csv", "soft.csv -o hard.csv",
                                 "mine.credence:2 -o mine.credence"}) {
            const Reply reply = run(QString("export ") + line);
            QVERIFY2(reply.status == 2 && reply.error.contains("overwrite"), line);
        }
        QCOMPARE(contentOf("t.csv").toStdString(), table);
    }

    void whatCannotBeReadOrHeldIsSaid() {
        QVERIFY(run("export gp --size 160x100 -o a.png").error.contains("too small"));
        QVERIFY(run("export gp --size 8x6cm --dpi 30 -o a.png").error.contains("--dpi"));
        QVERIFY(run("export gp --title \U0003134A -o a.png").error.contains("No installed font"));
        QVERIFY(
            run("export gp --size 4000x4000 --animate noise_sd=0.1:1:200 -o a.gif").error.contains("2,000 million"));
        QCOMPARE(run("export gp --preset column --panel prediction --title= -o a.pdf").error, "");
        QVERIFY(!outputOf("pdftotext", {"a.pdf", "-"}).contains("Prediction"));
    }

    void aLetterInTwoSizesIsDrawnInBoth() {
        const QString svg = QString::fromStdString(unpackedOutlines(typeset(R"(w^{\mathsf T} e^{-x^{\mathsf T}x})")));
        QCOMPARE(svg.count(" d=\"M"), 7);
    }

    void typesettingKeepsTheAuthorsLayout() {
        const std::string text = "format = 1\n# mine\n[[step]]\nlab = 'kl'\nformula = 'a^2'\n";
        write("mine.credence", text);
        QCOMPARE(run("typeset mine.credence").out, "Typeset 1 formula.\n");
        QCOMPARE(run("typeset mine.credence").out, "Typeset 0 formulas.\n");
        write("mine.credence", replaced(contentOf("mine.credence").toStdString(), "formula = 'a^2'", "formula = 'b'"));
        run("typeset mine.credence");
        QVERIFY(contentOf("mine.credence").startsWith("format = 1\n# mine\n") &&
                contentOf("mine.credence").count("[[typeset]]") == 1);
        write("mine.credence", replaced(text, "a^2", "\\nonsense"));
        QVERIFY(run("typeset mine.credence").error.contains("\\nonsense"));
    }
};

QTEST_GUILESS_MAIN(PublishingTest)
#include "publishing_test.moc"
