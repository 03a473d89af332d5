#include "ui/shell/side_panes.h"

#include <QScopedValueRollback>

namespace credence {
namespace {

constexpr int leastPageWidth = 440;
/// In a narrower window, the navigator shows only when it is asked for.
constexpr int roomyWindowWidth = 1500;

}  // namespace

SidePanes::SidePanes(MainWindow& window, Switches switches, QObject* parent)
    : QObject(parent),
      window_(window),
      panes_{{switches.editor, &window.lessonEditor()},
             {switches.controls, &window.controls()},
             {switches.table, &window.dataTable()},
             {switches.navigator, &window.navigator()}} {
    for (const Pane& pane : panes_) {
        connect(pane.action, &QAction::toggled, this, [this, widget = pane.widget](bool open) {
            if (!fitting_) {
                newest_ = open ? widget : nullptr;
                arrange();
            }
        });
        connect(pane.action, &QAction::triggered, pane.widget, qOverload<>(&QWidget::setFocus));
    }
    connect(&window.session(), &LessonSession::placeChanged, this, &SidePanes::arrange);
    window.installEventFilter(this);
    arrange();
}

bool SidePanes::eventFilter(QObject* /*watched*/, QEvent* event) {
    // Polish comes before the first layout, which would otherwise widen the window for every pane.
    if (event->type() == QEvent::Resize || event->type() == QEvent::Polish) {
        arrange();
    }
    return false;
}

bool SidePanes::standsAside(const Pane& pane) const {
    return pane.widget == &window_.controls() && window_.session().hasControlsByCaption();
}

void SidePanes::fitSwitches() {
    const QScopedValueRollback fitting(fitting_, true);
    int page = window_.width();
    for (const bool newest : {true, false}) {
        for (Pane& pane : panes_) {
            if ((pane.widget == newest_) != newest) {
                continue;
            }
            const bool wanted = pane.action->isEnabled() && (pane.action->isChecked() || pane.crowdedOut);
            const int left = page - (standsAside(pane) ? 0 : pane.widget->minimumWidth());
            const bool roomy = pane.widget != &window_.navigator() ||
                               (window_.width() >= roomyWindowWidth && left >= 2 * leastPageWidth);
            const bool fits = newest || (roomy && left >= leastPageWidth);
            pane.crowdedOut = wanted && !fits;
            pane.action->setChecked(wanted && fits);
            page = wanted && fits ? left : page;
        }
    }
}

void SidePanes::arrange() {
    const LessonSession& session = window_.session();
    if (!session.isPresenting()) {
        fitSwitches();
    }
    const auto shows = [&](const Pane& pane) {
        return pane.action->isChecked() && !standsAside(pane) &&
               (!session.isPresenting() || pane.widget == &window_.controls());
    };
    for (const bool visible : {false, true}) {
        for (const Pane& pane : panes_) {
            if (shows(pane) == visible) {
                pane.widget->setVisible(visible);
            }
        }
    }
    window_.page().setColumnShown(!window_.controls().isHidden());
}

}  // namespace credence
