#include "ui/shell/player.h"

namespace credence {
namespace {

/// However long the timeline, it plays in about this time, and no slower than a class can bear.
constexpr double playMilliseconds = 12'000;
constexpr double slowestStep = 600;
constexpr double fastestStep = 33;

/// The pace slider runs from 1 to 1,000 steps a second, and its very end is full speed.
constexpr int paceNotches = 60;
constexpr double notchesPerDecade = 20;

}  // namespace

TimelinePlayer::TimelinePlayer(Document& document, LiveReport& live) : Player(document, live) {
    connect(&clock_, &QTimer::timeout, this, &TimelinePlayer::tick);
    connect(&document, &Document::changed, this, &Player::changed);
}

Player::State TimelinePlayer::state() const {
    const Timeline& timeline = document_.lab().info().timeline;
    const double position = document_.scene().number(timeline.parameter);
    const double length = findSpec(document_.lab().parameters(document_.scene()), timeline.parameter).limits.high;
    return {.position = position,
            .length = length,
            .playing = clock_.isActive(),
            .goesBack = true,
            .shuffles = timeline.shuffles,
            .sliderPosition = static_cast<int>(position),
            .sliderLength = static_cast<int>(std::min(length, 2e9))};
}

void TimelinePlayer::setPosition(double position, const std::string& series) {
    document_.apply(
        SetParameters{{{document_.lab().info().timeline.parameter, std::clamp(position, 0.0, state().length)}}},
        series);
    emit changed();
}

void TimelinePlayer::togglePlaying() {
    const State now = state();
    now.playing ? clock_.stop()
                : clock_.start(static_cast<int>(std::clamp(playMilliseconds / now.length, fastestStep, slowestStep)));
    setPosition(!now.playing && now.position >= now.length ? 0 : now.position, "timeline");
}

void TimelinePlayer::move(double steps) {
    clock_.stop();
    setPosition(state().position + steps, {});
}

void TimelinePlayer::slideTo(int position) {
    clock_.stop();
    setPosition(position, "timeline");
}

void TimelinePlayer::tick() {
    if (live_.isStale()) {
        return;
    }
    const State now = state();
    const double next = now.position + std::max(1.0, std::round(now.length * clock_.interval() / playMilliseconds));
    if (next >= now.length) {
        clock_.stop();
    }
    setPosition(next, "timeline");
}

TrainingPlayer::TrainingPlayer(Document& document, LiveReport& live) : Player(document, live) {
    connect(&live, &LiveReport::reportChanged, this, &Player::changed);
    connect(&live, &LiveReport::playbackChanged, this, &Player::changed);
}

Player::State TrainingPlayer::state() const {
    const TrainingProgress progress =
        live_.report() ? live_.report()->training.value_or(TrainingProgress{}) : TrainingProgress{};
    return {.position = 1.0 * progress.done,
            .length = 1.0 * progress.total,
            .playing = !live_.isPaused() && !finished(),
            .sliderLabel = tr("Pace"),
            .sliderPosition = qRound(std::min<double>(paceNotches, notchesPerDecade * std::log10(live_.pace()))),
            .sliderLength = paceNotches};
}

void TrainingPlayer::togglePlaying() {
    const bool playing = state().playing;
    if (finished()) {
        live_.restartTraining();
    }
    live_.setPaused(playing);
}

void TrainingPlayer::move(double steps) {
    if (steps < 0) {
        live_.restartTraining();
    } else if (std::isinf(steps)) {
        live_.setPace(HUGE_VAL);
        live_.setPaused(false);
    } else {
        live_.stepTraining();
    }
}

void TrainingPlayer::slideTo(int position) {
    live_.setPace(position == paceNotches ? HUGE_VAL : std::pow(10.0, position / notchesPerDecade));
}

}  // namespace credence
