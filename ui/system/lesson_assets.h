#pragma once

#include "core/course/lesson.h"

namespace credence {

struct AssetFault {
    std::size_t step;  ///< From 0.
    std::string why;
};

/// Typesets the maths that has no picture yet, and takes in the pictures that it names from beside the lesson's file,
/// if it has one. Gives what could not be typeset.
std::vector<AssetFault> completeAssets(Lesson& lesson, const std::string& path);

/// A PNG or JPEG as a lesson holds it, shrunk to 1,600 pixels a side. Throws InputError.
std::string lessonImageFrom(const std::string& path);

}  // namespace credence
