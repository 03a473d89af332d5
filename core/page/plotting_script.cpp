#include <fmt/ranges.h>

#include "core/page/page_layout.h"
#include "core/page/panel_layout.h"
#include "core/page/python_script.h"

namespace credence {
namespace {

std::string hexOf(Colour colour) {
    return fmt::format("\"#{:06x}\"", colour.rgb);
}

/// Writes the calls for one panel after another, and gathers their numbers, each list once.
class PlotWriter {
public:
    explicit PlotWriter(const PythonFormulas& formulas) : formulas_(formulas) {}

    void add(const Panel& panel, std::size_t index) {
        calls += fmt::format("\n    ax = axes[{}]\n", index);
        labelled_.clear();
        look_ = &panel.look;
        if (panel.x.logarithmic || panel.y.logarithmic) {
            line(fmt::format(R"(ax.set(xscale="{}", yscale="{}"))", panel.x.logarithmic ? "log" : "linear",
                             panel.y.logarithmic ? "log" : "linear"));
        }
        for (const Mark& mark : panel.marks) {
            mark_ = &mark;
            const auto formula = formulas_.byLayer.find(panel.name + "/" + mark.layer);
            formula_ = formula == formulas_.byLayer.end() ? "" : formula->second;
            std::visit([this](const auto& shape) { (*this)(shape); }, mark.shape);
        }
        if (!panel.table.empty()) {
            const auto rows = transformed(panel.table, [](const std::vector<std::string>& row) {
                return "[" + joined(transformed(row, pythonLabel), ", ") + "]";
            });
            line(fmt::format(R"(ax.table([{}], loc="center", edges="horizontal"))", joined(rows, ",\n        ")));
        }
        line(fmt::format("ax.set_title({}, loc=\"left\", fontsize=\"medium\")", pythonLabel(panel.title)));
        axis('x', panel.x, panel.hasAxes);
        axis('y', panel.y, panel.hasAxes);
        applyLook();
        if (panel.square) {
            line(fmt::format("ax.set_box_aspect({:.4g})", 1 / panel.aspect));
        }
        if (!panel.hasAxes) {
            line("ax.set_axis_off()");
        }
        if (!labelled_.empty() && panel.legend != "none") {
            line(panel.isKey ? R"(ax.legend(loc="center", ncol=3, frameon=False))" : R"(ax.legend(fontsize="small"))");
        }
    }

