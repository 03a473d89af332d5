#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/document/live_report.h"
#include "ui/style/icons.h"

class QLabel;

namespace credence {

class DragSlider;

/// Plays, steps and scrubs the open lab's timeline. Its actions also go in a menu.
class TransportBar final : public QWidget {
    Q_OBJECT

public:
    TransportBar(Document& document, LiveReport& live, QWidget* parent);

private:
    QAction* addCommand(const char* name, Icon symbol, const QString& text, const QKeySequence& key,
                        const std::function<void()>& handler);
    void refresh();
    void moveTo(double position, const std::string& series = {});
    void setPlaying(bool playing);
    void tick();

    Document& document_;
    LiveReport& live_;
    QAction* play_;
    QAction* shuffle_;
    DragSlider* slider_;
    QLabel* count_;
    QTimer clock_;
    std::string lab_;
    double position_ = 0;
    double length_ = 0;
};

}  // namespace credence
