#pragma once

#include "core/course/homework.h"
#include "core/course/lesson_place.h"
#include "core/course/rich_text.h"
#include "core/course/work.h"
#include "core/engine/workspace.h"
#include "core/live/live_scene.h"

namespace credence {

using Translator = StepWriter::Translator;

/// Shows the place in a lesson: it opens each step in the workspace, says what changed, and keeps the reader's work.
/// LessonPlace has the contract of each function that shares a name with one of its own.
class LiveLesson : private LessonPlace, protected Storage {
public:
    LiveLesson(Workspace& workspace, LiveScene& live) : workspace_(workspace), live_(live) {}
    ~LiveLesson() override = default;
    LiveLesson(const LiveLesson&) = delete;
    LiveLesson& operator=(const LiveLesson&) = delete;

    // What the front end passes on from the workspace, after the live scene has heard of it, and from that scene.
    void followLab();
    void followScene();
    void followGesture(bool active);
    void followReport();

    using LessonPlace::canUnfold;
    using LessonPlace::coveredCount;
    using LessonPlace::hidesAnswer;
    using LessonPlace::index;
    using LessonPlace::isAsking;
    using LessonPlace::isPresenting;
    using LessonPlace::lesson;
    using LessonPlace::name;
    using LessonPlace::pen;
    using LessonPlace::unfoldedCount;

    /// Without a step, at the one where it was left.
    void open(Lesson lesson, std::optional<int> index, const std::string& name = {});
    /// Leaves the step's scene as the user has it.
    void revise(Lesson lesson, bool asking);
    void openBuiltIn(const std::string& name, std::optional<int> index = std::nullopt);
    bool isOpen() const { return workspace_.inLesson(); }
    bool hasLesson() const { return !lesson().steps.empty(); }
    const LessonStep* step() const { return isOpen() ? LessonPlace::step() : nullptr; }
    bool showsSlide() const { return isOpen() && step() != nullptr && step()->isSlide; }
    /// The open step's scene before the reader changed it.
    const Scene& startingScene() const { return start_; }

    void forward();
    void back();
    void goTo(int index);
    /// It takes back a task's edits too. Outside homework, the question opens again.
    void resetStep();
    /// Not where the lab would give an answer away.
    bool canExplore() const { return isOpen() && !showsSlide() && !hidesAnswer() && !lesson().homework; }
    /// Not while the answer is hidden, nor in a task that would not count the change.
    bool canEditData() const;
    /// Opens the full lab as the step now stands.
    void explore();
    void setPresenting(bool presenting);
    void coverLayers();
    void unfold();
    void fold();

    bool canSketch() const { return live_.report() && !awaitsName() && LessonPlace::canSketch(*live_.report()); }
    void setPen(Sketch::Pen pen);
    void sketch(Point from, Point to);
    void nudgeSketch(Point steps);
    void clearSketch();
    std::optional<Sketch::Verdict> verdict() const {
        return live_.report() ? LessonPlace::verdict(*live_.report()) : std::nullopt;
    }

    // Questions, homework and progress, in live_answers.cpp.
    /// What the reader has typed or picked; null if nothing.
    Json answer() const;
    /// It is kept at once.
    void setAnswer(Json answer);
    /// Judges it, and closes the question if it is right or written.
    void checkAnswer();
    void showHint();
    bool offersHint() const { return isAsking() && !hinted_ && !awaitsName() && !step()->ask.hint.empty(); }
    void reveal();

