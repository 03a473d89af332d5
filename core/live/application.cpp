#include "core/live/application.h"

#include "core/base/scanner.h"
#include "core/course/course.h"
#include "core/engine/editing.h"
#include "core/live/controls.h"

namespace credence {

Application::Application(Workspace& openWorkspace, LiveScene& liveScene, LiveLesson& liveLesson, Platform platform,
                         PaneLayout::Shape shape)
    : workspace(openWorkspace),
      live(liveScene),
      lesson(liveLesson),
      player(playerFor(openWorkspace, liveScene)),
      platform_(platform),
      panes_(shape) {}

void Application::followLab() {
    player = playerFor(workspace, live);
}

void Application::followPlace() {
    ++tools.erasures;
    tools.typedStep.clear();
    if (draft != nullptr) {
        draft->followPlace();
    }
    if (lesson.isOpen() && lesson.name().empty()) {
        if (ownLesson_ != lesson.lesson()) {
            ownLesson_ = lesson.lesson();
        }
        ownLessonStep_ = lesson.index();
    }
}

void Application::goTo(const std::string& place) {
    const std::string name = place.substr(0, place.find(':'));
    Scanner rest{std::string_view(place).substr(name.size())};
    const int number = rest.take(":") ? rest.takeNumber(1, 4) : 0;
    const CourseEntry* entry = hasCourse() ? findLesson(name) : nullptr;
    const Lesson* wanted = entry != nullptr ? &entry->outline() : nullptr;
    if (name == ownLessonName && ownLesson_) {
        wanted = &*ownLesson_;
    }
    const bool isKnown =
        wanted != nullptr ? std::cmp_less_equal(number, wanted->steps.size()) : number == 0 && hasLab(name);
    if (!isKnown || number < 0 || !rest.rest.empty()) {
        throw InputError("This page has no " + inQuotes(place) + ".");
    }

    const std::optional<int> step = number > 0 ? std::optional(number - 1) : std::nullopt;
    if (entry != nullptr) {
        lesson.openBuiltIn(entry->name, step);
    } else if (wanted != nullptr) {
        lesson.open(*wanted, step ? step : ownLessonStep_);
    } else {
        workspace.switchLab(findLab(name));
    }
    putAwayFloatingNavigator();
}

std::string Application::place() const {
    if (!workspace.inLesson()) {
        return workspace.scene().lab;
    }
    return fmt::format("{}:{}", lesson.name().empty() ? ownLessonName : lesson.name(), lesson.index() + 1);
}

Scene Application::initialScene() const {
    return newScene(workspace.lab());
}

void Application::openScene(Scene scene) {
    const auto trigger = takeTrigger(scene);
    workspace.open(scene);
    if (trigger) {
        live.startLearning(*trigger);
    }
}

void Application::useData(const Lab& lab, Dataset data, const std::string& notices) {
    workspace.switchLab(lab);
    if (workspace.apply(UseData{std::move(data)})) {
        say(notices);
    }
}

void Application::rememberTable(std::string name, TypedRules rules) {
    lastTable_ = std::move(name);
    lastRules_ = std::move(rules);
    viewsChanged();
}

bool Application::showsLastTable() const {
    return !lastTable_.empty() && workspace.scene().hasRows() && workspace.scene().data->source == lastTable_;
}

bool Application::editData(const Edit& edit) {
    if (!lesson.canEditData()) {
        say("The data cannot be edited while this question is open.", true);
        return false;
    }
    return workspace.apply(edit);
}

void Application::toggleLearning(const std::string& trigger) {
    if (live.learningProgress()) {
        live.cancelLearning();
    } else {
        live.startLearning(trigger);
    }
}

void Application::say(std::string words, bool isError) {
    message_ = std::move(words);
    messageIsError_ = isError;
    statusChanged();
}

bool Application::hasControlColumn() const {
    return paneContent().hasControls && !layout().showsControlStrip;
}

bool Application::hasDataTable() const {
    const bool hidesData = lesson.showsSlide() || lesson.hidesAnswer() || lesson.awaitsName();
    return workspace.scene().hasRows() && !hidesData;
}

PaneLayout::Content Application::paneContent() const {
    const bool isLab = !lesson.isOpen();
    return {.isLab = isLab,
            .isPresenting = lesson.isPresenting(),
            .hasControls = isLab || !withControls(lesson.offeredParameters()).empty(),
            .controlsSuitStrip = lesson.hasControlsByCaption(),
            .hasTable = hasDataTable(),
            .hasNavigator = hasCourse()};
}

void Application::resize(Size size) {
    panes_.resize(size);
}

void Application::setPaneOpen(Pane pane, bool open) {
    if (open) {
        panes_.open(pane);
    } else {
        panes_.close(pane);
    }
    viewsChanged();
}

void Application::putAwayFloatingNavigator() {
    panes_.putAwayFloatingNavigator();
    viewsChanged();
}

void Application::setEditorWidth(double width) {
    panes_.setEditorWidth(width);
    viewsChanged();
}

bool Application::isWriting() const {
    return draft != nullptr && draft->step() != nullptr && (isPaneOpen(Pane::Editor) || draft->isShown());
}

void Application::setPresenting(bool presenting) {
    tools = {.erasures = tools.erasures + 1};
    lesson.setPresenting(presenting);
}

}  // namespace credence
