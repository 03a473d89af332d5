#include "core/engine/editing.h"

#include "core/base/label_text.h"
#include "core/base/random.h"
#include "core/engine/data_parameters.h"
#include "core/engine/figure_look.h"
#include "core/engine/multiples.h"
#include "core/engine/revision.h"

namespace credence {
namespace {

const Dataset& dataOf(const Scene& scene) {
    refuseIf(!scene.data || scene.data->pictures, "This lab has no points to edit.");
    return *scene.data;
}

Numbers existingRow(const Scene& scene, std::size_t row) {
    refuseIf(row >= dataOf(scene).size(), "That point is no longer there.");
    return scene.data->row(row);
}

/// The row that a plot shows at `point`.
Numbers cellsAt(const Scene& scene, Point point, const Numbers& moved = {}) {
    const Dataset& data = dataOf(scene);
    if (data.isPlane()) {
        return {point.x, point.y, moved.empty() ? std::stod(scene[param::brush]) - 1 : moved.back()};
    }
    if (const auto rowAt = findLab(scene.lab).interacting.rowAt; rowAt != nullptr && data.inputs.size() <= 2) {
        return rowAt(scene, point, moved);
    }
    refuseIf(data.inputs.size() > 1, "These rows have too many inputs to be placed on a plot.");
    return data.inputs.empty() ? Numbers{point.y} : Numbers{point.x, point.y};
}

std::size_t seenRows(const Scene& scene) {
    return scene.has(param::seen) ? static_cast<std::size_t>(scene[param::seen])
                                  : scene.data->size() - scene.data->testRows;
}

Parameters seeing(const Scene& scene, const Value& count) {
    return scene.has(param::seen) ? Parameters{{param::seen.name, count}} : Parameters{};
}

void checkValues(const Dataset& data) {
    if (data.size() > maxRows) {
        throw InputError(fmt::format("The limit is {}.", counted(maxRows, "row")), ErrorCode::PastLimit);
    }
    const auto check = [](const Column& column) {
        if (!std::ranges::all_of(column.values, [](double value) { return std::abs(value) <= largestValue; })) {
            throw InputError(fmt::format("The values of {} must be numbers within ±1e100.", inQuotes(column.name)));
        }
        const auto isLabel = [&](double value) {
            return value >= 0 && value < static_cast<double>(column.labels.size());
        };
        if (column.isText() && !std::ranges::all_of(column.values, isLabel)) {
            throw InputError(fmt::format("A value of {} is none of its labels.", inQuotes(column.name)));
        }
    };
    check(data.target);
    std::ranges::for_each(data.inputs, check);
}

Scene withData(const Scene& scene, Dataset data, Parameters given = {}) {
    checkValues(data);
    return revised(scene, std::move(given), std::make_shared<Dataset>(std::move(data)));
}

Scene withView(Scene scene, View view) {
    const auto check = [&](const std::string& panel) { findNamed(findLab(scene.lab).panels, panel, "panel"); };
    if (!view.focus.empty()) {
        check(view.focus);
    }
    for (const auto& entry : view.panels) {
        check(entry.first);
    }
    for (const auto& [panel, zoom] : view.zooms) {
        if (!zoom.x.value_or(Interval{}).drawable() || !zoom.y.value_or(Interval{}).drawable()) {
            throw InputError(fmt::format("The range of panel {} must run from a lower to a clearly higher number.",
                                         inQuotes(panel)));
        }
    }
    refuseIf(!std::isfinite(view.phase), "The phase must be a finite number.");
    const bool restyled = view.figure != scene.view.figure;
    scene.view = std::move(view);
    refuseIf(std::ranges::none_of(chosenPanels(scene), &PanelSpec::shown), "At least one panel must stay.");

    if (const FigureStyle& figure = scene.view.figure; restyled) {
        check(styledPanel(scene));
        if (!figure.legend.empty() && std::ranges::count(legendPlaces, figure.legend) == 0) {
            throw InputError(
                unknownName("place for the legend", figure.legend, {legendPlaces.begin(), legendPlaces.end()}),
                ErrorCode::UnknownName);
        }
        for (const auto& entry : figure.labels) {
            labelFrom(entry.second);
        }
        Panel trial;
        applyLook(figure.style, trial, true);
        gridCells(scene);
    }
    return scene;
}

struct Editor {
    const Scene& scene;
    const Lab& lab;

