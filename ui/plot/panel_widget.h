#pragma once

#include "ui/plot/panel_view.h"
#include "ui/plot/plot_intents.h"

namespace credence {

/// A panel that passes Qt's mouse and key events on to its gestures.
class PanelWidget final : public PanelView {
    Q_OBJECT

public:
    PanelWidget(PlotIntents& intents, QWidget* parent);
    ~PanelWidget() override;

    void setFillsPage(bool fills);

protected:
    void paintOverlay(QPainter& painter) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Shows what the last event did to the cursor and to the ring about a point.
    void followGestures();

    PlotIntents& intents_;
    PanelGestures gestures_{shown_, intents_};
    QToolButton* fillButton_;
    std::optional<Point> ringed_;
    bool showsFocus_ = false;
};

}  // namespace credence
