#include "pictures_lab.h"

#include "core/engine/pipeline.h"
#include "core/kit/image_methods.h"

namespace credence::labs::pictures {
namespace {

const Methods& pictureMethods() {
    // HMC is too slow for convolutions, and a curvature is affordable only for the last layer.
    static const Methods methods =
        transformed(filtered(concatenated(networkMethods(), {temperatureScalingMethod()}),
                             [](const Method& method) { return !method.traits.samples; }),
                    [](const Method& method) {
                        return method.traits.hasCurvature ? method.labelled(method.label + ", last layer") : method;
                    });
    return methods;
}

const Method& methodOf(const Scene& scene) {
    return findMethod(pictureMethods(), scene.valueOr(param::method, ensembleMethod().name));
}

/// The scene without what training does not depend on.
Scene asTrained(Scene scene) {
    if (!unseenClass(scene)) {
        scene.set(own::shiftKind(ShiftKind::Rotate));
        scene.set(own::heldOut(1));
    }
    return scene;
}

std::shared_ptr<PredictiveFitting> startTraining(const Scene& scene) {
    const Examples all = Examples::of(scene.data->pictures);
    std::vector<std::size_t> taught;
    for (Index i = 0; i < all.size(); ++i) {
        if (setOf(scene).labels[i] != unseenClass(scene)) {
            taught.push_back(i);
        }
    }
    return methodOf(scene).start(all.select(taught), pictureSettings(scene, setOf(scene).shape, false));
}

class PicturesRun final : public Run {
public:
    PicturesRun(const Scene& scene, const PicturesRun* previous)
        : trained_(asTrained(scene)),
          fit_(previous != nullptr && previous->trainsAs(trained_) ? previous->fit_ : startTraining(scene)) {}

    Stage stage(const Scene& scene) const override {
        if (!fit_->done()) {
            return Stage::Fitting;
        }
        return nextAmount(scene) ? Stage::Filling : Stage::Done;
    }

    void step(const Scene& scene) override {
        if (!fit_->done()) {
            fit_->advance();
        } else if (const auto amount = nextAmount(scene)) {
            survey(scene).at(*amount, survey(scene).known(*amount) + 128);
        }
    }

    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override { return fit_->progress(); }
    std::vector<std::string> notices() const override { return fit_->findings().notices; }

    Report present(const Scene& scene) const override {
        const Raster picture = shownPicture(scene);
        const ClassForecast forecast = forecastAt(scene, picture.inputs());
        Survey& tests = survey(scene);
        tests.forgetAllBut(concatenated(shiftLevels(scene), {scene[own::shift]}));
        const Verdicts& now = tests.at(scene[own::shift], tests.glance());

        Report report;
        addPanel(report, scene, panels::picture, [&] {
            return picturePanels(scene, picture, forecast, fit_->model().classes->draws(picture.inputs(), 100));
        });
        addPanel(report, scene, panels::shift, [&] { return shiftPanel(scene, tests); });
        addPanel(report, scene, panels::aleatoric,
                 [&] { return uncertaintyGallery(scene, panels::aleatoric, tests, &Verdicts::aleatoric); });
        addPanel(report, scene, panels::epistemic,
                 [&] { return uncertaintyGallery(scene, panels::epistemic, tests, &Verdicts::epistemic); });
        addPanel(report, scene, panels::retention, [&] { return retentionPanel(scene, now); });
        addPanel(report, scene, panels::calibration, [&] { return calibrationPanel(scene, now); });
        addPanel(report, scene, panels::filters, [&] { return filterPanel(*fit_->network(), picture); });
        report.metrics = entropyMetrics(forecast);
        const std::string finalLabel =
            now.size() == tests.size() ? "Test accuracy" : fmt::format("Accuracy, {} images", now.size());
        report.metrics.front() = {
            !fit_->done() ? fmt::format("Accuracy, {} images, step {}", now.size(), surveyedStep_) : finalLabel,
            meanOf(now.correct), "On the test images, with their shift.", 2};
        std::ranges::rotate(report.metrics, report.metrics.begin() + 1);
        return report;
    }

