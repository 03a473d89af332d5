#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

#include <rapidcheck.h>

#include "core/engine/new_rows.h"
#include "support/checks.h"
#include "support/command_line.h"
#include "ui/system/files.h"

using namespace credence;

namespace {

const std::string curve = "x,y\n0,1\n1,3\n2,2\n3,5\n4,4\n5,7\n";

std::string tableWithCategories() {
    std::string text = "size,colour,price,kind\n";
    for (int row = 0; row < 30; ++row) {
        text += fmt::format("{},{},{},{}\n", row % 7, row % 2 == 0 ? "red" : "blue", row % 7 + 10 * (row % 2),
                            row % 7 < 3 ? "small" : "=big");
    }
    return text;
}

}  // namespace

class PredictTest : public Test, CommandLine {
    Q_OBJECT

    void write(const QString& name, const std::string& text) const {
        writeAtomically(folder_.filePath(name).toStdString(), text);
    }

    QStringList linesOf(const QString& name) const { return QString(contentOf(name)).split('\n', Qt::SkipEmptyParts); }

private slots:
    void initTestCase() {
        write("curve.csv", curve);
        write("shop.csv", tableWithCategories());
    }

    void rowsComeBackAsTheyWereWithTheAnswersThatEvalGives() {
        write("new.csv", "Next year\n\nnote;X;id\n\"a;b\";2,50;007\n=1+1;;008\nlast;-1;009\n");
        for (const QString lab :
             {"linear", "gp", "gp --set likelihood=poisson", "bnn --set steps=30", "occam", "bayesopt"}) {
            const Reply reply = run("predict " + lab + " --data curve.csv --new new.csv -o out.csv");
            QVERIFY2(reply.status == 0 && reply.error.contains("1 row without usable inputs, from line 5"),
                     qPrintable(lab + reply.error));
            const QStringList lines = linesOf("out.csv");
            QCOMPARE(lines.size(), 4);
            QCOMPARE(lines[0], "note,X,id,mean,epistemic_sd,total_sd,low,high");
            QVERIFY(lines[1].startsWith("a;b,\"2,50\",007,") && lines[2] == "=1+1,,008,,,,,");
            const QJsonDocument results = run("eval " + lab + " --data curve.csv --at 2.5,-1").json();
            QVERIFY(near(lines[3].section(',', 3, 3).toDouble(), results["results"]["mean"][1].toDouble(), 1e-6));
            QVERIFY(near(lines[3].section(',', 7, 7).toDouble(), results["results"]["high"][1].toDouble(), 1e-6));
        }
    }

    void categoriesAreMatchedByNameAndAnUnseenOneIsNamed() {
        write("new.csv", "colour,size\nblue,2\ngreen,2\nred,2\n");
        const Reply reply =
            run("predict evaluate --data shop.csv --x size,colour --y price --set task=regression --set method=linear "
                "--new new.csv -o out.csv");
        QVERIFY2(reply.status == 0 && reply.error.contains("'green'"), qPrintable(reply.error));
        const QStringList lines = linesOf("out.csv");
        QCOMPARE(lines.at(2), "green,2,,,,,");
        QVERIFY(
            near({lines[1].section(',', 2, 2).toDouble(), lines.at(3).section(',', 2, 2).toDouble()}, {12, 2}, 0.05));
    }

    void classesGetTheirProbabilitiesAndStayText() {
        write("new.csv", "size,price\n0,0\n6,16\n");
        QCOMPARE(run("predict classify --data shop.csv --x size,price --y kind --new new.csv -o out.csv").status, 0);
        const QStringList lines = linesOf("out.csv");
        QVERIFY(lines.at(0).startsWith("size,price,class,p_") && lines[0].endsWith("aleatoric,epistemic"));
        QVERIFY(lines.at(1).startsWith("0,0,small,") && lines.at(2).contains("'=big"));
        QVERIFY(near(lines[1].section(',', 3, 3).toDouble() + lines[1].section(',', 4, 4).toDouble(), 1, 1e-6));
    }

    void aFaultIsNamedAndNoFileIsTouched() {
        write("out.csv", "kept");
        write("other.csv", "a,b\n1,2\n");
        write("words.csv", "x\n1\n2\n3\nmany\n4\n");
        write("new.csv", "x\n1\n");
        QVERIFY(QFile::link(folder_.filePath("new.csv"), folder_.filePath("link.csv")));
        for (const auto& [line, words] : {std::pair{"--new other.csv -o out.csv", "'x'"},
                                          {"--new words.csv -o out.csv", "line 5"},
                                          {"--new new.csv -o link.csv", "overwrite"},
                                          {"--new new.csv -o curve.csv", "overwrite"},
                                          {"-o out.csv", "--new"}}) {
            const Reply reply = run(QString("predict gp --data curve.csv ") + line);
            QVERIFY2(reply.status == 2 && reply.error.contains(words), qPrintable(line + reply.error));
        }
        QVERIFY(contentOf("out.csv") == "kept" && contentOf("new.csv") == "x\n1\n" &&
                contentOf("curve.csv").toStdString() == curve);
    }