    Scene operator()(const SetParameters& edit) const { return revised(scene, edit.values); }

    Scene operator()(const ResetParameter& edit) const {
        const ParamSpec spec = findSpec(lab.parameters(scene), edit.name);
        if (spec.estimable) {
            return (*this)(SetParameters{{{spec.name, estimatedText}}});
        }
        const Parameters suited = lab.revising.asksDataFor(spec) ? lab.revising.defaultsForData(scene) : Parameters{};
        Value value = suited.contains(spec.name) ? suited.at(spec.name) : spec.initial;
        if (auto* number = std::get_if<double>(&value)) {
            *number = spec.limits.clamp(*number);
        }
        return (*this)(SetParameters{{{spec.name, value}}});
    }

    Scene operator()(const AddPoints& edit) const {
        AddRows added;
        for (const Point& point : edit.points) {
            added.rows.push_back(cellsAt(scene, point));
        }
        return (*this)(added);
    }

    Scene operator()(const MovePoint& edit) const {
        return (*this)(SetRow{edit.row, cellsAt(scene, edit.to, existingRow(scene, edit.row))});
    }

    Scene operator()(const AddRows& edit) const {
        Dataset data = dataOf(scene);
        std::size_t seen = seenRows(scene);
        for (const Numbers& cells : edit.rows) {
            data.insertRow(seen++, cells);
        }
        return withData(scene, std::move(data), seeing(scene, static_cast<double>(seen)));
    }

    Scene operator()(const SetRow& edit) const {
        existingRow(scene, edit.row);
        Dataset data = dataOf(scene);
        data.setRow(edit.row, edit.cells);
        return withData(scene, std::move(data));
    }

    Scene operator()(const RemovePoints& edit) const {
        const Dataset& data = dataOf(scene);
        std::vector<std::size_t> kept;
        for (std::size_t row = 0; row < data.size(); ++row) {
            if (!edit.rows.contains(row)) {
                kept.push_back(row);
            }
        }
        const auto seen = std::ranges::lower_bound(kept, seenRows(scene)) - kept.begin();
        return withData(scene, data.select(kept), seeing(scene, static_cast<double>(seen)));
    }

    Scene operator()(const UseData& edit) const {
        Parameters given = seeing(scene, std::string("all"));
        given.insert(param::dataset(customData));
        return withData(scene, lab.schema().shaped(edit.data), given);
    }

    Scene operator()(const CopyData& edit) const {
        const DataSchema& theirs = findLab(edit.from.lab).schema();
        const DataSource* source = findDataSource(edit.from[param::dataset]);
        const bool sharesSource =
            theirs.isCurve() && lab.schema().isCurve() && source != nullptr && source->suits(lab.schema());
        if (theirs != lab.data && !sharesSource) {
            UseData use{theirs.keepsGaps && !lab.schema().keepsGaps ? dataOf(edit.from).withoutGaps()
                                                                    : dataOf(edit.from)};
            if (use.data.source.empty()) {
                use.data.source = "Synthetic points";
            }
            return (*this)(use);
        }
        Parameters recipe{param::seed(edit.from[param::seed])};
        for (const ParamSpec& spec : dataParameters(edit.from)) {
            recipe[spec.name] = edit.from.value(spec.name);
        }
        return withData(scene, dataOf(edit.from), recipe);
    }

    Scene operator()(const RunAction& edit) const {
        if (edit.name == "shuffle" && scene.data && !scene.data->pictures) {
            return withData(
                scene, scene.data->select(RandomStream(scene[param::seed], "shuffle").permutation(scene.data->size())));
        }
        if (lab.interacting.perform == nullptr) {
            return scene;
        }
        Scene next = revised(scene, lab.interacting.perform(scene, edit.name));
        const auto removesRows = [&](const Action& action) {
            return action.name == edit.name && action.removesSeenRows;
        };
        if (std::ranges::none_of(lab.interacting.actions(scene), removesRows)) {
            return next;
        }
        RemovePoints seen;
        for (int row = 0; row < scene[param::seen]; ++row) {
            seen.rows.insert(row);
        }
        return revised(edited(next, seen), {param::seen(0)});
    }

