#pragma once

#include <QFile>
#include <QProcess>

#include "support/checks.h"
#include "support/window_driver.h"
#include "timing.h"

namespace credence {

inline void printRow(const std::string& name, Numbers times) {
    std::ranges::sort(times);
    const auto share = [&](double fraction) {
        return times[static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(times.size()))) - 1];
    };
    fmt::print("| {} | {:.1f} | {:.1f} | {} |\n", name, share(0.5), share(0.95), times.size());
    std::fflush(stdout);
}

/// From each move of the mouse that changes the value until its frame is on the screen.
inline Numbers sliderTimes(WindowDriver& ui, const char* parameter, int moves) {
    auto* slider = ui.find<QSlider>(parameter);
    const int first = slider->width() / 10;
    const int reach = 8 * first;
    QTest::mousePress(slider, Qt::LeftButton, {}, {first, 10});
    Numbers times;
    for (int move = 1; move <= moves; ++move) {
        if (!ui.report().training) {
            ui.settle();
        }
        const QPoint to(first + std::abs((3 * move + reach) % (2 * reach) - reach), 10);
        const auto old = ui.window.live().report();
        const Value before = ui.scene().value(parameter);
        const double time = millisecondsOf([&] {
            moveMouse(slider, to, Qt::LeftButton);
            if (ui.scene().value(parameter) != before) {
                awaitFrame(ui.window, old);
            }
        });
        if (ui.scene().value(parameter) != before) {
            times.push_back(time);
        }
    }
    QTest::mouseRelease(slider, Qt::LeftButton);
    return times;
}

inline void measureSlider(const std::string& name, const Scene& scene, const char* parameter) {
    WindowDriver ui(scene);
    printRow("Slider to pixels: " + name, sliderTimes(ui, parameter, 300));
}

/// In kB, from the process's own status.
inline double memoryOf(qint64 process, const QString& field) {
    QFile status(QString("/proc/%1/status").arg(process));
    return status.open(QIODevice::ReadOnly)
               ? QString(status.readAll()).section(field + ":", 1).section("kB", 0, 0).toDouble()
               : NAN;
}

inline std::string outputOfSelf(const QStringList& arguments) {
    QProcess child;
    child.start(QCoreApplication::applicationFilePath(), arguments);
    child.waitForFinished(-1);
    return child.readAllStandardOutput().toStdString();
}

}  // namespace credence
