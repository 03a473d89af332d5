#include "ui/plot/panel_widget.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

#include "ui/style/icons.h"

namespace credence {
namespace {

double roundedAt(const Axis& axis, double fraction) {
    const double value = axis.at(std::clamp(fraction, 0.0, 1.0));
    if (axis.logarithmic) {
        return value;
    }
    const double unit = std::pow(10.0, std::floor(std::log10(axis.range.span() / 1000)));
    return axis.range.clamp(roundToDigits(std::round(value / unit) * unit, 15));
}

}  // namespace

PanelWidget::PanelWidget(PlotIntents& intents, QWidget* parent)
    : PanelView(parent), intents_(intents), fillButton_(iconButton(Icon::Expand, {}, this, 22)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    fillButton_->setFocusPolicy(Qt::NoFocus);
    fillButton_->hide();
    connect(fillButton_, &QToolButton::clicked, this, [this] { emit intents_.focusToggled(panel().slot()); });
}

PanelWidget::~PanelWidget() {
    finishDrag();
}

void PanelWidget::setFillsPage(bool fills) {
    const QString name = fills ? tr("Show all panels") : tr("Fill the window");
    if (name == fillButton_->accessibleName()) {
        return;
    }
    fillButton_->setIcon(icon(fills ? Icon::Collapse : Icon::Expand));
    fillButton_->setToolTip(name);
    fillButton_->setAccessibleName(name);
}

Hit PanelWidget::hitAt(QPointF position) const {
    return hitTest(panel(), panelLayout(), position, 8 * plotStyle().scale);
}

QPointF PanelWidget::valueAt(QPointF position) const {
    const PlotMap& map = panelLayout().map;
    return {roundedAt(map.x, map.fractionX(position.x())), roundedAt(map.y, map.fractionY(position.y()))};
}

QPointF PanelWidget::rowAt(QPointF position) const {
    const QPointF value = valueAt(position);
    return panel().data.kind == DataBinding::Kind::Rug ? QPointF(0, value.x()) : value;
}

void PanelWidget::paintOverlay(QPainter& painter) const {
    const Theme& theme = *plotStyle().theme;
    const double unit = plotStyle().scale;
    const PlotMap& map = panelLayout().map;
    for (std::size_t i = 0; i < panel().handles.size(); ++i) {
        const Handle& handle = panel().handles[i];
        const bool chosen = showsFocus_ && i == keyboardHandle_ % panel().handles.size();
        const QPointF at = handle.reach == Handle::Reach::Line ? QPointF(map.pixelX(handle.x), map.area.bottom())
                                                               : map.pixel(handle.x, handle.y);
        if ((!handle.drawn && !chosen) || !map.area.adjusted(-1, -1, 1, 1).contains(at)) {
            continue;
        }
        painter.setPen(QPen(chosen ? theme.accent : theme.muted, 1.6 * unit));
        painter.setBrush(chosen ? theme.accent : theme.paper);
        painter.drawEllipse(at, 4.5 * unit, 4.5 * unit);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme.accent, 1.6 * unit));
    if (hovered_.kind == Hit::Kind::DataPoint && !drag_) {
        painter.drawEllipse(hovered_.centre, 7.5 * unit, 7.5 * unit);
    }
    if (showsFocus_) {
        painter.drawRoundedRect(QRectF(rect()).adjusted(2, 2, -2, -2), 6, 6);
    }
}

void PanelWidget::mousePressEvent(QMouseEvent* event) {
    if (drag_) {
        return;
    }
    const Hit hit = hitAt(event->position());
    if (event->button() == Qt::RightButton && hit.kind == Hit::Kind::DataPoint) {
        hovered_ = {};
        emit intents_.pointRemoved(hit.index);
    } else if (event->button() == Qt::RightButton) {
        emit intents_.menuRequested(panel().slot(), event->globalPosition().toPoint());
    } else if (event->button() == Qt::LeftButton && hit.kind == Hit::Kind::Legend) {
        emit intents_.layerToggled(panel().slot(), panelLayout().legend[hit.index].layer);
    } else {
        emit intents_.dragStarted();
        drag_ = dragFor(*event, hit);
        if (!drag_) {
            emit intents_.dragFinished();
        }
    }
}

