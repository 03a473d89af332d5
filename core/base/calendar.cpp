#include "core/base/calendar.h"

namespace credence {
namespace {

Instant newYear(int year) {
    return std::chrono::sys_days(std::chrono::year(year) / 1 / 1);
}

double secondsIn(int year) {
    return static_cast<double>((newYear(year + 1) - newYear(year)).count());
}

}  // namespace

Instant instantOf(double year) {
    year = std::clamp(year, 1.0, 9999.999);
    const auto whole = static_cast<int>(year);
    return newYear(whole) + std::chrono::seconds(std::llround((year - whole) * secondsIn(whole)));
}

double yearOf(Instant instant) {
    const auto whole =
        static_cast<int>(std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(instant)).year());
    return whole + static_cast<double>((instant - newYear(whole)).count()) / secondsIn(whole);
}

std::string formatDate(double year, double resolution) {
    using namespace std::chrono;
    const Instant instant = instantOf(year);
    const year_month_day date(floor<days>(instant));
    const hh_mm_ss time(instant - floor<days>(instant));
    std::string day = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    const double grain = resolution * secondsIn(static_cast<int>(date.year()));
    if (grain >= 86400 || time.to_duration() == seconds(0)) {
        return day;
    }
    return fmt::format("{} {:02}:{:02}", day, time.hours().count(), time.minutes().count()) +
           (grain < 60 && time.seconds() != seconds(0) ? fmt::format(":{:02}", time.seconds().count()) : "");
}

}  // namespace credence
