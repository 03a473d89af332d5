#include "ui/shell/transport_bar.h"

#include "ui/controls/drag_slider.h"
#include "ui/style/widgets.h"

namespace credence {

TransportBar::TransportBar(WindowApplication& app, LiveReport& live, QWidget* parent)
    : QWidget(parent),
      app_(app),
      buttons_(new CommandRow(app, 0, this)),
      sliderLabel_(plainLabel("", this, QPalette::PlaceholderText)),
      slider_(named("transport", new DragSlider(this))),
      count_(plainLabel("count", this)) {
    sliderLabel_->setContentsMargins(6, 0, 6, 0);
    slider_->setMinimumWidth(60);
    rowOf(this, {buttons_, sliderLabel_, {slider_, 1}, 8, count_}, 0);

    connect(slider_, &DragSlider::dragStarted, &app, [this] { app_.workspace.beginGesture(); });
    connect(slider_, &DragSlider::dragFinished, &app, [this] { app_.workspace.endGesture(); });
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        app_.player->slideTo(position);
        refresh();
    });
    connect(&clock_, &QTimer::timeout, this, [this] {
        app_.player->tick();
        refresh();
    });
    connect(&app, &WindowApplication::viewsChanged, this, &TransportBar::refresh);
    connect(&live, &LiveReport::reportChanged, this, &TransportBar::refresh);
    connect(&live, &LiveReport::playbackChanged, this, &TransportBar::refresh);
    refresh();
}

void TransportBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        refresh();
    }
}

void TransportBar::refresh() {
    if (const int beat = app_.player ? app_.player->beat() : 0; beat == 0) {
        clock_.stop();
    } else if (!clock_.isActive()) {
        clock_.start(beat);
    }
    const std::optional<TransportView> view = app_.transport();
    setVisible(view.has_value());
    if (!view) {
        return;
    }
    buttons_->setCommands(view->buttons, CommandRow::Look::Icons);
    sliderLabel_->setText(translated(view->sliderLabel));
    slider_->setAccessibleName(view->sliderLabel.empty() ? tr("Timeline") : sliderLabel_->text());
    slider_->setEnabled(view->steps > 0);
    slider_->showPosition(view->position, view->steps);
    count_->setText(QString::fromStdString(view->count));
    count_->setFixedWidth(count_->fontMetrics().horizontalAdvance(QString::fromStdString(view->widestCount)) + 4);
}

}  // namespace credence
