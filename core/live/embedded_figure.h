#pragma once

#include "core/course/lesson.h"

namespace credence {

/// Those of a <credence-lab> element, by name.
using FigureAttributes = std::map<std::string, std::string>;

/// The figure as a lesson of one step without words. Throws InputError, naming the attribute.
Lesson figureLessonOf(const FigureAttributes& attributes);

/// The bundled sets of images that the figure's lab can show.
std::vector<std::string> pictureSetsFor(const FigureAttributes& attributes);

inline constexpr auto embedScriptName = "credence.js";

struct FigureSnippet {
    std::string html;
    std::string notice;  ///< What to do with it, and which of the user's data it holds.
};

/// With those controls, or if there are none, the lab's first few sliders.
FigureSnippet figureSnippetOf(const Scene& scene, const std::vector<std::string>& controls = {});

}  // namespace credence
