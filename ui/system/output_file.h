#pragma once

#include "core/engine/lab.h"

namespace credence {

/// Where writeOutput() puts the output's companion; empty if it has none.
std::string companionPath(const Scene& scene, const Output& output, const std::string& path);

/// Writes one of a lab's own files, and any companion beside it, unless that would replace one of `inputs`. Returns the
/// notices. Throws Error.
std::vector<std::string> writeOutput(const Scene& scene, const Output& output, const std::string& path,
                                     const std::vector<std::string>& inputs);

}  // namespace credence
