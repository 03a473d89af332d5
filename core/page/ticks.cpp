#include "core/page/panel_layout.h"

namespace credence {
namespace {

std::vector<Tick> evenTicks(Interval range, double step) {
    std::vector<Tick> ticks;
    const double first = std::ceil(range.low / step - 1e-9);
    for (int i = 0; i < 100 && (first + i) * step <= range.high + 1e-9 * step; ++i) {
        ticks.push_back({(first + i) * step, formatToResolution((first + i) * step, step)});
    }
    return ticks;
}

std::vector<Tick> decadeTicks(Interval range, int count) {
    const double decades = std::log10(range.high / range.low);
    const int stride = static_cast<int>(std::ceil(decades / count));
    const Numbers multiples = 3 * decades <= count   ? Numbers{1, 2, 5}
                              : 2 * decades <= count ? Numbers{1, 3}
                                                     : Numbers{1};
    std::vector<Tick> ticks;
    for (auto power = static_cast<int>(std::floor(std::log10(range.low))); power <= std::log10(range.high) + 1e-9;
         ++power) {
        for (const double multiple : multiples) {
            const double value = multiple * std::pow(10.0, power);
            if (power % stride == 0 && value >= range.low * (1 - 1e-9) && value <= range.high * (1 + 1e-9)) {
                ticks.push_back({value, formatNumber(value, 1)});
            }
        }
    }
    return ticks;
}

}  // namespace

std::vector<Tick> chooseTicks(const Axis& axis, int count) {
    count = std::max(count, 2);
    if (!axis.ticks.empty()) {
        return filtered(axis.ticks, [&](const Tick& tick) { return axis.range.contains(tick.value); });
    }
    if (axis.logarithmic && axis.range.high > 5 * axis.range.low) {
        return decadeTicks(axis.range, count);
    }
    // One tick gives no sense of scale, so a short axis takes a finer step.
    const double least = axis.wholeNumbers ? 1 : 0;
    const std::vector<Tick> ticks = evenTicks(axis.range, std::max(least, roundStep(axis.range.span() / count)));
    return ticks.size() >= 2 ? ticks
                             : evenTicks(axis.range, std::max(least, roundStep(axis.range.span() / (2.5 * count))));
}

}  // namespace credence
