#include "ui/publish/figure_settings.h"

#include <QRegularExpression>

#include "core/page/label_painter.h"

namespace credence {

namespace {

bool hasMathsLabel(const Panel& panel) {
    return panel.table.empty() &&
           std::ranges::any_of(labelsOf(panel), [](const std::string& label) { return label.starts_with(mathsMark); });
}

/// A label that is one variable, such as x or w₀, as maths. Any other stays as it is.
std::string withVariableAsMaths(const std::string& label) {
    static const QRegularExpression variable("^([a-zA-Zα-ω])([₀-₉]*)$");
    const QRegularExpressionMatch match = variable.match(QString::fromStdString(label));
    const std::string index = match.captured(2).normalized(QString::NormalizationForm_KC).toStdString();
    return match.hasMatch() ? labelFrom(fmt::format("${}_{{{}}}$", match.captured(1).toStdString(), index)) : label;
}

}  // namespace

/// Of axis labels. Ticks and legends are then just over 7 points.
constexpr double columnPoints = 7.5;

Figure FigureSettings::figure(std::vector<Panel> panels, const Scene& scene) const {
    constexpr double pixelsPerInch = 96;
    constexpr double pointsPerInch = 72;
    Figure result{
        .panels = std::move(panels), .theme = theme, .size = inches * pixelsPerInch, .pixelRatio = dpi / pixelsPerInch};
    result.font = scene.view.figure.font.empty() && isForPaper ? serifFont : scene.view.figure.font;
    const bool setsVariables = isForPaper || std::ranges::any_of(result.panels, hasMathsLabel);
    for (Panel& panel : result.panels) {
        if (setsVariables) {
            panel.x.label = withVariableAsMaths(panel.x.label);
            panel.y.label = withVariableAsMaths(panel.y.label);
        }
        if (isForPaper) {
            panel.look.grid = panel.look.grid.value_or(false);
            panel.look.frame = panel.look.frame.empty() ? "box" : panel.look.frame;
        }
    }
    // A journal's column wants the smallest type that it allows.
    if (const auto points = fontPoints || dpi < 150 || inches.width() > 4 ? fontPoints : columnPoints) {
        result.labelSize = *points * pixelsPerInch / pointsPerInch;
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
                        counted(count, "frame"), withThousands(std::llround(pixels / 1e6))),
            ErrorCode::PastLimit);
    }
}

const std::vector<FigurePreset>& figurePresets() {
    static const std::vector<FigurePreset> presets{{"slide", "Slide, 16:9", {33.867, 19.05}, 144, 14},
                                                   {"column", "One column", {8.5, 6.5}, 600, columnPoints},
                                                   {"two-columns", "Two columns", {17.8, 10}, 600, 8},
                                                   {"paper", "Paper, in a serif font", {8.5, 6.5}, 600, 9, true}};
    return presets;
}

}  // namespace credence
