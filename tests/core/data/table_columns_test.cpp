#include <rapidcheck.h>

#include "core/data/design/design.h"
#include "core/data/tables/table.h"
#include "core/engine/editing.h"
#include "core/engine/history.h"
#include "core/engine/new_rows.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

namespace {

using Names = std::vector<std::string>;

LoadedData load(const std::string& text, const DataSchema& schema, const TypedRules& rules = {}) {
    return selectData(parseTable(text, "t.csv", ReadingRules::parse(rules)), {}, schema);
}

/// Three rows for each name, whose y is near ten times the name's position.
std::string tableOfGroups(const Names& names) {
    std::string text = "g,y\n";
    for (std::size_t i = 0; i < 3 * names.size(); ++i) {
        const std::size_t group = i / 3;
        text += fmt::format("{},{}\n", names[group], static_cast<double>(group * 10) + static_cast<double>(i % 3) / 4);
    }
    return text;
}

Design designOf(const std::string& text, const std::string& formula) {
    return {std::make_shared<Dataset>(load(text, schema::records).data), formula};
}

struct Predictions {
    Numbers means;
    QString notices;
};

Predictions predicted(const Names& trained, const std::string& model, const Names& asked) {
    const Scene scene = sceneWithTable("glm", tableOfGroups(trained), {{"model", model}, {"samples", 100.0}});
    std::string text = tableOfGroups(asked);
    std::string written;
    NewRows rows(scene, [&](std::string_view part) { written += part; });
    rows.readText("new.csv", [&] { return std::exchange(text, ""); }, {});
    const Names lines = splitList(written, '\n');
    Predictions found{.notices = QString::fromStdString(joined(rows.notices(), " "))};
    for (std::size_t line = 1; line < lines.size(); line += 3) {
        const Names cells = splitList(lines[line]);
        found.means.push_back(cells.size() > 2 ? std::stod(cells[2]) : NAN);
    }
    return found;
}

/// With the given first column, and then heat and gain.
std::string tableAfter(const std::string& name, int first) {
    std::string text = name + ",heat,gain\n";
    for (int row = 0; row < 8; ++row) {
        text += fmt::format("{},{},{}.5\n", first + row, 100 + row * 5 % 8, row * 3 % 7);
    }
    return text;
}

}  // namespace

/// Which cells are one category, and which columns are inputs.
class TableColumnsTest : public Test {
    Q_OBJECT

private slots:
    void namesThatLookLikeNumbersAreDistinctGroups() {
        QVERIFY(rc::check([] {
            const Names pool{
                "1",   "01", "001", "1.1", "1.10", "1.0", "102b", "430000000000000001", "430000000000000002",
                "1e2", "100"};
            const auto drawn = *rc::gen::resize(6, rc::gen::container<Names>(rc::gen::elementOf(pool)));
            std::set<std::string> chosen(drawn.begin(), drawn.end());
            chosen.insert({"7", "8"});
            const Design design = designOf(tableOfGroups({chosen.begin(), chosen.end()}), "y ~ (1 | g)");
            const Names& levels = design.groups.front().levels;
            RC_ASSERT(std::set(levels.begin(), levels.end()) == chosen);
        }));
    }

    void aFactorsLevelsKeepTheirTextAndTheOrderOfTheirNumbers() {
        QCOMPARE(namesOf(designOf(tableOfGroups({"10", "09", "2"}), "y ~ factor(g)").columns),
                 (Names{"(Intercept)", "factor(g)09", "factor(g)10"}));
        QCOMPARE(namesOf(designOf(tableOfGroups({"0", "1", "3+"}), "y ~ g").columns),
                 (Names{"(Intercept)", "g1", "g3+"}));
        QCOMPARE(load(tableOfGroups({"0", "1", "3+"}), schema::table).data.inputs.front().labels,
                 (Names{"0", "1", "3+"}));
    }

