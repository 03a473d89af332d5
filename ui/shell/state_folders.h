#pragma once

#include "ui/style/qt.h"

namespace credence {

// Each running copy saves into a folder of its own, and hands that over to the common one when it closes.

/// Replaces `to` whole or not at all.
bool moveFile(const QString& from, const QString& to);

/// Notes that what `folder` comes to hold for the lab builds on the common file as it is now.
void noteOrigin(const QString& folder, const std::string& lab);

/// Moves its files to the common folder, and deletes it. Where another copy has changed the same lab meanwhile, the
/// later change takes its place and the other is set aside. With `check`, damaged files are dropped. True if there
/// was any work in it.
bool handOver(const QString& folder, bool check);

/// The files that were set aside since this was last asked.
QStringList takeSetAside();

}  // namespace credence
