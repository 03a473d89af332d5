#pragma once

#include "core/report/report.h"

namespace credence {

struct Exhibit {
    Pixels pixels;
    std::string caption;
    bool wrong = false;
};

inline constexpr std::size_t galleryPlaces = 8;

/// Small square pictures in two rows, each over its caption.
Panel gallery(Panel panel, const std::vector<Exhibit>& exhibits);

}  // namespace credence
