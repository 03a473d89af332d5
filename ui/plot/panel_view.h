#pragma once

#include <QWidget>
#include <memory>

#include "ui/plot/canvas.h"
#include "ui/plot/panel_layout.h"

namespace credence {

/// Shows one panel on screen. PanelWidget adds the gestures.
class PanelView : public QWidget {
public:
    explicit PanelView(QWidget* parent);

    void setPanel(std::shared_ptr<const Panel> panel, const PlotStyle& style, const QRect& area);
    void setLitDraw(int draw);
    /// Fades every mark but those of "panel/layer". Empty fades none.
    void setLitMark(const std::string& mark);

    const Panel& panel() const { return *panel_; }
    const PanelLayout& panelLayout() const { return *layout_; }
    const PlotStyle& plotStyle() const { return style_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// For what belongs on the screen alone, such as grips.
    virtual void paintOverlay(QPainter& painter) const = 0;

private:
    void renderFrame();
    void paintLitMark(Canvas& canvas) const;

    std::shared_ptr<const Panel> panel_;
    PlotStyle style_;
    std::optional<PanelLayout> layout_;
    int litDraw_ = -1;
    std::string litMark_;
    QImage backdrop_;  // null when out of date
    QImage frame_;
    bool frameCurrent_ = false;
};

}  // namespace credence