    /// `at` holds whole pictures, as bytes.
    Results results(const Scene& scene, const Places& at) const override {
        const Index size = setOf(scene).shape.size();
        const ClassForecast shown =
            forecastAt(scene, at ? Inputs(toVector(*at).reshaped(size, Eigen::AutoSize).transpose() / 255)
                                 : Inputs(shownPicture(scene).inputs()));
        Results results = forecastResults(shown);
        results.emplace_back("classes", setOf(scene).classes);
        if (at) {
            return results;
        }
        if (const std::optional<double> temperature = fit_->findings().fittedTemperature) {
            results.emplace_back("fitted_temperature", *temperature);
        }
        Survey& tests = survey(scene);
        const Verdicts& now = tests.at(scene[own::shift], tests.size());
        const Numbers& shifted = tests.at(shiftToDetect(scene), tests.size()).epistemic;
        return concatenated(
            Results{{"accuracy", meanOf(now.correct)},
                    {"log_likelihood", meanOf(now.logLikelihood)},
                    {"ece", Reliability(now.confidence, now.correct).error()},
                    {"accuracy_at_half", retainedMeans(now.total, now.correct, {0.5}).front()},
                    {"shift_auc", areaUnderRoc(shifted, tests.at(0, tests.size()).epistemic)},
                    {"confidence", meanOf(now.confidence)},
                    {"picture_confidence", shown.probabilities.maxCoeff()},
                    {"picture_correct", shown.likeliest(0) == setOf(scene).labels[shownIndex(scene)] ? 1.0 : 0.0}},
            results);
    }

private:
    /// Each step of a lesson has data of its own, but the same pictures.
    bool trainsAs(Scene other) const {
        other.data = other.data->pictures == trained_.data->pictures ? trained_.data : other.data;
        return sameFit(trained_, other);
    }

    static double shiftToDetect(const Scene& scene) { return unseenClass(scene) ? 1 : scene[own::shift]; }

    ClassForecast forecastAt(const Scene& scene, const Inputs& pictures) const {
        return methodOf(scene).forecast(fit_->model(), pictures).classes;
    }

    Survey& survey(const Scene& scene) const {
        return survey_(tenthOf(fit_->progress(), fit_->done()), [&] {
            surveyedStep_ = fit_->progress().done;
            return Survey(scene, methodOf(scene), fit_->model());
        });
    }

    /// One at which the page still lacks some test pictures.
    std::optional<double> nextAmount(const Scene& scene) const {
        const Survey& tests = survey(scene);
        for (const double amount :
             concatenated({scene[own::shift]}, shows(scene, panels::shift) ? shiftLevels(scene) : Numbers{})) {
            if (tests.known(amount) < tests.size()) {
                return amount;
            }
        }
        return std::nullopt;
    }