    void operator()(const Curve& curve) {
        draw(fmt::format("plot({}, {}", formula_.empty() ? list(curve.x) + ", " + list(curve.y) : computed(curve.x, ""),
                         lineLook(curve.stroke, curve.thickness)));
    }
    void operator()(const Rule& rule) {
        draw(fmt::format("axvline({}, {}", std::isnan(rule.x) ? "np.nan" : fmt::format("{}", rule.x),
                         lineLook(rule.stroke, 1)));
    }
    void operator()(const Band& band) {
        draw(fmt::format(
            "fill_between({}, lw=0, color={}",
            formula_.empty() ? joined({list(band.x), list(band.low), list(band.high)}, ", ") : computed(band.x, "*"),
            hexOf(markTheme().bandFill(mark_->role))));
    }
    void operator()(const Region& region) {
        draw(fmt::format("{}, lw=0, alpha=0.19, color={}",
                         formula_.empty() ? "fill(" + list(region.x) + ", " + list(region.y)
                                          : "fill_between(" + computed(region.x, ""),
                         colour()));
    }
    void operator()(const Bars& bars) {
        const std::string x = list(bars.x);
        line("low, high = " + (formula_.empty() ? list(bars.low) + ", " + list(bars.high) : formula_ + "(" + x + ")"));
        draw(fmt::format("bar({}, high - low, {:.6g}, low, alpha=0.6, color={}", x, bars.width, colour()));
    }
    void operator()(const Points& points) {
        constexpr std::array markers{R"("o")", R"("o", mfc="none")", R"("|")", R"("D")", R"("^")", R"("s")", R"("x")"};
        const double usualSize = points.x.size() > 300 ? 1.5 : 4;
        const double dotSize = look_->markerSize > 0 ? look_->markerSize : usualSize;
        const double size = points.size * (points.glyph == Glyph::Ring || points.glyph == Glyph::Tick ? 9 : dotSize);
        const std::string x = list(points.x);
        draw(fmt::format("plot({}, {}, {}, ms={:.3g}, color={}", x,
                         formula_.empty() ? list(points.y) : formula_ + "(" + x + ")",
                         markers.at(static_cast<std::size_t>(points.glyph)), size, colour()));
    }
    void operator()(const Label& label) {
        if (std::isfinite(label.x + label.y)) {
            line(fmt::format(R"(ax.text({:.9g}, {:.9g}, {}, ha="{}", va="center", fontsize="small", color={}))",
                             label.x, label.y, pythonLabel(label.text), label.centred ? "center" : "left", colour()));
        }
    }
    void operator()(const Field& field) {
        const std::string ends =
            fmt::format("{}\"white\", {}", field.diverging ? hexOf(theme_.line(Role::Truth)) + ", " : "", colour());
        const double reach = std::max(field.scale.high, -field.scale.low);
        const Interval scale = field.diverging ? around(0, reach) : field.scale;
        const std::string values =
            formula_.empty() ? fmt::format("{}.reshape(-1, {})", list(field.values), field.columns)
                             : fmt::format("{}(*np.meshgrid(np.linspace({}, {}), np.linspace({}, {})))", formula_,
                                           endsOf(field.x), field.columns, endsOf(field.y), field.rows());
        drawsHeatMap = true;
        line(fmt::format("heat_map(ax, {}, ({}), ({}), ({}), [{}], {})", values, endsOf(field.x), endsOf(field.y),
                         endsOf(scale), field.tint ? fmt::format("to_rgba({0}, 0), to_rgba({0}, 0.5)", colour()) : ends,
                         field.tint || std::ranges::all_of(field.values, [](double value) { return std::isnan(value); })
                             ? "False"
                             : "True"));
    }
    void operator()(const Picture& picture) {
        line(fmt::format(R"(ax.imshow({}.reshape(-1, {}, 3) / 255, extent=({}, {}), aspect="auto"))",
                         list({picture.pixels.rgb.begin(), picture.pixels.rgb.end()}), picture.pixels.width,
                         endsOf(picture.x), endsOf(picture.y)));
    }

    std::string calls;
    bool drawsHeatMap = false;
    std::string numbers;

private:
    static std::string endsOf(Interval range) { return fmt::format("{:.12g}, {:.12g}", range.low, range.high); }
    /// With the colour that the author has given the layer, if any.
    Theme markTheme() const {
        Theme theme = theme_;
        if (look_->colours.contains(mark_->layer)) {
            theme.roles.at(static_cast<std::size_t>(mark_->role)) = Colour(look_->colours.at(mark_->layer));
        }
        return theme;
    }

    std::string colour() const { return hexOf(markTheme().line(mark_->role)); }

    void applyLook() {
        if (look_->grid.value_or(false)) {
            line("ax.grid(alpha=0.3)");
        }
        if (look_->frame == "axes" || look_->frame == "none") {
            line(look_->frame == "none" ? "ax.spines[:].set_visible(False)"
                                        : R"(ax.spines[["top", "right"]].set_visible(False))");
        }
        if (look_->hidesXTicks) {
            line("ax.set_xticks([])");
        }
        if (look_->hidesYTicks) {
            line("ax.set_yticks([])");
        }
    }
    void line(const std::string& text) { calls += "    " + text + "\n"; }

    /// The arguments that draw the formula over the same range. `spread` unpacks its result.
    std::string computed(const Numbers& x, const char* spread) {
        line(fmt::format("at = np.linspace({}, 401)", endsOf(extentOf(x))));
        return fmt::format("at, {}{}(at)", spread, formula_);
    }

