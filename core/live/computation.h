#pragma once

#include "core/engine/pacing.h"
#include "core/engine/pipeline.h"

namespace credence {

/// A scene to draw; or, if it has a trigger set, to learn from.
struct Job {
    std::uint64_t number = 0;
    Scene scene;
    std::vector<std::string> expressions;  ///< Of the readings that its reports hold.
    bool restart = false;
};

/// One of a report, what a trigger learned, or an error.
struct Outcome {
    std::uint64_t job = 0;
    std::shared_ptr<const Report> report;
    std::optional<Learned> learned;
    std::string error;
};

/// A front end's worker. It has one active job and one pending slot, where the newest wins. A short job is left to
/// finish, or a steady drag would never show anything; one that outlasts `patience` is cancelled.
class JobRunner {
public:
    static constexpr std::chrono::milliseconds patience{500};

    virtual ~JobRunner() = default;
    virtual void submit(Job job) = 0;
    virtual void setPacing(double pace, bool paused) = 0;
    virtual void grantStep() = 0;
};

/// What a worker does with a job, piece by piece. The worker owns the loop and the waiting.
class Computation {
public:
    /// The first answer. Failures become answers too; only cancellation throws.
    Outcome begin(Job job, const Progress& progress);
    bool isDone() const { return done_; }
    /// When advance() next has something to do.
    Moment due(const Pacing& pacing) const;
    /// Whether a step may be taken now.
    bool takeTurn(Pacing& pacing) const;
    /// Takes a step if it has the turn, and answers if a frame is due.
    std::optional<Outcome> advance(bool turn);

    static constexpr auto outOfMemory = "This needs more memory than there is. Use fewer rows, or a smaller model.";

private:
    Outcome drawn();
    std::optional<Outcome> guarded(const std::function<std::optional<Outcome>()>& work);

    Pipeline pipeline_;
    Job job_;
    bool done_ = true;
    bool unshown_ = false;
    Moment fillFrom_;
    Moment nextFrame_;
};

}  // namespace credence
