#include <fmt/format.h>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/labs/classes/class_panels.h"
#include "core/labs/common/gallery.h"
#include "core/labs/common/series.h"
#include "core/labs/images/method_trio.h"
#include "core/math/scores.h"
#include "core/models/images/lesion.h"

namespace credence {
namespace {

/// Generated patches with their labels and measurements.
struct Patches {
    /// With `flawed`, every third has hair, blur or the unseen kind.
    Patches(std::uint64_t seed, std::string_view purpose, Index count, bool flawed)
        : pictures(count), features(count, lesionFeatures), malignant(count) {
        parallelFor(count, [&](Index i) {
            RandomStream stream(seed, purpose, i);
            LesionTraits traits{stream.uniform(), stream.uniform(), stream.uniform()};
            const Index flaw = flawed ? i % 9 : -1;
            traits.hair = flaw == 0 ? 0.3 + 0.7 * stream.uniform() : 0;
            traits.blur = flaw == 3 ? 0.4 + 0.6 * stream.uniform() : 0;
            traits.unseenKind = flaw == 6;
            malignant[i] = stream.uniform() < traits.chanceOfMalignant() ? 1 : 0;
            pictures[i] = drawLesion(traits, stream);
            features.row(i) = measureLesion(pictures[i]);
        });
    }

    std::vector<Pixels> pictures;
    Inputs features;
    Vector malignant;
};

struct Clinic {
    std::uint64_t seed;
    int cases;
    Patches training{seed, "training", cases, false};
    Patches test{seed, "test", 300, true};
};

Pixels patchOf(const Scene& scene) {
    return drawLesion({scene.number("asymmetry"), scene.number("border"), scene.number("colour"), scene.number("hair"),
                       scene.number("blur"), scene.flag("unseen_kind")},
                      {scene.seed(), "patch"});
}

Axis methodAxis() {
    return {.label = "Method", .range = {-0.6, 2.6}, .ticks = {{0, "Dropout"}, {1, "DropC."}, {2, "Ensemble"}}};
}

class LesionRun final : public Run {
public:
    LesionRun(const Scene& scene, const LesionRun* previous)
        : clinic_(previous != nullptr && previous->clinic_->seed == scene.seed() &&
                          previous->clinic_->cases == scene.integer("cases")
                      ? previous->clinic_
                      : std::make_shared<Clinic>(Clinic{scene.seed(), scene.integer("cases")})),
          trio_(scene, clinic_->training.features, clinic_->training.features, clinic_->training.malignant, 2) {}

    Stage stage(const Scene& /*scene*/) const override { return trio_.done() ? Stage::Done : Stage::Fitting; }
    void step(const Scene& /*scene*/) override { trio_.tick(); }
    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override { return trio_.progress(); }

    Report present(const Scene& scene) const override {
        const Pixels patch = patchOf(scene);
        const Inputs features = measureLesion(patch).transpose();
        const ClassForecast verdict = trio_.forecast(MethodTrio::chosen(scene), features);
        return {.panels = {patchPanel(scene, patch, verdict), verdictPanel(scene, features),
                           entropyPanel(scene, features), referralPanel(scene), referredPanel(scene)},
                .metrics = entropyMetrics(verdict)};
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        const Index method = MethodTrio::chosen(scene);
        const ClassForecast verdict = trio_.forecast(method, measureLesion(patchOf(scene)).transpose());
        const Numbers accuracies =
            retainedMeans(toNumbers(tested()[method].total), rightAnswers(method), {1, 1 - scene.number("refer")});
        return {{"probabilities", toNumbers(verdict.probabilities.row(0))},
                {"total", verdict.total[0]},
                {"aleatoric", verdict.aleatoric[0]},
                {"epistemic", verdict.epistemic()[0]},
                {"accuracy", accuracies[0]},
                {"accuracy_retained", accuracies[1]}};
    }

