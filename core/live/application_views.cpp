#include "core/live/application.h"

namespace credence {
namespace {

std::string wholeCount(double count) {
    return withThousands(static_cast<std::size_t>(count));
}

HelpSection gesturesOnPlots() {
    return {"On a plot",
            {{"Click or tap", "Add a point"},
             {"Drag", "Move a point, a probe or a handle"},
             {"Right-click, long press, Delete", "Remove the point under the pointer"},
             {"Shift-drag", "Spray points"},
             {"Wheel, pinch, + and −", "Zoom. Over an axis, zoom only that axis. Where the page scrolls, hold Ctrl"},
             {"Middle-drag, Space-drag, two fingers", "Pan"},
             {"Double-click an axis", "Reset its range"},
             {"Double-click a title, Enter", "Fill the page with that panel, or go back"},
             {"Click a legend entry", "Hide or show its layer"},
             {"Arrow keys", "Move a probe or a handle. In a sketch, choose a place and move the line there"},
             {"N", "Choose the next handle"},
             {"G", "Explain the legend's next entry, from the lesson's glossary"},
             {"Right-click, Menu key", "Save the panel, or choose its layers"}}};
}

HelpSection keysInDataTable() {
    return {"In the data table",
            {{"Type, or F2", "Edit a cell. The last row adds a point"},
             {"Delete", "Remove the selected rows"},
             {"Ctrl+C, Ctrl+V", "Copy the selected rows, or add the rows on the clipboard"}}};
}

}  // namespace

StatusView Application::status() const {
    if (messageIsError_) {
        return {.text = message_, .tone = StatusView::Tone::Error, .message = message_};
    }
    // A fit's warning could give away the answer to an open question.
    const bool showsFit = live.report() && live.error().empty() && !lesson.showsSlide() && !lesson.hidesAnswer();
    const std::string words(trimmed(message_ + " " + (showsFit ? joined(live.report()->notices, " ") : "")));
    if (!words.empty()) {
        return {.text = words, .tone = StatusView::Tone::Notice, .message = message_};
    }
    if (!workspace.inLesson()) {
        return {.text = workspace.lab().hint};
    }
    return {.text = fmt::format("Page Down and Page Up move through the lesson, and {} presents it. Point at a term of "
                                "a formula to highlight it in the plot.",
                                commandView("present").keys.front())};
}

std::optional<TransportView> Application::transport() const {
    if (!player || !lesson.showsTransport()) {
        return std::nullopt;
    }
    const Player::State state = player->state();
    const std::string length = wholeCount(state.length);
    const auto countAt = [&](const std::string& position) {
        return fmt::format("{} of {} {}", position, length, workspace.lab().timeline.noun);
    };
    return TransportView{.buttons = buttons(Command::Button::InTransportBar),
                         .count = state.length > 0 || state.goesBack ? countAt(wholeCount(state.position)) : "",
                         .widestCount = countAt(std::string(length.size(), '0')),
                         .sliderLabel = state.sliderLabel,
                         .position = state.sliderPosition,
                         .steps = state.sliderLength,
                         .playsTimeline = state.playing && state.goesBack};
}

std::optional<QuestionView> Application::question() const {
    if (lesson.step() == nullptr || !lesson.isAsking() || lesson.awaitsName()) {
        return std::nullopt;
    }
    const Question& asked = lesson.step()->ask;
    const Json given = lesson.answer();
    QuestionView view{.kind = asked.kind,
                      .chosen = given.is_number_integer() ? given.get<int>() : 0,
                      .typed = given.is_string() ? given.get<std::string>() : "",
                      .buttons = buttons(Command::Button::InQuestionBar),
                      .note = lesson.canSketch() ? lesson.sketchHint() : lesson.answerNote(),
                      .offersReveal = commandView("reveal").isEnabled};
    if (asked.kind == Question::Kind::Choice) {
        view.choiceNumbers = lesson.lesson().shownChoices(asked);
        view.choices = transformed(view.choiceNumbers,
                                   [&](int number) { return lesson.richText(asked.choiceNumbered(number)->text); });
    }
    return view;
}

EditorView Application::editor() const {
    EditorView view = draft->view();
    view.buttons = buttons(Command::Button::InEditor);
    return view;
}

std::string Application::stepCounter() const {
    if (!lesson.isOpen()) {
        return "";
    }
    const std::size_t count = lesson.lesson().steps.size();
    return tools.typedStep.empty() ? fmt::format("{} / {}", lesson.index() + 1, count)
                                   : fmt::format("Go to {} / {}", tools.typedStep, count);
}

std::vector<StepCard> Application::overview() const {
    const std::vector<LessonStep>& steps = lesson.lesson().steps;
    return transformed(steps, [&](const LessonStep& step) {
        const auto index = static_cast<int>(&step - steps.data());
        const std::string kind = step.isSlide ? "Slide" : findLab(step.scene.lab).title;
        // A caption would give away what a prediction asks.
        const bool hidesCaption = step.hidesFit() && step.title.empty();
        return StepCard{
            .number = index + 1,
            .summary = hidesCaption
                           ? LessonStep{.scene = step.scene, .question = step.question, .ask = step.ask}.summary()
                           : step.summary(),
            .kind = step.ask || !step.question.empty() ? kind + ", with a question" : kind,
            .isOpen = index == lesson.index()};
    });
}

std::vector<HelpSection> Application::help() const {
    std::vector<HelpSection> sections{gesturesOnPlots()};
    if (platform_ == Platform::Window) {
        sections.push_back(keysInDataTable());
    }
    for (const MenuView& menu : menus()) {
        HelpSection section{.title = menu.title};
        for (const CommandView& entry : menu.entries) {
            if (!entry.keys.empty()) {
                section.rows.push_back({.input = joined(entry.keys, " or "), .effect = entry.label});
            }
        }
        if (!section.rows.empty()) {
            sections.push_back(std::move(section));
        }
    }
    return sections;
}

}  // namespace credence
