#pragma once

#include "core/labs/tables/evaluation.h"

namespace credence {

// Each shows the trials so far, with axes that are not yet zoomed.

Panel retentionPanel(const Scene& scene, const std::vector<MethodRecord>& records);
Panel calibrationPanel(const Scene& scene, const std::vector<MethodRecord>& records);
Panel shiftPanel(const Scene& scene, const std::vector<MethodRecord>& records);
Panel detectionPanel(const Scene& scene, const std::vector<MethodRecord>& records);
Panel scoreTable(const Scene& scene, const std::vector<MethodRecord>& records);

}  // namespace credence
