#pragma once

#include "core/course/lesson.h"
#include "core/engine/lab.h"

namespace credence {

// A figure, page, sheet, link or script is made to be given away, so it holds no more of the user's data than it needs.

/// Whether the scene or its pinned one has a table or images that the user loaded.
bool holdsUsersData(const Scene& scene);

/// The same fit, without the names of the user's rows and the columns that the model does not use.
Scene withOnlyUsedData(Scene scene);
/// The same for each step. A step that lets the reader change the formula keeps every column.
Lesson withOnlyUsedData(Lesson lesson);

/// Sentences such as "The page holds 120 rows of 'a.csv', with the columns 'x' and 'y'." `holder` begins each.
/// There are none for built-in data.
std::vector<std::string> heldDataNotices(const std::string& holder, const Scene& scene);
std::vector<std::string> heldDataNotices(const std::string& holder, const Lesson& lesson);

/// The bytes of one of a lab's own files. The notices gain the fit's, and say which data the file holds.
std::string outputText(const Scene& scene, const Output& output, std::vector<std::string>& notices);
/// A file name for it that no Python package has.
std::string outputFileName(const Scene& scene, const Output& output);

}  // namespace credence
