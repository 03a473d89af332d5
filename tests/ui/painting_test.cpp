#include <QSvgRenderer>

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/page/page_layout.h"
#include "core/page/point_density.h"
#include "support/checks.h"
#include "ui/plot/figure.h"
#include "ui/plot/raster_canvas.h"
#include "ui/style/to_qt.h"
#include "ui/style/typeface.h"

using namespace credence;

namespace {

QImage painted(QSize size, const std::function<void(QPainter&, QImage&)>& paint) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter, image);
    return image;
}

/// The share of pixels whose grey differs clearly.
double difference(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            count += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 45 ? 1 : 0;
        }
    }
    return static_cast<double>(count) / (a.width() * a.height());
}

}  // namespace

class PaintingTest : public Test {
    Q_OBJECT

private slots:
    void theFastCanvasMatchesQPainter() {
        Polyline top;
        Polyline bottom;
        for (int x = -10; x < 320; x += 2) {
            top.push_back({1.0 * x, 60 + 70 * std::sin(x / 15.0)});
            bottom.push_back({1.0 * x, 170 + 25 * std::cos(x / 9.0)});
        }
        const auto scene = [&](QtCanvas& canvas) {
            canvas.painter().scale(1.5, 1.5);
            canvas.fillBetween(top, bottom, {10, 10, 280, 180}, withAlpha(Colour(), 0.35));
            canvas.stroke(clipLine(top, {10, 10, 280, 180}), {Colour(), 3});
            canvas.stroke({Polyline{{20, 100}, {280, 130}}}, {Colour(), 2, {4, 3}});
            canvas.fillDisc({150.3, 140.6}, 9, Colour());
        };
        const QImage fast =
            painted({450, 300}, [&](QPainter& painter, QImage& image) { RasterCanvas::paint(painter, image, scene); });
        const QImage slow = painted({450, 300}, [&](QPainter& painter, QImage& /*image*/) {
            QtCanvas canvas(painter);
            scene(canvas);
        });
        QVERIFY(difference(fast, slow) < 0.001);
    }

    void aCrowdIsShadedByItsDensityAndALonePointStillShows() {
        Points crowd{{0.905}, {0.905}};
        for (int i = 0; i < 20'000; ++i) {
            // The left part has three times as many points as the part beside it.
            addPoint(crowd, (i % 4 == 0 ? 0.3 : 0) + 0.3 * std::fmod(i * 0.7548776662, 1),
                     0.5 * std::fmod(i * 0.5698402910, 1));
        }
        const PlotMap map{.area = {0, 0, 200, 200}};
        const QImage image = painted({200, 200}, [&](QPainter& painter, QImage& /*image*/) {
            QtCanvas canvas(painter);
            QVERIFY(paintAsDensity(canvas, crowd, map, Colour(), 1));
            QVERIFY(!paintAsDensity(canvas, crowd, {.x = {.range = {0, 0.02}}, .area = map.area}, Colour(), 1));
        });
        const auto greyAt = [&](double x, double y) { return qGray(image.pixel(toQt(map.pixel(x, y)).toPoint())); };
        QVERIFY(0 < greyAt(0.15, 0.25) && greyAt(0.15, 0.25) < greyAt(0.45, 0.25) &&
                greyAt(0.45, 0.25) < greyAt(0.905, 0.905));
        QVERIFY(greyAt(0.905, 0.905) < 240 && greyAt(0.8, 0.2) == 255);
    }

