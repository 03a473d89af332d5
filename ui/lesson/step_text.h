#pragma once

#include "ui/lesson/caption.h"
#include "ui/lesson/equation.h"

namespace credence {

/// A step's words and formula, side by side if there is room and else one above the other.
class StepText {
public:
    /// An empty formula is none.
    void setFormula(const std::string& formula, const std::string* picture);
    void setWords(const QString& markdown);
    void follow(const Report& report, const Theme& theme);

    /// Arranges them, and gives the height that they take.
    double layOut(double width, double pixelSize);
    /// With the top left corner at the origin.
    void paint(QPainter& painter, int litTerm = -1);

    /// Null if there is none.
    const Equation* equation() const { return equation_.get(); }
    QString plainWords() const { return caption_.toPlainText(); }

private:
    Caption caption_;
    QString markdown_;
    std::unique_ptr<Equation> equation_;
    QRectF equationArea_;
    double pixelSize_ = 0;
    QColor ink_;
};

}  // namespace credence
