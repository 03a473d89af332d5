#pragma once

#include "core/scene/scene.h"

namespace credence {

/// A scene with its undo steps. Scenes share their data, so a step costs little.
class History {
public:
    explicit History(Scene first = {}) : scene(std::move(first)) {}

    /// Steps in a row with the same `series` number are one, which goes if it ends where it began.
    void record(Scene next, int series) {
        steps_.resize(done_);
        if (steps_.empty() || steps_.back().series != series) {
            steps_.push_back({.before = scene, .series = series});
        }
        steps_.back().after = scene = std::move(next);
        if (steps_.back().before == scene) {
            steps_.pop_back();
        }
        if (steps_.size() > mostSteps) {
            steps_.pop_front();
        }
        done_ = steps_.size();
    }

    bool canUndo() const { return done_ > 0; }
    bool canRedo() const { return done_ < steps_.size(); }
    void undo() { scene = steps_.at(--done_).before; }
    void redo() { scene = steps_.at(done_++).after; }

    Scene scene;

private:
    struct Step {
        Scene before;
        Scene after;
        int series;
    };

    static constexpr std::size_t mostSteps = 1000;

    std::deque<Step> steps_;
    std::size_t done_ = 0;
};

}  // namespace credence
