#include "core/live/commands/menus.h"

namespace credence::commands {
namespace {

/// A page of one lesson has no lab to open a file in while a question is open, and a page of homework never has.
bool canOpenFiles(const Application& app) {
    return app.hasCourse() || (app.hasLab(app.workspace.scene().lab) && app.lesson.canEditData());
}

bool takesFolders(const Application& app) {
    return app.workspace.lab().data == schema::labelledPictures;
}

std::vector<Command> opening() {
    return {
        {.id = "open",
         .label = "Open…",
         .help = "Opens your own table, image or scene. You can also drop the file here.",
         .button = Button::AmongDataControls,
         .keys = {"Ctrl+O"},
         .isEnabled = canOpenFiles,
         .service = "open"},
        {.id = "open_folder",
         .label = "Open a folder of images…",
         .buttonLabel = "Folder…",
         .help = "Opens a folder with a subfolder of PNG or JPEG files for each class.",
         .button = Button::AmongDataControls,
         .isEnabled =
             [](const Application& app) { return app.hasCourse() || (canOpenFiles(app) && takesFolders(app)); },
         .showsButton = takesFolders,
         .service = "open_folder"},
        {.id = recentFilesCommand, .label = "Open recent", .service = "recent"},
        {.id = "drafts", .label = "Open a draft…", .service = "show_drafts"},
        {.id = "columns",
         .label = "Choose columns…",
         .buttonLabel = "Columns…",
         .help = "Opens the table's preview again, to use other inputs or all of them.",
         .button = Button::AmongDataControls,
         .isEnabled = &Application::showsLastTable,
         .service = "choose_columns"},
        {.id = "open_test",
         .label = "Open test rows…",
         .buttonLabel = "Test rows…",
         .help = "Tests on the rows of a second table, instead of on random splits.",
         .button = Button::AmongDataControls,
         .isEnabled =
             [](const Application& app) {
                 return app.workspace.lab().data && app.workspace.lab().data->testRows && app.lesson.canEditData();
             },
         .service = "open_test_rows"},
        {.id = "predict",
         .label = "Predict new rows…",
         .isEnabled = [](const Application& app) { return app.workspace.lab().predictsRows() && canShowFit(app); },
         .adjust =
             [](const Application& app, CommandView& view) {
                 if (takesFolders(app)) {
                     view.label = "Predict a folder of images…";
                 }
             },
         .service = "predict"},
    };
}

std::vector<Command> saving() {
    return {
        {.id = "save",
         .label = "Save the scene",
         .startsGroup = true,
         .keys = {"Ctrl+S"},
         .adjust =
             [](const Application& app, CommandView& view) {
                 if (app.isWriting()) {
                     view.label = "Save my lesson";
                 }
             },
         .service = "save"},
        {.id = "save_as", .label = "Save the scene as…", .keys = {"Ctrl+Shift+S"}, .service = "save_as"},
        {.id = "save_results", .label = "Save the results as JSON", .isEnabled = canShowFit, .service = "save_results"},
        {.id = "copy_link", .label = "Copy a link to this", .service = "copy_link"},
    };
}

std::vector<Command> exporting() {
    const auto showsPlots = [](const Application& app) {
        return !app.lesson.showsSlide() && !app.lesson.hidesAnswer();
    };
    std::vector<Command> all{
        {.id = "export",
         .label = "Export the page…",
         .buttonLabel = "Export",
         .help = "Exports an image, an animation, the numbers or a script.",
         .icon = Icon::Export,
         .button = Button::BesideTitle,
         .startsGroup = true,
         .keys = {"Ctrl+E"},
         .isEnabled = showsPlots,
         .service = "export_page"},
        {.id = "export_panel",
         .label = "Export the panel…",
         .isInPanelMenu = true,
         .keys = {"Ctrl+Shift+E"},
         .isEnabled = showsPlots,
         .service = "export_panel"},
        {.id = "arrange_figure", .label = "Arrange the figure…", .isEnabled = canShowFit, .service = "arrange_figure"},
    };
    for (const Lab* lab : allLabs()) {
        for (const Output& output : lab->outputs) {
            all.push_back({.id = fmt::format("output_{}_{}", lab->name, output.name),
                           .label = "Export " + output.label,
                           .isEnabled = canShowFit,
                           .isHidden = [lab](const Application& app) { return &app.workspace.lab() != lab; },
                           .service = "export_output",
                           .argument = output.name});
        }
    }
    append(all,
           {{.id = "export_web", .label = "Export this as a web page…", .service = "export_web_page"},
            {.id = "embed", .label = "Embed this in another page…", .isEnabled = canShowFit, .service = "show_snippet"},
            {.id = "export_course", .label = "Export the course as a web page…", .service = "export_course"},
            {.id = "export_studio", .label = "Export the studio…", .service = "export_studio"},
            {.id = "export_book", .label = "Export the course as a book…", .service = "export_book"}});
    return all;
}

}  // namespace

std::vector<Command> fileMenu() {
    std::vector<Command> all = concatenated(opening(), saving(), exporting());
    all.push_back({.id = "quit", .label = "Quit", .startsGroup = true, .keys = {"Ctrl+Q"}, .service = "quit"});
    return all;
}

}  // namespace credence::commands
