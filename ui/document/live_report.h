#pragma once

#include "core/live/live_scene.h"
#include "ui/document/document.h"
#include "ui/document/runner.h"

namespace credence {

/// The live scene on Qt's timer and a worker thread, with its changes as signals.
class LiveReport final : public QObject, public LiveScene {
    Q_OBJECT

public:
    explicit LiveReport(Document& document) : LiveScene(document), document_(document) {
        frames_.setInterval(16);
        connect(&frames_, &QTimer::timeout, this, [this] {
            if (!tick()) {
                frames_.stop();
            }
        });
        connect(&document, &Document::changed, this, [this] { followWorkspace(); });
        connect(&document, &Document::gestureChanged, this, [this](bool active) { followGesture(active); });
        connect(&worker_, &Runner::answered, this, [this](const Outcome& outcome) { receive(outcome); });
        connect(&worker_, &Runner::progressed, this,
                [this](std::uint64_t job, double share) { receiveProgress(job, share); });
        followWorkspace();
    }

signals:
    void shownSceneChanged() override;
    void reportChanged() override;
    void learningChanged() override;
    void becameCurrent() override;
    void playbackChanged() override;

private:
    JobRunner& runner() override { return worker_; }
    void wantTicks() override {
        if (!frames_.isActive()) {
            frames_.start();
        }
    }
    void notify(const std::string& notices) override { emit document_.noticed(QString::fromStdString(notices)); }

    Document& document_;
    QTimer frames_;
    Runner worker_;
};

}  // namespace credence
