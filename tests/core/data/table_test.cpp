#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include <rapidcheck.h>

#include "core/data/tables/delimited_text.h"
#include "support/checks.h"
#include "ui/system/files.h"
#include "ui/system/table_file.h"

using namespace credence;

namespace {

LoadedData load(const std::string& text, const ColumnChoice& choice = {}, DataSchema shape = schema::curve) {
    return selectData(parseTable(text, "t.csv"), choice, shape);
}

}  // namespace

class TableTest : public Test {
    Q_OBJECT

private slots:
    void everySpellingGivesTheCleanTable_data() {
        QTest::addColumn<QByteArray>("text");
        const std::map<const char*, const char*> spellings{
            {"clean", "x,y\n0.5,-2\n1.25,1300.5\n3,4\n"},
            {"no header or last line end", "0.5,-2\n1.25,1300.5\n3,4"},
            {"decimal commas", "x;y\n0,5;-2\n1,25;1300,5\n3;4\n"},
            {"decimal commas, no header", "0,5;-2\n1,25;1300,5\n3;4\n"},
            {"quoted decimal commas", "x,y\n\"0,5\",-2\n\"1,25\",\"1.300,5\"\n3,4\n"},
            {"spaces and decimal commas", "x y\n0,5 -2,0\n1,25 1300,5\n3,0 4,0\n"},
            {"thousands", "x\ty\n.5\t(2)\n1.25\t1,300.5\n+3\t4e0\n"},
            {"typography", "x;y\n0,5;−2\n1,25;1\u202f300,5\n3;4\n"},
            {"old Mac line ends", "x,y\r0.5,-2\r1.25,1300.5\r3,4\r"},
            {"aligned, with units", "  time (s)   y\n  0.5   -2\n 1.25\t1300.5\n  3  4  \n"},
            {"comments", "# run 2, by hand\nx,y\n0.5,-2\n# pause\n1.25,1300.5\n3,4\n"},
            {"a header in a comment", "# x y\n0.5 -2\n1.25 1300.5\n3 4\n"},
            {"titles", "Pendulum, second run\n2021-03-04\n,\nx,y\n0.5,-2\n\n1.25,1300.5\n3,4\n,\n"},
            {"a row of units", "x,y\n(s),(m)\n0.5,-2\n1.25,1300.5\n3,4\n"},
            {"a declared separator", "sep=;\nx;y\n0.5;-2\n1.25;1300.5\n3;4\n"},
            {"trailing separators", "x,y,\n0.5,-2,\n1.25,1300.5,\n3,4,\n"},
            {"pandas", ",x,y\n0,0.5,-2\n1,1.25,1300.5\n2,3,4\n"},
            {"pandas without names", ",0,1\n0,0.5,-2\n1,1.25,1300.5\n2,3,4\n"},
            {"R", "\"x\" \"y\"\n\"1\" 0.5 -2\n\"2\" 1.25 1300.5\n\"3\" 3 4\n"},
            {"a note over two lines", "x,y,note\n0.5,-2,\"a,\n# b\"\n1.25,1300.5,ok\n3,4,\n"},
            {"missing values", "x,y\n#N/A,1\n0.5,-2\n7,nan\n1.25,1300.5\n?,N/a\n8\n3,4\n"},
        };
        for (const auto& [name, text] : spellings) {
            QTest::newRow(name) << QByteArray(text);
        }
    }

    void everySpellingGivesTheCleanTable() {
        QFETCH(QByteArray, text);
        const Dataset data = load(text.toStdString()).data;
        QCOMPARE(data.x(), (Numbers{0.5, 1.25, 3}));
        QCOMPARE(data.y(), (Numbers{-2, 1300.5, 4}));
    }

    void anyNumbersSurviveAnySeparator() {
        QVERIFY(rc::check([](std::vector<std::pair<int, int>> rows, std::uint8_t form) {
            rows.emplace_back(1, 1);
            const std::string separator = std::array{",", ";", "\t", "   ", "|"}[form % 5];
            std::string text = form % 3 == 0 ? "" : fmt::format("a{}b\n", separator);
            Numbers y;
            for (const auto& [a, b] : rows) {
                const std::string line = fmt::format("{:.4f}{}{:.4f}\n", a / 16.0, separator, y.emplace_back(b / 16.0));
                text += form % 2 == 0 && separator != "," ? replaced(line, ".", ",") : line;
            }
            RC_ASSERT(load(text).data.y() == y);
        }));
    }

    void oneColumnWithDecimalCommasStaysOne() {
        QCOMPARE(load("y\n1,5\n2\n-0,25\n", {}, schema::values).data.y(), (Numbers{1.5, 2, -0.25}));
        QCOMPARE(load("x,y\n1,5\n2,25\n").data.y(), (Numbers{5, 25}));
    }

    void datesBecomeYearsOfEqualLength() {
        const Numbers expected{2000 + 7368 / 365.2425, 2000 + 8029 / 365.2425};  // from the days since 1 January 2000
        for (const auto& [first, second] : {std::pair{"2020-03-04", "2021-12-25"},
                                            {"04/03/2020", "25/12/2021"},
                                            {"3/4/20", "12/25/21"},
                                            {"2020-3-4 0:0:0", "2021-12-25 0:0"},
                                            {"4.3.2020", "25.12.2021"},
                                            {"4 Mar 2020", "\"December 25, 2021\""},
                                            {"2020-03-03T19:00-05:00", "2021-12-25 1:30 pm +13:30"},
                                            {"2020-03-04T02:00:00+02:00", "2021/12/25 12:00 AM"}}) {
            QVERIFY2(near(load(fmt::format("day,y\n{},1\n{},2\n", first, second)).data.x(), expected, 1e-15), first);
        }
    }

