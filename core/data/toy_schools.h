#pragma once

#include "core/data/dataset.h"

namespace credence {

/// Made-up pupils in twelve schools of 2 to 30. Each school shifts the score, the log rate of absences and the log
/// odds of passing; the slope on hours is the same in all of them.
Dataset toySchools();

}  // namespace credence
