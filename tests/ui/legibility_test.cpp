// No text of any lab is cut off, covers other text, or is too small. CREDENCE_SHOTS names a folder for screenshots.

#include "core/engine/editing.h"
#include "core/engine/figure_options.h"
#include "core/page/page_layout.h"
#include "core/page/panel_painter.h"
#include "support/checks.h"
#include "support/window_driver.h"
#include "ui/style/typeface.h"

using namespace credence;

namespace {

/// Paints nothing, and checks where each text would go.
class TextChecker final : public Canvas {
public:
    TextChecker(Faults& faults, std::string place, Size size, const PlotStyle& style)
        : faults_(faults), place_(std::move(place)), panel_{0, 0, size.width, size.height}, style_(style) {}

    void text(const Rect& area, const std::string& words, const TextStyle& look) override {
        if (trimmed(words).empty()) {
            return;
        }
        const double length = style_.textWidth(look.font, words);
        const double room = look.upwards ? area.height : area.width;
        const double lead = (room - length) * static_cast<int>(look.align) / 2;
        const double height = 0.8 * look.font.pixelSize;
        const Rect ink = look.upwards
                             ? Rect{area.centre().x - height / 2, area.bottom() - lead - length, height, length}
                             : Rect{area.left + lead, area.centre().y - height / 2, length, height};
        const std::string name = place_ + inQuotes(words);
        const Rect whole = panel_.grown(1);
        faults_.expect(
            length <= room + 1 && whole.contains(ink.topLeft()) && whole.contains({ink.right(), ink.bottom()}),
            name + " is cut off");
        faults_.expect(std::round(look.font.pixelSize) >= leastTypeSize, name + " is too small");
        for (const auto& [other, otherInk] : drawn_) {
            faults_.expect(!ink.grown(-0.5).overlaps(otherInk), name + " covers " + inQuotes(other));
        }
        drawn_.emplace_back(words, ink);
    }

    void axes(const PanelLayout& layout, const PlotStyle& style) override {
        const Rect plot = layout.map.area;
        const double line = style.lineHeight();
        for (const Tick& tick : style.numbersX ? layout.xTicks : std::vector<Tick>{}) {
            text({layout.map.pixelX(tick.value) - 500, plot.bottom() + 4, 1000, line}, tick.label,
                 {.font = style.smallFont(), .align = TextStyle::Align::Centre});
        }
        for (const Tick& tick : style.numbersY ? layout.yTicks : std::vector<Tick>{}) {
            text({plot.left - 1007, layout.map.pixelY(tick.value) - line / 2, 1000, line}, tick.label,
                 {.font = style.smallFont(), .align = TextStyle::Align::Right});
        }
        faults_.expect(std::min(plot.width, plot.height) >= 40, place_ + "the plot is too small");
    }

    bool hasDrawn(const std::string& words) const {
        return std::ranges::any_of(drawn_, [&](const auto& each) { return each.first == words; });
    }

    void stroke(const Polylines& /*lines*/, const LineStyle& /*style*/) override {}
    void fill(const Polyline& /*polygon*/, Colour /*colour*/) override {}
    void fillContours(const Polylines& /*contours*/, Colour /*colour*/) override {}
    void fillDisc(Point /*centre*/, double /*radius*/, Colour /*colour*/) override {}
    void frame(const Rect& /*area*/, Colour /*colour*/) override {}
    void bitmap(const Rect& /*area*/, const Bitmap& /*image*/, const std::optional<Rect>& /*part*/) override {}
    void picture(const Rect& /*area*/, const Pixels& /*pixels*/, bool /*grey*/) override {}

private:
    Faults& faults_;
    std::string place_;
    Rect panel_;
    const PlotStyle& style_;
    std::vector<std::pair<std::string, Rect>> drawn_;
};

void checkPanels(Faults& faults, const std::string& place, const std::vector<Panel>& panels,
                 const std::vector<PanelPlace>& places) {
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const auto& [area, style] = places.at(i);
        const PanelLayout layout(panels[i], area.size(), style);
        TextChecker checker(faults, place + ", " + panels[i].name + ": ", area.size(), style);
        paintBackdrop(checker, panels[i], layout, style);
        paintContent(checker, panels[i], layout, style, -1, 10);
        faults.expect(panels[i].readout.empty() || checker.hasDrawn(panels[i].readout),
                      place + ": " + inQuotes(panels[i].readout) + " is left out");
    }
}

