#include "core/live/player.h"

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
    using Player::Player;

    State state() const override {
        const Timeline& timeline = workspace_.lab().timeline;
        if (timeline.parameter.empty()) {
            return {};  // another lab has just opened
        }
        const double position = workspace_.scene().number(timeline.parameter);
        const double length = findSpec(workspace_.lab().parameters(workspace_.scene()), timeline.parameter).limits.high;
        return {.position = position,
                .length = length,
                .playing = beat_ > 0,
                .goesBack = true,
                .shuffles = timeline.shuffles,
                .sliderPosition = static_cast<int>(position),
                .sliderLength = static_cast<int>(std::min(length, 2e9))};
    }

    void togglePlaying() override {
        const State now = state();
        beat_ = now.playing ? 0 : static_cast<int>(std::clamp(playMilliseconds / now.length, fastestStep, slowestStep));
        setPosition(!now.playing && now.position >= now.length ? 0 : now.position, "timeline");
    }

    void move(double steps) override {
        beat_ = 0;
        setPosition(state().position + steps, {});
    }

    void slideTo(int position) override {
        beat_ = 0;
        setPosition(position, "timeline");
    }

    int beat() const override { return beat_; }

    void tick() override {
        if (live_.isStale()) {
            return;
        }
        const State now = state();
        const double next = now.position + std::max(1.0, std::round(now.length * beat_ / playMilliseconds));
        if (next >= now.length) {
            beat_ = 0;
        }
        setPosition(next, "timeline");
    }

private:
    void setPosition(double position, const std::string& series) {
        workspace_.apply(
            SetParameters{{{workspace_.lab().timeline.parameter, std::clamp(position, 0.0, state().length)}}}, series);
    }

    int beat_ = 0;
};

/// Pauses, steps and paces training, none of which changes the scene.
class TrainingPlayer final : public Player {
public:
    using Player::Player;

    State state() const override {
        const TrainingProgress progress =
            live_.report() ? live_.report()->training.value_or(TrainingProgress{}) : TrainingProgress{};
        return {.position = 1.0 * progress.done,
                .length = 1.0 * progress.total,
                .playing = !live_.isPaused() && !finished(),
                .sliderLabel = "Pace",
                .sliderPosition = static_cast<int>(
                    std::lround(std::min<double>(paceNotches, notchesPerDecade * std::log10(live_.pace())))),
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

std::unique_ptr<Player> playerFor(Workspace& workspace, LiveScene& live) {
    if (workspace.lab().trains()) {
        return std::make_unique<TrainingPlayer>(workspace, live);
    }
    return workspace.lab().timeline.parameter.empty() ? nullptr : std::make_unique<TimelinePlayer>(workspace, live);
}

}  // namespace credence
