#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>

#include "ui/plot/qt_canvas.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

/// The chart's axes run from 0 to 1 and get their ticks ready-made: QValueAxis can hang on extreme ranges, and prints
/// "-0.00".
QCategoryAxis* makeAxis(const Axis& axis, const std::vector<Tick>& ticks, bool numbered, const PanelLayout& layout,
                        const PlotStyle& style) {
    auto* made = new QCategoryAxis;
    made->setRange(0, 1);
    made->setStartValue(-1);
    made->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    for (const Tick& tick : ticks) {
        // A dark tick must not touch its number.
        const char* gap = &axis == &layout.map.y && !layout.frame.empty() ? "&nbsp;" : "";
        made->append(QString::fromStdString(tick.label).toHtmlEscaped() + gap,
                     std::clamp(axis.fractionOf(tick.value), 1e-6, 1 - 1e-6));
    }
    made->setTruncateLabels(false);
    made->setLabelsVisible(numbered);
    made->setLabelsFont(typeface(style.smallFont()));
    made->setLabelsBrush(toQt(layout.frame.empty() ? style.theme->muted : style.theme->ink));
    made->setLinePen(QPen(toQt(layout.frameColour(*style.theme)), layout.frame.empty() ? 1 : inkedFrameWidth));
    made->setLineVisible(layout.frame != "none");
    made->setGridLineVisible(layout.hasGrid);
    made->setGridLinePen(QPen(toQt(style.theme->grid), 1));
    return made;
}

}  // namespace

void paintAxes(QPainter& painter, const PanelLayout& layout, const PlotStyle& style) {
    QGraphicsScene scene;
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->addAxis(makeAxis(layout.map.x, layout.xTicks, style.numbersX, layout, style), Qt::AlignBottom);
    QCategoryAxis* upright = makeAxis(layout.map.y, layout.yTicks, style.numbersY, layout, style);
    // Qt hides an x label that reaches left of the y axis's own room, so an axis without numbers gets a blank title.
    upright->setTitleText(style.numbersY ? "" : "&nbsp;");
    upright->setTitleBrush(Qt::transparent);
    chart->addAxis(upright, Qt::AlignLeft);
    // Qt 6.4's setPlotArea leaves the axes behind, so the chart is sized until its own plot area is the one wanted.
    chart->setMargins({40, 40, 40, 40});
    const QRectF area = toQt(layout.map.area);
    const QSizeF size(layout.size.width, layout.size.height);
    chart->resize(size + QSizeF(400, 400));
    chart->layout()->activate();
    for (int pass = 0; pass < 3 && chart->plotArea().size() != area.size(); ++pass) {
        chart->resize(chart->size() + area.size() - chart->plotArea().size());
        chart->layout()->activate();
    }
    const QRectF panel(chart->plotArea().topLeft() - area.topLeft(), size);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, !layout.frame.empty());
    scene.render(&painter, QRectF({0, 0}, size), panel);
    painter.restore();
}

}  // namespace credence
