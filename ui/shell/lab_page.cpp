#include "ui/shell/lab_page.h"

#include "core/engine/editing.h"
#include "core/page/page_layout.h"
#include "ui/controls/control_strip.h"
#include "ui/lesson/step_view.h"
#include "ui/shell/connections.h"
#include "ui/shell/lab_intro.h"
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
      intro_(new LabIntro(document, false, this)),
      sideIntro_(new LabIntro(document, true, this)),
      stepView_(new StepView(session, live, theme, this)),
      question_(new QuestionBar(session, live, this)),

      plots_(new PlotPage(theme, this)),
      transport_(new TransportBar(document, live, this)),
      metrics_(new MetricsStrip(this)),
      strip_(new ControlStrip(controls, this)) {
    setAutoFillBackground(true);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setWordWrap(true);

    QLayout* words = columnOf(nullptr, {stepView_}, -1, {16, 0, 16, 0});
    QLayout* footer = rowOf(nullptr, {{transport_, 6}, {metrics_, 5}}, -1, {6, 2, 16, 0});
    columnOf(this, {titleRow_, intro_, words, question_, strip_, {plots_, 1}, footer}, 0, {0, 4, 0, 0});

    connectPlots(plots_->intents(), document);

    connect(&live, &LiveReport::reportChanged, this, &LabPage::showReport);
    connect(&live, &LiveReport::shownSceneChanged, this, &LabPage::showStepControls);
    connect(&session, &LessonSession::placeChanged, this, &LabPage::showPlace);
    connect(&session, &LessonSession::coverChanged, this, &LabPage::showReport);
    connect(&plots_->intents(), &PlotIntents::sketched, &session,
            [&session](Point from, Point to) { session.sketch(from, to); });
    connect(stepView_, &StepView::markPointedAt, plots_, &PlotPage::setLitMark);
    setTheme(theme);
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

QWidget* LabPage::sideIntro() const {
    return sideIntro_;
}

void LabPage::setColumnShown(bool shown) {
    columnShown_ = shown;
    fitType();
}

void LabPage::setCommands(const Commands& commands) {
    const auto buttonFor = [this](QAction* action, int leastWidthForName = INT_MAX) {
        auto* button = new QToolButton(this);
        button->setDefaultAction(action);
        button->setObjectName(action->objectName());
        button->setAutoRaise(true);
        button->setIconSize({20, 20});
        button->setFixedHeight(30);
        buttonUpdates_.emplace_back([this, button, action, leastWidthForName] {
            button->setVisible(action->isEnabled() && !session_.isPresenting());
            button->setToolButtonStyle(width() > leastWidthForName ? Qt::ToolButtonTextBesideIcon
                                                                   : Qt::ToolButtonIconOnly);
        });
        connect(action, &QAction::enabledChanged, this, buttonUpdates_.back());
        return button;
    };
    titleRow_->insertWidget(0, buttonFor(commands.leading, 600));
    titleRow_->addWidget(buttonFor(commands.back));
    titleRow_->addWidget(stepCount_);
    titleRow_->addWidget(buttonFor(commands.forward));
    for (QAction* action : commands.named) {
        titleRow_->addWidget(buttonFor(action, 900));
    }
    titleRow_->addWidget(buttonFor(commands.trailing));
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
    const bool lab = !session_.isOpen();
    const bool aside = columnShown_ && !presenting && window()->height() < 840;
    const bool summaryAside = aside && window()->width() < 1300;
    intro_->setTypeSize(13.4 * scale);
    intro_->showParts(lab && !summaryAside, lab && !aside && !presenting);
    sideIntro_->showParts(lab && summaryAside, lab && aside);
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

    stepCount_->setText(open ? tr("%1 / %2").arg(session_.index() + 1).arg(session_.lesson().steps.size()) : QString());

    showFooter();
    fitType();
}

void LabPage::showFooter() {
    transport_->setVisible(session_.showsTransport());
    // A step's words hold the figures that matter.
    metrics_->setVisible(!session_.isOpen());
}

void LabPage::showStepControls() {
    const bool shown = session_.hasControlsByCaption() && !session_.isAsking();
    strip_->setVisible(shown);
    if (shown) {
        strip_->setScene(live_.shownScene(), session_.offeredParameters(), session_.isPresenting());
    }
}

void LabPage::showReport() {
    showFooter();
    plots_->setReport(session_.shownReport(), !document_.scene().view.focus.empty());
    plots_->setVeil(translated(live_.veil()));
    metrics_->setMetrics(live_.trustedReport().metrics);
}

}  // namespace credence
