#pragma once

#include "core/base/basics.h"

namespace credence {

// Paths are UTF-8.

struct TextFile {
    std::string text;      ///< UTF-8.
    bool damaged = false;  ///< Whether some bytes were invalid and have been replaced.
};

/// Reads UTF-8, or what a byte-order mark says. Throws InputError if the file is missing, binary or too large.
TextFile readTextFile(const std::string& path, std::size_t maxBytes = std::size_t{256} * 1024 * 1024);

/// Throws InputError if they are one file, by whatever name or link.
void refuseToOverwrite(const std::string& output, const std::string& input);

/// Replaces the file whole or not at all. Throws InputError with the system's reason.
void writeAtomically(const std::string& path, std::string_view bytes);

std::string fileNameOf(const std::string& path);
/// In lower case, without the dot.
std::string extensionOf(const std::string& path);

/// Compressed, and in Base64, so that any text field can hold it.
std::string packed(std::string_view bytes);

/// Throws InputError if it is damaged, or would unpack to more than `limit` bytes.
std::string unpacked(std::string_view text, std::size_t limit);

}  // namespace credence
