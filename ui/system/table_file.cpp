#include "ui/system/table_file.h"

#include <QRegularExpression>
#include <QString>

#include "core/base/option_names.h"
#include "core/data/tables/text_column.h"
#include "ui/system/files.h"
#include "ui/system/workbook.h"

namespace credence {
namespace {

Table workbookTable(const std::string& path, const ReadingRules& rules) {
    Worksheet sheet;
    const auto cells = [&](const ReadingRules& now) {
        refuseIf(now.separator.has_value(), worded("[--separator] does not apply to a workbook."));
        ReadingRules sameSheet = now;
        sameSheet.sheet = sheet.name.empty() ? now.sheet : sheet.name;
        sheet = readWorksheet(path, sameSheet, mostLines);
        return std::move(sheet.cells);
    };
    try {
        Table table = tableOfCells(cells, fileNameOf(path), rules);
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

}  // namespace

TableSource tableFile(const std::string& path) {
    if (extensionOf(path) == "xlsx") {
        return std::bind_front(workbookTable, path);
    }
    return [path, bytes = readBytes(path)](const ReadingRules& rules) {
        if (!rules.sheet.empty()) {
            throw InputError(inQuotes(fileNameOf(path)) + " is not an .xlsx workbook, and has no sheets.");
        }
        return parseTable(decodedText(bytes, path, rules.encoding).text, fileNameOf(path), rules);
    };
}

void useUnicodeFolding() {
    setTextFolding([](std::string_view text, Folding folding) {
        static const QRegularExpression accents(R"(\p{Mn})");
        QString plain = QString::fromUtf8(text).normalized(QString::NormalizationForm_KC).simplified();
        if (folding == Folding::Accents) {
            plain = plain.normalized(QString::NormalizationForm_D).remove(accents);
        }
        return (folding >= Folding::LetterCase ? plain.toCaseFolded() : plain).toStdString();
    });
}

}  // namespace credence
