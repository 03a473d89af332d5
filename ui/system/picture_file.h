#pragma once

#include "core/data/dataset.h"

namespace credence {

bool isPictureFile(const std::string& path);

/// A PNG or JPEG, shrunk to at most 128 pixels a side, with no scribbles yet. Throws InputError if it cannot be read or
/// has over 50 million pixels.
Dataset loadPicture(const std::string& path);

}  // namespace credence
