#include "ui/lesson/step_text.h"

#include <QAbstractTextDocumentLayout>

#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {

void StepText::setFormula(const std::string& formula, const std::string* picture) {
    equation_ = formula.empty() ? nullptr : std::make_unique<Equation>(formula, picture);
}

void StepText::setWords(const QString& markdown) {
    if (std::exchange(markdown_, markdown) != markdown) {
        caption_.setText(markdown);
    }
}

void StepText::follow(const Report& report, const Theme& theme) {
    ink_ = toQt(theme.ink);
    if (equation_) {
        equation_->follow(report, theme);
    }
}

double StepText::layOut(double width, double pixelSize) {
    if (std::exchange(pixelSize_, pixelSize) != pixelSize) {
        caption_.setDefaultFont(typeface(pixelSize));
        caption_.setText(markdown_);
    }
    QSizeF formula = equation_ ? equation_->size(pixelSize) : QSizeF(0, 0);
    const bool beside = 0.85 * formula.width() < 0.42 * width;
    if (equation_) {
        formula *= std::min(1.0, (beside ? 0.42 : 1) * width / formula.width());
    }
    // Lines of more than about 130 letters are hard to follow.
    const double textWidth =
        std::min(66 * pixelSize, beside && equation_ ? width - formula.width() - pixelSize : width);
    if (caption_.textWidth() != textWidth) {
        caption_.setTextWidth(textWidth);
    }
    const double height = markdown_.isEmpty() ? 0 : caption_.size().height();
    equationArea_ = beside ? QRectF(textWidth + pixelSize, 0, width - textWidth - pixelSize, formula.height())
                           : QRectF(0, height, width, formula.height());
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
