#include "ui/shell/transport_bar.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "core/base/text.h"
#include "ui/controls/drag_slider.h"
#include "ui/style/strings.h"

namespace credence {
namespace {

/// However long the timeline, it plays in about this time, and no slower than a class can bear.
constexpr double playMilliseconds = 12'000;
constexpr double slowestStep = 600;
constexpr double fastestStep = 33;

}  // namespace

TransportBar::TransportBar(Document& document, LiveReport& live, QWidget* parent)
    : QWidget(parent), document_(document), live_(live) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto stepBy = [this](double change) {
        return [this, change] {
            setPlaying(false);
            moveTo(position_ + change);
        };
    };
    addCommand("first", Icon::First, tr("Back to the Start"), QKeySequence("{"), stepBy(-HUGE_VAL));
    addCommand("previous", Icon::Previous, tr("One Step Back"), QKeySequence("["), stepBy(-1));
    play_ = addCommand("play", Icon::Play, tr("Play"), Qt::Key_F6, [this] { setPlaying(!clock_.isActive()); });
    addCommand("next", Icon::Next, tr("One Step On"), QKeySequence("]"), stepBy(1));
    addCommand("last", Icon::Last, tr("On to the End"), QKeySequence("}"), stepBy(HUGE_VAL));
    shuffle_ = addCommand("shuffle", Icon::Shuffle, tr("Shuffle the Order"), Qt::Key_F7,
                          [this] { document_.apply(RunAction{"shuffle"}); });

    slider_ = new DragSlider(this);
    slider_->setAccessibleName(tr("Timeline"));
    slider_->setMinimumWidth(60);
    count_ = new QLabel(this);
    count_->setObjectName("count");
    row->addSpacing(6);
    row->addWidget(slider_, 1);
    row->addSpacing(8);
    row->addWidget(count_);

    connect(slider_, &DragSlider::dragStarted, this, [this] {
        setPlaying(false);
        document_.beginGesture();
    });
    connect(slider_, &DragSlider::dragFinished, &document_, &Document::endGesture);
    connect(slider_, &QSlider::valueChanged, this, [this](int position) { moveTo(position, "timeline"); });
    connect(&clock_, &QTimer::timeout, this, &TransportBar::tick);
    connect(&document_, &Document::changed, this, &TransportBar::refresh);
    refresh();
}

QAction* TransportBar::addCommand(const char* name, Icon symbol, const QString& text, const QKeySequence& key,
                                  const std::function<void()>& handler) {
    auto* action = new QAction(icon(symbol), text, this);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, handler);
    addAction(action);
    QToolButton* button = iconButton(symbol, text, this);
    button->setObjectName(name);
    button->setDefaultAction(action);
    layout()->addWidget(button);
    return action;
}

void TransportBar::refresh() {
    const Scene& scene = document_.scene();
    const Timeline& timeline = document_.lab().info().timeline;
    if (std::exchange(lab_, scene.lab) != scene.lab) {
        setPlaying(false);
    }
    const bool exists = !timeline.parameter.empty();
    setVisible(exists);
    position_ = exists ? scene.number(timeline.parameter) : 0;
    length_ = exists ? findSpec(document_.lab().parameters(scene), timeline.parameter).limits.high : 0;
    for (QAction* action : actions()) {
        action->setEnabled(length_ > 0 && (action != shuffle_ || timeline.shuffles));
    }
    slider_->setEnabled(length_ > 0);
    slider_->showPosition(static_cast<int>(position_), static_cast<int>(length_));

    const auto text = [&](double position) {
        const auto whole = [](double count) {
            return QString::fromStdString(withThousands(static_cast<std::size_t>(count)));
        };
        return tr("%1 of %2 %3").arg(whole(position), whole(length_), translated(timeline.noun));
    };
    count_->setText(text(position_));
    count_->setFixedWidth(
        count_->fontMetrics().horizontalAdvance(text(length_).replace(QRegularExpression("\\d"), "0")) + 4);
}

void TransportBar::moveTo(double position, const std::string& series) {
    document_.apply(SetParameters{{{document_.lab().info().timeline.parameter, std::clamp(position, 0.0, length_)}}},
                    series);
}

void TransportBar::setPlaying(bool playing) {
    play_->setIcon(icon(playing ? Icon::Pause : Icon::Play));
    play_->setText(playing ? tr("Pause") : tr("Play"));
    clock_.stop();
    if (!playing) {
        return;
    }
    clock_.start(static_cast<int>(std::clamp(playMilliseconds / length_, fastestStep, slowestStep)));
    if (position_ >= length_) {
        moveTo(0, "timeline");
    }
}

void TransportBar::tick() {
    if (live_.isStale()) {
        return;
    }
    moveTo(position_ + std::max(1.0, std::round(length_ * clock_.interval() / playMilliseconds)), "timeline");
    if (position_ >= length_) {
        setPlaying(false);
    }
}

}  // namespace credence
