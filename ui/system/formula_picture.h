#pragma once

#include "core/course/lesson_maths.h"
#include "core/course/markup.h"
#include "ui/system/files.h"

namespace credence {

/// The limit of a typeset formula.
inline constexpr std::size_t maxOutlineBytes = 2'000'000;

/// A typeset formula reduced to groups, paths and rectangles, so that drawing it can load nothing. Throws InputError
/// if it holds anything else.
std::string outlinesOnly(const std::string& svg);

/// A lesson's picture, ready to draw. Throws InputError if it is damaged.
inline std::string unpackedOutlines(const std::string& picture) {
    return outlinesOnly(unpacked(picture, maxOutlineBytes));
}

/// Whether a letter in it has no outline, so that the formula must be typeset again.
inline bool lacksLetters(const std::string& picture) {
    return unpackedOutlines(picture).find(" d=\"\"") != std::string::npos;
}

}  // namespace credence