    Scene trained_;
    std::shared_ptr<PredictiveFitting>
        fit_;  // shared with the runs before and after, if only the kind of shift differs
    mutable Memo<int, Survey> survey_;
    mutable int surveyedStep_ = 0;
};

ParamSpecs parameters(const Scene& scene) {
    const PictureSet* set = scene.data ? scene.data->pictures.get() : nullptr;
    const auto tests = static_cast<double>(set != nullptr ? set->testCount : 1);
    const auto classes = static_cast<double>(set != nullptr ? set->classes.size() : 2);
    const ShiftScale scale = shiftScale(scene);
    ParamSpecs network = pictureNetworkParameters(
        scene, {methodOf(scene)},
        {param::hidden("48"), param::batchSize(32), param::learningRate(0.005), param::priorSd(6),
         param::weightDecay(true), param::dropRate(0.1),
         param::steps(set != nullptr
                          ? static_cast<int>(std::clamp<Index>(set->trainingCount() * 12 / 3200 * 100, 400, 3000))
                          : 1)});
    findSpec(network, param::steps.name).followsData = true;
    findSpec(network, param::batchSize.name).slider.low = 1;
    for (ParamSpec& spec : network) {
        spec.group = spec.group == group::model || spec.group == group::network ? spec.group : group::advanced;
    }
    return paramList(dataParameters(scene), own::picture.upTo(tests).over({1, std::clamp(tests, 2.0, 100.0)}),
                     own::turn, own::blur, own::invert, own::strokes, own::replacement, own::shiftKind,
                     own::shift.upTo(scale.limit).over({0, scale.plotted}),
                     own::heldOut.upTo(classes).startingAt(classes).when(unseenClass(scene).has_value()),
                     methodParameter(pictureMethods(), ensembleMethod().name), network, param::seed);
}

/// Degrees mean nothing as noise, and another picture starts clean.
void addImpliedValues(const Scene& before, Parameters& given) {
    const auto changes = [&](const ParamSpec& spec) {
        return before.has(spec) && given.contains(spec.name) &&
               valueText(given.at(spec.name)) != valueText(before.value(spec.name));
    };
    if (changes(own::shiftKind)) {
        given.insert(own::shift(0));
    }
    if (changes(own::picture)) {
        given.insert({own::strokes({}), own::replacement("")});
    }
}

void validate(const Scene& scene) {
    const PictureSet& set = setOf(scene);
    const auto replacement = bytesOfHex(scene[own::replacement]);
    refuseIf(!replacement || (!replacement->empty() && std::ssize(*replacement) != set.shape.size()),
             "own_picture must be an image of the set's size, in hexadecimal. Open a PNG or JPEG to set it.");
    const Numbers& strokes = scene[own::strokes];
    refuseIf(strokes.size() > 4000, "The limit of strokes is 2,000 points: restore the image.", ErrorCode::PastLimit);
    refuseIf(strokes.size() % 2 != 0 || !std::ranges::all_of(strokes, [](double at) { return std::abs(at) <= 1; }),
             "strokes must be pairs of numbers from 0 to 1.");
    if (const auto unseen = unseenClass(scene)) {
        const auto count = std::count(set.labels.end() - set.testCount, set.labels.end(), *unseen);
        refuseIf(set.classes.size() < 3, "With only two classes, none can be left out: choose another shift_kind.");
        refuseIf(count == 0 || count == set.testCount, "The test images must hold both the held_out class and others.");
    }
    checkFits({methodOf(scene)}, pictureSettings(scene, set.shape, false),
              {static_cast<double>(set.size()), 1, static_cast<double>(set.classes.size())});
}

std::vector<Action> actions(const Scene& /*scene*/) {
    return {{"restore", "Restore the image", "Removes your strokes, your own image, the rotation and the blur.",
             own::shown}};
}

Parameters perform(const Scene& /*scene*/, const std::string& /*action*/) {
    return {own::strokes({}), own::replacement(""), own::turn(0), own::blur(0), own::invert(false)};
}

/// As a negative, if that gives it the background of the set.
Parameters takePicture(const Scene& scene, const Pixels& pixels) {
    const PictureSet& set = setOf(scene);
    const std::vector<std::uint8_t> bytes = fitted(pixels, set.shape);
    float usual = 0;
    for (const std::size_t i : sampleRows(set.size(), 50)) {
        usual += Raster(set.picture(static_cast<Index>(i)), set.shape).background() /
                 static_cast<float>(std::min<Index>(set.size(), 50));
    }
    Parameters values{own::replacement(hexOf(bytes)),
                      own::invert(std::abs(Raster(bytes, set.shape).background() - usual) > 0.6)};
    values.merge(perform(scene, {}));
    return values;
}

}  // namespace

Lab lab() {
    return {.name = "pictures",
            .title = "Classifying images",
            .section = "Uncertainty in use",
            .summary =
                "A convolutional network is often confident about an image that is unlike its training images. Sampled "
                "networks can each be confident, and yet predict different classes.",
            .hint = "Rotate the image, or draw over it. Then compare the ensemble with one MAP network.",
            .data = schema::labelledPictures,
            .takesLooseData = true,
            .timeline = {.noun = "steps", .pace = 400},
            .results = concatenated<ResultSpec>(
                {{"accuracy", "On the test images, with their shift."},
                 {"log_likelihood", "The mean over them."},
                 {"ece", "The expected calibration error, in ten bins."},
                 {"accuracy_at_half", "On the half with the least entropy."},
                 {"shift_auc",
                  "How well mutual information tells shifted images, or the unseen "
                  "class, from clean ones. It is 0.5 with no shift, or one network."},
                 {"confidence", "The mean probability of the predicted class."},
                 {"fitted_temperature", "For temperature_scaling: what the logits are divided by."},
                 {"picture_confidence", "The probability of the class predicted for the shown image."},
                 {"picture_correct", "1 if that is the test image's label, and otherwise 0."}},
                forecastResultSpecs(" for the shown image"), {{"classes", "The classes' names, in that order."}}),
            .panels = {panels::picture, panels::shift, panels::aleatoric, panels::epistemic, panels::retention,
                       panels::calibration, panels::filters},
            .parameters = parameters,
            .start = starts<PicturesRun>,
            .revising = {.addImpliedValues = addImpliedValues, .validate = validate},
            .interacting = {.actions = actions, .perform = perform, .drag = drawnOver, .takePicture = takePicture}};
}

}  // namespace credence::labs::pictures
