#include "ui/publish/figure_settings.h"

namespace credence {

Figure FigureSettings::figure(std::vector<Panel> panels) const {
    constexpr double pixelsPerInch = 96;
    constexpr double pointsPerInch = 72;
    for (Panel& panel : panels) {
        if (panel.slot() != panels.front().slot()) {
            break;
        }
        if (&panel == &panels.front()) {
            panel.title = words.title.value_or(panel.title);
        }
        panel.x.label = words.x.value_or(panel.x.label);
        panel.y.label = words.y.value_or(panel.y.label);
    }
    Figure result{
        .panels = std::move(panels), .theme = theme, .size = inches * pixelsPerInch, .pixelRatio = dpi / pixelsPerInch};
    if (fontPoints) {
        result.labelSize = *fontPoints * pixelsPerInch / pointsPerInch;
    }
    result.checkSize();
    return result;
}

void FigureSettings::checkFrames(int count) const {
    constexpr double mostPixels = 2e9;
    figure({});
    if (const double pixels = inches.width() * inches.height() * dpi * dpi * count; pixels > mostPixels) {
        throw InputError(
            fmt::format("{} of that size come to {} million pixels, and the limit is 2,000 million. Lower --size, or "
                        "the frames in --animate.",
                        counted(count, "frame"), withThousands(std::llround(pixels / 1e6))));
    }
}

const std::vector<FigurePreset>& figurePresets() {
    static const std::vector<FigurePreset> presets{{"slide", "Slide, 16:9", {33.867, 19.05}, 144, 18},
                                                   {"column", "One column", {8.5, 6.5}, 600, 7},
                                                   {"two-columns", "Two columns", {17.8, 10}, 600, 8}};
    return presets;
}

}  // namespace credence
