#include "ui/shell/lab_page.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "core/labs/editing.h"
#include "ui/shell/connections.h"
#include "ui/shell/metrics_strip.h"
#include "ui/shell/transport_bar.h"
#include "ui/style/strings.h"

namespace credence {

LabPage::LabPage(Document& document, LiveReport& live, const Theme& theme, QWidget* parent)
    : QWidget(parent),
      document_(document),
      live_(live),
      titleRow_(new QHBoxLayout),
      title_(new QLabel(this)),
      summary_(new QLabel(this)),
      chipRow_(new QHBoxLayout),
      plots_(new PlotPage(theme, this)),
      transport_(new TransportBar(document, live, this)),
      metrics_(new MetricsStrip(this)) {
    setAutoFillBackground(true);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    summary_->setWordWrap(true);
    summary_->setForegroundRole(QPalette::PlaceholderText);
    summary_->setContentsMargins(12, 0, 12, 4);
    titleRow_->setContentsMargins(6, 0, 6, 0);
    titleRow_->setSpacing(4);
    titleRow_->addWidget(title_, 1);
    chipRow_->setContentsMargins(12, 2, 12, 2);
    chipRow_->setSpacing(4);
    chipRow_->addStretch();

    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(6, 2, 16, 0);
    footer->addWidget(transport_, 6);
    footer->addWidget(metrics_, 5);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 8, 4, 4);
    layout->setSpacing(2);
    layout->addLayout(titleRow_);
    layout->addWidget(summary_);
    layout->addLayout(chipRow_);
    layout->addWidget(plots_, 1);
    layout->addLayout(footer);

    connectPlots(plots_->intents(), document);
    connect(&document, &Document::changed, this, &LabPage::showScene);
    connect(&live, &LiveReport::reportChanged, this, &LabPage::showReport);
    setTheme(theme);
    showScene();
    showReport();
}

void LabPage::setTheme(const Theme& theme) {
    QPalette onPaper;
    onPaper.setColor(QPalette::Window, theme.paper);
    setPalette(onPaper);
    plots_->setTheme(theme);
}

void LabPage::setCommands(QAction* leading, const QList<QAction*>& trailing) {
    const auto buttonFor = [this](QAction* action, Qt::ToolButtonStyle style) {
        auto* button = new QToolButton(this);
        button->setDefaultAction(action);
        button->setObjectName(action->objectName());
        button->setAutoRaise(true);
        button->setIconSize({20, 20});
        button->setFixedHeight(30);
        button->setToolButtonStyle(style);
        return button;
    };
    titleRow_->insertWidget(0, buttonFor(leading, Qt::ToolButtonIconOnly));
    for (QAction* action : trailing) {
        titleRow_->addWidget(
            buttonFor(action, action == trailing.back() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon));
    }
}

void LabPage::resizeEvent(QResizeEvent* /*event*/) {
    const double scale = std::clamp(std::min(width() / 1000.0, height() / 760.0), 1.0, 1.6);
    title_->setFont(typeface(19 * scale, QFont::DemiBold));
    summary_->setFont(typeface(13.4 * scale));
}

void LabPage::showScene() {
    const Scene& scene = document_.scene();
    const std::vector<PanelSpec> panels = chosenPanels(scene);
    if (std::exchange(lab_, scene.lab) != scene.lab) {
        title_->setText(translated(document_.lab().info().title));
        summary_->setText(translated(document_.lab().info().summary));
        qDeleteAll(std::exchange(chips_, {}));
        for (const PanelSpec& panel : panels) {
            auto* chip = chips_.emplace_back(new QToolButton(this));
            chip->setObjectName("panel " + panel.name);
            chip->setText(translated(panel.label));
            chip->setToolTip(plainTip(translated(panel.help)));
            chip->setFont(typeface(12));
            chip->setFixedHeight(22);
            chip->setCheckable(true);
            chip->setAutoRaise(true);
            connect(chip, &QToolButton::clicked, this, [this, name = panel.name] {
                togglePanel(document_, name);
                showScene();
            });
            chipRow_->insertWidget(chipRow_->count() - 1, chip);
        }
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        chips_[i]->setChecked(scene.view.focus.empty() ? panels[i].shown : scene.view.focus == panels[i].name);
    }
}

void LabPage::showReport() {
    const bool trusted = live_.report() && live_.error().isEmpty() && !live_.isStale();
    plots_->setReport(live_.report(), !document_.scene().view.focus.empty());
    plots_->setVeil(!live_.error().isEmpty() ? live_.error() : live_.isStale() ? tr("Computing…") : QString());
    metrics_->setMetrics(trusted ? live_.report()->metrics : std::vector<Metric>{});
}

}  // namespace credence
