#pragma once

#include <string>

namespace credence {

/// The limit of a typeset formula.
inline constexpr std::size_t maxOutlineBytes = 2'000'000;

/// A typeset formula reduced to groups, paths and rectangles, so that drawing it can load nothing. Throws InputError
/// if it holds anything else.
std::string outlinesOnly(const std::string& svg);

}  // namespace credence
