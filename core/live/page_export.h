#pragma once

#include "core/course/lesson.h"
#include "core/page/theme.h"

namespace credence {

/// What a web page holds: a scene, a lesson, or with neither the whole course and every lab.
struct WebContent {
    enum class Purpose {
        Reading,
        Studio,    ///< The whole course, with the editor.
        Figures,   ///< Every lab, for the frames of embedded figures.
        Platform,  ///< A lesson that reports to a learning platform.
    };

    std::optional<Scene> scene;
    std::optional<Lesson> lesson;
    int step = 0;
    const Theme* theme = nullptr;  ///< Null leaves it to the reader's system.
    bool isBuiltIn = false;        ///< Whether the lesson is one of the course, whose tables are public.
    Purpose purpose = Purpose::Reading;

    bool hasCourse() const { return !scene && !lesson && purpose != Purpose::Figures; }
};

/// What goes into a page besides its runtime. The front end adds the large parts that it names.
struct PageExport {
    /// It has only the data that the page needs. Throws InputError.
    explicit PageExport(WebContent content);

    std::string title;
    Json json;
    std::vector<std::string> pictureSets;
    bool needsTypesetter = false;
    std::vector<std::string> notices;
};

/// Whether a page of the scene carries that bundled set: if it is in use, or is small and one of the lab's choices.
bool needsPictures(const Scene& scene, const std::string& set);

/// For an element or a quoted attribute, on one line.
std::string htmlText(std::string text);

inline constexpr auto scormPageName = "index.html";
inline constexpr auto scormManifestName = "imsmanifest.xml";
/// Of a SCORM 1.2 package that holds one page.
std::string scormManifest(const std::string& title);

}  // namespace credence