    std::vector<std::string> notices() const override { return trio_.notices(); }

private:
    const std::vector<ClassForecast>& tested() const {
        return tested_(trio_.revision(), [&] {
            const Inputs& x = clinic_->test.features;
            return std::vector{trio_.forecast(0, x), trio_.forecast(1, x), trio_.forecast(2, x)};
        });
    }

    Numbers rightAnswers(Index method) const {
        return toNumbers(
            ((tested()[method].probabilities.col(1).array() > 0.5) == (clinic_->test.malignant.array() > 0.5))
                .cast<double>());
    }

    Panel patchPanel(const Scene& scene, const Pixels& patch, const ClassForecast& verdict) const {
        const double moreDoubtful =
            (tested()[MethodTrio::chosen(scene)].total.array() > verdict.total[0]).cast<double>().mean();
        const double chance = verdict.probabilities(0, 1);
        return {
            .name = "patch",
            .title = moreDoubtful < scene.number("refer") ? "Refer to a specialist"
                     : chance > 0.5                       ? "Malignant"
                                                          : "Benign",
            .description = "A synthetic skin lesion with the traits that you set. The title is the model's decision.",
            .readout = fmt::format("p(malignant) = {:.2f}", chance),
            .square = true,
            .marks = {{"patch", "", Role::Data, Picture{{}, {}, patch}},
                      {"note", "", Role::Data, Label{0.01, 0, syntheticImageNote, true}}},
            .hasAxes = false};
    }

    Panel verdictPanel(const Scene& scene, const Inputs& features) const {
        Panel panel =
            framed(scene, {.name = "verdicts",
                           .title = "Drawn networks",
                           .description = "The probability of malignant from each drawn network, for each method.",
                           .x = methodAxis(),
                           .y = {"p(malignant)", {-0.04, 1.04}}});
        for (Index method = 0; method < 3; ++method) {
            Points dots{.size = 0.8};
            for (const Matrix& draw : trio_.draws(method, features, 40)) {
                dots.x.push_back(static_cast<double>(method) +
                                 0.5 * (std::fmod(0.618 * static_cast<double>(dots.x.size()), 1) - 0.5));
                dots.y.push_back(draw(0, 1));
            }
            panel.marks.push_back({MethodTrio::methods()[method].name, "", categoryRole(method), dots});
        }
        return panel;
    }

    Panel entropyPanel(const Scene& scene, const Inputs& features) const {
        Panel panel =
            framed(scene, {.name = "entropy",
                           .title = "Entropy",
                           .description = "Each method's aleatoric and epistemic uncertainty about this lesion.",
                           .x = methodAxis(),
                           .y = {"Nats", {0, 0.72}}});
        Bars aleatoric{{0, 1, 2}, Numbers(3)};
        Bars epistemic{{0, 1, 2}};
        for (Index method = 0; method < 3; ++method) {
            const ClassForecast forecast = trio_.forecast(method, features);
            aleatoric.high.push_back(forecast.aleatoric[0]);
            epistemic.high.push_back(forecast.total[0]);
        }
        epistemic.low = aleatoric.high;
        panel.marks = {{"aleatoric", "Aleatoric", Role::Noise, aleatoric},
                       {"epistemic", "Epistemic", Role::Posterior, epistemic}};
        return panel;
    }

    Panel referralPanel(const Scene& scene) const {
        Panel panel = framed(
            scene, {.name = "referral",
                    .title = "Referral",
                    .description = "The accuracy on test patches that remain when the least certain are referred.",
                    .x = retainedAxis(),
                    .y = {"Accuracy", {0.65, 1.01}}});
        for (Index method = 0; method < 3; ++method) {
            panel.marks.push_back(
                seriesLine(method, MethodTrio::methods()[method],
                           {retainedShares(),
                            retainedMeans(toNumbers(tested()[method].total), rightAnswers(method), retainedShares())}));
        }
        const Numbers right = rightAnswers(MethodTrio::chosen(scene));
        addReferralBounds(panel, retainedMeans(toNumbers(-toVector(right)), right, retainedShares()));
        const double kept = 1 - scene.number("refer");
        panel.marks.push_back({"refer", "", Role::Guide, Rule{kept, Stroke::Thin}});
        panel.handles.push_back(
            {.name = "refer", .reach = Handle::Reach::Line, .x = kept, .movedTo = [](double x, double /*y*/) {
                 return Parameters{{"refer", Interval{0, 0.9}.clamp(roundToDigits(1 - x, 2))}};
             }});
        return panel;
    }

