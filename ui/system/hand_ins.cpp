#include "ui/system/hand_ins.h"

#include <QDateTime>
#include <QDirIterator>

#include "ui/system/files.h"

namespace credence {

std::string handInTime(const QDateTime& moment) {
    return moment.toUTC().toString(Qt::ISODateWithMs).toStdString();
}

std::vector<HandIn> handInsAt(const std::vector<std::string>& paths) {
    std::vector<HandIn> files;
    const auto add = [&](const QString& path, const QString& name, bool isIncidental) {
        const auto read = [path] {
            refuseIf(std::cmp_greater(QFileInfo(path).size(), maxHandInBytes), "it is over the limit of 1 MB.",
                     ErrorCode::PastLimit);
            return readTextFile(path.toStdString()).text;
        };
        files.push_back({name.toStdString(), read, handInTime(QFileInfo(path).lastModified()), isIncidental});
    };
    for (const QString& path : transformed(paths, QString::fromStdString)) {
        QStringList found;
        for (QDirIterator each(path, QDir::Files, QDirIterator::Subdirectories); each.hasNext();) {
            found << each.next();
        }
        found.sort();
        for (const QString& file : found) {
            add(file, QDir(path).relativeFilePath(file),
                !QFileInfo(file).fileName().contains(".json", Qt::CaseInsensitive));
        }
        if (!QFileInfo(path).isDir()) {
            add(path, path.size() > 40 ? QFileInfo(path).fileName() : path, false);
        }
    }
    return files;
}

}  // namespace credence
