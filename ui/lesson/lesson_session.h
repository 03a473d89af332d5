#pragma once

#include "core/course/lesson_place.h"
#include "ui/document/live_report.h"
#include "ui/style/qt.h"

namespace credence {

/// Shows the place in a lesson: it opens each step in the document, says what changed, and remembers where the user
/// was. LessonPlace has the contract of each function that shares a name with one of its own.
class LessonSession final : public QObject, private LessonPlace {
    Q_OBJECT

public:
    LessonSession(Document& document, LiveReport& live);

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
    bool isOpen() const { return document_.inLesson(); }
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

signals:
    /// Another lesson or step, or none, or new words for it.
    void placeChanged();
    /// What is hidden or sketched has changed.
    void coverChanged();

private:
    void showStep();
    void announce();

    Document& document_;
    LiveReport& live_;
};

}  // namespace credence
