#include "ui/document/live_report.h"

#include <QScopedValueRollback>

#include "core/engine/data_parameters.h"

namespace credence {
using namespace std::chrono_literals;

LiveReport::LiveReport(Document& document) : document_(document) {
    frameTimer_.setInterval(16ms);
    connect(&frameTimer_, &QTimer::timeout, this, &LiveReport::tick);
    driftTimer_.setInterval(33ms);
    connect(&driftTimer_, &QTimer::timeout, this, [this] {
        if (isSettled() && error_.isEmpty()) {
            document_.advancePhase(0.03);
        }
    });

    connect(&document_, &Document::changed, this, &LiveReport::followDocument);
    connect(&document_, &Document::gestureChanged, this, &LiveReport::followGesture);
    connect(&runner_, &Runner::answered, this, &LiveReport::receive);
    connect(&runner_, &Runner::progressed, this, [this](std::uint64_t job, double share) {
        if (jobs_.isNewest(job) && progress_) {
            setProgress(std::max(*progress_, share));
        }
    });
    followDocument();
}

bool LiveReport::isCurrent() const {
    return jobs_.isCaughtUp() && !glide_.isMoving() &&
           (!error_.isEmpty() || (report_ && (report_->complete || report_->training)));
}

bool LiveReport::isSettled() const {
    return isCurrent() && (!error_.isEmpty() || report_->complete || isPaused());
}

void LiveReport::setPace(double pace) {
    runner_.changePacing([&](Pacing& pacing) { pacing.setPace(pace); });
    emit playbackChanged();
}

void LiveReport::setPaused(bool paused) {
    runner_.changePacing([&](Pacing& pacing) { pacing.setPaused(paused); });
    emit playbackChanged();
}

void LiveReport::stepTraining() {
    if (!isPaused()) {
        setPaused(true);
    }
    runner_.changePacing(&Pacing::grantStep);
}

void LiveReport::restartTraining() {
    submit(true);
}

void LiveReport::followDocument() {
    if (adopting_) {
        return;
    }
    glide_.stop();
    setProgress(std::nullopt);
    const Scene& scene = document_.scene();
    const bool otherLab = scene.lab != shown_.lab;
    if (scene.view.zooms != shown_.view.zooms || frameOf(scene) != frameOf(shown_)) {
        hold_.releaseAxes();
    }
    if (otherLab) {
        jobs_.voidAll();
        report_ = nullptr;
        error_.clear();
        setPace(document_.lab().trains() ? document_.lab().timeline.pace : HUGE_VAL);
        setPaused(false);
    }
    show(scene);
    if (otherLab) {
        emit reportChanged();
    }
    if (!scene[param::drift]) {
        driftTimer_.stop();
    } else if (!driftTimer_.isActive()) {
        driftTimer_.start();
    }
}

void LiveReport::show(Scene scene) {
    shown_ = std::move(scene);
    submit();
    emit shownSceneChanged();
}

void LiveReport::submit(bool restart) {
    auto [job, preview] = hold_.jobFor(shown_);
    jobs_.submitted(runner_.submit(std::move(job), expressions_, restart), preview);
    staleness_.fallBehind(Clock::now());
    if (!frameTimer_.isActive()) {
        frameTimer_.start();
    }
}

void LiveReport::followGesture(bool active) {
    if (active) {
        hold_.begin(shown_, report_.get());
    } else if ((hold_.end() || jobs_.hasPreviews()) && !progress_) {
        submit();
    }
}

void LiveReport::startGlide(Scene from) {
    const Moment now = Clock::now();
    glide_.start(std::move(from), now);
    show(*glide_.towards(document_.scene(), now));
}

void LiveReport::tick() {
    if (glide_.isMoving()) {
        auto between = glide_.towards(document_.scene(), Clock::now());
        between ? show(std::move(*between)) : followDocument();
    }
    if (staleness_.update(Clock::now())) {
        emit reportChanged();
    }
    if (!glide_.isMoving() && !staleness_.isWaiting()) {
        frameTimer_.stop();
    }
}

void LiveReport::receive(const Outcome& outcome) {
    if (!jobs_.accept(outcome.job, outcome.report != nullptr)) {
        return;
    }
    const bool newest = jobs_.isNewest(outcome.job);
    if (newest && progress_) {
        adopt(outcome.learned.value_or(Learned{.notices = {outcome.error}}));
        return;
    }
    if (outcome.report) {
        report_ = outcome.report;
    }
    error_ = QString::fromStdString(outcome.error);
    staleness_.refresh(newest || progress_, Clock::now());
    if (staleness_.isWaiting() && !frameTimer_.isActive()) {
        frameTimer_.start();
    }
    emit reportChanged();
    if (isCurrent()) {
        emit becameCurrent();
    }
}

void LiveReport::setExpressions(const std::vector<std::string>& expressions) {
    if (std::exchange(expressions_, expressions) != expressions && !progress_) {
        submit();
    }
}

void LiveReport::showStep(const Scene& scene, std::vector<std::string> expressions, bool glide) {
    expressions_ = std::move(expressions);
    const Scene from = shown_;
    glide = glide && document_.inLesson() && canBlend(from, scene) && blended(from, scene, 0) != scene;
    if (!canBlend(shown_, scene)) {
        shown_ = {};  // as for another lab: the last picture goes, and training plays
    }
    {
        const QScopedValueRollback quiet(adopting_, glide);
        document_.enterStep(scene);
    }
    if (glide) {
        setProgress(std::nullopt);
        startGlide(from);
    }
}

void LiveReport::startLearning(const std::string& trigger) {
    if (glide_.isMoving()) {
        followDocument();
    }
    setProgress(0);
    Scene job = shown_;
    job.parameters[trigger] = true;

    jobs_.submitted(runner_.submit(std::move(job)));
}

void LiveReport::cancelLearning() {
    if (progress_) {
        followDocument();
    }
}

void LiveReport::adopt(const Learned& learned) {
    const Scene from = document_.scene();
    {
        // The document goes straight to the end, in one undo step; only the picture takes its time.
        const QScopedValueRollback quiet(adopting_, true);
        document_.apply(SetParameters{learned.values});
    }
    setProgress(std::nullopt);
    from == document_.scene() ? followDocument() : startGlide(from);
    if (!learned.notices.empty()) {
        emit document_.noticed(QString::fromStdString(joined(learned.notices, " ")));
    }
}

void LiveReport::setProgress(std::optional<double> progress) {
    if (std::exchange(progress_, progress) != progress) {
        emit learningChanged();
    }
}

}  // namespace credence
