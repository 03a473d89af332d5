#include "core/base/calendar.h"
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
    const Numbers sparse = 2 * decades <= count ? Numbers{1, 3} : Numbers{1};
    const Numbers multiples = 3 * decades <= count ? Numbers{1, 2, 5} : sparse;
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

std::vector<Tick> newYearTicks(Interval range, double step) {
    // A year begins near its whole number, on either side of it.
    std::vector<Tick> ticks = evenTicks({range.low - 0.5, range.high + 0.5}, step);
    for (Tick& tick : ticks) {
        tick.value = yearOf(std::chrono::sys_days(std::chrono::year(static_cast<int>(tick.value)) / 1 / 1));
    }
    return filtered(ticks, [&](const Tick& tick) { return range.contains(tick.value); });
}

/// The axis's usual ticks in a unit of time that suits it. A logarithmic axis takes familiar lengths of time.
std::vector<Tick> durationTicks(const Axis& axis, int count) {
    std::vector<Tick> ticks;
    for (const std::string& name : axis.logarithmic
                                       ? splitList("1 s,10 s,1 min,10 min,1 h,6 h,1 d,1 w,30 d,1 y,10 y,100 y")
                                       : std::vector<std::string>{}) {
        const double value = parseDuration(name).value_or(0) / axis.yearsPerUnit;
        const bool hasRoom =
            ticks.empty() || count * (axis.fractionOf(value) - axis.fractionOf(ticks.back().value)) > 0.7;
        if (axis.range.contains(value) && hasRoom) {
            ticks.push_back({value, name});
        }
    }
    if (ticks.size() >= 2) {
        return ticks;
    }
    const TimeUnit unit = unitForDuration(axis.range.centre() * axis.yearsPerUnit);
    const double size = unit.years / axis.yearsPerUnit;
    return transformed(
        chooseTicks(axis.over({axis.range.low / size, axis.range.high / size}), count),
        [&](const Tick& tick) { return Tick{tick.value * size, fmt::format("{} {}", tick.label, unit.name)}; });
}

/// On round years, months, days or times, at least `years` apart.
std::vector<Tick> dateTicks(Interval range, double years) {
    using namespace std::chrono;
    constexpr int day = 86400;
    constexpr std::array secondSteps{1,    5,        15,       30,        60,  300,     900,     1800,
                                     3600, 3 * 3600, 6 * 3600, 12 * 3600, day, 2 * day, 7 * day, 14 * day};
    if (years > 0.5) {
        return newYearTicks(range, std::max(1.0, roundStep(years)));
    }
    std::vector<Tick> ticks;
    const auto step = std::ranges::lower_bound(secondSteps, years * 365 * day);
    if (step == secondSteps.end()) {
        const int shortStride = years > 1.0 / 12 ? 3 : 1;
        const int stride = years > 0.25 ? 6 : shortStride;
        for (year_month month = year(static_cast<int>(range.low)) / 1; yearOf(sys_days(month / 1)) <= range.high;
             month += months(stride)) {
            ticks.push_back({yearOf(sys_days(month / 1)), formatDate(yearOf(sys_days(month / 1)), 1).substr(0, 7)});
        }
        return filtered(ticks, [&](const Tick& tick) { return range.contains(tick.value); });
    }
    const Instant start = instantOf(range.low);
    for (Instant at = start - start.time_since_epoch() % *step; yearOf(at) <= range.high; at += seconds(*step)) {
        if (range.contains(yearOf(at))) {
            // The first tick and each midnight say which day it is.
            const std::string text = formatDate(yearOf(at), 0);
            ticks.push_back(
                {yearOf(at), ticks.empty() || text.size() == 10 || range.span() > 1.0 / 366 ? text : text.substr(11)});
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
    if (axis.dates && axis.range.low >= 1 && axis.range.high < 9999) {
        const std::vector<Tick> ticks = dateTicks(axis.range, axis.range.span() / count);
        return ticks.size() >= 2 ? ticks : dateTicks(axis.range, axis.range.span() / (2.5 * count));
    }
    if (axis.yearsPerUnit > 0) {
        return durationTicks(axis, count);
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
