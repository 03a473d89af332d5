#pragma once

#include <QButtonGroup>

#include "ui/style/typeface.h"
#include "ui/style/widgets.h"

namespace credence {

/// A row that picks what a click below it does. Each mode has a name, a label and a help, and its place is its id in
/// the group.
template <typename Modes>
QLayout* modeChips(const Modes& modes, QButtonGroup* group, QWidget* parent) {
    QBoxLayout* row = rowOf(nullptr, {}, 3);
    for (const auto& mode : modes) {
        QToolButton* button = sharingRow(chipButton(mode.name, translated(mode.label), 22, parent));
        button->setToolTip(translated(mode.help));
        button->setAccessibleName(translated(mode.help));
        button->setFont(typeface(12));
        button->setChecked(row->count() == 0);
        group->addButton(button, row->count());
        row->addWidget(button);
    }
    return row;
}

}  // namespace credence
