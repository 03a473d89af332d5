#include "core/base/interval.h"

namespace credence {

bool Interval::drawable() const {
    const double size = std::max(std::abs(low), std::abs(high));
    return size < 1e300 && span() > std::max(1e-12 * size, 1e-300);
}

Interval Interval::widenedIfFlat() const {
    if (drawable()) {
        return *this;
    }
    if (const bool moderate = std::abs(low) < 1e290 && std::abs(high) < 1e290; !moderate) {
        return around(0, 1e290);
    }
    return around(centre(), std::abs(centre()) > 1e-290 ? 0.1 * std::abs(centre()) : 1);
}

Interval Interval::rounded() const {
    const Interval wide = widenedIfFlat();
    const double step = roundStep(wide.span() / 16);
    return {std::floor(wide.low / step) * step, std::ceil(wide.high / step) * step};
}

Interval extentOf(std::span<const double> values) {
    Interval extent{HUGE_VAL, -HUGE_VAL};
    for (const double value : values) {
        if (std::isfinite(value)) {
            extent = extent.united({value, value});
        }
    }
    return extent.low <= extent.high ? extent : Interval{0, 0};
}

std::vector<double> evenGrid(Interval range, int count) {
    std::vector<double> grid(count);
    for (int i = 0; i < count; ++i) {
        grid[i] = count == 1 ? range.centre() : std::lerp(range.low, range.high, i / (count - 1.0));
    }
    return grid;
}

double roundStep(double size) {
    const double decade = std::pow(10.0, std::floor(std::log10(size)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * decade >= size) {
            return multiple * decade;
        }
    }
    return 10 * decade;
}

double roundToDigits(double value, int digits) {
    return parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

}  // namespace credence
