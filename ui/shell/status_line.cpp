#include "ui/shell/status_line.h"

#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {

StatusLine::StatusLine(WindowApplication& app, QWidget* parent) : QLabel(parent), app_(app) {
    setObjectName("status");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&app, &WindowApplication::statusChanged, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::refresh() {
    const auto [status, tone, message] = app_.status();
    const QString words = translated(status);
    setVisible(tone == Tone::Error || !app_.lesson.isPresenting());
    // It grows for a long message, but not for a fit's notices, which would move the plots under a drag.
    const QRect needed =
        QFontMetrics(typeface(11))
            .boundingRect(0, 0, window()->width() - 28, 0, Qt::TextWordWrap, QString::fromStdString(message));
    setFixedHeight(std::clamp(needed.height() + 4, 30, 90));
    if (std::exchange(tone_, tone) == tone && words == text()) {
        return;
    }
    setText(words);
    setToolTip(tone == Tone::Hint ? QString() : plainTip(words));
    update();
}

void StatusLine::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QColor signal = palette().color(tone_ == Tone::Error ? QPalette::BrightText : QPalette::Highlight);
    painter.fillRect(rect(), mixed(palette().color(QPalette::Window), signal, tone_ == Tone::Hint ? 0 : 0.13));
    painter.fillRect(0, 0, width(), 1, palette().mid());
    painter.setPen(tone_ == Tone::Error
                       ? signal
                       : palette().color(tone_ == Tone::Hint ? QPalette::PlaceholderText : QPalette::Text));
    const QRect area = rect().adjusted(14, 1, -14, 0);
    // A long message takes two smaller lines.
    if (fontMetrics().horizontalAdvance(text()) > area.width()) {
        painter.setFont(typeface(11));
    }
    painter.drawText(area, Qt::AlignVCenter | Qt::TextWordWrap, text());
}

}  // namespace credence
