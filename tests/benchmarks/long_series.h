#pragma once

#include <unistd.h>

#include "core/base/random.h"
#include "core/engine/editing.h"
#include "measuring.h"

namespace credence {

/// Hourly rows with x in days: a daily cycle on a level that wanders, and noise. Unless `inOrder`, they are shuffled.
inline std::vector<Point> hourlySeries(int rows, bool inOrder = true) {
    RandomStream stream(1, "series");
    std::vector<Point> points(rows);
    const std::vector<std::size_t> order = stream.permutation(rows);
    for (int hour = 0; hour < rows; ++hour) {
        const double day = hour / 24.0;
        const double level = std::sin(day / 3) + 0.7 * std::sin(day / 1.3) + 2 * std::sin(day / 58);
        points[inOrder ? hour : order[hour]] = {day, level + std::sin(2 * M_PI * day) + 0.3 * stream.normal()};
    }
    return points;
}

inline Parameters knownScales(const std::string& kernel) {
    return {{"kernel", kernel}, {"signal_sd", 1.5}, {"length_scale", 0.4}, {"noise_sd", 0.3}};
}

/// In a process of its own. The memory is the whole process's.
inline void fitSeriesAlone(const std::string& kernel, int rows) {
    const Scene scene = sceneWithPoints("gp", hourlySeries(rows), knownScales(kernel));
    const double time = millisecondsOf([&] { reportOf(scene); });
    fmt::print("{:.0f} ms, at most {:.0f} MB", time, memoryOf(getpid(), "VmHWM") / 1024);
}

inline void measureLongSeries() {
    const auto measure = [](const std::string& name, const std::function<void()>& work) {
        printRow(name, transformed(Numbers(3), [&](double /*run*/) { return millisecondsOf(work); }));
    };
    const std::vector<Point> thousand = hourlySeries(1000);
    for (const char* lab : {"gp", "linear", "occam"}) {
        measure(fmt::format("A table of 1,000 rows to its report: {}", lab),
                [&] { reportOf(sceneWithPoints(lab, thousand)); });
    }
    const std::vector<Point> points = hourlySeries(100'000);
    for (const char* kernel : {"matern32", "rbf"}) {
        const Scene scene = sceneWithPoints("gp", points, knownScales(kernel));
        measureSlider(fmt::format("`{}`, 100,000 rows", kernel), scene, "noise_sd");
        measure(fmt::format("`optimize`: `{}`, 100,000 rows", kernel), [&] { learnedFrom(scene); });
        measure(fmt::format("The default fit: `{}`, 100,000 rows", kernel),
                [&] { reportOf(sceneWithPoints("gp", points, {{"kernel", kernel}})); });
    }
    measureSlider("`matern32`, 100,000 shuffled rows",
                  sceneWithPoints("gp", hourlySeries(100'000, false), knownScales("matern32")), "length_scale");
    const std::vector<Point> hours = hourlySeries(20'000);
    const Parameters cycle{
        {"kernel", "rbf + periodic"}, {"signal_sd", 1.5}, {"length_scale", 3.0}, {"signal_sd_2", 1.0},
        {"length_scale_2", 1.0},      {"period_2", 1.0},  {"noise_sd", 0.3}};
    measure("`rbf + periodic`, 20,000 hourly rows, as set", [&] { reportOf(sceneWithPoints("gp", hours, cycle)); });
    measure("The same, estimated", [&] { reportOf(sceneWithPoints("gp", hours, {{"kernel", "rbf + periodic"}})); });
    for (const char* kernel : {"matern32", "rbf"}) {
        for (const int rows : {100'000, 1'000'000}) {
            fmt::print("`{}`, {}: {}.\n", kernel, counted(rows, "row"),
                       outputOfSelf({"--series-alone", kernel, QString::number(rows)}));
        }
    }
}

}  // namespace credence
