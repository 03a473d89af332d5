#pragma once

#include <QApplication>

#include "app/arguments.h"

namespace credence {

// Each takes the arguments after its own name, and throws Error to fail.
void listCommand(const Arguments& arguments);
void describeCommand(const Arguments& arguments);
void inspectCommand(const Arguments& arguments);
void evalCommand(const Arguments& arguments);
void predictCommand(const Arguments& arguments);
void exportCommand(const Arguments& arguments);
void checkCommand(const Arguments& arguments);
void markCommand(const Arguments& arguments);
void typesetCommand(const Arguments& arguments);
void windowCommand(const Arguments& arguments);

/// Exits with status 2 and a message if there is no display.
std::unique_ptr<QApplication> startApplication();

}  // namespace credence
