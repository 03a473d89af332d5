#include "ui/shell/transport_bar.h"

#include "ui/controls/drag_slider.h"
#include "ui/style/widgets.h"

namespace credence {

TransportBar::TransportBar(Document& document, LiveReport& live, QWidget* parent)
    : QWidget(parent), document_(document), live_(live) {
    QBoxLayout* row = rowOf(this, {}, 0);
    addCommand("first", Icon::First, tr("Back to the Start"), QKeySequence("{"), [this] { player_->move(-HUGE_VAL); });
    previous_ =
        addCommand("previous", Icon::Previous, tr("One Step Back"), QKeySequence("["), [this] { player_->move(-1); });
    play_ = addCommand("play", Icon::Play, tr("Play"), Qt::Key_F6, [this] { player_->togglePlaying(); });
    addCommand("next", Icon::Next, tr("One Step On"), QKeySequence("]"), [this] { player_->move(1); });
    addCommand("last", Icon::Last, tr("On to the End"), QKeySequence("}"), [this] { player_->move(HUGE_VAL); });
    shuffle_ = addCommand("shuffle", Icon::Shuffle, tr("Shuffle the Order"), Qt::Key_F7,
                          [this] { document_.apply(RunAction{"shuffle"}); });

    sliderLabel_ = plainLabel("", this, QPalette::PlaceholderText);
    sliderLabel_->setContentsMargins(6, 0, 6, 0);
    slider_ = named("transport", new DragSlider(this));
    slider_->setMinimumWidth(60);
    count_ = plainLabel("count", this);
    row->addLayout(rowOf(nullptr, {sliderLabel_, {slider_, 1}, 8, count_}, 0), 1);

    connect(slider_, &DragSlider::dragStarted, &document_, [this] { document_.beginGesture(); });
    connect(slider_, &DragSlider::dragFinished, &document_, [this] { document_.endGesture(); });
    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        player_->slideTo(position);
        refresh();
    });
    connect(&clock_, &QTimer::timeout, this, [this] {
        player_->tick();
        refresh();
    });
    connect(&document_, &Document::changed, this, &TransportBar::refresh);
    connect(&live_, &LiveReport::reportChanged, this, &TransportBar::refresh);
    connect(&live_, &LiveReport::playbackChanged, this, &TransportBar::refresh);
    connect(&document_, &Document::labChanged, this, &TransportBar::choosePlayer);
    choosePlayer();
}

QAction* TransportBar::addCommand(const char* name, Icon symbol, const QString& text, const QKeySequence& key,
                                  const std::function<void()>& handler) {
    auto* action = new QAction(icon(symbol), text, this);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, handler);
    connect(action, &QAction::triggered, this, &TransportBar::refresh);
    addAction(action);
    window()->addAction(action);
    QToolButton* button = named(name, iconButton(symbol, text, this));
    button->setDefaultAction(action);
    connect(action, &QAction::visibleChanged, button, [button, action] { button->setVisible(action->isVisible()); });
    layout()->addWidget(button);
    return action;
}

void TransportBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        refresh();
    }
}

void TransportBar::choosePlayer() {
    player_ = playerFor(document_, live_);

    refresh();
}

void TransportBar::refresh() {
    const Player::State state = player_ ? player_->state() : Player::State{};
    if (const int beat = player_ ? player_->beat() : 0; beat == 0) {
        clock_.stop();
    } else if (!clock_.isActive()) {
        clock_.start(beat);
    }
    for (QAction* action : actions()) {
        action->setEnabled(state.length > 0);
    }
    previous_->setVisible(state.goesBack);
    shuffle_->setVisible(state.shuffles);
    if (std::exchange(playing_, state.playing) != state.playing) {
        play_->setIcon(icon(playing_ ? Icon::Pause : Icon::Play));
        play_->setText(playing_ ? tr("Pause") : tr("Play"));
    }
    sliderLabel_->setText(translated(state.sliderLabel));
    slider_->setAccessibleName(state.sliderLabel.empty() ? tr("Timeline") : sliderLabel_->text());
    slider_->setEnabled(state.sliderLength > 0);
    slider_->showPosition(state.sliderPosition, state.sliderLength);

    const auto whole = [](double count) {
        return QString::fromStdString(withThousands(static_cast<std::size_t>(count)));
    };
    const auto text = [&](const QString& position) {
        return tr("%1 of %2 %3").arg(position, whole(state.length), translated(document_.lab().timeline.noun));
    };
    count_->setText(state.length > 0 || state.goesBack ? text(whole(state.position)) : QString());
    count_->setFixedWidth(count_->fontMetrics().horizontalAdvance(text(QString(whole(state.length).size(), '0'))) + 4);
}

}  // namespace credence
