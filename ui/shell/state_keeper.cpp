#include "ui/shell/state_keeper.h"

#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>

#include "core/engine/editing.h"
#include "ui/shell/state_folders.h"

namespace credence {

namespace {

constexpr auto runningPrefix = "running-";
constexpr auto draftPrefix = "unsaved-lesson-";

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
    noteVisit(restored);
    connect(&document, &Document::labChanged, this, [this] { noteVisit(true); });
    const auto schedule = [this] {
        if (!delay_.isActive()) {
            delay_.start();
        }
    };
    connect(&document, &Document::changed, this, schedule);
    connect(&draft, &Draft::draftChanged, this, schedule);
    delay_.setSingleShot(true);
    delay_.setInterval(1500);
    connect(&delay_, &QTimer::timeout, this, &StateKeeper::autosave);
}

StateKeeper::~StateKeeper() {
    writing_.waitForFinished();
}

void StateKeeper::whenLoaded(const QString& path, const std::function<void(const Saved&)>& read) {
    if (!isHeavy(path)) {
        try {
            read(loadSaved(path.toStdString()));
        } catch (const Error& error) {
            qWarning("%s", error.what());
        }
        return;
    }
    const auto say = [this](const QString& words) { emit document_.noticed(words); };
    QTimer::singleShot(0, this, [say] { say(tr("Bringing back your last work…")); });
    auto* reading = new Background;
    reading->setParent(this);
    connect(reading, &Background::failed, &document_, &Document::refused);
    reading->run([=]() -> Background::Finish {
        return [=, saved = loadSaved(path.toStdString())] {
            say({});
            read(saved);
        };
    });
}

void StateKeeper::noteVisit(bool restored) {
    const std::string lab = document_.scene().lab;
    // A lab that is only looked at must not overwrite what another copy has saved.
    const bool needsSaving = !restored && document_.scene() != newScene(document_.lab());
    if (document_.inLesson() || !written_.try_emplace(lab, needsSaving ? Scene{} : document_.scene()).second) {
        return;
    }
    // A scene from the command line does not build on the saved one, so handing over will keep both.
    if (!restored) {
        return;
    }
    if (!isHeavy(statePath(lab))) {
        noteOrigin(folder_, lab);
        return;
    }
    whenLoaded(statePath(lab), [this, lab, standIn = document_.scene()](const Saved& saved) {
        const auto* scene = std::get_if<Scene>(&saved);
        // If the user has moved on meanwhile, handing over keeps both.
        if (scene != nullptr && scene->lab == lab && !pendingTrigger(*scene) &&
            std::ranges::count(document_.visitedScenes(), standIn) > 0) {
            noteOrigin(folder_, lab);
            document_.restore(written_[lab] = *scene);
        }
    });
}

void StateKeeper::claimDraft() {
    const QString own = folder_ + "/" + draftPrefix + folder_.section('-', -1) + ".credence";
    for (const QFileInfo& file :
         QDir(stateFolder()).entryInfoList({draftPrefix + QString("*.credence")}, QDir::Files, QDir::Time)) {
        whenLoaded(file.filePath(), [=, this](const Saved& saved) {
            if (std::holds_alternative<Lesson>(saved) && draft_.step() == nullptr && moveFile(file.filePath(), own)) {
                writtenDraft_ = std::get<Lesson>(saved);
                draft_.resume(*writtenDraft_);
            }
        });
        if (writtenDraft_ || isHeavy(file.filePath())) {
            return;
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
                    for (auto& entry : written_) {
                        entry.second = {};
                    }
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
