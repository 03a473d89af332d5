#pragma once

#include <QFileInfo>

#include "ui/style/qt.h"

namespace credence {

/// It changes whenever the file is written.
QString versionOf(const QFileInfo& file);

/// A file as it was when this window last read or wrote it.
class KnownFile {
public:
    KnownFile() = default;
    explicit KnownFile(const QString& path) : path_(path), version_(versionOf(QFileInfo(path))) {}

    /// Empty for no file.
    const QString& path() const { return path_; }
    /// Calls `write` at once if the file is still the same and has no comments, and otherwise only if the user agrees
    /// to replace it.
    void whenSafeToReplace(QWidget& window, const std::function<void()>& write) const;

private:
    QString path_;
    QString version_;
};

/// Calls `write` at once if there is no such file, and otherwise only if the user agrees to replace it.
void confirmIfExists(QWidget& window, const QString& path, const std::function<void()>& write);

}  // namespace credence
