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

}  // namespace credence
