#pragma once

#include "ui/style/qt.h"

namespace credence {

/// A widget or a layout with its share of the spare room, or a gap of so many pixels.
struct BoxItem {
    BoxItem(QWidget* widget, int share = 0) : part(widget), stretch(share) {}
    BoxItem(QLayout* layout, int share = 0) : part(layout), stretch(share) {}
    BoxItem(int gap) : part(gap) {}

    std::variant<QWidget*, QLayout*, int> part;
    int stretch = 0;
};

/// They lay out `owner`, or go into another layout if it is null. A negative spacing is that layout's.
QBoxLayout* rowOf(QWidget* owner, std::initializer_list<BoxItem> items, int spacing, QMargins margins = {});
QBoxLayout* columnOf(QWidget* owner, std::initializer_list<BoxItem> items, int spacing, QMargins margins = {});

/// Makes the area a column of fixed width beside the page, and returns what scrolls in it.
QWidget* makeSideColumn(QScrollArea& area, const QString& title, int width);

template <typename Object>
Object* named(const std::string& name, Object* object) {
    object->setObjectName(QString::fromStdString(name));
    return object;
}

/// Shows its text as it is, whatever markup a user has typed into it.
QLabel* plainLabel(const char* name, QWidget* parent, QPalette::ColorRole ink = QPalette::WindowText);
/// The same, over several lines.
QLabel* paragraph(const char* name, QWidget* parent, QPalette::ColorRole ink = QPalette::WindowText);

/// A flat button that stays down.
QToolButton* chipButton(const std::string& name, const QString& text, int height, QWidget* parent);

/// Has the widget take an equal share of its row, whatever it holds.
template <typename Widget>
Widget* sharingRow(Widget* widget) {
    widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return widget;
}

/// A dialog that deletes itself when it closes.
template <typename Dialog, typename... Arguments>
Dialog* oneOff(Arguments&&... arguments) {
    auto* dialog = new Dialog(std::forward<Arguments>(arguments)...);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

/// A dialog that can be accepted only while its choices are sound, and that says what they come to.
class CheckedDialog : public QDialog {
protected:
    CheckedDialog(const QString& acceptText, QWidget* parent);
    /// Shows what `attempt` returns, or the Error that it throws.
    void check(const std::function<QString()>& attempt);

    QLabel* verdict_;
    QDialogButtonBox* buttons_;
    QPushButton* accept_;
};

}  // namespace credence
