#pragma once

#include <QImage>
#include <QPainter>

#include "ui/plot/plot_map.h"
#include "ui/style/theme.h"

namespace credence {

/// The panel's heat maps, which share one colour bar.
std::vector<const Mark*> fieldsOf(const Panel& panel);

/// A pixel for each sample.
QImage fieldImage(const Field& field, Role role, const Theme& theme);
/// The panel's tints as one translucent image, with their colours mixed by their values.
QImage tintImage(const Panel& panel, const Theme& theme);
/// The colour bar, with a column for each of the panel's heat maps and the highest value at the top.
QImage colourStrip(const Panel& panel, const Theme& theme);

void paintField(QPainter& painter, const Field& field, const QImage& image, const PlotMap& map);
void paintPicture(QPainter& painter, const Picture& picture, const PlotMap& map, const Theme& theme);

}  // namespace credence
