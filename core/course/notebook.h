#pragma once

#include "core/course/printed_step.h"

namespace credence {

/// Gives a block's plots as a PNG in Base64.
using FigureEncoder = std::function<std::string(const PrintBlock&)>;

/// The lesson as a Jupyter notebook: the words and plots of its handout, with each listing as a cell to run. `encode`
/// is called for each block with plots, first for those in place and then for those among the answers.
std::string notebookText(const Lesson& lesson, const std::vector<PrintedStep>& steps, const FigureEncoder& encode);

}  // namespace credence