void checkControls(Faults& faults, const std::string& place, const QWidget& window) {
    for (const QComboBox* menu : window.findChildren<QComboBox*>()) {
        QStyleOptionComboBox option;
        option.initFrom(menu);
        const int room =
            menu->style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, menu).width();
        for (int i = 0; menu->isVisible() && i < menu->count(); ++i) {
            faults.expect(menu->fontMetrics().horizontalAdvance(menu->itemText(i)) <= room,
                          place + ": the choice " + inQuotes(menu->itemText(i).toStdString()) + " is cut off");
        }
    }
    for (const QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
        const bool hasText = button->isVisible() && !button->text().isEmpty() && button->icon().isNull();
        faults.expect(!hasText || button->fontMetrics().horizontalAdvance(button->text()) <= button->width(),
                      place + ": the button " + inQuotes(button->text().toStdString()) + " is cut off");
    }
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        faults.expect(!label->isVisible() || label->wordWrap() || label->width() >= label->sizeHint().width(),
                      place + ": the label " + inQuotes(label->text().toStdString()) + " is cut off");
    }
}

}  // namespace

class LegibilityTest : public Test {
    Q_OBJECT

private slots:
    void everyLabIsLegibleOnALaptopAndAPhone() {
        const ScratchHome home;
        const PlotStyle plain = plainStyle(allThemes().front());
        const QString shots = qEnvironmentVariable("CREDENCE_SHOTS");
        Faults faults;
        for (const Lab* lab : allLabs()) {
            for (const bool showsAll : {false, true}) {
                const Scene scene = shots.isEmpty() || showsAll ? quick(newScene(*lab)) : newScene(*lab);
                WindowDriver ui(quick(scene));
                ui.window.live().setPace(HUGE_VAL);
                ui.window.document().open(showsAll ? withAllPanels(scene) : scene);
                ui.settle();
                const std::vector<Panel> panels = ui.report().panels;
                for (const int width : {1366, 1024}) {
                    ui.window.resize(width, 768);
                    ui.window.grab();  // delivers every pending resize
                    QCoreApplication::processEvents();
                    const std::string place = fmt::format("{} at {}", lab->name, width);
                    checkPanels(faults, place, panels,
                                layOutScreen(panels, fromQt(ui.window.page().plots().size()), plain, 1));
                    checkControls(faults, lab->name, ui.window);
                    if (!shots.isEmpty()) {
                        ui.window.grab().save(QString("%1/%2-%3%4.png")
                                                  .arg(shots, lab->name.c_str())
                                                  .arg(width)
                                                  .arg(showsAll ? "-all" : ""));
                    }
                }
                checkPanels(faults, lab->name + " on a phone", panels, layOutColumn(panels, {360, 560}, plain));
            }
        }
        QVERIFY(faults.none());
    }

    void smallMultiplesAreEqualAndAnAcquisitionLinesUpWithItsFit() {
        const auto plotsOf = [](const Scene& scene) {
            const std::vector<Panel> panels = reportOf(scene).panels;
            const std::vector<PanelPlace> places = layOutPage(panels, {901, 617}, plainStyle(allThemes().front()));
            std::vector<Rect> plots;
            for (std::size_t i = 0; i < panels.size() && !panels[i].isKey; ++i) {
                plots.push_back(PanelLayout(panels[i], places[i].area.size(), places[i].style)
                                    .map.area.translated(places[i].area.left, places[i].area.top));
            }
            return plots;
        };
        Scene multiples = sceneOf("gp");
        multiples = edited(
            multiples, SetView{withFigureTexts(multiples, {{"across", "seen=1,3,20"}, {"down", "noise_sd=0.1,0.5"}})});
        const std::vector<Rect> cells = plotsOf(multiples);
        QCOMPARE(std::ranges::count(cells, cells.front().size(), &Rect::size), 6);
        for (const char* lab : {"bayesopt", "active"}) {
            const std::vector<Rect> plots = plotsOf(quick(sceneOf(lab)));
            QVERIFY(plots[0].left == plots[1].left && plots[0].width == plots[1].width &&
                    plots[0].bottom() < plots[1].top);
        }
    }

    void panelsThatDoNotFitScrollWithTheWheel() {
        const ScratchHome home;
        WindowDriver ui(withAllPanels(sceneOf("glm", {{"inference", "laplace"}})), {1024, 768});
        const Scene before = ui.scene();
        const int top = ui.panel("summary")->y();
        QVERIFY(top > ui.window.page().plots().height());
        QWheelEvent wheel({100, 100}, {100, 100}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(ui.panel("coefficients"), &wheel);
        QVERIFY(ui.panel("summary")->y() < top && ui.scene() == before);
    }
};

QTEST_MAIN(LegibilityTest)
#include "core/engine/figure_options.h"
#include "legibility_test.moc"
