#pragma once

#include "core/data/tables/table.h"
#include "core/data/workbook/workbook_parts.h"

namespace credence {

/// One sheet of an `.xlsx` file, with its cells as a text table would hold them.
struct Worksheet {
    CellGrid cells;
    std::string name;
    std::vector<std::string> allNames;  ///< Of the workbook's visible sheets.
};

/// The rules' sheet is a name in any letter case or a position from 1; if it is empty, the first with two rows and some
/// values. Throws InputError, without the file's name.
Worksheet readWorksheet(const WorkbookParts& parts, const ReadingRules& rules, std::size_t rowLimit);

/// That sheet as a table. Throws InputError, naming the file.
Table workbookTable(const WorkbookParts& parts, const std::string& name, const ReadingRules& rules);

}  // namespace credence
