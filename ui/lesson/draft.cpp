#include "ui/lesson/draft.h"

#include <QFileInfo>
#include <QRegularExpression>

#include "core/course/lesson_check.h"
#include "core/course/markup.h"
#include "core/engine/editing.h"
#include "ui/system/files.h"
#include "ui/system/formula_picture.h"
#include "ui/system/lesson_assets.h"
#include "ui/system/scene_store.h"

namespace credence {

Draft::Draft(Document& document, LiveReport& live, LessonSession& session)
    : document_(document), live_(live), session_(session) {
    pause_.setSingleShot(true);
    pause_.setInterval(400);
    connect(&pause_, &QTimer::timeout, this, &Draft::typesetMaths);
    connect(&session, &LessonSession::placeChanged, this, [this] {
        shown_ = session_.lesson() == lesson_;
        if (isShown() && std::exchange(index_, session_.index()) != session_.index()) {
            lastField_.clear();
            emit restructured();
        }
    });
}

std::vector<std::string> Draft::faults() const {
    std::vector<std::string> found = step() != nullptr ? faultsAsWritten(lesson_, *step()) : std::vector<std::string>{};
    for (const std::string& formula : step() != nullptr ? mathsOf(*step()) : std::vector<std::string>{}) {
        if (const auto fault = texFaults_.find(lesson_.pictureKey(formula)); fault != texFaults_.end()) {
            appendOnce(found, fault->second);
        }
    }
    return found;
}

void Draft::start(Lesson lesson) {
    lesson_ = std::move(lesson);
    earlier_.clear();
    later_.clear();
    unsaved_ = false;
    shown_ = session_.lesson() == lesson_;
    index_ = isShown() ? session_.index() : 0;
    emit restructured();
}

void Draft::select(int index) {
    index_ = std::clamp(index, 0, std::max(0, static_cast<int>(lesson_.steps.size()) - 1));
    lastField_.clear();
    if (step() != nullptr) {
        session_.open(lesson_, index_);
        setPreview(asking_, unfolded_);
    } else if (isShown()) {
        document_.switchLab(document_.lab());
    }
    emit restructured();
}

void Draft::setPreview(bool asking, bool unfolded) {
    asking_ = asking;
    unfolded_ = unfolded;
    if (isShown()) {
        session_.revise(lesson_, asking);
        session_.fold();
        while (unfolded && session_.canUnfold()) {
            session_.unfold();
        }
    }
}

Draft::Version Draft::version() {
    auto pictures = std::exchange(lesson_.pictures, {});
    auto images = std::exchange(lesson_.images, {});
    Version now{lesson_, index_};
    lesson_.pictures = std::move(pictures);
    lesson_.images = std::move(images);
    return now;
}

void Draft::remember(const QString& field) {
    constexpr std::size_t mostVersions = 200;
    if (std::exchange(lastField_, field) != field || field.isEmpty()) {
        earlier_.push_back(version());
    }
    if (earlier_.size() > mostVersions) {
        earlier_.pop_front();
    }
    later_.clear();
    unsaved_ = true;
}

void Draft::travel(std::deque<Version>& from, std::deque<Version>& to) {
    if (from.empty()) {
        return;
    }
    to.push_back(version());
    auto [lesson, index] = std::move(from.back());
    from.pop_back();
    lesson.pictures = std::move(lesson_.pictures);
    lesson.images = std::move(lesson_.images);
    lesson_ = std::move(lesson);
    unsaved_ = true;
    select(index);
    awaitTex();
}

bool Draft::insert(const LessonStep& added) {
    if (lesson_.steps.size() == maxSteps) {
        emit refused(tr("The limit is %1 steps.").arg(maxSteps));
        return false;
    }
    remember();
    index_ += step() != nullptr ? 1 : 0;
    lesson_.steps.insert(lesson_.steps.begin() + index_, added);
    return true;
}

void Draft::addStep() {
    LessonStep added{.scene = document_.scene(), .pace = presentPace()};
    if (step() != nullptr && step()->scene.lab == added.scene.lab) {
        std::ranges::copy_if(step()->controls, std::back_inserter(added.controls),
                             [&](const std::string& name) { return added.scene.has(name); });
    }
    if (session_.showsSlide()) {
        return emit refused(tr("A slide is showing. Open a lab, set it up, and then add it as a step."));
    }
    // In a lab the teacher stays there, to set up the next step.
    const bool wasShown = isShown();
    if (insert(added)) {
        shown_ = false;
        wasShown ? select(index_) : emit restructured();
    }
}

void Draft::addSlide() {
    if (insert({.scene = newScene(defaultLab()), .isSlide = true})) {
        select(index_);
    }
}

void Draft::replaceScene() {
    if (step() == nullptr || session_.showsSlide()) {
        return;
    }
    change({}, [this](Lesson& lesson) {
        LessonStep& changed = lesson.steps[index_];
        if (changed.scene.lab != document_.scene().lab) {
            changed.reveal = changed.ask.shows = {};
        }
        changed.scene = document_.scene();
        changed.isSlide = false;
        changed.pace = presentPace();
        std::erase_if(changed.controls, [&](const std::string& name) { return !changed.scene.has(name); });
    });
    isShown() ? select(index_) : emit restructured();
}

void Draft::removeStep() {
    if (step() != nullptr) {
        remember();
        lesson_.steps.erase(lesson_.steps.begin() + index_);
        select(index_);
    }
}

void Draft::moveStep(int direction) {
    if (const int other = index_ + direction; other >= 0 && other < std::ssize(lesson_.steps)) {
        remember();
        std::swap(lesson_.steps[index_], lesson_.steps[other]);
        select(other);
    }
}

void Draft::change(const QString& field, const std::function<void(Lesson&)>& edit) {
    remember(field);
    edit(lesson_);
    awaitTex();
    publish();
}

std::string Draft::addImage(const std::string& path) {
    const std::string image = lessonImageFrom(path);
    std::string name =
        QString::fromStdString(fileNameOf(path)).replace(QRegularExpression(R"([^\w.-])"), "-").toStdString();
    while (lesson_.images.try_emplace(name, image).first->second != image) {
        name.insert(0, "new-");
    }
    return name;
}

void Draft::publish() {
    setPreview(asking_, unfolded_);
    emit reworded();
}

void Draft::awaitTex() {
    typesetting_ = true;
    pause_.start();
}

// One formula at a time, so that each shows as soon as it can.
void Draft::typesetMaths() {
    std::vector<std::string> wanted = step() != nullptr ? mathsOf(*step()) : std::vector<std::string>{};
    for (const LessonStep& other : lesson_.steps) {
        append(wanted, mathsOf(other));
    }
    std::erase_if(wanted, [this](const std::string& formula) {
        return lesson_.pictureOf(formula) != nullptr || texFaults_.contains(lesson_.pictureKey(formula));
    });
    typesetting_ = !wanted.empty();
    if (wanted.empty()) {
        return;
    }
    tex_.run([this, formula = wanted.front(), macros = lesson_.macros,
              key = lesson_.pictureKey(wanted.front())]() -> Background::Finish {
        std::string picture;
        std::string fault;
        try {
            picture = typeset(formula, macros);
        } catch (const InputError& error) {
            fault = error.what();
        }
        return [=, this] {
            (fault.empty() ? lesson_.pictures : texFaults_)[key] = picture + fault;
            unsaved_ = unsaved_ || fault.empty();
            publish();
            if (!pause_.isActive()) {
                typesetMaths();
            }
        };
    });
}

void Draft::save(const std::string& path) {
    refuseIf(step() == nullptr, "The lesson has no steps yet.");
    saveLesson(lesson_, path);
    unsaved_ = false;
    emit reworded();
}

void Draft::resume(const Lesson& lesson) {
    start(lesson);
    unsaved_ = true;
}

}  // namespace credence
