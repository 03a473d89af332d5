#include "ui/document/runner.h"

#include "core/base/parallel.h"
#include "core/course/readings.h"
#include "core/engine/editing.h"

namespace credence {

using namespace std::chrono_literals;

constexpr Clock::duration frame = 22ms;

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

std::uint64_t Runner::submit(Scene scene, std::vector<std::string> expressions, bool restart) {
    {
        const std::scoped_lock lock(mutex_);
        pending_ =
            Job{++submitted_, std::move(scene), std::move(expressions), restart || (pending_ && pending_->restart)};
        pacing_.revokeSteps();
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

Pacing Runner::pacing() const {
    const std::scoped_lock lock(mutex_);
    return pacing_;
}

void Runner::changePacing(const std::function<void(Pacing&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(pacing_);
    wake_.notify_one();
}

bool Runner::awaitTurn(Moment limit) {
    std::unique_lock lock(mutex_);
    const Moment due = pacing_.due();
    wake_.wait_until(lock, CancellationScope::current(), std::min(due, limit), [&] { return pacing_.due() != due; });
    throwIfCancelled();
    return pacing_.takeTurn(Clock::now(), frame);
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
    const auto show = [&] {
        const auto report = std::make_shared<Report>(pipeline_.report());
        report->readings = readingsOf(job.expressions, pipeline_);
        publish({.job = job.number, .report = report});
    };
    if (job.restart) {
        pipeline_.forget();
    }
    pipeline_.load(job.scene);
    show();
    makeInterruptible();
    if (pipeline_.stage() == Run::Stage::Filling) {
        // Slow panels wait for a pause, so that they never hold up a drag's next frame.
        std::unique_lock lock(mutex_);
        wake_.wait_for(lock, CancellationScope::current(), 40ms, [] { return false; });
    }
    changePacing([](Pacing& pacing) { pacing.restart(Clock::now()); });
    auto nextFrame = Clock::now() + frame;
    bool unshown = false;
    while (pipeline_.stage() != Run::Stage::Done) {
        throwIfCancelled();
        if (pipeline_.stage() != Run::Stage::Fitting || awaitTurn(unshown ? nextFrame : Clock::now() + 1h)) {
            pipeline_.step();
            unshown = true;
        }
        if (unshown && (pipeline_.stage() == Run::Stage::Done || Clock::now() >= nextFrame)) {
            const auto began = Clock::now();
            show();
            unshown = false;
            nextFrame = began + std::max(frame, 2 * (Clock::now() - began));  // drawing gets half the time at most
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
