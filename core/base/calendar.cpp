#include "core/base/calendar.h"

#include "core/base/interval.h"

namespace credence {
namespace {

constexpr double epochYear = 2000;
constexpr Instant epoch = std::chrono::sys_days(std::chrono::year(2000) / 1 / 1);
constexpr Instant earliest = std::chrono::sys_days(std::chrono::year(1) / 1 / 1);
constexpr Instant latest = std::chrono::sys_days(std::chrono::year(9999) / 12 / 31);

/// From the longest to the shortest.
constexpr std::array<TimeUnit, 6> timeUnits{{{"y", 1},
                                             {"w", 7 * secondsPerDay / secondsPerYear},
                                             {"d", secondsPerDay / secondsPerYear},
                                             {"h", 3600 / secondsPerYear},
                                             {"min", 60 / secondsPerYear},
                                             {"s", 1 / secondsPerYear}}};

}  // namespace

Instant instantOf(double year) {
    const double seconds = (std::clamp(year, 0.0, 10'001.0) - epochYear) * secondsPerYear;
    return std::clamp<Instant>(epoch + std::chrono::seconds(std::llround(seconds)), earliest, latest);
}

double yearOf(Instant instant, double laterSeconds) {
    return epochYear + (static_cast<double>((instant - epoch).count()) + laterSeconds) / secondsPerYear;
}

TimeUnit unitForDuration(double years) {
    for (const TimeUnit& unit : timeUnits) {
        const double count = roundToDigits(years / unit.years, 4);
        if (count >= 1 && (unit.name != "w" || count == std::floor(count))) {
            return unit;
        }
    }
    return timeUnits.back();
}

std::string formatDuration(double years) {
    const TimeUnit unit = unitForDuration(years);
    return fmt::format("{:.4g} {}", years / unit.years, unit.name);
}

std::optional<double> parseDuration(std::string_view text) {
    text = trimmed(text);
    for (const TimeUnit& unit : timeUnits) {
        if (text.ends_with(unit.name)) {
            const auto count = parseTypedNumber(trimmed(text.substr(0, text.size() - unit.name.size())));
            return count ? std::optional(*count * unit.years) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::string formatDate(double year, double resolution) {
    using namespace std::chrono;
    const Instant instant = instantOf(year);
    const year_month_day date(floor<days>(instant));
    const hh_mm_ss time(instant - floor<days>(instant));
    std::string day = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    const double grain = resolution * secondsPerYear;
    if (grain >= secondsPerDay || time.to_duration() == seconds(0)) {
        return day;
    }
    return fmt::format("{} {:02}:{:02}", day, time.hours().count(), time.minutes().count()) +
           (grain < 60 && time.seconds() != seconds(0) ? fmt::format(":{:02}", time.seconds().count()) : "");
}

}  // namespace credence
