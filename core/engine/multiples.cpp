#include "core/engine/multiples.h"

#include "core/base/label_text.h"
#include "core/base/option_names.h"
#include "core/engine/editing.h"
#include "core/engine/figure_look.h"

namespace credence {
namespace {

std::string captionOf(const ParamSpec& spec, const Value& value) {
    if (spec.kind == ParamKind::Choice) {
        return literalLabel(findNamed(spec.options, valueText(value), spec.name).label);
    }
    if (spec.kind == ParamKind::Flag) {
        return literalLabel(spec.label + (std::get<bool>(value) ? ": on" : ": off"));
    }
    const auto cut = spec.symbol.find('_');
    const std::string symbol =
        cut == std::string::npos ? "$" + spec.symbol + "$"
                                 : fmt::format("${}_{{{}}}$", spec.symbol.substr(0, cut), spec.symbol.substr(cut + 1));
    const std::string name = spec.symbol.empty() ? spec.label : symbol;
    return spec.kind == ParamKind::Expression || spec.kind == ParamKind::Formula || spec.kind == ParamKind::Typed
               ? literalLabel(valueText(value))
               : name + " = " + literalLabel(valueText(value));
}

/// `chosen` maps each varied name to its value here.
GridCell cellFor(const Scene& whole, Parameters chosen) {
    GridCell cell{whole};
    Scene& scene = cell.scene;
    std::vector<std::string> captions;
    std::string panel = styledPanel(whole);
    if (const auto lab = chosen.extract(Variation::lab)) {
        const Lab& other = findLab(valueText(lab.mapped()));
        captions.push_back(other.title);
        if (other.name != whole.lab) {
            other.schema();
            scene = edited(newScene(other), CopyData{whole});
            panel = std::ranges::count(other.panels, panel, &PanelSpec::name) > 0 ? panel : other.panels.front().name;
        }
    }
    const auto otherPanel = chosen.extract(Variation::panel);
    panel = otherPanel ? findNamed(findLab(scene.lab).panels, valueText(otherPanel.mapped()), "panel").name : panel;
    scene = edited(scene, SetParameters{chosen});
    for (const auto& entry : chosen) {
        captions.push_back(
            captionOf(findSpec(findLab(scene.lab).parameters(scene), entry.first), scene.value(entry.first)));
    }
    scene.view = whole.view;
    scene.view.panels.clear();
    scene.view.focus = panel;
    FigureStyle& figure = scene.view.figure;
    figure.panel = styledPanel(whole);
    figure.across = figure.down = {};
    figure.labels.erase(FigureStyle::title);
    cell.caption = joined(captions, ", ");
    return cell;
}

/// A point can be edited in a cell only if that is the scene's own row.
void keepSoundGestures(Panel& panel, const Scene& cell, const Scene& scene, const Panel& whole) {
    if (cell.lab != scene.lab) {
        panel.handles.clear();
    }
    panel.data.nextRow = whole.data.nextRow;
    const bool sameRows = cell.data == scene.data || (cell.data && scene.data && *cell.data == *scene.data);
    if (!sameRows) {
        panel.freezeData();
    }
}

/// What the cells call each layer, in each of its colours.
using LayerNames = std::map<std::pair<std::string, Role>, std::vector<std::string>>;

/// "a / b / c", with the middle of a longer list left out.
std::string alternatives(const std::vector<std::string>& names) {
    return names.size() > 3 ? names.front() + " / … / " + names.back() : joined(names, " / ");
}

/// Moves the legend's entries to `key`, where a later cell's look for a layer wins.
void shareLegend(Panel& panel, std::vector<Mark>& key, LayerNames& names) {
    for (Mark& mark : panel.marks) {
        if (mark.legend.empty() || std::holds_alternative<Field>(mark.shape)) {
            continue;
        }
        std::vector<std::string>& called = names[{mark.layer, mark.role}];
        appendOnce(called, std::exchange(mark.legend, {}));
        Mark sample{mark.layer, alternatives(called), mark.role};
        std::visit(Overloaded{[&](const Curve& curve) { sample.shape = Curve{.stroke = curve.stroke}; },
                              [&](const Points& points) { sample.shape = Points{.glyph = points.glyph}; },
                              [&](const Rule& rule) { sample.shape = Rule{NAN, rule.stroke}; },
                              [&]<typename Shape>(const Shape& /*shape*/) { sample.shape = Shape{}; }},
                   mark.shape);
        const auto known = std::ranges::find(key, mark.layer, &Mark::layer);
        (known == key.end() ? key.emplace_back() : *known) = std::move(sample);
    }
}

std::optional<Interval> positiveRange(const Scene& scene, const Panel& panel, bool across) {
    const Axis& axis = across ? panel.x : panel.y;
    const char* flag = across ? "x" : "y";
    double least = HUGE_VAL;
    bool hasData = false;
    for (const Mark& mark : filtered(panel.marks, [&](const Mark& each) { return panel.shows(each); })) {
        const auto* points = std::get_if<Points>(&mark.shape);
        if (points == nullptr || points->rowOf(0) < 0 || points->x.empty()) {
            continue;
        }
        hasData = true;
        least = std::min(least, extentOf(across ? points->x : points->y).low);
    }
    const auto zoom = scene.view.zooms.find(panel.zoomKey());
    const bool limited = zoom != scene.view.zooms.end() && (across ? zoom->second.x : zoom->second.y);
    if (least <= 0 || axis.range.high <= 0 || (limited && axis.range.low <= 0)) {
        throw InputError(
            fmt::format("A logarithmic {0} axis cannot show {1}, which is at or below 0. Use --{0}-scale linear{2}.",
                        flag, formatNumber(least <= 0 ? least : axis.range.low),
                        least <= 0 ? "" : fmt::format(", or change --{}lim", flag)));
    }
    return axis.range.low > 0
               ? std::nullopt
               : std::optional(Interval{hasData ? std::min(least, axis.range.high) / 1.5 : axis.range.high / 1000,
                                        axis.range.high});
}

}  // namespace

std::string styledPanel(const Scene& scene) {
    if (!scene.view.figure.panel.empty()) {
        return scene.view.figure.panel;
    }
    const std::vector<PanelSpec> panels = chosenPanels(scene);
    return !scene.view.focus.empty() ? scene.view.focus : std::ranges::find_if(panels, &PanelSpec::shown)->name;
}

std::vector<GridCell> gridCells(const Scene& scene) {
    const FigureStyle& figure = scene.view.figure;
    if (!figure.hasMultiples() || (!scene.view.focus.empty() && scene.view.focus != styledPanel(scene))) {
        return {};
    }
    refuseIf(figure.across.name == figure.down.name, worded("[--across] and [--down] must vary different things."));
    const auto choicesOf = [](const Variation& varied) {
        refuseIf(!varied.name.empty() && varied.values.empty(),
                 worded("Small multiples need values, as in [--across seen=1,3,20]."));
        return varied.name.empty() ? std::vector<Parameters>(1)
                                   : transformed(varied.values, [&](const std::string& value) {
                                         return Parameters{{varied.name, value}};
                                     });
    };
    const std::vector<Parameters> rows = choicesOf(figure.down);
    const std::vector<Parameters> columns = choicesOf(figure.across);
    if (rows.size() * columns.size() > maxMultiples) {
        throw InputError(fmt::format("That makes {} small multiples, and the limit is {}.",
                                     rows.size() * columns.size(), maxMultiples),
                         ErrorCode::PastLimit);
    }
    std::vector<GridCell> cells;
    for (const Parameters& row : rows) {
        for (Parameters chosen : columns) {
            chosen.insert(row.begin(), row.end());
            cells.push_back(cellFor(scene, std::move(chosen)));
        }
    }
    return cells;
}

std::vector<Panel> gridOf(const Scene& scene, const Panel& whole, const std::vector<GridCell>& cells,
                          std::vector<Panel> panels) {
    const FigureStyle& figure = scene.view.figure;
    const bool panelsDiffer = figure.across.name == Variation::panel || figure.down.name == Variation::panel;
    Panel key{.name = whole.slot() + ".key",
              .description = "The legend of all the panels.",
              .hasAxes = false,
              .hiddenLayers = whole.hiddenLayers,
              .legend = figure.legend,
              .isKey = true,
              .look = whole.look};
    LayerNames names;
    for (std::size_t i = 0; i < panels.size(); ++i) {
        Panel& panel = panels[i];
        const std::string letters(1 + i / 26, static_cast<char>('a' + i % 26));
        // A long title leaves no room for the values.
        const std::string name = panel.title.size() > 14
                                     ? findNamed(findLab(cells[i].scene.lab).panels, panel.slot(), "panel").label
                                     : panel.title;
        const std::string kind = panelsDiffer ? literalLabel(name) : "";
        panel.title = labelFrom(fmt::format("({}) {}{}{}", letters, kind,
                                            kind.empty() || cells[i].caption.empty() ? "" : ", ", cells[i].caption));
        panel.zoomsWith = panel.zoomKey();
        panel.name = fmt::format("{}.{}", whole.slot(), i + 1);
        panel.readout.clear();
        panel.legend.clear();
        panel.gridColumns = static_cast<int>(std::max<std::size_t>(1, figure.across.values.size()));
        append(panel.hiddenLayers, whole.hiddenLayers);
        append(key.hiddenLayers, panel.hiddenLayers);
        keepSoundGestures(panel, cells[i].scene, scene, whole);
        shareLegend(panel, key.marks, names);
    }
    if (figure.legend == "inside" || figure.legend.find('-') != std::string::npos) {
        append(panels.back().marks, std::exchange(key.marks, {}));
        panels.back().legend = figure.legend;
    }
    key.title = figure.labels.contains(FigureStyle::title) ? whole.title : "";
    if (!key.title.empty() || (!key.marks.empty() && figure.legend != "none")) {
        panels.push_back(std::move(key));
    }
    return panels;
}

Zoom logarithmicRanges(const Scene& scene, const Panel& panel) {
    const FigureStyle& figure = scene.view.figure;
    refuseIf((figure.logX || figure.logY) &&
                 (!panel.hasAxes ||
                  std::ranges::any_of(panel.marks,
                                      [](const Mark& mark) { return std::holds_alternative<Field>(mark.shape); })),
             worded("A heat map or a diagram has no logarithmic scale. Choose another [--panel]."));
    return {figure.logX ? positiveRange(scene, panel, true) : std::nullopt,
            figure.logY ? positiveRange(scene, panel, false) : std::nullopt};
}

void applyFigureStyle(const Scene& scene, std::vector<Panel>& panels) {
    const FigureStyle& figure = scene.view.figure;
    const std::string styled = styledPanel(scene);
    const auto relabel = [&](const std::string& name, std::string& text) {
        if (const auto label = figure.labels.find(name); label != figure.labels.end()) {
            text = labelFrom(label->second);
        }
    };
    bool first = true;
    for (Panel& panel : panels) {
        for (std::size_t i = 0; scene.data && i <= scene.data->inputs.size(); ++i) {
            for (Axis* axis : {&panel.x, &panel.y}) {
                axis->dates = axis->dates || (scene.data->column(i).dated && axis->label == scene.data->column(i).name);
            }
        }
        for (Mark& mark : panel.marks) {
            if (!mark.legend.empty()) {
                relabel(mark.layer, mark.legend);
            }
        }
        applyLook(figure.style, panel, panel.slot() == styled);
        if (panel.slot() != styled) {
            continue;
        }
        if (std::exchange(first, false)) {
            relabel(FigureStyle::title, panel.title);
        }
        relabel(FigureStyle::xAxis, panel.x.label);
        relabel(FigureStyle::yAxis, panel.y.label);
        panel.x.logarithmic = panel.x.logarithmic || (figure.logX && panel.x.range.low > 0);
        panel.y.logarithmic = panel.y.logarithmic || (figure.logY && panel.y.range.low > 0);
        panel.legend = figure.legend;
    }
}

}  // namespace credence
