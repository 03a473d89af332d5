#include "ui/controls/control_column.h"

#include <QScrollBar>

#include "ui/style/widgets.h"

namespace credence {
namespace {

/// Everything about a parameter that its widget fixes when it is made.
std::string keyOf(const std::string& lab, const ParamSpec& spec) {
    return lab + "/" + spec.group + "/" + spec.name + "/" + spec.label;
}

/// Later, because a widget may be leaving in answer to its own click.
template <typename Widgets>
void discard(const Widgets& widgets) {
    for (const auto& entry : widgets) {
        entry.second->hide();
        entry.second->setObjectName(QString());
        entry.second->deleteLater();
    }
}

/// Makes Tab follow the layout from top to bottom.
void chainFocus(QLayout* layout, QWidget*& previous) {
    for (int i = 0; layout != nullptr && i < layout->count(); ++i) {
        QWidget* widget = layout->itemAt(i)->widget();
        if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0) {
            QWidget::setTabOrder(std::exchange(previous, widget), widget);
        }
        chainFocus(widget != nullptr ? widget->layout() : layout->itemAt(i)->layout(), previous);
    }
}

}  // namespace

ControlColumn::ControlColumn(QWidget* parent) : QScrollArea(parent) {
    constexpr int width = 276;
    QWidget* content = makeSideColumn(*this, tr("Controls"), width);
    content->setFixedWidth(width - 10);  // the scroll bar's room, so that nothing shifts when it appears
    column_ = columnOf(nullptr, {}, 9);
    columnOf(content, {column_}, 6, {14, 8, 4, 12});
}

Control* ControlColumn::control(const std::string& name) const {
    return findChild<Control*>(QString::fromStdString(name));
}

void ControlColumn::setScene(const Scene& scene, const ParamSpecs& specs, const std::vector<Action>& actions) {
    const std::vector<const ParamSpec*> shown = withControls(specs);
    std::vector<std::string> keys = transformed(shown, [&](const ParamSpec* spec) { return keyOf(scene.lab, *spec); });
    if (keys != keys_ || actions != actions_) {
        if (keys_.empty() || !keys_.front().starts_with(scene.lab + "/")) {
            verticalScrollBar()->setValue(0);
        }
        keys_ = std::move(keys);
        actions_ = actions;
        rebuild(shown, actions, scene.lab);
    }
    for (std::size_t i = 0; i < shown.size(); ++i) {
        controls_.at(keys_[i])->setScene(*shown[i], scene);
    }
}

void ControlColumn::rebuild(const std::vector<const ParamSpec*>& specs, const std::vector<Action>& actions,
                            const std::string& lab) {
    auto oldControls = std::exchange(controls_, {});
    auto oldGroups = std::exchange(groups_, {});
    while (const QLayoutItem* item = column_->takeAt(0)) {
        delete item;
    }
    for (const std::string& name : groupsOf(specs)) {
        const auto oldGroup = oldGroups.extract(name);
        ControlGroup* group = groups_[name] = oldGroup ? oldGroup.mapped() : new ControlGroup(name, intents_, widget());
        std::vector<Control*> members;
        for (const ParamSpec* spec : specs) {
            if (spec->group != name) {
                continue;
            }
            const auto old = oldControls.extract(keyOf(lab, *spec));
            members.push_back(controls_[keyOf(lab, *spec)] =
                                  old ? old.mapped() : Control::create(*spec, intents_, group));
        }
        const std::vector<Action> buttons =
            filtered(actions, [&](const Action& action) { return action.group == name; });
        group->fill(members, buttons);
        column_->addWidget(group);
    }
    column_->addStretch();
    discard(oldControls);
    discard(oldGroups);
    QWidget* previous = this;
    chainFocus(widget()->layout(), previous);
}

void ControlColumn::setHeading(QWidget* heading) {
    static_cast<QBoxLayout*>(widget()->layout())->insertWidget(0, heading);
}

}  // namespace credence
