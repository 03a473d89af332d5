#pragma once

#include <string>

namespace credence {

/// Runs the user's own `latex` and `dvisvgm` on a formula, and gives its outlines as SVG, with the n-th term in a
/// group called "termN". Throws InputError with TeX's complaint, or with what to install.
std::string typeset(const std::string& formula);

}  // namespace credence
