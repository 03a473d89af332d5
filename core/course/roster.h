#pragma once

#include "core/course/marking.h"

namespace credence {

/// A gradebook's CSV, with each student's total in the column that is named after the lesson.
struct FilledRoster {
    std::string csv;
    std::string summary;
    std::vector<std::string> warnings;  ///< They name whoever could not be matched.
};

/// `text` is an export from Moodle or Canvas, or any table with such columns. What a student typed is matched against
/// the ID, the email address, the user name and then the full name. Throws InputError, naming the file.
FilledRoster filledRoster(std::string_view text, const std::string& fileName, const Marks& marks);

}  // namespace credence
