#pragma once

#include "core/course/lesson_place.h"
#include "core/live/live_scene.h"

namespace credence {

/// Gives one of core's phrases in the reader's language.
using Translator = std::function<std::string(const std::string&)>;

/// Shows the place in a lesson: it opens each step in the workspace, says what changed, and remembers where the user
/// was. LessonPlace has the contract of each function that shares a name with one of its own.
class LiveLesson : private LessonPlace {
public:
    LiveLesson(Workspace& workspace, LiveScene& live) : workspace_(workspace), live_(live) {}
    virtual ~LiveLesson() = default;
    LiveLesson(const LiveLesson&) = delete;
    LiveLesson& operator=(const LiveLesson&) = delete;

    // What the front end passes on from the workspace.
    void followLab();
    void followGesture(bool active);

    using LessonPlace::coveredCount;
    using LessonPlace::index;
    using LessonPlace::isAsking;
    using LessonPlace::isPresenting;
    using LessonPlace::lesson;
    using LessonPlace::name;
    using LessonPlace::pen;

    void open(Lesson lesson, int index, const std::string& name = {});
    /// Leaves the step's scene as the user has it.
    void revise(Lesson lesson);
    /// At the step where it was left, unless one is given.
    void openBuiltIn(const std::string& name, std::optional<int> index = std::nullopt);
    bool isOpen() const { return workspace_.inLesson(); }
    bool hasLesson() const { return !lesson().steps.empty(); }
    const LessonStep* step() const { return isOpen() ? LessonPlace::step() : nullptr; }

    void forward();
    void back();
    void goTo(int index);
    void resetStep() { goTo(index()); }
    /// Opens the full lab as the step now stands.
    void explore();
    void setPresenting(bool presenting);
    void coverLayers();

    bool canSketch() const { return live_.report() && LessonPlace::canSketch(*live_.report()); }
    void setPen(Sketch::Pen pen);
    void sketch(Point from, Point to);
    void clearSketch();
    std::optional<Sketch::Verdict> verdict() const {
        return live_.report() ? LessonPlace::verdict(*live_.report()) : std::nullopt;
    }
    /// Null if there is no report yet.
    std::shared_ptr<const Report> shownReport() const { return shown(live_.report(), live_.isPreview()); }

    /// The report whose figures the step's words may quote.
    const Report& quotedReport() const;
    /// The open step's Markdown as it now stands: its question, or its caption with a verdict or something to try.
    std::string words(const Translator& translate) const;
    /// How to go on with a sketch; empty if none can be made.
    std::string sketchHint() const;
    /// The shown scene's parameters; in a lesson, only the step's.
    ParamSpecs offeredParameters() const;
    /// Whether a step's controls stand in a row under its caption, and not in the column.
    bool hasControlsByCaption() const;
    bool showsTransport() const;

protected:
    /// Another lesson or step, or none, or new words for it.
    virtual void placeChanged() = 0;
    /// What is hidden or sketched has changed.
    virtual void coverChanged() = 0;
    virtual void remember(const std::string& lesson, int index) = 0;
    virtual int recalled(const std::string& lesson) const = 0;

private:
    void showStep();
    void announce();

    Workspace& workspace_;
    LiveScene& live_;
};

}  // namespace credence
