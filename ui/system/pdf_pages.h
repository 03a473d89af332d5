#pragma once

#include "core/base/basics.h"

namespace credence {

struct PdfPage {
    std::string image;  ///< As a lesson holds it.
    std::string words;  ///< Its first line of text.
};

/// Poppler's programs draw them, so a damaged file cannot harm the window. Throws InputError, naming the file.
std::vector<PdfPage> pagesOfPdf(const std::string& path);

}  // namespace credence
