#pragma once

#include "ui/lesson/caption.h"

namespace credence {

/// Words and a formula, side by side if there is room and else one above the other.
class StepText {
public:
    /// A slide's paragraphs stand further apart, and a derivation's reason always stands above its maths.
    enum class Form { Caption, Slide, Derivation };

    /// An empty formula is none. The report has its terms' colours and values.
    void set(const Lesson& lesson, const RichText& words, const std::string& formula, const Report& report,
             const Theme& theme);
    void setType(double pixelSize, Form form = Form::Caption);

    /// Above 0, an image grows to that height or to the whole width.
    void setImageHeight(double height);
    /// Arranges them, and gives the height that they take.
    double layOut(double width);
    /// With the top left corner at the origin.
    void paint(QPainter& painter, int litTerm = -1);

    /// Null if there is none.
    const Equation* equation() const { return equation_.get(); }
    const Caption& caption() const { return caption_; }

private:
    Caption caption_;
    std::unique_ptr<Equation> equation_;
    QRectF equationArea_;
    double pixelSize_ = 15;
    Form form_ = Form::Caption;
    QColor ink_;
    bool empty_ = true;
    // What each was last made from.
    std::tuple<RichText, const Theme*, std::size_t, double, Form> captionKey_;
    std::pair<std::string, std::string> equationKey_;
};

}  // namespace credence
