#pragma once

#include "core/report/python_text.h"
#include "core/report/report.h"

namespace credence {

/// The words on a figure. Those that are not given keep their defaults.
struct FigureWords {
    std::optional<std::string> title;
    std::optional<std::string> x;
    std::optional<std::string> y;
};

/// A NumPy and Matplotlib program that fits the model to its data, and draws the parts that the panel shows.
std::string pythonScript(const std::string& title, const PythonModel& model, const Panel& panel,
                         const FigureWords& words);

}  // namespace credence