    void theSameCellsAreStillNumbersWhereTheModelComputesWithThem() {
        const Design design = designOf(tableOfGroups({"1.1", "1.10", "2"}), "y ~ g");
        QCOMPARE(distinctValues(design.variable(1)), (Numbers{1.1, 2}));
        QVERIFY(errorFrom([] { designOf(tableOfGroups({"101", "102b", "103"}), "y ~ g"); }).contains("'102b'"));
    }

    void newRowsFindTheirGroupByItsText() {
        for (const Names& names : {Names{"1.1", "1.10", "1.2"},
                                   {"01", "001", "102b"},
                                   {"430000000000000001", "430000000000000002", "430000000000000003"}}) {
            const Numbers means = predicted(names, "y ~ factor(g)", {names[2], names[0], names[1]}).means;
            QVERIFY2(near({means[0] - 20, means[1], means[2] - 10}, {0.25, 0.25, 0.25}, 1), names[0].c_str());
        }
    }

    void anotherSpellingOfANumberIsNeverMatchedInSilence() {
        const Predictions level = predicted({"0.5", "1", "2"}, "y ~ factor(g)", {"0.5", "0.50", "1", "1.0"});
        QVERIFY(level.means[0] == level.means[1] && level.means[2] == level.means[3]);
        QVERIFY(level.notices.contains("'0.50', which was taken as the level '0.5'"));
        const Predictions group = predicted({"1.1", "1.2", "1.3"}, "y ~ (1 | g)", {"1.10", "1.9"});
        QVERIFY(group.means[0] == group.means[1] && group.notices.contains("new group and not as '1.1'"));
    }

    void cellsKeepTheirTextThroughEditsUndoAndAFile() {
        const Scene scene = sceneWithTable("glm", tableOfGroups({"01", "001", "102b"}), {{"model", "y ~ (1 | g)"}});
        History history(scene);
        history.record(edited(scene, RemovePoints{{1}}), 1);
        QCOMPARE(joined(history.scene.data->inputs.front().texts, " "), "01 01 001 001 001 102b 102b 102b");
        history.undo();
        QVERIFY(history.scene == scene);
        QVERIFY(sceneFromText(sceneToText(scene), completed) == scene);
    }

    void spellingsOfAWordMergeAndCodesNeedTheOption() {
        const auto labels = [](const Names& names, const TypedRules& rules = {}) {
            return load(tableOfGroups(names), schema::table, rules).data.inputs.front().labels;
        };
        QCOMPARE(labels({"Yes", "yes", "YES", "No", "NO"}), (Names{"No", "Yes"}));
        QCOMPARE(labels({"Yes", "yes"}, {{"case", "keep"}}).size(), 2U);
        QVERIFY(warningsOf(load(tableOfGroups({"New York", "new york"}), schema::table)).contains("--case keep"));
        for (const Names& codes :
             {Names{"AA", "Aa", "aa"}, {"M", "m"}, {"AaBb", "AABB"}, {"AAA", "Aaa"}, {"b1", "B1"}}) {
            QVERIFY2(errorFrom([&] { labels(codes); }).contains("--case"), codes[0].c_str());
            QCOMPARE(labels(codes, {{"case", "keep"}}).size(), codes.size());
            QCOMPARE(labels(codes, {{"case", "fold"}}), Names{codes.front()});
        }
    }

    void testRowsKeepCodesApartAndMatchWords() {
        const Dataset data = load(tableOfGroups({"AA", "Aa", "wild"}), schema::table, {{"case", "keep"}}).data;
        const Column both = withTestRows(data, parseTable("g,y\nAa,1\naa,2\nWild,3\n", "test.csv")).data.inputs.front();
        QCOMPARE((Names{both.textAt(9), both.textAt(10), both.textAt(11)}), (Names{"Aa", "aa", "wild"}));
    }

    void nearTwinsArePointedOut() {
        for (const Names& twins : {Names{"east", "east."}, {"north east", "north-east"}, {"'west'", "west"}}) {
            QVERIFY2(warningsOf(load(tableOfGroups(twins), schema::table)).contains("two categories"),
                     twins[1].c_str());
        }
        QVERIFY(load(tableOfGroups({"A", "A+", "A-", "v1.1", "v11"}), schema::table).warnings.empty());
    }

