#pragma once

#include <QApplication>
#include <memory>

namespace credence {

/// Exits with status 2 and a message if there is no display.
std::unique_ptr<QApplication> startApplication();

}  // namespace credence
