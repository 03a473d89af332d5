#pragma once

#include "core/scene/lesson.h"
#include "ui/publish/production.h"
#include "ui/style/theme.h"

namespace credence {

/// A PDF on A4 with every step's words, formula and plots.
std::shared_ptr<Production> handoutProduction(Lesson lesson, const Theme& theme);

}  // namespace credence
