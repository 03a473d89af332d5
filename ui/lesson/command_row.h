#pragma once

#include "core/live/application.h"
#include "ui/style/qt.h"

namespace credence {

/// A row of buttons that run commands. Each button's object name is its command's id.
class CommandRow final : public QWidget {
public:
    enum class Look { Icons, IconsWithLabels, PushButtons };

    CommandRow(Application& app, int spacing, QWidget* parent);

    /// A button outlives its absence from the row, so that one that has just been clicked is never deleted.
    void setCommands(const std::vector<CommandView>& commands, Look look);

private:
    QAbstractButton* makeButton(const CommandView& command, Look look);

    Application& app_;
    QBoxLayout* row_;
    std::map<std::string, QAbstractButton*> buttons_;
    std::vector<CommandView> shown_;
    Look look_ = Look::Icons;
};

}  // namespace credence
