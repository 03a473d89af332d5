#pragma once

#include <QWidget>
#include <memory>

#include "ui/plot/panel_layout.h"

namespace credence {

/// Shows one panel on screen. PanelWidget adds the gestures.
class PanelView : public QWidget {
public:
    explicit PanelView(QWidget* parent);

    void setPanel(std::shared_ptr<const Panel> panel, const PlotStyle& style, const QRect& area);
    void setLitDraw(int draw);

    const Panel& panel() const { return *panel_; }
    const PanelLayout& panelLayout() const { return *layout_; }
    const PlotStyle& plotStyle() const { return style_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// For what belongs on the screen alone, such as grips.
    virtual void paintOverlay(QPainter& painter) const = 0;

private:
    void renderFrame();

    std::shared_ptr<const Panel> panel_;
    PlotStyle style_;
    std::optional<PanelLayout> layout_;
    int litDraw_ = -1;
    QImage backdrop_;  // null when out of date
    QImage frame_;
    bool frameCurrent_ = false;
};

}  // namespace credence
