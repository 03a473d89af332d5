#pragma once

#include <stop_token>

#include "core/data/tables/table.h"
#include "core/live/application.h"
#include "ui/lesson/draft.h"
#include "ui/plot/plot_page.h"
#include "ui/publish/production.h"
#include "ui/shell/scene_files.h"

namespace credence {

/// Opening, saving, exporting and copying. Failures go to the document's `refused` signal and change nothing.
class FileCommands final : public QObject {
    Q_OBJECT

public:
    FileCommands(Application& app, Document& document, LiveReport& live, LessonSession& session, Draft& draft,
                 PlotPage& plots);

    /// No export will replace this file, if data came from it.
    void protect(const std::string& path);
    void askToOpen();
    void askForPictureFolder();
    void askForTestRows();
    /// Asks for a table of new rows, and for where to write it with the scene's predictions.
    void askToPredict();
    void askForOutput(const Output& output);
    /// A scene, a lesson, a figure, a picture, or a table or a set of pictures with its preview. It is read in the
    /// background.
    void open(const QString& path);
    void pasteTable();
    /// Notes where the scene's table came from, so that its columns can be chosen again.
    void rememberTable(const std::string& path, const TypedRules& rules);
    /// Opens that table's preview again.
    void chooseColumns();

    /// Asks for a name unless this lab's scene already has one.
    void save();
    void askToSave();
    /// Asks for a name unless the editor's lesson already has a file.
    void saveDraft();
    void askToSaveDraft();
    /// The session's lesson has just been read from that file.
    void noteLessonFile(const QString& path);

    // A lesson's files and pages, in lesson_file_commands.cpp.
    void askToImportPdf();
    void askForSlides();
    void askForNotebook();
    void askForScormPackage();
    void askForStudio();
    /// The HTML that embeds the scene, with a button that saves the script for it.
    void showSnippet(const Scene& scene);
    void askForHandout();
    void askForBook();
    void askForHomework();
    void askToHandIn();
    void askToMark();
    /// Of the open lesson or lab, or of the whole course.
    void askForWebPage(bool course);
    SceneFiles& sceneFiles() { return sceneFiles_; }
    /// An empty slot means the whole page.
    void askToExport(const std::string& slot);
    void copyPicture(const std::string& slot);

private:
    using TableOpener = std::function<TableSource()>;

    /// Reads it, on this thread, and gives what then opens its preview.
    Background::Finish previewOf(const TableOpener& opener, const TypedRules& rules = {});
    /// For test rows and new rows, which have no preview.
    ReadingRules rulesForMoreRows() const;
    Background::Finish previewOfPictures(const QString& path);
    /// For a folder, if there is no filter.
    void askForFile(const QString& title, const QString& filter, const std::function<void(const QString&)>& use);
    /// If the editor has started on a lesson that came from a file, it is saved there.
    void followDraft();
    const Theme& printTheme() const;
    void saveTo(const QString& path);
    void saveDraftTo(const QString& path);
    /// Asks where, and writes it there.
    void askToWrite(const QString& title, const QString& filter, const QString& suggestion, const std::string& text);
    /// The name gets an extension unless it has one of the filters'. No file is replaced without a question.
    void askForPath(const QString& title, const QStringList& filters, const QString& suggestion,
                    const std::function<void(const QString&)>& use);
    Background::Finish savedWith(const QString& path, const std::vector<std::string>& notices);
    /// Waits for the picture of the present scene, so that an export is never of an older one.
    void withPanels(const std::function<void(const std::vector<Panel>&)>& use);
    /// Makes the file in the background, behind a progress bar if that takes long.
    void produce(const std::shared_ptr<Production>& production, const QString& path);

    Application& app_;
    Document& document_;
    LiveReport& live_;
    LessonSession& session_;
    Draft& draft_;
    PlotPage& plots_;
    SceneFiles sceneFiles_;
    int draftSerial_ = 0;
    KnownFile draftFile_;
    KnownFile lessonFile_;             // of the last lesson that was opened or saved
    Lesson fileLesson_;                // as that file holds it
    std::vector<std::string> inputs_;  // the files that data came from, which no export may replace
    TableOpener lastTable_;
    Background reading_;
    Background writing_;
};

}  // namespace credence
