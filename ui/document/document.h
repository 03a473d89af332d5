#pragma once

#include <QObject>

#include "core/engine/workspace.h"

namespace credence {

/// The workspace, with its changes as signals.
class Document final : public QObject, public Workspace {
    Q_OBJECT

public:
    Document(const Scene& scene, FirstScene firstScene) : Workspace(scene, std::move(firstScene)) {}

    /// Whether `work` ran without an Error, which would be shown as a refusal.
    bool attempt(const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            turnedDown(error);
            return false;
        }
    }

signals:
    void labChanged() override;
    void changed() override;
    void accepted() override;
    void gestureChanged(bool active) override;
    void refused(const QString& message);
    /// Something that the user should know of their last step.
    void noticed(const QString& message);

private:
    void turnedDown(const Error& reason) override { emit refused(QString::fromUtf8(reason.what())); }
};

}  // namespace credence