    std::string lineLook(Stroke stroke, double thickness) const {
        constexpr std::array widths{2.0, 1.0, 0.8, 1.3, 1.6, 3.0};
        constexpr std::array others{"", "", ", alpha=0.5", ", ls=\"--\"", ", ls=\":\"", ", alpha=0.22"};
        const auto kind = static_cast<std::size_t>(stroke);
        std::string pattern = others.at(kind);
        if (const auto dashes = look_->dashes.find(mark_->layer); dashes != look_->dashes.end()) {
            pattern = dashes->second.empty()
                          ? ""
                          : fmt::format(R"(, dashes=[{}], dash_capstyle="round")", fmt::join(dashes->second, ", "));
        }
        const double scale = look_->lineWidth > 0 ? look_->lineWidth / widths.front() : 1;
        return fmt::format("lw={:.3g}{}, color={}", scale * thickness * widths.at(kind), pattern, colour());
    }

    void draw(const std::string& call) {
        const bool named = !mark_->legend.empty() && labelled_.insert(mark_->layer).second;
        line("ax." + call + (named ? ", label=" + pythonLabel(mark_->legend) : "") + ")");
    }

    void axis(char name, const Axis& axis, bool shown) {
        line(fmt::format("ax.set({0}lim=({1}), {0}label={2})", name, endsOf(axis.range), pythonLabel(axis.label)));
        if (shown && (axis.dates || axis.yearsPerUnit > 0 || !axis.ticks.empty())) {
            const std::vector<Tick> ticks = chooseTicks(axis, 5);
            line(fmt::format("ax.set_{}ticks({}, [{}])", name, list(transformed(ticks, &Tick::value)),
                             joined(transformed(transformed(ticks, &Tick::label), pythonLabel), ", ")));
        }
    }

    /// To a millionth of the values' range, which is finer than any plot.
    std::string list(const Numbers& values) {
        const Interval extent = extentOf(values);
        const double offset = extent.span() > 0 ? std::log10(1 + std::abs(extent.centre()) / extent.span()) : 0;
        const std::string array = pythonArray(transformed(values, [&](double value) {
            return std::isfinite(value) ? roundToDigits(value, 7 + static_cast<int>(std::min(offset, 8.0))) : value;
        }));
        std::string stem = mark_ != nullptr ? mark_->layer : "ticks";
        std::ranges::replace_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
        const auto [entry, isNew] = names_.try_emplace(array, fmt::format("{}_{}", stem, names_.size() + 1));
        if (isNew) {
            numbers += entry->second + " = " + array + "\n";
        }
        return entry->second;
    }

    const Theme& theme_ = allThemes().front();
    const PythonFormulas& formulas_;
    const Mark* mark_ = nullptr;
    const PanelLook* look_ = nullptr;
    std::string formula_;  // the mark's, if it has one
    std::set<std::string> labelled_;
    std::map<std::string, std::string> names_;
};

constexpr auto heatMapCode = R"(
def heat_map(ax: plt.Axes, values: np.ndarray, x: tuple, y: tuple, scale: tuple, colours: list, bar: bool) -> None:
    spaced = {"log": np.geomspace, "linear": np.linspace}
    xs, ys = spaced[ax.get_xscale()](*x, values.shape[1]), spaced[ax.get_yscale()](*y, values.shape[0])
    ramp = LinearSegmentedColormap.from_list("", colours)
    mesh = ax.pcolormesh(xs, ys, values, vmin=scale[0], vmax=scale[1], cmap=ramp, rasterized=True)
    if bar:
        ax.figure.colorbar(mesh, cax=ax.inset_axes((1.04, 0, 0.05, 1)))

)";

constexpr auto underCode = R"(

def under(function: Callable) -> Callable:
    return lambda x: (np.minimum(function(x), 0), np.maximum(function(x), 0))
)";

