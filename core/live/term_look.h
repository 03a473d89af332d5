#pragma once

#include "core/course/markup.h"
#include "core/page/theme.h"
#include "core/report/report.h"

namespace credence {

/// How a formula's term shows beside a report.
struct TermLook {
    TermLook() = default;
    TermLook(const Term& term, const Report& report, const Theme& theme);

    Colour colour;
    std::string value;  ///< Empty if it has none, and dots while that is not known.
};

/// The live values within a formula, as they read beside that report.
std::vector<std::string> valueTextsOf(std::string_view formula, const Report& report);

}  // namespace credence
