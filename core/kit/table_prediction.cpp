#include "core/kit/table_prediction.h"

#include "core/engine/data_parameters.h"
#include "core/inference/self_tuning.h"
#include "core/kit/class_panels.h"
#include "core/kit/encoding.h"
#include "core/kit/network_parameters.h"
#include "core/kit/regression.h"

namespace credence {
namespace {

class PredictionRun final : public Run {
public:
    Stage stage(const Scene& /*scene*/) const override { return fitting->done() ? Stage::Done : Stage::Fitting; }
    void step(const Scene& /*scene*/) override { fitting->advance(); }
    /// It is asked only for results.
    Report present(const Scene& /*scene*/) const override { return {}; }

    Results results(const Scene& scene, const Places& at) const override {
        const Inputs places = placesOf(scene, at);
        const Forecast forecast = fitting->model()(encoding ? encoding->encoded(places) : places);
        return forecast.isOfClasses()
                   ? concatenated(Results{{"classes", classes}}, forecastResults(forecast.classes))
                   : marginalResults(
                         Units{.target = encoding ? encoding->target() : Scaling{}}.restored(forecast.values),
                         scene[param::level]);
    }

    std::vector<std::string> notices() const override { return concatenated(own, fitting->findings().notices); }

    std::unique_ptr<PredictiveFitting> fitting;
    std::optional<Encoding> encoding;
    std::vector<std::string> classes;
    std::vector<std::string> own;
};

}  // namespace

ModelSettings selfTuningSettings(const Scene& scene, bool classifies) {
    ModelSettings settings = modelSettings(scene);
    settings.network.noise = Likelihood::Kind::InputDependentNoise;  // the largest network that tuning tries
    settings.network.noiseSd = 0.3;
    settings.training.batchSize = 64;
    settings.training.membersDecay = true;
    settings.training.mostFullWeights = 1000;
    settings.training.chains = 2;
    settings.tuningEvaluations = classifies ? 25 : 60;
    return settings;
}

std::unique_ptr<Run> startTablePrediction(const Scene& scene, const Method& method, const Numbers& classes) {
    Rows rows(scene.data->size() - scene.data->testRows);
    std::iota(rows.begin(), rows.end(), 0);
    auto run = std::make_unique<PredictionRun>();
    const Examples examples = run->encoding.emplace(scene.data, rows, classes)
                                  .examplesFor(method, rows)
                                  .select(RandomStream(scene[param::seed], "rows").permutation(rows.size()));
    run->fitting = startSelfTuning(method, selfTuningSettings(scene, !classes.empty()), examples, examples);
    run->classes = transformed(classes, [&](double value) { return scene.data->target.textOf(value); });
    return run;
}

std::unique_ptr<Run> predictionRunOf(std::unique_ptr<PredictiveFitting> fitting, std::string notice) {
    auto run = std::make_unique<PredictionRun>();
    run->fitting = std::move(fitting);
    run->own = {std::move(notice)};
    return run;
}

}  // namespace credence
