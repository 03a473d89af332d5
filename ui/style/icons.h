#pragma once

#include "core/page/icon_drawings.h"
#include "ui/style/qt.h"

namespace credence {

/// Line art in the palette's colours, at any size.
QIcon icon(Icon which);
void paintIcon(QPainter& painter, Icon which, const QRectF& area, const QColor& colour);

/// A flat button that shows only its icon; `name` is its tooltip and accessible name.
QToolButton* iconButton(Icon which, const QString& name, QWidget* parent, int size = 28);

}  // namespace credence
