#include "core/kit/learning.h"

#include "core/engine/data_parameters.h"
#include "core/kit/inferences.h"

namespace credence {

ParamSpecs learningParameters(const Scene& scene) {
    static const Param<bool> optimize({"optimize", "Maximise the evidence", "",
                                       "Sets the unlocked parameters to the values that make the data most probable."},
                                      false, {.group = group::learning, .effect = Effect::View});
    return {optimize.with(&ParamSpec::kind, ParamKind::Trigger),
            param::locks.with(&ParamSpec::effect,
                              asksForAverage(scene) || isAutomatic(scene) ? Effect::Fit : Effect::View)};
}

bool isLocked(const Scene& scene, const std::string& name) {
    return std::ranges::count(splitList(scene[param::locks]), name) > 0;
}

std::optional<std::string> nothingToLearn(const Scene& scene, const std::vector<bool>& free) {
    if (scene[param::seen] == 0) {
        return "There are no data to learn from, so nothing changed.";
    }
    if (std::ranges::count(free, true) == 0) {
        return "Every parameter is locked, so nothing changed.";
    }
    return std::nullopt;
}

}  // namespace credence
