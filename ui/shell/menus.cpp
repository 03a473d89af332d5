#include "ui/shell/menus.h"

#include <QActionGroup>
#include <QMessageBox>

#include "core/engine/editing.h"
#include "ui/shell/connections.h"
#include "ui/shell/help_dialogs.h"
#include "ui/shell/present_menu.h"
#include "ui/shell/side_panes.h"
#include "ui/shell/transport_bar.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

std::optional<std::string> triggerOf(const Document& document) {
    const ParamSpecs specs = document.lab().parameters(document.scene());
    const auto found = std::ranges::find(specs, ParamKind::Trigger, &ParamSpec::kind);
    return found == specs.end() ? std::nullopt : std::optional(found->name);
}

bool canTake(const Lab& lab, const Scene& scene) {
    return scene.data && lab.name != scene.lab && lab.data && findLab(scene.lab).schema().takesTables() &&
           lab.data->fault(*scene.data).empty();
}

}  // namespace

Menus::Menus(MainWindow& window) : QObject(&window), window_(window), document_(window.document()) {
    makeFileMenu();
    makeEditMenu();
    makeViewMenu();
    makeLabMenu();
    makeLessonMenu();
    const auto* present = new PresentMenu(window);
    makeHelpMenu();
    window.page().setCommands(
        {.leading = labs_,
         .back = present->back(),
         .forward = present->forward(),
         .named = {present->why(), present->resetStep(), present->explore(), pin_, export_, present->present()},
         .trailing = controls_});
    connect(&window.session(), &LessonSession::placeChanged, this, &Menus::followPlace);
    followPlace();
    new SidePanes(window, {editor_, controls_, table_, labs_}, this);
    connect(&window.page().plots().intents(), &PlotIntents::menuRequested, this, &Menus::showPanelMenu);
    connect(&document_, &Document::changed, this, &Menus::follow);
    follow();
}

