#include "ui/shell/status_line.h"

#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {

StatusLine::StatusLine(Document& document, LiveReport& live, QWidget* parent)
    : QLabel(parent), document_(document), live_(live) {
    setObjectName("status");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&document, &Document::refused, this, [this](const QString& why) { showMessage(why, true); });
    connect(&document, &Document::accepted, this, [this] { showMessage({}, false); });
    connect(&document, &Document::noticed, this, [this](const QString& news) { showMessage(news, false); });
    connect(&live, &LiveReport::reportChanged, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::showMessage(const QString& message, bool isError) {
    message_ = message;
    isError_ = isError;
    refresh();
}

void StatusLine::setErrorsOnly(bool errorsOnly) {
    errorsOnly_ = errorsOnly;
    refresh();
}

void StatusLine::refresh() {
    QStringList parts{message_};
    if (!isError_ && live_.report() && live_.error().empty()) {
        parts << QString::fromStdString(joined(live_.report()->notices, " "));
    }
    QString words = parts.join(' ').trimmed();
    const Tone tone = isError_ ? Tone::Error : words.isEmpty() ? Tone::Hint : Tone::Notice;
    if (words.isEmpty()) {
        words = document_.inLesson() ? tr("Page Down and Page Up move through the lesson, and F5 presents it. Point at "
                                          "a term of a formula to light its mark.")
                                     : translated(document_.lab().hint);
    }
    setVisible(tone == Tone::Error || !errorsOnly_);
    // It grows for a long message, but not for a fit's notices, which would move the plots under a drag.
    const QRect needed =
        QFontMetrics(typeface(11)).boundingRect(0, 0, window()->width() - 28, 0, Qt::TextWordWrap, message_);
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
