#pragma once

#include <string>
#include <string_view>

namespace credence {

// Paths are UTF-8.

struct TextFile {
    std::string text;      ///< UTF-8.
    bool damaged = false;  ///< Whether some bytes were invalid and have been replaced.
};

/// Reads UTF-8, or what a byte-order mark says. Throws InputError if the file is missing, binary or over 256 MB.
TextFile readTextFile(const std::string& path);

/// Replaces the file whole or not at all. Throws InputError with the system's reason.
void writeAtomically(const std::string& path, std::string_view bytes);

/// Where a file of the `resources` folder is, within the program.
inline std::string builtInPath(const std::string& name) {
    return ":/resources/" + name;
}

std::string fileNameOf(const std::string& path);
/// In lower case, without the dot.
std::string extensionOf(const std::string& path);

}  // namespace credence
