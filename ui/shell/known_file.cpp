#include "ui/shell/known_file.h"

#include <QDateTime>
#include <QMessageBox>

#include "core/scene/scene_file.h"
#include "ui/style/widgets.h"

namespace credence {
namespace {

void askToReplace(QWidget& window, const QString& words, const std::function<void()>& write) {
    auto* question = oneOff<QMessageBox>(QMessageBox::Warning, QObject::tr("Replace the File"), words,
                                         QMessageBox::Yes | QMessageBox::No, &window);
    question->setTextFormat(Qt::PlainText);
    question->setDefaultButton(QMessageBox::No);
    QObject::connect(
        question, &QDialog::finished, &window,
        [write](int answer) {
            if (answer == QMessageBox::Yes) {
                write();
            }
        },
        Qt::QueuedConnection);
    question->open();
}

/// Only its start is read, since a file can hold a large table.
bool holdsComments(const QString& path) {
    constexpr qint64 mostBytes = 2'000'000;
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && hasComments(file.read(mostBytes).toStdString());
}

}  // namespace

QString versionOf(const QFileInfo& file) {
    return QString("%1 %2").arg(file.lastModified().toMSecsSinceEpoch()).arg(file.size());
}

void KnownFile::whenSafeToReplace(QWidget& window, const std::function<void()>& write) const {
    const QFileInfo file(path_);
    const bool isUnchanged = !file.exists() || versionOf(file) == version_;
    if (isUnchanged && !holdsComments(path_)) {
        return write();
    }
    if (isUnchanged) {
        return askToReplace(window,
                            QObject::tr("Saving writes %1 anew, without its comments. Replace it? To keep them, choose "
                                        "No and save under another name.")
                                .arg(file.fileName()),
                            write);
    }
    askToReplace(window,
                 QObject::tr("Another window or program has changed %1 since this window opened or saved it. Replace "
                             "those changes? To keep both, choose No and save under another name.")
                     .arg(file.fileName()),
                 write);
}

void confirmIfExists(QWidget& window, const QString& path, const std::function<void()>& write) {
    if (!QFileInfo::exists(path)) {
        return write();
    }
    askToReplace(window, QObject::tr("%1 already exists. Replace it?").arg(QFileInfo(path).fileName()), write);
}

}  // namespace credence
