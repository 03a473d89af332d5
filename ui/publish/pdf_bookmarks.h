#pragma once

#include "core/base/basics.h"

namespace credence {

struct PdfBookmark {
    std::string title;
    int page = 0;    ///< From 0.
    double top = 0;  ///< In points, from the bottom of the page.
    std::vector<PdfBookmark> children;
};

/// The PDF with that outline. Qt cannot write one, so qpdf adds it.
std::string withBookmarks(const std::string& pdf, const std::vector<PdfBookmark>& bookmarks);

}  // namespace credence
