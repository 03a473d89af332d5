#pragma once

#include "ui/lesson/question_bar.h"
#include "ui/plot/plot_page.h"
#include "ui/shell/window_application.h"

namespace credence {

class ControlIntents;
class ControlStrip;
class LabIntro;
class MetricsStrip;
class DerivationPane;
class HomeworkBar;
class StepHeader;
class TransportBar;

/// The middle of the window, the same for every lab and lesson: its title, its words, the choice of panels, the plots,
/// the transport bar and the figures.
class LabPage final : public QWidget {
    Q_OBJECT

public:
    LabPage(WindowApplication& app, Document& document, LiveReport& live, LessonSession& session,
            ControlIntents& controls, const Theme& theme, QWidget* parent);

    PlotPage& plots() const { return *plots_; }

    void setTheme(const Theme& theme);
    /// For the top of the control column. In a small window it takes over what stands above the plots.
    QWidget* sideIntro() const;
    void showLayout(const LayoutView& layout);
    HomeworkBar& homework() const { return *homework_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showPlace();

    void showStepControls();
    void fitType();
    void fitHeader();
    void showCommands();
    void showReport();

    const Application& app_;
    Document& document_;
    LiveReport& live_;
    LessonSession& session_;
    QLabel* title_;
    CommandRow* navigatorSwitch_;
    CommandRow* commands_;
    CommandRow* controlsSwitch_;
    CommandRow* back_;
    CommandRow* forward_;
    QLabel* stepCount_;
    LabIntro* intro_;
    LabIntro* sideIntro_;
    HomeworkBar* homework_;
    StepHeader* header_;
    DerivationPane* derivation_;

    PlotPage* plots_;
    TransportBar* transport_;
    MetricsStrip* metrics_;
    ControlStrip* strip_;
    LayoutView layout_;
    bool explaining_ = false;  // whether a tooltip explains a legend's entry
};

}  // namespace credence
