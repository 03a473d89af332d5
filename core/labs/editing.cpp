#include "core/labs/editing.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"

namespace credence {
namespace {

/// Takes a valid scene to the next in named steps, so that the order of the given values cannot matter.
class Revision {
public:
    Revision(const Scene& before, Parameters given)
        : lab_(findLab(before.lab)),
          before_(before),
          specsBefore_(lab_.parameters(before)),
          given_(std::move(given)),
          scene_(before) {}

    /// `data`, if given, replaces whatever the parameters would generate.
    Scene result(std::shared_ptr<const Dataset> data = nullptr) && {
        applyStructure();
        takeData(std::move(data));
        followNewScale(true);
        lab_.settle(scene_, before_, given_);
        specs_ = lab_.parameters(scene_);
        followNewScale(false);
        fillAndTrim();
        applyTheRest();
        checkLocks();
        lab_.validate(scene_);
        return std::move(scene_);
    }

private:
    /// Choices go first, because they decide the limits of the others.
    void applyStructure() {
        for (const bool choices : {true, false}) {
            for (const ParamSpec& spec : lab_.parameters(scene_)) {
                if (spec.effect != Effect::Structure || (spec.kind == ParamKind::Choice) != choices) {
                    continue;
                }
                if (const auto value = given_.find(spec.name); value != given_.end()) {
                    scene_.parameters[spec.name] = spec.checked(value->second);
                    rescaled_ = rescaled_ || (spec.setsUnits && before_.has(spec.name) &&
                                              before_.value(spec.name) != scene_.value(spec.name));
                }
                scene_.parameters.try_emplace(spec.name, spec.initial);
            }
        }
    }

    void takeData(std::shared_ptr<const Dataset> data) {
        const bool hadToyScale = hasToyScale(before_);
        scene_.data = data ? std::move(data) : dataFor(scene_, before_, lab_.info().data);
        if (!scene_.data) {
            return;
        }
        // The count of a table is no setting, and must not size the toy set that follows it.
        if (findSpec(lab_.parameters(scene_), "points").applies) {
            scene_.parameters["points"] = static_cast<double>(scene_.data->size());
        }
        const bool otherTable = before_.data && (before_.data->source != scene_.data->source ||
                                                 before_.data->target.name != scene_.data->target.name);
        newData_ = !before_.data || before_.data->frame != scene_.data->frame || otherTable ||
                   hadToyScale != hasToyScale(scene_);
        if (newData_) {
            scene_.view.zooms.clear();
            scene_.pinned = nullptr;
        }
    }

    /// Forgets values that were chosen for another scale. Structural ones go first, as the others' defaults need them.
    void followNewScale(bool structural) {
        if (!newData_ && (structural || !rescaled_)) {
            return;
        }
        for (const ParamSpec& spec : lab_.parameters(scene_)) {
            if (!spec.followsData || given_.contains(spec.name) || (spec.effect == Effect::Structure) != structural) {
                continue;
            }
            if (structural) {
                scene_.parameters[spec.name] = spec.initial;
            } else {
                scene_.parameters.erase(spec.name);
            }
        }
    }

    void fillAndTrim() {
        std::optional<Parameters> adapted;
        Parameters values;
        for (const ParamSpec& spec : specs_) {
            Value& value = values[spec.name] = scene_.has(spec.name) ? scene_.value(spec.name) : spec.initial;
            if (spec.followsData && !scene_.has(spec.name) && !given_.contains(spec.name)) {
                if (!adapted) {
                    adapted = lab_.adapt(scene_);
                }
                if (adapted->contains(spec.name)) {
                    value = adapted->at(spec.name);
                }
            }
            if (auto* number = std::get_if<double>(&value)) {
                *number =
                    spec.followsMaximum && wasAtMaximum(spec.name) ? spec.limits.high : spec.limits.clamp(*number);
            }
        }
        scene_.parameters = std::move(values);
    }

