#pragma once

#include "core/course/lesson.h"

namespace credence {

/// A lesson's formula as packed SVG. Throws InputError with the typesetter's complaint.
std::string typeset(const std::string& formula, const std::string& macros = {});

struct AssetFault {
    std::size_t step;  ///< From 0.
    std::string why;
};

/// Typesets the maths that has no picture yet. Gives what could not be typeset.
std::vector<AssetFault> completeMaths(Lesson& lesson);

}  // namespace credence
