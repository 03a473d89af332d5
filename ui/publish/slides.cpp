#include <QBuffer>

#include "core/course/lesson_maths.h"
#include "core/course/printed_step.h"
#include "core/course/slide_pages.h"
#include "ui/lesson/step_text.h"
#include "ui/plot/figure.h"
#include "ui/publish/production.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

// In pixels, at 96 to the inch.
constexpr QSizeF slideSize(1280, 720);
constexpr QRectF slideBody(40, 60, 1200, 640);
constexpr double largestSlideType = 26;
constexpr double smallestSlideType = 12;

class Slides final : public Production {
public:
    Slides(Lesson lesson, const Theme& theme) : lesson_(std::move(lesson)), theme_(theme) {}

    int pieceCount() const override { return static_cast<int>(lesson_.steps.size()); }

    void compute(int piece) override {
        if (piece == 0) {
            completeMaths(lesson_);
        }
        report_ = ComputedStep::of(lesson_, piece).report;
        pages_ = slidePagesOf(lesson_, piece, report_);
        append(warnings, report_.notices);
    }

    void paint(int piece) override {
        const LessonStep& step = lesson_.steps[piece];
        const WordsFit fit = fitOfWords(step);
        for (const SlidePage& page : pages_) {
            beginPage(piece);
            const double wordsHeight = paintText(wordsOf(step, page, fit.type), slideBody);
            // The plots stay put from page to page, unless a derivation needs their room.
            QRectF rest = slideBody.adjusted(0, (step.isSlide ? wordsHeight : fit.height) + 12, 0, 0);
            if (!page.derivation.empty()) {
                const double width = page.panels.empty() ? rest.width() : 0.6 * rest.width();
                paintDerivation(page, {rest.topLeft(), QSizeF(width - 20, rest.height())});
                rest.setLeft(rest.left() + width);
            }
            paintPanels(page, rest);
        }
        if (piece + 1 == pieceCount()) {
            painter_.end();
        }
    }

    std::string finish() override { return buffer_.data().toStdString(); }

private:
    struct WordsFit {
        double type;
        double height;
    };

    std::unique_ptr<StepText> textOf(const RichText& words, const std::string& formula, double type,
                                     StepText::Form form) const {
        auto text = std::make_unique<StepText>();
        text->setType(type, form);
        text->set(lesson_, words, formula, report_, theme_);
        return text;
    }

    std::unique_ptr<StepText> wordsOf(const LessonStep& step, const SlidePage& page, double type) const {
        auto text =
            textOf(page.words, page.formula, type, step.isSlide ? StepText::Form::Slide : StepText::Form::Caption);
        text->setImageHeight(step.isImageSlide() ? slideBody.height() - type : 0);
        return text;
    }

    /// The largest type at which the words of all the step's pages leave room for the rest.
    WordsFit fitOfWords(const LessonStep& step) const {
        const double room = slideBody.height() * (step.isSlide && step.why.empty() ? 1 : 0.4);
        for (WordsFit fit{step.isSlide ? largestSlideType : 22};; fit = {fit.type - 1}) {
            for (const SlidePage& page : pages_) {
                fit.height = std::max(fit.height, wordsOf(step, page, fit.type)->layOut(slideBody.width()));
            }
            if (fit.height <= room || fit.type <= smallestSlideType) {
                return fit;
            }
        }
    }

    void beginPage(int piece) {
        if (writer_) {
            writer_->newPage();
        } else {
            buffer_.open(QIODevice::WriteOnly);
            Figure{.size = slideSize}.prepare(writer_.emplace(&buffer_));
            writer_->setTitle(QString::fromStdString(lesson_.title));
            painter_.begin(&*writer_);
        }
        painter_.fillRect(painter_.viewport(), toQt(theme_.paper));
        const QRectF heading(slideBody.left(), 14, slideBody.width(), 36);
        const QString title = QString::fromStdString(lesson_.title);
        painter_.setPen(toQt(theme_.muted));
        painter_.setFont(shapedFor(typeface(20, QFont::DemiBold), title));
        painter_.drawText(heading.adjusted(0, 0, -120, 0), Qt::AlignVCenter, title);
        painter_.drawText(heading, Qt::AlignVCenter | Qt::AlignRight,
                          QString("%1 / %2").arg(piece + 1).arg(pieceCount()));
    }

    /// Shrinks it if it would not fit, and gives the height that it took.
    double paintText(const std::unique_ptr<StepText>& text, const QRectF& area) {
        const double height = std::max(1.0, text->layOut(area.width()));
        const double scale = std::min(1.0, area.height() / height);
        painter_.save();
        painter_.translate(area.topLeft());
        painter_.scale(scale, scale);
        text->paint(painter_);
        painter_.restore();
        return scale * height;
    }

    /// As many of the latest lines as fit.
    void paintDerivation(const SlidePage& page, QRectF area) {
        constexpr double gap = 12;
        std::deque<std::unique_ptr<StepText>> lines;
        double height = 0;
        for (std::size_t rest = page.derivation.size(); rest > 0; --rest) {
            const SlidePage::DerivationLine& line = page.derivation[rest - 1];
            auto text = textOf(line.because, line.maths, 22, StepText::Form::Derivation);
            height += text->layOut(area.width()) + gap;
            if (height > area.height() && !lines.empty()) {
                break;
            }
            lines.push_front(std::move(text));
        }
        for (const auto& text : lines) {
            area.setTop(area.top() + paintText(text, area) + gap);
        }
    }

    void paintPanels(const SlidePage& page, const QRectF& area) {
        constexpr double leastHeight = 100;
        if (!page.panels.empty() && area.height() > leastHeight) {
            painter_.save();
            painter_.translate(area.topLeft());
            Figure{.panels = page.panels,
                   .theme = &theme_,
                   .size = area.size(),
                   .labelSize = page.derivation.empty() ? 16 : 12}
                .paint(painter_);
            painter_.restore();
        }
    }

    Lesson lesson_;
    const Theme& theme_;
    Report report_;
    std::vector<SlidePage> pages_;
    QBuffer buffer_;
    std::optional<QPdfWriter> writer_;
    QPainter painter_;
};

}  // namespace

std::shared_ptr<Production> slidesProduction(Lesson lesson, const Theme& theme) {
    return std::make_shared<Slides>(std::move(lesson), theme);
}

}  // namespace credence
