#include "ui/shell/presenter_screen.h"

#include "ui/lesson/notes_window.h"
#include "ui/shell/main_window.h"
#include "ui/shell/presenter_overlay.h"

namespace credence {

PresenterScreen::PresenterScreen(MainWindow& window)
    : QObject(window.centralWidget()),
      window_(window),
      overlay_(new PresenterOverlay(window.centralWidget())),
      notes_(new NotesWindow(window.session(), window.live(), window.centralWidget())) {
    window.application().provide("show_notes", [this](const ServiceRequest&) { showNotes(); });
    connect(&window.application(), &WindowApplication::viewsChanged, this, &PresenterScreen::follow);
}

void PresenterScreen::shareKeys(const QList<QAction*>& actions) {
    notes_->addActions(actions);
}

void PresenterScreen::showNotes() {
    notes_->open(*window_.application().theme);
}

void PresenterScreen::follow() {
    overlay_->setTools(window_.application().tools);
    const bool presenting = window_.session().isPresenting();
    if (std::exchange(presenting_, presenting) == presenting) {
        return;
    }
    if (presenting) {
        stateBefore_ = window_.windowState();
    }
    window_.menuBar()->setVisible(!presenting);
    window_.setWindowState(presenting ? stateBefore_ | Qt::WindowFullScreen : stateBefore_);
    if (presenting && QGuiApplication::screens().size() > 1 && window_.session().isOpen()) {
        showNotes();
    }
    window_.page().setFocus();
}

}  // namespace credence
