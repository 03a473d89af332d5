#include <QDir>

#include "support/checks.h"
#include "support/command_line.h"
#include "ui/system/files.h"

using namespace credence;

/// What users may rely on in every version. The files in tests/fixtures are never regenerated; new ones are added.
class PromisesTest : public Test, CommandLine {
    Q_OBJECT

    static QJsonObject fixture(const std::string& name) {
        return QJsonDocument::fromJson(QByteArray::fromStdString(readTextFile("tests/fixtures/" + name).text)).object();
    }

    static Numbers flattened(const QJsonValue& value) {
        Numbers numbers;
        for (const auto& item : value.toArray()) {
            std::ranges::copy(flattened(item), std::back_inserter(numbers));
        }
        return value.isArray() ? numbers : Numbers{value.toDouble()};
    }

private slots:
    void savedFilesGiveTheirResults() {
        const QJsonObject cases = fixture("format-1/results.json");
        QVERIFY(cases.size() > 17);
        for (const QString& target : cases.keys()) {
            const QJsonValue expected = cases[target];
            const Reply reply = run(QString("eval \"%1/tests/fixtures/format-1/%2\" %3")
                                        .arg(QDir::currentPath(), target, expected["options"].toString()));
            QVERIFY2(reply.status == 0, qPrintable(reply.error));
            for (const QString& name : expected["results"].toObject().keys()) {
                QVERIFY2(near(flattened(reply.json()["results"][name]), flattened(expected["results"][name]),
                              expected["tolerance"].toDouble()),
                         qPrintable(target + " " + name));
            }
        }
    }

    /// A scene's file is the quickest export, and a slide must stand for a step that has one.
    void releasedLessonsAndStepsRemain() {
        const QJsonObject lessons = fixture("format-1/lessons.json");
        QCOMPARE(lessons.size(), 28);
        for (const QString& name : lessons.keys()) {
            for (int step = 1; step <= lessons[name].toInt(); ++step) {
                const Reply reply = run(QString("export %1:%2 -o step.credence").arg(name).arg(step));
                QVERIFY2(reply.status == 0, qPrintable(name + " " + reply.error));
            }
        }
        QVERIFY(run("eval bayes-rule:1").error.contains("That step is a slide, so this is step 2."));
        QVERIFY(run("eval bayes-rule").json()["results"]["posterior_mean"].isDouble());
    }

    void handedInWorkKeepsItsMarks() {
        const QString folder = QDir::currentPath() + "/tests/fixtures/format-2";
        QCOMPARE(run(QString(R"(mark "%1/lesson.credence" "%1" -o marks.csv)").arg(folder)).status, 0);
        QVERIFY(contentOf("marks.csv")
                    .startsWith("student,mean,band,noise,prior,why,total,student_id,handed_in_at,marking_notes\nAda,2,"
                                "1,1,1,Because.,5,,"));
    }

    void aSavedSetOfPicturesOpensWhole() {
        const QString file = QDir::currentPath() + "/tests/fixtures/format-3/pictures.credence";
        QCOMPARE(run(QString(R"(export "%1" -o again.credence)").arg(file)).status, 0);
        const QString saved = QString::fromStdString(readTextFile(file.toStdString()).text);
        QVERIFY(saved.startsWith("format = 3") &&
                QString::fromUtf8(contentOf("again.credence")).endsWith(saved.mid(saved.indexOf("[data]"))));
        QCOMPARE(run(QString(R"(eval "%1")").arg(file)).json()["parameters"]["steps"].toInt(), 20);
    }

    void publicNamesRemain_data() {
        QTest::addColumn<QJsonObject>("labs");
        QTest::addColumn<int>("count");
        QTest::newRow("format 1") << fixture("format-1/names.json") << 17;
        QTest::newRow("format 3") << fixture("format-3/names.json") << 20;
    }

    void publicNamesRemain() {
        QFETCH(const QJsonObject, labs);
        QFETCH(int, count);
        QCOMPARE(labs.size(), count);
        for (const QString& lab : labs.keys()) {
            const QJsonDocument described = run("describe --json " + lab).json();
            for (const char* kind : {"parameters", "results", "panels"}) {
                QStringList present;
                for (const auto& item : described[kind].toArray()) {
                    present << item.toObject()["name"].toString();
                }
                for (const QString& name : labs[lab][kind].toString().split(' ')) {
                    QVERIFY2(present.contains(name), qPrintable(lab + " " + name));
                }
            }
        }
    }

