#include "core/engine/revision.h"

#include "core/engine/data_parameters.h"
#include "core/engine/lab.h"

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

    Scene result(std::shared_ptr<const Dataset> data) && {
        applyStructure();
        takeData(std::move(data));
        followNewScale(true);
        if (lab_.revising.updateDependents != nullptr) {
            lab_.revising.updateDependents(scene_, before_, given_);
        }
        specs_ = lab_.parameters(scene_);
        followNewScale(false);
        listEstimated();
        fillAndTrim();
        applyTheRest();
        forSetting(param::locks.name, [&] { checkLocks(); });
        if (lab_.revising.validate != nullptr) {
            lab_.revising.validate(scene_);
        }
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
        scene_.data = data ? std::move(data) : dataFor(scene_, before_);
        if (!scene_.data) {
            return;
        }
        // The count of a table is no setting, and must not size the toy set that follows it.
        if (isSynthetic(scene_)) {
            scene_.set(param::points(static_cast<int>(scene_.data->size())));
        }
        const bool otherTable = before_.data && (before_.data->source != scene_.data->source ||
                                                 before_.data->target.name != scene_.data->target.name ||
                                                 namesOf(before_.data->inputs) != namesOf(scene_.data->inputs));
        newData_ = !before_.data || before_.data->frame != scene_.data->frame || otherTable ||
                   hadToyScale != hasToyScale(scene_);
        if (before_.data && before_.data->frame.second.has_value() != scene_.data->frame.second.has_value()) {
            scene_.view.panels.clear();
            scene_.view.focus.clear();
        }
        if (newData_) {
            scene_.view.zooms.clear();
            scene_.view.figure = {};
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

    /// A parameter is estimated from when it takes its default until the user gives it a value.
    void listEstimated() {
        if (std::ranges::count(specs_, param::estimated.name, &ParamSpec::name) == 0) {
            return;
        }
        const auto givenList = given_.extract(param::estimated.name);
        const std::vector<std::string> listed =
            splitList(givenList ? valueText(givenList.mapped()) : scene_[param::estimated]);
        std::vector<std::string> names;
        for (const ParamSpec& spec : filtered(specs_, std::mem_fn(&ParamSpec::estimable))) {
            if (const auto value = given_.find(spec.name);
                value != given_.end() && asciiLower(trimmed(valueText(value->second))) == estimatedText) {
                given_.erase(value);
                scene_.parameters.erase(spec.name);
            }
            const bool isGiven = given_.contains(spec.name);
            const bool takesDefault = !isGiven && !scene_.has(spec.name);
            const bool stays = std::ranges::count(listed, spec.name) > 0 && (givenList || !isGiven);
            if (takesDefault || stays) {
                names.push_back(spec.name);
            }
        }
        scene_.set(param::estimated(joined(names, ",")));
    }

    void fillAndTrim() {
        std::optional<Parameters> suited;
        Parameters values;
        for (const ParamSpec& spec : specs_) {
            Value& value = values[spec.name] = scene_.has(spec.name) ? scene_.value(spec.name) : spec.initial;
            if (lab_.revising.asksDataFor(spec) && !scene_.has(spec.name) && !given_.contains(spec.name)) {
                if (!suited) {
                    suited = lab_.revising.defaultsForData(scene_);
                }
                if (suited->contains(spec.name)) {
                    value = suited->at(spec.name);
                }
            }
            if (spec.kind == ParamKind::Choice &&
                std::ranges::count(spec.options, std::get<std::string>(value), &Option::name) == 0) {
                value = spec.initial;
            }
            if (auto* number = std::get_if<double>(&value)) {
                *number =
                    spec.followsMaximum && wasAtMaximum(spec.name) ? spec.limits.high : spec.limits.clamp(*number);
            }
        }
        scene_.parameters = std::move(values);
    }

    bool wasAtMaximum(const std::string& name) const {
        const bool otherSet = before_.has(param::dataset) && before_[param::dataset] != scene_[param::dataset];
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

    /// A lock goes with its parameter, as when a name is taken out of a typed function.
    void checkLocks() {
        std::vector<std::string> learnable;
        for (const ParamSpec& spec : specs_) {
            if (spec.learnable) {
                learnable.push_back(spec.name);
            }
        }
        if (scene_.has(param::locks) && !given_.contains(param::locks.name)) {
            std::vector<std::string> locks = splitList(scene_[param::locks]);
            if (std::erase_if(locks, [&](const std::string& name) { return before_.has(name) && !scene_.has(name); }) >
                0) {
                scene_.set(param::locks(joined(locks, ",")));
            }
        }
        for (const std::string& name : splitList(scene_[param::locks])) {
            if (std::ranges::count(learnable, name) == 0) {
                throw InputError("In fixed: " + unknownName("learned parameter", name, learnable),
                                 ErrorCode::UnknownName);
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

}  // namespace

Scene revised(const Scene& before, Parameters given, std::shared_ptr<const Dataset> data) {
    if (const auto addImpliedValues = findLab(before.lab).revising.addImpliedValues;
        addImpliedValues != nullptr && !data) {
        addImpliedValues(before, given);
    }
    return Revision(before, std::move(given)).result(std::move(data));
}

}  // namespace credence
