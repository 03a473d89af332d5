#pragma once

#include "core/base/basics.h"

namespace credence {

/// Has the allocator keep some freed memory. Each frame frees and takes the same matrices, and would otherwise wait for
/// the system to map them in again.
void keepFreedMemory();

bool errorsGoToTerminal();

}  // namespace credence
