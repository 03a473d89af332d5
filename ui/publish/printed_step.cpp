#include "ui/publish/printed_step.h"

#include "core/course/homework.h"
#include "core/course/markup.h"
#include "core/engine/lab.h"
#include "ui/plot/figure.h"
#include "ui/style/to_qt.h"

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

PrintedStep::PrintedStep(const Lesson& lesson, std::size_t index, std::string number, const std::string& student)
    : lesson_(lesson), step_(lesson.steps.at(index)), number_(std::move(number)) {
    if (!step_.isSlide || step_.ask) {
        scene_ = withLearningDone(sceneFor(lesson, step_, student));
        report_ = finalReportOf(step_, scene_);
    }
}

StepWriter PrintedStep::writer() const {
    return {lesson_, step_, report_.readings,
            [](const std::string& phrase) { return translated(phrase).toStdString(); }};
}

StepWriter PrintedStep::opening(bool masked) const {
    StepWriter words = writer();
    if (!step_.question.empty()) {
        words.add(step_.question, "Predict.").words.endParagraph();
    }
    words.addOpening(step_.caption, masked).addPrompt();
    for (std::size_t i = 0; step_.ask.kind == Question::Kind::Choice && i < step_.ask.choices.size(); ++i) {
        words.add(step_.ask.choices[i].text, fmt::format("({})", i + 1).c_str());
    }
    const bool headed = step_.isSlide && !step_.title.empty();
    words.words.markdown.insert(0, headed || (step_.isSlide && !step_.ask) ? "" : numberMark());
    return words;
}

StepWriter& PrintedStep::addTry(StepWriter& words) const {
    // On paper nothing moves, so live figures would still be those from before.
    const bool figureless = expressionsOf({.after = step_.after}).empty();
    return words.add(step_.task, "Try:").add(figureless ? step_.after : "", "Afterwards:");
}

std::string PrintedStep::settings() const {
    std::vector<std::string> values;
    for (const ParamSpec& spec : findLab(scene_.lab).parameters(scene_)) {
        const auto& multiples = scene_.view.figure;
        if (std::ranges::count(step_.controls, spec.name) == 0 || spec.name == multiples.across.name ||
            spec.name == multiples.down.name) {
            continue;
        }
        const std::string value = valueText(scene_.value(spec.name));
        const auto option = std::ranges::find(spec.options, value, &Option::name);
        if (spec.isNumber()) {
            values.push_back(fmt::format("{} {} = {}", spec.label, spec.symbol,
                                         spec.kind == ParamKind::Real
                                             ? replaced(fmt::format("{:.4g}", scene_.number(spec.name)), "-", "−")
                                             : value));
        } else if (spec.kind == ParamKind::Choice && option != spec.options.end()) {
            values.push_back(spec.label + ": " + option->label);
        }
    }
    return joined(values, "\u2002·\u2002");
}

PrintedStep::Block PrintedStep::blockOf(const Theme& theme, const RichText& words, const std::string& formula,
                                        StepText::Form form) const {
    const double indent = form == StepText::Form::Derivation ? 14 : 0;
    const auto text = std::make_shared<StepText>();
    text->setType(13, form);
    text->set(lesson_, words, formula, report_, theme);
    const double height = text->layOut(Paper::width - indent) + 1;
    return {height, [=, rule = toQt(theme.border)](QPainter& painter) {
                if (indent > 0) {
                    painter.fillRect(QRectF(0, 0, 2, height + 4), rule);
                }
                painter.translate(indent, 0);
                text->paint(painter);
            }};
}

void PrintedStep::put(Paper& paper, const RichText& words) const {
    const Block block = blockOf(paper.theme(), words, {}, StepText::Form::Caption);
    paper.place(block.height, block.draw);
}

void PrintedStep::putWithPlots(Paper& paper, const RichText& words, bool hidden) const {
    Report shown = step_.isSlide ? Report{} : report_;
    if (hidden && !step_.isSlide) {
        hideAnswer(shown, step_.ask);
        // Bare axes are of use only to sketch on.
        std::erase_if(shown.panels, [&](const Panel& panel) {
            return panel.marks.empty() && step_.ask.kind != Question::Kind::Sketch;
        });
    }
    for (Panel& panel : shown.panels) {
        panel.handles.clear();
    }
    const Block text = blockOf(paper.theme(), words, hidden ? "" : step_.formula,
                               step_.isSlide ? StepText::Form::Slide : StepText::Form::Caption);
    const std::string values = hidden || step_.isSlide ? "" : settings();
    const double rest = text.height + 10 + (values.empty() ? 0 : 20);
    // A plot gives up a fifth of its height before it leaves the foot of a page empty.
    const double usual = heightFor(shown.panels);
    paper.keepRoom(rest + 0.8 * usual);
    const double height = std::clamp(paper.room() - rest, 0.8 * usual, usual);
    paper.place(text.height, text.draw);
    if (height > 0) {
        const double width = shown.panels.size() == 1 && shown.panels[0].square ? height + 170 : Paper::width;
        Figure figure{
            .panels = std::move(shown.panels), .theme = &paper.theme(), .size = {width, height}, .labelSize = 9.9};
        paper.place(height, [figure = std::move(figure)](QPainter& painter) {
            painter.translate((Paper::width - figure.size.width()) / 2, 2);
            figure.paint(painter);
        });
    }
    if (!values.empty()) {
        paper.putNote(values);
    }
}

void PrintedStep::putDerivation(Paper& paper) const {
    for (const WhyLine& line : step_.why) {
        const bool first = &line == step_.why.data();
        const Block block = blockOf(paper.theme(), writer().add(line.because, first ? "Why?" : nullptr).words,
                                    line.maths, StepText::Form::Derivation);
        // Neither the first line nor the last stands alone on a page.
        paper.keepRoom(block.height + (first || &line + 1 == &step_.why.back() ? 60 : 0));
        paper.place(block.height, block.draw);
    }
}

void PrintedStep::putWhole(Paper& paper) const {
    StepWriter words = opening(false);
    putWithPlots(paper, addTry(words).words, false);
    if (step_.ask) {
        put(paper, writer().addAnswer().words);
    }
    putDerivation(paper);
}

void PrintedStep::putQuestion(Paper& paper) const {
    putWithPlots(paper, opening(step_.ask.hidesFit()).words, step_.ask.hidesFit());
}

void PrintedStep::putSolution(Paper& paper) const {
    StepWriter answer = writer();
    const bool wasMasked = step_.ask.hidesFit() && withoutResults(step_.caption, step_.scene) != step_.caption;
    answer.addAnswer().add(wasMasked ? step_.caption : "");
    addTry(answer).words.markdown.insert(0, numberMark());
    step_.ask.hidesFit() ? putWithPlots(paper, answer.words, false) : put(paper, answer.words);
    putDerivation(paper);
}

void PrintedStep::putRoomToAnswer(Paper& paper) const {
    const Question& ask = step_.ask;
    put(paper, writer()
                   .add(ask.hidesFit() && !step_.isSlide ? withoutResults(ask.hint, step_.scene) : ask.hint, "Hint:")
                   .words);
    constexpr std::array linesByKind{0, 4, 1, 4, 0, 8};
    for (int line = 0; line < linesByKind.at(static_cast<std::size_t>(ask.kind)); ++line) {
        paper.place(26, [rule = toQt(paper.theme().border)](QPainter& painter) {
            painter.fillRect(QRectF(0, 25, Paper::width, 0.7), rule);
        });
    }
}

}  // namespace credence