    void clippedGeometryStaysInside() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::int16_t, int>>& corners) {
            const Rect area{-3000, -1e6, 9000, 5e6};
            Polyline line;
            for (const auto& [x, y] : corners) {
                line.push_back({1.0 * x, x % 7 == 0 ? NAN : y / 100.0});
            }
            Polylines parts = clipLine(line, area);
            parts.push_back(clipPolygon(line, area));
            for (const Polyline& part : parts) {
                RC_ASSERT(std::ranges::all_of(part, [&](Point point) { return area.grown(0.01).contains(point); }));
            }
        }));
        QVERIFY(clipLine({{-5, 0}, {15, 10}}, {0, 0, 10, 10}).at(0) == (Polyline{{0, 2.5}, {10, 7.5}}));
    }

    void ticksAreFewDistinctAndInRange() {
        QVERIFY(rc::check([](int low, std::uint16_t span, std::int8_t power) {
            const Axis axis{
                .range = Interval{low * std::pow(10.0, power / 2), (low + 1.0 + span) * std::pow(10.0, power / 2)}};
            std::set<std::string> labels;
            for (const Tick& tick : chooseTicks(axis, 6)) {
                RC_ASSERT(axis.range.padded(1e-4).contains(tick.value) && labels.insert(tick.label).second);
            }
            RC_ASSERT(labels.size() >= 2U && labels.size() <= 16U);
        }));
    }

    void noLabelIsCutByTheRightEdge() {
        for (const double end : {1.0, 2000.0, 80000.0, 2.5e-7, 4e40}) {
            const Figure figure{
                .panels = {{.x = {.range = {0, end}}}}, .theme = &findTheme("light"), .size = {640, 300}};
            const QImage edge = figure.image().copy(639, 0, 1, 300);
            QCOMPARE(difference(edge, painted(edge.size(), [](QPainter& /*painter*/, QImage& /*image*/) {})), 0);
        }
    }

    void everyPanelRendersToEveryFormat() {
        for (const Lab* lab : allLabs()) {
            for (Panel panel : reportOf(withAllPanels(quick(newScene(*lab)))).panels) {
                const Figure figure{.panels = {panel}, .theme = &findTheme("light"), .size = {640, 420}};
                const QImage image = figure.image();
                const QImage fromSvg = painted(image.size(), [&](QPainter& painter, QImage& /*image*/) {
                    QSvgRenderer(figure.svg()).render(&painter);
                });
                panel.marks.clear();
                panel.table.clear();
                const Figure bare{.panels = {panel}, .theme = figure.theme, .size = figure.size};
                const QByteArray name = QByteArray::fromStdString(lab->name + " " + panel.name);
                QVERIFY2(difference(image, bare.image()) > 0.001, name);
                QVERIFY2(difference(image, fromSvg) < 0.02, name);
                QVERIFY2(figure.pdf().size() > bare.pdf().size(), name);
            }
        }
    }

    void wildValuesStayInsideThePlot() {
        const Numbers x{0, 0.2, 0.4, 0.6, 0.8, 1};
        const Numbers y{0.5, 1e300, NAN, -HUGE_VAL, 0.5, 1e8};
        Figure figure{.panels = {{.name = "wild", .title = "Wild"}}, .theme = &findTheme("light"), .size = {400, 300}};
        const QImage bare = figure.image();
        figure.panels[0].marks = {{.shape = Curve{x, y, Stroke::Dashed}},
                                  {.shape = Band{x, Numbers(6, -1e200), y}},
                                  {.shape = Points{x, y}},
                                  {.shape = Region{x, y}}};
        QVERIFY(difference(figure.image(), bare) > 0.01);
        QCOMPARE(figure.image().copy(0, 0, 400, 20), bare.copy(0, 0, 400, 20));
        QVERIFY(!figure.svg().contains("nan") && !figure.svg().contains("e+"));
    }

    void panelsTileThePage() {
        for (const Lab* lab : allLabs()) {
            for (const QSize size : {QSize(750, 560), QSize(1430, 880)}) {
                QRegion covered;
                for (const PanelPlace& place : layOutPage(reportOf(withAllPanels(quick(newScene(*lab)))).panels,
                                                          fromQt(size), plainStyle(findTheme("light")))) {
                    const QRect area = toQt(place.area).toRect();
                    QVERIFY(!covered.intersects(area) && QRect({0, 0}, size).contains(area));
                    covered += area;
                }
            }
        }
    }

    void thePrintThemeHasNoColour() {
        for (const Lab* lab : allLabs()) {
            QVERIFY(
                Figure({reportOf(quick(newScene(*lab))).panels, &findTheme("print"), {900, 600}}).image().allGray());
        }
    }
};

QTEST_MAIN(PaintingTest)
#include "painting_test.moc"