    void aTargetThatTheLikelihoodCannotMakeIsNamedByItsLine() {
        const std::vector<std::pair<std::string, QString>> cases{
            {"x,y\n0,1\n\n1,-2\n2,0\n", "--set likelihood=poisson"},
            {"x,y\n0,1\n1,NA\n1,2.5\n", "--set likelihood=poisson"},
            {"x,y\n0,1\n1,0\n2,2\n", "--set likelihood=bernoulli"},
            {"x,y\n0,no\n1,yes\n2,maybe\n", "--set likelihood=bernoulli"},
            {"x,y,e\n0,1,0.1\n1,2,0.1\n2,3,-0.1\n", "--y y --errors e"}};
        for (const auto& [text, flags] : cases) {
            write("bad.csv", text);
            for (const QString lab : {"linear", "gp", "bnn"}) {
                const Reply reply = run("eval " + lab + " --data bad.csv " + flags);
                QVERIFY2(reply.status == 2 && reply.error.contains("line 4", Qt::CaseInsensitive),
                         qPrintable(flags + reply.error));
            }
        }
    }

    void aModelTravelsWithItsNamesAsText() {
        write("odd.csv", "=cmd,\"a\"\"\"\"\"\"\nb\",y\n1,p,2\n2,q,3.5\n3,p,3\n4,q,6\n5,p,4\n");
        const QString line = "export glm --data odd.csv --set \"model=y ~ .\" --set samples=50 ";
        for (const char* rest :
             {"--content summary -o summary.csv", "--content draws -o draws.csv", "-o model.py", "-o model.stan"}) {
            QCOMPARE(run(line + rest).status, 0);
        }
        QVERIFY(linesOf("summary.csv").at(2).contains("'=cmd") && linesOf("draws.csv").back().startsWith("3,49,"));
        QCOMPARE(outputOf(CREDENCE_PYTHON,
                          {"-c",
                           "import ast; print(*[node.args[1].elts[1].value for node in "
                           "ast.walk(ast.parse(open('model.py').read())) "
                           "if isinstance(node, ast.Call) and getattr(node.func, 'attr', '') == 'add_coord'])"}),
                 "=cmd\n");
        const QStringList program = linesOf("model.stan");
        QCOMPARE(program.indexOf("data {"), program.filter(QRegularExpression("^//")).size());
        QCOMPARE(QJsonDocument::fromJson(contentOf("model.data.json"))["cmd"].toArray(), (QJsonArray{1, 2, 3, 4, 5}));
        QCOMPARE(run(line + "--content draws -o odd.csv").status, 2);
    }

    void aTableGivesEveryInputAndASavedSceneKeepsItsOwn() {
        write("two.csv", "rownames,a,b,y\n1,4,2,1\n2,2,5,2\n3,7,1,3\n4,3,3,5\n");
        write("asked.csv", "a,b\n3,1\n3,4\n");
        const auto usesB = [&](const QString& target) {
            const bool written = run("predict " + target + " --new asked.csv -o answers.csv").status == 0;
            const QStringList lines = linesOf("answers.csv");
            return !written ? "failed" : lines.at(1).section(',', 2) != lines.at(2).section(',', 2) ? "yes" : "no";
        };
        QCOMPARE(run("export gp --data two.csv -o one.credence").status, 0);
        QCOMPARE(usesB("gp --data two.csv"), "yes");
        QCOMPARE(usesB("bnn --data two.csv --set steps=30"), "yes");
        QCOMPARE(usesB("gp --data two.csv --x a"), "no");
        QCOMPARE(usesB("one.credence"), "no");
        QCOMPARE(usesB("one.credence --data two.csv"), "no");
    }

    void aFormulaNamesTheLineOfAValueThatItCannotTake() {
        write("bad.csv", "x,z,y\n1,1,2\n\n0,2,3\n3,oops,3\n4,4,5\n");
        QVERIFY(run("eval glm --data bad.csv --set model=y~log(x)").error.contains("line 4"));
        QVERIFY(run("eval glm --data bad.csv --set model=y~z").error.contains("line 5"));
        QCOMPARE(run("eval glm --data bad.csv --set model=y~x").status, 0);
    }

    /// Some megabytes, so that the text is read in several parts.
    void noRowIsDroppedOrMovedHoweverTheTextArrives() {
        const Scene scene = sceneWithTable("linear", curve, {{"basis", "polynomial"}, {"size", 2.0}});
        QVERIFY(rc::check([&] {
            const auto piece = *rc::gen::inRange<std::size_t>(1000, 900'000);
            const auto rows = *rc::gen::inRange(3, 700);
            const std::string ending = *rc::gen::element<std::string>("\n", "\r\n");
            const std::string note = "\"" + std::string(4000, 'a') + ",\"\"b\"";
            std::string text = "x,note" + ending;
            for (int row = 0; row < rows; ++row) {
                text += fmt::format("{},{}{}", row % 50 == 49 ? "NA" : std::to_string(row), note, ending);
            }
            std::string written;
            std::size_t given = 0;
            NewRows(scene, [&](std::string_view part) { written += part; })
                .readText(
                    "new.csv",
                    [&] { return text.substr(std::exchange(given, std::min(text.size(), given + piece)), piece); }, {});
            const QList<QByteArray> lines = QByteArray::fromStdString(written).split('\n');
            RC_ASSERT(lines.size() == rows + 2);
            for (int row = 0; row < rows; ++row) {
                RC_ASSERT(lines[row + 1].startsWith(
                    fmt::format("{},{},", row % 50 == 49 ? "NA" : std::to_string(row), note).c_str()));
                RC_ASSERT(lines[row + 1].endsWith(",,,,") == (row % 50 == 49));
            }
        }));
    }
};

QTEST_GUILESS_MAIN(PredictTest)
#include "predict_test.moc"