    void anyColumnCanBeReadAsText() {
        QCOMPARE(load(tableOfGroups({"7", "07"}), schema::table, {{"text", "G"}}).data.inputs.front().labels,
                 (Names{"07", "7"}));
        QVERIFY(errorFrom([] { load("g,y\n1,2\n", schema::table, {{"text", "h"}}); }).contains("'h'"));
    }

    void charactersThatWereNotDecodedNeitherMergeNamesNorHideNumbers() {
        QVERIFY(errorFrom([] { load(tableOfGroups({"M\uFFFDller", "Meier"}), schema::table); }).contains("--encoding"));
        QVERIFY(errorFrom([] {
                    load("x,count,price\n1,4,5 \uFFFD\n3,2,7 \uFFFD\n", schema::curve);
                }).contains("--encoding"));
        QCOMPARE(load("x,note,y\n1,\uFFFDa,5\n3,\uFFFDb,7\n", schema::curve).data.y(), (Numbers{5, 7}));
    }

    void namesOfRowsAreNeverAnInput() {
        for (const std::string& text :
             {tableAfter("rownames", 1), tableAfter("rownames", 1947), tableAfter("", 1947)}) {
            for (const DataSchema& schema : {schema::curve, schema::experiments, schema::table}) {
                QCOMPARE(namesOf(load(text, schema).data.inputs), Names{"heat"});
            }
            QCOMPARE(namesOf(designOf(text, "gain ~ .").columns), (Names{"(Intercept)", "heat"}));
            QCOMPARE(valueText(sceneWithTable("glm", text).value("model")), "gain ~ heat");
        }
        QVERIFY(errorFrom([] { load("rownames,y\n1,5\n2,7\n", schema::curve); }).contains("--x 1"));
    }

    void aCountOfTheRowsIsAnInputOnlyAloneOrAmongAll() {
        const LoadedData curve = load(tableAfter("day", 1), schema::curve);
        QVERIFY(curve.data.inputs.front().name == "heat" && warningsOf(curve).contains("'day' counts the rows"));
        QCOMPARE(load("day,y\n1,5\n2,7\n3,6\n", schema::curve).data.x(), (Numbers{1, 2, 3}));
        QCOMPARE(namesOf(load(tableAfter("day", 1), schema::table).data.inputs), (Names{"day", "heat"}));
        QCOMPARE(namesOf(load(tableAfter("patient_id", 1), schema::table).data.inputs), Names{"heat"});
    }

    void anIdIsNotInTheDefaultFormula() {
        const std::string table =
            "patient_id,age,bp\n1041,30,120\n2977,41,125\n1530,52,131\n8812,38,119\n4406,64,140\n";
        QCOMPARE(valueText(sceneWithTable("glm", table).value("model")), "bp ~ age");
    }

    void aRemarkOnEveryRowOrAGroupsNameIsNoTarget() {
        QCOMPARE(load("x,y,status\n1,2,done\n4,3,done\n", schema::table).data.target.name, "y");
        QCOMPARE(load("x,y,id\n1,2,101\n4,3,101\n2,5,102b\n", schema::records).data.target.name, "y");
    }

    void aCurveNamesTheColumnsThatItLeavesOut() {
        const std::string text = "a,b,site,c,y,y_err\n4,2,u,3,1,1\n2,5,v,1,2,1\n7,1,u,8,3,1\n";
        const LoadedData loaded = load(text, schema::surface);
        QVERIFY(warningsOf(loaded).contains("'b' and 'c' are left out") &&
                warningsOf(loaded).contains("give --x a,b,c."));
        QVERIFY(warningsOf(loaded).contains("'site' is left out"));
        QCOMPARE(loaded.offeredInputs, (Names{"a", "b", "c"}));
        QVERIFY(!warningsOf(selectData(parseTable(text, "t.csv"), {{"a"}}, schema::surface)).contains("left out"));
    }
};

QTEST_APPLESS_MAIN(TableColumnsTest)
#include "table_columns_test.moc"
