#pragma once

#include "core/engine/animation.h"
#include "ui/plot/figure.h"

namespace credence {

/// How a figure is to be exported.
struct FigureSettings {
    const Theme* theme = &allThemes().front();
    QSizeF inches{1600 / 96.0, 900 / 96.0};
    double dpi = 96;
    std::optional<double> fontPoints;  ///< Of the axis labels. Without it, type grows with the page.

    /// Whether a PNG or an SVG holds its scene. Without a choice, only one of built-in data does.
    std::optional<bool> withScene;
    std::optional<Sweep> sweep;  ///< For an animation. Without it, the lab's training or timeline.
    bool isForPaper = false;     ///< If so, the defaults are a serif font, a dark frame and no grid.

    /// Throws InputError if the size is past a limit.
    Figure figure(std::vector<Panel> panels, const Scene& scene = {}) const;
    /// Likewise, for an animation of so many frames.
    void checkFrames(int count) const;
};

/// A size that a slide or a journal asks for.
struct FigurePreset {
    std::string name;
    std::string label;
    QSizeF centimetres;
    int dpi;
    double fontPoints;
    bool isForPaper = false;
};

const std::vector<FigurePreset>& figurePresets();

}  // namespace credence
