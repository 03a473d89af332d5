#pragma once

#include "core/live/live_lesson.h"
#include "ui/document/live_report.h"
#include "ui/style/qt.h"

namespace credence {

/// The live lesson, with its changes as signals and its places in the settings.
class LessonSession final : public QObject, public LiveLesson {
    Q_OBJECT

public:
    LessonSession(Document& document, LiveReport& live) : LiveLesson(document, live) {
        connect(&document, &Document::labChanged, this, [this] { followLab(); });
        connect(&document, &Document::gestureChanged, this, [this](bool active) { followGesture(active); });
    }

signals:
    void placeChanged() override;
    void coverChanged() override;

private:
    void remember(const std::string& lesson, int index) override { QSettings().setValue("course/" + lesson, index); }
    int recalled(const std::string& lesson) const override { return QSettings().value("course/" + lesson).toInt(); }
};

}  // namespace credence
