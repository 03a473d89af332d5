#pragma once

#include "ui/lesson/command_row.h"
#include "ui/shell/window_application.h"

namespace credence {

class DragSlider;

/// Plays, steps and scrubs the open lab's timeline, or its training.
class TransportBar final : public QWidget {
    Q_OBJECT

public:
    TransportBar(WindowApplication& app, LiveReport& live, QWidget* parent);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    Application& app_;
    CommandRow* buttons_;
    QLabel* sliderLabel_;
    DragSlider* slider_;
    QLabel* count_;
    QTimer clock_;
};

}  // namespace credence
