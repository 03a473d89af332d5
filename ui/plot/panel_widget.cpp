#include "ui/plot/panel_widget.h"

#include "ui/plot/qt_canvas.h"
#include "ui/style/icons.h"
#include "ui/style/to_qt.h"

namespace credence {

PanelWidget::PanelWidget(PlotIntents& intents, QWidget* parent)
    : PanelView(parent), intents_(intents), fillButton_(iconButton(Icon::Expand, {}, this, 22)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    fillButton_->setFocusPolicy(Qt::NoFocus);
    fillButton_->hide();
    connect(fillButton_, &QToolButton::clicked, this,
            [this] { emit intents_.editWanted(ToggleFocus{panel().slot()}, {}); });
}

PanelWidget::~PanelWidget() {
    gestures_.finishDrag();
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

void PanelWidget::paintOverlay(QPainter& painter) const {
    QtCanvas canvas(painter);
    gestures_.paintGrips(canvas, showsFocus_);
    if (showsFocus_) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(toQt(plotStyle().theme->accent), 1.6 * plotStyle().scale));
        painter.drawRoundedRect(QRectF(rect()).adjusted(2, 2, -2, -2), 6, 6);
    }
}

void PanelWidget::followGestures() {
    constexpr std::array shapes{Qt::ArrowCursor,   Qt::OpenHandCursor,     Qt::ClosedHandCursor, Qt::SizeHorCursor,
                                Qt::SizeAllCursor, Qt::PointingHandCursor, Qt::CrossCursor};
    setCursor(shapes.at(static_cast<int>(gestures_.cursor())));
    if (const auto ringed = gestures_.hoveredPoint(); std::exchange(ringed_, ringed) != ringed) {
        update();
    }
}

void PanelWidget::mousePressEvent(QMouseEvent* event) {
    using enum PanelGestures::Button;
    static const std::map<Qt::MouseButton, PanelGestures::Button> buttons{
        {Qt::LeftButton, Primary}, {Qt::MiddleButton, Middle}, {Qt::RightButton, Secondary}};
    const bool sprays = event->modifiers().testFlag(Qt::ShiftModifier);
    if (buttons.contains(event->button()) &&
        gestures_.press(fromQt(event->position()), buttons.at(event->button()), sprays)) {
        emit intents_.menuRequested(panel().slot(), event->globalPosition().toPoint());
    }
    followGestures();
}

void PanelWidget::mouseMoveEvent(QMouseEvent* event) {
    gestures_.move(fromQt(event->position()));
    followGestures();
}

void PanelWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        gestures_.finishDrag();
        mouseMoveEvent(event);
    }
}

void PanelWidget::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !gestures_.doubleClick(fromQt(event->position()))) {
        mousePressEvent(event);
    }
}

void PanelWidget::wheelEvent(QWheelEvent* event) {
    gestures_.wheel(fromQt(event->position()), event->angleDelta().y() / 120.0);
}

void PanelWidget::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, Point> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (arrows.contains(key)) {
        gestures_.nudgeHandle(arrows.at(key));
    } else if (key == Qt::Key_Space) {
        gestures_.holdToPan(true);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        gestures_.zoom(key != Qt::Key_Minus);
    } else if (key == Qt::Key_G) {
        gestures_.chooseNextEntry();
    } else if (key == Qt::Key_N) {
        gestures_.chooseNextHandle();
        showsFocus_ = true;
        update();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit intents_.editWanted(ToggleFocus{panel().slot()}, {});
    } else if (key == Qt::Key_Menu) {
        emit intents_.menuRequested(panel().slot(), mapToGlobal(rect().center()));
    } else if ((key != Qt::Key_Delete && key != Qt::Key_Backspace) || !gestures_.removeHoveredPoint()) {
        QWidget::keyPressEvent(event);
    }
    followGestures();
}

void PanelWidget::keyReleaseEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) {
        gestures_.holdToPan(false);
        followGestures();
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
    gestures_.leave();
    followGestures();
}

void PanelWidget::focusInEvent(QFocusEvent* event) {
    showsFocus_ = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    update();
}

void PanelWidget::focusOutEvent(QFocusEvent* /*event*/) {
    showsFocus_ = false;
    gestures_.holdToPan(false);
    gestures_.finishDrag();
    update();
}

void PanelWidget::resizeEvent(QResizeEvent* /*event*/) {
    fillButton_->move(width() - fillButton_->width() - 3, 5);
}

}  // namespace credence
