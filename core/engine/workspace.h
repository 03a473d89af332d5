#pragma once

#include "core/base/cancellation.h"
#include "core/engine/history.h"
#include "core/engine/lab.h"

namespace credence {

/// Each lab's scene and its undo history, and which lab is open. A front end derives from it to hear of changes.
class Workspace {
public:
    /// Gives a lab's scene when it is first visited.
    using FirstScene = std::function<Scene(const Lab&)>;

    Workspace(const Scene& scene, FirstScene firstScene);
    virtual ~Workspace() = default;
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    const Scene& scene() const { return current_->scene; }
    const Lab& lab() const { return findLab(scene().lab); }
    std::vector<Scene> visitedScenes() const;

    /// A refused edit changes nothing. Edits in quick succession with the same `series` are one undo step.
    bool apply(const Edit& edit, const std::string& series = {});
    /// Opens the scene's lab and replaces its scene, as one undo step.
    void open(const Scene& scene);
    /// Replaces the open scene, a step's too, by another of the same lab.
    void replace(const Scene& scene) { record(scene, {}); }
    /// As open(), but whatever is open stays open. The lab must have been visited.
    void restore(const Scene& scene);
    void switchLab(const Lab& lab);
    /// Shows a lesson's step in a place of its own, with a fresh history, so that the labs keep their state.
    void enterStep(const Scene& scene);
    bool inLesson() const { return current_ == &step_; }

    const History& history() const { return *current_; }
    /// Each does nothing if there is no such step.
    void undo();
    void redo();

    /// The edits between these two are one undo step.
    void beginGesture();
    void endGesture();
    bool inGesture() const { return inGesture_; }

    /// Moves drifting draws on, outside the history.
    void advancePhase(double step);

protected:
    /// Another lab or a step is open; changed() follows.
    virtual void labChanged() {}
    virtual void changed() {}
    /// An edit of the user's was taken, or turned down for this reason.
    virtual void accepted() {}
    virtual void turnedDown(const Error& /*reason*/) {}
    virtual void gestureChanged(bool /*active*/) {}

private:
    void record(Scene next, const std::string& series);
    void enter(History& place);

    FirstScene firstScene_;
    std::map<std::string, History> places_;
    History step_;
    History* current_;
    bool inGesture_ = false;
    int stepNumber_ = 0;  // edits with the same number merge
    std::string series_;
    Moment lastEdit_;
};

}  // namespace credence
