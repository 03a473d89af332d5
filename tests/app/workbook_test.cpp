#include "support/checks.h"
#include "support/command_line.h"
#include "ui/system/files.h"
#include "ui/system/table_file.h"

using namespace credence;

/// Workbooks come from openpyxl, or are put together part by part where it cannot write them.
class WorkbookTest : public Test, CommandLine {
    Q_OBJECT

    void python(const QString& code) const { QVERIFY(!outputOf(CREDENCE_PYTHON, {"-c", code}).startsWith("failed")); }

    void writeSheet(const QString& rowsInPython) const {
        python(
            "import zipfile; z = zipfile.ZipFile('b.xlsx', 'w', zipfile.ZIP_DEFLATED, compresslevel=1)\n"
            "z.writestr('_rels/.rels', '<R><R Type=\"t/officeDocument\" Target=\"b/main.xml\"/></R>')\n"
            "z.writestr('b/main.xml', '<workbook xmlns:r=\"r\"><sheet name=\"S\" r:id=\"1\"/></workbook>')\n"
            "z.writestr('b/_rels/main.xml.rels', '<R><R Id=\"1\" Target=\"/xl/s.xml\"/>'\n"
            "  '<R Type=\"t/sharedStrings\" Target=\"../my%20words.xml\"/><R Type=\"t/styles\" "
            "Target=\"looks.xml\"/></R>')\n"
            "z.writestr('my words.xml', '<sst><si><t>' + 'a' * 1000000 + "
            "'</t></si><si><t>a_x000D__x000A_b</t></si></sst>')\n"
            "z.writestr('b/looks.xml', '<s><cellXfs>' + ''.join('<xf numFmtId=\"%d\"/>' % n for n in (0, 71, 81, 20, "
            "22)) + '</cellXfs></s>')\n"
            "z.writestr('xl/s.xml', '<w>' + " +
            rowsInPython + " + '</w>'); z.close()");
    }

private slots:
    void aWorkbookGivesWhatItsTextTableGives() {
        writeAtomically(folder_.filePath("t.csv").toStdString(),
                        "Tag,Höhe\n2021-03-04,1.234\n2021-06-01 12:00,NA\n2022-01-31,-0.5\n2022-02-01,3e-9\n");
        for (const char* epoch : {"WINDOWS_EPOCH", "MAC_EPOCH"}) {
            python(QString("import openpyxl as o; from datetime import datetime as d; b = o.Workbook(); b.epoch = "
                           "o.utils.datetime.%1\n"
                           "s = b.create_sheet('Daten'); b.create_sheet('Other').append([1])\n"
                           "for r in [['A title'], [], [None, 'Tag', 'H\\xf6he'], [None, d(2021, 3, 4), 1.234], [None, "
                           "d(2021, 6, 1, 12), '#N/A'], [], [None, d(2022, 1, 31), -0.5], [None, d(2022, 2, 1), "
                           "3e-9]]: s.append(r)\n"
                           "s['C4'].number_format = '0.0 \"days\"'; b.save('a.xlsx')")
                       .arg(epoch));
            for (const char* choice : {"", "--sheet daten", "--sheet 2"}) {
                QCOMPARE(run(QString("eval a.xlsx ") + choice).json()["results"].toObject(),
                         run("eval t.csv").json()["results"].toObject());
            }
        }
        QVERIFY(run("eval a.xlsx").error.contains("--sheet") &&
                run("eval a.xlsx --sheet Datn").error.contains("'Daten'"));
    }

    void inlineStringsAndStoredFormulasAreRead() {
        writeSheet(
            "'<row><c t=\"inlineStr\"><is><r><t>ti</t></r><r><t>me</t></r><rPh><t>x</t></rPh></is></c><c "
            "t=\"str\"><f>A</f><v>y</v></c></row><row><c><v>1</v></c><c><f>A2*7</f><v>7</v></c></row>'");
        const QString text = run("inspect b.xlsx").out;
        QVERIFY2(text.contains("Input:  time\n") && text.contains("from 7 to 7"), qPrintable(text));
    }

    void datesAndTimesKeepTheirRangeAndPrecision() {
        // In the order of the styles: 1878-01-01, 2021-01-01, 18:00, and a quarter of a second into 2021.
        const std::array<double, 4> serials{-8033, 44197, 0.75, 44197 + 0.25 / 86400};
        const auto afterDays = [](double days) { return 2000 + days / 365.2425; };
        const Numbers expected{afterDays(-44559), afterDays(7671), 18, afterDays(7671 + 0.25 / 86400)};
        std::string cells;
        for (std::size_t i = 0; i < serials.size(); ++i) {
            cells += fmt::format(R"(<c s="{}"><v>{}</v></c>)", i + 1, serials.at(i));
        }
        writeSheet(QString::fromStdString(R"('<row>' + '<c t="s"><v>1</v></c>' * 5 + '</row><row>)" + cells +
                                          "<c><f>A1</f></c></row>'"));
        const Table table = readTable(folder_.filePath("b.xlsx").toStdString());
        QCOMPARE(table.columns.at(0).name, "a b");
        for (std::size_t i = 0; i < serials.size(); ++i) {
            QVERIFY(near(table.columns.at(i).values.at(0), expected[i], 1e-15));
        }
        QCOMPARE(run("inspect b.xlsx --x 1 --y 2").status, 0);
    }

    void aDeclaredTotalIsLeftOut() {
        python(
            "import openpyxl as o; b = o.Workbook(); s = b.active\n"
            "for r in [['x', 'y'], [1, 2], [3, 4], [2, 3]]: s.append(r)\n"
            "s.add_table(o.worksheet.table.Table(displayName='T', ref='A1:B4', totalsRowCount=1)); b.save('a.xlsx')");
        const Reply reply = run("inspect a.xlsx");
        QVERIFY(reply.out.contains("2 rows kept") && reply.error.contains("row 4"));
        QVERIFY(run("inspect a.xlsx --lines 1:4").out.contains("3 rows kept"));
    }

    void faultsAndBombsAreRefusedByName() {
        const std::map<QString, QString> faults{{"'<row><c><v>1</v></c><c><f>1</f></c></row>'", "no stored value"},
                                                {"'<row><c t=\"s\"><v>9</v></c></row>'", "lacks"},
                                                {"'<row>'", "damaged"},
                                                {"' ' * 270_000_000", "256 MB"},
                                                {"'<row><c t=\"s\"><v>0</v></c></row>' * 9999", "256 MB"},
                                                {"'<row><c r=\"XFD1\"><v>1</v></c></row>'", "4,096"}};
        for (const auto& [rows, words] : faults) {
            writeSheet(rows);
            const Reply reply = run("eval b.xlsx");
            QVERIFY2(reply.status == 2 && reply.error.contains(words), qPrintable(rows + reply.error));
        }
    }
};

QTEST_GUILESS_MAIN(WorkbookTest)
#include "workbook_test.moc"
