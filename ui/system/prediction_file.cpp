#include "ui/system/prediction_file.h"

#include "core/engine/new_rows.h"
#include "ui/system/files.h"
#include "ui/system/picture_file.h"
#include "ui/system/table_file.h"
#include "ui/system/workbook_file.h"

namespace credence {

std::vector<std::string> writePredictions(const Scene& scene, const std::string& rowsPath, const ReadingRules& rules,
                                          const std::string& path) {
    refuseToOverwrite(path, rowsPath);
    std::vector<std::string> notices;
    writeInPieces(path, [&](const NewRows::Sink& write) {
        NewRows rows(scene, write);
        if (isPictureSet(rowsPath) || isPictureFile(rowsPath)) {
            rows.readPictures(listPictures(rowsPath));
        } else if (extensionOf(rowsPath) == "xlsx") {
            const Table table = readTable(rowsPath, rules);
            rows.readCells(table, readWorksheet(workbookPartsAt(rowsPath), {.sheet = table.sheet}, mostLines).cells);
        } else {
            TextPieces pieces(rowsPath, rules.encoding);
            rows.readText(fileNameOf(rowsPath), [&] { return pieces.next(); }, rules);
        }
        append(notices, rows.notices());
    });
    return notices;
}

}  // namespace credence
