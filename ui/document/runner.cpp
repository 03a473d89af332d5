#include "ui/document/runner.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/labs/editing.h"

namespace credence {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

Runner::Runner() : worker_([this](const std::stop_token& quit) { work(quit); }) {
    patience_.setSingleShot(true);
    patience_.setInterval(500ms);
    connect(&patience_, &QTimer::timeout, this, [this] {
        const std::scoped_lock lock(mutex_);
        if (pending_) {
            active_.request_stop();
        }
    });
    connect(this, &Runner::answered, this,
            [this](const Outcome& outcome) { outcome.job == submitted_ ? patience_.stop() : patience_.start(); });
}

Runner::~Runner() {
    worker_.request_stop();
    const std::scoped_lock lock(mutex_);
    pending_.reset();
    active_.request_stop();
}

std::uint64_t Runner::submit(Scene scene) {
    {
        const std::scoped_lock lock(mutex_);
        pending_ = Job{++submitted_, std::move(scene)};
        if (interruptible_) {
            active_.request_stop();
        }
    }
    wake_.notify_one();
    if (!patience_.isActive()) {
        patience_.start();
    }
    return submitted_;
}

void Runner::work(const std::stop_token& quit) {
    flushDenormals();
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, quit, [this] { return pending_.has_value(); })) {
        const Job job = *std::exchange(pending_, std::nullopt);
        active_ = {};
        interruptible_ = false;
        const CancellationScope scope(active_.get_token());
        lock.unlock();
        try {
            pendingTrigger(job.scene) ? learn(job) : draw(job);
        } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): a newer job is waiting
        } catch (const std::exception& error) {
            publish({.job = job.number, .error = error.what()});
        }
        lock.lock();
    }
}

void Runner::draw(const Job& job) {
    const auto show = [&] { publish({.job = job.number, .report = std::make_shared<Report>(pipeline_.report())}); };
    pipeline_.load(job.scene);
    show();
    makeInterruptible();
    if (pipeline_.stage() == Run::Stage::Filling) {
        // Slow panels wait for a pause, so that they never hold up a drag's next frame.
        std::unique_lock lock(mutex_);
        wake_.wait_for(lock, CancellationScope::current(), 40ms, [] { return false; });
    }
    for (auto shown = Clock::now(); pipeline_.stage() != Run::Stage::Done;) {
        throwIfCancelled();
        pipeline_.step();
        if (pipeline_.stage() == Run::Stage::Done || Clock::now() - shown > 30ms) {
            const auto began = Clock::now();
            show();
            shown = Clock::now() + (Clock::now() - began);  // a dear picture is drawn less often
        }
    }
}

void Runner::learn(const Job& job) {
    makeInterruptible();
    const Progress progress = [&](double share) {
        QMetaObject::invokeMethod(
            this, [this, number = job.number, share] { emit progressed(number, share); }, Qt::QueuedConnection);
    };
    publish({.job = job.number, .learned = findLab(job.scene.lab).learn(job.scene, progress)});
}

void Runner::makeInterruptible() {
    const std::scoped_lock lock(mutex_);
    interruptible_ = true;
    if (pending_) {
        active_.request_stop();
    }
}

void Runner::publish(Outcome outcome) {
    QMetaObject::invokeMethod(
        this, [this, outcome = std::move(outcome)] { emit answered(outcome); }, Qt::QueuedConnection);
}

}  // namespace credence
