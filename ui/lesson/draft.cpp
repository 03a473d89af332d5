#include "ui/lesson/draft.h"

#include "core/course/course.h"
#include "core/course/markup.h"
#include "ui/system/formula_picture.h"
#include "ui/system/scene_store.h"

namespace credence {

Draft::Draft(Document& document, LiveReport& live, LessonSession& session)
    : document_(document), live_(live), session_(session) {
    pause_.setSingleShot(true);
    pause_.setInterval(400);
    connect(&pause_, &QTimer::timeout, this, [this] { typesetFormula(awaitingTex_); });
    connect(&tex_, &Background::failed, this, &Draft::refused);
    connect(&session, &LessonSession::placeChanged, this, [this] {
        shown_ = session_.lesson() == lesson_;
        if (isShown() && std::exchange(index_, session_.index()) != session_.index()) {
            emit restructured();
        }
    });
}

void Draft::start(Lesson lesson) {
    lesson_ = std::move(lesson);
    discarded_.clear();
    index_ = 0;
    unsaved_ = false;
    shown_ = session_.lesson() == lesson_;
    if (isShown()) {
        index_ = session_.index();
    }
    emit restructured();
}

void Draft::setTitle(const std::string& title) {
    lesson_.title = title;
    publish();
}

void Draft::select(int index) {
    index_ = std::clamp(index, 0, std::max(0, static_cast<int>(lesson_.steps.size()) - 1));
    if (step() != nullptr) {
        session_.open(lesson_, index_);
    }
    emit restructured();
}

void Draft::addStep() {
    if (lesson_.steps.size() == maxSteps) {
        emit refused(tr("The limit is %1 steps.").arg(maxSteps));
        return;
    }
    LessonStep added{.scene = document_.scene(), .pace = presentPace()};
    if (step() != nullptr && step()->scene.lab == added.scene.lab) {
        std::ranges::copy_if(step()->controls, std::back_inserter(added.controls),
                             [&](const std::string& name) { return added.scene.has(name); });
    }
    const bool wasShown = isShown();
    index_ += step() != nullptr ? 1 : 0;
    lesson_.steps.insert(lesson_.steps.begin() + index_, added);
    unsaved_ = true;
    shown_ = false;
    // In a lab the teacher stays there, to set up the next step.
    if (wasShown) {
        select(index_);
    } else {
        emit restructured();
    }
}

void Draft::undo() {
    if (!canUndo() || lesson_.steps.size() == maxSteps) {
        return;
    }
    const int place = std::min(discarded_.back().first, static_cast<int>(lesson_.steps.size()));
    lesson_.steps.insert(lesson_.steps.begin() + place, std::move(discarded_.back().second));
    discarded_.pop_back();
    unsaved_ = true;
    select(place);
}

void Draft::replaceScene() {
    if (step() != nullptr && step()->scene != document_.scene()) {
        discarded_.emplace_back(index_, *step());
    }
    change([this](LessonStep& changed) {
        if (changed.scene.lab != document_.scene().lab) {
            changed.reveal.clear();
        }
        changed.scene = document_.scene();
        changed.pace = presentPace();
        std::erase_if(changed.controls, [&](const std::string& name) { return !changed.scene.has(name); });
    });
    emit restructured();
}

void Draft::removeStep() {
    if (step() == nullptr) {
        return;
    }
    const bool wasShown = isShown();
    discarded_.emplace_back(index_, *step());
    lesson_.steps.erase(lesson_.steps.begin() + index_);
    unsaved_ = true;
    if (wasShown && lesson_.steps.empty()) {
        document_.switchLab(document_.lab());
    }
    select(index_);
}

void Draft::moveStep(int direction) {
    const int other = index_ + direction;
    if (other < 0 || other >= std::ssize(lesson_.steps)) {
        return;
    }
    std::swap(lesson_.steps[index_], lesson_.steps[other]);
    unsaved_ = true;
    select(other);
}

void Draft::change(const std::function<void(LessonStep&)>& edit) {
    if (step() == nullptr) {
        return;
    }
    LessonStep changed = *step();
    edit(changed);
    emit refused(QString::fromStdString(faultInWords(changed)));
    if (changed.formula != step()->formula && !changed.formula.empty() && lesson_.pictureOf(changed) == nullptr) {
        awaitingTex_ = changed.formula;
        pause_.start();
    }
    lesson_.steps[index_] = std::move(changed);
    publish();
}

void Draft::publish() {
    unsaved_ = true;
    if (isShown()) {
        session_.revise(lesson_);
    }
    emit reworded();
}

void Draft::typesetFormula(const std::string& formula) {
    tex_.run([this, formula]() -> Background::Finish {
        return [this, formula, picture = typeset(formula)] {
            lesson_.pictures[typesetSource(formula)] = picture;
            publish();
        };
    });
}

void Draft::save(const std::string& path) {
    if (step() == nullptr) {
        throw InputError("The lesson has no steps yet.");
    }
    saveLesson(lesson_, path);
    unsaved_ = false;
    emit reworded();
}

void Draft::resume(const Lesson& lesson) {
    start(lesson);
    unsaved_ = true;
}

}  // namespace credence
