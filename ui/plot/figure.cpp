#include "ui/plot/figure.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "core/base/error.h"
#include "ui/plot/page_layout.h"
#include "ui/plot/panel_painter.h"
#include "ui/plot/raster_canvas.h"

namespace credence {
namespace {

constexpr int layoutDpi = 96;
constexpr int maxSide = 16384;

/// There a hidden layer has no legend entry either.
Panel onPaper(Panel panel) {
    std::erase_if(panel.marks, [&](const Mark& mark) { return !panel.shows(mark); });
    return panel;
}

void paintPage(Canvas& canvas, const Figure& figure) {
    QPainter& painter = canvas.painter();
    setPlotRenderHints(painter);
    painter.fillRect(QRectF({0, 0}, figure.size), figure.theme->paper);
    // Fonts come in whole pixels, so an exact size of type is a magnified page.
    const double magnification = figure.labelSize.value_or(plainLabelSize) / plainLabelSize;
    painter.scale(magnification, magnification);
    const std::vector<PanelPlace> places = layOutPage(figure.panels, (figure.size / magnification).toSize(),
                                                      *figure.theme, {.fixed = figure.labelSize.has_value()});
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
        painter.translate(places[i].area.topLeft());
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
    if (std::max(size.width(), size.height()) * pixelRatio > maxSide + 0.5) {
        throw InputError("The limit of a picture is 16,384 pixels a side.");
    }
    if (std::min(size.width(), size.height()) < 90) {
        throw InputError("The picture is too small for its labels: give it at least 2.5 cm a side.");
    }
    if (labelSize && std::min(size.width(), size.height()) < 9 * *labelSize) {
        throw InputError("The type is too large for the picture: lower the font size, or raise the size.");
    }
}

QImage Figure::image() const {
    checkSize();
    QImage result((size * pixelRatio).toSize(), QImage::Format_RGB32);
    if (result.isNull()) {
        throw InputError("There is not enough memory for a picture of that size.");
    }
    result.fill(theme->paper);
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
    Canvas canvas(painter);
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
