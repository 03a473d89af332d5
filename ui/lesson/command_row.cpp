#include "ui/lesson/command_row.h"

#include "ui/style/icons.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

constexpr int commandButtonHeight = 30;

void showOn(QAbstractButton& button, const CommandView& command, CommandRow::Look look) {
    button.setText(translated(command.buttonLabel));
    button.setAccessibleName(translated(command.label));
    button.setEnabled(command.isEnabled);
    button.setCheckable(command.isChecked.has_value());
    button.setChecked(command.isChecked.value_or(false));
    auto* tool = qobject_cast<QToolButton*>(&button);
    if (tool == nullptr) {
        return;
    }
    const std::string key = command.keys.empty() ? "" : " (" + command.keys.front() + ")";
    tool->setToolTip(translated(command.help.empty() ? command.label : command.help) + QString::fromStdString(key));
    if (command.icon) {
        tool->setIcon(icon(*command.icon));
        tool->setToolButtonStyle(look == CommandRow::Look::Icons ? Qt::ToolButtonIconOnly
                                                                 : Qt::ToolButtonTextBesideIcon);
    }
}

}  // namespace

CommandRow::CommandRow(Application& app, int spacing, QWidget* parent)
    : QWidget(parent), app_(app), row_(rowOf(this, {}, spacing)) {
    hide();
}

QAbstractButton* CommandRow::makeButton(const CommandView& command, Look look) {
    QAbstractButton* button = nullptr;
    if (look == Look::PushButtons) {
        button = new QPushButton(this);
        button->setMinimumHeight(commandButtonHeight);
    } else {
        auto* tool = new QToolButton(this);
        tool->setAutoRaise(true);
        tool->setIconSize({20, 20});
        tool->setFixedHeight(commandButtonHeight);
        button = tool;
    }
    connect(button, &QAbstractButton::clicked, this, [this, button, id = command.id] {
        app_.run(id);
        // Qt has toggled the button itself, whatever the command did.
        button->setChecked(app_.commandView(id).isChecked.value_or(false));
    });
    return named(command.id, button);
}

void CommandRow::setCommands(const std::vector<CommandView>& commands, Look look) {
    if (std::exchange(look_, look) == look && commands == shown_) {
        return;
    }
    shown_ = commands;
    for (const auto& [id, button] : buttons_) {
        row_->removeWidget(button);
        if (std::ranges::count(commands, id, &CommandView::id) == 0) {
            button->hide();
        }
    }
    for (const CommandView& command : commands) {
        QAbstractButton*& button = buttons_[command.id];
        if (button == nullptr) {
            button = makeButton(command, look);
        }
        showOn(*button, command, look);
        row_->addWidget(button);
        button->show();
    }
    setVisible(!commands.empty());
}

}  // namespace credence
