#pragma once

#include "ui/lesson/draft.h"
#include "ui/lesson/field_widgets.h"

namespace credence {

/// The column in which a teacher writes a lesson. The window is its preview.
class LessonEditor final : public QWidget {
    Q_OBJECT

public:
    LessonEditor(Application& app, Draft& draft, LiveReport& live, QWidget* parent);

    /// The application's commands must all have their services by the first call.
    void follow();

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showSteps(const EditorView& view);
    void showButtons(const EditorView& view);
    void showFields(const EditorView& view);
    void orderTabs();

    Application& app_;
    Draft& draft_;
    QListWidget* steps_;
    QGridLayout* buttons_;
    QBoxLayout* tabs_;
    QScrollArea* scroll_;
    QLabel* message_;
    QWidget* grip_;
    std::map<std::string, FieldWidget> fields_;
    std::vector<std::string> shownFields_;
    int refills_ = -1;
};

}  // namespace credence
