#include "core/data/workbook/workbook.h"
#include "core/engine/new_rows.h"
#include "core/live/prediction_scene.h"
#include "core/live/table_import.h"
#include "ui/web/bridge/commands.h"
#include "ui/web/bridge/host.h"
#include "ui/web/bridge/page_views.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

std::string_view takeUpTo(std::string_view& text, char separator) {
    const std::string_view piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
    return piece;
}

/// The script unzips and parses them.
WorkbookParts partsOfWorkbook(std::string_view archive) {
    return [archive](const std::string& part, const XmlHandler& handler) {
        std::string records(hostWorkbookPart(archive.data(), archive.size(), part.data(), part.size(), nullptr, 0),
                            '\0');
        hostWorkbookPart(archive.data(), archive.size(), part.data(), part.size(), records.data(), records.size());
        if (records.at(0) != 0) {
            refuseWorkbook(static_cast<WorkbookFault>(records[0] - 1), part);
        }
        XmlElement element;
        for (std::string_view rest = std::string_view(records).substr(1); !rest.empty();) {
            std::string_view record = takeUpTo(rest, 0);
            const bool isStart = takeUpTo(record, 1) == "start";
            element.name = takeUpTo(record, 1);
            for (element.attributes.clear(); isStart && !record.empty();) {
                const std::string_view name = takeUpTo(record, 1);
                element.attributes.emplace_back(name, takeUpTo(record, 1));
            }
            isStart ? handler.start(element) : handler.end(element.name, record);
        }
    };
}

/// The bytes are a workbook, or else a table's text.
Table tableIn(const Json& message, std::string_view bytes, const ReadingRules& rules) {
    const std::string name = textAt(message, "name");
    return message.value("isWorkbook", false) ? workbookTable(partsOfWorkbook(bytes), name, rules)
                                              : parseTable(bytes, name, rules);
}

/// The message has a fault if the script could not decode the file.
TableReading readingOf(const Json& message, std::string_view text) {
    const auto source = [&](const ReadingRules& rules) {
        refuseIf(message.contains("fault"), textAt(message, "fault"));
        return tableIn(message, text, rules);
    };
    return {source, message.at("rules")};
}

/// Each preview has a worker of its own, which keeps its import from one message to the next.
Reply importStep(const Json& message, std::string_view bytes) {
    static std::optional<TableImport> table;
    const std::string step = textAt(message, "step");
    if (!table) {
        table.emplace(findLab(textAt(message, "lab")), message.at("mayChangeLab"), readingOf(message, bytes));
    } else if (step == "read") {
        table->reread(readingOf(message, bytes));
    } else if (step == "choose") {
        table->choose(textAt(message, "menu"), textAt(message, "column"));
    } else if (step == "toggle") {
        table->toggleInput(message.at("column"));
    } else if (step == "useOffer") {
        table->useOfferedInputs();
    } else {
        refuseIf(!table->view().canBeUsed, table->view().verdict);
        const web::ImportedTable imported{
            .lab = table->lab().name, .notices = joined(table->loaded().warnings, " "), .rules = table->rules()};
        return {asJson(imported), toWire(table->loaded().data)};
    }
    return {asJson(table->view())};
}

/// The bytes are the scene, and then the table's text.
Reply dataWithTestRows(const Json& message, std::string_view bytes) {
    const std::size_t sceneBytes = message.at("sceneBytes");
    const Table rows = tableIn(message, bytes.substr(sceneBytes), ReadingRules::parseForMoreRows(message.at("rules")));
    const LoadedData loaded = withTestRows(*fromWire<Scene>(bytes.substr(0, sceneBytes)).data, rows);
    return {{{"notices", joined(loaded.warnings, " ")}}, toWire(loaded.data)};
}

/// The bytes are the scene, and then the table's text.
Reply predictedRows(const Json& message, std::string_view bytes) {
    const std::size_t sceneBytes = message.at("sceneBytes");
    Reply reply;
    std::vector<std::string> notices;
    NewRows rows(predictionScene(fromWire<Scene>(bytes.substr(0, sceneBytes)), notices),
                 [&](std::string_view piece) { reply.bytes += piece; });
    bytes.remove_prefix(sceneBytes);
    const ReadingRules rules = ReadingRules::parseForMoreRows(message.at("rules"));
    const auto nextPiece = [&] {
        const std::string_view piece = bytes.substr(0, 1 << 20);
        bytes.remove_prefix(piece.size());
        return std::string(piece);
    };
    if (message.value("isWorkbook", false)) {
        const Table table = tableIn(message, bytes, rules);
        rows.readCells(table, readWorksheet(partsOfWorkbook(bytes), {.sheet = table.sheet}, mostLines).cells);
    } else {
        rows.readText(textAt(message, "name"), nextPiece, rules);
    }
    reply.json["notices"] = joined(concatenated(notices, rows.notices()), " ");
    return reply;
}

}  // namespace

std::optional<Reply> tableCommand(const std::string& name, const Json& message, std::string_view bytes) {
    if (name == "import") {
        return importStep(message, bytes);
    }
    if (name == "testRows") {
        return dataWithTestRows(message, bytes);
    }
    if (name == "predict") {
        return predictedRows(message, bytes);
    }
    return std::nullopt;
}

}  // namespace credence
