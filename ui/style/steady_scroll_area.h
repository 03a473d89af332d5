#pragma once

#include <QScopedValueRollback>
#include <QScrollArea>

#include "ui/style/qt.h"

namespace credence {

/// A scroll area for content whose height follows its width.
///
/// Whenever the content is resized, Qt decides again whether it needs a scroll bar, and resizes it at once. A layout's
/// minimum height lags one resize behind, so near the limit Qt can alternate between two widths until the stack
/// overflows. Here a resize within a resize waits for the layout's next request.
class SteadyScrollArea : public QScrollArea {
public:
    using QScrollArea::QScrollArea;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (watched != widget() || event->type() != QEvent::Resize) {
            return QScrollArea::eventFilter(watched, event);
        }
        if (isResizing_) {
            return false;
        }
        const QScopedValueRollback resizing(isResizing_, true);
        return QScrollArea::eventFilter(watched, event);
    }

private:
    bool isResizing_ = false;
};

}  // namespace credence