    bool wasAtMaximum(const std::string& name) const {
        const bool otherSet = before_.has("dataset") && before_.text("dataset") != scene_.text("dataset");
        return newData_ || otherSet || !before_.has(name) ||
               before_.number(name) >= findSpec(specsBefore_, name).limits.high;
    }

    void applyTheRest() {
        for (const auto& [name, value] : given_) {
            const ParamSpec& spec = findSpec(specs_, name);
            if (spec.effect != Effect::Structure) {
                scene_.parameters[name] = spec.checked(value);
            }
        }
    }

    void checkLocks() const {
        std::vector<std::string> learnable;
        for (const ParamSpec& spec : specs_) {
            if (spec.learnable) {
                learnable.push_back(spec.name);
            }
        }
        for (const std::string& name : splitList(scene_.valueOr<std::string>(lockList, ""))) {
            if (std::ranges::count(learnable, name) == 0) {
                throw InputError("In fixed: " + unknownName("learned parameter", name, learnable));
            }
        }
    }

    const Lab& lab_;
    const Scene& before_;
    ParamSpecs specsBefore_;
    Parameters given_;
    Scene scene_;
    ParamSpecs specs_;
    bool newData_ = false;
    bool rescaled_ = false;
};

Dataset editableData(const Scene& scene) {
    if (!scene.data) {
        throw InputError("This lab has no points to edit.");
    }
    return *scene.data;
}

void checkValues(const Dataset& data) {
    if (data.size() > maxRows) {
        throw InputError(fmt::format("The limit is {}.", counted(maxRows, "row")));
    }
    const auto check = [](const Column& column) {
        if (!std::ranges::all_of(column.values, [](double value) { return std::abs(value) <= largestValue; })) {
            throw InputError(fmt::format("The values of {} must be numbers within ±1e100.", inQuotes(column.name)));
        }
    };
    check(data.target);
    std::ranges::for_each(data.inputs, check);
}

Scene withData(const Scene& scene, Dataset data, Parameters given = {}) {
    checkValues(data);
    return Revision(scene, std::move(given)).result(std::make_shared<Dataset>(std::move(data)));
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

    Scene operator()(const SetParameters& edit) const { return Revision(scene, edit.values).result(); }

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
        Dataset data = editableData(scene);
        auto seen = static_cast<std::size_t>(scene.number("seen"));
        for (const Point& point : edit.points) {
            data.insert(seen++, point.x, point.y);
        }
        return withData(scene, std::move(data), {{"seen", static_cast<double>(seen)}});
    }

    Scene operator()(const MovePoint& edit) const {
        Dataset data = editableData(scene);
        if (edit.row >= data.size()) {
            throw InputError("That point is no longer there.");
        }
        data.set(edit.row, edit.to.x, edit.to.y);
        return withData(scene, std::move(data));
    }

    Scene operator()(const RemovePoints& edit) const {
        const Dataset data = editableData(scene);
        std::vector<std::size_t> kept;
        for (std::size_t row = 0; row < data.size(); ++row) {
            if (!edit.rows.contains(row)) {
                kept.push_back(row);
            }
        }
        const auto seen = std::ranges::lower_bound(kept, static_cast<std::size_t>(scene.number("seen"))) - kept.begin();
        return withData(scene, data.select(kept), {{"seen", static_cast<double>(seen)}});
    }

    Scene operator()(const UseData& edit) const {
        return withData(scene, shapedFor(edit.data, lab.info().data),
                        {{"dataset", std::string(customData)}, {"seen", std::string("all")}});
    }

    Scene operator()(const CopyData& edit) const {
        const DataShape shape = lab.info().data;
        if (findLab(edit.from.lab).info().data != shape) {
            return (*this)(UseData{editableData(edit.from)});
        }
        Parameters recipe{{"seed", edit.from.value("seed")}};
        for (const ParamSpec& spec : dataParameters(edit.from, shape)) {
            recipe[spec.name] = edit.from.value(spec.name);
        }
        return withData(scene, editableData(edit.from), recipe);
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
    Scene scene =
        partial.data ? withData(blank, shapedFor(*partial.data, lab.data), given) : Revision(blank, given).result();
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
