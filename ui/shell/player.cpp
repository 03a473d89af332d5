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

/// Steps the lab's timeline parameter, by ordinary edits.
class TimelinePlayer final : public Player {
public:
    TimelinePlayer(Document& document, LiveReport& live) : Player(document, live) {
        connect(&clock_, &QTimer::timeout, this, &TimelinePlayer::tick);
        connect(&document, &Document::changed, this, &Player::changed);
    }

    State state() const override {
        const Timeline& timeline = document_.lab().timeline;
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

    void togglePlaying() override {
        const State now = state();
        now.playing
            ? clock_.stop()
            : clock_.start(static_cast<int>(std::clamp(playMilliseconds / now.length, fastestStep, slowestStep)));
        setPosition(!now.playing && now.position >= now.length ? 0 : now.position, "timeline");
    }

    void move(double steps) override {
        clock_.stop();
        setPosition(state().position + steps, {});
    }

    void slideTo(int position) override {
        clock_.stop();
        setPosition(position, "timeline");
    }

private:
    void setPosition(double position, const std::string& series) {
        document_.apply(
            SetParameters{{{document_.lab().timeline.parameter, std::clamp(position, 0.0, state().length)}}}, series);
        emit changed();
    }

    void tick() {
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

    QTimer clock_;
};

/// Pauses, steps and paces training, none of which changes the scene.
class TrainingPlayer final : public Player {
    Q_DECLARE_TR_FUNCTIONS(credence::TrainingPlayer)

public:
    TrainingPlayer(Document& document, LiveReport& live) : Player(document, live) {
        connect(&live, &LiveReport::reportChanged, this, &Player::changed);
        connect(&live, &LiveReport::playbackChanged, this, &Player::changed);
    }

    State state() const override {
        const TrainingProgress progress =
            live_.report() ? live_.report()->training.value_or(TrainingProgress{}) : TrainingProgress{};
        return {.position = 1.0 * progress.done,
                .length = 1.0 * progress.total,
                .playing = !live_.isPaused() && !finished(),
                .sliderLabel = tr("Pace"),
                .sliderPosition = qRound(std::min<double>(paceNotches, notchesPerDecade * std::log10(live_.pace()))),
                .sliderLength = paceNotches};
    }

    void togglePlaying() override {
        const bool playing = state().playing;
        if (finished()) {
            live_.restartTraining();
        }
        live_.setPaused(playing);
    }

    void move(double steps) override {
        if (steps < 0) {
            live_.restartTraining();
        } else if (std::isinf(steps)) {
            live_.setPace(HUGE_VAL);
            live_.setPaused(false);
        } else {
            live_.stepTraining();
        }
    }

    void slideTo(int position) override {
        live_.setPace(position == paceNotches ? HUGE_VAL : std::pow(10.0, position / notchesPerDecade));
    }

private:
    bool finished() const { return live_.report() && live_.report()->complete; }
};

}  // namespace

std::unique_ptr<Player> playerFor(Document& document, LiveReport& live) {
    if (document.lab().trains()) {
        return std::make_unique<TrainingPlayer>(document, live);
    }
    return document.lab().timeline.parameter.empty() ? nullptr : std::make_unique<TimelinePlayer>(document, live);
}

}  // namespace credence
