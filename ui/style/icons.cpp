#include "ui/style/icons.h"

#include <QIconEngine>
#include <QSvgRenderer>

namespace credence {
namespace {

/// SVG elements on a 20 × 20 grid.
QString drawing(Icon which) {
    static const std::map<Icon, const char*> drawings{
        {Icon::Play, R"(<path d="M6.5 4l9 6-9 6z" fill="currentColor"/>)"},
        {Icon::Pause, R"(<path d="M6 4.5h1.8v11H6zM12.2 4.5H14v11h-1.8z" fill="currentColor"/>)"},
        {Icon::First, R"(<path d="M5 5v10M14.5 5l-6 5 6 5z"/>)"},
        {Icon::Previous, R"(<path d="M12.5 5l-5 5 5 5"/>)"},
        {Icon::Next, R"(<path d="M7.5 5l5 5-5 5"/>)"},
        {Icon::Last, R"(<path d="M15 5v10M5.5 5l6 5-6 5z"/>)"},
        {Icon::Shuffle, R"(<path d="M3 6h2.5l7 8H17M3 14h2.5l7-8H17M15 3.8L17.2 6 15 8.2M15 11.8l2.2 2.2-2.2 2.2"/>)"},
        {Icon::Reset, R"(<path d="M4.5 8A6 6 0 1 1 4.6 12.5M4 3.8V8h4.2"/>)"},
        {Icon::Locked, R"(<path d="M5 9.5h10V16H5z" fill="currentColor"/><path d="M7 9V7a3 3 0 0 1 6 0v2"/>)"},
        {Icon::Unlocked, R"(<path d="M5 9.5h10V16H5zM7 9V6a3 3 0 0 1 5.8-1"/>)"},
        {Icon::Close, R"(<path d="M5.5 5.5l9 9M14.5 5.5l-9 9"/>)"},
        {Icon::Expand, R"(<path d="M12 4h4v4M8 16H4v-4M16 4l-4.5 4.5M4 16l4.5-4.5"/>)"},
        {Icon::Collapse, R"(<path d="M15.5 8.5h-4v-4M4.5 11.5h4v4M16 4l-4.5 4.5M4 16l4.5-4.5"/>)"},
        {Icon::LeftColumn, R"(<rect x="3" y="4" width="14" height="12" rx="2"/><path d="M8 4v12"/>)"},
        {Icon::RightColumn, R"(<rect x="3" y="4" width="14" height="12" rx="2"/><path d="M12 4v12"/>)"},
        {Icon::Pin, R"(<path d="M7 3.5h6M8 3.5V8l-2.5 4h9L12 8V3.5M10 12v5"/>)"},
        {Icon::Export, R"(<path d="M10 12.5V3.5M6.8 6.5L10 3.3l3.2 3.2M4 11.5V16h12v-4.5"/>)"},
        {Icon::Up, R"(<path d="M6 12l4-4 4 4"/>)"},
        {Icon::Down, R"(<path d="M6 8l4 4 4-4"/>)"},
        {Icon::Right, R"(<path d="M8 6l4 4-4 4"/>)"},
        {Icon::Tick, R"(<path d="M5.5 10.5l3 3 6-7" stroke-width="2.2"/>)"},
        {Icon::App,
         R"(<rect width="20" height="20" rx="4" fill="#0072b2" stroke="none"/><path d="M3 15c4.5 0 4.5-10 7-10s2.5 10 7 10" stroke="#fff"/>)"},
    };
    return drawings.at(which);
}

class LineIconEngine final : public QIconEngine {
public:
    explicit LineIconEngine(Icon which) : which_(which) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const QPalette palette = QApplication::palette();
        paintIcon(*painter, which_, rect,
                  mode == QIcon::Disabled
                      ? palette.color(QPalette::Mid)
                      : palette.color(state == QIcon::On ? QPalette::Highlight : QPalette::PlaceholderText));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

    QIconEngine* clone() const override { return new LineIconEngine(which_); }

private:
    Icon which_;
};

}  // namespace

void paintIcon(QPainter& painter, Icon which, const QRectF& area, const QColor& colour) {
    const QString svg =
        R"(<svg viewBox="0 0 20 20"><g fill="none" stroke="currentColor" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">)" +
        drawing(which) + "</g></svg>";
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
