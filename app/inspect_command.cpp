#include "app/commands.h"
#include "app/target.h"
#include "core/base/calendar.h"
#include "ui/system/picture_file.h"
#include "ui/system/table_file.h"

namespace credence {
namespace {

void printWarnings(const LoadedData& loaded) {
    for (const std::string& warning : loaded.warnings) {
        fmt::print(stderr, "credence: warning: {}\n", warning);
    }
}

void inspectPictures(const std::string& path) {
    const LoadedData loaded = loadPictureSet(path);
    const PicturePreview preview(*loaded.data.pictures);
    const std::size_t width =
        std::ranges::max(transformed(preview.classes, [](const auto& each) { return each.name.size() + 5; }));
    fmt::print("{}: {}\n\n{:>4}  {:<{}} {:>10} {:>10}\n", loaded.data.source, preview.summary, "", "Class", width,
               "Training", "Test");
    std::size_t position = 0;
    for (const PicturePreview::Class& counts : preview.classes) {
        fmt::print("{:>4}  {:<{}} {:>10} {:>10}\n", ++position, counts.name, width, withThousands(counts.training),
                   withThousands(counts.test));
    }
    printWarnings(loaded);
}

}  // namespace

void inspectCommand(const Arguments& arguments) {
    if (isPictureSet(arguments.words.front())) {
        return inspectPictures(arguments.words.front());
    }
    const Table table = readTable(arguments.words.front(), arguments.readingRules());
    fmt::print("{}: {}, {}, {}\n", table.name, counted(table.rows, "row"), counted(table.columns.size(), "column"),
               table.form());
    if (table.allSheets.size() > 1) {
        fmt::print("Its sheets are {}.\n", joined(table.allSheets, ", "));
    }
    if (table.headerLine > 0) {
        fmt::print("The names are on line {}.\n", table.headerLine);
    }
    fmt::print("\n");
    std::size_t position = 0;
    for (const TableColumn& column : table.columns) {
        std::string details = typeName(column.type);
        if (const Interval extent = extentOf(column.values); column.type == ColumnType::Date) {
            details += fmt::format(", from {} to {}", formatDate(extent.low, 0), formatDate(extent.high, 0));
        } else if (column.isNumeric()) {
            details += fmt::format(", from {:.10g} to {:.10g}", extent.low, extent.high);
        } else if (column.type == ColumnType::Text) {
            details += fmt::format(", {}", counted(column.labels.size(), "distinct value"));
        }
        if (column.missing > 0) {
            details += fmt::format(", {} missing", withThousands(column.missing));
        }
        if (column.isNumeric() && !column.fault.empty()) {
            details += "; " + column.fault;
        } else if (!column.labelFault.empty()) {
            details += "; " + column.labelFault;
        }
        fmt::print("{:>4}  {:<24} {}\n", ++position, column.name, details);
    }

    const ColumnChoice choice = columnChoice(arguments, table);
    const auto target = findColumn(table, choice.target);
    const bool general = choice.inputs.size() > 1 || (target && table.columns[*target].type == ColumnType::Text);
    const DataSchema particular =
        numericColumnCount(table) == 1 && choice.inputs.empty() ? schema::values : plainestSchema(table);
    const DataSchema shape = general ? schema::table : particular;
    const LoadedData loaded = selectData(table, choice, shape);
    fmt::print("\n");
    for (const Column& input : loaded.data.inputs) {
        fmt::print("Input:  {}\n", input.name);
    }
    fmt::print("Target: {}\n{} kept, {} skipped\n", loaded.data.target.name, counted(loaded.data.size(), "row"),
               withThousands(loaded.skippedRows));
    printWarnings(loaded);
}

}  // namespace credence
