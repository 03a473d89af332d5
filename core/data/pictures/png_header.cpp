#include "core/data/pictures/png_header.h"

namespace credence {
namespace {

/// 0 if it is not all within the bytes.
std::uint32_t unsignedAt(std::string_view bytes, std::uint64_t at, std::size_t size, bool bigEndian = true) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; at + size <= bytes.size() && i < size; ++i) {
        value = value << 8U | static_cast<std::uint8_t>(bytes[at + (bigEndian ? i : size - 1 - i)]);
    }
    return value;
}

/// EXIF data are a TIFF file: a mark of the byte order, the number 42, and the place of a directory. That is a count
/// and then the entries, each of a tag, a type, a count and a value.
int exifOrientation(std::string_view tiff) {
    constexpr std::uint32_t orientationTag = 0x0112;
    constexpr std::uint64_t entrySize = 12;
    const bool bigEndian = tiff.starts_with("MM");
    const std::uint64_t directory = unsignedAt(tiff, 4, 4, bigEndian);
    for (std::uint32_t i = 0; i < unsignedAt(tiff, directory, 2, bigEndian); ++i) {
        const std::uint64_t entry = directory + 2 + i * entrySize;
        const std::uint32_t value = unsignedAt(tiff, entry + 8, 2, bigEndian);
        if (unsignedAt(tiff, entry, 2, bigEndian) == orientationTag && value >= 1 && value <= 8) {
            return static_cast<int>(value);
        }
    }
    return 1;
}

}  // namespace

std::optional<PngHeader> readPngHeader(std::string_view file) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
    // A chunk is its data's length, its type, the data and a checksum.
    constexpr std::size_t beforeData = 8;
    constexpr std::size_t aroundData = 12;
    if (!file.starts_with(signature)) {
        return std::nullopt;
    }
    PngHeader header;
    for (std::size_t at = signature.size(); at + aroundData <= file.size();) {
        const std::size_t length = unsignedAt(file, at, 4);
        if (length > file.size() - at - aroundData) {
            break;
        }
        const std::string_view type = file.substr(at + 4, 4);
        const std::string_view data = file.substr(at + beforeData, length);
        if (type == "IHDR") {
            header.width = static_cast<int>(unsignedAt(data, 0, 4));
            header.height = static_cast<int>(unsignedAt(data, 4, 4));
            header.bitDepth = static_cast<int>(unsignedAt(data, 8, 1));
        } else if (type == "eXIf") {
            header.orientation = exifOrientation(data);
            header.exifStart = at;
            header.exifEnd = at + aroundData + length;
        }
        at += aroundData + length;
    }
    return header;
}

}  // namespace credence
