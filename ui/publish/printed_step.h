#pragma once

#include "core/course/printed_step.h"
#include "ui/publish/paper.h"

namespace credence {

/// Puts the step as it stands among the others.
void putStep(Paper& paper, const Lesson& lesson, const PrintedStep& step);
/// Puts the steps' answers under a heading, if they have any.
void putAnswers(Paper& paper, const Lesson& lesson, const std::vector<PrintedStep>& steps);

}  // namespace credence
