#include "ui/shell/present_menu.h"

#include "ui/lesson/notes_window.h"
#include "ui/shell/main_window.h"
#include "ui/shell/stage_overlay.h"
#include "ui/style/icons.h"
#include "ui/style/widgets.h"

namespace credence {

PresentMenu::PresentMenu(MainWindow& window)
    : QObject(&window), window_(window), overlay_(new StageOverlay(window.centralWidget())) {
    LessonSession& session = window.session();
    QMenu* menu = window.menuBar()->addMenu(tr("&Present"));

    present_ = addSwitch(menu, "present", tr("&Present"), Qt::Key_F5, false, [this](bool on) { setPresenting(on); });
    present_->setIcon(icon(Icon::Play));
    present_->setToolTip(tr("Fills the screen, with large type and a clicker's keys."));
    menu->addSeparator();
    forward_ = addCommand(menu, "forward", tr("&Next"), Qt::Key_PageDown, [this] { click(1); });
    forward_->setIcon(icon(Icon::Next));
    back_ = addCommand(menu, "back", tr("Pre&vious"), Qt::Key_PageUp, [this] { click(-1); });
    back_->setIcon(icon(Icon::Previous));
    resetStep_ = addCommand(menu, "reset_step", tr("&Reset the Step"), QKeySequence("Ctrl+R"),
                            [&session] { session.resetStep(); });
    resetStep_->setIcon(icon(Icon::Reset));
    explore_ = addCommand(menu, "explore", tr("E&xplore in the Lab"), QKeySequence("Ctrl+D"),
                          [&session] { session.explore(); });
    explore_->setIcon(icon(Icon::Expand));
    explore_->setIconText(tr("Explore"));
    explore_->setToolTip(tr("Opens the full lab as it now stands."));
    why_ = addCommand(menu, "why", tr("&Why? Unfold the Derivation"), QKeySequence("Ctrl+U"),
                      [&session] { session.canUnfold() ? session.unfold() : session.fold(); });
    why_->setIcon(icon(Icon::Down));
    why_->setIconText(tr("Why?"));
    notes_ = new NotesWindow(session, window.live(), window.centralWidget());
    notes_->addActions({forward_, back_});
    addCommand(menu, "notes", tr("Speaker N&otes"), QKeySequence("Shift+F5"),
               [this] { notes_->open(window_.page().plots().theme()); });
    menu->addSeparator();
    blank_ = addSwitch(menu, "blank", tr("&Blank the Screen"), Qt::Key_B, false,
                       [this](bool on) { overlay_->setBlank(on); });
    blank_->setShortcuts({Qt::Key_B, Qt::Key_Period});
    pen_ = addSwitch(menu, "pen", tr("P&en"), Qt::Key_P, false, [this](bool on) { overlay_->setPen(on); });
    spotlight_ = addSwitch(menu, "spotlight", tr("&Spotlight"), Qt::Key_S, false,
                           [this](bool on) { overlay_->setSpotlight(on); });
    onStageOnly_ = {
        blank_,
        pen_,
        spotlight_,
        addCommand(menu, "erase", tr("Er&ase the Pen's Marks"), Qt::Key_E, [this] { overlay_->erase(); }),
        addCommand(menu, "cover", tr("Cover the &Layers, to Uncover One by One"), Qt::Key_L,
                   [&session] { session.coverLayers(); }),
        addCommand(menu, "escape", tr("Put the Tool Away, or S&top"), Qt::Key_Escape, [this] { escape(); })};
    connect(&session, &LessonSession::placeChanged, this, &PresentMenu::follow);
    follow();
}

void PresentMenu::setPresenting(bool presenting) {
    if (presenting) {
        stateBefore_ = window_.windowState();
    }
    for (QAction* tool : {blank_, pen_, spotlight_}) {
        tool->setChecked(false);
    }
    window_.session().setPresenting(presenting);
    window_.setWindowState(presenting ? stateBefore_ | Qt::WindowFullScreen : stateBefore_);
    if (presenting && QGuiApplication::screens().size() > 1 && window_.session().isOpen()) {
        notes_->open(window_.page().plots().theme());
    }
    window_.page().setFocus();
}

void PresentMenu::click(int direction) {
    if (blank_->isChecked()) {
        blank_->setChecked(false);
    } else if (direction > 0) {
        window_.session().forward();
    } else {
        window_.session().back();
    }
}

void PresentMenu::escape() {
    for (QAction* action : {blank_, pen_, spotlight_, present_}) {
        if (action->isChecked()) {
            action->setChecked(false);
            return;
        }
    }
}

void PresentMenu::follow() {
    const LessonSession& session = window_.session();
    const bool presenting = session.isPresenting();
    overlay_->erase();
    for (QAction* action : onStageOnly_) {
        action->setEnabled(presenting);
    }
    forward_->setShortcuts(
        QList<QKeySequence>{Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down}.first(presenting ? 3 : 1));
    back_->setShortcuts(QList<QKeySequence>{Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up}.first(presenting ? 3 : 1));
    forward_->setEnabled(session.isOpen() || presenting);
    back_->setEnabled(forward_->isEnabled());
    explore_->setEnabled(session.canExplore());
    why_->setEnabled(session.step() != nullptr && !session.isAsking() && !session.step()->why.empty());
    resetStep_->setEnabled(session.hasLesson());
    resetStep_->setIconText(session.isOpen() ? tr("Reset step") : tr("Lesson"));
    resetStep_->setToolTip(session.isOpen() ? tr("Puts the step back as it began.")
                                            : tr("Goes back to the lesson's step."));
}

}  // namespace credence
