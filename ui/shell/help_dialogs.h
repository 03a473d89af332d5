#pragma once

#include "ui/style/qt.h"

namespace credence {

/// The plots' gestures, and every shortcut in the menus.
void showKeys(QMenuBar& menus);

/// The licence, and the credit for the bundled data.
void showAbout(QWidget& parent);

}  // namespace credence
