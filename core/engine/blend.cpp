#include "core/engine/blend.h"

#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"

namespace credence {

namespace {

void blendRange(std::optional<Interval>& range, const std::optional<Interval>& from, double share) {
    if (range && from) {
        range = Interval{std::lerp(from->low, range->low, share), std::lerp(from->high, range->high, share)};
    }
}

}  // namespace

bool canBlend(const Scene& from, const Scene& to) {
    return from.lab == to.lab && frameOf(from) == frameOf(to) && !findLab(to.lab).trains();
}

Scene blended(const Scene& from, const Scene& to, double share) {
    Parameters between;
    for (const ParamSpec& spec : findLab(to.lab).parameters(to)) {
        if (!spec.isNumber() || !spec.applies || spec.name == param::seed.name || !from.has(spec.name) ||
            from.value(spec.name) == to.value(spec.name)) {
            continue;
        }
        // A timeline at its end stays there, however many points there are on the way.
        if (spec.followsMaximum && to.number(spec.name) == spec.limits.high &&
            from.number(spec.name) >= findSpec(findLab(from.lab).parameters(from), spec.name).limits.high) {
            continue;
        }
        between[spec.name] = spec.between(from.number(spec.name), to.number(spec.name), share);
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

void Glide::start(Scene from, Moment now) {
    from_ = std::move(from);
    began_ = now;
}

std::optional<Scene> Glide::towards(const Scene& to, Moment now) {
    const double time = began_ ? std::chrono::duration<double>(now - *began_) / duration : 1;
    if (time >= 1) {
        stop();
        return std::nullopt;
    }
    // A cubic that starts and ends at rest.
    return blended(from_, to, time < 0.5 ? 4 * std::pow(time, 3) : 1 - 4 * std::pow(1 - time, 3));
}

}  // namespace credence
