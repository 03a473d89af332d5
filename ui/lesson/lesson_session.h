#pragma once

#include "core/live/live_lesson.h"
#include "ui/document/live_report.h"
#include "ui/style/qt.h"

namespace credence {

/// The live lesson, with its changes as signals and the reader's work in the settings.
class LessonSession final : public QObject, public LiveLesson {
    Q_OBJECT

public:
    LessonSession(Document& document, LiveReport& live) : LiveLesson(document, live) {
        connect(&document, &Document::labChanged, this, [this] { followLab(); });
        connect(&document, &Document::changed, this, [this] { followScene(); });
        connect(&live, &LiveReport::becameCurrent, this, [this] { followReport(); });
        connect(&document, &Document::gestureChanged, this, [this](bool active) { followGesture(active); });
    }

signals:
    void placeChanged() override;
    void coverChanged() override;

private:
    void store(const std::string& key, const std::string& text) override {
        QSettings().setValue("course/" + key, QString::fromStdString(text));
    }
    std::string stored(const std::string& key) const override {
        return QSettings().value("course/" + key).toString().toStdString();
    }
    void setVisitor(const std::string& key, const std::string& student) override { visitors_[key] = student; }
    std::string visitor(const std::string& key) const override {
        return visitors_.contains(key) ? visitors_.at(key) : "";
    }

    std::map<std::string, std::string> visitors_;
};

}  // namespace credence
