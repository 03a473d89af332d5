#pragma once

#include "core/base/members.h"
#include "core/course/lesson.h"

namespace credence {

/// A way through the course, for a teacher with so much time.
struct CoursePath {
    std::string title;
    std::string about;
    const char* meeting;                             ///< What one is called: "Week".
    std::vector<std::vector<std::string>> meetings;  ///< The lessons of each, by name.

    /// What its lessons need and it does not teach, in the course's order.
    std::vector<std::string> skipped() const;
};

const std::vector<CoursePath>& coursePaths();

/// A page of reference, which the window, the web page and the book each lay out as a table. Its texts are plain, with
/// σ_y for a subscript.
struct GuidePage {
    struct Link {
        std::string lesson;
        std::string label;
    };
    struct Row {
        std::string label;
        std::string text;
        std::vector<Link> links;  ///< They follow the text.
        std::string opens;        ///< The lesson that the label stands for, if it does.
    };
    struct Part {
        std::string heading;
        std::string about;
        std::vector<Row> rows;
    };

    std::string title;
    std::vector<Part> parts;
};

/// Which lesson needs which, and the paths.
std::vector<GuidePage> courseMap();
/// The notation and the glossary.
std::vector<GuidePage> courseReference();
/// Of a lesson on its own.
GuidePage glossaryOf(const Lesson& lesson);

/// "7. Its title"
std::string numberedTitle(const std::string& lesson);

CREDENCE_MEMBERS(GuidePage::Link, lesson, label)
CREDENCE_MEMBERS(GuidePage::Row, label, text, links, opens)
CREDENCE_MEMBERS(GuidePage::Part, heading, about, rows)
CREDENCE_MEMBERS(GuidePage, title, parts)

}  // namespace credence
