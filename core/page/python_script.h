#pragma once

#include "core/page/geometry.h"
#include "core/report/python_text.h"
#include "core/report/report.h"

namespace credence {

/// A NumPy and Matplotlib program that fits the model to its data, and draws the parts that the first panel shows. Any
/// other panels carry their numbers.
std::string pythonScript(const std::string& title, const PythonModel& model, const std::vector<Panel>& panels,
                         std::optional<Size> inches = {});

/// A Matplotlib program that draws the panels, from the formulas where there are some and else from their numbers.
std::string plottingScript(const std::string& title, const PythonFormulas& formulas, const std::vector<Panel>& panels,
                           std::optional<Size> inches = {});

/// The part of either that lays the page out and draws its panels.
struct PythonPage {
    /// The first `skipped` panels only get their axes. The script then has `axes`, a list with those of each panel.
    PythonPage(const std::vector<Panel>& panels, const PythonFormulas& formulas, std::size_t skipped,
               std::optional<Size> inches = {});

    std::string imports;
    std::string code;
};

}  // namespace credence
