#pragma once

#include "core/labs/lab.h"

namespace credence {

std::unique_ptr<Run> startClassify(const Scene& scene);

}  // namespace credence
