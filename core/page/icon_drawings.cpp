#include "core/page/icon_drawings.h"

namespace credence {

const std::vector<IconDrawing>& iconDrawings() {
    static const std::vector<IconDrawing> drawings{
        {"play", R"(<path d="M6.5 4l9 6-9 6z" fill="currentColor"/>)"},
        {"pause", R"(<path d="M6 4.5h1.8v11H6zM12.2 4.5H14v11h-1.8z" fill="currentColor"/>)"},
        {"first", R"(<path d="M5 5v10M14.5 5l-6 5 6 5z"/>)"},
        {"previous", R"(<path d="M12.5 5l-5 5 5 5"/>)"},
        {"next", R"(<path d="M7.5 5l5 5-5 5"/>)"},
        {"last", R"(<path d="M15 5v10M5.5 5l6 5-6 5z"/>)"},
        {"shuffle", R"(<path d="M3 6h2.5l7 8H17M3 14h2.5l7-8H17M15 3.8L17.2 6 15 8.2M15 11.8l2.2 2.2-2.2 2.2"/>)"},
        {"reset", R"(<path d="M4.5 8A6 6 0 1 1 4.6 12.5M4 3.8V8h4.2"/>)"},
        {"locked", R"(<path d="M5 9.5h10V16H5z" fill="currentColor"/><path d="M7 9V7a3 3 0 0 1 6 0v2"/>)"},
        {"unlocked", R"(<path d="M5 9.5h10V16H5zM7 9V6a3 3 0 0 1 5.8-1"/>)"},
        {"close", R"(<path d="M5.5 5.5l9 9M14.5 5.5l-9 9"/>)"},
        {"expand", R"(<path d="M12 4h4v4M8 16H4v-4M16 4l-4.5 4.5M4 16l4.5-4.5"/>)"},
        {"collapse", R"(<path d="M15.5 8.5h-4v-4M4.5 11.5h4v4M16 4l-4.5 4.5M4 16l4.5-4.5"/>)"},
        {"leftColumn", R"(<rect x="3" y="4" width="14" height="12" rx="2"/><path d="M8 4v12"/>)"},
        {"rightColumn", R"(<rect x="3" y="4" width="14" height="12" rx="2"/><path d="M12 4v12"/>)"},
        {"pin", R"(<path d="M7 3.5h6M8 3.5V8l-2.5 4h9L12 8V3.5M10 12v5"/>)"},
        {"export", R"(<path d="M10 12.5V3.5M6.8 6.5L10 3.3l3.2 3.2M4 11.5V16h12v-4.5"/>)"},
        {"up", R"(<path d="M6 12l4-4 4 4"/>)"},
        {"down", R"(<path d="M6 8l4 4 4-4"/>)"},
        {"right", R"(<path d="M8 6l4 4-4 4"/>)"},
        {"tick", R"(<path d="M5.5 10.5l3 3 6-7" stroke-width="2.2"/>)"},
        {"app",
         R"(<rect width="20" height="20" rx="4" fill="#0072b2" stroke="none"/><path d="M3 15c4.5 0 4.5-10 7-10s2.5 10 7 10" stroke="#fff"/>)"},
        {"undo", R"(<path d="M7 4.5L3.5 8 7 11.5M4 8h8a4 4 0 0 1 0 8H9"/>)"},
        {"redo", R"(<path d="M13 4.5L16.5 8 13 11.5M16 8H8a4 4 0 0 0 0 8h3"/>)"},
        {"more", R"(<path d="M4.5 10h.1M10 10h.1M15.5 10h.1" stroke-width="2.6"/>)"},
        {"copy", R"(<rect x="7" y="7" width="9.5" height="9.5" rx="1.5"/><path d="M13 4.5V3.5H3.5V13h1"/>)"},
    };
    return drawings;
}

}  // namespace credence
