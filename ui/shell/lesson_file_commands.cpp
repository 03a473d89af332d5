// The commands that save, import, export and mark lessons.

#include <QClipboard>

#include "core/course/course.h"
#include "core/live/embedded_figure.h"
#include "ui/lesson/marks_dialog.h"
#include "ui/publish/web_page.h"
#include "ui/shell/file_commands.h"
#include "ui/style/widgets.h"
#include "ui/system/hand_ins.h"
#include "ui/system/pdf_pages.h"

namespace credence {

void FileCommands::noteLessonFile(const QString& path) {
    lessonFile_ = KnownFile(path);
    fileLesson_ = session_.lesson();
    SceneFiles::noteRecent(path);
}

void FileCommands::followDraft() {
    if (std::exchange(draftSerial_, draft_.serial()) != draft_.serial()) {
        draftFile_ = draft_.lesson() == fileLesson_ ? lessonFile_ : KnownFile();
    }
}

void FileCommands::saveDraft() {
    if (draftFile_.path().isEmpty()) {
        return askToSaveDraft();
    }
    draftFile_.whenSafeToReplace(*plots_.window(), [this] { saveDraftTo(QString(draftFile_.path())); });
}

void FileCommands::askToSaveDraft() {
    askForPath(tr("Save the Lesson"), {tr("Credence lesson (*.credence)")},
               draftFile_.path().isEmpty() ? tr("lesson") : draftFile_.path(),
               [this](const QString& path) { saveDraftTo(path); });
}

void FileCommands::saveDraftTo(const QString& path) {
    document_.attempt([&] {
        draft_.save(path.toStdString());
        lessonFile_ = draftFile_ = KnownFile(path);
        fileLesson_ = draft_.lesson();
        SceneFiles::noteRecent(path);
        emit document_.noticed(tr("Saved %1.").arg(QFileInfo(path).fileName()));
    });
}

void FileCommands::askForHandout() {
    askForPath(tr("Export a Handout"), {tr("PDF handout (*.pdf)")},
               session_.name().empty() ? tr("handout") : QString::fromStdString(session_.name()),
               [this](const QString& path) { produce(handoutProduction(session_.lesson(), printTheme()), path); });
}

void FileCommands::askForBook() {
    askForPath(tr("Export the Course as a Book"), {tr("PDF book (*.pdf)")}, tr("course"),
               [this](const QString& path) { produce(bookProduction(printTheme()), path); });
}

void FileCommands::askForHomework() {
    document_.attempt([&] {
        askForPath(tr("Export as Homework"),
                   {tr("Web page (*.html)"), tr("PDF sheet (*.pdf)"), tr("Credence lesson (*.credence)")},
                   tr("homework"), [this, sheet = asHomework(session_.lesson())](const QString& path) {
                       document_.attempt([&] {
                           produce(lessonProduction(path.toStdString(),
                                                    {.lesson = sheet, .isBuiltIn = !session_.name().empty()}),
                                   path);
                       });
                   });
    });
}

void FileCommands::askToHandIn() {
    document_.attempt([&] {
        askToWrite(tr("Hand In"), tr("Answers (*.json)"), QString::fromStdString(handInFileName(session_.work())),
                   session_.handIn(handInTime(QDateTime::currentDateTime())));
    });
}

void FileCommands::askToMark() {
    if (!document_.attempt([this] { checkMarkable(session_.lesson()); })) {
        return;
    }
    askForFile(tr("The Folder of Handed-In Files"), {}, [this](const QString& folder) {
        auto* dialog = oneOff<MarksDialog>(session_.lesson(), folder, plots_.window());
        connect(dialog, &MarksDialog::saveRequested, this, [this](const std::string& csv) {
            askToWrite(tr("Save the Marks"), tr("CSV (*.csv)"), tr("marks"), csv);
        });
        dialog->show();
    });
}

void FileCommands::askForWebPage(bool course) {
    WebContent content;
    std::string name = "course";
    if (!course && session_.isOpen()) {
        content.lesson = session_.lesson();
        content.isBuiltIn = !session_.name().empty();
        name = session_.name().empty() ? "lesson" : session_.name();
    } else if (!course) {
        content.scene = document_.scene();
        name = content.scene->lab;
    }
    askForPath(tr("Export a Web Page"), {tr("Web page (*.html)")}, QString::fromStdString(name),
               [this, content](const QString& path) { produce(webPageProduction(content), path); });
}

const Theme& FileCommands::printTheme() const {
    return plots_.theme().greyscale ? plots_.theme() : allThemes().front();
}

void FileCommands::askToImportPdf() {
    askForFile(tr("Import a PDF as Slides"), tr("PDF (*.pdf)"), [this](const QString& path) {
        protect(path.toStdString());
        emit document_.noticed(tr("Reading %1…").arg(QFileInfo(path).fileName()));
        reading_.run([this, path]() -> Background::Finish {
            int number = 0;
            const auto images = transformed(pagesOfPdf(path.toStdString()), [&](const PdfPage& page) {
                ++number;
                return DescribedImage{fmt::format("page-{}.png", number),
                                      page.words.empty() ? fmt::format("Page {}", number) : page.words, page.image};
            });
            return [this, images] {
                draft_.addImageSlides(images);
                app_.setPaneOpen(Pane::Editor, true);
                app_.say(fmt::format("Added {}.", counted(images.size(), "slide")));
            };
        });
    });
}

void FileCommands::askForSlides() {
    askForPath(tr("Export as PDF Slides"), {tr("PDF slides (*.pdf)")}, tr("slides"),
               [this](const QString& path) { produce(slidesProduction(session_.lesson(), plots_.theme()), path); });
}

void FileCommands::askForNotebook() {
    askForPath(
        tr("Export as a Jupyter Notebook"), {tr("Jupyter notebook (*.ipynb)")}, tr("lesson"),
        [this](const QString& path) { produce(notebookProduction(session_.lesson(), allThemes().front()), path); });
}

void FileCommands::askForScormPackage() {
    const WebContent content{
        .lesson = session_.lesson(), .isBuiltIn = !session_.name().empty(), .purpose = WebContent::Purpose::Platform};
    askForPath(tr("Export as a SCORM Package"), {tr("SCORM package (*.zip)")}, tr("lesson"),
               [this, content](const QString& path) { produce(webPageProduction(content), path); });
}

void FileCommands::askForStudio() {
    askForPath(tr("Export the Studio"), {tr("Web page (*.html)")}, tr("credence-studio"), [this](const QString& path) {
        produce(webPageProduction({.purpose = WebContent::Purpose::Studio}), path);
    });
}

void FileCommands::showSnippet(const Scene& scene) {
    const FigureSnippet snippet =
        figureSnippetOf(scene, session_.step() != nullptr ? session_.step()->controls : std::vector<std::string>{});
    auto* dialog = oneOff<QDialog>(plots_.window());
    dialog->setWindowTitle(tr("Embed This in Another Page"));
    QLabel* notice = paragraph("snippet_notice", dialog);
    notice->setText(QString::fromStdString(snippet.notice));
    QPlainTextEdit* html = named("snippet", new QPlainTextEdit(QString::fromStdString(snippet.html), dialog));
    html->setAccessibleName(tr("The snippet"));
    html->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, dialog);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole), &QPushButton::clicked, dialog,
            [html] { QApplication::clipboard()->setText(html->toPlainText()); });
    connect(buttons->addButton(tr("Save the script…"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this] {
                askForPath(tr("Save the Script"), {tr("Script (*.js)")}, embedScriptName, [this](const QString& path) {
                    produce(webPageProduction({.purpose = WebContent::Purpose::Figures}), path);
                });
            });
    columnOf(dialog, {notice, {html, 1}, buttons}, 8, {16, 16, 16, 16});
    dialog->resize(640, 320);
    dialog->open();
}

}  // namespace credence
