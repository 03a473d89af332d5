#include "core/course/printed_step.h"

#include "core/course/homework.h"
#include "core/course/markup.h"
#include "core/engine/lab.h"

namespace credence {
namespace {

double heightFor(const std::vector<Panel>& panels) {
    const bool square = std::ranges::any_of(panels, &Panel::square);
    if (panels.empty()) {
        return 0;
    }
    if (panels.size() > 3) {
        return 400;
    }
    if (panels.size() > 2) {
        return 330;
    }
    return square ? 290 : 240;
}

}  // namespace

ComputedStep ComputedStep::of(const Lesson& lesson, std::size_t index, const std::string& student) {
    const LessonStep& step = lesson.steps.at(index);
    if (step.isSlide && !step.ask) {
        return {};
    }
    const Scene scene = withLearningDone(sceneFor(lesson, step, student));
    return {scene, finalReportOf(step, scene)};
}

double PrintBlock::figureWidth(double height) const {
    constexpr double roomForLabels = 170;
    return panels.size() == 1 && panels.front().square ? height + roomForLabels : PrintedStep::textWidth;
}

PrintedStep::PrintedStep(const Lesson& lesson, std::size_t index, std::string number, ComputedStep computed)
    : lesson_(lesson), step_(lesson.steps.at(index)), number_(std::move(number)), computed_(std::move(computed)) {}

StepWriter PrintedStep::opening(bool masked) const {
    StepWriter words = writer();
    if (!step_.question.empty()) {
        words.add(step_.question, "Predict.").words.endParagraph();
    }
    words.addOpening(step_.caption, masked).addPrompt().addChoices();
    // A slide has a number only if it asks something, so that its answer can be found.
    std::string& markdown = words.words.markdown;
    if (constexpr std::string_view heading = "## "; step_.ask && markdown.starts_with(heading)) {
        markdown.insert(heading.size(), number_ + " ");
    } else if (step_.ask || !step_.isSlide) {
        markdown.insert(0, numberMark());
    }
    return words;
}

StepWriter& PrintedStep::addTry(StepWriter& words) const {
    // On paper nothing moves, so live values are still those of the printed plot.
    const bool hasValues = !expressionsOf({.after = step_.after}).empty();
    return words.add(step_.task, "Try:")
        .add(step_.after, hasValues ? "Afterwards (with this plot's values):" : "Afterwards:");
}

std::string PrintedStep::settings() const {
    std::vector<std::string> values;
    for (const ParamSpec& spec : findLab(computed_.scene.lab).parameters(computed_.scene)) {
        const auto& multiples = computed_.scene.view.figure;
        if (std::ranges::count(step_.controls, spec.name) == 0 || spec.name == multiples.across.name ||
            spec.name == multiples.down.name) {
            continue;
        }
        const std::string value = valueText(computed_.scene.value(spec.name));
        const auto option = std::ranges::find(spec.options, value, &Option::name);
        if (spec.isNumber()) {
            values.push_back(
                fmt::format("{} = {}", trimmed(spec.label + " " + spec.symbol),
                            spec.kind == ParamKind::Real
                                ? replaced(fmt::format("{:.4g}", computed_.scene.number(spec.name)), "-", "−")
                                : value));
        } else if (spec.kind == ParamKind::Choice && option != spec.options.end()) {
            values.push_back(spec.label + ": " + option->label);
        }
    }
    return joined(values, "\u2002·\u2002");
}

PrintBlock PrintedStep::withPlots(const RichText& words, bool hidden) const {
    if (step_.isSlide) {
        return {.kind = PrintBlock::Kind::Slide, .words = words, .formula = hidden ? "" : step_.formula};
    }
    Report shown = computed_.report;
    if (hidden) {
        hideAnswer(shown, step_.ask);
        // Bare axes are of use only to sketch on.
        std::erase_if(shown.panels, [&](const Panel& panel) {
            return panel.marks.empty() && step_.ask.kind != Question::Kind::Sketch;
        });
    }
    for (Panel& panel : shown.panels) {
        panel.handles.clear();
    }
    return {.words = words,
            .formula = hidden ? "" : step_.formula,
            .panels = shown.panels,
            .figureHeight = heightFor(shown.panels),
            .settings = hidden ? "" : settings()};
}

std::vector<PrintBlock> PrintedStep::derivation() const {
    return transformed(step_.why, [&](const WhyLine& line) {
        return PrintBlock{.kind = PrintBlock::Kind::DerivationLine,
                          .words = writer().add(line.because, &line == step_.why.data() ? "Why?" : nullptr).words,
                          .formula = line.maths};
    });
}

std::vector<PrintBlock> PrintedStep::inPlace() const {
    const Question& ask = step_.ask;
    StepWriter words = opening(ask.hidesFit());
    if (!ask) {
        return concatenated({withPlots(addTry(words).words, false)}, derivation());
    }
    std::vector blocks{withPlots(words.words, ask.hidesFit())};
    if (lesson_.homework) {
        constexpr std::array linesByKind{0, 4, 1, 4, 0, 8};
        const std::string hint = ask.hidesFit() && !step_.isSlide ? withoutResults(ask.hint, step_.scene) : ask.hint;
        blocks.push_back({.words = writer().add(hint, "Hint:").words});
        blocks.push_back(
            {.kind = PrintBlock::Kind::AnswerLines, .lineCount = linesByKind.at(static_cast<std::size_t>(ask.kind))});
    }
    return blocks;
}

std::vector<PrintBlock> PrintedStep::amongAnswers() const {
    if (!step_.ask || lesson_.homework) {
        return {};
    }
    StepWriter answer = writer();
    const bool wasMasked = step_.ask.hidesFit() && withoutResults(step_.caption, step_.scene) != step_.caption;
    answer.addAnswer().add(wasMasked ? step_.caption : "");
    if (answer.words.markdown.empty()) {
        answer.add("There is no single right answer.");
    }
    addTry(answer).words.markdown.insert(0, numberMark());
    return concatenated({step_.ask.hidesFit() ? withPlots(answer.words, false) : PrintBlock{.words = answer.words}},
                        derivation());
}

}  // namespace credence
