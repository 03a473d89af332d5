#include "core/labs/tables/split.h"

#include <numeric>

#include "core/base/random.h"

namespace credence {
namespace {

std::span<const double> ownTargets(const Dataset& data) {
    return std::span(data.y()).first(data.size() - data.testRows);
}

}  // namespace

bool classifies(const Scene& scene) {
    const std::string task = scene.valueOr<std::string>("task", "auto");
    if (task != "auto" || !scene.data) {
        return task != "regression";
    }
    const Numbers values = distinctValues(ownTargets(*scene.data), 20);
    return scene.data->target.isText() || (values.size() <= 20 && std::ranges::all_of(values, [](double value) {
                                               return value == std::floor(value);
                                           }));
}

Numbers classesOf(const Scene& scene) {
    return scene.data && classifies(scene) ? distinctValues(ownTargets(*scene.data), 1000) : Numbers{};
}

int splitCount(const Scene& scene) {
    return scene.data->testRows > 0 ? 1 : scene.integer("splits");
}

std::optional<double> heldOutClass(const Scene& scene) {
    if (!classifies(scene) || scene.text("shift_kind") != "class") {
        return std::nullopt;
    }
    return classesOf(scene).at(scene.integer("held_out") - 1);
}

Split::Split(const Scene& scene, int number) {
    const Dataset& data = *scene.data;
    training = RandomStream(scene.seed(), "split", number).permutation(data.size() - data.testRows);
    if (data.testRows > 0) {
        test.resize(data.testRows);
        std::iota(test.begin(), test.end(), training.size());
        const Numbers classes = classesOf(scene);
        strangers = std::erase_if(test, [&](std::size_t row) {
            return !classes.empty() && !std::ranges::binary_search(classes, data.y()[row]);
        });
    } else {
        const auto count =
            std::clamp<std::ptrdiff_t>(std::llround(scene.number("test_fraction") * static_cast<double>(data.size())),
                                       1, std::ssize(training) - 3);
        test.assign(training.end() - count, training.end());
        training.resize(training.size() - count);
        std::ranges::sort(test);
    }
    if (const auto held = heldOutClass(scene)) {
        const auto isHeld = [&](std::size_t row) { return data.y()[row] == *held; };
        auto left = std::min(std::llround(std::min(1.0, scene.number("shift")) *
                                          static_cast<double>(std::ranges::count_if(training, isHeld))),
                             static_cast<long long>(training.size()) - 3);
        std::erase_if(training, [&](std::size_t row) { return isHeld(row) && left-- > 0; });
    }
    // A 95% interval needs 19 rows to calibrate it.
    const auto spared = training.size() < 50 ? 0 : std::clamp<std::ptrdiff_t>(std::ssize(training) * 3 / 20, 19, 1000);
    calibration.assign(training.begin(), training.begin() + spared);
    rehearsal.assign(training.begin() + spared, training.end());
}

}  // namespace credence
