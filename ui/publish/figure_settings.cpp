#include "ui/publish/figure_settings.h"

namespace credence {

Figure FigureSettings::figure(std::vector<Panel> panels) const {
    constexpr double pixelsPerInch = 96;
    constexpr double pointsPerInch = 72;
    for (Panel& panel : panels) {
        if (panel.slot() != panels.front().slot()) {
            break;
        }
        if (!words.title.empty() && &panel == &panels.front()) {
            panel.title = words.title;
        }
        if (!words.x.empty()) {
            panel.x.label = words.x;
        }
        if (!words.y.empty()) {
            panel.y.label = words.y;
        }
    }
    Figure result{
        .panels = std::move(panels), .theme = theme, .size = inches * pixelsPerInch, .pixelRatio = dpi / pixelsPerInch};
    if (fontPoints) {
        result.labelSize = *fontPoints * pixelsPerInch / pointsPerInch;
    }
    result.checkSize();
    return result;
}

const std::vector<FigurePreset>& figurePresets() {
    static const std::vector<FigurePreset> presets{{"slide", "Slide, 16:9", {33.867, 19.05}, 144, 18},
                                                   {"column", "One column", {8.5, 6.5}, 600, 7},
                                                   {"two-columns", "Two columns", {17.8, 10}, 600, 8}};
    return presets;
}

}  // namespace credence
