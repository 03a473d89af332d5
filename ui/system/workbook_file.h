#pragma once

#include "core/data/workbook/workbook.h"

namespace credence {

/// The parts of an `.xlsx` file, which is opened when the first is read. They are for one thread.
WorkbookParts workbookPartsAt(const std::string& path);

}  // namespace credence
