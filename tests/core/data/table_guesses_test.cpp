#include <QRegularExpression>

#include <rapidcheck.h>

#include "core/data/tables/table.h"
#include "support/checks.h"

using namespace credence;

namespace {

using Typed = std::map<std::string, std::string>;

LoadedData load(const std::string& text, const Typed& rules = {}, const ColumnChoice& choice = {},
                DataSchema shape = schema::curve) {
    return selectData(parseTable(text, "t.csv", ReadingRules::parse(rules)), choice, shape);
}

}  // namespace

/// What the reader works out for itself, what it says of that, and how it is overruled.
class TableGuessesTest : public Test {
    Q_OBJECT

private slots:
    void aFirstRowWithoutANumberDoesNotBecomeTheNamesInSilence() {
        const auto under = [](const std::string& row) {
            return parseTable("hours,site\n" + row + "\n2.5,east\n7,south\n4,east\n", "t.csv", {});
        };
        for (const char* row : {"<5,north", "about 3,east"}) {
            QCOMPARE(namesOf(under(row).columns), splitList("hours,site"));
            QCOMPARE(under(row).rows, 4);
        }
        QVERIFY(joined(under("about 3,north").warnings, " ").find("Line 2") != std::string::npos);
    }

    void onlyTheDataAreRead_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("notice");  // empty for none at all
        const std::string rows = "10,130\n11,135\n13,137\n14,141\n";
        const auto add = [](const char* name, const std::string& text, const char* target, const char* notice = "") {
            QTest::newRow(name) << QByteArray::fromStdString(text) << target << notice;
        };
        add("spaces before three digits", "a b\n" + replaced(rows, ",", " "), "b");
        add("the same without names", replaced(rows, ",", " "), "Column 2", "--separator none");
        add("R's names", "\"a\" \"b\"\n\"p q\" 10 130\n\"r\" 11 135\n\"s\" 13 137\n\"t\" 14 141\n", "b");
        add("R's subset", "\"a\",\"b\"\n\"30\",10,130\n\"34\",11,135\n\"8\",13,137\n\"9\",14,141\n", "b",
            "row numbers");
        add("bare units", "t,v\ns,km/h\n" + rows, "v (km/h)");
        add("units with a dash", "t,v\n-,[m]\n" + rows, "v [m]");
        add("a broken name", "t,mean\n,speed\n" + rows, "mean speed");
        add("merged", "t,2020,,2021,\n,low,high,low,high\n10,1,2,3,130\n11,1,2,3,135\n13,1,2,3,137\n14,1,2,3,141\n",
            "2021 high", "'2021 low' are left out");
        add("years", "land,2000,2010\na,10,130\nb,11,135\nc,13,137\nd,14,141\n", "2010", "line 1");
        add("months", "land,2020-01,2020-02\na,10,130\nb,11,135\nc,13,137\nd,14,141\n", "2020-02", "line 1");
        add("settings above", "rate,100\n\na,b\n" + rows, "b", "line 1");
        add("the header again", "Run\na,b\n10,130\n11,135\n\nRun\na,b\n13,137\n14,141\n", "b");
        add("Markdown", "```\n| a | b |\n|---|--:|\n| 10 | 130 |\n| 11 | 135 |\n| 13 | 137 |\n| 14 | 141 |\n```\n",
            "b");
        add("a note", "a,b\n" + rows + "Source: Smith, Jones, 2020\n", "b", "line 6");
        add("notes apart", "a,b\n" + rows + "\nRevised,in spring\nBy,us\n", "b", "2 lines");
        add("a total", "a,b\n" + rows + "Total,543\n", "b", "line 6");
        add("an unnamed total", "a,b\n" + rows + "48,543\n", "b", "total");
        add("a total first", "n,a,b\nWorld,48,543\np,10,130\nq,11,135\nr,13,137\ns,14,141\n", "b", "line 2");
        add("subtotals",
            "n,a,b\np,10,130\nq,11,135\nEast total,21,265\nr,13,137\ns,14,141\nWest total,27,278\nGrand Total,48,543\n",
            "b", "3 lines");
        add("a firm called Total", "n,a,b\nTotal,10,130\nq,11,135\nr,13,137\ns,14,141\n", "b");
        add("labels with #", "n,a,b\np,10,130\n#1 q,11,135\nr,13,137\ns,14,141\n", "b", "line 3");
        add("colours", "n,a,b\n#f00,10,130\n#0f0,11,135\n#00f,13,137\n#fff,14,141\n", "b");
        add("a row struck out", "a,b\n#9,120\n" + rows + "# 15,150\n#a remark\n", "b", "2 lines, from line 2");
        add("names after #", "#a,b\n" + rows, "b");
        add("every missing mark", "a,b\n" + rows + "1,.\n2,null\n3,***\n4,#DIV/0!\n5,—\n", "b", "5 rows.*column 'b'");
        add("sparse remarks", "a b note\n10 130\n11 135 odd\n13 137\n14 141\n", "b");
        add("currencies", "a,b\n$10,130 €\n$11,135 €\n$ 13,137€\n$14,141 €\n", "b");
        add("per cent", "a,b\n1000%,130\n1100 %,135\n1300%,137\n1400%,141\n", "b");
        add("times", "a,b\n10:0,130\n11:00:00,135\n1:00 pm,137\n14:00,141\n", "b");
    }

    void onlyTheDataAreRead() {
        QFETCH(QByteArray, text);
        QFETCH(QString, target);
        QFETCH(QString, notice);
        const LoadedData loaded = load(text.toStdString());
        QCOMPARE(loaded.data.x(), (Numbers{10, 11, 13, 14}));
        QCOMPARE(loaded.data.y(), (Numbers{130, 135, 137, 141}));
        QCOMPARE(loaded.data.target.name, target.toStdString());
        QVERIFY2(notice.isEmpty() ? loaded.warnings.empty() : warningsOf(loaded).contains(QRegularExpression(notice)),
                 qPrintable(warningsOf(loaded)));
    }

    void noRowOfNumbersGoesWithoutANotice() {
        QVERIFY(rc::check([] {
            const auto cell =
                rc::gen::element<std::string>("1", "2", "3", "6", "2000", "2010", "0.5", "NA", "Total", "#4");
            std::string text = "a,b\n7,8\n";
            std::size_t numeric = 1;
            for (int row = *rc::gen::inRange(0, 9); row > 0; --row) {
                const std::string first = *cell;
                const std::string second = *cell;
                text += fmt::format("{},{}\n", first, second);
                numeric += parseNumber(first) && parseNumber(second) ? 1 : 0;
            }
            LoadedData loaded;
            const bool refused = !errorFrom([&] { loaded = load(text); }).isEmpty();
            RC_ASSERT(refused || loaded.data.size() == numeric || !loaded.warnings.empty());
        }));
    }

    void marksAreSettledByTheUsedColumns() {
        const std::string counts = "year;n\n2000;900\n2001;1.040\n";
        QCOMPARE(load(counts).data.y(), (Numbers{900, 1040}));
        QVERIFY(warningsOf(load(counts)).contains("--decimal") && load(counts, {{"decimal", ","}}).warnings.empty());
        QCOMPARE(load(counts, {{"decimal", "."}}).data.y(), (Numbers{900, 1.04}));

        const std::string text = "x,y,pick\n1.250,16.262,\"2,4\"\n1.375,16.875,\"3,5\"\n";
        QCOMPARE(load(text, {}, {{"x"}, "y"}).data.x(), (Numbers{1.25, 1.375}));
        QCOMPARE(load(text, {}, {{"x"}, "pick"}).data.x(), (Numbers{1250, 1375}));
        QVERIFY(warningsOf(load(text, {}, {{"x"}, "pick"})).contains("thousands"));
        QCOMPARE(load("y\n1 234\n12 345\n", {}, {}, schema::values).data.y(), (Numbers{1234, 12345}));
    }

    void anEmptyTargetAndSerialDatesArePointedOut() {
        QVERIFY(warningsOf(load("x,z,y\n1,2,\n3,5,\n")).contains("'y' is empty"));
        QVERIFY(warningsOf(load("Date,y\n44197,2\n44198,5\n")).contains("format them as dates"));
    }

    void anUnnamedIndexOfYearsIsAnInput() { QCOMPARE(load(",flow\n1878,3\n1880,4\n").data.x(), (Numbers{1878, 1880})); }

    void codesForMissingArePointedOutAndCanBeDeclared() {
        const std::string text = "x,y\n1,5\n2,-999.0\n3,7\n4,6\n";
        QVERIFY(load(text).data.y() == (Numbers{5, 7, 6}) && warningsOf(load(text)).contains("-999 in column 'y'"));
        QCOMPARE(load(text, {{"missing", "NA"}}).data.y(), (Numbers{5, -999, 7, 6}));
        QCOMPARE(load(text, {}, {}, schema::records).data.y(), (Numbers{5, Column::missing, 7, 6}));
        const LoadedData prices = load("x,y\n1,25\n2,999\n3,40\n");
        QVERIFY(prices.data.size() == 3 && warningsOf(prices).contains("--missing=999"));
        QCOMPARE(load(text, {{"missing", "-999"}}).data.y(), (Numbers{5, 7, 6}));
        QVERIFY(load("x,y\n1,5\n2,999\n3,1700\n").warnings.empty());
        QVERIFY(errorFrom([&] { load(text + "5,NA\n", {{"missing", "-999"}}); }).contains("'NA'"));
    }

    void aColumnInTwoUnitsIsRefused() {
        QVERIFY(errorFrom([] { load("x,y\n1,$5\n4,7 €\n"); }).contains("one unit"));
        QVERIFY(errorFrom([] { load("x,y\n1,12%\n4,15\n"); }).contains("one unit"));
        QCOMPARE(load("x,y\n1,12%\n4,0.15\n").data.y(), (Numbers{0.12, 0.15}));
    }

    void aCategoryCalledNaStays() {
        const auto rows = [](const std::string& text, const Typed& rules = {}) {
            return load(text, rules, {}, schema::table).data.size();
        };
        QCOMPARE(rows("where,y\nEU,1\nNA,2\nAS,3\nEU,4\n"), 4U);
        QCOMPARE(rows("sex,y\nmale,1\nNA,2\nfemale,3\n"), 2U);
        QCOMPARE(rows("sex,y\nmale,1\nNA,2\nfemale,3\n", {{"missing", ""}}), 3U);
    }

    void aMostlyEmptyColumnCostsNoRows() {
        for (const char* text : {"u,remarks,y\n1,,2\n4,odd,3\n2,,5\n", "u,y,remarks\n1,2,\n4,3,odd\n2,5,\n"}) {
            const LoadedData loaded = load(text, {}, {}, schema::table);
            QVERIFY(loaded.data.y() == (Numbers{2, 3, 5}) && warningsOf(loaded).contains("'remarks'"));
        }
    }

    void aNameOfSeveralLinesAnswersToEach() {
        const std::string text = "Day,Gas,trend\n,,adjusted\n,[ppm],[ppm]\n1,2,3\n4,5,6\n";
        QCOMPARE(load(text, {}, {{"day"}, "Gas"}).data.y(), (Numbers{2, 5}));
        QCOMPARE(load(text, {}, {{"day"}, "trend adjusted"}).data.y(), (Numbers{3, 6}));
    }

    void everyGuessCanBeOverruled() {
        QCOMPARE(load("2000,2010\n1,2\n3,4\n", {{"header", "0"}}).data.y(), (Numbers{2010, 2, 4}));
        QCOMPARE(load("5,6\n1,2\n3,4\n", {{"header", "1"}}).data.target.name, "6");
        QCOMPARE(load("# a b\n# made today\n1 2\n3 4\n", {{"header", "1"}}).data.target.name, "b");
        QCOMPARE(load("a:b\n1:20\n3:40\n", {{"separator", ":"}}).data.y(), (Numbers{20, 40}));
        QCOMPARE(load("1 234\n2 345\n", {{"separator", "none"}}, {}, schema::values).data.y(), (Numbers{1234, 2345}));
        const std::string text = "a,b\n1,2\n2,3\n3,4\n4,5\n10,14\n\"torn";
        QCOMPARE(load(text, {{"lines", ":6"}}).data.size(), 5U);
        const Dataset part = load(text, {{"lines", "3:4"}}).data;
        QVERIFY(part.y() == (Numbers{3, 4}) && part.target.name == "b");
        for (const Typed& bad : {Typed{{"lines", "4"}},
                                 {{"lines", "4:2"}},
                                 {{"header", "-1"}},
                                 {{"header", "9"}},
                                 {{"decimal", ";"}},
                                 {{"separator", "ab"}}}) {
            QVERIFY(errorFrom([&] {
                        load("a,b\n1,2\n", bad);
                    }).contains(QString::fromStdString("--" + bad.begin()->first)));
        }
    }
};

QTEST_APPLESS_MAIN(TableGuessesTest)
#include "table_guesses_test.moc"