    Scene operator()(const DragHandle& edit) const {
        return lab.interacting.drag == nullptr ? scene : revised(scene, lab.interacting.drag(scene, edit));
    }

    Scene operator()(const SetView& edit) const { return withView(scene, edit.view); }

    Scene operator()(const ZoomAxis& edit) const {
        View view = scene.view;
        view.zooms[edit.panel].*edit.axis = edit.range;
        std::erase_if(view.zooms, [](const auto& entry) { return entry.second == Zoom{}; });
        return withView(scene, view);
    }

    Scene operator()(const ToggleLayer& edit) const {
        View view = scene.view;
        if (const std::string key = edit.slot + "/" + edit.layer; view.hiddenLayers.erase(key) == 0) {
            view.hiddenLayers.insert(key);
        }
        return withView(scene, view);
    }

    Scene operator()(const ToggleFocus& edit) const {
        View view = scene.view;
        view.focus = view.focus.empty() ? edit.slot : "";
        return withView(scene, view);
    }

    Scene operator()(const TogglePanel& edit) const {
        View view = scene.view;
        if (view.focus.empty()) {
            view.panels[edit.slot] = !withPanelsStated(scene).view.panels[edit.slot];
        } else {
            view.focus = view.focus == edit.slot ? "" : edit.slot;
        }
        return withView(scene, view);
    }

    Scene operator()(const SetPinned& edit) const {
        Scene result = scene;
        result.pinned = nullptr;
        if (edit.pinned) {
            result.pinned = std::make_shared<Scene>(result);
        }
        return result;
    }
};

}  // namespace

Scene newScene(const Lab& lab) {
    return completed({.lab = lab.name});
}

Scene edited(const Scene& scene, const Edit& edit) {
    return std::visit(Editor{scene, findLab(scene.lab)}, edit);
}

Scene completed(const Scene& partial) {
    const Lab& lab = findLab(partial.lab);
    const Scene blank{.lab = lab.name};
    Parameters given = partial.parameters;
    if (partial.data) {
        given.insert(param::dataset(customData));
    }
    Scene scene = partial.data ? withData(blank, lab.schema().shaped(*partial.data), given) : revised(blank, given);
    if (partial.pinned) {
        scene.pinned = std::make_shared<Scene>(completed(*partial.pinned));
    }
    return forSetting("view", [&] { return withView(std::move(scene), partial.view); });
}

std::optional<std::string> pendingTrigger(const Scene& scene) {
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (spec.kind == ParamKind::Trigger && std::get<bool>(scene.value(spec.name))) {
            return spec.name;
        }
    }
    return std::nullopt;
}

Scene withPanelsStated(Scene scene) {
    for (const PanelSpec& panel : chosenPanels(scene)) {
        scene.view.panels[panel.name] = panel.shown;
    }
    return scene;
}

Scene withPanelsUnfolded(Scene scene) {
    for (const PanelSpec& panel : findLab(scene.lab).panels) {
        if (panel.folded) {
            scene.view.panels.try_emplace(panel.name, panel.shownIf == nullptr || panel.shownIf(scene));
        }
    }
    return scene;
}

std::vector<PanelSpec> chosenPanels(const Scene& scene) {
    std::vector<PanelSpec> panels = findLab(scene.lab).panels;
    for (PanelSpec& panel : panels) {
        if (const auto choice = scene.view.panels.find(panel.name); choice != scene.view.panels.end()) {
            panel.shown = choice->second;
        } else if (panel.shownIf != nullptr) {
            panel.shown = !panel.folded && panel.shownIf(scene);
        }
    }
    return panels;
}

std::optional<std::string> takeTrigger(Scene& scene) {
    const auto trigger = pendingTrigger(scene);
    if (trigger) {
        scene.parameters[*trigger] = false;
    }
    return trigger;
}

}  // namespace credence
