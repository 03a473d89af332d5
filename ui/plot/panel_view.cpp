#include "ui/plot/panel_view.h"

#include "core/page/panel_painter.h"
#include "ui/plot/raster_canvas.h"
#include "ui/style/to_qt.h"

namespace credence {

PanelView::PanelView(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void PanelView::setPanel(std::shared_ptr<const Panel> panel, const PlotStyle& style, const Rect& area) {
    ShownPanel next = ShownPanel::after(shown_, std::move(panel), style, area.size());
    if (!shown_ || !next.hasBackdropOf(*shown_)) {
        backdrop_ = {};
    }
    const bool unchanged = !backdrop_.isNull() && next.looksLike(*shown_);
    shown_ = std::move(next);
    setGeometry(toQt(area).toRect());
    if (unchanged) {
        return;
    }
    frameCurrent_ = false;
    setAccessibleName(translated(labelInPlainLetters(shown_->panel->title)));
    QString description = translated(shown_->panel->description);
    for (const std::vector<std::string>& row : shown_->panel->table) {
        description += "\n" + QString::fromStdString(joined(transformed(row, labelInPlainLetters), ", "));
    }
    setAccessibleDescription(description);
    update();
}

void PanelView::setLitDraw(int draw) {
    if (std::exchange(litDraw_, draw) != draw &&
        std::ranges::any_of(shown_->panel->marks, [](const Mark& mark) { return mark.firstDraw >= 0; })) {
        frameCurrent_ = false;
        update();
    }
}

void PanelView::setLitMark(const std::string& mark) {
    if (std::exchange(litMark_, mark) == mark) {
        return;
    }
    frameCurrent_ = false;
    update();
}

void PanelView::renderFrame() {
    const auto paintInto = [](QImage& image, const std::function<void(RasterCanvas&)>& content) {
        QPainter painter(&image);
        RasterCanvas::paint(painter, image, content);
    };
    if (backdrop_.isNull()) {
        backdrop_ = QImage((QSizeF(size()) * devicePixelRatioF() + QSizeF(0.49, 0.49)).toSize(), QImage::Format_RGB32);
        backdrop_.setDevicePixelRatio(devicePixelRatioF());
        backdrop_.fill(toQt(plotStyle().theme->paper));
        paintInto(backdrop_, [&](Canvas& canvas) { paintBackdrop(canvas, panel(), panelLayout(), plotStyle()); });
        frame_ = backdrop_.copy();
    }
    paintInto(frame_, [&](RasterCanvas& canvas) {
        canvas.startFrom(backdrop_);
        paintContent(canvas, panel(), panelLayout(), plotStyle(), litDraw_, 10);
        if (!litMark_.empty()) {
            paintLitMark(canvas, panel(), panelLayout(), plotStyle(), litMark_);
        }
    });
    frameCurrent_ = true;
}

void PanelView::paintEvent(QPaintEvent* /*event*/) {
    if (size().isEmpty()) {
        return;
    }
    if (backdrop_.devicePixelRatio() != devicePixelRatioF()) {
        backdrop_ = {};
    }
    if (backdrop_.isNull() || !frameCurrent_) {
        renderFrame();
    }
    QPainter painter(this);
    painter.drawImage(0, 0, frame_);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOverlay(painter);
}

}  // namespace credence
