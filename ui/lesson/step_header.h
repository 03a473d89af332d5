#pragma once

#include "ui/lesson/question_bar.h"
#include "ui/style/steady_scroll_area.h"

namespace credence {

/// The open step's slide or caption, its question and the reply. It is as tall as they are, and scrolls if that is
/// too much.
class StepHeader final : public SteadyScrollArea {
    Q_OBJECT

public:
    StepHeader(Application& app, LessonSession& session, LiveReport& live, QWidget* parent);

    void setLook(const StepLook& look);
    double typeSize() const { return look_.pixelSize; }
    QSize sizeHint() const override { return widget()->sizeHint(); }
    QSize minimumSizeHint() const override { return {0, std::min(sizeHint().height(), 60)}; }

signals:
    void markPointedAt(const std::string& mark);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showStep();
    void follow();
    bool overflowsPage();

    LessonSession& session_;
    StepLook look_;
    double shrinkage_ = 1;  // of a presented slide's type, so that it fits
    StepView* caption_;
    QuestionBar* question_;
    StepView* feedback_;
};

}  // namespace credence
