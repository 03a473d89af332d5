#pragma once

#include "core/base/basics.h"

namespace credence {

/// Where the user reads the program's messages.
enum class MessagePlace {
    CommandLine,  ///< An option is named by its flag: --missing.
    Screen,       ///< An option is named by the label of its field: “Missing”.
};

/// A front end calls this once, as it starts. Until then messages are for the command line.
void setMessagePlace(MessagePlace place);
MessagePlace messagePlace();

/// The label of the field that does on screen what this flag does on the command line. `name` has no dashes.
std::string optionLabel(std::string_view name);

/// The sentence with each option in square brackets, such as [--lines] or [--case keep], named as its reader knows it.
std::string withOptionsNamed(std::string_view sentence);

/// Formats a message that names options. They are replaced before the arguments go in, so a user's text stays as it is.
template <typename... Arguments>
std::string worded(std::string_view pattern, const Arguments&... arguments) {
    return fmt::format(fmt::runtime(withOptionsNamed(pattern)), arguments...);
}

}  // namespace credence
