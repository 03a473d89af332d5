#pragma once

#include "core/page/gestures.h"
#include "ui/style/qt.h"

namespace credence {

/// Shows one panel on screen. PanelWidget adds the gestures.
class PanelView : public QWidget {
public:
    explicit PanelView(QWidget* parent);

    void setPanel(std::shared_ptr<const Panel> panel, const PlotStyle& style, const Rect& area);
    void setLitDraw(int draw);
    /// Fades every mark but those of "panel/layer". Empty fades none.
    void setLitMark(const std::string& mark);

    const Panel& panel() const { return *shown_->panel; }
    const PanelLayout& panelLayout() const { return shown_->layout; }
    const PlotStyle& plotStyle() const { return shown_->style; }

protected:
    void paintEvent(QPaintEvent* event) override;
    /// For what belongs on the screen alone, such as grips.
    virtual void paintOverlay(QPainter& painter) const = 0;

    std::optional<ShownPanel> shown_;

private:
    void renderFrame();

    int litDraw_ = -1;
    std::string litMark_;
    QImage backdrop_;  // null when out of date
    QImage frame_;
    bool frameCurrent_ = false;
};

}  // namespace credence
