#include "ui/system/workbook.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

#include "ui/system/workbook_parts.h"

namespace credence {

namespace {

/// A string's runs, without the phonetic guides of East Asian text.
std::string runsOf(QXmlStreamReader& reader) {
    QString text;
    for (int depth = 1; depth > 0 && !reader.atEnd();) {
        if (reader.readNext() != QXmlStreamReader::StartElement) {
            depth -= reader.isEndElement() ? 1 : 0;
        } else if (reader.name() == u"t") {
            text += reader.readElementText();
        } else if (reader.name() == u"rPh") {
            reader.skipCurrentElement();
        } else {
            ++depth;
        }
    }
    return text.toStdString();
}

/// ECMA-376, part 1, 18.8.30. A time of day alone stays a number.
bool isDateFormat(int number, QString code) {
    static const QRegularExpression literal(R"("[^"]*"|\[[^\]]*\]|\\.|_.|\*.)");
    static const QRegularExpression datePart("[yd]|mmm", QRegularExpression::CaseInsensitiveOption);
    const bool builtIn = (number >= 14 && number <= 17) || number == 22 || (number >= 27 && number <= 31) ||
                         number == 36 || (number >= 50 && number <= 58);
    return code.isEmpty() ? builtIn : code.remove(literal).contains(datePart);
}

class WorkbookReader {
public:
    explicit WorkbookReader(const std::string& path) : parts_(path) {
        std::map<QString, QString> targets;
        parts_.read("xl/_rels/workbook.xml.rels", [&](const QXmlStreamReader& element) {
            const QString target = element.attributes().value("Target").toString();
            targets[element.attributes().value("Id").toString()] =
                target.startsWith('/') ? target.mid(1) : "xl/" + target;
        });
        parts_.read("xl/workbook.xml", [&](const QXmlStreamReader& element) {
            const QXmlStreamAttributes attributes = element.attributes();
            from1904_ = from1904_ || attributes.value("date1904") == u"1" || attributes.value("date1904") == u"true";
            const auto link = std::ranges::find(attributes, QStringView(u"id"), &QXmlStreamAttribute::name);
            if (element.name() != u"sheet" || link == attributes.end() ||
                attributes.value("state").endsWith(u"idden")) {
                return;
            }
            names.push_back(attributes.value("name").toString().toStdString());
            sheetParts_.push_back(targets[link->value().toString()]);
        });
        refuseIf(names.empty(), "it has no sheets, so it is not an .xlsx workbook.");
        parts_.read("xl/sharedStrings.xml", [&](QXmlStreamReader& element) {
            if (element.name() == u"si") {
                strings_.push_back(runsOf(element));
            }
        });
        readStyles();
    }

    CellGrid cellsOf(std::size_t sheet, std::size_t rowLimit) {
        CellGrid grid;
        std::size_t line = 0;
        std::size_t column = 0;
        parts_.read(sheetParts_[sheet], [&](QXmlStreamReader& element) {
            if (element.name() == u"row") {
                grid.endRow(line);
                line = std::max<std::size_t>(line + 1, element.attributes().value("r").toUInt());
                column = 0;
                refuseIf(grid.rows() >= rowLimit, "it has more than the limit of 1,000,000 rows.");
            } else if (element.name() == u"c") {
                column = std::max(column + 1, columnOf(element.attributes().value("r")));
                addCell(grid, column, textOf(element, line));
            }
        });
        grid.endRow(line);
        return grid;
    }

    std::vector<std::string> names;

private:
    /// From 1; 0 if the reference has no letters.
    static std::size_t columnOf(QStringView reference) {
        std::size_t column = 0;
        for (const QChar letter : reference.left(4)) {
            if (letter >= 'A' && letter <= 'Z') {
                column = 26 * column + (letter.unicode() - 'A' + 1);
            }
        }
        return column;
    }

    void addCell(CellGrid& grid, std::size_t column, const std::string& text) {
        if (text.empty()) {
            return;
        }
        refuseIf(column > maxColumns, "it has more than the limit of 4,096 columns.");
        // A shared string or a far column can make a small file very large.
        spent_ += text.size() + 4 * (column - grid.pendingCells());
        refuseIf(spent_ > WorkbookParts::maxBytes, "its cells come to more than the limit of 256 MB.");
        while (grid.pendingCells() + 1 < column) {
            grid.addCell({});
        }
        grid.addCell(text);
    }