PanelWidget::Drag PanelWidget::dragFor(const QMouseEvent& event, const Hit& hit) {
    const QPointF start = event.position();
    if (event.button() == Qt::MiddleButton || spaceHeld_) {
        return panDrag(start);
    }
    const bool edits = panel().data.kind != DataBinding::Kind::None;
    if (event.button() != Qt::LeftButton) {
        return {};
    }
    if (panel().data.kind == DataBinding::Kind::Sketch) {
        return [this, last = valueAt(start)](QPointF position) mutable {
            emit intents_.sketched(std::exchange(last, valueAt(position)), valueAt(position));
        };
    }
    const bool scribbles = panel().data.kind == DataBinding::Kind::Scribble;
    if (edits && (scribbles || event.modifiers().testFlag(Qt::ShiftModifier)) &&
        panelLayout().map.area.contains(start)) {
        return sprayDrag(start, scribbles ? 0 : 12);
    }
    if (hit.kind == Hit::Kind::DataPoint) {
        return pointDrag(hit.index, hit.centre - start);
    }
    if (hit.kind == Hit::Kind::Handle) {
        const Handle handle = panel().handles[hit.index];
        const Drag follow = [this, handle, offset = hit.centre - start](QPointF position) {
            const QPointF value = valueAt(position + offset);
            emit intents_.parametersSet(handle.movedTo(value.x(), value.y()));
        };
        if (handle.reach == Handle::Reach::Anywhere) {
            follow(start);
        }
        return follow;
    }
    if (hit.kind != Hit::Kind::Plot || !edits) {
        return {};
    }
    if (panel().data.kind == DataBinding::Kind::Spray) {
        return sprayDrag(start, 12);
    }
    const int row = panel().data.nextRow;
    emit intents_.pointAdded(rowAt(start).x(), rowAt(start).y());
    return pointDrag(row, {});
}

PanelWidget::Drag PanelWidget::pointDrag(int row, QPointF offset) {
    return [this, row, offset](QPointF position) {
        const QPointF to = rowAt(position + offset);
        emit intents_.pointMoved(row, to.x(), to.y());
    };
}

PanelWidget::Drag PanelWidget::sprayDrag(QPointF start, double scatter) {
    const auto add = [this](QPointF position, double spread) {
        const QPointF at = rowAt(position + spread * plotStyle().scale * QPointF{spray_.normal(), spray_.normal()});
        emit intents_.pointAdded(at.x(), at.y());
    };
    add(start, 0);
    return [this, add, scatter, last = start](QPointF position) mutable {
        if (QLineF(last, position).length() < 7 * plotStyle().scale || !panelLayout().map.area.contains(position)) {
            return;
        }
        last = position;
        add(position, scatter);
    };
}

PanelWidget::Drag PanelWidget::panDrag(QPointF start) {
    setCursor(Qt::ClosedHandCursor);
    return [this, start, map = panelLayout().map](QPointF position) {
        const double across = map.fractionX(start.x()) - map.fractionX(position.x());
        const double up = map.fractionY(start.y()) - map.fractionY(position.y());
        zoomAxis(Qt::Horizontal, map.x, {across, 1 + across});
        zoomAxis(Qt::Vertical, map.y, {up, 1 + up});
    };
}

void PanelWidget::zoomAxis(Qt::Orientation which, const Axis& axis, Interval fractions) {
    const Interval range{axis.at(fractions.low), axis.at(fractions.high)};
    const bool withinLimits =
        std::max(-range.low, range.high) <= largestValue && (!axis.logarithmic || range.low > 1 / largestValue);
    if (panel().hasAxes && range.drawable() && withinLimits) {
        emit intents_.axisZoomed(panel().zoomKey(), which, range);
    }
}

void PanelWidget::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        drag_(event->position());
    } else {
        hover(event->position());
    }
}

void PanelWidget::hover(QPointF position) {
    const Hit hit = hitAt(position);
    if (hit.kind == Hit::Kind::DataPoint || hovered_.kind == Hit::Kind::DataPoint) {
        update();
    }
    hovered_ = hit;
    Qt::CursorShape cursor = Qt::ArrowCursor;
    if (spaceHeld_ || hit.kind == Hit::Kind::DataPoint) {
        cursor = Qt::OpenHandCursor;
    } else if (hit.kind == Hit::Kind::Handle) {
        cursor = panel().handles[hit.index].reach == Handle::Reach::Line ? Qt::SizeHorCursor : Qt::SizeAllCursor;
    } else if (hit.kind == Hit::Kind::Legend) {
        cursor = Qt::PointingHandCursor;
    } else if (hit.kind == Hit::Kind::Plot && panel().data.kind != DataBinding::Kind::None) {
        cursor = Qt::CrossCursor;
    }
    setCursor(cursor);
    emit intents_.drawPointedAt(
        hit.kind == Hit::Kind::Plot ? drawAt(panel(), panelLayout().map, position, 6 * plotStyle().scale) : -1);
}

void PanelWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        return;
    }
    finishDrag();
    hover(event->position());
}

void PanelWidget::finishDrag() {
    if (std::exchange(drag_, {})) {
        emit intents_.dragFinished();
    }
}

void PanelWidget::mouseDoubleClickEvent(QMouseEvent* event) {
    const Hit::Kind kind = event->button() == Qt::LeftButton ? hitAt(event->position()).kind : Hit::Kind::Nothing;
    if (kind == Hit::Kind::Heading) {
        emit intents_.focusToggled(panel().slot());
    } else if (kind == Hit::Kind::XAxis) {
        emit intents_.axisZoomed(panel().zoomKey(), Qt::Horizontal, std::nullopt);
    } else if (kind == Hit::Kind::YAxis) {
        // Other panels fit themselves; the data's frame does not, so that it stays put while the model changes.
        const bool framed = panel().data.kind == DataBinding::Kind::Plane;
        emit intents_.axisZoomed(panel().zoomKey(), Qt::Vertical,
                                 framed ? std::optional(contentHeights(panel())) : std::nullopt);
    } else {
        mousePressEvent(event);
    }
}

void PanelWidget::wheelEvent(QWheelEvent* event) {
    const PlotMap map = panelLayout().map;
    const Hit::Kind kind = hitAt(event->position()).kind;
    const double factor = std::pow(0.85, event->angleDelta().y() / 120.0);
    const auto about = [&](double fraction) {
        return Interval{fraction * (1 - factor), fraction + (1 - fraction) * factor};
    };
    if (kind != Hit::Kind::YAxis) {
        zoomAxis(Qt::Horizontal, map.x, about(map.fractionX(event->position().x())));
    }
    if (kind != Hit::Kind::XAxis) {
        zoomAxis(Qt::Vertical, map.y, about(map.fractionY(event->position().y())));
    }
}

void PanelWidget::nudgeHandle(QPointF step) {
    if (panel().handles.empty()) {
        return;
    }
    const Handle& handle = panel().handles[keyboardHandle_ % panel().handles.size()];
    const QPointF value =
        valueAt(panelLayout().map.pixel(handle.x, handle.y) + step * panelLayout().map.area.height() / 50);
    emit intents_.parametersSet(handle.movedTo(value.x(), value.y()));
}

void PanelWidget::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, QPointF> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (arrows.contains(key)) {
        nudgeHandle(arrows.at(key));
    } else if (key == Qt::Key_Space) {
        spaceHeld_ = true;
        setCursor(Qt::OpenHandCursor);
    } else if ((key == Qt::Key_Delete || key == Qt::Key_Backspace) && hovered_.kind == Hit::Kind::DataPoint && !drag_) {
        emit intents_.pointRemoved(std::exchange(hovered_, {}).index);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        const PlotMap map = panelLayout().map;
        zoomAxis(Qt::Horizontal, map.x, Interval{}.padded(key == Qt::Key_Minus ? 0.125 : -0.1));
        zoomAxis(Qt::Vertical, map.y, Interval{}.padded(key == Qt::Key_Minus ? 0.125 : -0.1));
    } else if (key == Qt::Key_N) {
        ++keyboardHandle_;
        showsFocus_ = true;
        update();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit intents_.focusToggled(panel().slot());
    } else if (key == Qt::Key_Menu) {
        emit intents_.menuRequested(panel().slot(), mapToGlobal(rect().center()));
    } else {
        QWidget::keyPressEvent(event);
    }
}

void PanelWidget::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        spaceHeld_ = false;
        unsetCursor();
    }
}

void PanelWidget::enterEvent(QEnterEvent* /*event*/) {
    fillButton_->show();
    // Delete and Space act on the plot under the pointer, unless the user is typing.
    const QWidget* focused = window()->focusWidget();
    if (focused == nullptr || !focused->testAttribute(Qt::WA_InputMethodEnabled)) {
        setFocus(Qt::MouseFocusReason);
    }
}

void PanelWidget::leaveEvent(QEvent* /*event*/) {
    fillButton_->hide();
    hovered_ = {};
    update();
    emit intents_.drawPointedAt(-1);
}

void PanelWidget::focusInEvent(QFocusEvent* event) {
    showsFocus_ = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    update();
}

void PanelWidget::focusOutEvent(QFocusEvent* /*event*/) {
    spaceHeld_ = showsFocus_ = false;
    finishDrag();
    update();
}

void PanelWidget::resizeEvent(QResizeEvent* /*event*/) {
    fillButton_->move(width() - fillButton_->width() - 3, 5);
}

}  // namespace credence