void Menus::makeFileMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&File"));
    FileCommands& files = window_.files();
    open_ = addCommand(menu, "open", tr("&Open…"), QKeySequence::Open, [&] { files.askToOpen(); });
    open_->setIconText(tr("Open…"));
    open_->setToolTip(tr("Opens your own table or picture. You can also drop one on the window."));
    const QAction* openFolder =
        addCommand(menu, "open_folder", tr("Open a &Folder of Pictures…"), {}, [&] { files.askForPictureFolder(); });
    folderButton_ = named("folder", new QAction(this));
    connect(folderButton_, &QAction::triggered, openFolder, &QAction::trigger);
    folderButton_->setIconText(tr("Folder…"));
    folderButton_->setToolTip(tr("Opens a folder with a subfolder of PNG or JPEG files for each class."));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [recent, &files] {
        recent->clear();
        for (const QString& path : SceneFiles::recent()) {
            addCommand(recent, "recent", QString(path).replace('&', "&&"), {}, [&files, path] { files.open(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    columns_ = addCommand(menu, "columns", tr("Choose Co&lumns…"), {}, [&] { files.chooseColumns(); });
    columns_->setIconText(tr("Columns…"));
    columns_->setToolTip(tr("Opens the table's preview again, to use other inputs or all of them."));
    connect(&files, &FileCommands::tableRemembered, this, &Menus::follow);
    openTest_ = addCommand(menu, "open_test", tr("Open &Test Rows…"), {}, [&] { files.askForTestRows(); });
    openTest_->setIconText(tr("Test rows…"));
    openTest_->setToolTip(tr("Tests on the rows of a second table, instead of on random splits."));
    predict_ = addCommand(menu, "predict", tr("Predict &New Rows…"), {}, [&] { files.askToPredict(); });
    QAction* save = addCommand(menu, "save", tr("&Save the Scene"), QKeySequence::Save,
                               [this, &files] { isWritingLesson() ? files.saveDraft() : files.save(); });
    connect(menu, &QMenu::aboutToShow, this,
            [this, save] { save->setText(isWritingLesson() ? tr("&Save My Lesson") : tr("&Save the Scene")); });
    addCommand(menu, "save_as", tr("Save the Scene &As…"), QKeySequence("Ctrl+Shift+S"), [&] { files.askToSave(); });
    menu->addSeparator();
    export_ =
        addCommand(menu, "export", tr("&Export the Page…"), QKeySequence("Ctrl+E"), [&] { files.askToExport({}); });
    export_->setIcon(icon(Icon::Export));
    export_->setIconText(tr("Export"));
    export_->setToolTip(tr("Exports a picture, an animation, the numbers or a script."));
    addCommand(menu, "export_panel", tr("Export the &Panel…"), QKeySequence("Ctrl+Shift+E"),
               [&] { files.askToExport(window_.page().plots().activeSlot()); });
    for (const Lab* lab : allLabs()) {
        for (const Output& output : lab->outputs) {
            outputs_.emplace_back(
                lab, addCommand(menu, ("output_" + output.name).c_str(), tr("Export %1…").arg(translated(output.label)),
                                {}, [&] { files.askForOutput(output); }));
        }
    }
    addCommand(menu, "export_web", tr("Export This as a &Web Page…"), {}, [&] { files.askForWebPage(false); });
    addCommand(menu, "export_course", tr("Export the &Course as a Web Page…"), {}, [&] { files.askForWebPage(true); });
    addCommand(menu, "export_book", tr("Export the Course as a &Book…"), {}, [&] { files.askForBook(); });
    menu->addSeparator();
    addCommand(menu, "quit", tr("&Quit"), QKeySequence("Ctrl+Q"), [this] { window_.close(); });
}

bool Menus::isWritingLesson() const {
    const Draft& draft = window_.draft();
    const bool showsDraft = window_.session().isOpen() && window_.session().lesson() == draft.lesson();
    return draft.step() != nullptr && (editor_->isChecked() || showsDraft);
}

void Menus::makeEditMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&Edit"));
    QAction* undo = addCommand(menu, "undo", tr("&Undo"), QKeySequence::Undo,
                               [this] { document_.history().canUndo() ? document_.undo() : window_.draft().undo(); });
    QAction* redo = addCommand(menu, "redo", tr("&Redo"), QKeySequence("Ctrl+Y"),
                               [this] { document_.history().canRedo() ? document_.redo() : window_.draft().redo(); });
    const auto followHistory = [=, this] {
        undo->setEnabled(document_.history().canUndo() ||
                         (window_.draft().canUndo() && window_.lessonEditor().isVisible()));
        redo->setEnabled(document_.history().canRedo() ||
                         (window_.draft().canRedo() && window_.lessonEditor().isVisible()));
    };
    connect(&document_, &Document::changed, this, followHistory);
    connect(&window_.draft(), &Draft::restructured, this, followHistory);
    connect(&window_.draft(), &Draft::reworded, this, followHistory);
    followHistory();

    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});

    menu->addSeparator();
    FileCommands& files = window_.files();
    addCommand(menu, "copy_page", tr("&Copy the Page"), QKeySequence("Ctrl+Shift+C"), [&] { files.copyPicture({}); });
    addCommand(menu, "copy_panel", tr("Copy the Pa&nel"), QKeySequence("Ctrl+Alt+C"),
               [&] { files.copyPicture(window_.page().plots().activeSlot()); });
    addCommand(menu, "paste", tr("&Paste a Table…"), QKeySequence("Ctrl+Shift+V"), [&] { files.pasteTable(); });
    menu->addSeparator();
    addCommand(menu, "search", tr("&Search the Course and the Labs"), QKeySequence::Find, [this] {
        labs_->setChecked(true);
        window_.navigator().startSearch();
    });
    addCommand(menu, "reset_lab", tr("Reset This &Lab"), {}, [this] { document_.open(newScene(document_.lab())); });
}

void Menus::makeViewMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&View"));
    labs_ = addSwitch(menu, "labs", tr("Course and &Labs"), Qt::Key_F9, true);
    labs_->setIcon(icon(Icon::LeftColumn));
    labs_->setIconText(tr("Contents"));
    controls_ = addSwitch(menu, "controls", tr("&Controls"), Qt::Key_F10, true);
    controls_->setIcon(icon(Icon::RightColumn));
    table_ = addSwitch(menu, "table", tr("&Data Table"), QKeySequence("Ctrl+T"), false);
    table_->setIconText(tr("Table"));
    table_->setToolTip(tr("Shows the points as a table that you can edit."));
    menu->addSeparator();

    pin_ = addCommand(menu, "pin", tr("&Pin the Curves"), QKeySequence("Ctrl+P"),
                      [this] { document_.apply(SetPinned{!document_.scene().pinned}); });
    pin_->setCheckable(true);
    pin_->setIcon(icon(Icon::Pin));
    pin_->setIconText(tr("Pin"));
    pin_->setToolTip(tr("Keeps the present curves as a ghost to compare with."));
    addCommand(menu, "fill", tr("Fill the &Window with the Panel"), QKeySequence("Ctrl+M"),
               [this] { document_.apply(ToggleFocus{window_.page().plots().activeSlot()}); });
    addCommand(menu, "reset_view", tr("&Reset Zoom and Layers"), QKeySequence("Ctrl+0"),
               [this] { editView(document_, [](View& view) { view = {.panels = view.panels}; }); });
    menu->addSeparator();
    makeThemeMenu(menu->addMenu(tr("&Theme")));
    addCommand(menu, "full_screen", tr("&Full Screen"), Qt::Key_F11,
               [this] { window_.setWindowState(window_.windowState() ^ Qt::WindowFullScreen); });
}

