#pragma once

#include "core/live/page_export.h"
#include "ui/publish/production.h"

namespace credence {

/// One HTML file that runs without a server or a network. For a platform it is a SCORM package around that file, and
/// for figures a script. In a checkout that has no runtime yet, it builds that first.
std::shared_ptr<Production> webPageProduction(WebContent content);

/// The content's lesson as a page, a SCORM package, a PDF or a lesson's file, by the path's extension. Throws
/// InputError for any other.
std::shared_ptr<Production> lessonProduction(const std::string& path, WebContent content, std::string student = {});

}  // namespace credence
