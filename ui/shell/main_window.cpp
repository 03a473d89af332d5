#include "ui/shell/main_window.h"

#include <QMimeData>
#include <QScreen>

#include "core/engine/editing.h"
#include "ui/lesson/homework_bar.h"
#include "ui/lesson/lesson_editor.h"
#include "ui/shell/connections.h"
#include "ui/shell/data_table.h"
#include "ui/shell/menus.h"
#include "ui/shell/presenter_screen.h"
#include "ui/shell/side_panes.h"
#include "ui/shell/state_folders.h"
#include "ui/shell/status_line.h"
#include "ui/shell/window_services.h"
#include "ui/style/flat_style.h"
#include "ui/style/icons.h"
#include "ui/style/widgets.h"
#include "ui/system/scene_store.h"

namespace credence {
namespace {

std::string setting(const char* key) {
    return QSettings().value(key).toString().toStdString();
}

Scene openingScene(const std::optional<Scene>& given) {
    if (given) {
        Scene scene = *given;
        takeTrigger(scene);
        return scene;
    }
    const auto last = std::ranges::find(allLabs(), setting("lab"), [](const Lab* lab) { return lab->name; });
    return lastScene(last == allLabs().end() ? defaultLab() : **last);
}

const Theme& lastTheme() {
    const auto last = std::ranges::find(allThemes(), setting("theme"), &Theme::name);
    return last == allThemes().end() ? allThemes().front() : *last;
}

QString droppedFile(const QMimeData& dropped) {
    return dropped.hasUrls() ? dropped.urls().front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow(const std::optional<Scene>& scene)
    : document_(openingScene(scene), lastScene),
      live_(document_),
      session_(document_, live_),
      draft_(document_, live_, session_),
      application_(document_, live_, session_, draft_),
      keeper_(document_, draft_, !scene) {
    const Theme& theme = lastTheme();
    application_.theme = &theme;
    applyTheme(theme);
    setWindowTitle(tr("Credence"));
    setWindowIcon(icon(Icon::App));
    setAcceptDrops(true);

    auto* central = new QWidget(this);
    navigator_ = new Navigator(application_, session_, central);
    auto* editor = new LessonEditor(application_, draft_, live_, central);
    lessonEditor_ = editor;
    dataTable_ = new DataTable(application_, document_, central);
    controls_ = new ControlColumn(central);
    page_ = new LabPage(application_, document_, live_, session_, controls_->intents(), theme, central);
    controls_->setHeading(page_->sideIntro());
    files_ = new FileCommands(application_, document_, live_, session_, draft_, page_->plots());
    auto* status = new StatusLine(application_, central);
    connect(&page_->homework(), &HomeworkBar::handInRequested, files_, &FileCommands::askToHandIn);
    connect(&application_, &WindowApplication::viewsChanged, editor, &LessonEditor::follow);
    columnOf(central, {{rowOf(nullptr, {navigator_, editor, dataTable_, {page_, 1}, controls_}, 0), 1}, status}, 0);
    setCentralWidget(central);

    connectControls(*controls_, application_, live_, session_);

    auto* presenter = new PresenterScreen(*this);
    provideServices(*this);
    auto* menus = new Menus(*this);
    presenter->shareKeys({menus->action("forward"), menus->action("back")});
    new SidePanes(*this, *menus);
    menus_ = menus;

    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        resize((screen()->availableSize() - QSize(8, 40)).boundedTo({1600, 900}));  // less the window's frame
    }
    if (const QVariant width = QSettings().value("editor_width"); width.isValid()) {
        application_.setEditorWidth(width.toDouble());
    }
    page_->setFocus();
    if (scene) {
        application_.openScene(*scene);
    } else {
        session_.openBuiltIn(setting("lesson"));
    }
    if (recovered_) {
        emit document_.noticed(tr("Credence did not close properly last time. Your work has been recovered."));
    }
    if (const QStringList kept = takeSetAside(); !kept.isEmpty()) {
        std::ranges::for_each(kept, SceneFiles::noteRecent);
        emit document_.noticed(tr("Newer work has taken the place of earlier work in a lab. The earlier work is kept "
                                  "as “%1”, under File ▸ Open recent.")
                                   .arg(QFileInfo(kept.back()).fileName()));
    }
}

// The widgets refer to the document, which as a member would otherwise go first.
MainWindow::~MainWindow() {
    controls_->intents().disconnect();
    application_.disconnect();
    delete menus_;
    delete takeCentralWidget();
}

void MainWindow::setTheme(const Theme& theme) {
    applyTheme(theme);
    page_->setTheme(theme);
    application_.theme = &theme;
    emit application_.viewsChanged();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_->open(droppedFile(*event->mimeData()));
    event->acceptProposedAction();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!files_->sceneFiles().afterSaving({}, [this] { close(); })) {
        event->ignore();
        return;
    }
    QSettings settings;
    settings.setValue("lab", QString::fromStdString(document_.scene().lab));
    settings.setValue("theme", QString::fromStdString(page_->plots().theme().name));
    settings.setValue("editor_width", application_.layout().editorWidth);
    settings.setValue("lesson", QString::fromStdString(session_.isOpen() ? session_.name() : ""));
    if (!session_.isPresenting()) {
        settings.setValue("geometry", saveGeometry());
    }
    try {
        keeper_.close();
    } catch (const Error& error) {
        qWarning("%s", error.what());
    }
    event->accept();
}

}  // namespace credence
