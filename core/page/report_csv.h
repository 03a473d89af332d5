#pragma once

#include "core/report/report.h"

namespace credence {

/// The plotted numbers of every visible mark, a row for each point, at full precision; or a panel's sheet.
std::string panelsToCsv(const std::vector<Panel>& panels);

}  // namespace credence
