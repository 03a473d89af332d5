#include "core/live/commands/menus.h"

namespace credence::commands {
namespace {

bool isAsking(const Application& app) {
    return app.lesson.step() != nullptr && app.lesson.isAsking() && !app.lesson.awaitsName();
}

/// A question of homework is only answered here. The teacher marks it later.
bool isMarkedLater(const Application& app) {
    return app.lesson.step()->ask && app.lesson.lesson().homework;
}

bool canCheck(const Application& app) {
    if (!isAsking(app) || isMarkedLater(app)) {
        return false;
    }
    const Question& asked = app.lesson.step()->ask;
    return asked && asked.kind != Question::Kind::Text;
}

bool canSketch(const Application& app) {
    return app.lesson.canSketch();
}

Command sketchPen(const char* id, const char* label, Sketch::Pen pen) {
    return {.id = id,
            .label = label,
            .button = Button::InQuestionBar,
            .isEnabled = canSketch,
            .isChecked = [pen](const Application& app) { return app.lesson.pen() == pen; },
            .run = [pen](Application& app) { app.lesson.setPen(pen); }};
}

/// A presenter types a step's number, and then presses Enter.
Command digitOfStep(char digit) {
    constexpr std::size_t mostDigits = 3;
    const std::string key(1, digit);
    return {.id = "digit_" + key,
            .label = key,
            .keys = {key},
            .isEnabled = [](const Application& app) { return app.lesson.isPresenting() && app.lesson.isOpen(); },
            .run =
                [key](Application& app) {
                    app.tools.typedStep = (app.tools.typedStep.size() < mostDigits ? app.tools.typedStep : "") + key;
                }};
}

}  // namespace

std::vector<Command> inNoMenu() {
    const std::vector<Command> buttons{
        sketchPen("sketch_mean", "Mean", Sketch::Pen::Mean),
        sketchPen("sketch_band", "Band", Sketch::Pen::Band),
        {.id = "sketch_clear",
         .label = "Clear",
         .button = Button::InQuestionBar,
         .isEnabled = canSketch,
         .run = [](Application& app) { app.lesson.clearSketch(); }},
        {.id = "check",
         .label = "Check",
         .button = Button::InQuestionBar,
         .isEnabled = canCheck,
         .run = [](Application& app) { app.lesson.checkAnswer(); }},
        {.id = "hint",
         .label = "Hint",
         .button = Button::InQuestionBar,
         .isEnabled = [](const Application& app) { return isAsking(app) && app.lesson.offersHint(); },
         .run = [](Application& app) { app.lesson.showHint(); }},
        {.id = "reveal",
         .label = "Reveal",
         .isEnabled = [](const Application& app) { return isAsking(app) && !isMarkedLater(app); },
         .run = [](Application& app) { app.lesson.reveal(); }},
        {.id = "save_png", .label = "Save as PNG", .isInPanelMenu = true, .service = "save_png"},
        {.id = "save_svg", .label = "Save as SVG", .isInPanelMenu = true, .service = "save_svg"},
        {.id = "save_csv", .label = "Save the numbers as CSV", .isInPanelMenu = true, .service = "save_csv"},
    };
    return concatenated(buttons, transformed(std::string_view("0123456789"), digitOfStep));
}

}  // namespace credence::commands
