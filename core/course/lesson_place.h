#pragma once

#include "core/course/lesson.h"
#include "core/course/rich_text.h"
#include "core/course/sketch.h"

namespace credence {

/// A lesson and the place in it, and what the class may not see yet. A front end shows the step that it names.
class LessonPlace {
public:
    /// `name` is that of a built-in lesson, or empty.
    void open(Lesson lesson, int index, std::string name = {});
    /// Takes new words for the open step.
    void revise(Lesson lesson, bool asking);
    /// Also returns from a lab.
    void goTo(int index);
    /// For a lab. The lesson is kept, to go back to.
    void leave();

    const Lesson& lesson() const { return lesson_; }
    const std::string& name() const { return name_; }
    int index() const { return index_; }
    /// Null in a lab.
    const LessonStep* step() const { return open_ ? &lesson_.steps.at(index_) : nullptr; }

    /// As a clicker does: uncovers a bullet, the answer, a layer or a line of the derivation, else takes the next step,
    /// else the course's next lesson. Both are true if another step is now open.
    bool forward();
    bool back();
    /// Whether a presenter's next press stays on this step.
    bool hasMoreToReveal() const { return hiddenBullets_ > 0 || asking_ || coveredCount() > 0 || canUnfold(); }
    /// Adds the step's words as they now stand, with that caption.
    void addWords(StepWriter& writer, const std::string& caption) const;

    /// While it is on, a step's `reveal` layers start covered, and so may its bullets.
    void setPresenting(bool presenting);
    bool isPresenting() const { return presenting_; }
    /// Covers the main panel's layers, for forward() to uncover one by one.
    void coverLayers(const Report& report);
    int coveredCount() const { return static_cast<int>(layers_.size() - uncovered_); }
    bool isAsking() const { return asking_; }

    /// Whether, besides, the fit and the controls are out of sight.
    bool hidesAnswer() const { return asking_ && step()->hidesFit(); }
    /// Homework stays open.
    void closeQuestion() { asking_ = asking_ && lesson_.homework && step()->ask; }

    /// How many lines of the derivation show.
    int unfoldedCount() const { return unfolded_; }
    bool canUnfold() const { return open_ && !asking_ && unfolded_ < std::ssize(step()->why); }
    void unfold() { unfolded_ += canUnfold() ? 1 : 0; }
    void fold() { unfolded_ = 0; }

    bool canSketch(const Report& report) const {
        return hidesAnswer() && (!step()->ask || step()->ask.kind == Question::Kind::Sketch) &&
               Sketch::suits(report.panels.front());
    }
    /// Null if nothing is drawn.
    const Sketch* drawing() const { return sketch_ ? &*sketch_ : nullptr; }
    void setDrawing(Sketch sketch) { sketch_ = std::move(sketch); }
    void nudgeSketch(const Report& report, Point steps);
    Sketch::Pen pen() const { return pen_; }
    void setPen(Sketch::Pen pen) { pen_ = pen; }
    void sketch(const Report& report, Point from, Point to);
    /// Once the mean is mostly drawn, the band comes next. True if so.
    bool finishStroke();
    void clearSketch();
    /// Nothing while the question is open, or without a sketch.
    std::optional<Sketch::Verdict> verdict(const Report& report) const;

    /// Null on a slide, or else the report less what is hidden, with the sketch, and marked if it is a preview.
    std::shared_ptr<const Report> shown(std::shared_ptr<const Report> whole, bool isPreview) const;

private:
    void cover(std::vector<std::string> layers);
    /// How many of the bullets a presenter reveals.
    std::size_t bulletsInTurn() const;
    /// To the next or the previous step, across the course's lessons; false at an end.
    bool move(int direction);

    Lesson lesson_;
    std::string name_;
    int index_ = 0;
    bool open_ = false;
    bool presenting_ = false;
    bool asking_ = false;
    std::vector<std::string> layers_;  // to uncover, in order
    std::size_t uncovered_ = 0;
    int unfolded_ = 0;
    std::size_t hiddenBullets_ = 0;
    std::optional<Sketch> sketch_;
    Sketch::Pen pen_ = Sketch::Pen::Mean;
};

}  // namespace credence
