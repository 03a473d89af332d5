#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// Looks for a customary code for a missing value, such as −999, among a column's numbers. One that can hardly be a
/// measurement becomes missing, and a doubtful one stays a number. Either gets a warning.
void settleMissingCode(TableColumn& column);

}  // namespace credence
