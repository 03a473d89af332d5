#pragma once

#include <QCursor>
#include <QElapsedTimer>
#include <QWindow>

#include "ui/shell/main_window.h"

namespace credence {

inline double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Runs the event loop until a new report has been painted and the display server has taken the pixels.
inline void awaitFrame(MainWindow& window, const std::shared_ptr<const Report>& old) {
    while (window.live().report() == old || !window.windowHandle()->isExposed()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QCoreApplication::sendPostedEvents();
    QCoreApplication::processEvents();
    QCursor::pos();  // a round trip
}

}  // namespace credence
