#pragma once

#include "ui/publish/production.h"

namespace credence {

/// What a web page holds: a scene, a lesson, or with neither the whole course and every lab.
struct WebContent {
    std::optional<Scene> scene;
    std::optional<Lesson> lesson;
    int step = 0;
    const Theme* theme = nullptr;  ///< Null leaves it to the reader's system.
    bool isBuiltIn = false;        ///< Whether the lesson is one of the course, whose tables are public.
};

/// One HTML file that runs without a server or a network. In a checkout that has no runtime yet, it builds that first.
std::shared_ptr<Production> webPageProduction(WebContent content);

/// The content's lesson as a page, a PDF or a lesson's file, by the path's extension. Throws InputError for any other.
std::shared_ptr<Production> lessonProduction(const std::string& path, WebContent content, std::string student = {});

}  // namespace credence
