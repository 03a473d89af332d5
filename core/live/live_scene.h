#pragma once

#include "core/engine/blend.h"
#include "core/engine/gesture_hold.h"
#include "core/engine/job_log.h"
#include "core/engine/staleness.h"
#include "core/engine/workspace.h"
#include "core/live/computation.h"

namespace credence {

/// Keeps a report in step with a workspace. It joins the engine's small state machines to a front end's worker and
/// clock.
class LiveScene {
public:
    explicit LiveScene(Workspace& workspace) : workspace_(workspace) {}
    virtual ~LiveScene() = default;
    LiveScene(const LiveScene&) = delete;
    LiveScene& operator=(const LiveScene&) = delete;

    // What the front end passes on, from the workspace, its worker and its clock.
    void followWorkspace();
    void followGesture(bool active);
    void receive(const Outcome& outcome);
    void receiveProgress(std::uint64_t job, double share);
    /// Moves glides and drifting draws on, and notices a picture that has fallen behind. False if it needs no more.
    bool tick();

    /// For a reader who asks for less motion: nothing glides, and training runs straight to its end.
    void setCalm(bool calm) { calm_ = calm; }

    /// The workspace's scene, or a point on the way to it during a glide.
    const Scene& shownScene() const { return shown_; }
    /// Null until the open lab's first answer.
    const std::shared_ptr<const Report>& report() const { return report_; }
    /// Why the scene has no report, if it has none.
    const std::string& error() const { return error_; }
    /// What to fade the plots behind, since they no longer show the scene; or empty.
    std::string whyOutdated() const {
        if (!error_.empty()) {
            return error_;
        }
        return isStale() ? "Computing…" : "";
    }
    /// The report if its figures can be shown as the scene's, or else an empty one.
    const Report& trustedReport() const;
    /// Whether the report has been behind the scene for long enough to mislead.
    bool isStale() const { return staleness_.isStale(); }
    /// Whether the report is a quick approximation, to be replaced when the drag ends.
    bool isPreview() const { return report_ && jobs_.showsPreview(); }
    /// Whether the report, or the error, is of the workspace's scene, and complete but for any training.
    bool isCurrent() const;
    /// Whether, besides, training has ended or is paused.
    bool isSettled() const;

    /// In steps a second, or infinity. A lab starts playing at its own pace.
    void setPace(double pace);
    double pace() const { return pace_; }
    void setPaused(bool paused);
    bool isPaused() const { return paused_; }
    /// Pauses too.
    void stepTraining();
    void restartTraining();

    /// The readings that each report is to hold.
    void setExpressions(const std::vector<std::string>& expressions);
    /// Has the workspace enter a lesson's step. With `glide`, the picture moves there from the last step, if it can.
    void showStep(const Scene& scene, std::vector<std::string> expressions, bool glide);

    void startLearning(const std::string& trigger);
    void cancelLearning();
    /// The share done, while it learns.
    std::optional<double> learningProgress() const { return progress_; }

protected:
    virtual JobRunner& runner() = 0;
    virtual void shownSceneChanged() = 0;
    /// Also for a new error or a change in staleness.
    virtual void reportChanged() = 0;
    virtual void learningChanged() = 0;
    virtual void becameCurrent() {}
    virtual void playbackChanged() = 0;
    /// From now on, tick() is to be called for each frame.
    virtual void wantTicks() = 0;
    virtual void notify(const std::string& notices) = 0;

private:
    void show(Scene scene);
    void submit(bool restart = false);
    void adopt(const Learned& learned);
    void startGlide(Scene from);

    void setProgress(std::optional<double> progress);

    Workspace& workspace_;

    std::uint64_t lastJob_ = 0;
    double pace_ = HUGE_VAL;
    bool paused_ = false;
    bool calm_ = false;
    Moment lastDrift_;
    Scene shown_;
    std::vector<std::string> expressions_;
    std::shared_ptr<const Report> report_;
    std::string error_;
    std::optional<double> progress_;
    bool afresh_ = false;  // a step enters as another lab would: the last picture goes, and training plays
    bool adopting_ = false;
    JobLog jobs_;
    Staleness staleness_;
    GestureHold hold_;
    Glide glide_;
};

}  // namespace credence
