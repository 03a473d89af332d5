#include "ui/shell/lab_page.h"

#include "core/engine/editing.h"
#include "core/page/page_layout.h"
#include "ui/controls/control_strip.h"
#include "ui/lesson/step_view.h"
#include "ui/shell/connections.h"
#include "ui/shell/metrics_strip.h"
#include "ui/shell/transport_bar.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

LabPage::LabPage(Document& document, LiveReport& live, LessonSession& session, ControlIntents& controls,
                 const Theme& theme, QWidget* parent)
    : QWidget(parent),
      document_(document),
      live_(live),
      session_(session),
      title_(plainLabel("title", this)),
      titleRow_(rowOf(nullptr, {{title_, 1}}, 4, {6, 0, 6, 0})),
      stepCount_(plainLabel("step_count", this, QPalette::PlaceholderText)),
      summary_(paragraph("", this, QPalette::PlaceholderText)),
      stepView_(new StepView(session, live, theme, this)),
      question_(new QuestionBar(session, live, this)),
      chipBar_(sharingRow(new QWidget(this))),
      chipRow_(rowOf(chipBar_, {}, 4, {12, 2, 12, 2})),
      plots_(new PlotPage(theme, this)),
      transport_(new TransportBar(document, live, this)),
      metrics_(new MetricsStrip(this)),
      strip_(new ControlStrip(controls, this)) {
    setAutoFillBackground(true);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setWordWrap(true);
    summary_->setContentsMargins(12, 0, 12, 4);
    chipRow_->addStretch();
    QLayout* words = columnOf(nullptr, {stepView_}, -1, {12, 0, 12, 0});
    QLayout* footer = rowOf(nullptr, {{transport_, 6}, {metrics_, 5}}, -1, {6, 2, 16, 0});
    columnOf(this, {titleRow_, summary_, words, question_, chipBar_, {plots_, 1}, footer, strip_}, 2, {4, 8, 4, 4});

    connectPlots(plots_->intents(), document);
    connect(&document, &Document::changed, this, &LabPage::showScene);
    connect(&live, &LiveReport::reportChanged, this, &LabPage::showReport);
    connect(&live, &LiveReport::shownSceneChanged, this, &LabPage::showStepControls);
    connect(&session, &LessonSession::placeChanged, this, &LabPage::showPlace);
    connect(&session, &LessonSession::coverChanged, this, &LabPage::showReport);
    connect(&plots_->intents(), &PlotIntents::sketched, &session,
            [&session](Point from, Point to) { session.sketch(from, to); });
    connect(stepView_, &StepView::markPointedAt, plots_, &PlotPage::setLitMark);
    setTheme(theme);
    showScene();
    showPlace();
    showReport();
}

void LabPage::setTheme(const Theme& theme) {
    QPalette onPaper;
    onPaper.setColor(QPalette::Window, toQt(theme.paper));
    setPalette(onPaper);
    plots_->setTheme(theme);
    stepView_->setTheme(theme);
}

void LabPage::setCommands(const Commands& commands) {
    const auto buttonFor = [this](QAction* action, bool named) {
        auto* button = new QToolButton(this);
        button->setDefaultAction(action);
        button->setObjectName(action->objectName());
        button->setAutoRaise(true);
        button->setIconSize({20, 20});
        button->setFixedHeight(30);
        buttonUpdates_.emplace_back([this, button, action, named] {
            button->setVisible(action->isEnabled() && !session_.isPresenting());
            button->setToolButtonStyle(named && width() > 860 ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        });
        connect(action, &QAction::enabledChanged, this, buttonUpdates_.back());
        return button;
    };
    titleRow_->insertWidget(0, buttonFor(commands.leading, false));
    titleRow_->addWidget(buttonFor(commands.back, false));
    titleRow_->addWidget(stepCount_);
    titleRow_->addWidget(buttonFor(commands.forward, false));
    for (QAction* action : commands.named) {
        titleRow_->addWidget(buttonFor(action, true));
    }
    titleRow_->addWidget(buttonFor(commands.trailing, false));
    fitType();
}

void LabPage::resizeEvent(QResizeEvent* /*event*/) {
    fitType();
}

void LabPage::fitType() {
    const bool presenting = session_.isPresenting();
    const double room = std::min(width() / 1000.0, height() / 760.0);
    const double scale = presenting ? 1.4 * std::max(1.0, room) : std::clamp(room, 1.0, 1.6);
    title_->setFont(typeface(19 * scale, QFont::DemiBold));
    title_->setIndent(presenting ? 6 : 0);
    stepCount_->setFont(typeface(13 * (presenting ? scale : 1)));
    summary_->setFont(typeface(13.4 * scale));
    stepView_->setPixelSize(14.4 * scale);
    for (QWidget* part : std::initializer_list<QWidget*>{question_, strip_}) {
        part->setFont(typeface(presenting ? 12.6 * scale : 13));
    }
    transport_->setFont(typeface(presenting ? 11 * scale : 13));
    metrics_->setScale(presenting ? 0.9 * scale : 1);
    plots_->setEmphasis(presenting ? Lettering::forAudience : 1);
    for (const auto& update : buttonUpdates_) {
        update();
    }
    showStepControls();
}

void LabPage::showPlace() {
    const bool open = session_.isOpen();
    title_->setText(open ? QString::fromStdString(session_.lesson().title) : translated(document_.lab().title));
    summary_->setText(translated(document_.lab().summary));
    stepCount_->setText(open ? tr("%1 / %2").arg(session_.index() + 1).arg(session_.lesson().steps.size()) : QString());
    summary_->setVisible(!open);
    chipBar_->setVisible(!open && !session_.isPresenting());
    showFooter();
    fitType();
}

void LabPage::showFooter() {
    transport_->setVisible(session_.showsTransport());
    // A step's words hold the figures that matter.
    metrics_->setVisible(!session_.isOpen());
}

void LabPage::showStepControls() {
    const bool shown = session_.isPresenting() && session_.isOpen() && !session_.isAsking();
    strip_->setVisible(shown);
    if (shown) {
        strip_->setScene(live_.shownScene(), session_.offeredParameters());
    }
}

void LabPage::showScene() {
    const Scene& scene = document_.scene();
    const std::vector<PanelSpec> panels = chosenPanels(scene);
    if (std::exchange(lab_, scene.lab) != scene.lab) {
        qDeleteAll(std::exchange(chips_, {}));
        for (const PanelSpec& panel : panels) {
            auto* chip = chips_.emplace_back(chipButton("panel " + panel.name, translated(panel.label), 22, this));
            chip->setToolTip(plainTip(translated(panel.help)));
            chip->setFont(typeface(12));

            connect(chip, &QToolButton::clicked, this, [this, name = panel.name] {
                document_.apply(TogglePanel{name});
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
    showFooter();
    plots_->setReport(session_.shownReport(), !document_.scene().view.focus.empty());
    plots_->setVeil(translated(live_.veil()));
    metrics_->setMetrics(live_.trustedReport().metrics);
}

}  // namespace credence
