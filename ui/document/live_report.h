#pragma once

#include "core/engine/blend.h"
#include "core/engine/gesture_hold.h"
#include "core/engine/job_log.h"
#include "core/engine/staleness.h"
#include "ui/document/document.h"
#include "ui/document/runner.h"

namespace credence {

/// Keeps a report in step with a document. It joins the engine's small state machines to Qt's timers and a worker.
class LiveReport final : public QObject {
    Q_OBJECT

public:
    explicit LiveReport(Document& document);

    /// The document's scene, or a point on the way to it during a glide.
    const Scene& shownScene() const { return shown_; }
    /// Null until the open lab's first answer.
    const std::shared_ptr<const Report>& report() const { return report_; }
    /// Why the scene has no report, if it has none.
    const QString& error() const { return error_; }
    /// Whether the report has been behind the scene for long enough to mislead.
    bool isStale() const { return staleness_.isStale(); }
    /// Whether the report is a quick approximation, to be replaced when the drag ends.
    bool isPreview() const { return report_ && jobs_.showsPreview(); }
    /// Whether the report, or the error, is of the document's scene, and complete but for any training.
    bool isCurrent() const;
    /// Whether, besides, training has ended or is paused.
    bool isSettled() const;

    /// In steps a second, or infinity. A lab starts playing at its own pace.
    void setPace(double pace);
    double pace() const { return runner_.pacing().pace(); }
    void setPaused(bool paused);
    bool isPaused() const { return runner_.pacing().isPaused(); }
    /// Pauses too.
    void stepTraining();
    void restartTraining();

    /// The readings that each report is to hold.
    void setExpressions(const std::vector<std::string>& expressions);
    /// Has the document enter a lesson's step. With `glide`, the picture moves there from the last step, if it can.
    void showStep(const Scene& scene, std::vector<std::string> expressions, bool glide);

    void startLearning(const std::string& trigger);
    void cancelLearning();
    /// The share done, while it learns.
    std::optional<double> learningProgress() const { return progress_; }

signals:
    void shownSceneChanged();
    /// Also for a new error or a change in staleness.
    void reportChanged();
    void learningChanged();

    void becameCurrent();
    void playbackChanged();

private:
    void followDocument();
    void show(Scene scene);
    void submit(bool restart = false);
    void receive(const Outcome& outcome);
    void adopt(const Learned& learned);
    void followGesture(bool active);
    void startGlide(Scene from);
    /// Moves a glide on, and notices a picture that has fallen behind.
    void tick();
    void setProgress(std::optional<double> progress);

    Document& document_;
    Scene shown_;
    std::vector<std::string> expressions_;
    std::shared_ptr<const Report> report_;
    QString error_;
    std::optional<double> progress_;
    bool adopting_ = false;
    JobLog jobs_;
    Staleness staleness_;
    GestureHold hold_;
    Glide glide_;
    QTimer frameTimer_;
    QTimer driftTimer_;
    Runner runner_;
};

}  // namespace credence
