#include "core/labs/editing.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/labs/revision.h"

namespace credence {
namespace {

const Dataset& dataOf(const Scene& scene) {
    if (!scene.data) {
        throw InputError("This lab has no points to edit.");
    }
    return *scene.data;
}

Numbers existingRow(const Scene& scene, std::size_t row) {
    if (row >= dataOf(scene).size()) {
        throw InputError("That point is no longer there.");
    }
    return scene.data->row(row);
}

/// The row that a plot shows at `point`.
Numbers cellsAt(const Scene& scene, Point point, double label) {
    const Dataset& data = dataOf(scene);
    if (data.isPlane()) {
        return {point.x, point.y, label};
    }
    if (data.inputs.size() > 1) {
        throw InputError("These rows have too many inputs to be placed on a plot.");
    }
    return data.inputs.empty() ? Numbers{point.y} : Numbers{point.x, point.y};
}

std::size_t seenRows(const Scene& scene) {
    return scene.has("seen") ? static_cast<std::size_t>(scene.number("seen"))
                             : scene.data->size() - scene.data->testRows;
}

Parameters seeing(const Scene& scene, const Value& count) {
    return scene.has("seen") ? Parameters{{"seen", count}} : Parameters{};
}

void checkValues(const Dataset& data) {
    if (data.size() > maxRows) {
        throw InputError(fmt::format("The limit is {}.", counted(maxRows, "row")));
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
    const std::vector<std::string> panels = namesOf(findLab(scene.lab).panels(scene));
    const auto check = [&](const std::string& panel) {
        if (std::ranges::count(panels, panel) == 0) {
            throw InputError(unknownName("panel", panel, panels));
        }
    };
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
    if (!std::isfinite(view.phase)) {
        throw InputError("The phase must be a finite number.");
    }
    scene.view = std::move(view);
    if (std::ranges::none_of(chosenPanels(scene), &PanelSpec::shown)) {
        throw InputError("At least one panel must stay.");
    }
    return scene;
}

struct Editor {
    const Scene& scene;
    const Lab& lab;

    Scene operator()(const SetParameters& edit) const { return revised(scene, edit.values); }

    Scene operator()(const ResetParameter& edit) const {
        const ParamSpec spec = findSpec(lab.parameters(scene), edit.name);
        const Parameters adapted = spec.followsData ? lab.adapt(scene) : Parameters{};
        Value value = adapted.contains(spec.name) ? adapted.at(spec.name) : spec.initial;
        if (auto* number = std::get_if<double>(&value)) {
            *number = spec.limits.clamp(*number);
        }
        return (*this)(SetParameters{{{spec.name, value}}});
    }

    Scene operator()(const AddPoints& edit) const {
        AddRows added;
        for (const Point& point : edit.points) {
            added.rows.push_back(cellsAt(scene, point, scene.has("brush") ? std::stod(scene.text("brush")) - 1 : 0));
        }
        return (*this)(added);
    }

    Scene operator()(const MovePoint& edit) const {
        return (*this)(SetRow{edit.row, cellsAt(scene, edit.to, existingRow(scene, edit.row).back())});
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
        given["dataset"] = std::string(customData);
        return withData(scene, shapedFor(edit.data, lab.info().data), given);
    }

    Scene operator()(const CopyData& edit) const {
        const DataShape shape = lab.info().data;
        if (findLab(edit.from.lab).info().data != shape) {
            UseData use{dataOf(edit.from)};
            if (use.data.source.empty()) {
                use.data.source = "Synthetic points";
            }
            return (*this)(use);
        }
        Parameters recipe{{"seed", edit.from.value("seed")}};
        for (const ParamSpec& spec : dataParameters(edit.from, shape)) {
            recipe[spec.name] = edit.from.value(spec.name);
        }
        return withData(scene, dataOf(edit.from), recipe);
    }

    Scene operator()(const RunAction& edit) const {
        if (edit.name == "shuffle" && scene.data) {
            return withData(scene,
                            scene.data->select(RandomStream(scene.seed(), "shuffle").permutation(scene.data->size())));
        }
        return (*this)(SetParameters{lab.perform(scene, edit.name)});
    }

    Scene operator()(const SetView& edit) const { return withView(scene, edit.view); }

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
    return completed({.lab = lab.info().name});
}

Scene edited(const Scene& scene, const Edit& edit) {
    return std::visit(Editor{scene, findLab(scene.lab)}, edit);
}

Scene completed(const Scene& partial) {
    const LabInfo& lab = findLab(partial.lab).info();
    const Scene blank{.lab = lab.name};
    Parameters given = partial.parameters;
    if (partial.data) {
        given.try_emplace("dataset", std::string(customData));
    }
    Scene scene = partial.data ? withData(blank, shapedFor(*partial.data, lab.data), given) : revised(blank, given);
    if (partial.pinned) {
        scene.pinned = std::make_shared<Scene>(completed(*partial.pinned));
    }
    return withView(std::move(scene), partial.view);
}

std::optional<std::string> pendingTrigger(const Scene& scene) {
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (spec.kind == ParamKind::Trigger && scene.flag(spec.name)) {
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

std::vector<PanelSpec> chosenPanels(const Scene& scene) {
    std::vector<PanelSpec> panels = findLab(scene.lab).panels(scene);
    for (PanelSpec& panel : panels) {
        if (const auto choice = scene.view.panels.find(panel.name); choice != scene.view.panels.end()) {
            panel.shown = choice->second;
        }
    }
    return panels;
}

}  // namespace credence
