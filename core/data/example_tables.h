#pragma once

#include "core/data/data_source.h"

namespace credence {

/// Small tables that go with the examples of written models.
std::vector<DataSource> exampleTables();

}  // namespace credence
