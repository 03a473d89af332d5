#pragma once

#include <QObject>
#include <QTimer>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/engine/pacing.h"
#include "core/engine/pipeline.h"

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

    Pacing pacing() const;
    void changePacing(const std::function<void(Pacing&)>& change);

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
    /// Waits until the pace allows another step, but not beyond `limit`; true if it does.
    bool awaitTurn(Moment limit);
    void makeInterruptible();
    void publish(Outcome outcome);

    Pipeline pipeline_;  // the worker's alone
    QTimer patience_;
    std::uint64_t submitted_ = 0;

    mutable std::mutex mutex_;  // guards the next four
    std::optional<Job> pending_;
    std::stop_source active_;
    bool interruptible_ = false;
    Pacing pacing_;
    std::condition_variable_any wake_;
    std::jthread worker_;
};

}  // namespace credence
