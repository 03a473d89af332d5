#pragma once

#include "core/page/gestures.h"
#include "ui/style/qt.h"

namespace credence {

/// The gestures on any panel, as signals.
class PlotIntents : public QObject, public GestureListener {
    Q_OBJECT

signals:
    void dragStarted() override;
    void dragFinished() override;
    void editWanted(const credence::Edit& edit, const std::string& series) override;
    void sketched(credence::Point from, credence::Point to) override;
    void sketchNudged(credence::Point steps) override;
    void legendPointedAt(const std::string& words) override;
    void drawPointedAt(int draw) override;
    void menuRequested(const std::string& slot, QPoint globalPosition);
};

}  // namespace credence
