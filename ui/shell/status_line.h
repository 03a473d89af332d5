#pragma once

#include "ui/shell/window_application.h"
#include "ui/style/qt.h"

namespace credence {

/// Shows the application's status. While presenting, it shows only errors.
class StatusLine final : public QLabel {
    Q_OBJECT

public:
    StatusLine(WindowApplication& app, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    using Tone = StatusView::Tone;

    void refresh();

    const Application& app_;
    Tone tone_ = Tone::Hint;
};

}  // namespace credence
