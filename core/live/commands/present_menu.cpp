#include "core/live/commands/menus.h"

namespace credence::commands {
namespace {

bool isPresenting(const Application& app) {
    return app.lesson.isPresenting();
}

/// Whether stepping leads anywhere beyond the open lesson: to the next lesson, or through the presenter's layers.
bool stepsPastEnds(const Application& app) {
    return isPresenting(app) || (isInLesson(app) && app.hasCourse());
}

bool canStepForward(const Application& app) {
    const LiveLesson& lesson = app.lesson;
    if (stepsPastEnds(app) || lesson.step() == nullptr) {
        return stepsPastEnds(app);
    }
    const bool revealsPrediction = lesson.isAsking() && !lesson.step()->ask;
    return revealsPrediction || lesson.index() + 1 < std::ssize(lesson.lesson().steps);
}

bool canStepBack(const Application& app) {
    return stepsPastEnds(app) || (isInLesson(app) && app.lesson.index() > 0);
}

/// On a blank screen, a clicker's first press only brings the page back.
void stepOrUnblank(void (LiveLesson::*step)(), Application& app) {
    if (!std::exchange(app.tools.blank, false)) {
        (app.lesson.*step)();
    }
}

void goToTypedStep(Application& app) {
    const int number = std::stoi(std::exchange(app.tools.typedStep, {}));
    if (number >= 1 && number <= std::ssize(app.lesson.lesson().steps)) {
        app.lesson.goTo(number - 1);
    }
}

void putToolAwayOrStop(Application& app) {
    if (!std::exchange(app.tools.typedStep, {}).empty()) {
        return;
    }
    for (bool* tool : {&app.tools.blank, &app.tools.pen, &app.tools.spotlight}) {
        if (std::exchange(*tool, false)) {
            return;
        }
    }
    app.setPresenting(false);
}

/// Makes the command a switch for one of the presenter's tools.
Command switchForTool(bool PresenterTools::* tool, Command command) {
    command.isEnabled = isPresenting;
    command.isChecked = [tool](const Application& app) { return app.tools.*tool; };
    command.run = [tool](Application& app) { app.tools.*tool = !(app.tools.*tool); };
    return command;
}

std::vector<Command> stepping() {
    return {
        {.id = "forward",
         .label = "Next",
         .icon = Icon::Next,
         .keys = {"PgDown"},
         .presentingKeys = {"Right", "Down"},
         .isEnabled = canStepForward,
         .run = std::bind_front(stepOrUnblank, &LiveLesson::forward)},
        {.id = "back",
         .label = "Previous",
         .icon = Icon::Previous,
         .keys = {"PgUp"},
         .presentingKeys = {"Left", "Up"},
         .isEnabled = canStepBack,
         .run = std::bind_front(stepOrUnblank, &LiveLesson::back)},
        {.id = "overview",
         .label = "Overview of the steps…",
         .keys = {"Ctrl+G"},
         .presentingKeys = {"O"},
         .isEnabled = isInLesson,
         .service = "show_overview"},
        {.id = "jump",
         .label = "Go to the step whose number you typed",
         .keys = {"Return", "Enter"},
         .isEnabled = [](const Application& app) { return !app.tools.typedStep.empty(); },
         .run = goToTypedStep},
        {.id = "why",
         .label = "Why? Show the derivation",
         .buttonLabel = "Why?",

         .button = Button::BesideTitle,
         .keys = {"Ctrl+U"},
         .isEnabled =
             [](const Application& app) {
                 return app.lesson.step() != nullptr && !app.lesson.isAsking() && !app.lesson.step()->why.empty();
             },
         .run = [](Application& app) { app.lesson.canUnfold() ? app.lesson.unfold() : app.lesson.fold(); }},
        {.id = "copy_code",
         .label = "Copy the step's code",
         .buttonLabel = "Copy code",
         .help = "Copies the listing to the clipboard.",
         .icon = Icon::Copy,
         .button = Button::BesideTitle,
         .isEnabled =
             [](const Application& app) { return app.lesson.step() != nullptr && !app.lesson.step()->code.empty(); },
         .service = "copy_code"},
        {.id = "reset_step",
         .label = "Reset the step",
         .buttonLabel = "Reset step",
         .help = "Puts the step back as it began.",
         .icon = Icon::Reset,
         .button = Button::BesideTitle,
         .keys = {"Ctrl+R"},
         .isEnabled = [](const Application& app) { return app.lesson.hasLesson(); },
         .adjust =
             [](const Application& app, CommandView& view) {
                 if (isInLab(app)) {
                     view.label = "Back to the lesson";
                     view.buttonLabel = "Lesson";
                     view.help = "Goes back to the lesson's step.";
                     view.icon = Icon::Collapse;
                 }
             },
         .run = [](Application& app) { app.lesson.resetStep(); }},
        {.id = "explore",
         .label = "Explore in the lab",
         .buttonLabel = "Explore",
         .help = "Opens the full lab as it now stands.",
         .icon = Icon::Expand,
         .button = Button::BesideTitle,
         .keys = {"Ctrl+D"},
         .isEnabled = [](const Application& app) { return app.lesson.canExplore(); },
         .run = [](Application& app) { app.lesson.explore(); }},
    };
}

std::vector<Command> presenting() {
    return {
        {.id = "present",
         .label = "Present",
         .help = "Fills the screen, with large type and a clicker's keys.",
         .icon = Icon::Play,
         .button = Button::BesideTitle,
         .startsGroup = true,
         .keys = {"F5"},
         .pageKeys = {"F"},
         .adjust =
             [](const Application& app, CommandView& view) {
                 if (isPresenting(app)) {
                     view.label = "Stop presenting";
                     view.icon = Icon::Close;
                 }
             },
         .run = [](Application& app) { app.setPresenting(!isPresenting(app)); }},
        {.id = "notes",
         .label = "Speaker notes, in a window",
         .keys = {"Shift+F5"},
         .isEnabled = [](const Application& app) { return isInLesson(app) && !app.lesson.lesson().homework; },
         .service = "show_notes"},
        switchForTool(&PresenterTools::blank,
                      {.id = "blank", .label = "Blank the screen", .startsGroup = true, .keys = {"B", "."}}),
        switchForTool(&PresenterTools::pen, {.id = "pen", .label = "Pen", .keys = {"P"}}),
        switchForTool(&PresenterTools::spotlight, {.id = "spotlight", .label = "Spotlight", .keys = {"S"}}),
        {.id = "erase",
         .label = "Erase the pen's strokes",
         .keys = {"E"},
         .isEnabled = isPresenting,
         .run = [](Application& app) { ++app.tools.erasures; }},
        {.id = "cover",
         .label = "Hide the layers, to reveal them one by one",
         .keys = {"L"},
         .isEnabled = isPresenting,
         .run = [](Application& app) { app.lesson.coverLayers(); }},
        {.id = "escape",
         .label = "Put the tool away, or stop presenting",
         .keys = {"Esc"},
         .isEnabled = isPresenting,
         .run = putToolAwayOrStop},
    };
}

}  // namespace

std::vector<Command> presentMenu() {
    return concatenated(stepping(), presenting());
}

}  // namespace credence::commands
