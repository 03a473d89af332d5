#include <QBuffer>
#include <QPdfWriter>

#include "core/course/readings.h"
#include "core/engine/editing.h"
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
    Handout(Lesson lesson, const Theme& theme) : lesson_(std::move(lesson)), theme_(theme) {}

    int pieceCount() const override { return static_cast<int>(lesson_.steps.size()); }

    void compute(int piece) override {
        Scene scene = lesson_.steps[piece].scene;
        if (pendingTrigger(scene)) {
            scene = edited(scene, SetParameters{findLab(scene.lab).learn(scene, [](double /*share*/) {}).values});
        }
        Pipeline pipeline(scene);
        report_ = pipeline.finalReport();
        report_.readings = readingsOf(expressionsOf(lesson_.steps[piece]), pipeline);
        append(warnings, report_.notices);
    }

    void paint(int piece) override {
        if (piece == 0) {
            begin();
        }
        const LessonStep& step = lesson_.steps[piece];
        StepText text;
        text.setFormula(step.formula, lesson_.pictureOf(step));
        text.setWords(words(piece));
        text.follow(report_, theme_);
        const double textHeight = text.layOut(textBlock.width(), 13) + 4;
        if (piece > 0 && top_ + textHeight + plotHeight > textBlock.bottom()) {
            writer_->newPage();
            beginPage();
        }
        painter_.save();
        painter_.translate(textBlock.left(), top_);
        text.paint(painter_);
        painter_.translate(0, textHeight);
        Figure{.panels = report_.panels, .theme = &theme_, .size = {textBlock.width(), plotHeight}, .labelSize = 9}
            .paint(painter_);
        painter_.restore();
        top_ += textHeight + plotHeight + 22;
        if (piece + 1 == pieceCount()) {
            painter_.end();
        }
    }

    std::string finish() override { return buffer_.data().toStdString(); }

private:
    QString words(int piece) const {
        const LessonStep& step = lesson_.steps[piece];
        QString markdown = QString("**%1.** ").arg(piece + 1);
        if (!step.question.empty()) {
            markdown += tr("**Predict.** %1").arg(filledIn(step.question, step, report_.readings)) + "\n\n";
        }
        markdown += filledIn(step.caption, step, report_.readings);
        return step.task.empty()
                   ? markdown
                   : markdown + "\n\n" + tr("**Try:** %1").arg(filledIn(step.task, step, report_.readings));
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
    Report report_;
    QBuffer buffer_;
    std::optional<QPdfWriter> writer_;
    QPainter painter_;
    int page_ = 0;
    double top_ = 0;
};

}  // namespace

std::shared_ptr<Production> handoutProduction(Lesson lesson, const Theme& theme) {
    return std::make_shared<Handout>(std::move(lesson), theme);
}

}  // namespace credence
