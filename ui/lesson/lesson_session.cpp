#include "ui/lesson/lesson_session.h"

#include "core/course/course.h"
#include "core/course/markup.h"
#include "core/engine/editing.h"

namespace credence {
namespace {

QString placeKey(const std::string& lesson) {
    return "course/" + QString::fromStdString(lesson);
}

}  // namespace

LessonSession::LessonSession(Document& document, LiveReport& live) : document_(document), live_(live) {
    connect(&document, &Document::labChanged, this, [this] {
        if (!isOpen()) {
            leave();
            live_.setExpressions({});
            announce();
        }
    });
    connect(&document, &Document::gestureChanged, this, [this](bool active) {
        if (!active && finishStroke()) {
            emit coverChanged();
        }
    });
}

void LessonSession::announce() {
    emit placeChanged();
    emit coverChanged();
}

void LessonSession::showStep() {
    const LessonStep& next = *LessonPlace::step();
    if (!name().empty()) {
        QSettings().setValue(placeKey(name()), index());
    }
    Scene scene = next.scene;
    const auto trigger = takeTrigger(scene);
    live_.showStep(scene, expressionsOf(next), !trigger && next.question.empty());
    if (next.pace > 0) {
        live_.setPace(next.pace);
    }
    if (trigger) {
        live_.startLearning(*trigger);
    }
    announce();
}

void LessonSession::open(Lesson lesson, int index, const std::string& name) {
    LessonPlace::open(std::move(lesson), index, name);
    showStep();
}

void LessonSession::revise(Lesson lesson) {
    LessonPlace::revise(std::move(lesson));
    live_.setExpressions(expressionsOf(*step()));
    announce();
}

void LessonSession::openBuiltIn(const std::string& name, std::optional<int> index) {
    if (const CourseEntry* entry = findLesson(name)) {
        open(entry->load(), index.value_or(QSettings().value(placeKey(name)).toInt()), name);
    }
}

void LessonSession::goTo(int index) {
    LessonPlace::goTo(index);
    showStep();
}

void LessonSession::forward() {
    const bool answers = isAsking();
    LessonPlace::forward() ? showStep() : answers ? announce() : emit coverChanged();
}

void LessonSession::back() {
    LessonPlace::back() ? showStep() : emit coverChanged();
}

void LessonSession::explore() {
    if (isOpen()) {
        document_.open(Scene(document_.scene()));
    }
}

void LessonSession::setPresenting(bool presenting) {
    LessonPlace::setPresenting(presenting);
    announce();
}

void LessonSession::coverLayers() {
    if (live_.report()) {
        LessonPlace::coverLayers(*live_.report());
        emit coverChanged();
    }
}

void LessonSession::setPen(Sketch::Pen pen) {
    LessonPlace::setPen(pen);
    emit coverChanged();
}

void LessonSession::sketch(Point from, Point to) {
    if (canSketch()) {
        LessonPlace::sketch(*live_.report(), from, to);
        emit coverChanged();
    }
}

void LessonSession::clearSketch() {
    LessonPlace::clearSketch();
    emit coverChanged();
}

}  // namespace credence
