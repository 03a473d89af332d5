#include "ui/plot/panel_view.h"

#include "core/base/text.h"
#include "ui/plot/mark_painter.h"
#include "ui/plot/panel_painter.h"
#include "ui/plot/raster_canvas.h"
#include "ui/style/strings.h"

namespace credence {

namespace {

/// But for the axes and the legend, which the layout holds.
bool looksTheSame(const Panel& a, const Panel& b) {
    const auto samePlace = [](const Handle& one, const Handle& other) { return one.x == other.x && one.y == other.y; };
    return std::tie(a.title, a.readout, a.hiddenLayers, a.table, a.marks) ==
               std::tie(b.title, b.readout, b.hiddenLayers, b.table, b.marks) &&
           std::ranges::equal(a.handles, b.handles, samePlace);
}

}  // namespace

PanelView::PanelView(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void PanelView::setPanel(std::shared_ptr<const Panel> panel, const PlotStyle& style, const QRect& area) {
    const bool sameFrame = layout_ && area.size() == size() && style == style_;
    PanelLayout next(*panel, area.size(), style, sameFrame ? layout_->legendRows : 0);
    if (!sameFrame || next.map.x != layout_->map.x || next.map.y != layout_->map.y ||
        next.map.area != layout_->map.area || next.legend != layout_->legend) {
        backdrop_ = {};
    }
    const bool unchanged = !backdrop_.isNull() && looksTheSame(*panel, *panel_);
    layout_ = std::move(next);
    panel_ = std::move(panel);
    style_ = style;
    setGeometry(area);
    if (unchanged) {
        return;
    }
    frameCurrent_ = false;
    setAccessibleName(translated(panel_->title));
    QString description = translated(panel_->description);
    for (const std::vector<std::string>& row : panel_->table) {
        description += "\n" + QString::fromStdString(joined(row, ", "));
    }
    setAccessibleDescription(description);
    update();
}

void PanelView::setLitDraw(int draw) {
    if (std::exchange(litDraw_, draw) != draw &&
        std::ranges::any_of(panel_->marks, [](const Mark& mark) { return mark.firstDraw >= 0; })) {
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

void PanelView::paintLitMark(Canvas& canvas) const {
    canvas.painter().fillRect(layout_->map.area.adjusted(-1, -1, 1, 1), withAlpha(style_.theme->paper, 0.78));
    Panel lit = *panel_;
    std::erase_if(lit.marks, [&](const Mark& mark) { return panel_->slot() + "/" + mark.layer != litMark_; });
    paintMarks(canvas, lit, layout_->map, {style_.theme, 1.25 * style_.scale}, -1);
}

void PanelView::renderFrame() {
    const auto paintInto = [](QImage& image, auto paint) {
        QPainter painter(&image);
        setPlotRenderHints(painter);
        RasterCanvas canvas(painter, image);
        paint(canvas);
    };
    if (backdrop_.isNull()) {
        backdrop_ = QImage((QSizeF(size()) * devicePixelRatioF() + QSizeF(0.49, 0.49)).toSize(), QImage::Format_RGB32);
        backdrop_.setDevicePixelRatio(devicePixelRatioF());
        backdrop_.fill(style_.theme->paper);
        paintInto(backdrop_, [&](Canvas& canvas) { paintBackdrop(canvas, *panel_, *layout_, style_); });
        frame_ = backdrop_.copy();
    } else {
        std::copy_n(backdrop_.constBits(), backdrop_.sizeInBytes(), frame_.bits());
    }
    paintInto(frame_, [&](Canvas& canvas) {
        paintContent(canvas, *panel_, *layout_, style_, litDraw_, 10);
        if (!litMark_.empty()) {
            paintLitMark(canvas);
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
