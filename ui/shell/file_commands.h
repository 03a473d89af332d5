#pragma once

#include <QWidget>
#include <stop_token>

#include "core/io/table.h"
#include "ui/document/live_report.h"
#include "ui/plot/figure.h"
#include "ui/plot/plot_page.h"

namespace credence {

/// Opening, saving, exporting and copying. Failures go to the document's `refused` signal and change nothing.
class FileCommands final : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, LiveReport& live, PlotPage& plots);
    ~FileCommands() override;

    void askToOpen();
    void askForTestRows();
    /// A scene, a picture, or a table with its preview. It is read in the background.
    void open(const QString& path);
    /// Opens the scene, and starts its trigger if it has one set.
    void openScene(Scene scene);
    void pasteTable();

    /// Asks for a name unless this lab's scene already has one.
    void save();
    void askToSave();
    void rememberPath(const std::string& lab, const QString& path) { paths_[lab] = path; }

    /// An empty slot means the whole page.
    void askToExport(const std::string& slot);
    void copyPicture(const std::string& slot);

private:
    /// Runs `job` in the background, and then the function that it returns on this thread.
    void inBackground(const std::function<std::function<void()>()>& job);
    void preview(const std::shared_ptr<const Table>& table);
    void askForFile(const QString& title, const QString& filter, const std::function<void(const QString&)>& use);
    void saveTo(const QString& path);
    void askForPath(const QString& title, const QStringList& filters, const QString& suggestion,
                    const std::function<void(const QString&)>& use);
    /// Waits for the picture of the present scene, so that an export is never of an older one.
    void withFigure(const std::string& slot, const std::function<void(const Figure&)>& use);
    void guarded(const std::function<void()>& work);

    Document& document_;
    LiveReport& live_;
    PlotPage& plots_;
    std::map<std::string, QString> paths_;  // by lab
    std::stop_source reading_;
};

}  // namespace credence
