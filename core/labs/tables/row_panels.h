#pragma once

#include "core/labs/tables/evaluation.h"

namespace credence {

/// The first method's least certain test rows, as a table or as pictures. Its sheet holds every test row.
Panel doubtfulRowsPanel(const Scene& scene, const std::vector<MethodRecord>& records);
/// The first method's conformal intervals, or the sizes of its sets of classes.
Panel conformalPanel(const Scene& scene, const MethodRecord& record);

}  // namespace credence
