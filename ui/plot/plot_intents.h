#pragma once

#include <QObject>
#include <QPoint>
#include <QPointF>

#include "core/report/report.h"

namespace credence {

/// What the user's gestures on any panel mean. Plots only ask; whoever owns the scene decides.
class PlotIntents : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

signals:
    void dragStarted();
    void dragFinished();
    void parametersSet(const credence::Parameters& values);
    void pointAdded(double x, double y);
    void pointMoved(int row, double x, double y);
    void pointRemoved(int row);
    /// A piece of a stroke, in the panel's coordinates.
    void sketched(QPointF from, QPointF to);
    /// No range returns the axis to its own.
    void axisZoomed(const std::string& panel, Qt::Orientation axis, std::optional<credence::Interval> range);
    void layerToggled(const std::string& slot, const std::string& layer);
    void focusToggled(const std::string& slot);
    void menuRequested(const std::string& slot, QPoint globalPosition);
    /// −1 for none.
    void drawPointedAt(int draw);
};

}  // namespace credence
