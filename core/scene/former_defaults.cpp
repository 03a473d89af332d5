#include "core/data/data_source.h"
#include "core/scene/scene_toml.h"

namespace credence {

namespace {

/// A file that gives a scale and does not mention estimating it has always meant that all its values are known.
void keepScalesAsSet(Scene& scene) {
    const bool hasChoice = scene.lab == "gp" || scene.lab == "linear" || scene.lab == "occam" || scene.lab == "compare";
    const bool givesScale =
        scene.has("noise_sd") || scene.has("prior_sd") || scene.has("signal_sd") || scene.has("length_scale");
    if (hasChoice && givesScale && !scene.has("estimated")) {
        scene.parameters.try_emplace("hyperparameters", "point");
    }
    if (scene.pinned) {
        Scene pinned = *scene.pinned;
        keepScalesAsSet(pinned);
        scene.pinned = std::make_shared<Scene>(std::move(pinned));
    }
}

}  // namespace

void applyFormerDefaults(Scene& scene, int format) {
    keepScalesAsSet(scene);
    if (format < 3 && (scene.lab == "lesion" || scene.lab == "segment") &&
        !(scene.has("dataset") && scene.value("dataset") == Value("brain"))) {
        scene.parameters.try_emplace("features", "handmade");
        if (scene.pinned) {
            Scene pinned = *scene.pinned;
            applyFormerDefaults(pinned, 2);
            scene.pinned = std::make_shared<Scene>(std::move(pinned));
        }
    }
    if (format < 4 && scene.lab == "bayesopt" && scene.data) {
        scene.parameters.insert({{"log_inputs", ""}, {"whole_inputs", ""}});
        if (!scene.has("dataset") || scene.value("dataset") == Value("custom")) {
            scene.parameters.try_emplace("goal", "maximise");
        }
        if (scene.pinned) {
            Scene pinned = *scene.pinned;
            applyFormerDefaults(pinned, 3);
            scene.pinned = std::make_shared<Scene>(std::move(pinned));
        }
    }
    if (format > 1) {
        return;
    }
    static const std::map<std::string, Parameters> former{
        {"classify", {{"method", "prior_network"}}},
        {"evaluate", {{"test_fraction", 0.1}}},
        {"gp", {{"draws", 5.0}}},
        {"mean", {{"show_truth", true}}},
        {"wide", {{"width", 2.0}, {"activation", "tanh"}, {"probe", 0.6}, {"probe_2", 0.0}}}};
    Parameters values = former.contains(scene.lab) ? former.at(scene.lab) : Parameters{};
    const DataSource* named = scene.has("dataset") ? findDataSource(valueText(scene.value("dataset"))) : nullptr;

    // With other than synthetic data, these adapt as they always did.
    if (scene.lab == "mean" && (scene.has("dataset") ? named != nullptr && named->generate : !scene.data)) {
        values.insert({{"prior_mean", -1.0}, {"prior_sd", 1.3}});
    }
    scene.parameters.merge(values);
}

}  // namespace credence