    void readStyles() {
        std::map<int, QString> codes;
        parts_.read("xl/styles.xml", [&](QXmlStreamReader& element) {
            if (element.name() == u"numFmt") {
                codes.emplace(element.attributes().value("numFmtId").toInt(),
                              element.attributes().value("formatCode").toString());
            }
            if (element.name() != u"cellXfs") {
                return;
            }
            for (; element.readNextStartElement(); element.skipCurrentElement()) {
                const int number = element.attributes().value("numFmtId").toInt();
                showsDate_.push_back(isDateFormat(number, codes[number]));
            }
        });
    }

    std::string textOf(QXmlStreamReader& cell, std::size_t line) const {
        const QString type = cell.attributes().value("t").toString();
        const std::size_t style = cell.attributes().value("s").toUInt();
        std::string value;
        bool hasFormula = false;
        while (cell.readNextStartElement()) {
            hasFormula = hasFormula || cell.name() == u"f";
            if (cell.name() == u"v") {
                value = cell.readElementText().toStdString();
            } else if (cell.name() == u"is") {
                value = runsOf(cell);
            } else {
                cell.skipCurrentElement();
            }
        }
        if (hasFormula && value.empty() && type != "str") {
            throw InputError(fmt::format(
                "row {} has a formula with no stored value. Open the file in a spreadsheet and save it again.", line));
        }
        const std::optional<double> number = parseNumber(value);
        if (type == "s" && number && *number >= 0 && *number < static_cast<double>(strings_.size())) {
            return strings_[static_cast<std::size_t>(*number)];
        }
        if (type == "s" && !value.empty()) {
            throw InputError(fmt::format("row {} refers to text that the file lacks.", line));
        }
        if (type == "b" && number) {
            return *number == 0 ? "FALSE" : "TRUE";
        }
        if (!number || (!type.isEmpty() && type != "n")) {
            return value;
        }
        return style < showsDate_.size() && showsDate_[style] && *number >= 0 && *number < 2.9e6 ? dateText(*number)
                                                                                                 : plainNumber(*number);
    }

    /// The 1900 system counts a 29 February that never was.
    std::string dateText(double days) const {
        const QDate origin = from1904_ ? QDate(1904, 1, 1) : QDate(1899, 12, days < 61 ? 31 : 30);
        const QDateTime moment = origin.startOfDay(QTimeZone::utc()).addSecs(std::llround(days * 86400));
        return moment.toString(moment.time() == QTime(0, 0) ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss").toStdString();
    }

    /// Never like 1.234, which a text table could mean as a thousand and more.
    static std::string plainNumber(double number) {
        const std::string text = fmt::format("{}", number);
        return text.size() > 4 && text[text.size() - 4] == '.' && text.find('e') == std::string::npos &&
                       std::abs(number) >= 1
                   ? text + "0"
                   : text;
    }

    WorkbookParts parts_;
    std::vector<QString> sheetParts_;
    std::vector<std::string> strings_;
    std::vector<bool> showsDate_;  // by style
    bool from1904_ = false;
    std::size_t spent_ = 0;
};

std::size_t positionOfSheet(const std::vector<std::string>& names, const std::string& sheet) {
    const auto named = std::ranges::find_if(names, [&](const std::string& name) {
        return QString::fromStdString(name).compare(QString::fromStdString(sheet), Qt::CaseInsensitive) == 0;
    });
    if (named != names.end()) {
        return named - names.begin();
    }
    const std::size_t position = QString::fromStdString(sheet).toUInt();
    if (position < 1 || position > names.size()) {
        throw InputError(unknownName("sheet", sheet, names));
    }
    return position - 1;
}

}  // namespace

Worksheet readWorksheet(const std::string& path, const std::string& sheet, std::size_t rowLimit) {
    constexpr std::size_t mostTried = 16;
    WorkbookReader workbook(path);
    const std::size_t first = sheet.empty() ? 0 : positionOfSheet(workbook.names, sheet);
    Worksheet result{workbook.cellsOf(first, rowLimit), workbook.names[first], workbook.names};
    for (std::size_t next = 1;
         sheet.empty() && result.cells.rows() < 2 && next < std::min(workbook.names.size(), mostTried); ++next) {
        if (CellGrid cells = workbook.cellsOf(next, rowLimit); cells.rows() > result.cells.rows()) {
            result = {std::move(cells), workbook.names[next], workbook.names};
        }
    }
    return result;
}

}  // namespace credence
