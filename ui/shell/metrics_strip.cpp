#include "ui/shell/metrics_strip.h"

#include <QToolTip>

#include "ui/style/typeface.h"

namespace credence {
namespace {

QString valueOf(const Metric& metric) {
    return QString::fromStdString(metric.text());
}

}  // namespace

MetricsStrip::MetricsStrip(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Figures"));
    setMinimumHeight(38);
}

QFont MetricsStrip::labelFont() const {
    return typeface(11 * scale_);
}

QFont MetricsStrip::valueFont() const {
    return typeface(16 * scale_, QFont::Medium);
}

void MetricsStrip::setScale(double scale) {
    scale_ = scale;
    setMinimumHeight(qRound(38 * scale));
    update();
}

void MetricsStrip::setMetrics(std::vector<Metric> metrics) {
    metrics_ = std::move(metrics);
    QStringList spoken;
    for (const Metric& metric : metrics_) {
        spoken << translated(metric.label) + " " + valueOf(metric);
    }
    setAccessibleDescription(spoken.join(", "));
    update();
}

std::vector<QRect> MetricsStrip::cells() const {
    std::vector<QRect> result;
    int used = 0;
    for (const Metric& metric : metrics_) {
        const int needed = 14 + std::max({62, QFontMetrics(labelFont()).horizontalAdvance(translated(metric.label)),
                                          QFontMetrics(valueFont()).horizontalAdvance(valueOf(metric))});
        if (used + needed > width()) {
            break;
        }
        result.emplace_back(used, 0, needed, height());
        used += needed;
    }
    for (QRect& cell : result) {
        cell.translate(width() - used, 0);
    }
    return result;
}

void MetricsStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    auto metric = metrics_.begin();
    for (const QRect& cell : cells()) {
        painter.setFont(labelFont());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(cell.adjusted(0, 1, 0, 0), Qt::AlignRight | Qt::AlignTop, translated(metric->label));
        painter.setFont(valueFont());
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(cell.adjusted(0, 0, 0, -2), Qt::AlignRight | Qt::AlignBottom, valueOf(*metric++));
    }
}

bool MetricsStrip::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    auto metric = metrics_.begin();
    for (const QRect& cell : cells()) {
        if (cell.contains(help->pos())) {
            QToolTip::showText(help->globalPos(), plainTip(translated(metric->help)), this, cell);
        }
        ++metric;
    }
    return true;
}

}  // namespace credence
