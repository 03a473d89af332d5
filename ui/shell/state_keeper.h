#pragma once

#include <QFuture>
#include <QLockFile>

#include "ui/lesson/draft.h"

namespace credence {

/// Keeps the user's work from one run to the next. Each running copy saves into a folder of its own as it goes, and
/// hands that over to the common folder when it closes. The next start does so for a copy that was killed.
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
