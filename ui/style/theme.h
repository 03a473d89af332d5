#pragma once

#include <QColor>
#include <QFont>
#include <array>

#include "core/report/mark.h"

namespace credence {

/// Colours for the window and for each role on a plot.
struct Theme {
    std::string name;
    QColor paper;    ///< Behind plots and fields.
    QColor surface;  ///< Behind the side columns.
    QColor ink;
    QColor muted;
    QColor grid;
    QColor border;
    QColor accent;
    QColor danger;
    std::array<QColor, 15> roles;  ///< In the order of Role.
    bool greyscale = false;        ///< Roles then differ by dashes and tone.

    QColor line(Role role) const { return roles.at(static_cast<std::size_t>(role)); }
    /// For a band: nearly opaque, so that the inner band keeps its own colour over the outer.
    QColor bandFill(Role role) const;
    /// For shapes that overlap.
    QColor wash(Role role) const;
    /// In line widths; empty for a solid line.
    QList<qreal> dashes(Role role, Stroke stroke) const;
    /// 256 colours from the paper to the role's deepest, in even steps of Oklab lightness.
    std::array<QRgb, 256> ramp(Role role) const;
};

const std::vector<Theme>& allThemes();

/// Throws InputError if there is none.
const Theme& findTheme(std::string_view name);

/// Inter, unhinted so that it measures the same on screen and on paper.
QFont typeface(double pixelSize, QFont::Weight weight = QFont::Normal);

/// The advance of one line, remembered, since plots measure the same labels on every frame. For the GUI thread.
double textWidth(const QFont& font, const QString& text);

/// For the small capitals over groups and sections.
QFont headingTypeface();

/// `share` of `b` in `a`.
QColor mixed(const QColor& a, const QColor& b, double share);
QColor withAlpha(QColor colour, double alpha);

}  // namespace credence
