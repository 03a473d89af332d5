#pragma once

#include "core/base/basics.h"

namespace credence {

/// Whether webRuntime() can answer at once.
bool hasWebRuntime();

/// The web page without its content, as installed or as `./run web` built it. In a checkout that has none yet it runs
/// that command, which takes minutes. Throws InputError if it cannot be had.
std::string webRuntime();
/// The script that defines <credence-lab>, without the page for its frames. Call webRuntime() first.
std::string webEmbedder();

}  // namespace credence
