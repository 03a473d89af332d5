#include <QBuffer>
#include <QPdfWriter>

#include "core/course/homework.h"
#include "core/course/markup.h"
#include "core/course/spans.h"
#include "ui/lesson/step_text.h"
#include "ui/plot/figure.h"
#include "ui/publish/production.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

/// In pixels, 96 to the inch.
constexpr QRectF textBlock(64, 56, 666, 1000);
constexpr double plotHeight = 330;

class Handout final : public Production {
    Q_DECLARE_TR_FUNCTIONS(credence::Handout)

public:
    Handout(Lesson lesson, const Theme& theme, std::string student)
        : lesson_(std::move(lesson)), theme_(theme), student_(std::move(student)) {}

    int pieceCount() const override { return static_cast<int>(lesson_.steps.size()); }

    void compute(int piece) override {
        const LessonStep& step = lesson_.steps[piece];
        report_ = finalReportOf(step, withLearningDone(sceneFor(lesson_, step, student_)));
        append(warnings, report_.notices);
        if (lesson_.homework && step.ask.hidesFit()) {
            hideAnswer(report_, step.ask);
        }
    }

    void paint(int piece) override {
        if (piece == 0) {
            begin();
        }
        const LessonStep& step = lesson_.steps[piece];
        StepWriter opening = writer(step);

        if (!step.question.empty()) {
            opening.add(step.question, "Predict.").words.endParagraph();
        }
        opening.addOpening(step.caption, false).addPrompt();
        for (std::size_t i = 0; step.ask.kind == Ask::Kind::Choice && i < step.ask.choices.size(); ++i) {
            opening.add(step.ask.choices[i].text, fmt::format("({})", i + 1).c_str());
        }
        opening.words.markdown.insert(0, step.isSlide ? "" : fmt::format("**{}.** ", piece + 1));
        // On paper nothing moves, so live figures would still be those from before.
        const bool figureless = expressionsOf({.after = step.after}).empty();
        put(opening.add(step.task, "Try:").add(figureless ? step.after : "", "Afterwards:").words, step.formula,
            step.isSlide ? 0 : plotHeight, step.isSlide ? StepText::Form::Slide : StepText::Form::Caption);
        if (!step.isSlide) {
            place(plotHeight, [&] {
                Figure{.panels = report_.panels,
                       .theme = &theme_,
                       .size = {textBlock.width(), plotHeight},
                       .labelSize = 9.9}
                    .paint(painter_);
            });
        }
        for (const WhyLine& line : step.why) {
            put(writer(step).add(line.because, &line == step.why.data() ? "Why?" : nullptr).words, line.maths, 0,
                StepText::Form::Derivation);
        }
        if (step.ask) {
            putAnswer(step);
        }
        top_ += 18;
        if (piece + 1 == pieceCount()) {
            putGlossary();
            painter_.end();
        }
    }

    std::string finish() override { return buffer_.data().toStdString(); }

private:
    StepWriter writer(const LessonStep& step) const {
        return {lesson_, step, report_.readings,
                [](const std::string& phrase) { return translated(phrase).toStdString(); }};
    }

    void keepRoom(double height) {
        if (top_ + height > textBlock.bottom() && top_ > textBlock.top() + 100) {
            writer_->newPage();
            beginPage();
        }
    }

    /// Draws at the next free place. What is taller than the room on a fresh page is shrunk to fit.
    void place(double height, const std::function<void()>& draw) {
        keepRoom(height);
        const double scale = std::min(1.0, (textBlock.bottom() - top_) / height);
        painter_.save();
        painter_.translate(textBlock.left(), top_);
        painter_.scale(scale, scale);
        draw();
        painter_.restore();
        top_ += scale * height + 4;
    }

    /// On the same page as so much of what follows.
    void put(const RichText& words, const std::string& formula = {}, double following = 0,
             StepText::Form form = StepText::Form::Caption) {
        StepText text;
        text.setType(13, form);
        text.set(lesson_, words, formula, report_, theme_);
        const double height = text.layOut(textBlock.width());
        keepRoom(height + following);
        place(height + 1, [&] { text.paint(painter_); });
    }

    void putAnswer(const LessonStep& step) {
        if (!lesson_.homework) {
            return put(writer(step).addAnswer().words);
        }
        put(writer(step)
                .add(step.ask.hidesFit() && !step.isSlide ? withoutResults(step.ask.hint, step.scene) : step.ask.hint,
                     "Hint:")
                .words);
        constexpr std::array linesByKind{0, 4, 1, 4, 0, 8};
        for (int line = 0; line < linesByKind.at(static_cast<std::size_t>(step.ask.kind)); ++line) {
            place(26, [&] { painter_.fillRect(QRectF(0, 25, textBlock.width(), 0.7), toQt(theme_.border)); });
        }
    }

    void putGlossary() {
        const Lesson unmarked{.pictures = lesson_.pictures, .macros = lesson_.macros};
        for (const GlossaryTerm& term : lesson_.terms) {
            RichText entry{&term == lesson_.terms.data() ? "## " + tr("Glossary").toStdString() + "\n\n" : ""};
            const std::string names = joined(
                filtered(concatenated({term.symbol}, term.also), [](const std::string& name) { return !name.empty(); }),
                ", ");
            entry.add(plainWords(term.name).insert(0, "**") + "**" + (names.empty() ? "" : " (" + names + ")") + ". " +
                          term.definition + (term.reference.empty() ? "" : " See " + term.reference),
                      unmarked, [](std::string_view words) { return std::string(words); });
            put(entry);
        }
    }

    void begin() {
        buffer_.open(QIODevice::WriteOnly);
        writer_.emplace(&buffer_);
        writer_->setCreator("Credence");
        writer_->setTitle(QString::fromStdString(lesson_.title));
        writer_->setResolution(96);
        writer_->setPageSize(QPageSize(QPageSize::A4));
        writer_->setPageMargins({});
        painter_.begin(&*writer_);
        beginPage();
        painter_.setPen(toQt(theme_.ink));
        painter_.setFont(typeface(22, QFont::DemiBold));
        QRectF written;
        painter_.drawText(textBlock, Qt::TextWordWrap, QString::fromStdString(lesson_.title), &written);
        top_ = written.bottom() + 14;
        if (lesson_.homework) {
            painter_.setFont(typeface(13));
            place(34, [&] {
                painter_.drawText(
                    QPointF(0, 16),
                    tr("Name: %1").arg(student_.empty() ? QString(40, '_') : QString::fromStdString(student_)));
            });
        }
    }

    void beginPage() {
        painter_.fillRect(painter_.viewport(), toQt(theme_.paper));
        painter_.setPen(toQt(theme_.muted));
        painter_.setFont(typeface(11));
        painter_.drawText(QRectF(textBlock.bottomLeft(), QSizeF(textBlock.width(), 44)), Qt::AlignCenter,
                          QString::number(++page_));
        top_ = textBlock.top();
    }

    Lesson lesson_;
    const Theme& theme_;
    std::string student_;
    Report report_;
    QBuffer buffer_;
    std::optional<QPdfWriter> writer_;
    QPainter painter_;
    int page_ = 0;
    double top_ = 0;
};

}  // namespace

std::shared_ptr<Production> handoutProduction(Lesson lesson, const Theme& theme, std::string student) {
    return std::make_shared<Handout>(std::move(lesson), theme, std::move(student));
}

}  // namespace credence
