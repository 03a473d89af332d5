#pragma once

#include <string>
#include <string_view>

namespace credence {

/// Compressed, and in Base64, so that any text field can hold it.
std::string packed(std::string_view bytes);

/// Throws InputError if it is damaged, or would unpack to more than `limit` bytes.
std::string unpacked(std::string_view text, std::size_t limit);

}  // namespace credence
