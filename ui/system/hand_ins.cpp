#include "ui/system/hand_ins.h"

#include <QDateTime>
#include <QDirIterator>

#include "ui/system/files.h"

namespace credence {
namespace {

HandIn handInOf(const QString& path, const QString& name) {
    const QFileInfo file(path);
    return HandIn::inFolder(
        name.toStdString(), file.size(), [path] { return readTextFile(path.toStdString()).text; },
        handInTime(file.lastModified()));
}

}  // namespace

std::string handInTime(const QDateTime& moment) {
    return moment.toUTC().toString(Qt::ISODateWithMs).toStdString();
}

std::vector<HandIn> handInsAt(const std::vector<std::string>& paths) {
    std::vector<HandIn> files;
    std::set<QString> folders;
    for (const QString& path : transformed(paths, QString::fromStdString)) {
        const QFileInfo given(path);
        folders.insert(given.isDir() ? given.absoluteFilePath() : given.absolutePath());
        QStringList found;
        for (QDirIterator each(path, QDir::Files, QDirIterator::Subdirectories); each.hasNext();) {
            found << each.next();
        }
        found.sort();
        for (const QString& file : found) {
            files.push_back(handInOf(file, QDir(path).relativeFilePath(file)));
        }
        if (!given.isDir()) {
            files.push_back(handInOf(path, path.size() > 40 ? given.fileName() : path));
            files.back().isIncidental = false;
        }
    }
    // Files from several folders may be from a folder for each student, in which no score can be trusted.
    std::erase_if(files, [](const HandIn& file) { return isScoresFile(fileNameOf(file.fileName)); });
    return concatenated(files, folders.size() == 1 ? scoresFilesIn(*folders.begin()) : std::vector<HandIn>{});
}

std::vector<HandIn> scoresFilesIn(const QString& folder) {
    const auto all = transformed(QDir(folder).entryInfoList(QDir::Files),
                                 [](const QFileInfo& file) { return handInOf(file.filePath(), file.fileName()); });
    return filtered(all, [](const HandIn& file) { return isScoresFile(file.fileName); });
}

}  // namespace credence
