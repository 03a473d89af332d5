#include "ui/shell/side_panes.h"

#include "ui/style/to_qt.h"

namespace credence {

SidePanes::SidePanes(MainWindow& window, Menus& menus) : QObject(&menus), window_(window) {
    const std::map<std::string, QWidget*> panes{{"editor", &window.lessonEditor()},
                                                {"controls", &window.controls()},
                                                {"table", &window.dataTable()},
                                                {"labs", &window.navigator()}};
    for (const auto& [command, pane] : panes) {
        connect(menus.action(command), &QAction::triggered, pane, [pane] {
            if (pane->isVisible()) {
                pane->setFocus();
            }
        });
    }
    connect(&window.application(), &WindowApplication::viewsChanged, this, &SidePanes::arrange);
    window.installEventFilter(this);
    arrange();
}

bool SidePanes::eventFilter(QObject* /*watched*/, QEvent* event) {
    // Polish comes before the first layout, which would otherwise widen the window for every pane.
    if (event->type() == QEvent::Resize || event->type() == QEvent::Polish) {
        window_.application().resize(fromQt(window_.size()));
        emit window_.application().viewsChanged();
    }
    return false;
}

void SidePanes::arrange() {
    const LayoutView layout = window_.application().layout();
    if (std::exchange(shown_, layout) == layout) {
        return;
    }
    const std::array<std::pair<QWidget*, bool>, 4> panes{{{&window_.lessonEditor(), layout.showsEditor},
                                                          {&window_.controls(), layout.showsControlColumn},
                                                          {&window_.dataTable(), layout.showsTable},
                                                          {&window_.navigator(), layout.showsNavigator}}};
    window_.lessonEditor().setFixedWidth(qRound(layout.editorWidth));
    // Panes are hidden before others are shown, so that the window never grows to hold both.
    for (const bool visible : {false, true}) {
        for (const auto& [pane, shows] : panes) {
            if (shows == visible) {
                pane->setVisible(visible);
            }
        }
    }
    window_.page().showLayout(layout);
}

}  // namespace credence
