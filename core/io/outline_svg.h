#pragma once

#include <string>

namespace credence {

/// A typeset formula reduced to groups, paths and rectangles, so that drawing it can load nothing. Throws InputError
/// if it holds anything else.
std::string outlinesOnly(const std::string& svg);

}  // namespace credence
