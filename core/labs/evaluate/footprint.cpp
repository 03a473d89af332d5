#include "footprint.h"

#include "evaluation.h"

namespace credence::labs::evaluate {
namespace {

FitSize testSize(const Scene& scene) {
    return {static_cast<double>(testRowCount(scene)), static_cast<double>(encodedWidth(*scene.data)),
            static_cast<double>(classesOf(scene).size())};
}

/// Every test row's prediction is kept for each method and split, then pooled, and then laid out as a sheet.
double recordBytes(const Scene& scene) {
    const FitSize test = testSize(scene);
    const double trials = splitCount(scene) * static_cast<double>(evaluatedMethods(scene).size());
    return sizeof(double) * trials * test.rows *
           (3 * (10 + test.classes) + (pictureSide(*scene.data) > 0 ? test.inputs : 0));
}

bool isAffordable(const Scene& scene, const Method& method) {
    try {
        return suitsTask(method, classifies(scene)) && trialBytes(scene, method) + recordBytes(scene) <= mostFitBytes;
    } catch (const InputError&) {
        return false;
    }
}

std::string adviceFor(const Scene& scene, const Method& method) {
    if (recordBytes(scene) > trialBytes(scene, method)) {
        return fmt::format("It keeps the predictions for {} in each of {}: lower splits or test_fraction.",
                           counted(testRowCount(scene), "test row"), counted(splitCount(scene), "split"));
    }
    std::string advice =
        fmt::format("{}, or take fewer than these {}", widthAdvice(*scene.data), counted(scene.data->size(), "row"));
    if (method.traits.isNetwork) {
        advice += ", or " + smallerNetworkAdvice(method);
    }
    const Methods others = filtered(tableMethods(), [&](const Method& other) { return isAffordable(scene, other); });
    return advice +
           (others.empty() ? "." : fmt::format(". Another method would fit: {}.", joined(namesOf(others), ", ")));
}

}  // namespace

double trialBytes(const Scene& scene, const Method& method) {
    const FitSize test = testSize(scene);
    const FitSize training{static_cast<double>(scene.data->size()) - test.rows,
                           static_cast<double>(trainingWidth(*scene.data, method)), test.classes};
    // The test inputs are held clean, with their noise, corrupted, and as the model takes them.
    return selfTuningBytes(method, training, tuningSettings(scene)) + 4 * sizeof(double) * test.cells();
}

void checkFootprint(const Scene& scene) {
    for (const Method& method : evaluatedMethods(scene)) {
        checkFitBytes(method.label, trialBytes(scene, method) + recordBytes(scene),
                      [&] { return adviceFor(scene, method); });
    }
}

}  // namespace credence::labs::evaluate
