#pragma once

#include <QObject>
#include <QTimer>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/live/computation.h"

namespace credence {

/// Computes scenes on a worker thread.
class Runner final : public QObject, public JobRunner {
    Q_OBJECT

public:
    Runner();
    ~Runner() override;

    void submit(Job job) override;
    void setPacing(double pace, bool paused) override;
    void grantStep() override { changePacing(&Pacing::grantStep); }

signals:
    /// On this object's thread. A job with slow panels answers several times.
    void answered(const credence::Outcome& outcome);
    void progressed(std::uint64_t job, double share);

private:
    void changePacing(const std::function<void(Pacing&)>& change);
    void work(const std::stop_token& quit);
    void run(const Job& job);
    /// Waits until there is something to do; true if that is a step.
    bool awaitTurn();
    void makeInterruptible();
    void publish(Outcome outcome);

    Computation computation_;  // the worker's alone
    QTimer patience_;
    std::uint64_t submitted_ = 0;

    std::mutex mutex_;  // guards the next four
    std::optional<Job> pending_;
    std::stop_source active_;
    bool interruptible_ = false;
    Pacing pacing_;

    std::condition_variable_any wake_;
    std::jthread worker_;
};

}  // namespace credence
