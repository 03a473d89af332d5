#pragma once

#include <QScrollBar>

#include "ui/plot/plot_intents.h"

namespace credence {

class PanelWidget;

/// A report's panels, laid out as an export would be.
class PlotPage final : public QWidget {
    Q_OBJECT

public:
    PlotPage(const Theme& theme, QWidget* parent);
    ~PlotPage() override;

    PlotIntents& intents() { return intents_; }

    /// `focused` says that one slot fills the page at the user's wish.
    void setReport(std::shared_ptr<const Report> report, bool focused);
    void setTheme(const Theme& theme);
    /// A multiple of the usual size of type and lines.
    void setEmphasis(double emphasis);
    /// As PanelView::setLitMark, for every panel.
    void setLitMark(const std::string& mark);
    const Theme& theme() const { return *theme_; }
    /// Fades the plots behind a message, because they no longer show the scene. Empty text restores them.
    void setOutdated(const QString& text);

    /// Null if it is not shown.
    PanelWidget* panelWidget(const std::string& name) const;
    /// The slot with the keyboard focus, or else the main one.
    std::string activeSlot() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    /// While the page scrolls, the wheel does that unless Ctrl is held, and a panel that takes the focus comes into
    /// view.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrange();

    const Theme* theme_;
    PlotIntents intents_;
    std::shared_ptr<const Report> report_ = std::make_shared<Report>();
    bool focused_ = false;
    double emphasis_ = 1;
    std::map<std::string, PanelWidget*> widgets_;
    QLabel* outdated_;
    QScrollBar* scrollBar_;
};

}  // namespace credence