    Panel referredPanel(const Scene& scene) const {
        const ClassForecast& forecast = tested()[MethodTrio::chosen(scene)];
        const std::vector<std::size_t> order = ascendingOrder(toNumbers(-forecast.epistemic()));
        std::vector<Exhibit> exhibits;
        for (const std::size_t i : std::span(order).first(galleryPlaces)) {
            exhibits.push_back(
                {clinic_->test.pictures[i], fmt::format("{:.2f}", forecast.epistemic()[static_cast<Index>(i)])});
        }
        return gallery({.name = "strangest",
                        .title = "Most epistemic",
                        .description = "The synthetic test patches on which the drawn networks disagree most.",
                        .readout = "synthetic; nats"},
                       exhibits);
    }

    std::shared_ptr<const Clinic> clinic_;
    MethodTrio trio_;
    mutable Memo<int, std::vector<ClassForecast>> tested_;
};

class LesionLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "lesion",
            .title = "Referring a skin lesion",
            .section = "Uncertainty in use",
            .summary =
                "A borderline lesion is uncertain because such cases go both ways. A hairy or unfamiliar one is "
                "uncertain because the networks disagree.",
            .hint = "Set the three traits low, middling and high. Then add hair, or the unseen kind.",
            .timeline = {.noun = "steps", .pace = 200},
            .results = [] {
                std::vector<ResultSpec> results = forecastResultSpecs(" for your lesion: benign, then malignant");
                results.insert(results.end(), {{"accuracy", "On 300 test patches, a third of them flawed."},
                                               {"accuracy_retained", "On those that are not referred."}});
                return results;
            }()};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const auto trait = [](const char* name, const char* label, const char* help, double initial) {
            return realParam({name, label, "", help}, initial, {0, 1}).within(0, 1).viewOnly().in("Lesion");
        };
        ParamSpecs specs{
            trait("asymmetry", "Asymmetry", "How far the outline is from round.", 0.5),
            trait("border", "Ragged border", "How notched the outline is.", 0.5),
            trait("colour", "Mixed colour", "How blotched it is.", 0.5),
            trait("hair", "Hair", "No training patch has any.", 0),
            trait("blur", "Blur", "No training patch has any.", 0),
            flagParam({"unseen_kind", "An unseen kind", "", "Red and violet, like no training patch."}, false)
                .viewOnly()
                .in("Lesion"),
            realParam({"refer", "Share referred", "",
                       "The least certain share of the test patches sets the threshold for referral."},
                      0.3, {0, 0.9})
                .within(0, 0.9)
                .viewOnly()
                .in(group::model),
            integerParam({"cases", "Training patches", "", "How many synthetic patches the networks learn from."}, 500,
                         {20, 1000})
                .within(2, 20'000)
                .in(group::model)};
        // With so few cases, members without decay would learn the labels' noise, and disagree about borderline ones.
        append(specs, MethodTrio::parameters(scene, true));
        specs.push_back(seedParameter());
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"patch", "Patch", "Your lesion, and the decision."},
                {"verdicts", "Draws", "What each drawn network says of it."},
                {"entropy", "Entropy", "Its uncertainty, in two parts."},
                {"referral", "Referral", "Accuracy against the share of test patches retained."},
                {"strangest", "Strangest", "The test patches with the most epistemic uncertainty."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* previous) const override {
        return std::make_unique<LesionRun>(scene, dynamic_cast<const LesionRun*>(previous));
    }
    void validate(const Scene& scene) const override { MethodTrio::check(scene, lesionFeatures); }
};

}  // namespace

const Lab& lesionLab() {
    static const LesionLab lab;
    return lab;
}

}  // namespace credence
