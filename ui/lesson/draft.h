#pragma once

#include "ui/document/background.h"
#include "ui/lesson/lesson_session.h"

namespace credence {

/// The lesson that a teacher is writing. Whatever it holds can be saved and opened again.
class Draft final : public QObject {
    Q_OBJECT
public:
    Draft(Document& document, LiveReport& live, LessonSession& session);

    const Lesson& lesson() const { return lesson_; }
    int index() const { return index_; }
    /// Null if there are no steps.
    const LessonStep* step() const { return lesson_.steps.empty() ? nullptr : &lesson_.steps[index_]; }
    bool isUnsaved() const { return unsaved_ && !lesson_.steps.empty(); }

    void start(Lesson lesson);
    void setTitle(const std::string& title);
    /// Shows the step in the window.
    void select(int index);
    /// The window's present state becomes a new step after the selected one.
    void addStep();
    /// The window's present state becomes the selected step's.
    void replaceScene();
    void removeStep();
    void moveStep(int direction);
    /// Brings back the last step that was removed, or a scene that was replaced as a step of its own.
    void undo();
    bool canUndo() const { return !discarded_.empty(); }

    /// Text with a fault is kept too, and `refused` names the fault. A new formula is typeset after a pause.
    void change(const std::function<void(LessonStep&)>& edit);

    /// Throws InputError.
    void save(const std::string& path);
    /// As start(), for a lesson that was never saved.
    void resume(const Lesson& lesson);

signals:
    /// Steps came, went or moved, or another was selected.
    void restructured();
    void reworded();
    /// Empty once all is well again.
    void refused(const QString& why);

private:
    bool isShown() const { return shown_ && session_.isOpen(); }
    double presentPace() const { return document_.lab().trains() ? live_.pace() : 0; }
    void publish();
    void typesetFormula(const std::string& formula);

    Document& document_;
    LiveReport& live_;
    LessonSession& session_;
    Lesson lesson_;
    int index_ = 0;
    std::vector<std::pair<int, LessonStep>> discarded_;  // with their places
    bool shown_ = false;                                 // whether the session's lesson is this one
    bool unsaved_ = false;
    std::string awaitingTex_;
    QTimer pause_;
    Background tex_;
};

}  // namespace credence
