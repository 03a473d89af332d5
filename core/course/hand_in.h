#pragma once

#include "core/course/work.h"

namespace credence {

// A time is in UTC, as in 2027-03-01T14:05:09.000Z, so that a later one sorts after an earlier one.

/// The file that a student hands in. Throws InputError if the work has no name.
std::string handInFile(const Lesson& lesson, const Work& work, const std::string& time);
/// A name for that file, from the student's.
std::string handInFileName(const Work& work);

/// The file as text to paste into a form or an email. It survives new line breaks, curled quotation marks and HTML.
std::string handInAsText(const std::string& file);
/// The files in a text that holds any number of those, or else the text itself.
std::vector<std::string> handInFilesIn(const std::string& text);

/// What a handed-in file holds.
struct ReceivedWork {
    /// A ticked choice gets the number that it has in `lesson`. Throws InputError if the file cannot be marked.
    static ReceivedWork read(const Lesson& lesson, const std::string& file);

    Work work;
    std::string time;                 ///< Empty if the file records none.
    std::vector<std::string> doubts;  ///< What is odd, and does not stop the marking.
};

}  // namespace credence
