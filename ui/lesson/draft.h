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
    /// What is wrong with the selected step, as far as that shows without fitting it.
    std::vector<std::string> faults() const;

    void start(Lesson lesson);
    /// Shows the step in the window.
    void select(int index);
    /// Whether the preview has the step's question open, or answered with its derivation unfolded.
    void setPreview(bool asking, bool unfolded);
    /// The window's present state becomes a new step after the selected one.
    void addStep();
    void addSlide();
    /// The window's present state becomes the selected step's.
    void replaceScene();
    void removeStep();
    void moveStep(int direction);

    /// Text with a fault is kept too. New maths is typeset after a pause. Changes in a row to the same `field` are one
    /// undo step, and an empty one stands alone.
    void change(const QString& field, const std::function<void(Lesson&)>& edit);
    /// Stores it, and gives its name in the lesson. Throws InputError.
    std::string addImage(const std::string& path);

    void undo() { travel(earlier_, later_); }
    void redo() { travel(later_, earlier_); }
    bool canUndo() const { return !earlier_.empty(); }
    bool canRedo() const { return !later_.empty(); }

    /// Throws InputError.
    void save(const std::string& path);
    /// As start(), for a lesson that was never saved.
    void resume(const Lesson& lesson);
    /// Whether some maths still waits for TeX.
    bool isTypesetting() const { return typesetting_; }

signals:
    /// Steps came, went or moved, or another was selected.
    void restructured();
    void reworded();
    void refused(const QString& why);

private:
    /// A lesson without its pictures, which only ever grow, and the step that was selected.
    using Version = std::pair<Lesson, int>;

    bool isShown() const { return shown_ && session_.isOpen(); }
    double presentPace() const { return document_.lab().trains() ? live_.pace() : 0; }
    Version version();
    void remember(const QString& field = {});
    void travel(std::deque<Version>& from, std::deque<Version>& to);
    bool insert(const LessonStep& added);
    void publish();
    void awaitTex();
    void typesetMaths();

    Document& document_;
    LiveReport& live_;
    LessonSession& session_;
    Lesson lesson_;
    int index_ = 0;
    std::deque<Version> earlier_;
    std::deque<Version> later_;
    QString lastField_;
    bool shown_ = false;  // whether the session's lesson is this one
    bool unsaved_ = false;
    bool asking_ = false;
    bool unfolded_ = false;
    bool typesetting_ = false;
    std::map<std::string, std::string> texFaults_;  // by the picture's key
    QTimer pause_;
    Background tex_;
};

}  // namespace credence
