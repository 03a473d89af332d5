#pragma once

#include "core/report/python_text.h"
#include "core/report/report.h"

namespace credence {

/// The words on a figure. Empty ones keep their defaults.
struct FigureWords {
    std::string title;
    std::string x;
    std::string y;
};

/// A NumPy and Matplotlib program that fits the model to its data, and draws the parts that the panel shows.
std::string pythonScript(const std::string& title, const PythonModel& model, const Panel& panel,
                         const FigureWords& words);

}  // namespace credence
