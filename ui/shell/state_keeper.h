#pragma once

#include <QFuture>
#include <QLockFile>

#include "ui/lesson/draft.h"
#include "ui/system/scene_store.h"

namespace credence {

/// Keeps the user's work from one run to the next. The next start hands over the folder of a copy that was killed.
/// Heavy files are read in the background.
class StateKeeper final : public QObject {
    Q_OBJECT
public:
    /// Call it before any state is read. True if there was work to recover.
    static bool recover();

    /// It gives the draft any lesson that was left unsaved. `restored` says that the open scene is already saved.
    StateKeeper(Document& document, Draft& draft, bool restored);
    ~StateKeeper() override;

    /// Throws InputError if the state cannot be written.
    void close();

private:
    /// What has changed since it was last written. The job owns its copies.
    std::function<void()> pendingWrites();
    /// `read` takes a file's content, at once unless the file is heavy.
    void whenLoaded(const QString& path, const std::function<void(const Saved&)>& read);
    void noteVisit(bool restored);
    void claimDraft();
    void autosave();

    Document& document_;
    Draft& draft_;
    QString folder_;
    QLockFile lock_;
    std::map<std::string, Scene> written_;  // by lab
    std::optional<Lesson> writtenDraft_;
    QTimer delay_;
    QFuture<void> writing_;
};

}  // namespace credence
