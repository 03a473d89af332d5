#pragma once

#include "core/live/player.h"
#include "ui/document/live_report.h"
#include "ui/style/icons.h"

namespace credence {

class DragSlider;

/// Plays, steps and scrubs the open lab's timeline, or its training. Its actions also go in a menu.
class TransportBar final : public QWidget {
    Q_OBJECT

public:
    TransportBar(Document& document, LiveReport& live, QWidget* parent);

protected:
    void changeEvent(QEvent* event) override;

private:
    QAction* addCommand(const char* name, Icon symbol, const QString& text, const QKeySequence& key,
                        const std::function<void()>& handler);
    void choosePlayer();
    void refresh();

    Document& document_;
    LiveReport& live_;
    std::unique_ptr<Player> player_;  // null in a lab with neither
    QAction* previous_;
    QAction* play_;
    QAction* shuffle_;
    QLabel* sliderLabel_;
    DragSlider* slider_;
    QLabel* count_;
    QTimer clock_;
    bool playing_ = false;
};

}  // namespace credence
