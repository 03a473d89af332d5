#pragma once

#include "core/base/basics.h"

namespace credence {

/// What a PNG says of itself that Qt's decoder and some browsers' ignore.
struct PngHeader {
    int width = 0;
    int height = 0;
    int bitDepth = 0;
    int orientation = 1;  ///< EXIF's, from 1 to 8.
    /// Where its eXIf chunk starts and ends. A browser gets the file without it, since some would turn it and some not.
    std::size_t exifStart = 0;
    std::size_t exifEnd = 0;
};

/// Nothing if the file is no PNG.
std::optional<PngHeader> readPngHeader(std::string_view file);

}  // namespace credence
