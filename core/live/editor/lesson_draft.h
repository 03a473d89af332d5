#pragma once

#include "core/live/editor/editor_views.h"
#include "core/live/live_lesson.h"

namespace credence {

/// A formula that waits to be typeset. A front end may call run() on any thread.
struct MathsJob {
    /// Fills in the picture or the fault.
    void run();

    std::string formula;
    std::string macros;
    std::string key;
    std::string picture;
    std::string fault;
};

/// An image as a lesson holds it, with the words that it shows.
struct DescribedImage {
    std::string name;
    std::string description;
    std::string data;
};

/// The lesson that a teacher is writing. Whatever it holds can be saved and opened again. A front end derives from it
/// to hear of changes. Functions that add steps throw InputError, and change nothing, if they cannot.
class LessonDraft {
public:
    LessonDraft(Workspace& workspace, LiveScene& live, LiveLesson& preview)
        : workspace_(workspace), live_(live), preview_(preview) {}
    virtual ~LessonDraft() = default;
    LessonDraft(const LessonDraft&) = delete;
    LessonDraft& operator=(const LessonDraft&) = delete;

    /// The front end passes this on from the live lesson.
    void followPlace();

    const Lesson& lesson() const { return lesson_; }
    int index() const { return index_; }
    /// Null if there are no steps.
    const LessonStep* step() const { return lesson_.steps.empty() ? nullptr : &lesson_.steps[index_]; }
    /// Whether it is the lesson that is open.
    bool isShown() const { return shown_ && preview_.isOpen(); }
    bool isUnsaved() const { return unsaved_ && !lesson_.steps.empty(); }
    /// These rise with each new draft, and with each change that would be saved.
    int serial() const { return serial_; }
    int revision() const { return revision_; }

    void start(Lesson lesson);
    /// The same, for a lesson that was never saved to a file.
    void resume(Lesson lesson);
    /// The text of its file. Throws InputError if it has no steps, or is past a limit.
    std::string fileText() const;
    void noteSaved();

    // The steps.
    /// Shows the step.
    void select(int index);
    /// What is on the screen becomes a new step after the selected one.
    void addStep();
    void addSlide();
    /// A slide for each, in which it fills the page.
    void addImageSlides(const std::vector<DescribedImage>& images);
    /// What is on the screen becomes the selected step's scene.
    void replaceScene();
    void removeStep();
    void moveStep(int from, int to);

    // Copying steps. A source is the name of a built-in lesson, or `fileSource`.
    static constexpr auto fileSource = "file";
    void offerFileSource(Lesson lesson) { fileLesson_ = std::move(lesson); }
    /// An empty name chooses the open built-in lesson, or else the first.
    StepSourceView sourceView(std::string source) const;
    void copyFrom(const std::string& source, const std::vector<std::size_t>& steps);

    // The fields.
    /// The preview follows the tab: it has the question open, or else the derivation unfolded.
    void showTab(EditorTab tab);
    /// Text with a fault is kept too.
    void setField(const std::string& id, const Json& value);
    std::vector<ValueOffer> offersIn(const std::string& id, const std::string& before) const;
    /// Stores it, and gives the Markdown that shows it.
    std::string markdownFor(const DescribedImage& image);
    /// Without its buttons, which the application adds.
    EditorView view() const;

    void undo() { travel(earlier_, later_); }
    void redo() { travel(later_, earlier_); }
    bool canUndo() const { return !earlier_.empty(); }
    bool canRedo() const { return !later_.empty(); }

    /// The selected step's maths come first.
    std::optional<MathsJob> nextMaths() const;
    void takeMaths(const MathsJob& done);

protected:
    /// The view has changed.
    virtual void draftChanged() = 0;
    /// nextMaths() may have something to give, which should wait for a pause in the typing.
    virtual void wantTypesetting() = 0;

private:
    /// A lesson without its pictures, which only ever grow, and the step that was selected.
    using Version = std::pair<Lesson, int>;

    double presentPace() const { return workspace_.lab().trains() ? live_.pace() : 0; }
    Version version();
    void remember(Version before, const std::string& field = {});
    void travel(std::deque<Version>& from, std::deque<Version>& to);
    /// Remembers the lesson, and gives the place for so many new steps.
    int makeRoom(std::size_t count);
    void refill();
    void updatePreview();
    std::vector<std::string> faults() const;

    Workspace& workspace_;
    LiveScene& live_;
    LiveLesson& preview_;
    Lesson lesson_;
    int index_ = 0;
    EditorTab tab_ = EditorTab::Words;
    std::deque<Version> earlier_;
    std::deque<Version> later_;
    std::string lastField_;
    std::string refusal_;  // of the last edit of a field
    std::optional<Lesson> fileLesson_;
    std::map<std::string, std::string> mathsFaults_;  // by the picture's key
    bool shown_ = false;
    bool unsaved_ = false;
    int serial_ = 0;
    int revision_ = 0;
    int refills_ = 0;
};

}  // namespace credence
