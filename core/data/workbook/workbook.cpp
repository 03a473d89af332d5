#include "core/data/workbook/workbook.h"

#include <charconv>

#include "core/base/json.h"
#include "core/base/option_names.h"
#include "core/data/tables/table_body.h"
#include "core/data/tables/text_column.h"
#include "core/data/workbook/workbook_formats.h"

namespace credence {
namespace {

/// 0 unless the text begins with a whole number.
std::size_t leadingCount(std::string_view text, int base = 10) {
    std::size_t count = 0;
    std::from_chars(text.data(), text.data() + text.size(), count, base);
    return count;
}

/// A character that XML cannot hold is written as _x000D_.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (auto at = text.find("_x"); at != std::string_view::npos; at = text.find("_x")) {
        const bool isEscape = text.find_first_not_of("0123456789abcdefABCDEF", at + 2) == at + 6 && text[at + 6] == '_';
        plain += text.substr(0, isEscape ? at : at + 1);
        if (const std::size_t code = isEscape ? leadingCount(text.substr(at + 2, 4), 16) : 0; code > 0) {
            plain +=
                code < 0x80
                    ? std::string(1, static_cast<char>(code))
                    : Json::parse(fmt::format(R"("\u{:04x}")", code >> 11U == 0x1B ? 0xFFFD : code)).get<std::string>();
        }
        text.remove_prefix(at + (isEscape ? 7 : 1));
    }
    return plain.append(text);
}

/// Joins a string's runs, without the phonetic guides of East Asian text.
struct TextRuns {
    void start(const XmlElement& element) { isPhonetic = isPhonetic || element.name == "rPh"; }

    void end(std::string_view name, std::string_view content) {
        isPhonetic = isPhonetic && name != "rPh";
        if (name == "t" && !isPhonetic) {
            text += content;
        }
    }

    std::string text;
    bool isPhonetic = false;
};

struct WorkbookCell {
    std::string type;
    std::size_t style = 0;
    bool hasFormula = false;
    TextRuns value;
};

class WorkbookReader {
public:
    explicit WorkbookReader(const WorkbookParts& parts) : parts_(parts) {
        const auto partOf = [](const std::vector<WorkbookLink>& links, const std::string& kind) {
            const auto link = std::ranges::find(links, kind, &WorkbookLink::kind);
            return link == links.end() ? std::string("?") : link->part;
        };
        const std::string workbook = partOf(linksOf(parts, {}), "officeDocument");
        const std::vector<WorkbookLink> links = linksOf(parts, workbook);
        parts(workbook, {.start = [&](const XmlElement& element) {
                  from1904_ =
                      from1904_ || element.attribute("date1904") == "1" || element.attribute("date1904") == "true";
                  if (element.name != "sheet" || element.attribute("id").empty() ||
                      element.attribute("state").ends_with("idden")) {
                      return;
                  }
                  const auto link = std::ranges::find(links, element.attribute("id"), &WorkbookLink::id);
                  names.push_back(unescaped(element.attribute("name")));
                  sheetParts_.push_back(link == links.end() ? "?" : link->part);
              }});
        refuseIf(names.empty(), "it has no sheets, so it is not an .xlsx workbook.");
        readStrings(partOf(links, "sharedStrings"));
        readStyles(partOf(links, "styles"));
    }

    CellGrid cellsOf(std::size_t sheet, const ReadingRules& rules, std::size_t rowLimit) {
        const std::set<std::size_t> totals = rules.lastLine ? std::set<std::size_t>{} : totalsRows(sheetParts_[sheet]);
        CellGrid grid;
        std::size_t line = 0;
        std::size_t column = 0;
        WorkbookCell cell;
        const auto start = [&](const XmlElement& element) {
            cell.value.start(element);
            cell.hasFormula = cell.hasFormula || element.name == "f";
            if (element.name == "c") {
                column = std::max(column + 1, columnOf(element.attribute("r")));
                cell = {.type = std::string(element.attribute("t")), .style = leadingCount(element.attribute("s"))};
            } else if (element.name == "row") {
                grid.endRow(line);
                line = std::max(line + 1, leadingCount(element.attribute("r")));
                column = 0;
                if (grid.rows() >= rowLimit) {
                    throw InputError(worded("it has more than the limit of 1,000,000 rows. [--lines] reads a part."),
                                     ErrorCode::PastLimit);
                }
                if (totals.contains(line)) {
                    grid.notices.push_back(fmt::format("Left out row {}, which the workbook marks as a total.", line));
                }
            }
        };
        const auto end = [&](std::string_view name, std::string_view text) {
            cell.value.end(name == "v" ? "t" : name, text);
            if (name == "c" && rules.reads(line) && !totals.contains(line)) {
                addCell(grid, column, textOf(cell, line, rules.decimal.value_or(DecimalMark::Point)));
            }
        };
        parts_(sheetParts_[sheet], {start, end});
        grid.endRow(line);
        return grid;
    }

