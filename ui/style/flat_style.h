#pragma once

#include "core/page/theme.h"

namespace credence {

/// Gives the application Credence's flat widgets, typeface and the theme's palette.
void applyTheme(const Theme& theme);

}  // namespace credence
