#pragma once

#include "core/engine/lab.h"

namespace credence {

inline constexpr std::size_t maxMultiples = 36;

/// The panel that the scene's figure style is for.
std::string styledPanel(const Scene& scene);

/// One small multiple. Its scene shows one panel, and has no multiples of its own.
struct GridCell {
    Scene scene;
    std::string caption;  ///< Its values, as a label is typed.
};

/// Row by row; none unless the scene's view asks for them and shows their panel. Throws InputError for a name or a
/// value that is not allowed, or too many.
std::vector<GridCell> gridCells(const Scene& scene);

/// Makes the cells' panels one slot, lettered and with one legend. `whole` is the scene's own panel.
std::vector<Panel> gridOf(const Scene& scene, const Panel& whole, const std::vector<GridCell>& cells,
                          std::vector<Panel> panels);

/// The ranges that a logarithmic axis of this panel needs in place of ones that reach 0. Throws InputError if its data
/// or the user's limits do.
Zoom logarithmicRanges(const Scene& scene, const Panel& panel);

/// Gives the panels their dates, and the style's labels, scales and legend.
void applyFigureStyle(const Scene& scene, std::vector<Panel>& panels);

}  // namespace credence