void Menus::makeThemeMenu(QMenu* menu) {
    const QStringList titles{tr("&Light"), tr("&Dark"), tr("&Print")};
    auto* choices = new QActionGroup(this);
    for (const Theme& theme : allThemes()) {
        QAction* action = addCommand(menu, theme.name.c_str(), titles[choices->actions().size()], {},
                                     [this, &theme] { window_.setTheme(theme); });
        action->setCheckable(true);
        choices->addAction(action);
        const auto follow = [this, action, &theme] { action->setChecked(&theme == &window_.page().plots().theme()); };
        follow();
        connect(&window_, &MainWindow::themeChanged, this, follow);
    }
}

void Menus::makeLabMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&Lab"));
    int number = 0;
    for (const Lab* lab : allLabs()) {
        const QKeySequence key = ++number < 10 ? QKeySequence(QString("Ctrl+%1").arg(number)) : QKeySequence();
        addCommand(menu, lab->name.c_str(), translated(lab->title), key, [this, lab] { document_.switchLab(*lab); });
    }
    QMenu* tryIn = menu->addMenu(tr("&Try This Data In"));
    for (const Lab* lab : allLabs()) {
        if (!lab->data || lab->data->picture) {
            continue;
        }
        tryIn_[lab] = addCommand(tryIn, ("try_in_" + lab->name).c_str(), translated(lab->title), {}, [this, lab] {
            const Scene from = document_.scene();
            document_.switchLab(*lab);
            document_.apply(CopyData{from});
        });
    }
    menu->addSeparator();
    learn_ = addCommand(menu, "learn", tr("&Optimise, or Cancel"), QKeySequence("Ctrl+L"),
                        [this] { emit window_.controls().intents().triggerPressed(*triggerOf(document_)); });
    menu->addSeparator();
    menu->addActions(window_.page().transport().actions());
}

void Menus::makeLessonMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("Le&sson"));
    editor_ = addSwitch(menu, "editor", tr("Lesson &Editor"), Qt::Key_F8, false);
    connect(editor_, &QAction::triggered, this, [this](bool open) {
        const LessonSession& session = window_.session();
        const bool own = session.isOpen() && session.name().empty() && !session.lesson().homework;
        if (open && own && window_.draft().lesson().steps.empty()) {
            startDraft(session.lesson());
        }
    });
    addCommand(menu, "add_step", tr("&Add This as a Step"), QKeySequence("Ctrl+K"), [this] {
        editor_->setChecked(true);
        window_.draft().addStep();
    });
    addCommand(menu, "new_lesson", tr("&New Lesson"), {}, [this] { startDraft({}); });
    QAction* edit = addCommand(menu, "edit_lesson", tr("Edit the &Open Lesson"), {},
                               [this] { startDraft(window_.session().lesson()); });
    addCommand(menu, "save_lesson", tr("&Save My Lesson…"), {}, [this] { window_.files().askToSaveDraft(); });
    menu->addSeparator();
    FileCommands& files = window_.files();
    lessonOnly_ = {edit, addCommand(menu, "handout", tr("Export a &Handout…"), {}, [&] { files.askForHandout(); }),
                   addCommand(menu, "homework", tr("Export as Home&work…"), {}, [&] { files.askForHomework(); }),
                   addCommand(menu, "mark", tr("&Mark a Folder…"), {}, [&] { files.askToMark(); })};
    menu->addSeparator();
    addCommand(menu, "reset_progress", tr("&Reset My Progress…"), {}, [this] {
        const bool homework = window_.session().lesson().homework;
        confirm(tr("Reset Progress"),
                homework ? tr("Discard your name and your answers to this homework?")
                         : tr("Discard your progress through the course?"),
                [this] { window_.session().resetProgress(); });
    });
}

