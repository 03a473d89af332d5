#include "ui/document/live_report.h"

#include <QScopedValueRollback>

#include "core/base/text.h"
#include "core/labs/blend.h"
#include "core/labs/editing.h"
#include "core/labs/pipeline.h"

namespace credence {
using namespace std::chrono_literals;

LiveReport::LiveReport(Document& document) : document_(document) {
    glide_.setDuration(700);
    glide_.setStartValue(0.0);
    glide_.setEndValue(1.0);
    glide_.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&glide_, &QVariantAnimation::valueChanged, this, [this](const QVariant& share) {
        if (glide_.state() == QAbstractAnimation::Running) {
            show(blended(glideStart_, document_.scene(), share.toDouble()));
        }
    });
    connect(&glide_, &QVariantAnimation::finished, this, &LiveReport::followDocument);

    staleTimer_.setSingleShot(true);
    staleTimer_.setInterval(350ms);
    connect(&staleTimer_, &QTimer::timeout, this, [this] {
        stale_ = true;
        emit reportChanged();
    });
    driftTimer_.setInterval(33ms);
    connect(&driftTimer_, &QTimer::timeout, this, [this] {
        if (isSettled() && error_.isEmpty()) {
            document_.advancePhase(0.03);
        }
    });

    connect(&document_, &Document::changed, this, &LiveReport::followDocument);
    connect(&document_, &Document::gestureChanged, this, &LiveReport::holdAxes);
    connect(&runner_, &Runner::answered, this, &LiveReport::receive);
    connect(&runner_, &Runner::progressed, this, [this](std::uint64_t job, double share) {
        if (job == newestJob_ && progress_) {
            setProgress(std::max(*progress_, share));
        }
    });
    followDocument();
}

bool LiveReport::isCurrent() const {
    return answeredJob_ == newestJob_ && glide_.state() == QAbstractAnimation::Stopped &&
           (!error_.isEmpty() || (report_ && (report_->complete || report_->training)));
}

bool LiveReport::isSettled() const {
    return isCurrent() && (!error_.isEmpty() || report_->complete || paused_);
}

void LiveReport::setPace(double pace) {
    pace_ = pace;
    setPaused(paused_);
}

void LiveReport::setPaused(bool paused) {
    paused_ = paused;
    runner_.setPace(paused ? 0 : pace_);
    emit playbackChanged();
}

void LiveReport::stepTraining() {
    if (!paused_) {
        setPaused(true);
    }
    runner_.stepOnce();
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
    if (!document_.inGesture() || scene.view.zooms != shown_.view.zooms || frameOf(scene) != frameOf(shown_)) {
        heldAxes_.clear();
    }
    if (otherLab) {
        firstJobOfLab_ = newestJob_ + 1;
        pace_ = document_.lab().info().timeline.pace > 0 ? document_.lab().info().timeline.pace : HUGE_VAL;
        report_ = nullptr;
        error_.clear();
        setPaused(false);
    }
    show(scene);
    if (otherLab) {
        emit reportChanged();
    }
    if (!scene.valueOr("drift", false)) {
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
    Scene job = shown_;
    for (const auto& [panel, zoom] : heldAxes_) {
        Zoom& own = job.view.zooms[panel];
        own = {own.x ? own.x : zoom.x, own.y ? own.y : zoom.y};
    }
    const bool dragged =
        document_.inGesture() && (!sameFit(gestureStart_, shown_) || gestureStart_.view.zooms != shown_.view.zooms);
    const Parameters quick = dragged ? findLab(job.lab).preview(job) : Parameters{};
    for (const auto& [name, value] : quick) {
        job.parameters[name] = value;
    }
    newestJob_ = runner_.submit(std::move(job), expressions_, restart);
    if (!quick.empty()) {
        previewJobs_.insert(newestJob_);
    }
    if (!staleTimer_.isActive()) {
        staleTimer_.start();
    }
}

void LiveReport::holdAxes(bool hold) {
    const bool wasHeld = !std::exchange(heldAxes_, {}).empty() || !previewJobs_.empty();
    gestureStart_ = shown_;
    if (hold && report_) {
        // An axis that counts things must grow with them.
        const auto held = [](const Axis& axis) { return axis.wholeNumbers ? std::nullopt : std::optional(axis.range); };
        for (const Panel& panel : report_->panels) {
            if (panel.hasAxes) {
                heldAxes_[panel.zoomKey()] = {held(panel.x), held(panel.y)};
            }
        }
    } else if (wasHeld && !hold && !progress_) {
        submit();
    }
}

void LiveReport::receive(const Outcome& outcome) {
    const bool newest = outcome.job == newestJob_;
    // An older picture is still the best there is during a drag; an older verdict is void.
    if (outcome.job < firstJobOfLab_ || (!newest && !outcome.report)) {
        return;
    }
    answeredJob_ = outcome.job;
    previewJobs_.erase(previewJobs_.begin(), previewJobs_.lower_bound(answeredJob_));
    if (newest && progress_) {
        adopt(outcome.learned.value_or(Learned{.notices = {outcome.error}}));
        return;
    }
    if (outcome.report) {
        report_ = outcome.report;
    }
    error_ = QString::fromStdString(outcome.error);
    stale_ = false;
    newest || progress_ ? staleTimer_.stop() : staleTimer_.start();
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
    glideStart_ = shown_;
    glide = glide && document_.inLesson() && canBlend(glideStart_, scene) && blended(glideStart_, scene, 0) != scene;
    if (!canBlend(shown_, scene)) {
        shown_ = {};  // as for another lab: the last picture goes, and training plays
    }
    {
        const QScopedValueRollback quiet(adopting_, glide);
        document_.enterStep(scene);
    }
    if (glide) {
        glide_.stop();
        heldAxes_.clear();
        setProgress(std::nullopt);
        show(blended(glideStart_, scene, 0));
        glide_.start();
    }
}

void LiveReport::startLearning(const std::string& trigger) {
    if (glide_.state() == QAbstractAnimation::Running) {
        followDocument();
    }
    setProgress(0);
    Scene job = shown_;
    job.parameters[trigger] = true;

    newestJob_ = runner_.submit(std::move(job));
}

void LiveReport::cancelLearning() {
    if (progress_) {
        followDocument();
    }
}

void LiveReport::adopt(const Learned& learned) {
    glideStart_ = document_.scene();
    {
        // The document goes straight to the end, in one undo step; only the picture takes its time.
        const QScopedValueRollback quiet(adopting_, true);
        document_.apply(SetParameters{learned.values});
    }
    setProgress(std::nullopt);
    glideStart_ == document_.scene() ? followDocument() : glide_.start();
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
