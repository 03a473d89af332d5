#pragma once

#include <QElapsedTimer>
#include <QUndoGroup>
#include <QUndoStack>

#include "core/labs/lab.h"
#include "core/scene/edit.h"

namespace credence {

/// Each lab's scene and its undo history, and which lab is open.
class Document final : public QObject {
    Q_OBJECT

public:
    /// Gives a lab's scene when it is first visited.
    using FirstScene = std::function<Scene(const Lab&)>;

    Document(const Scene& scene, FirstScene firstScene);
    ~Document() override;

    const Scene& scene() const { return current_->scene; }
    const Lab& lab() const { return findLab(scene().lab); }
    std::vector<Scene> visitedScenes() const;
    QUndoGroup& history() { return history_; }

    /// A refused edit changes nothing. Edits in quick succession with the same `series` are one undo step.
    bool apply(const Edit& edit, const std::string& series = {});
    /// Opens the scene's lab and replaces its scene, as one undo step.
    void open(const Scene& scene);
    void switchLab(const Lab& lab);
    /// Shows a lesson's step in a place of its own, with a fresh history, so that the labs keep their state.
    void enterStep(const Scene& scene);
    bool inLesson() const { return current_ == &step_; }

    /// The edits between these two are one undo step.
    void beginGesture();
    void endGesture();
    bool inGesture() const { return inGesture_; }

    /// Moves drifting draws on, outside the history.
    void advancePhase(double step);

signals:
    /// Another lab or a step is open; `changed` follows.
    void labChanged();
    void changed();
    /// An edit of the user's was taken, or turned down for this reason.
    void accepted();
    void refused(const QString& message);
    /// Something that the user should know of their last step.
    void noticed(const QString& message);
    void gestureChanged(bool active);

private:
    class Step;

    struct Place {
        Scene scene;
        QUndoStack history;
    };

    void record(Scene next, const std::string& series);
    void enter(const std::string& lab, const std::function<Scene()>& scene);

    FirstScene firstScene_;
    QUndoGroup history_;
    std::map<std::string, Place> places_;
    Place step_;
    Place* current_ = nullptr;
    bool inGesture_ = false;
    int stepNumber_ = 0;  // edits with the same number merge
    std::string series_;
    QElapsedTimer sinceEdit_;
};

}  // namespace credence
