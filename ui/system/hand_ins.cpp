#include "ui/system/hand_ins.h"

#include <QDirIterator>

#include "ui/system/files.h"

namespace credence {

std::vector<HandIn> handInsAt(const std::vector<std::string>& paths) {
    std::vector<HandIn> files;
    const auto add = [&](const QString& path, const QString& name) {
        files.push_back({name.toStdString(), [path] {
                             refuseIf(std::cmp_greater(QFileInfo(path).size(), maxHandInBytes),
                                      "it is over the limit of 1 MB.");
                             return readTextFile(path.toStdString()).text;
                         }});
    };
    for (const QString& path : mapped(paths, QString::fromStdString)) {
        QStringList found;
        for (QDirIterator each(path, {"*.json"}, QDir::Files, QDirIterator::Subdirectories); each.hasNext();) {
            found << each.next();
        }
        found.sort();
        for (const QString& file : found) {
            add(file, QDir(path).relativeFilePath(file));
        }
        if (!QFileInfo(path).isDir()) {
            add(path, path.size() > 40 ? QFileInfo(path).fileName() : path);
        }
    }
    return files;
}

}  // namespace credence