    void twoDigitYearsStayTogether() {
        const auto read = [](const char* first, const char* second) {
            const Column days = load(fmt::format("day,y\n{},1\n{},2\n", first, second)).data.inputs.front();
            return days.textAt(0) + " " + days.textAt(1);
        };
        QCOMPARE(read("29.2.64", "1.1.72"), "1964-02-29 1972-01-01");
        QCOMPARE(read("31.12.99", "1.1.24"), "1999-12-31 2024-01-01");
        QCOMPARE(read("1.1.20", "1.1.60"), "2020-01-01 2060-01-01");
    }

    void quotedCellsKeepTheirQuotesSeparatorsAndLines() {
        QVERIFY(rc::check([] {
            const auto letters = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a\",; \n")));
            const std::string cell = "a" + *letters + "a";
            const CellGrid grid = splitCells("1,\"" + replaced(cell, "\"", "\"\"") + "\",2\n", ',', 9);
            RC_ASSERT(grid.rows() == 1U && grid.cell(0, 1) == cell && grid.cell(0, 2) == "2");
        }));
    }

    void columnsAreChosenByNameOrPosition() {
        const std::string text = "id,Höhe,v,v,note\n1,2,3,4,a\n5,6,7,8,b\n";
        QCOMPARE(load(text).data.target.name, "v (2)");
        QCOMPARE(load(text, {{"HÖHE"}, "1"}).data.x(), (Numbers{2, 6}));
        QCOMPARE(load(text, {{"4"}, ""}).data.y(), (Numbers{3, 7}));
        QCOMPARE(load("x,y,z\n1,NA,3\n4,5,NA\n7,8,9\n").skippedRows, 1U);
    }

    void faultsNameTheirLineAndText() {
        const std::map<std::string, QString> faults{{"x,y\n1,2\n\n3,oops\n4,5\n", "line 4: 'oops'"},
                                                    {"x,y\n1,oops\n2,3\n4,5\n", "line 2: 'oops'"},
                                                    {"x,y\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells"},
                                                    {"x,y\n1,2\n3,inf\n4,5\n", "'inf'"},
                                                    {"x,y\n1,1%2\n2,13%\n", "'1%2'"},
                                                    {"x,y\n10,130,1\n11,135,2\n", "line 2 has 3 cells"},
                                                    {"d,y\n03/04/2021,1\n05/06/2021,2\n", "ambiguous"},
                                                    {"d,y\n13/04/2021,1\n04/13/2021,2\n", "line 3"},
                                                    {"x\ty\n1\t1,234\n2\t2,345\n", "thousands"},
                                                    {"x,y\n1,\"2\n3,4\n", "quote on line 2"},
                                                    {"x,y\n1,a\n2,b\n", "line 2: 'a'"},
                                                    {"x,y\n", "no rows"},
                                                    {" \n", "empty"},
                                                    {"x,y\n1,NA\nNA,2\n", "Every row"},
                                                    {"x,y\n1,1e200\n", "1e100"}};
        for (const auto& fault : faults) {
            const QString message = errorFrom([&] { load(fault.first); });
            QVERIFY2(message.contains(fault.second) && message.contains("t.csv"),
                     qPrintable(fault.second + " in " + message));
        }
    }

    void limitsAreRefusedByName() {
        std::string tall;
        for (std::size_t row = 0; row < maxRows; ++row) {
            tall += "1,2\n";
        }
        QCOMPARE(parseTable(tall, "t").rows, maxRows);
        QVERIFY(errorFrom([&] { load(tall + "1,2\n"); }).contains("1,000,000"));
        QCOMPARE(parseTable(joined(std::vector<std::string>(4096, "1.5"), ","), "t").columns.size(), 4096U);
        QVERIFY(errorFrom([&] { load(joined(std::vector<std::string>(4097, "1.5"), ",")); }).contains("4,096"));
    }

    void filesAreDecodedOrRefused() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("t.csv").toStdString();
        const auto read = [&](std::string_view bytes) {
            writeAtomically(path, bytes);
            return readTable(path);
        };
        QCOMPARE(read(QByteArray(QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(u"ä\ty\n1\t2\n"))
                          .toStdString())
                     .columns[0]
                     .name,
                 "ä");
        QCOMPARE(read("\xef\xbb\xbfx,y\n1,2\n").columns[0].name, "x");
        QCOMPARE(read("\xe4,y\n1,2\n").warnings.size(), 1U);
        QCOMPARE(readTable(path, {.encoding = "windows-1251"}).columns[0].name, "д");
        QVERIFY(errorFrom([&] { readTable(path, {.encoding = "utf-8"}); }).contains("not valid utf-8"));
        QVERIFY(errorFrom([&] { readTable(path, {.encoding = "klingon"}); }).contains("'klingon'"));
        QVERIFY(errorFrom([&] { read({"PK\3\4\0\0", 6}); }).contains("not a text file"));
        QVERIFY(QFile::resize(QString::fromStdString(path), 257LL << 20));
        QVERIFY(errorFrom([&] { readTable(path); }).contains("256 MB"));
    }
};

QTEST_APPLESS_MAIN(TableTest)
#include "table_test.moc"
