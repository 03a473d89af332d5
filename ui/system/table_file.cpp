#include "ui/system/table_file.h"

#include <QRegularExpression>
#include <QString>

#include "core/data/tables/text_column.h"
#include "ui/system/files.h"
#include "ui/system/workbook_file.h"

namespace credence {
TableSource tableFile(const std::string& path) {
    if (extensionOf(path) == "xlsx") {
        return
            [path](const ReadingRules& rules) { return workbookTable(workbookPartsAt(path), fileNameOf(path), rules); };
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
