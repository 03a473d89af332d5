#include "ui/style/icons.h"

#include <QIconEngine>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace credence {
namespace {

class LineIconEngine final : public QIconEngine {
public:
    explicit LineIconEngine(Icon which) : which_(which) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        paintIcon(*painter, which_, rect, colourOf(mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QString key =
            QString("icon %1 %2 %3").arg(static_cast<int>(which_)).arg(size.width()).arg(colourOf(mode, state).name());
        QPixmap result;
        if (!QPixmapCache::find(key, &result)) {
            result = QPixmap(size);
            result.fill(Qt::transparent);
            QPainter painter(&result);
            paint(&painter, result.rect(), mode, state);
            painter.end();
            QPixmapCache::insert(key, result);
        }
        return result;
    }

    QIconEngine* clone() const override { return new LineIconEngine(which_); }

private:
    static QColor colourOf(QIcon::Mode mode, QIcon::State state) {
        const QPalette::ColorRole enabledRole = state == QIcon::On ? QPalette::Highlight : QPalette::PlaceholderText;
        return QApplication::palette().color(mode == QIcon::Disabled ? QPalette::Mid : enabledRole);
    }

    Icon which_;
};

}  // namespace

void paintIcon(QPainter& painter, Icon which, const QRectF& area, const QColor& colour) {
    const QString svg =
        R"(<svg viewBox="0 0 20 20"><g fill="none" stroke="currentColor" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">)" +
        QString(iconDrawings().at(static_cast<std::size_t>(which)).elements) + "</g></svg>";
    QSvgRenderer(QString(svg).replace("currentColor", colour.name()).toUtf8()).render(&painter, area);
}

QIcon icon(Icon which) {
    return QIcon(new LineIconEngine(which));
}

QToolButton* iconButton(Icon which, const QString& name, QWidget* parent, int size) {
    auto* button = new QToolButton(parent);
    button->setIcon(icon(which));
    button->setIconSize(QSize(size, size) * 0.72);
    button->setFixedSize(size, size);
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

}  // namespace credence
