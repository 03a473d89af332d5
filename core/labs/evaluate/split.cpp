#include "split.h"

#include "evaluate_lab.h"

namespace credence::labs::evaluate {
namespace {

std::span<const double> ownTargets(const Dataset& data) {
    return std::span(data.y()).first(data.size() - data.testRows);
}

}  // namespace

bool classifies(const Scene& scene) {
    if (scene[own::task] != Task::Auto || !scene.data) {
        return scene[own::task] != Task::Regression;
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
    return scene.data->testRows > 0 ? 1 : scene[own::splits];
}

std::size_t testRowCount(const Scene& scene) {
    const Dataset& data = *scene.data;
    const auto share =
        static_cast<std::size_t>(std::llround(scene[own::testFraction] * static_cast<double>(data.size())));
    return data.testRows > 0 ? data.testRows : std::clamp<std::size_t>(share, 1, data.size() - 3);
}

std::optional<double> heldOutClass(const Scene& scene) {
    if (!classifies(scene) || scene[own::shiftKind] != ShiftKind::Class) {
        return std::nullopt;
    }
    return classesOf(scene).at(scene[own::heldOut] - 1);
}

Split::Split(const Scene& scene, int number) {
    const Dataset& data = *scene.data;
    training = RandomStream(scene[param::seed], "split", number).permutation(data.size() - data.testRows);
    if (data.testRows > 0) {
        test.resize(data.testRows);
        std::iota(test.begin(), test.end(), training.size());
        const Numbers classes = classesOf(scene);
        rowsOfUnknownClass = std::erase_if(test, [&](std::size_t row) {
            return !classes.empty() && !std::ranges::binary_search(classes, data.y()[row]);
        });
    } else {
        const auto count = static_cast<std::ptrdiff_t>(testRowCount(scene));
        test.assign(training.end() - count, training.end());
        training.resize(training.size() - count);
        std::ranges::sort(test);
    }
    if (const auto held = heldOutClass(scene)) {
        const auto isHeld = [&](std::size_t row) { return data.y()[row] == *held; };
        auto left = std::min(std::llround(std::min(1.0, scene[own::shift]) *
                                          static_cast<double>(std::ranges::count_if(training, isHeld))),
                             static_cast<long long>(training.size()) - 3);
        std::erase_if(training, [&](std::size_t row) { return isHeld(row) && left-- > 0; });
    }
    // A 95% interval needs 19 rows to calibrate it.
    const auto spared = training.size() < 50 ? 0 : std::clamp<std::ptrdiff_t>(std::ssize(training) * 3 / 20, 19, 1000);
    calibration.assign(training.begin(), training.begin() + spared);
    rehearsal.assign(training.begin() + spared, training.end());
}

}  // namespace credence::labs::evaluate