    void aFullDiskLeavesTheOldFileWhole() {
        writeAtomically(folder_.filePath("a.credence").toStdString(), "old");
        // Files smaller and larger than Qt's buffer, with no room at all and with room for a part.
        for (const int points : {50, 2000}) {
            for (const int kilobytes : {0, 1}) {
                const QString script =
                    "trap '' XFSZ; ulimit -f %1; \"$CREDENCE\" export gp --set points=%2 -o a.credence";
                const QString output = outputOf("bash", {"-c", script.arg(kilobytes).arg(points)});
                QVERIFY2(output.contains("Cannot write 'a.credence': File too large"), qPrintable(output));
                QCOMPARE(contentOf("a.credence"), "old");
                QCOMPARE(QDir(folder_.path()).entryList({"a.credence*"}).size(), 1);
            }
        }
    }

    /// Passing the limit on a file's size is an error where its signal is ignored, and otherwise kills the writer.
    void everyWriterKeepsTheOldFileWhenItFailsOrIsKilled() {
        writeAtomically(folder_.filePath("new.csv").toStdString(),
                        "x\n" + QString("0.5\n").repeated(500).toStdString());
        const std::map<QString, QString> writers{{"w.png", "export gp"},
                                                 {"w.svg", "export gp"},
                                                 {"w.pdf", "export bayes-rule"},
                                                 {"w.py", "export glm"},
                                                 {"w.stan", "export glm"},
                                                 {"w.json", "export gp --set points=200"},
                                                 {"w.csv", "predict gp --new new.csv"},
                                                 {"draws.csv", "export glm --content draws"},
                                                 {"w.credence", "export bayes-rule"},
                                                 {"w.ipynb", "export overfitting"},
                                                 {"w.gif", "export gp --animate length_scale=0.1:1:2 --size 400x300"},
                                                 {"model.py", "export model --set dataset=penguins"},
                                                 {"model.csv", "export model --content draws"}};
        for (const auto& [file, command] : writers) {
            for (const bool killed : {false, true}) {
                writeAtomically(folder_.filePath(file).toStdString(), "old");
                const QString script = "%1 ulimit -c 0 -f 1; \"$CREDENCE\" %2 -o %3 2>&1; echo status $?";
                const QString output =
                    outputOf("bash", {"-c", script.arg(killed ? "" : "trap '' XFSZ;", command, file)});
                QVERIFY2(output.contains(killed ? "status 153" : "File too large"), qPrintable(file + ": " + output));
                QCOMPARE(contentOf(file), "old");
            }
        }
    }

    void deepNestingIsRefused() {
        const auto repeated = [](const char* text, int count) { return QString(text).repeated(count).toStdString(); };
        for (const std::string& text : {"a = " + repeated("[", 100'000), "a = " + repeated("{a=", 100'000),
                                        repeated("a.", 200'000) + "a = 1", "[" + repeated("a.", 200'000) + "a]"}) {
            writeAtomically(folder_.filePath("deep.credence").toStdString(), "format = 1\n" + text);
            QCOMPARE(run("eval deep.credence").status, 2);
        }
        for (const char* parameter : {"kernel=%1rbf%2", "dataset=formula --set formula=%1x%2"}) {
            const auto nested = [&](int depth) {
                return run("eval gp --set " + QString(parameter).arg(QString(depth, '('), QString(depth, ')')));
            };
            QVERIFY(nested(32).status == 0 && nested(33).error.contains("32"));
        }
    }

    void theNumericPathSuitsTheProcessorAndKeepsTheAnswer() {
#ifdef __x86_64__
        const bool capable = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
        const char* const tuned = __builtin_cpu_supports("avx512f") ? "AVX-512" : "AVX2 and FMA";
#else
        const bool capable = false;
        const char* const tuned = "";
#endif
        const auto ran = [&](const QString& mask, const QString& line) {
            return outputOf("bash",
                            {"-c", QString("GLIBC_TUNABLES=glibc.cpu.hwcaps=%1 \"$CREDENCE\" %2").arg(mask, line)});
        };
        const auto pathWith = [&](const QString& mask) {
            return ran(mask, "--version").section("Numeric path: ", 1).trimmed();
        };
        QCOMPARE(pathWith(""), capable && CREDENCE_TUNED + CREDENCE_THIS_MACHINE > 0 ? tuned : "plain");
        // Only a portable build has a second path to fall back on.
        QCOMPARE(pathWith("-AVX2"), CREDENCE_TUNED ? "plain" : pathWith(""));

        const auto meanWith = [&](const QString& mask) {
            return flattened(
                QJsonDocument::fromJson(ran(mask, "eval gp --set points=300").toUtf8())["results"]["mean"]);
        };
        QVERIFY(meanWith("").size() > 100 && near(meanWith("-AVX2"), meanWith(""), 1e-10));
    }
};

QTEST_GUILESS_MAIN(PromisesTest)
#include "promises_test.moc"