    std::vector<std::string> names;

private:
    std::set<std::size_t> totalsRows(const std::string& sheet) const {
        std::set<std::size_t> rows;
        for (const WorkbookLink& link : linksOf(parts_, sheet)) {
            parts_(link.kind == "table" ? link.part : "?", {.start = [&](const XmlElement& element) {
                       if (element.name == "table" && leadingCount(element.attribute("totalsRowCount")) > 0) {
                           const std::string_view range = element.attribute("ref");
                           rows.insert(leadingCount(range.substr(range.find_last_not_of("0123456789") + 1)));
                       }
                   }});
        }
        return rows;
    }

    /// From 1; 0 if the reference has no letters.
    static std::size_t columnOf(std::string_view reference) {
        std::size_t column = 0;
        for (const char letter : reference.substr(0, 4)) {
            if (letter >= 'A' && letter <= 'Z') {
                column = 26 * column + (letter - 'A' + 1);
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
        refuseIf(spent_ > maxWorkbookBytes, "its cells come to more than the limit of 256 MB.", ErrorCode::PastLimit);
        while (grid.pendingCells() + 1 < column) {
            grid.addCell({});
        }
        grid.addCell(text);
    }

    void readStrings(const std::string& part) {
        TextRuns runs;
        parts_(part, {[&](const XmlElement& element) { runs.start(element); },
                      [&](std::string_view name, std::string_view text) {
                          runs.end(name, text);
                          if (name == "si") {
                              strings_.push_back(unescaped(std::exchange(runs.text, {})));
                          }
                      }});
    }

    void readStyles(const std::string& part) {
        std::map<int, std::string> codes;
        bool inCellStyles = false;
        const auto start = [&](const XmlElement& element) {
            const auto number = static_cast<int>(leadingCount(element.attribute("numFmtId")));
            inCellStyles = inCellStyles || element.name == "cellXfs";
            if (element.name == "numFmt") {
                codes.emplace(number, element.attribute("formatCode"));
            } else if (element.name == "xf" && inCellStyles) {
                styles_.push_back(shownBy(number, codes[number]));
            }
        };
        parts_(part, {start, [&](std::string_view name, std::string_view /*text*/) {
                          inCellStyles = inCellStyles && name != "cellXfs";
                      }});
    }

    std::string textOf(const WorkbookCell& cell, std::size_t line, DecimalMark mark) const {
        const std::string& type = cell.type;
        std::string value = unescaped(cell.value.text);
        if (cell.hasFormula && value.empty() && type != "str") {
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
        if (!number || (!type.empty() && type != "n")) {
            return value;
        }
        return cellText(*number, cell.style < styles_.size() ? styles_[cell.style] : Shown::Number, from1904_, mark);
    }

    const WorkbookParts& parts_;
    std::vector<std::string> sheetParts_;
    std::vector<std::string> strings_;
    std::vector<Shown> styles_;
    bool from1904_ = false;
    std::size_t spent_ = 0;
};

std::size_t positionOfSheet(const std::vector<std::string>& names, const std::string& sheet) {
    const auto named = std::ranges::find(names, comparable(sheet), comparable);
    if (named != names.end()) {
        return named - names.begin();
    }
    const std::size_t position = parseNumber(sheet) ? leadingCount(sheet) : 0;
    if (position < 1 || position > names.size()) {
        throw InputError(unknownName("sheet", sheet, names), ErrorCode::UnknownName);
    }
    return position - 1;
}

}  // namespace

Worksheet readWorksheet(const WorkbookParts& parts, const ReadingRules& rules, std::size_t rowLimit) {
    const std::string& sheet = rules.sheet;
    constexpr std::size_t mostTried = 16;
    WorkbookReader workbook(parts);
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

Table workbookTable(const WorkbookParts& parts, const std::string& name, const ReadingRules& rules) {
    Worksheet sheet;
    const auto cells = [&](const ReadingRules& now) {
        refuseIf(now.separator.has_value(), worded("[--separator] does not apply to a workbook."));
        ReadingRules sameSheet = now;
        sameSheet.sheet = sheet.name.empty() ? now.sheet : sheet.name;
        sheet = readWorksheet(parts, sameSheet, mostLines);
        return std::move(sheet.cells);
    };
    try {
        Table table = tableOfCells(cells, name, rules);
        table.sheet = sheet.name;
        table.allSheets = sheet.allNames;
        return table;
    } catch (const InputError& error) {
        throw InputError(error.what() + (sheet.allNames.size() > 1 ? " That is in sheet " + inQuotes(sheet.name) +
                                                                         worded("; [--sheet] picks another.")
                                                                   : ""),
                         error.code);
    }
}

}  // namespace credence
