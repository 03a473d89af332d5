#include "core/labs/tables/evaluation.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/labs/network/network_parameters.h"
#include "core/math/scores.h"

namespace credence {
namespace {

constexpr std::size_t mostKeptModels = 12;

bool sameTraining(Scene a, const Scene& b) {
    if (!heldOutClass(b)) {
        a.parameters["shift"] = b.value("shift");
    }
    for (const char* name : {"refer_by", "score"}) {
        a.parameters[name] = b.value(name);
    }
    return a.data == b.data && a.parameters == b.parameters;
}

Numbers bootstrapScores(const Cases& cases, const std::string& score, std::vector<Scores>& resampled) {
    const std::size_t size = cases.rows.size();
    while (resampled.size() < (size > 5000 ? 20 : 200)) {
        RandomStream stream(0, "bootstrap", resampled.size());
        Rows positions(size);
        std::ranges::generate(positions,
                              [&] { return static_cast<std::size_t>(stream.uniform() * static_cast<double>(size)); });
        resampled.push_back(scoresOf(cases.select(positions)));
    }
    Numbers values;
    for (const Scores& scores : resampled) {
        if (scores.contains(score)) {
            values.push_back(scores.at(score));
        }
    }
    return values;
}

}  // namespace

std::vector<Option> tableMethods(const Scene& scene, bool all) {
    const bool classes = classifies(scene);
    std::vector<Option> methods{{.name = "linear", .label = "Linear", .offered = !classes},
                                {.name = "logistic", .label = "Logistic", .offered = classes},
                                {"gp", "Gaussian process"}};
    std::ranges::copy(networkMethodOptions(), std::back_inserter(methods));
    std::erase_if(methods, [&](const Option& method) { return !all && !method.offered; });
    return methods;
}

std::vector<Option> evaluatedMethods(const Scene& scene) {
    const std::string first = scene.valueOr<std::string>("method", "ensemble");
    std::vector<Option> methods = tableMethods(scene);
    std::erase_if(methods, [&](const Option& method) {
        return method.name != first && !scene.valueOr("with_" + method.name, false);
    });
    std::ranges::stable_partition(methods, [&](const Option& method) { return method.name == first; });
    return methods;
}

LearnerSettings learnerSettings(const Scene& scene, const std::string& method) {
    return {method,
            hiddenWidths(scene),
            activationOf(scene),
            {.seed = scene.seed(),
             .steps = scene.integer("steps"),
             .learningRate = 0.02,
             .batchSize = 64,
             .members = scene.integer("members"),
             .membersDecay = true,
             .mostFullWeights = 1000,
             .chains = 2,
             .samples = scene.integer("samples")}};
}

const std::vector<ScoreSpec>& scoreSpecs() {
    static const std::vector<ScoreSpec> specs{
        {"rmse", "RMSE", "For regression: the root mean squared error."},
        {"accuracy", "Accuracy", "For classes: the share that is right."},
        {"log_likelihood", "Log-likelihood", "The mean for a test row, in the data's units."},
        {"coverage", "Coverage", "For regression: the share inside the model's own 95% interval."},
        {"auc", "AUC", "For classes: the area under the ROC curve, averaged over each class against the rest."},
        {"ece", "ECE", "For classes: the expected calibration error, over ten bins of confidence."},
        {"accuracy_at_half", "Surest half", "For classes: the accuracy on the half with the least entropy."},
        {"conformal_coverage", "Conformal", "The share inside the 95% split conformal interval, or set of classes."}};
    return specs;
}

Cases MethodRecord::pooled() const {
    Cases all;
    for (const auto& trial : trials) {
        all.append(trial->cases);
    }
    return all;
}

Numbers MethodRecord::valuesOf(const std::string& score) const {
    Numbers values;
    for (const auto& trial : trials) {
        if (trial->scores.contains(score)) {
            values.push_back(trial->scores.at(score));
        }
    }
    return values;
}

Evaluation::Evaluation(Scene scene, const Evaluation* previous) : scene_(std::move(scene)) {
    for (const Option& method : evaluatedMethods(scene_)) {
        records_.push_back({method});
    }
    if (previous != nullptr && previous->scene_.number("shift") != scene_.number("shift") &&
        sameTraining(previous->scene_, scene_)) {
        fitted_ = previous->fitted_;
    }
}

void Evaluation::advance() {
    const bool known = job_ < std::ssize(fitted_);
    if (learner_ && round_ + 1 < Learner::rounds) {
        learner_->advance(round_);
        ++round_;
        return;
    }
    const auto [number, method] = std::div(job_, static_cast<int>(records_.size()));
    const Split split(scene_, number);
    if (split.test.empty()) {
        throw InputError("No row of the test file has a class that the training rows have.");
    }
    const Encoding encoding(scene_.data, split.training, classesOf(scene_));
    if (!known && !learner_) {
        LearnerSettings settings = learnerSettings(scene_, records_[method].method.name);
        settings.training.seed += static_cast<std::uint64_t>(number) << 40U;
        learner_ = makeLearner(settings, encoding.examples(split.rehearsal), encoding.examples(split.training));
        return;
    }
    if (!known) {
        learner_->advance(round_);
    }
    const std::shared_ptr<const Learner> fitted = known ? fitted_[job_] : learner_;
    records_[method].trials.push_back(std::make_shared<Trial>(scene_, split, encoding, *fitted, number));
    if (!known && fitted_.size() < mostKeptModels) {
        fitted_.push_back(fitted);
    }
    noticeDataFaults(split, encoding);
    for (const std::string& text : fitted->notices) {
        notice(text);
    }
    learner_ = nullptr;
    round_ = 0;
    if (++job_ == jobs() && classifies(scene_) && records_.front().valuesOf("auc").empty()) {
        notice("The test rows are all of one class, so there is no AUC.");
    }
}

void Evaluation::notice(const std::string& text) {
    if (!text.empty() && std::ranges::count(notices_, text) == 0) {
        notices_.push_back(text);
    }
}

void Evaluation::noticeDataFaults(const Split& split, const Encoding& encoding) {
    notice(encoding.unseenCategoryNotice(split.test));
    if (split.strangers > 0) {
        notice(fmt::format("Left out {} whose class no training row has.", counted(split.strangers, "test row")));
    }
    if (split.calibration.empty()) {
        notice(
            "With under 50 training rows, none are spared for calibration, so the conformal intervals or sets hold "
            "everything.");
    }
    for (const double value : job_ == 0 ? classesOf(scene_) : Numbers{}) {
        if (std::ranges::count(scene_.data->y(), value) == 1) {
            return notice(fmt::format("Class {} has only one row, so it cannot be both learned and tested.",
                                      inQuotes(scene_.data->target.textOf(value))));
        }
    }
}

Results Evaluation::results() const {
    const MethodRecord& record = records_.front();
    Results results;
    std::vector<Scores> resampled;
    for (const ScoreSpec& spec : scoreSpecs()) {
        const Numbers values = record.valuesOf(spec.name);
        if (values.empty()) {
            continue;
        }
        results.emplace_back(spec.name, meanOf(values));
        results.emplace_back(spec.name + "_se", values.size() > 1
                                                    ? standardError(values)
                                                    : sdOf(bootstrapScores(record.pooled(), spec.name, resampled)));
    }
    return results;
}

}  // namespace credence