    const Work& work() const { return work_; }
    /// Puts answers that were kept elsewhere in place of the stored ones.
    void restoreWork(const Work& kept) {
        changeWork([&](Work& work) { work = kept; });
    }
    /// Whether the open question waits until it is known whose it is.
    bool awaitsName() const {
        return isOpen() && isAsking() && step()->ask && lesson().homework &&
               (newName_ || (lesson().personal && nameKey(work_.student).empty()));
    }
    /// Shows that student's answers. A new name over existing answers may be a correction or another student, and
    /// waits for confirmName().
    void setStudent(const std::string& student);
    /// What was last typed as the name.
    const std::string& typedName() const { return newName_ ? *newName_ : work_.student; }
    /// What to ask about a new name; empty if there is nothing to ask.
    std::string nameQuestion() const;
    /// A corrected name keeps the answers and the numbers.
    void confirmName(bool isCorrection);
    void setStudentId(const std::string& id);
    /// The file to hand in, with the work as it is stored now. Throws InputError if it is not known whose it is.
    std::string handIn(const std::string& time);
    /// Another tab or window has changed what is stored.
    void followStorage();
    /// How the typed number was read, and whether the answer is kept or is older than its question.
    std::string answerNote() const;
    /// "2 of 5 answered"
    std::string answeredText() const;
    /// For a list of the course: empty, "3/9" steps seen, or a tick.
    std::string progressIn(const std::string& name, std::size_t steps) const;
    /// Forgets this student's work on the open homework, or else the progress and answers in the whole course.
    void resetProgress();

    /// Null if there is no report yet.
    std::shared_ptr<const Report> shownReport() const { return shown(live_.report(), live_.isPreview()); }
    /// The report whose figures the step's words may quote.
    const Report& quotedReport() const;

    // The open step's words as they now stand, in live_words.cpp.
    RichText words(const Translator& translate) const;
    /// As they would be once the reader had acted, or had not, so that room can be kept for both.
    RichText otherWords(const Translator& translate) const;
    /// The hint, the reply to an answer, or the right one with its explanation.
    RichText feedback(const Translator& translate) const;
    /// Any one of the step's texts.
    RichText richText(const std::string& text) const;
    /// Empty while it is held back.
    std::string shownFormula() const { return hidesAnswer() ? "" : step()->formula; }
    /// For the speaker: the next step's opening words.
    RichText nextWords() const;
    /// How to go on with a sketch; empty if none can be made.
    std::string sketchHint() const;
    /// The glossary's entries for the terms in a legend.
    std::string definitionsFor(const std::string& words) const;

    /// The shown scene's parameters; in a lesson, only the step's.
    ParamSpecs offeredParameters() const;
    /// Whether a step's controls stand in a row under its caption, and not in the column.
    bool hasControlsByCaption() const;
    bool showsTransport() const;

protected:
    /// Another lesson or step, or none, or new words for it.
    virtual void placeChanged() = 0;
    /// What is hidden, unfolded, sketched or answered has changed.
    virtual void coverChanged() = 0;
    /// Who is working on the sheet with that key. Unlike the storage, it lasts only as long as the tab or the window.
    virtual void setVisitor(const std::string& key, const std::string& student) = 0;
    virtual std::string visitor(const std::string& key) const = 0;

private:
    /// Empty for a lesson whose progress is not kept.
    std::string progressKey() const;
    /// Finds the work that belongs to the open lesson and its present reader.
    void openWork();
    /// Reads the work again first, so that nothing that was stored meanwhile is lost.
    void changeWork(const std::function<void(Work&)>& change);
    /// A presenter's questions are always open, and their answers are not kept.
    // These two also serve while the first step is being opened, when step() is still null.
    bool keepsAnswers() const { return LessonPlace::step()->ask && (lesson().homework || !isPresenting()); }
    Json keptAnswer() const;
    void switchStudent(const std::string& student);
    void keepSketch();
    void showStep();
    void announce();
    bool hasActed() const;
    RichText wordsWhen(bool acted, const Translator& translate) const;

    Workspace& workspace_;
    LiveScene& live_;
    Work work_;
    std::optional<WorkStore> workStore_;
    std::optional<std::string> newName_;  // until it is confirmed
    Scene start_;
    Scene untouched_;                // the start, with whatever the step itself learns
    bool isWhereItWasLeft_ = false;  // reopened at the last reader's step, and not moved since
    bool entering_ = false;
    bool afterSlide_ = false;
    bool learning_ = false;
    bool sketchWaits_ = false;  // for the report, whose axes a kept one is drawn on
    bool hinted_ = false;
    Json draft_;  // the open answer
    std::optional<Judgement> judgement_;
};

}  // namespace credence
