#pragma once

#include "core/io/toml_entry.h"
#include "core/scene/dataset.h"

namespace credence {

/// The `data` table of a scene file.
Dataset readData(const Entry& entry);

}  // namespace credence
