#pragma once

#include "core/base/basics.h"

namespace credence {

/// A file of the `resources` folder, such as "data/nile.csv", as it was built into the program.
std::string_view builtInText(std::string_view name);

/// The web runtime is built without the lessons, and a page that needs them brings them along.
void supplyBuiltIn(const std::string& name, std::string text);

}  // namespace credence
