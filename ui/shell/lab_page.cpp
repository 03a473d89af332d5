#include "ui/shell/lab_page.h"

#include <QToolTip>

#include "core/engine/editing.h"
#include "core/page/page_layout.h"
#include "ui/controls/control_strip.h"
#include "ui/lesson/derivation_pane.h"
#include "ui/lesson/homework_bar.h"
#include "ui/lesson/step_header.h"
#include "ui/shell/connections.h"
#include "ui/shell/lab_intro.h"
#include "ui/shell/metrics_strip.h"
#include "ui/shell/transport_bar.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

LabPage::LabPage(WindowApplication& app, Document& document, LiveReport& live, LessonSession& session,
                 ControlIntents& controls, const Theme& theme, QWidget* parent)
    : QWidget(parent),
      app_(app),
      document_(document),
      live_(live),
      session_(session),
      title_(plainLabel("title", this)),
      navigatorSwitch_(new CommandRow(app, 4, this)),
      commands_(new CommandRow(app, 4, this)),
      controlsSwitch_(new CommandRow(app, 4, this)),
      back_(new CommandRow(app, 4, this)),
      forward_(new CommandRow(app, 4, this)),
      stepCount_(plainLabel("step_count", this, QPalette::PlaceholderText)),
      intro_(new LabIntro(document, false, this)),
      sideIntro_(new LabIntro(document, true, this)),
      homework_(new HomeworkBar(session, this)),
      header_(new StepHeader(app, session, live, this)),
      derivation_(new DerivationPane(session, live, this)),

      plots_(new PlotPage(theme, this)),
      transport_(new TransportBar(app, live, this)),
      metrics_(new MetricsStrip(this)),
      strip_(new ControlStrip(controls, this)) {
    setAutoFillBackground(true);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setWordWrap(true);

    auto* body = new QWidget(this);
    rowOf(body, {{derivation_, 2}, {plots_, 3}}, 0);
    QLayout* footer = rowOf(nullptr, {{transport_, 6}, {metrics_, 5}}, -1, {6, 0, 16, 0});
    // The arrows come last, so that they stay under the pointer while each step's own buttons come and go.
    QLayout* titleRow =
        rowOf(nullptr, {navigatorSwitch_, {title_, 1}, commands_, controlsSwitch_, back_, stepCount_, forward_}, 4,
              {6, 0, 6, 0});
    columnOf(this, {titleRow, intro_, homework_, header_, strip_, {body, 1}, footer}, 0, {0, 2, 0, 0});

    connectPlots(plots_->intents(), document);
    connect(&app, &WindowApplication::viewsChanged, this, &LabPage::showCommands);

    connect(&live, &LiveReport::reportChanged, this, &LabPage::showReport);
    connect(&live, &LiveReport::shownSceneChanged, this, &LabPage::showStepControls);
    connect(&session, &LessonSession::placeChanged, this, &LabPage::showPlace);
    connect(&session, &LessonSession::coverChanged, this, &LabPage::showReport);
    connect(&plots_->intents(), &PlotIntents::sketched, &session,
            [&session](Point from, Point to) { session.sketch(from, to); });
    connect(&plots_->intents(), &PlotIntents::sketchNudged, &session,
            [&session](Point steps) { session.nudgeSketch(steps); });
    connect(&plots_->intents(), &PlotIntents::legendPointedAt, this, [this](const std::string& words) {
        const QWidget* plot = plots_->underMouse() ? nullptr : window()->focusWidget();
        const QString definitions = QString::fromStdString(session_.definitionsFor(words));
        if (!definitions.isEmpty() || std::exchange(explaining_, false)) {
            explaining_ = !definitions.isEmpty();
            QToolTip::showText(plot != nullptr ? plot->mapToGlobal(QPoint(20, 40)) : QCursor::pos(),
                               plainTip(definitions));
        }
    });
    connect(header_, &StepHeader::markPointedAt, plots_, &PlotPage::setLitMark);
    connect(derivation_, &DerivationPane::markPointedAt, plots_, &PlotPage::setLitMark);
    setTheme(theme);
    showPlace();
    showReport();
}

