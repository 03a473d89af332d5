#pragma once

#include "core/page/colour.h"
#include "core/report/mark.h"

namespace credence {

/// Colours for the window and for each role on a plot.
struct Theme {
    std::string name;
    Colour paper;    ///< Behind plots and fields.
    Colour surface;  ///< Behind the side columns.
    Colour ink;
    Colour muted;
    Colour grid;
    Colour border;
    Colour accent;
    Colour danger;
    std::array<Colour, 15> roles;  ///< In the order of Role.
    bool greyscale = false;        ///< Roles then differ by dashes and tone.

    Colour line(Role role) const { return roles.at(static_cast<std::size_t>(role)); }
    /// For a band: nearly opaque, so that the inner band keeps its own colour over the outer.
    Colour bandFill(Role role) const;
    /// For shapes that overlap.
    Colour wash(Role role) const;
    /// In line widths; empty for a solid line.
    Numbers dashes(Role role, Stroke stroke) const;
    /// From the paper to the role's deepest.
    std::array<Colour, 256> ramp(Role role) const { return rampBetween(paper, greyscale ? 0x505050U : line(role)); }
};

const std::vector<Theme>& allThemes();

/// Throws InputError if there is none.
const Theme& findTheme(std::string_view name);

}  // namespace credence
