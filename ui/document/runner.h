#pragma once

#include <QObject>
#include <QTimer>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/labs/pipeline.h"

namespace credence {

/// One of a report, what a trigger learned, or an error.
struct Outcome {
    std::uint64_t job = 0;
    std::shared_ptr<const Report> report;
    std::optional<Learned> learned;
    std::string error;
};

/// Computes scenes on a worker thread. It has one active job and one pending slot, where the newest scene wins. A
/// short job is left to finish, or a steady drag would never show anything; a long one is cancelled.
class Runner final : public QObject {
    Q_OBJECT

public:
    Runner();
    ~Runner() override;

    /// Job numbers rise. A scene with a trigger set is learned from instead of drawn.
    std::uint64_t submit(Scene scene, std::vector<std::string> expressions = {}, bool restart = false);

    /// How many steps of training a second: 0 pauses it, and infinity is full speed.
    void setPace(double pace);
    /// One more step while it is paused.
    void stepOnce();

signals:
    /// On this object's thread. A job with slow panels answers several times.
    void answered(const credence::Outcome& outcome);
    void progressed(std::uint64_t job, double share);

private:
    struct Job {
        std::uint64_t number;
        Scene scene;
        std::vector<std::string> expressions;  // of the readings that its reports hold
        bool restart;
    };

    void work(const std::stop_token& quit);
    void draw(const Job& job);
    void learn(const Job& job);
    /// Waits until the pace allows another step after the one at `last`, but not beyond `limit`; true if it does.
    bool awaitTurn(std::chrono::steady_clock::time_point& last, std::chrono::steady_clock::time_point limit);
    void makeInterruptible();
    void publish(Outcome outcome);

    Pipeline pipeline_;  // the worker's alone
    QTimer patience_;
    std::uint64_t submitted_ = 0;

    std::mutex mutex_;  // guards the next five
    std::optional<Job> pending_;
    std::stop_source active_;
    bool interruptible_ = false;
    double pace_ = HUGE_VAL;
    int stepsGranted_ = 0;
    std::condition_variable_any wake_;
    std::jthread worker_;
};

}  // namespace credence
