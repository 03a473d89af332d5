#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// A text table or a workbook; `sheet` picks one of a workbook's. Throws InputError, naming the table and the line.
Table readTable(const std::string& path, const std::string& sheet = {});

/// Has core compare labels by Qt's Unicode tables. Call it once, at the start.
void useUnicodeFolding();

}  // namespace credence
