#pragma once

#include "core/report/report.h"

namespace credence {

/// Applies the settings of --style, which are by name and as typed. Ticks apply only if the panel `isStyled`, as the
/// main one is. Throws InputError for an unknown name or a value that cannot be read.
void applyLook(const std::map<std::string, std::string>& style, Panel& panel, bool isStyled);

}  // namespace credence
