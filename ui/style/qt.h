#pragma once

// Qt's everyday classes, which every widget's file may take for granted. The build precompiles them.

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QMouseEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QSlider>
#include <QTimer>
#include <QToolButton>
#include <QWidget>

#include "core/base/basics.h"

namespace credence {

/// One of core's labels, in the user's language if a translation is installed.
inline QString translated(const std::string& label) {
    return QCoreApplication::translate("core", label.c_str());
}

/// A tooltip that wraps and that shows markup as plain text.
inline QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

}  // namespace credence
