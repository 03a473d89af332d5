#pragma once

#include <QPointF>

#include "core/report/sketch.h"
#include "core/scene/lesson.h"
#include "ui/document/live_report.h"

namespace credence {

/// The open lesson and the place in it, and what the class may not see yet.
class LessonSession final : public QObject {
    Q_OBJECT
public:
    LessonSession(Document& document, LiveReport& live);

    /// `name` is that of a built-in lesson, or empty.
    void open(Lesson lesson, int index, const std::string& name = {});
    /// Takes new words for the open step, and leaves its scene as the user has it.
    void revise(Lesson lesson);
    /// At the step where it was left, unless one is given.
    void openBuiltIn(const std::string& name, std::optional<int> index = std::nullopt);

    /// False in a lab. The lesson is then kept, to go back to.
    bool isOpen() const { return document_.inLesson(); }
    bool hasLesson() const { return !lesson_.steps.empty(); }
    const Lesson& lesson() const { return lesson_; }
    const std::string& name() const { return name_; }
    int index() const { return index_; }
    /// Null in a lab.
    const LessonStep* step() const { return isOpen() ? &lesson_.steps.at(index_) : nullptr; }

    /// As a clicker does: uncovers the answer or a layer, else takes the next step, else the course's next lesson.
    void forward();
    void back();
    void goTo(int index);
    /// Also returns from a lab.
    void resetStep() { goTo(index_); }
    /// Opens the full lab as the step now stands.
    void explore();

    /// While it is on, a step's `reveal` layers start covered.
    void setPresenting(bool presenting);
    bool isPresenting() const { return presenting_; }
    /// Covers the main panel's layers, for forward() to uncover one by one.
    void coverLayers();
    int coveredCount() const { return static_cast<int>(layers_.size() - uncovered_); }

    bool isAsking() const { return asking_; }
    bool canSketch() const;
    Sketch::Part sketchPart() const { return sketchPart_; }
    void setSketchPart(Sketch::Part part);
    void sketch(QPointF from, QPointF to);
    void clearSketch();
    /// Nothing while the question is open, or without a sketch.
    std::optional<Sketch::Verdict> verdict() const;

    /// The live report, less what is hidden, with the sketch, and marked if it is a preview. Null if there is none yet.
    std::shared_ptr<const Report> shownReport() const;

signals:
    /// Another lesson or step, or none, or new words for it.
    void placeChanged();
    /// What is hidden or sketched has changed.
    void coverChanged();

private:
    void leave();
    void finishStroke();
    /// Opens the course's next or previous lesson, if there is one.
    void openNeighbour(int direction);

    Document& document_;
    LiveReport& live_;
    Lesson lesson_;
    std::string name_;
    int index_ = 0;
    bool presenting_ = false;
    bool asking_ = false;
    std::vector<std::string> layers_;  // to uncover, in order
    std::size_t uncovered_ = 0;
    std::optional<Sketch> sketch_;
    Sketch::Part sketchPart_ = Sketch::Part::Mean;
};

}  // namespace credence
