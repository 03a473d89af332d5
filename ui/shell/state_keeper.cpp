#include "ui/shell/state_keeper.h"

#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>
#include <filesystem>

#include "ui/system/scene_store.h"

namespace credence {

namespace {

constexpr auto runningPrefix = "running-";
constexpr auto draftPrefix = "unsaved-lesson-";

/// Replaces `to` whole or not at all.
bool moveFile(const QFileInfo& from, const QString& to) {
    std::error_code failure;
    std::filesystem::rename(from.filesystemFilePath(), QFileInfo(to).filesystemFilePath(), failure);
    return !failure;
}

/// Moves what is sound and not superseded to the common folder, and deletes the rest.
bool handOver(QDir folder, bool check) {
    bool any = false;
    for (const QFileInfo& file : folder.entryInfoList({"*.credence"}, QDir::Files)) {
        const QFileInfo common(stateFolder() + "/" + file.fileName());
        try {
            if (check) {
                loadSaved(file.filePath().toStdString());
            }
        } catch (const Error&) {
            continue;
        }
        if (!check || !common.exists() || common.lastModified() <= file.lastModified()) {
            any = moveFile(file, common.filePath()) || any;
        }
    }
    folder.removeRecursively();
    return any;
}

}  // namespace

bool StateKeeper::recover() {
    bool any = false;
    for (const QFileInfo& folder :
         QDir(stateFolder()).entryInfoList({runningPrefix + QString("*")}, QDir::Dirs, QDir::Time | QDir::Reversed)) {
        QLockFile lock(folder.filePath() + ".lock");
        lock.setStaleLockTime(0);  // stale only once its process is gone
        any = (lock.tryLock() && handOver(folder.filePath(), true)) || any;
    }
    return any;
}

StateKeeper::StateKeeper(Document& document, Draft& draft, bool restored)
    : document_(document),
      draft_(draft),
      folder_(stateFolder() + "/" + runningPrefix + QUuid::createUuid().toString(QUuid::Id128)),
      lock_(folder_ + ".lock") {
    lock_.tryLock();
    QDir().mkpath(folder_);
    claimDraft();
    // A lab that is only looked at must not overwrite what another copy has saved.
    const auto noteVisit = [this] {
        if (!document_.inLesson()) {
            written_.try_emplace(document_.scene().lab, document_.scene());
        }
    };
    if (restored) {
        noteVisit();
    } else {
        written_[document.scene().lab] = {};
    }
    connect(&document, &Document::labChanged, this, noteVisit);
    const auto schedule = [this] {
        if (!delay_.isActive()) {
            delay_.start();
        }
    };
    connect(&document, &Document::changed, this, schedule);
    connect(&draft, &Draft::reworded, this, schedule);
    connect(&draft, &Draft::restructured, this, schedule);
    delay_.setSingleShot(true);
    delay_.setInterval(1500);
    connect(&delay_, &QTimer::timeout, this, &StateKeeper::autosave);
}

StateKeeper::~StateKeeper() {
    writing_.waitForFinished();
}

void StateKeeper::claimDraft() {
    const QString own = folder_ + "/" + draftPrefix + folder_.section('-', -1) + ".credence";
    for (const QFileInfo& file :
         QDir(stateFolder()).entryInfoList({draftPrefix + QString("*.credence")}, QDir::Files, QDir::Time)) {
        try {
            const Saved saved = loadSaved(file.filePath().toStdString());
            if (std::holds_alternative<Lesson>(saved) && moveFile(file, own)) {
                writtenDraft_ = std::get<Lesson>(saved);
                draft_.resume(*writtenDraft_);
                return;
            }
        } catch (const Error&) {
            continue;
        }
    }
}

std::function<void()> StateKeeper::pendingWrites() {
    std::vector<Scene> scenes;
    for (const Scene& scene : document_.visitedScenes()) {
        if (std::exchange(written_[scene.lab], scene) != scene) {
            scenes.push_back(scene);
        }
    }
    const std::optional<Lesson> lesson = draft_.isUnsaved() ? std::optional(draft_.lesson()) : std::nullopt;
    const bool draftChanged = std::exchange(writtenDraft_, lesson) != lesson;
    return [scenes, lesson, draftChanged, folder = folder_] {
        QDir().mkpath(folder);
        const QString draftPath = folder + "/" + draftPrefix + folder.section('-', -1) + ".credence";
        if (draftChanged && lesson) {
            saveLesson(*lesson, draftPath.toStdString());
        } else if (draftChanged) {
            QFile::remove(draftPath);
        }
        for (const Scene& scene : scenes) {
            rememberScene(scene, folder);
        }
    };
}

void StateKeeper::autosave() {
    if (!writing_.isFinished() || document_.inGesture()) {
        delay_.start();
        return;
    }
    QSettings().setValue("lab", QString::fromStdString(document_.scene().lab));
    writing_ = QtConcurrent::run([this, write = pendingWrites()] {
        try {
            write();
        } catch (const Error& error) {
            QMetaObject::invokeMethod(
                this,
                [this, why = QString::fromUtf8(error.what())] {
                    written_.clear();
                    writtenDraft_.reset();
                    emit document_.noticed(tr("Your work is not being saved automatically. %1").arg(why));
                },
                Qt::QueuedConnection);
        }
    });
}

void StateKeeper::close() {
    delay_.stop();
    writing_.waitForFinished();
    pendingWrites()();
    handOver(folder_, false);
}

}  // namespace credence
