#include "ui/system/workbook.h"

#include <QRegularExpression>

#include "core/base/option_names.h"
#include "core/data/tables/table_body.h"
#include "ui/system/workbook_formats.h"
#include "ui/system/workbook_parts.h"

namespace credence {

namespace {

/// A character that XML cannot hold is written as _x000D_.
std::string unescaped(const QString& text) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    if (!text.contains(u"_x")) {
        return text.toStdString();
    }
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        plain += text.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return plain.append(text.mid(done)).remove(QChar(0)).toStdString();
}

/// A string's runs, without the phonetic guides of East Asian text.
std::string textOfRuns(QXmlStreamReader& reader) {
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
    return unescaped(text);
}

class WorkbookReader {
public:
    explicit WorkbookReader(const std::string& path) : parts_(path) {
        const auto partOf = [](const std::vector<WorkbookParts::Link>& links, const QString& kind) {
            const auto link = std::ranges::find(links, kind, &WorkbookParts::Link::kind);
            return link == links.end() ? QString("?") : link->part;
        };
        const QString workbook = partOf(parts_.linksOf({}), "officeDocument");
        const std::vector<WorkbookParts::Link> links = parts_.linksOf(workbook);
        parts_.read(workbook, [&](const QXmlStreamReader& element) {
            const QXmlStreamAttributes attributes = element.attributes();
            from1904_ = from1904_ || attributes.value("date1904") == u"1" || attributes.value("date1904") == u"true";
            const auto id = std::ranges::find(attributes, QStringView(u"id"), &QXmlStreamAttribute::name);
            if (element.name() != u"sheet" || id == attributes.end() || attributes.value("state").endsWith(u"idden")) {
                return;
            }
            const auto link = std::ranges::find(links, id->value().toString(), &WorkbookParts::Link::id);
            names.push_back(unescaped(attributes.value("name").toString()));
            sheetParts_.push_back(link == links.end() ? "?" : link->part);
        });
        refuseIf(names.empty(), "it has no sheets, so it is not an .xlsx workbook.");
        parts_.read(partOf(links, "sharedStrings"), [&](QXmlStreamReader& element) {
            if (element.name() == u"si") {
                strings_.push_back(textOfRuns(element));
            }
        });
        readStyles(partOf(links, "styles"));
    }

    CellGrid cellsOf(std::size_t sheet, const ReadingRules& rules, std::size_t rowLimit) {
        const std::set<std::size_t> totals = rules.lastLine ? std::set<std::size_t>{} : totalsRows(sheetParts_[sheet]);
        CellGrid grid;
        std::size_t line = 0;
        std::size_t column = 0;
        parts_.read(sheetParts_[sheet], [&](QXmlStreamReader& element) {
            if (element.name() == u"row") {
                grid.endRow(line);
                line = std::max<std::size_t>(line + 1, element.attributes().value("r").toUInt());
                column = 0;
                if (grid.rows() >= rowLimit) {
                    throw InputError(worded("it has more than the limit of 1,000,000 rows. [--lines] reads a part."),
                                     ErrorCode::PastLimit);
                }
                if (totals.contains(line)) {
                    grid.notices.push_back(fmt::format("Left out row {}, which the workbook marks as a total.", line));
                }
            } else if (element.name() == u"c" && rules.reads(line) && !totals.contains(line)) {
                column = std::max(column + 1, columnOf(element.attributes().value("r")));
                addCell(grid, column, textOf(element, line, rules.decimal.value_or(DecimalMark::Point)));
            }
        });
        grid.endRow(line);
        return grid;
    }

    std::vector<std::string> names;

private:
    std::set<std::size_t> totalsRows(const QString& sheet) {
        std::set<std::size_t> rows;
        for (const WorkbookParts::Link& link : parts_.linksOf(sheet)) {
            parts_.read(link.kind == "table" ? link.part : "?", [&](const QXmlStreamReader& element) {
                if (element.name() == u"table" && element.attributes().value("totalsRowCount").toInt() > 0) {
                    static const QRegularExpression upToLastNumber(R"(.*\D)");
                    rows.insert(element.attributes().value("ref").toString().remove(upToLastNumber).toUInt());
                }
            });
        }
        return rows;
    }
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
        refuseIf(column > maxColumns, "it has more than the limit of 4,096 columns.", ErrorCode::PastLimit);
        // A shared string or a far column can make a small file very large.
        spent_ += text.size() + 4 * (column - grid.pendingCells());
        refuseIf(spent_ > WorkbookParts::maxBytes, "its cells come to more than the limit of 256 MB.",
                 ErrorCode::PastLimit);
        while (grid.pendingCells() + 1 < column) {
            grid.addCell({});
        }
        grid.addCell(text);
    }

    void readStyles(const QString& part) {
        std::map<int, QString> codes;
        parts_.read(part, [&](QXmlStreamReader& element) {
            if (element.name() == u"numFmt") {
                codes.emplace(element.attributes().value("numFmtId").toInt(),
                              element.attributes().value("formatCode").toString());
            }
            if (element.name() != u"cellXfs") {
                return;
            }
            for (; element.readNextStartElement(); element.skipCurrentElement()) {
                const int number = element.attributes().value("numFmtId").toInt();
                styles_.push_back(shownBy(number, codes[number]));
            }
        });
    }

    std::string textOf(QXmlStreamReader& cell, std::size_t line, DecimalMark mark) const {
        const QString type = cell.attributes().value("t").toString();
        const std::size_t style = cell.attributes().value("s").toUInt();
        std::string value;
        bool hasFormula = false;
        while (cell.readNextStartElement()) {
            hasFormula = hasFormula || cell.name() == u"f";
            if (cell.name() == u"v") {
                value = unescaped(cell.readElementText());
            } else if (cell.name() == u"is") {
                value = textOfRuns(cell);
            } else {
                cell.skipCurrentElement();
            }
        }
        if (hasFormula && value.empty() && type != "str") {
            return std::string(uncachedFormula);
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
        return cellText(*number, style < styles_.size() ? styles_[style] : Shown::Number, from1904_, mark);
    }

    WorkbookParts parts_;
    std::vector<QString> sheetParts_;
    std::vector<std::string> strings_;
    std::vector<Shown> styles_;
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
        throw InputError(unknownName("sheet", sheet, names), ErrorCode::UnknownName);
    }
    return position - 1;
}

}  // namespace

Worksheet readWorksheet(const std::string& path, const ReadingRules& rules, std::size_t rowLimit) {
    const std::string& sheet = rules.sheet;
    constexpr std::size_t mostTried = 16;
    WorkbookReader workbook(path);
    const std::size_t first = sheet.empty() ? 0 : positionOfSheet(workbook.names, sheet);
    Worksheet result{workbook.cellsOf(first, rules, rowLimit), workbook.names[first], workbook.names};
    const auto merit = [&](const CellGrid& cells) {
        if (cells.rows() < 2) {
            return 0;
        }
        return TableBody(cells, rules).numeric.empty() ? 1 : 2;
    };
    for (std::size_t next = 1;
         sheet.empty() && merit(result.cells) < 2 && next < std::min(workbook.names.size(), mostTried); ++next) {
        if (CellGrid cells = workbook.cellsOf(next, rules, rowLimit);
            merit(cells) > merit(result.cells) || result.cells.rows() == 0) {
            result = {std::move(cells), workbook.names[next], workbook.names};
        }
    }
    return result;
}

}  // namespace credence
