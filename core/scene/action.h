#pragma once

#include <string>

namespace credence {

/// A button among the controls.
struct Action {
    std::string name;
    std::string label;
    std::string help;
    std::string group;
    bool removesGroup = false;  ///< Shown as a cross in the group's heading.

    bool operator==(const Action&) const = default;
};

}  // namespace credence
