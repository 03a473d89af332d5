#include "ui/plot/figure.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/typesetting.h"
#include "core/page/label_painter.h"
#include "core/page/page_layout.h"
#include "core/page/panel_painter.h"
#include "ui/plot/raster_canvas.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

namespace credence {
namespace {

constexpr int layoutDpi = 96;
constexpr int maxSide = 16384;
/// In layout pixels, of axis labels whose smaller kin are 7 points.
constexpr double leastPrintSize = 9.9;

/// Fonts come in whole pixels, so an exact size of type is a magnified page.
double magnificationOf(const Figure& figure) {
    return figure.labelSize.value_or(plainLabelSize) / plainLabelSize;
}

std::vector<PanelPlace> placesOf(const Figure& figure) {
    PlotStyle plain = plainStyle(*figure.theme);
    plain.pixelsPerPoint /= magnificationOf(figure);
    plain.mathsScale = figure.font == serifFont ? 1 : plain.mathsScale;
    return layOutPage(figure.panels, fromQt((figure.size / magnificationOf(figure)).toSize()), plain,
                      {.fixed = figure.labelSize.has_value(),
                       .least = figure.labelSize ? std::min(1.0, leastPrintSize / *figure.labelSize) : 0});
}

/// Why some of the panel's text cannot be drawn; empty if all can.
std::string undrawable(const Panel& panel) {
    const QFontMetrics font(typeface(plainLabelSize));
    const std::vector<std::string> ticks = transformed(concatenated(panel.x.ticks, panel.y.ticks), &Tick::label);
    for (const std::string& label : concatenated(labelsOf(panel), ticks)) {
        for (const TextRun& run : runsOf(label)) {
            if (run.isMaths && !mathsOutlinesOf(run.text)->fault.empty()) {
                return fmt::format("{} shows in plain letters. {}", inQuotes(run.text),
                                   mathsOutlinesOf(run.text)->fault);
            }
            for (const char32_t letter : QString::fromStdString(run.isMaths ? "" : run.text).toStdU32String()) {
                if (QChar::isPrint(letter) && !font.inFontUcs4(letter)) {
                    return fmt::format(
                        "No installed font has all the letters of {}, so some show as boxes. The first is U+{:04X}.",
                        inQuotes(run.text), static_cast<std::uint32_t>(letter));
                }
            }
        }
    }
    return {};
}

void paintPage(QtCanvas& canvas, const Figure& figure) {
    const TypefaceScope family(figure.font);
    QPainter& painter = canvas.painter();

    painter.fillRect(QRectF({0, 0}, figure.size), toQt(figure.theme->paper));
    painter.scale(magnificationOf(figure), magnificationOf(figure));
    const std::vector<PanelPlace> places = placesOf(figure);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Panel panel = figure.panels[i].onPaper();
        const PlotStyle& style = places[i].style;
        int legendRows = 0;
        for (const Panel& other : figure.otherFrames) {
            if (other.name == panel.name) {
                legendRows =
                    std::max(legendRows, PanelLayout(other.onPaper(), places[i].area.size(), style).legendRows);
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
             "The limit of an image is 16,384 pixels a side.", ErrorCode::PastLimit);
    refuseIf(std::min(size.width(), size.height()) < 90,
             "The image is too small for its labels: give it at least 2.5 cm a side.");
    refuseIf(labelSize && std::min(size.width(), size.height()) < 9 * *labelSize,
             "The type is too large for the image: lower the font size, or raise the size.");
}

std::vector<std::string> Figure::warnings(bool inPixels) const {
    constexpr double leastPixels = 7;
    constexpr double leastPoints = 5;
    const TypefaceScope family(font);
    std::vector<std::string> found;
    if (!QFontDatabase::hasFamily(typeface(plainLabelSize).family())) {
        found.emplace_back("The font Inter is not installed, so another stands in for it. Install Inter.");
    }
    const std::vector<PanelPlace> places = placesOf(*this);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const PlotStyle& style = places[i].style;
        const double type = style.smallFont().pixelSize * magnificationOf(*this);
        const Rect plot = PanelLayout(panels[i].onPaper(), places[i].area.size(), style).map.area;
        if (type * 72 / layoutDpi < leastPoints || (inPixels && type * pixelRatio < leastPixels)) {
            appendOnce<std::string>(found, "Some text is too small to read. Raise --font-size or --dpi.");
        }
        if (!panels[i].isKey && std::min(plot.width, plot.height) < 3 * style.lineHeight()) {
            appendOnce<std::string>(
                found,
                "The labels leave a plot too small to read. Raise --size, lower --font-size, or choose one --panel.");
        }
        if (const std::string fault = undrawable(panels[i]); !fault.empty()) {
            appendOnce(found, fault);
        }
    }
    return found;
}

QImage Figure::image() const {
    checkSize();
    QImage result((size * pixelRatio).toSize(), QImage::Format_RGB32);
    refuseIf(result.isNull(), "There is not enough memory for an image of that size.");
    result.fill(toQt(theme->paper));
    {
        QPainter painter(&result);
        painter.scale(pixelRatio, pixelRatio);
        RasterCanvas::paint(painter, result, [&](RasterCanvas& canvas) { paintPage(canvas, *this); });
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
    // XML has no way to write these characters, and Qt passes them through.
    static const QRegularExpression forbidden(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
    return QString::fromUtf8(buffer.data()).replace(forbidden, " ").toUtf8();
}

void Figure::prepare(QPdfWriter& writer) const {
    writer.setCreator("Credence");
    writer.setResolution(layoutDpi);
    writer.setPageSize(QPageSize(size * 72 / layoutDpi, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
}

QByteArray Figure::pdf() const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    prepare(writer);
    paintVectors(writer, *this);
    return buffer.data();
}

}  // namespace credence
