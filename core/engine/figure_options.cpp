#include "core/engine/figure_options.h"

#include "core/base/label_text.h"
#include "core/base/option_names.h"
#include "core/data/tables/cell_value.h"
#include "core/engine/editing.h"
#include "core/engine/multiples.h"

namespace credence {
namespace {

/// Before and after the first `mark`; all of it is after if there is none.
std::pair<std::string, std::string> partedAt(const std::string& text, char mark) {
    const auto at = text.find(mark);
    return {at == std::string::npos ? "" : std::string(trimmed(text.substr(0, at))), text.substr(at + 1)};
}

Variation variationFrom(const std::string& option, const std::string& text) {
    const auto [name, values] = partedAt(text, '=');
    if (name.empty() && !trimmed(text).empty()) {
        throw InputError(fmt::format("--{} needs NAME=A,B,C, as in seen=1,3,20, not {}.", option, inQuotes(text)));
    }
    return {asciiLower(name), splitList(values)};
}

void takeLimits(const Scene& scene, View& view, const std::string& option, const std::string& text) {
    for (const std::string& part : splitList(text, ';')) {
        const auto [panel, range] = std::isalpha(static_cast<unsigned char>(part.front())) != 0
                                        ? partedAt(part, ':')
                                        : std::pair(std::string(), part);
        const auto ends = transformed(splitList(range), typedNumberOrDate);
        if (ends.size() != 2 || !ends[0] || !ends[1]) {
            throw InputError(fmt::format("--{} needs LOW,HIGH or PANEL:LOW,HIGH, not {}.", option, inQuotes(part)));
        }
        if (*ends[0] >= *ends[1]) {
            throw InputError(fmt::format("--{} must give the lower limit first, not {}.", option, inQuotes(range)));
        }
        const std::string name =
            panel.empty() ? view.figure.panel : findNamed(findLab(scene.lab).panels, panel, "panel").name;
        (option == "xlim" ? view.zooms[name].x : view.zooms[name].y) = Interval{*ends[0], *ends[1]};
    }
}

/// Whether its dollar signs enclose maths, and are no prices. As in a lesson, no space may stand just inside a pair,
/// and no digit just after it. A command or a script between them settles it too.
bool holdsTex(const std::string& typed) {
    const std::string text = replaced(typed, "\\$", "");
    const std::size_t open = text.find('$');
    if (open == std::string::npos || std::ranges::count(text, '$') % 2 == 1) {
        return false;
    }
    const std::size_t close = text.find('$', open + 1);
    const bool isTight = close > open + 1 && text[open + 1] != ' ' && text[close - 1] != ' ' &&
                         std::isdigit(static_cast<unsigned char>(text[close + 1])) == 0;
    return isTight || text.find_first_of("\\_^", open) < close;
}

std::map<std::string, std::string> styleFrom(const std::string& text) {
    std::map<std::string, std::string> style;
    for (const std::string& part : splitList(text, ';')) {
        const auto [name, value] = partedAt(part, '=');
        refuseIf(name.empty(), worded("[--style] needs NAME=VALUE, as in grid=off, not ") + inQuotes(part) + ".",
                 ErrorCode::Syntax);
        style[replaced(asciiLower(name.substr(0, name.find('.'))), "_", "-") +
              asciiLower(name.substr(std::min(name.find('.'), name.size())))] = trimmed(value);
    }
    return style;
}

std::string settingsText(const std::map<std::string, std::string>& settings) {
    return joined(transformed(settings, [](const auto& entry) { return entry.first + "=" + entry.second; }), "; ");
}

bool isLogScale(const std::string& option, const std::string& text) {
    if (text != "log" && text != "linear" && !text.empty()) {
        throw InputError(fmt::format("--{} must be linear or log, not {}.", option, inQuotes(text)));
    }
    return text == "log";
}

/// A bare layer goes in every panel, and the probe takes its twin along.
void takeHidden(const Scene& scene, View& view, const std::string& text) {
    for (const std::string& name : splitList(asciiLower(text))) {
        const auto [only, layer] = partedAt(name, '/');
        const std::vector<PanelSpec>& panels = findLab(scene.lab).panels;
        for (const std::string& panel :
             only.empty() ? namesOf(panels) : std::vector{findNamed(panels, only, "panel").name}) {
            view.hiddenLayers.insert(fmt::format("{}/{}", panel, layer));
            if (name == "probe" && scene.has("probe_2")) {
                view.hiddenLayers.insert(panel + "/probe_2");
            }
        }
    }
}

/// A semicolon that is followed by no NAME= belongs to the label before it.
std::map<std::string, std::string> labelsFrom(const std::string& text) {
    std::map<std::string, std::string> labels;
    std::string* last = nullptr;
    for (const std::string& part : splitList(text, ';')) {
        const auto [layer, label] = partedAt(part, '=');
        if (!layer.empty() && layer.find_first_of(" $") == std::string::npos) {
            last = &(labels[asciiLower(layer)] = label);
        } else if (last != nullptr) {
            *last += "; " + part;
        } else {
            throw InputError(worded("[--label] needs LAYER=TEXT, as in mean=Fit, not ") + inQuotes(part) + ".");
        }
    }
    return labels;
}

/// A label from a saved scene is never refused. If it cannot be typeset, it shows in plain letters.
void checkNewLabels(const FigureStyle& before, const FigureStyle& after) {
    for (const auto& [name, text] : after.labels) {
        if (!before.labels.contains(name) || before.labels.at(name) != text) {
            checkMathsOf(labelFrom(text));
        }
    }
}

std::string hiddenText(const Scene& scene) {
    const std::vector<PanelSpec>& panels = findLab(scene.lab).panels;
    std::vector<std::string> names;
    for (const std::string& name : scene.view.hiddenLayers) {
        const std::string layer = partedAt(name, '/').second;
        const bool everywhere = std::ranges::all_of(
            panels, [&](const PanelSpec& panel) { return scene.view.hiddenLayers.contains(panel.name + "/" + layer); });
        if (!everywhere || layer != "probe_2") {
            appendOnce(names, everywhere ? layer : name);
        }
    }
    return joined(names, ",");
}

}  // namespace

View withFigureTexts(const Scene& scene, const FigureTexts& texts) {
    static const std::map<std::string, std::string> plainLabels{
        {"title", FigureStyle::title}, {"x-label", FigureStyle::xAxis}, {"y-label", FigureStyle::yAxis}};
    View view = scene.view;
    FigureStyle& figure = view.figure;
    if (texts.empty()) {
        return view;
    }
    if (!view.focus.empty() && view.focus != figure.panel) {
        figure = {};
    }
    figure.panel = styledPanel({.lab = scene.lab, .parameters = scene.parameters, .data = scene.data, .view = view});
    for (const auto& [option, text] : texts) {
        if (option == "across" || option == "down") {
            (option == "across" ? figure.across : figure.down) = variationFrom(option, text);
        } else if (option.ends_with("lim")) {
            takeLimits(scene, view, option, text);
        } else if (option.ends_with("-scale")) {
            (option == "x-scale" ? figure.logX : figure.logY) = isLogScale(option, asciiLower(trimmed(text)));
        } else if (option == "hide") {
            takeHidden(scene, view, text);
        } else if (option == "label") {
            auto labels = labelsFrom(text);
            labels.merge(figure.labels);
            figure.labels = std::move(labels);
        } else if (option == "style") {
            auto style = styleFrom(text);
            style.merge(figure.style);
            figure.style = std::move(style);
        } else if (plainLabels.contains(option)) {
            figure.labels[plainLabels.at(option)] = holdsTex(text) ? text : literalLabel(text);
        } else {
            (option == "font" ? figure.font : figure.legend) = trimmed(option == "font" ? text : asciiLower(text));
        }
    }
    checkNewLabels(scene.view.figure, figure);
    if (figure == FigureStyle{.panel = figure.panel}) {
        figure = {};
    }
    return view;
}

View withOnlyFigureTexts(Scene scene, const FigureTexts& texts) {
    scene.view = {.panels = scene.view.panels, .focus = scene.view.focus, .phase = scene.view.phase};
    return withFigureTexts(scene, texts);
}

FigureTexts figureTextsOf(const Scene& scene) {
    const FigureStyle& figure = scene.view.figure;
    const auto variationText = [](const Variation& varied) {
        return varied.name.empty() ? "" : varied.name + "=" + joined(varied.values, ",");
    };
    const auto limitsText = [&](std::optional<Interval> Zoom::* side) {
        std::vector<std::string> parts;
        for (const auto& [panel, zoom] : scene.view.zooms) {
            if (const auto range = zoom.*side; range && panel.find('.') == std::string::npos) {
                parts.push_back(fmt::format("{}{:.12g},{:.12g}", panel == styledPanel(scene) ? "" : panel + ":",
                                            range->low, range->high));
            }
        }
        return joined(parts, "; ");
    };
    FigureTexts texts{{"across", variationText(figure.across)},
                      {"down", variationText(figure.down)},
                      {"xlim", limitsText(&Zoom::x)},
                      {"ylim", limitsText(&Zoom::y)},
                      {"x-scale", figure.logX ? "log" : ""},
                      {"y-scale", figure.logY ? "log" : ""},
                      {"legend", figure.legend},
                      {"hide", hiddenText(scene)},
                      {"font", figure.font},
                      {"label", settingsText(figure.labels)},
                      {"style", settingsText(figure.style)}};
    std::erase_if(texts, [](const auto& entry) { return entry.second.empty(); });
    return texts;
}

void checkLayerNames(const FigureTexts& texts, const std::vector<Panel>& panels) {
    std::vector<std::string> layers;
    std::vector<std::string> labelled{FigureStyle::title, FigureStyle::xAxis, FigureStyle::yAxis};
    for (const Panel& panel : panels) {
        for (const Mark& mark : panel.marks) {
            appendOnce(layers, mark.layer);
            appendOnce(labelled, mark.layer);
        }
    }
    const auto check = [](const std::string& name, const std::vector<std::string>& known) {
        if (std::ranges::count(known, name) == 0) {
            throw InputError(unknownName("layer", name, known), ErrorCode::UnknownName);
        }
    };
    for (const std::string& name : splitList(asciiLower(texts.contains("hide") ? texts.at("hide") : ""))) {
        if (name.find('/') == std::string::npos) {
            check(name, layers);
        }
    }
    for (const auto& entry : labelsFrom(texts.contains("label") ? texts.at("label") : "")) {
        check(entry.first, labelled);
    }
    for (const auto& [name, value] : styleFrom(texts.contains("style") ? texts.at("style") : "")) {
        if (const auto dot = name.find('.'); dot != std::string::npos) {
            check(name.substr(dot + 1), layers);
        }
    }
}

std::string shellWord(const std::string& text) {
    const auto isSafe = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_-=.,:/+").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, isSafe) ? text : "'" + replaced(text, "'", R"('\'')") + "'";
}

std::optional<std::string> exportWords(const Scene& scene) {
    // A value that is stated can change the defaults of others, so what differs is asked again until nothing does.
    Parameters stated;
    Scene made;
    try {
        for (std::size_t before = SIZE_MAX; before != stated.size();) {
            before = stated.size();
            made = completed({.lab = scene.lab, .parameters = stated});
            const ParamSpecs specs = findLab(scene.lab).parameters(made);
            const auto differs = [&](const ParamSpec& spec) {
                return scene.has(spec.name) && scene.value(spec.name) != made.value(spec.name);
            };
            const bool structure = std::ranges::any_of(
                specs, [&](const ParamSpec& spec) { return spec.effect == Effect::Structure && differs(spec); });
            for (const ParamSpec& spec : filtered(specs, differs)) {
                if (!structure || spec.effect == Effect::Structure) {
                    stated[spec.name] = scene.value(spec.name);
                }
            }
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
    made.view = withOnlyFigureTexts(scene, figureTextsOf(scene));
    made.view.panels.clear();
    const bool samePanels = !scene.view.focus.empty() || scene.view.figure.hasMultiples() ||
                            withPanelsStated(made).view.panels == withPanelsStated(scene).view.panels;
    if (!samePanels || scene.pinned || scene.view.phase != 0 || (scene.data && *made.data != *scene.data)) {
        return std::nullopt;
    }
    std::string words = scene.lab + (scene.view.focus.empty() ? "" : " --panel " + scene.view.focus);
    for (const auto& [name, value] : stated) {
        words += " --set " + shellWord(name + "=" + valueText(value));
    }
    for (const auto& [option, text] : figureTextsOf(scene)) {
        words += fmt::format(" --{}={}", option, shellWord(text));
    }
    return words;
}

}  // namespace credence