void LabPage::setTheme(const Theme& theme) {
    QPalette onPaper;
    onPaper.setColor(QPalette::Window, toQt(theme.paper));
    setPalette(onPaper);
    plots_->setTheme(theme);
    fitType();
}

QWidget* LabPage::sideIntro() const {
    return sideIntro_;
}

void LabPage::showLayout(const LayoutView& layout) {
    layout_ = layout;
    fitType();
}

void LabPage::showCommands() {
    using Look = CommandRow::Look;
    constexpr int leastWidthForContentsLabel = 600;
    constexpr int leastWidthForAllLabels = 900;
    const auto show = [this](CommandRow* row, const std::vector<CommandView>& commands, bool withLabels) {
        row->setCommands(session_.isPresenting() ? std::vector<CommandView>{} : commands,
                         withLabels ? Look::IconsWithLabels : Look::Icons);
    };
    show(navigatorSwitch_, app_.enabledCommands({"labs"}), width() > leastWidthForContentsLabel);
    show(commands_, app_.buttons(Command::Button::BesideTitle), width() > leastWidthForAllLabels);
    show(controlsSwitch_, app_.enabledCommands({"controls"}), false);
    stepCount_->setText(translated(app_.stepCounter()));
    show(back_, app_.enabledCommands({"back"}), false);
    show(forward_, app_.enabledCommands({"forward"}), false);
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
    using Place = LayoutView::Place;
    intro_->setTypeSize(13.4 * scale);
    intro_->showParts(layout_.summary == Place::AbovePlots, layout_.panelSwitches == Place::AbovePlots);
    sideIntro_->showParts(layout_.summary == Place::InControlColumn, layout_.panelSwitches == Place::InControlColumn);
    header_->setLook({&plots_->theme(), 14.4 * scale});
    derivation_->setLook({&plots_->theme(), (presenting ? 16 : 14.4) * scale});
    // The back row must be able to read a derivation, so the plots make way for it.
    static_cast<QBoxLayout*>(derivation_->parentWidget()->layout())->setStretch(0, presenting ? 6 : 2);
    fitHeader();
    for (QWidget* part : std::initializer_list<QWidget*>{header_, strip_}) {
        part->setFont(typeface(presenting ? 12.6 * scale : 13));
    }
    transport_->setFont(typeface(presenting ? 11 * scale : 13));
    metrics_->setScale(presenting ? 0.9 * scale : 1);
    plots_->setEmphasis(presenting ? Lettering::forAudience : 1);
    showCommands();
    showStepControls();
}

void LabPage::showPlace() {
    const bool open = session_.isOpen();
    title_->setText(open ? QString::fromStdString(session_.lesson().title) : translated(document_.lab().title));

    // A step's words hold the values that matter.
    metrics_->setVisible(!open);
    fitType();
}

void LabPage::showStepControls() {
    const bool shown = app_.layout().showsControlStrip;
    strip_->setVisible(shown);
    if (shown) {
        strip_->setScene(live_.shownScene(), session_.offeredParameters(), session_.isPresenting());
    }
}

void LabPage::fitHeader() {
    const bool slide = session_.showsSlide();
    header_->setMaximumHeight(slide && session_.unfoldedCount() == 0 ? height() : height() / 2);
    plots_->setVisible(!slide);
    // On a slide, a derivation lines up with the words above it.
    derivation_->parentWidget()->layout()->setContentsMargins(
        slide ? std::max(0, qRound(width() - 44 * 1.2 * header_->typeSize()) / 2 - 16) : 0, 0, 0, 0);
}

void LabPage::showReport() {
    fitHeader();

    plots_->setReport(session_.shownReport(), !document_.scene().view.focus.empty());
    plots_->setOutdated(translated(live_.whyOutdated()));
    metrics_->setMetrics(live_.trustedReport().metrics);
}

}  // namespace credence
