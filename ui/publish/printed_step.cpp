#include "ui/publish/printed_step.h"

#include "ui/lesson/step_text.h"
#include "ui/plot/figure.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

void putAnswerLines(Paper& paper, int count) {
    for (int line = 0; line < count; ++line) {
        paper.place(26, [rule = toQt(paper.theme().border)](QPainter& painter) {
            painter.fillRect(QRectF(0, 25, Paper::width, 0.7), rule);
        });
    }
}

/// `following` is the room that must be left after it on its page.
void putBlock(Paper& paper, const Lesson& lesson, const Report& report, const PrintBlock& block, double following) {
    const bool isDerivation = block.kind == PrintBlock::Kind::DerivationLine;
    const double indent = isDerivation ? 14 : 0;
    const StepText::Form wordsForm =
        block.kind == PrintBlock::Kind::Slide ? StepText::Form::Slide : StepText::Form::Caption;
    const auto text = std::make_shared<StepText>();
    text->setType(13, isDerivation ? StepText::Form::Derivation : wordsForm);
    text->set(lesson, block.words, block.formula, report, paper.theme());
    const double textHeight = text->layOut(Paper::width - indent) + 1;

    // A plot gives up a fifth of its height before it leaves the foot of a page empty.
    const double rest = textHeight + 10 + (block.settings.empty() ? 0 : 20);
    paper.keepRoom(rest + 0.8 * block.figureHeight + following);
    const double height = std::clamp(paper.room() - rest, 0.8 * block.figureHeight, block.figureHeight);
    paper.place(textHeight, [=, rule = toQt(paper.theme().border)](QPainter& painter) {
        if (indent > 0) {
            painter.fillRect(QRectF(0, 0, 2, textHeight + 4), rule);
        }
        painter.translate(indent, 0);
        text->paint(painter);
    });
    if (height > 0) {
        Figure figure{.panels = block.panels,
                      .theme = &paper.theme(),
                      .size = {block.figureWidth(height), height},
                      .labelSize = PrintedStep::labelSize};
        paper.place(height, [figure = std::move(figure)](QPainter& painter) {
            painter.translate((Paper::width - figure.size.width()) / 2, 2);
            figure.paint(painter);
        });
    }
    if (!block.settings.empty()) {
        paper.putNote(block.settings);
    }
    putAnswerLines(paper, block.lineCount);
}

void putBlocks(Paper& paper, const Lesson& lesson, const Report& report, const std::vector<PrintBlock>& blocks) {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        // Neither the first line of a derivation nor its last stands alone on a page.
        const bool staysWithNext =
            blocks[i].kind == PrintBlock::Kind::DerivationLine && (i == 1 || i + 2 == blocks.size());
        putBlock(paper, lesson, report, blocks[i], staysWithNext ? 60 : 0);
    }
}

}  // namespace

void putStep(Paper& paper, const Lesson& lesson, const PrintedStep& step) {
    paper.bookmark(step.heading());
    putBlocks(paper, lesson, step.report(), step.inPlace());
    paper.skip(18);
}

void putAnswers(Paper& paper, const Lesson& lesson, const std::vector<PrintedStep>& steps) {
    bool isFirst = true;
    for (const PrintedStep& step : steps) {
        const std::vector<PrintBlock> blocks = step.amongAnswers();
        if (!blocks.empty() && std::exchange(isFirst, false)) {
            paper.keepRoom(400);
            paper.bookmark(QObject::tr("Answers").toStdString());
            paper.putText(QObject::tr("Answers"), typeface(19, QFont::DemiBold), paper.theme().ink);
        }
        paper.skip(blocks.empty() ? 0 : 10);
        putBlocks(paper, lesson, step.report(), blocks);
    }
}

}  // namespace credence
