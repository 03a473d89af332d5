#include "ui/document/runner.h"

#include "core/base/parallel.h"
#include "core/engine/editing.h"

namespace credence {

Runner::Runner() : worker_([this](const std::stop_token& quit) { work(quit); }) {
    patience_.setSingleShot(true);
    patience_.setInterval(patience);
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

void Runner::submit(Job job) {
    submitted_ = job.number;
    {
        const std::scoped_lock lock(mutex_);
        job.restart = job.restart || (pending_ && pending_->restart);
        pending_ = std::move(job);
        pacing_.revokeSteps();
        if (interruptible_) {
            active_.request_stop();
        }
    }
    wake_.notify_one();
    if (!patience_.isActive()) {
        patience_.start();
    }
}

void Runner::setPacing(double pace, bool paused) {
    changePacing([&](Pacing& pacing) { pacing.set(pace, paused); });
}

void Runner::changePacing(const std::function<void(Pacing&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(pacing_);
    wake_.notify_one();
}

bool Runner::awaitTurn() {
    std::unique_lock lock(mutex_);
    const Moment due = computation_.due(pacing_);
    wake_.wait_until(lock, CancellationScope::current(), std::min(due, Clock::now() + std::chrono::hours(1)),
                     [&] { return computation_.due(pacing_) != due; });
    throwIfCancelled();
    return computation_.takeTurn(pacing_);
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
            run(job);
        } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): a newer job is waiting
        }
        lock.lock();
    }
}

void Runner::run(const Job& job) {
    if (pendingTrigger(job.scene)) {
        makeInterruptible();
    }
    publish(computation_.begin(job, [this, number = job.number](double share) {
        QMetaObject::invokeMethod(this, [=, this] { emit progressed(number, share); }, Qt::QueuedConnection);
    }));
    makeInterruptible();
    changePacing([](Pacing& pacing) { pacing.restart(Clock::now()); });
    while (!computation_.isDone()) {
        if (auto outcome = computation_.advance(awaitTurn())) {
            publish(std::move(*outcome));
        }
    }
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
