#include "core/models/images/lesion.h"

#include "core/kit/image_methods.h"
#include "core/kit/kit.h"
#include "core/models/images/raster.h"

namespace credence::labs::lesion {
namespace {

namespace own {

const ParamRules traits{.slider = {0, 1}, .limits = {0, 1}, .group = "Lesion", .effect = Effect::View};

const Param<double> asymmetry({"asymmetry", "Asymmetry", "", "How far the outline is from round."}, 0.5, traits);
const Param<double> border({"border", "Ragged border", "", "How notched the outline is."}, 0.5, traits);
const Param<double> colour({"colour", "Mixed colour", "", "How blotched it is."}, 0.5, traits);
const Param<double> hair({"hair", "Hair", "", "No training patch has any."}, 0, traits);
const Param<double> blur({"blur", "Blur", "", "No training patch has any."}, 0, traits);
const Param<bool> unseenKind({"unseen_kind", "An unseen kind", "", "Red and violet, like no training patch."}, false,
                             traits);
const Param<double> refer({"refer", "Share referred", "",
                           "The least certain share of the test patches sets the threshold for referral."},
                          0.3, {.slider = {0, 0.9}, .limits = {0, 0.9}, .group = group::model, .effect = Effect::View});
const Param<int> cases({"cases", "Training patches", "", "How many synthetic patches the networks learn from."}, 500,
                       {.slider = {20, 2000}, .limits = {2, 20'000}, .group = group::model});

}  // namespace own

namespace panels {

const PanelSpec patch{"patch", "Patch", "Your lesion, and the decision.", "",
                      "A synthetic skin lesion with the traits that you set. The title is the model's decision."};
const PanelSpec verdicts{"verdicts", "Samples", "What each sampled network says of it.", "Sampled networks",
                         "The probability of malignant from each sampled network, for each method."};
const PanelSpec entropy{"entropy", "Entropy", "Its uncertainty, in two parts.", "Entropy",
                        "Each method's aleatoric and epistemic uncertainty about this lesion."};
const PanelSpec referral{"referral", "Referral", "Accuracy against the share of test patches retained.", "Referral",
                         "The accuracy on test patches that remain when the least certain are referred."};
const PanelSpec strangest{"strangest", "Most epistemic", "The test patches with the most epistemic uncertainty.",
                          "Most epistemic", "The synthetic test patches on which the sampled networks disagree most."};

}  // namespace panels

constexpr PictureShape patchShape{lesionSide, lesionSide, 3};

/// What the networks are given of each patch.
Inputs seenIn(std::span<const Pixels> patches, bool pixels) {
    Inputs inputs(patches.size(), pixels ? patchShape.size() : lesionFeatures);
    parallelFor(inputs.rows(), [&](Index i) {
        inputs.row(i) = pixels ? Raster::inputsOf(patches[i].rgb) : measureLesion(patches[i]).transpose();
    });
    return inputs;
}

/// Whether that test patch has hair, blur or the unseen kind.
bool isFlawed(std::size_t index) {
    return index % 3 == 0;
}

/// Generated patches with their labels.
struct Patches {
    /// With `flawed`, every third has hair, blur or the unseen kind.
    Patches(std::uint64_t seed, std::string_view purpose, Index count, bool flawed)
        : pictures(count), malignant(count) {
        parallelFor(count, [&](Index i) {
            RandomStream stream(seed, purpose, i);
            LesionTraits traits{stream.uniform(), stream.uniform(), stream.uniform()};
            const Index flaw = flawed ? i % 9 : -1;
            traits.hair = flaw == 0 ? 0.3 + 0.7 * stream.uniform() : 0;
            traits.blur = flaw == 3 ? 0.4 + 0.6 * stream.uniform() : 0;
            traits.unseenKind = flaw == 6;
            malignant[i] = stream.uniform() < traits.chanceOfMalignant() ? 1 : 0;
            pictures[i] = drawLesion(traits, stream);
        });
    }

    std::shared_ptr<const PictureSet> asSet() const {
        PictureSet set{.shape = patchShape, .classes = {"Benign", "Malignant"}};
        for (const Pixels& patch : pictures) {
            set.labels.push_back(static_cast<std::uint8_t>(malignant[std::ssize(set.labels)]));
            append(set.values, patch.rgb);
        }
        return std::make_shared<PictureSet>(std::move(set));
    }

    std::vector<Pixels> pictures;
    Vector malignant;
};

struct Clinic {
    std::uint64_t seed;
    int cases;
    bool pixels;
    Patches training{seed, "training", cases, false};
    Patches test{seed, "test", 300, true};
    Inputs measured = pixels ? Inputs() : seenIn(training.pictures, false);
    Inputs testInputs = seenIn(test.pictures, pixels);

    bool suits(const Scene& scene) const {
        return seed == scene[param::seed] && cases == scene[own::cases] && pixels == learnsFromPixels(scene);
    }
};

Pixels patchOf(const Scene& scene) {
    return drawLesion({scene[own::asymmetry], scene[own::border], scene[own::colour], scene[own::hair],
                       scene[own::blur], scene[own::unseenKind]},
                      {scene[param::seed], "patch"});
}

Axis methodAxis() {
    return {.label = "Method", .range = {-0.6, 2.6}, .ticks = {{0, "Dropout"}, {1, "DropConnect"}, {2, "Ensemble"}}};
}

class LesionRun final : public TrainingRun {
public:
    LesionRun(const Scene& scene, const LesionRun* previous)
        : LesionRun(scene, previous != nullptr && previous->clinic_->suits(scene)
                               ? previous->clinic_
                               : std::make_shared<Clinic>(
                                     Clinic{scene[param::seed], scene[own::cases], learnsFromPixels(scene)})) {}

    Report present(const Scene& scene) const override {
        const Pixels patch = patchOf(scene);
        const Inputs features = seenIn({&patch, 1}, clinic_->pixels);
        const ClassForecast verdict = forecastBy(chosenImageMethod(scene), features);
        return {.panels = {patchPanel(scene, patch, verdict), verdictPanel(scene, features),
                           entropyPanel(scene, features), referredPanel(scene), referralPanel(scene)},
                .metrics = entropyMetrics(verdict)};
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        const Index method = chosenImageMethod(scene);
        const ClassForecast verdict = forecastBy(method, seenIn(std::array{patchOf(scene)}, clinic_->pixels));
        const Numbers accuracies =
            retainedMeans(toNumbers(tested()[method].total), rightAnswers(method), {1, 1 - scene[own::refer]});
        return {{"probabilities", toNumbers(verdict.probabilities.row(0))},
                {"total", verdict.total[0]},
                {"aleatoric", verdict.aleatoric[0]},
                {"epistemic", verdict.epistemic()[0]},
                {"accuracy", accuracies[0]},
                {"accuracy_retained", accuracies[1]}};
    }

private:
    LesionRun(const Scene& scene, const std::shared_ptr<const Clinic>& clinic)
        : TrainingRun(clinic->pixels ? startImageMethods(scene, clinic->training.asSet())
                                     : startImageMethods(scene, clinic->measured,
                                                         {clinic->measured, clinic->training.malignant, 2})),
          clinic_(clinic) {}

    ClassForecast forecastBy(Index method, const Inputs& at) const {
        return imageMethods()[method].forecast(fits_[method].model(), at).classes;
    }
    /// While convolutions train, of the first few patches and only now and then, so that the frames keep coming.
    const std::vector<ClassForecast>& tested() const {
        return tested_(clinic_->pixels ? tenthOf(fits_.progress(), fits_.done()) : fits_.revision(), [&] {
            const Inputs x =
                clinic_->testInputs.topRows(clinic_->pixels && !fits_.done() ? 64 : clinic_->testInputs.rows());
            return std::vector{forecastBy(0, x), forecastBy(1, x), forecastBy(2, x)};
        });
    }

    Numbers rightAnswers(Index method) const {
        return toNumbers(((tested()[method].probabilities.col(1).array() > 0.5) ==
                          (clinic_->test.malignant.head(tested()[method].total.size()).array() > 0.5))
                             .cast<double>());
    }

    Panel patchPanel(const Scene& scene, const Pixels& patch, const ClassForecast& verdict) const {
        const double moreUncertain =
            (tested()[chosenImageMethod(scene)].total.array() > verdict.total[0]).cast<double>().mean();
        const double chance = verdict.probabilities(0, 1);
        const char* diagnosis = chance > 0.5 ? "Malignant" : "Benign";
        return panels::patch.with(
            {.title = moreUncertain < scene[own::refer] ? "Refer to a specialist" : diagnosis,
             .readout = fmt::format("p(malignant) = {:.2f}", chance),
             .square = true,
             .marks = {{"patch", "", Role::Data, Picture{{}, {}, patch}},
                       {"note", "", Role::Data,
                        Label{.x = 0.01, .text = syntheticImageNote, .alarm = true, .isCaution = true}}},
             .hasAxes = false,
             .staysSmall = true});
    }

    Panel verdictPanel(const Scene& scene, const Inputs& features) const {
        Panel panel = panels::verdicts.framed(scene, {.x = methodAxis(), .y = {"p(malignant)", {-0.04, 1.04}}});
        for (Index method = 0; method < 3; ++method) {
            Points dots{.size = 0.8};
            for (const Matrix& draw : fits_[method].model().classes->draws(features, 40)) {
                addPoint(dots,
                         static_cast<double>(method) +
                             0.5 * (std::fmod(0.618 * static_cast<double>(dots.x.size()), 1) - 0.5),
                         draw(0, 1));
            }
            panel.add({imageMethods()[method].name, "", categoryRole(method), dots});
        }
        return panel;
    }

    Panel entropyPanel(const Scene& scene, const Inputs& features) const {
        Panel panel = panels::entropy.framed(scene, {.x = methodAxis(), .y = {"Nats", {0, 0.72}}});
        Bars aleatoric{{0, 1, 2}, Numbers(3)};
        Bars epistemic{{0, 1, 2}};
        for (Index method = 0; method < 3; ++method) {
            const ClassForecast forecast = forecastBy(method, features);
            aleatoric.high.push_back(forecast.aleatoric[0]);
            epistemic.high.push_back(forecast.total[0]);
        }
        epistemic.low = aleatoric.high;
        panel.marks = {{"aleatoric", "Aleatoric", Role::Noise, aleatoric},
                       {"epistemic", "Epistemic", Role::Posterior, epistemic}};
        return panel;
    }

    /// A curve that falls towards the left needs a reason.
    static void explainConfidentErrors(Panel& panel, const ClassForecast& forecast, const Numbers& right) {
        const std::vector<std::size_t> order = ascendingOrder(toNumbers(forecast.total));
        const auto surest = std::span(order).first(order.size() / 5);
        const std::vector<std::size_t> errors =
            filtered(std::vector(surest.begin(), surest.end()), [&](std::size_t i) { return right[i] == 0; });
        if (static_cast<double>(errors.size()) <= (1 - meanOf(right)) * static_cast<double>(surest.size())) {
            return;
        }
        const std::string text =
            fmt::format("Of {} in the most certain fifth, {} are on hairy, blurred or unseen patches",
                        counted(errors.size(), "error"), std::ranges::count_if(errors, isFlawed));
        panel.add({"reason", "", Role::Guide,
                   Label{.x = panel.x.range.centre(), .y = panel.y.range.at(0.15), .text = text, .centred = true}});
    }

    Panel referralPanel(const Scene& scene) const {
        Panel panel = panels::referral.framed(scene, {.readout = clinicalNote,
                                                      .x = retainedAxis(),
                                                      .y = {"Accuracy", {clinic_->pixels ? 0.5 : 0.65, 1.01}},
                                                      .readoutIsCaution = true});
        for (Index method = 0; method < 3; ++method) {
            panel.add(seriesLine(method, imageMethods()[method],
                                 {retainedShares(), retainedMeans(toNumbers(tested()[method].total),
                                                                  rightAnswers(method), retainedShares())}));
        }
        const Numbers right = rightAnswers(chosenImageMethod(scene));
        addReferralBounds(panel, retainedMeans(toNumbers(-toVector(right)), right, retainedShares()));
        explainConfidentErrors(panel, tested()[chosenImageMethod(scene)], right);
        addDraggedLine(panel, own::refer.name, 1 - scene[own::refer],
                       {.parameter = own::refer.name, .travel = {0.1, 1}, .offset = 1, .gain = -1, .digits = 2});
        return panel;
    }

    Panel referredPanel(const Scene& scene) const {
        const ClassForecast& forecast = tested()[chosenImageMethod(scene)];
        const std::vector<std::size_t> order = ascendingOrder(toNumbers(-forecast.epistemic()));
        const std::vector<Exhibit> exhibits =
            transformed(std::span(order).first(galleryPlaces), [&](const std::size_t i) -> Exhibit {
                return {clinic_->test.pictures[i], fmt::format("{:.2f}", forecast.epistemic()[static_cast<Index>(i)])};
            });
        return gallery(panels::strangest.with({.readout = "synthetic; nats"}), exhibits);
    }

    std::shared_ptr<const Clinic> clinic_;

    mutable Memo<int, std::vector<ClassForecast>> tested_;
};

ParamSpecs parameters(const Scene& scene) {
    // With so few cases, members without decay would learn the labels' noise, and disagree about borderline ones.
    return paramList(own::asymmetry, own::border, own::colour, own::hair, own::blur, own::unseenKind, own::refer,
                     own::cases.startingAt(learnsFromPixels(scene) ? 1500.0 : 500.0),
                     imageMethodParameters(scene,
                                           {param::hidden("16"), param::steps(600), param::batchSize(16),
                                            param::learningRate(0.003), param::dropRate(0.1)},
                                           {param::weightDecay(true)}),
                     param::seed);
}

void validate(const Scene& scene) {
    checkFits(imageMethods(),
              learnsFromPixels(scene) ? pictureSettings(scene, patchShape, false) : modelSettings(scene),
              {1.0 * scene[own::cases], lesionFeatures, maxPlaneClasses});
}

}  // namespace

Lab lab() {
    return {.name = "lesion",
            .title = "Referring a skin lesion",
            .section = "Uncertainty in use",
            .summary =
                "A borderline lesion is uncertain because such cases go both ways. Over a hairy or unfamiliar one the "
                "networks often disagree, but they can also all be sure.",
            .hint = "Set the three traits low, middling and high. Then add hair, or the unseen kind.",
            .timeline = {.noun = "steps", .pace = 200},
            .results = concatenated(forecastResultSpecs(" for your lesion: benign, then malignant"),
                                    {{"accuracy", "On 300 test patches, a third of them flawed."},
                                     {"accuracy_retained", "On those that are not referred."}}),
            .panels = {panels::patch, panels::verdicts, panels::entropy, panels::strangest, panels::referral},
            .migrate = keepHandmadeFeatures,
            .parameters = parameters,
            .start = starts<LesionRun>,
            .revising = {.updateDependents = followFeatures, .validate = validate}};
}

}  // namespace credence::labs::lesion
