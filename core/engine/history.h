#pragma once

#include "core/scene/scene.h"

namespace credence {

/// A scene with its undo steps. A step holds only the rows that it changed, and the oldest go once there are too many
/// or they hold too much.
class History {
public:
    static constexpr std::size_t mostSteps = 1000;
    static constexpr std::size_t mostBytes = 512'000'000;

    explicit History(Scene first = {}) : scene(std::move(first)) {}

    /// Steps in a row with the same `series` number are one, which goes if it ends where it began.
    void record(Scene next, int series);
    bool canUndo() const { return done_ > 0; }
    bool canRedo() const { return done_ < steps_.size(); }
    void undo() { take(steps_.at(--done_)); }
    void redo() { take(steps_.at(done_++)); }
    /// What the steps' data take up.
    std::size_t bytes() const;

    Scene scene;

private:
    /// Leads from the present scene to another.
    struct Step {
        Step(const Scene& from, Scene to);
        Scene appliedTo(const Scene& from) const;

        Scene other;  ///< Its data are those between the rows that both share at the start and at the end.
        bool sameData = false;
        std::size_t sharedHead = 0;
        std::size_t sharedTail = 0;
        std::size_t bytes = 0;
    };

    /// Afterwards it leads back.
    void take(Step& step);

    std::deque<Step> steps_;
    std::size_t done_ = 0;
    std::optional<int> series_;  // of the last step, while it can grow
};

}  // namespace credence