void Menus::startDraft(const Lesson& lesson) {
    const auto start = [this, lesson] {
        window_.draft().start(lesson);
        window_.files().noteNewDraft();
        editor_->setChecked(true);
    };
    if (!window_.draft().isUnsaved() || window_.draft().lesson() == lesson) {
        window_.draft().isUnsaved() ? editor_->setChecked(true) : start();
        return;
    }
    confirm(tr("Unsaved Lesson"), tr("The lesson in the editor is not saved. Discard it?"), start);
}

void Menus::confirm(const QString& title, const QString& words, const std::function<void()>& discard) {
    auto* question =
        oneOff<QMessageBox>(QMessageBox::Question, title, words, QMessageBox::Discard | QMessageBox::Cancel, &window_);
    connect(question, &QDialog::finished, this, [discard](int answer) {
        if (answer == QMessageBox::Discard) {
            discard();
        }
    });
    question->open();
}

void Menus::followPlace() {
    const bool inLesson = window_.session().isOpen();
    for (QAction* action : lessonOnly_) {
        action->setEnabled(inLesson);
    }
    pin_->setEnabled(!inLesson);
    export_->setEnabled(!window_.session().showsSlide() && !window_.session().hidesAnswer());
}

void Menus::makeHelpMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&Help"));
    addCommand(menu, "keys", tr("&Mouse and Keys"), Qt::Key_F1, [this] { showKeys(*window_.menuBar()); });
    addCommand(menu, "course_guide", tr("&Guide to the Course"), QKeySequence("Shift+F1"),
               [this] { showGuide(window_.session(), window_); });
    addCommand(menu, "about", tr("&About Credence"), {}, [this] { showAbout(window_); });
}

void Menus::showPanelMenu(const std::string& slot, QPoint position) {
    QMenu* menu = named("panel_menu", oneOff<QMenu>(&window_));
    addCommand(menu, "export", tr("&Export This Panel…"), {}, [this, slot] { window_.files().askToExport(slot); });
    addCommand(menu, "copy", tr("&Copy This Panel"), {}, [this, slot] { window_.files().copyPicture(slot); });
    addCommand(menu, "fill", document_.scene().view.focus.empty() ? tr("Fill the &Window") : tr("Show &All Panels"), {},
               [this, slot] { document_.apply(ToggleFocus{slot}); });
    menu->addSeparator();
    std::set<std::string> listed;
    const auto report = window_.session().shownReport();
    for (const Panel& panel : report->panels) {
        for (const Mark& mark : panel.marks) {
            if (panel.slot() != slot || mark.legend.empty() || !listed.insert(mark.layer).second) {
                continue;
            }
            addSwitch(menu, "layer", translated(mark.legend), {}, panel.shows(mark),
                      [this, slot, name = mark.layer](bool /*on*/) { document_.apply(ToggleLayer{slot, name}); });
        }
    }
    menu->popup(position);
}

void Menus::follow() {
    const Scene& scene = document_.scene();
    pin_->setChecked(scene.pinned != nullptr);
    if (!scene.hasRows()) {
        table_->setChecked(false);
    }
    folderButton_->setEnabled(document_.lab().data == schema::album);
    columns_->setEnabled(window_.files().canChooseColumns());
    openTest_->setEnabled(document_.lab().data && document_.lab().data->testRows);
    predict_->setEnabled(document_.lab().predictsRows());
    for (const auto& [lab, action] : outputs_) {
        action->setVisible(lab->name == scene.lab);
    }
    table_->setEnabled(scene.hasRows());
    predict_->setText(scene.hasRows() || !scene.data ? tr("Predict &New Rows…") : tr("Predict &New Pictures…"));
    learn_->setEnabled(triggerOf(document_).has_value());
    for (const auto& [lab, action] : tryIn_) {
        action->setEnabled(canTake(*lab, scene));
    }
}

}  // namespace credence
