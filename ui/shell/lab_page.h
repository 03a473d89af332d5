#pragma once

#include "ui/lesson/question_bar.h"
#include "ui/plot/plot_page.h"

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
    LabPage(Document& document, LiveReport& live, LessonSession& session, ControlIntents& controls, const Theme& theme,
            QWidget* parent);

    PlotPage& plots() const { return *plots_; }
    TransportBar& transport() const { return *transport_; }
    void setTheme(const Theme& theme);
    /// For the top of the control column. In a small window it takes over what stands above the plots.
    QWidget* sideIntro() const;
    void setColumnShown(bool shown);
    HomeworkBar& homework() const { return *homework_; }

    /// Buttons beside the title. Each shows while its command is enabled.
    struct Commands {
        QAction* leading;
        QAction* back;
        QAction* forward;
        QList<QAction*> named;  ///< With their words.
        QAction* trailing;
    };
    void setCommands(const Commands& commands);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showPlace();

    void showStepControls();
    void fitType();
    void fitHeader();
    void showFooter();
    void showReport();

    Document& document_;
    LiveReport& live_;
    LessonSession& session_;
    QLabel* title_;
    QBoxLayout* titleRow_;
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
    std::vector<std::function<void()>> buttonUpdates_;
    bool columnShown_ = true;
    bool explaining_ = false;  // whether a tooltip explains a legend's entry
};

}  // namespace credence
