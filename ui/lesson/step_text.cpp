#include "ui/lesson/step_text.h"

#include <QAbstractTextDocumentLayout>

#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {

void StepText::setType(double pixelSize, Form form) {
    pixelSize_ = pixelSize;
    form_ = form;
}

void StepText::setImageHeight(double height) {
    if (std::exchange(caption_.imageHeight, height) != height) {
        caption_.markContentsDirty(0, caption_.characterCount());
    }
}

void StepText::set(const Lesson& lesson, const RichText& words, const std::string& formula, const Report& report,
                   const Theme& theme) {
    const std::tuple captionKey(words, &theme, lesson.pictures.size() + lesson.images.size(), pixelSize_, form_);
    if (std::exchange(captionKey_, captionKey) != captionKey) {
        // Inter's stand-ins for missing letters, and scripts that join, need shaping.
        caption_.setDefaultFont(shapedFor(typeface(pixelSize_), QString::fromStdString(words.markdown)));
        caption_.setProperty("roomy", form_ == Form::Slide);
        caption_.setText(words, lesson, theme);
    }
    const std::string* picture = lesson.pictureOf(formula);
    if (const std::pair key(formula, picture != nullptr ? *picture : ""); std::exchange(equationKey_, key) != key) {
        equation_ = formula.empty() ? nullptr : std::make_unique<Equation>(formula, picture);
    }
    if (equation_) {
        equation_->follow(report, theme);
    }
    empty_ = words.markdown.empty();
    ink_ = toQt(theme.ink);
}

double StepText::layOut(double width) {
    QSizeF formula = equation_ ? equation_->size(pixelSize_) : QSizeF(0, 0);
    const bool beside = form_ == Form::Caption && 0.85 * formula.width() < 0.42 * width;
    if (equation_) {
        formula *= std::min(1.0, (beside ? 0.42 : 1) * width / formula.width());
    }
    // Lines of more than about 130 letters are hard to follow.
    const double textWidth = std::min(caption_.imageHeight > 0 ? width : 66 * pixelSize_,
                                      beside && equation_ ? width - formula.width() - pixelSize_ : width);
    if (caption_.textWidth() != textWidth) {
        caption_.setTextWidth(textWidth);
    }
    const double height = empty_ ? 0 : caption_.size().height() + caption_.overhang();
    equationArea_ = beside ? QRectF(textWidth + pixelSize_, 0, width - textWidth - pixelSize_, formula.height())
                           : QRectF(0, height, form_ == Form::Derivation ? formula.width() : width, formula.height());
    return std::max(height, equationArea_.bottom());
}

void StepText::paint(QPainter& painter, int litTerm) {
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, ink_);
    caption_.documentLayout()->draw(&painter, context);
    if (equation_) {
        equation_->paint(painter, equationArea_, pixelSize_, litTerm);
    }
}

}  // namespace credence
