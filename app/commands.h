#pragma once

#include "arguments.h"

namespace credence {

// Each takes the arguments after its own name, and throws Error to fail.
void listCommand(const Arguments& arguments);
void describeCommand(const Arguments& arguments);
void inspectCommand(const Arguments& arguments);
void evalCommand(const Arguments& arguments);
void exportCommand(const Arguments& arguments);
void typesetCommand(const Arguments& arguments);
void windowCommand(const Arguments& arguments);

}  // namespace credence
