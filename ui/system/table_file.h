#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// A text table or a workbook. Throws InputError at once if there is no such file, or it is too large.
TableSource tableFile(const std::string& path);

/// Throws InputError, naming the table and the line.
inline Table readTable(const std::string& path, const ReadingRules& rules = {}) {
    return tableFile(path)(rules);
}

/// Has core compare labels by Qt's Unicode tables. Call it once, at the start.
void useUnicodeFolding();

}  // namespace credence
