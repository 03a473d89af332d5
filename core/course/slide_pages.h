#pragma once

#include "core/course/rich_text.h"

namespace credence {

/// What the class sees between two presses of a clicker.
struct SlidePage {
    struct DerivationLine {
        RichText because;
        std::string maths;
    };

    RichText words;
    std::string formula;
    std::vector<DerivationLine> derivation;
    std::vector<Panel> panels;
};

/// A page for the step as it opens, and one for each thing that a presenter then reveals. `report` is the step's.
std::vector<SlidePage> slidePagesOf(const Lesson& lesson, std::size_t index, const Report& report);

}  // namespace credence
