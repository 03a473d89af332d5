#pragma once

#include <QDateTime>

#include "core/course/marking.h"

namespace credence {

/// In the form that a hand-in records.
std::string handInTime(const QDateTime& moment);

/// The files, and for a folder each file in or under it, in order of their names. If they are all of one folder, its
/// files of scores come too.
std::vector<HandIn> handInsAt(const std::vector<std::string>& paths);
std::vector<HandIn> scoresFilesIn(const QString& folder);

}  // namespace credence
