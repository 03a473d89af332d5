#pragma once

#include <QWidget>

#include "ui/document/live_report.h"
#include "ui/plot/plot_page.h"

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace credence {

class MetricsStrip;
class TransportBar;

/// The middle of the window, the same for every lab: its title, the choice of panels, the plots, the transport bar
/// and the figures.
class LabPage final : public QWidget {
    Q_OBJECT

public:
    LabPage(Document& document, LiveReport& live, const Theme& theme, QWidget* parent);

    PlotPage& plots() const { return *plots_; }
    TransportBar& transport() const { return *transport_; }
    void setTheme(const Theme& theme);

    /// Buttons beside the title: one before it, and the others after.
    void setCommands(QAction* leading, const QList<QAction*>& trailing);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showScene();
    void showReport();

    Document& document_;
    LiveReport& live_;
    QHBoxLayout* titleRow_;
    QLabel* title_;
    QLabel* summary_;
    QHBoxLayout* chipRow_;
    std::vector<QToolButton*> chips_;
    PlotPage* plots_;
    TransportBar* transport_;
    MetricsStrip* metrics_;
    std::string lab_;
};

}  // namespace credence
