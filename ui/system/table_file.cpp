#include "ui/system/table_file.h"

#include <QString>

#include "core/data/tables/text_column.h"
#include "ui/system/files.h"
#include "ui/system/workbook.h"

namespace credence {
namespace {

Table workbookTable(const std::string& path, const std::string& choice) {
    Worksheet sheet;
    Table table = tableOfCells([&] { return std::move((sheet = readWorksheet(path, choice, mostLines)).cells); },
                               fileNameOf(path));
    table.sheet = sheet.name;
    table.allSheets = sheet.allNames;
    return table;
}

}  // namespace

Table readTable(const std::string& path, const std::string& sheet) {
    if (extensionOf(path) == "xlsx") {
        return workbookTable(path, sheet);
    }
    if (!sheet.empty()) {
        throw InputError(inQuotes(fileNameOf(path)) + " is not an .xlsx workbook, and has no sheets.");
    }
    const TextFile file = readTextFile(path);
    Table table = parseTable(file.text, fileNameOf(path));
    if (file.damaged) {
        table.warnings.push_back(fmt::format(
            "Some characters in {} are not UTF-8 and may look wrong: save it as UTF-8.", inQuotes(table.name)));
    }
    return table;
}

void useUnicodeFolding() {
    setTextFolding([](std::string_view text) {
        return QString::fromUtf8(text)
            .normalized(QString::NormalizationForm_KC)
            .simplified()
            .toCaseFolded()
            .toStdString();
    });
}

}  // namespace credence
