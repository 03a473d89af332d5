#pragma once

#include "ui/lesson/lesson_session.h"
#include "ui/lesson/step_text.h"

namespace credence {

/// The open step's question or caption, and its live formula.
class StepView final : public QWidget {
    Q_OBJECT
public:
    StepView(LessonSession& session, LiveReport& live, const Theme& theme, QWidget* parent);

    void setTheme(const Theme& theme);
    void setPixelSize(double pixelSize);
    const StepText& text() const { return text_; }

signals:
    /// "panel/layer", or empty for none.
    void markPointedAt(const std::string& mark);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void showStep();
    void showReadings();

    void light(int term);

    LessonSession& session_;

    const Theme* theme_;
    StepText text_;
    double pixelSize_ = 15;
    int leastHeight_ = 0;  // so that the plots stay put while a figure's length changes
    int lit_ = -1;
};

}  // namespace credence
