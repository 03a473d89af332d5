#include "evaluation.h"

#include "core/kit/table_prediction.h"
#include "footprint.h"

namespace credence::labs::evaluate {
namespace {

constexpr std::size_t mostKeptModels = 12;

bool sameTraining(Scene a, const Scene& b) {
    if (!heldOutClass(b)) {
        a.set(own::shift(b[own::shift]));
    }
    a.set(own::referBy(b[own::referBy]));
    a.set(own::score(b[own::score]));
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

/// The figures that the panels show, over all the trials together.
Results pooledResults(const MethodRecord& record) {
    if (record.trials.empty()) {
        return {};
    }
    const Cases cases = record.pooled();
    Results results;
    if (cases.areClasses()) {
        results.emplace_back("confidence", meanOf(cases.confidences()));
    } else {
        results.emplace_back("rmse_at_half", std::sqrt(retainedMeans(cases.total, cases.outcomes(), {0.5}).front()));
    }
    const Numbers familiar = record.pooled(&Trial::familiar);
    const Numbers unfamiliar = record.pooled(&Trial::unfamiliar);
    if (!familiar.empty() && !unfamiliar.empty()) {
        results.emplace_back("shift_auc", areaUnderRoc(unfamiliar, familiar));
    }
    const Trial& first = *record.trials.front();
    results.emplace_back("calibration_rows", static_cast<double>(first.calibrationNonconformity.size()));
    if (std::isfinite(first.conformalLimit)) {
        results.emplace_back("conformal_limit", first.conformalLimit);
        if (!cases.areClasses()) {
            results.emplace_back("conformal_width", meanOf(cases.high) - meanOf(cases.low));
        }
    }
    return results;
}

}  // namespace

const Methods& tableMethods() {
    static const Methods methods =
        concatenated({linearMethod(), logisticMethod(), gpMethod()}, networkMethods(), {temperatureScalingMethod()});
    return methods;
}

const Method& firstMethod(const Scene& scene) {
    return findMethod(tableMethods(), scene.valueOr(param::method, ensembleMethod().name));
}

Methods evaluatedMethods(const Scene& scene) {
    const bool classes = classifies(scene);
    Methods methods{firstMethod(scene)};
    std::ranges::copy_if(tableMethods(), std::back_inserter(methods), [&](const Method& method) {
        return &method != &firstMethod(scene) && suitsTask(method, classes) &&
               scene.valueOr(inclusionOf(method), false);
    });
    return methods;
}

ModelSettings tuningSettings(const Scene& scene) {
    return selfTuningSettings(scene, classifies(scene));
}

const std::vector<ScoreSpec>& scoreSpecs() {
    static const std::vector<ScoreSpec> specs{
        {"rmse", "RMSE", "For regression: the root mean squared error.", Task::Regression},
        {"accuracy", "Accuracy", "For classes: the share that is right.", Task::Classification},
        {"log_likelihood", "Log-likelihood", "The mean for a test row, in the data's units."},
        {"coverage", "Coverage", "For regression: the share inside the model's own 95% interval.", Task::Regression},
        {"auc", "AUC", "For classes: the area under the ROC curve, averaged over each class against the rest.",
         Task::Classification},
        {"ece", "ECE", "For classes: the expected calibration error, over ten bins of confidence.",
         Task::Classification},
        {"accuracy_at_half", "Most certain half", "For classes: the accuracy on the half with the least entropy.",
         Task::Classification},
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

Numbers MethodRecord::pooled(Numbers Trial::* list) const {
    Numbers all;
    for (const auto& trial : trials) {
        append(all, (*trial).*list);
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

Evaluation::Evaluation(Scene scene, const Evaluation* previous) : scene_(std::move(scene)), mostKept_(mostKeptModels) {
    for (const Method& method : evaluatedMethods(scene_)) {
        records_.push_back({method});
        // A model may be as large as its fit, and those that are kept must stay within the limit too.
        if (trialBytes(scene_, method) * (mostKeptModels + 1) > mostFitBytes) {
            mostKept_ = 0;
        }
    }
    if (scene_[own::task] == Task::Auto && scene_[param::dataset] == customData && !scene_.data->target.isText() &&
        classesOf(scene_).size() > 2) {
        notice(fmt::format(
            "Column {} has only {} distinct whole numbers, so they are taken as classes. If they are counts or "
            "measurements, set the task to regression.",
            inQuotes(scene_.data->target.name), classesOf(scene_).size()));
    }
    if (previous != nullptr && previous->scene_[own::shift] != scene_[own::shift] &&
        sameTraining(previous->scene_, scene_)) {
        fitted_ = previous->fitted_;
    }
}

void Evaluation::advance() {
    const auto [number, method] = std::div(job_, static_cast<int>(records_.size()));
    MethodRecord& record = records_[method];
    record.method.naming([&, number = number] { runRound(record, number); });
}

void Evaluation::runRound(MethodRecord& record, int number) {
    const bool known = job_ < std::ssize(fitted_);
    if (record.isWithdrawn) {
        return finishJob({});
    }
    if (tuning_ && tuning_->progress().done + 1 < SelfTuning::rounds) {
        return tuning_->advance();
    }
    const Split split(scene_, number);
    refuseIf(split.test.empty(), "No row of the test file has a class that the training rows have.");
    const Encoding encoding(scene_.data, split.training, classesOf(scene_));
    if (!known && !tuning_) {
        ModelSettings settings = tuningSettings(scene_);
        settings.training.seed += static_cast<std::uint64_t>(number) << 40U;
        tuning_ = startSelfTuning(record.method, settings, encoding.examplesFor(record.method, split.rehearsal),
                                  encoding.examplesFor(record.method, split.training));
        return;
    }
    if (!known) {
        tuning_->finish();
    }
    const Tuned fitted = known ? fitted_[job_] : tuning_->tuned();
    if (fitted.failureToMix) {
        withdraw(record, *fitted.failureToMix);
        return finishJob(fitted);
    }
    record.trials.push_back(std::make_shared<Trial>(scene_, split, encoding, record.method, fitted, number));
    rowsUsed_ = std::max(rowsUsed_, split.training.size() + split.test.size());
    noticeDataFaults(split, encoding);
    noticeFindings(record, fitted.findings);
    finishJob(fitted);
}

void Evaluation::withdraw(MethodRecord& record, const std::string& reason) {
    if (&record == &records_.front()) {
        throw NumericalError(reason);
    }
    record = {.method = record.method, .isWithdrawn = true};
    notice(reason);
}

void Evaluation::finishJob(const Tuned& fitted) {
    if (job_ == std::ssize(fitted_) && fitted_.size() < mostKept_) {
        fitted_.push_back(fitted);
    }
    tuning_ = nullptr;
    if (++job_ == jobs() && classifies(scene_) && records_.front().valuesOf("auc").empty()) {
        notice("The test rows are all of one class, so there is no AUC.");
    }
}

void Evaluation::noticeFindings(MethodRecord& record, const Findings& findings) {
    for (const std::string& text : findings.notices) {
        notice(text);
    }
    if (findings.mixing) {
        Mixing worst = record.mixing.value_or(Mixing{});
        worst.include(*findings.mixing);
        record.mixing = worst;
        record.divergences += findings.divergences.value_or(0);
    }
}

std::vector<std::string> Evaluation::notices() const {
    std::vector<std::string> all = notices_;
    for (const MethodRecord& record : records_) {
        if (record.mixing && !record.mixing->alarm().empty()) {
            all.push_back(record.method.says(record.mixing->notice() + " Raise samples, or make hidden smaller."));
        }
    }
    return all;
}

void Evaluation::notice(const std::string& text) {
    if (!text.empty()) {
        appendOnce(notices_, text);
    }
}

void Evaluation::noticeDataFaults(const Split& split, const Encoding& encoding) {
    notice(encoding.unseenCategoryNotice(split.test));
    if (split.rowsOfUnknownClass > 0) {
        notice(
            fmt::format("Left out {} whose class no training row has.", counted(split.rowsOfUnknownClass, "test row")));
    }
    if (split.calibration.empty()) {
        notice(
            "With under 50 training rows, none are set aside for calibration, so the conformal intervals or sets hold "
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
    results.emplace_back("rows", static_cast<double>(rowsUsed_));
    append(results, pooledResults(record));
    if (record.mixing) {
        append(results, mixingResults(*record.mixing, record.divergences));
    }
    return results;
}

}  // namespace credence::labs::evaluate