/// The page's grid and each panel's place in it, as Credence lays them out.
std::string axesCode(const std::vector<Panel>& panels, std::optional<Size> inches) {
    constexpr double pixelsPerInch = 96;
    const Size usual = panels.size() == 1 ? Size{800, 500} : Size{1200, 720};
    const Size size = inches ? Size{usual.width, usual.width * inches->height / inches->width} : usual;
    const Size paper = inches.value_or(Size{size.width / pixelsPerInch, size.height / pixelsPerInch});
    const TextMeasure roughWidth = [](const Font& font, const std::string& text) {
        return 0.55 * font.pixelSize * static_cast<double>(text.size());
    };
    const auto areas = transformed(layOutPage(panels, size, {&allThemes().front(), roughWidth}), &PanelPlace::area);
    std::set<double> xs;
    std::set<double> ys;
    for (const Rect& area : areas) {
        xs.insert({area.left, area.right()});
        ys.insert({area.top, area.bottom()});
    }
    const auto gaps = [](const std::set<double>& edges) {
        Numbers sizes(edges.size());
        std::adjacent_difference(edges.begin(), edges.end(), sizes.begin());
        return fmt::format("[{}]", fmt::join(std::span(sizes).subspan(1), ", "));
    };
    const auto slice = [](const std::set<double>& edges, double from, double to) {
        return fmt::format("{}:{}", std::distance(edges.begin(), edges.find(from)),
                           std::distance(edges.begin(), edges.find(to)));
    };
    const auto cells = transformed(areas, [&](const Rect& area) {
        return fmt::format("grid[{}, {}]", slice(ys, area.top, area.bottom()), slice(xs, area.left, area.right()));
    });
    return std::string(paper.width < 7.5 ? "plt.rcParams[\"font.size\"] = 8\n" : "") +
           fmt::format(
               "fig = plt.figure(figsize=({:.3g}, {:.3g}), layout=\"constrained\")\ngrid = fig.add_gridspec({}, {}, "
               "height_ratios={}, width_ratios={})\naxes = [fig.add_subplot(cell) for cell in [{}]]\n",
               paper.width, paper.height, ys.size() - 1, xs.size() - 1, gaps(ys), gaps(xs), joined(cells, ", "));
}

}  // namespace

PythonPage::PythonPage(const std::vector<Panel>& panels, const PythonFormulas& formulas, std::size_t skipped,
                       std::optional<Size> inches)
    : imports("\nimport matplotlib.pyplot as plt\nimport numpy as np\n"), code(axesCode(panels, inches)) {
    PlotWriter writer(formulas);
    for (std::size_t i = skipped; i < panels.size(); ++i) {
        writer.add(panels[i].onPaper(), i);
    }
    if (writer.drawsHeatMap) {
        imports += "from matplotlib.colors import LinearSegmentedColormap, to_rgba\n";
        code += std::string("\n") + heatMapCode;
    }
    if (!writer.calls.empty()) {
        code += fmt::format("\ndef draw() -> None:{}\n\n# The numbers that it carries.\n{}\ndraw()\n", writer.calls,
                            writer.numbers);
    }
}

std::string plottingScript(const std::string& title, const PythonFormulas& formulas, const std::vector<Panel>& panels,
                           std::optional<Size> inches) {
    const PythonPage page(panels, formulas, 0, inches);
    std::string model = formulas.code + (page.code.find("under(") != std::string::npos ? underCode : "");
    std::string imports;
    for (const auto& [use, line] : {std::pair{"math.", "import math\n"},
                                    {"statistics.", "import statistics\n"},
                                    {"Callable", "from collections.abc import Callable\n"}}) {
        imports += model.find(use) != std::string::npos ? line : "";
    }
    return fmt::format("\"\"\"{}, exported from Credence.\"\"\"\n\n{}{}\n{}\n\n{}plt.show()\n", title, imports,
                       page.imports, model, page.code);
}

}  // namespace credence
