#include "core/data/data_source.h"
#include "core/data/design/model_formula.h"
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
}

/// A formula's x:x is refused when it is typed, but in a file it means x.
void rewriteFormula(Scene& scene) {
    if (scene.lab == "glm" && scene.data && scene.has("model")) {
        scene.parameters["model"] = withoutSelfInteractions(valueText(scene.value("model")), *scene.data);
    }
}

void applyDefaultsOfFormat3(Scene& scene) {
    if (scene.lab == "bayesopt" && scene.data) {
        scene.parameters.insert({{"log_inputs", ""}, {"whole_inputs", ""}});
        if (!scene.has("dataset") || scene.value("dataset") == Value("custom")) {
            scene.parameters.try_emplace("goal", "maximise");
        }
    }
}

void applyDefaultsOfFormat2(Scene& scene) {
    if ((scene.lab == "lesion" || scene.lab == "segment") &&
        !(scene.has("dataset") && scene.value("dataset") == Value("brain"))) {
        scene.parameters.try_emplace("features", "handmade");
    }
}

void applyDefaultsOfFormat1(Scene& scene) {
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

}  // namespace

void applyFormerDefaults(Scene& scene, int format) {
    keepScalesAsSet(scene);
    rewriteFormula(scene);
    if (format <= 3) {
        applyDefaultsOfFormat3(scene);
    }
    if (format <= 2) {
        applyDefaultsOfFormat2(scene);
    }
    if (format <= 1) {
        applyDefaultsOfFormat1(scene);
    }
    if (scene.pinned) {
        Scene pinned = *scene.pinned;
        applyFormerDefaults(pinned, format);
        scene.pinned = std::make_shared<Scene>(std::move(pinned));
    }
}

}  // namespace credence
