#include "ui/plot/plot_page.h"

#include "core/page/page_layout.h"
#include "ui/plot/panel_widget.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

PlotPage::PlotPage(const Theme& theme, QWidget* parent)
    : QWidget(parent),
      theme_(&theme),
      outdated_(paragraph("outdated", this)),
      scrollBar_(named("plot_scroll", new QScrollBar(Qt::Vertical, this))) {
    scrollBar_->setAccessibleName(tr("Scroll the panels"));
    scrollBar_->setSingleStep(30);
    scrollBar_->hide();
    connect(scrollBar_, &QScrollBar::valueChanged, this, &PlotPage::arrange);
    setMinimumSize(360, 260);

    outdated_->setAlignment(Qt::AlignCenter);

    outdated_->setMargin(40);

    outdated_->setFont(typeface(16));
    outdated_->setAutoFillBackground(true);
    outdated_->setAttribute(Qt::WA_TransparentForMouseEvents);
    outdated_->hide();
    setTheme(theme);
    connect(&intents_, &PlotIntents::drawPointedAt, this, [this](int draw) {
        for (const auto& entry : widgets_) {
            entry.second->setLitDraw(draw);
        }
    });
}

// The panels use the intents, which as a member would otherwise go first.
PlotPage::~PlotPage() {
    intents_.disconnect();
    qDeleteAll(findChildren<PanelWidget*>());
}

void PlotPage::setReport(std::shared_ptr<const Report> report, bool focused) {
    report_ = report ? std::move(report) : std::make_shared<Report>();
    focused_ = focused;
    arrange();
}

void PlotPage::setTheme(const Theme& theme) {
    theme_ = &theme;
    QPalette faded;
    faded.setColor(QPalette::Window, withAlpha(toQt(theme.paper), 0.75));
    faded.setColor(QPalette::WindowText, toQt(theme.ink));
    outdated_->setPalette(faded);
    arrange();
}

void PlotPage::setEmphasis(double emphasis) {
    if (std::exchange(emphasis_, emphasis) != emphasis) {
        arrange();
    }
}

void PlotPage::setLitMark(const std::string& mark) {
    for (const auto& entry : widgets_) {
        entry.second->setLitMark(mark);
    }
}

void PlotPage::setOutdated(const QString& text) {
    outdated_->setText(text);
    outdated_->setVisible(!text.isEmpty());
    outdated_->raise();
}

PanelWidget* PlotPage::panelWidget(const std::string& name) const {
    return widgets_.contains(name) ? widgets_.at(name) : nullptr;
}

std::string PlotPage::activeSlot() const {
    for (const auto& entry : widgets_) {
        if (entry.second == window()->focusWidget()) {
            return entry.second->panel().slot();
        }
    }
    return report_->panels.empty() ? "" : report_->panels.front().slot();
}

void PlotPage::resizeEvent(QResizeEvent* /*event*/) {
    outdated_->setGeometry(rect());
    arrange();
}

bool PlotPage::eventFilter(QObject* watched, QEvent* event) {
    if (scrollBar_->maximum() == 0) {
        return false;
    }
    if (event->type() == QEvent::Wheel &&
        !static_cast<QWheelEvent*>(event)->modifiers().testFlag(Qt::ControlModifier)) {
        QCoreApplication::sendEvent(scrollBar_, event);
        return true;
    }
    if (event->type() == QEvent::FocusIn && static_cast<QFocusEvent*>(event)->reason() != Qt::MouseFocusReason) {
        const QRect area = static_cast<QWidget*>(watched)->geometry();
        scrollBar_->setValue(scrollBar_->value() + std::min(area.top(), std::max(0, area.bottom() + 1 - height())));
    }
    return false;
}

void PlotPage::arrange() {
    const std::vector<PanelPlace> places =
        layOutScreen(report_->panels, fromQt(size()), plainStyle(*theme_), emphasis_);
    const int bottom = places.empty() ? 0 : qRound(std::ranges::max(transformed(places, [](const PanelPlace& place) {
        return place.area.bottom();
    })));
    const QSignalBlocker quiet(scrollBar_);
    scrollBar_->setRange(0, std::max(0, bottom - height()));
    scrollBar_->setPageStep(height());
    scrollBar_->setGeometry(width() - qRound(scrollBarWidth), 0, qRound(scrollBarWidth), height());
    scrollBar_->setVisible(scrollBar_->maximum() > 0);
    std::map<std::string, PanelWidget*> unused = std::exchange(widgets_, {});
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Panel& panel = report_->panels[i];
        const auto reused = unused.extract(panel.name);
        PanelWidget* widget = widgets_[panel.name] = reused ? reused.mapped() : new PanelWidget(intents_, this);
        widget->setPanel({report_, &panel}, places[i].style, places[i].area.translated(0, -scrollBar_->value()));
        widget->setFillsPage(focused_);
        if (!reused) {
            widget->installEventFilter(this);
            widget->stackUnder(outdated_);
            widget->show();
        }
    }
    for (const auto& entry : unused) {
        entry.second->hide();
        entry.second->deleteLater();
    }
}

}  // namespace credence
