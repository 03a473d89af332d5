#pragma once

#include <QMainWindow>

#include "ui/controls/control_column.h"
#include "ui/shell/file_commands.h"
#include "ui/shell/lab_page.h"
#include "ui/shell/navigator.h"
#include "ui/shell/state_keeper.h"

namespace credence {

/// Lays out the navigator, the lesson editor, the data table, the page and the controls around one document, and
/// remembers them.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    /// Opens on `scene`, or else where the user left off.
    explicit MainWindow(const std::optional<Scene>& scene = std::nullopt);
    ~MainWindow() override;

    WindowApplication& application() { return application_; }
    Document& document() { return document_; }
    LiveReport& live() { return live_; }
    LessonSession& session() { return session_; }
    Draft& draft() { return draft_; }
    LabPage& page() const { return *page_; }
    ControlColumn& controls() const { return *controls_; }
    FileCommands& files() const { return *files_; }
    Navigator& navigator() const { return *navigator_; }
    QWidget& lessonEditor() const { return *lessonEditor_; }
    QWidget& dataTable() const { return *dataTable_; }

    void setTheme(const Theme& theme);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    bool recovered_ = StateKeeper::recover();
    Document document_;
    LiveReport live_;
    LessonSession session_;
    Draft draft_;
    WindowApplication application_;
    StateKeeper keeper_;
    Navigator* navigator_;
    QWidget* lessonEditor_;
    QWidget* dataTable_;
    LabPage* page_;
    ControlColumn* controls_;
    FileCommands* files_;
    QObject* menus_;
};

}  // namespace credence
