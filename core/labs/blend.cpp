#include "core/labs/blend.h"

#include <cmath>

#include "core/base/error.h"
#include "core/labs/data_parameters.h"
#include "core/labs/editing.h"

namespace credence {

namespace {

void blendRange(std::optional<Interval>& range, const std::optional<Interval>& from, double share) {
    if (range && from) {
        range = Interval{std::lerp(from->low, range->low, share), std::lerp(from->high, range->high, share)};
    }
}

}  // namespace

bool canBlend(const Scene& from, const Scene& to) {
    return from.lab == to.lab && frameOf(from) == frameOf(to) && findLab(to.lab).info().timeline.pace == 0;
}

Scene blended(const Scene& from, const Scene& to, double share) {
    Parameters between;
    for (const ParamSpec& spec : findLab(to.lab).parameters(to)) {
        const bool numeric = spec.kind == ParamKind::Real || spec.kind == ParamKind::Integer;
        if (!numeric || !spec.applies || spec.name == "seed" || !from.has(spec.name) ||
            from.value(spec.name) == to.value(spec.name)) {
            continue;
        }
        // A timeline at its end stays there, however many points there are on the way.
        if (spec.followsMaximum && to.number(spec.name) == spec.limits.high &&
            from.number(spec.name) >= findSpec(findLab(from.lab).parameters(from), spec.name).limits.high) {
            continue;
        }
        const double start = from.number(spec.name);
        const double end = to.number(spec.name);
        const double value = spec.logarithmic && start > 0 && end > 0 ? start * std::pow(end / start, share)
                                                                      : std::lerp(start, end, share);
        between[spec.name] = spec.limits.clamp(spec.kind == ParamKind::Integer ? std::round(value) : value);
    }
    try {
        Scene scene = edited(to, SetParameters{between});
        for (auto& [panel, zoom] : scene.view.zooms) {
            if (const auto earlier = from.view.zooms.find(panel); earlier != from.view.zooms.end()) {
                blendRange(zoom.x, earlier->second.x, share);
                blendRange(zoom.y, earlier->second.y, share);
            }
        }
        return scene;
    } catch (const InputError&) {
        return to;  // values that are each allowed need not be so together
    }
}

}  // namespace credence
