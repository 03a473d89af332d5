#pragma once

#include "core/engine/editing.h"
#include "core/math/statistics.h"
#include "measuring.h"

namespace credence {

/// From opening the scene, at full pace. The slider is the first one in view that changes a real number.
inline void measureLab(const std::string& name, const Scene& scene) {
    WindowDriver ui(sceneOf(scene.lab == "coin" ? "kl" : "coin"));
    const auto before = ui.window.live().report();
    const double toFirst = millisecondsOf([&] {
        ui.window.document().open(scene);
        ui.window.live().setPace(HUGE_VAL);
        awaitFrame(ui.window, before);
    });
    const double toEnd = toFirst + millisecondsOf([&] { ui.settle(); });
    std::string sliding = "none";
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        const auto* control = ui.window.controls().findChild<QWidget*>(QString::fromStdString(spec.name));
        if (spec.kind == ParamKind::Real && control != nullptr && control->isVisible()) {
            const Numbers times = sliderTimes(ui, spec.name.c_str(), 20);
            sliding = fmt::format("`{}`: {:.0f}; {:.0f}", spec.name, quantileOf(times, 0.5), quantileOf(times, 0.95));
            break;
        }
    }
    fmt::print("| {} | {:.0f} | {} | {:.0f} |\n", name, toFirst, sliding, toEnd);
    std::fflush(stdout);
}

/// Each lab as it opens, and with up to 2,000 points if it has such a parameter.
inline void measureEveryLab() {
    constexpr double manyPoints = 2000;
    constexpr double mostPointsBeforeGame = 300;
    fmt::print("| Lab | First picture, ms | Slider, ms: median; 95th percentile | Answer, ms |\n|---|---|---|---|\n");
    for (const Lab* lab : allLabs()) {
        const Scene scene = newScene(*lab);
        measureLab("`" + lab->name + "`", scene);
        for (const ParamSpec& spec : lab->parameters(scene)) {
            if (spec.name == "points") {
                const double points = lab->name == "bayesopt" ? mostPointsBeforeGame : spec.limits.clamp(manyPoints);
                measureLab(fmt::format("`{}`, {} points", lab->name, points),
                           edited(scene, SetParameters{{{"points", points}}}));
            }
        }
    }
}

}  // namespace credence
