#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// Tells the user of the columns that the default choice of inputs left out, and why. `chosen` has the inputs and then
/// the target.
void noteUnusedColumns(LoadedData& loaded, const Table& table, const std::vector<std::size_t>& chosen,
                       const DataSchema& schema);

}  // namespace credence
