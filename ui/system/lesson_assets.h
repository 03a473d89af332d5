#pragma once

#include <QImage>

#include "core/course/lesson_maths.h"

namespace credence {

/// Typesets the maths that has no picture yet, and takes in the pictures that it names from beside the lesson's file,
/// if it has one. Gives what could not be typeset.
std::vector<AssetFault> completeAssets(Lesson& lesson, const std::string& path);

/// A PNG or JPEG as a lesson holds it, shrunk to 1,600 pixels a side. Throws InputError.
std::string lessonImageFrom(const std::string& path);
/// `format` is "png" or "jpeg".
std::string lessonImageOf(QImage image, const QByteArray& format);

}  // namespace credence
