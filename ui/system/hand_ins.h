#pragma once

#include "core/course/marking.h"

namespace credence {

/// The files, and for a folder each .json file in or under it, in order of their names.
std::vector<HandIn> handInsAt(const std::vector<std::string>& paths);

}  // namespace credence
