#include "ui/shell/state_folders.h"

#include <QDateTime>
#include <QDir>
#include <filesystem>

#include "ui/shell/known_file.h"
#include "ui/system/scene_store.h"

namespace credence {
namespace {

constexpr auto setAsideKey = "set_aside";

QString originsPath(const QString& folder) {
    return folder + "/origins.ini";
}

bool isSound(const QFileInfo& file) {
    try {
        loadSaved(file.filePath().toStdString());
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool haveSameContent(const QFileInfo& a, const QFileInfo& b) {
    QFile first(a.filePath());
    QFile second(b.filePath());
    return a.size() == b.size() && first.open(QIODevice::ReadOnly) && second.open(QIODevice::ReadOnly) &&
           first.readAll() == second.readAll();
}

bool setAside(const QFileInfo& file) {
    QDir().mkpath(stateFolder() + "/kept");
    const QString path =
        QString("%1/kept/%2 %3.credence")
            .arg(stateFolder(), file.baseName(), file.lastModified().toString("yyyy-MM-dd HH.mm.ss.zzz"));
    if (!moveFile(file.filePath(), path)) {
        return false;
    }
    QSettings().setValue(setAsideKey, QSettings().value(setAsideKey).toStringList() << path);
    return true;
}

}  // namespace

bool moveFile(const QString& from, const QString& to) {
    std::error_code failure;
    std::filesystem::rename(QFileInfo(from).filesystemFilePath(), QFileInfo(to).filesystemFilePath(), failure);
    return !failure;
}

void noteOrigin(const QString& folder, const std::string& lab) {
    QSettings(originsPath(folder), QSettings::IniFormat)
        .setValue(QString::fromStdString(lab), versionOf(QFileInfo(statePath(lab))));
}

bool handOver(const QString& folder, bool check) {
    bool any = false;
    bool all = true;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.credence"}, QDir::Files)) {
        if (check && !isHeavy(file.filePath()) && !isSound(file)) {
            continue;
        }
        const QFileInfo common(stateFolder() + "/" + file.fileName());
        const bool clash =
            common.exists() &&
            QSettings(originsPath(folder), QSettings::IniFormat).value(file.baseName()) != versionOf(common) &&
            !haveSameContent(file, common);
        const bool moved = clash && common.lastModified() > file.lastModified()
                               ? setAside(file)
                               : (!clash || setAside(common)) && moveFile(file.filePath(), common.filePath());
        any = any || moved;
        all = all && moved;
    }
    if (all) {
        QDir(folder).removeRecursively();
    }
    return any;
}

QStringList takeSetAside() {
    QStringList paths = QSettings().value(setAsideKey).toStringList();
    QSettings().remove(setAsideKey);
    return paths;
}

}  // namespace credence
