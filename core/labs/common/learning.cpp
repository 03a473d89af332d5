#include "core/labs/common/learning.h"

#include "core/base/text.h"

namespace credence {

ParamSpecs learningParameters() {
    ParamSpec optimize = flagParam({"optimize", "Maximise the evidence", "",
                                    "Sets the unlocked parameters to the values that make the data most probable."},
                                   false)
                             .viewOnly()
                             .in(group::learning);
    optimize.kind = ParamKind::Trigger;
    return {optimize,
            textParam({lockList, "Locked", "", "The parameters that optimize leaves alone, separated by commas."}, "")
                .viewOnly()
                .withoutControl()};
}

bool isLocked(const Scene& scene, const std::string& name) {
    return std::ranges::count(splitList(scene.valueOr<std::string>(lockList, "")), name) > 0;
}

std::optional<std::string> nothingToLearn(const Scene& scene, const std::vector<bool>& free) {
    if (scene.number("seen") == 0) {
        return "There are no data to learn from, so nothing changed.";
    }
    if (std::ranges::count(free, true) == 0) {
        return "Every parameter is locked, so nothing changed.";
    }
    return std::nullopt;
}

}  // namespace credence
