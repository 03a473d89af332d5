#include "ui/shell/window_services.h"

#include <QClipboard>
#include <QMessageBox>

#include "ui/lesson/lesson_dialogs.h"
#include "ui/shell/help_dialogs.h"
#include "ui/shell/main_window.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

void askToDiscard(QWidget& window, const QString& question, const std::function<void()>& discard) {
    auto* box = oneOff<QMessageBox>(QMessageBox::Question, MainWindow::tr("Credence"), question,
                                    QMessageBox::Discard | QMessageBox::Cancel, &window);
    QObject::connect(box, &QDialog::finished, &window, [discard](int answer) {
        if (answer == QMessageBox::Discard) {
            discard();
        }
    });
    box->open();
}

void provideFileServices(WindowApplication& app, FileCommands& files) {
    const std::map<std::string, void (FileCommands::*)()> withoutArgument{
        {"open", &FileCommands::askToOpen},
        {"open_folder", &FileCommands::askForPictureFolder},
        {"choose_columns", &FileCommands::chooseColumns},
        {"open_test_rows", &FileCommands::askForTestRows},
        {"predict", &FileCommands::askToPredict},
        {"save_as", &FileCommands::askToSave},
        {"export_book", &FileCommands::askForBook},
        {"paste_table", &FileCommands::pasteTable},
        {"save_lesson", &FileCommands::askToSaveDraft},
        {"export_handout", &FileCommands::askForHandout},
        {"export_homework", &FileCommands::askForHomework},
        {"mark", &FileCommands::askToMark},
        {"import_pdf", &FileCommands::askToImportPdf},
        {"export_slides", &FileCommands::askForSlides},
        {"export_scorm", &FileCommands::askForScormPackage},
        {"export_notebook", &FileCommands::askForNotebook},
        {"export_studio", &FileCommands::askForStudio},
    };
    for (const auto& [name, method] : withoutArgument) {
        app.provide(name, [&files, method](const ServiceRequest&) { (files.*method)(); });
    }
    app.provide("recent", [&](const ServiceRequest&) { files.askToOpen(); });
    app.provide("save", [&](const ServiceRequest&) { app.isWriting() ? files.saveDraft() : files.save(); });
    app.provide("export_page", [&](const ServiceRequest&) { files.askToExport({}); });
    app.provide("export_panel", [&](const ServiceRequest& request) { files.askToExport(request.argument); });
    app.provide("export_output", [&](const ServiceRequest& request) {
        files.askForOutput(findNamed(app.workspace.lab().outputs, request.argument, "output"));
    });
    app.provide("export_web_page", [&](const ServiceRequest&) { files.askForWebPage(false); });
    app.provide("export_course", [&](const ServiceRequest&) { files.askForWebPage(true); });
    app.provide("show_snippet", [&](const ServiceRequest&) { files.showSnippet(app.workspace.scene()); });
    app.provide("copy_page", [&](const ServiceRequest&) { files.copyPicture({}); });
    app.provide("copy_panel", [&](const ServiceRequest& request) { files.copyPicture(request.argument); });
}

void provideLessonDialogs(WindowApplication& app, MainWindow& window) {
    app.provide("copy_steps", [&](const ServiceRequest&) { askToCopySteps(app, window); });
    app.provide("check_lesson", [&](const ServiceRequest&) { showCheck(app.lesson.lesson(), window); });
    app.provide("copy_code", [&](const ServiceRequest&) {
        QGuiApplication::clipboard()->setText(QString::fromStdString(app.lesson.step()->code + "\n"));
        app.say("The code is copied.");
    });
    app.provide("show_overview", [&](const ServiceRequest&) { showOverview(app, window); });
}

}  // namespace

void provideServices(MainWindow& window) {
    WindowApplication& app = window.application();
    app.setPanelFinder([&] { return window.page().plots().activeSlot(); });
    provideFileServices(app, window.files());
    provideLessonDialogs(app, window);

    app.provide("confirm", [&](const ServiceRequest& request) {
        askToDiscard(window, translated(request.question), [&app, id = request.argument] { app.runConfirmed(id); });
    });
    app.provide("quit", [&](const ServiceRequest&) { window.close(); });
    app.provide("search", [&](const ServiceRequest&) {
        app.setPaneOpen(Pane::Navigator, true);
        window.navigator().startSearch();
    });
    app.provide("set_theme", [&](const ServiceRequest& request) { window.setTheme(findTheme(request.argument)); });
    app.provide("full_screen",
                [&](const ServiceRequest&) { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
    app.provide("show_keys", [&](const ServiceRequest&) { showKeys(app.help(), window); });
    app.provide("show_guide", [&](const ServiceRequest&) { showGuide(window.session(), window); });
    app.provide("show_about", [&](const ServiceRequest&) { showAbout(window); });
}

}  // namespace credence
