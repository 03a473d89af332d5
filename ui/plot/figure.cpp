#include "ui/plot/figure.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "core/page/page_layout.h"
#include "core/page/panel_painter.h"
#include "ui/plot/raster_canvas.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

constexpr int layoutDpi = 96;
constexpr int maxSide = 16384;

/// There a hidden layer has no legend entry either.
Panel onPaper(Panel panel) {
    std::erase_if(panel.marks, [&](const Mark& mark) { return !panel.shows(mark); });
    return panel;
}

void paintPage(QtCanvas& canvas, const Figure& figure) {
    QPainter& painter = canvas.painter();

    painter.fillRect(QRectF({0, 0}, figure.size), toQt(figure.theme->paper));
    // Fonts come in whole pixels, so an exact size of type is a magnified page.
    const double magnification = figure.labelSize.value_or(plainLabelSize) / plainLabelSize;
    painter.scale(magnification, magnification);
    const std::vector<PanelPlace> places =
        layOutPage(figure.panels, fromQt((figure.size / magnification).toSize()), plainStyle(*figure.theme),
                   {.fixed = figure.labelSize.has_value()});
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Panel panel = onPaper(figure.panels[i]);
        const PlotStyle& style = places[i].style;
        int legendRows = 0;
        for (const Panel& other : figure.otherFrames) {
            if (other.name == panel.name) {
                legendRows = std::max(legendRows, PanelLayout(onPaper(other), places[i].area.size(), style).legendRows);
            }
        }
        const PanelLayout layout(panel, places[i].area.size(), style, legendRows);
        painter.save();
        painter.translate(toQt(places[i].area.topLeft()));
        paintBackdrop(canvas, panel, layout, style);
        paintContent(canvas, panel, layout, style);
        painter.restore();
    }
}

void paintVectors(QPaintDevice& device, const Figure& figure) {
    figure.checkSize();
    QPainter painter(&device);
    figure.paint(painter);
}

}  // namespace

void Figure::checkSize() const {
    refuseIf(std::max(size.width(), size.height()) * pixelRatio > maxSide + 0.5,
             "The limit of a picture is 16,384 pixels a side.");
    refuseIf(std::min(size.width(), size.height()) < 90,
             "The picture is too small for its labels: give it at least 2.5 cm a side.");
    refuseIf(labelSize && std::min(size.width(), size.height()) < 9 * *labelSize,
             "The type is too large for the picture: lower the font size, or raise the size.");
}

QImage Figure::image() const {
    checkSize();
    QImage result((size * pixelRatio).toSize(), QImage::Format_RGB32);
    refuseIf(result.isNull(), "There is not enough memory for a picture of that size.");
    result.fill(toQt(theme->paper));
    {
        QPainter painter(&result);
        painter.scale(pixelRatio, pixelRatio);
        RasterCanvas canvas(painter, result);
        paintPage(canvas, *this);
    }
    const int dotsPerMetre = qRound(layoutDpi * pixelRatio / 0.0254);
    result.setDotsPerMeterX(dotsPerMetre);
    result.setDotsPerMeterY(dotsPerMetre);
    return result;
}

void Figure::paint(QPainter& painter) const {
    painter.save();
    painter.setRenderHint(QPainter::LosslessImageRendering);
    QtCanvas canvas(painter);
    paintPage(canvas, *this);
    painter.restore();
}

QByteArray Figure::svg() const {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(layoutDpi);
    generator.setSize(size.toSize());
    generator.setViewBox(QRectF({0, 0}, size));
    // Qt 6.4 does not escape these two, so they hold no text of the user's.
    generator.setTitle("Credence figure");
    generator.setDescription("Made with Credence");
    paintVectors(generator, *this);
    return buffer.data();
}

QByteArray Figure::pdf() const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Credence");
    writer.setResolution(layoutDpi);
    writer.setPageSize(QPageSize(size * 72 / layoutDpi, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintVectors(writer, *this);
    return buffer.data();
}

}  // namespace credence
