#include <fmt/format.h>

#include "core/base/text.h"
#include "core/labs/classes/class_panels.h"
#include "core/math/dirichlet.h"

namespace credence {
namespace {

struct Preset {
    Action action;
    std::array<double, 3> alpha;
};

const std::vector<Preset>& presets() {
    static const std::vector<Preset> all{
        {{"confident", "Confident", "Sure of one class.", group::model}, {45.7, 1, 1}},
        {{"noisy", "Noisy data", "Sure that the classes overlap here.", group::model}, {31.4, 30, 30}},
        {{"unfamiliar", "Far out", "Out of distribution: sure of nothing.", group::model}, {0.345, 0.3, 0.3}}};
    return all;
}

constexpr Interval alphaLimits{1e-3, 1e6};

Parameters alphaValues(const Vector& alpha) {
    return {{"alpha_1", alpha[0]}, {"alpha_2", alpha[1]}, {"alpha_3", alpha[2]}};
}

/// The probabilities at a place in the triangle; negative outside it.
Eigen::Vector3d probabilitiesAt(double x, double y) {
    const double top = (y + 0.5) / 1.5;
    return {top, (1 - top) / 2 - x / std::sqrt(3.0), (1 - top) / 2 + x / std::sqrt(3.0)};
}

Field densityField(const Dirichlet& dirichlet) {
    Field field{.x = around(0, std::sqrt(0.75)), .y = {-0.5, 1}, .columns = 241};
    const double normaliser = dirichlet.logNormaliser();
    double peak = 2;
    for (const double y : evenGrid(field.y, 121)) {
        for (const double x : evenGrid(field.x, field.columns)) {
            const Eigen::Vector3d p = probabilitiesAt(x, y);
            const bool inside = p.minCoeff() > 1e-6;
            field.values.push_back(
                inside ? std::exp((dirichlet.alpha.array() - 1).matrix().dot(p.array().log().matrix()) - normaliser)
                       : NAN);
            // Where α is below 1 the density has no bound at the edges, so they do not set the scale.
            peak = p.minCoeff() > 0.015 ? std::max(peak, field.values.back()) : peak;
        }
    }
    field.scale = {0, 1.3 * peak};
    return field;
}

class SimplexRun final : public Run {
public:
    explicit SimplexRun(const Scene& scene)
        : dirichlet_{Eigen::Vector3d(scene.number("alpha_1"), scene.number("alpha_2"), scene.number("alpha_3"))},
          total_(ClassForecast::of(dirichlet_.mean().transpose(), Vector::Zero(1)).total[0]),
          aleatoric_(std::clamp(dirichlet_.expectedEntropy(), 0.0, total_)) {}

    Report present(const Scene& scene) const override {
        const ClassForecast forecast{dirichlet_.mean().transpose(), Vector::Constant(1, total_),
                                     Vector::Constant(1, aleatoric_)};
        return {.panels = {trianglePanel(scene), entropyPanel(scene), twoClassPanel(scene)},
                .metrics = entropyMetrics(forecast)};
    }

    Results results(const Scene& /*scene*/, const Places& /*at*/) const override {
        return {{"probabilities", toNumbers(dirichlet_.mean())},
                {"total", total_},
                {"aleatoric", aleatoric_},
                {"epistemic", total_ - aleatoric_}};
    }

private:
    Panel trianglePanel(const Scene& scene) const {
        const Vector mean = dirichlet_.mean();
        Panel panel = drawsPanel(
            scene,
            {.name = "simplex",
             .title = "Belief about the probabilities",
             .description =
                 "The Dirichlet density on the triangle of three class probabilities, with draws and the mean.",
             .readout = fmt::format("mean ({:.2f}, {:.2f}, {:.2f})", mean[0], mean[1], mean[2])},
            ClassList({"Class 1", "Class 2", "Class 3"}), dirichlet_.draws(scene.integer("draws"), scene.seed()), mean);
        panel.marks.insert(panel.marks.begin(), {"density", "", Role::Posterior, densityField(dirichlet_)});
        const Points centre = simplexPoints(mean.transpose());
        panel.handles.push_back({.name = "mean",
                                 .reach = Handle::Reach::Anywhere,
                                 .x = centre.x[0],
                                 .y = centre.y[0],
                                 .drawn = false,
                                 .movedTo = [precision = dirichlet_.alpha.sum()](double x, double y) {
                                     const Vector p = probabilitiesAt(x, y).cwiseMax(0.01);
                                     return alphaValues((precision / p.sum() * p).unaryExpr([](double alpha) {
                                         return alphaLimits.clamp(roundToDigits(alpha, 3));
                                     }));
                                 }});
        return panel;
    }

    Panel entropyPanel(const Scene& scene) const {
        Panel panel = framed(scene, {.name = "entropy",
                                     .title = "Entropy and its parts",
                                     .description = "The total entropy beside its aleatoric and epistemic parts.",
                                     .x = {.label = "Uncertainty",
                                           .range = {-0.6, 2.6},
                                           .ticks = {{0, "Total"}, {1, "Aleatoric"}, {2, "Epistemic"}}},
                                     .y = {"Nats", {0, 1.2}}});
        panel.marks = {{"total", "", Role::Guide, Bars{{0}, {0}, {total_}}},
                       {"aleatoric", "", Role::Noise, Bars{{1}, {0}, {aleatoric_}}},
                       {"epistemic", "", Role::Posterior, Bars{{2}, {aleatoric_}, {total_}}},
                       {"most", "ln 3", Role::Guide, Curve{{-0.6, 2.6}, Numbers(2, std::log(3)), Stroke::Dotted}}};
        return panel;
    }

    Panel twoClassPanel(const Scene& scene) const {
        Panel panel = framed(
            scene,
            {.name = "two_classes",
             .title = "Two classes",
             .description =
                 "The belief about class 1 against class 2, beside two beliefs that both have a mean of one half.",
             .x = {"Chance of class 1, not 2", {0, 1}},
             .y = {"Density", {0, 8}}});
        const auto curve = [](Beta beta, Stroke stroke) {
            return sampledCurve(
                refinedGrid({1e-4, 1 - 1e-4}, around(beta.mean(), 5 * beta.sd())),
                [&](double p) { return beta.density(p); }, stroke);
        };
        const auto halfAt = [&](const Preset& preset) {
            return curve({preset.alpha[1], preset.alpha[2]}, Stroke::Dashed);
        };
        panel.marks = {
            {"unfamiliar", "0.5: ignorant", Role::Posterior, halfAt(presets()[2])},
            {"noisy", "0.5: noisy", Role::Noise, halfAt(presets()[1])},
            {"belief", "Yours", Role::Data, curve({dirichlet_.alpha[0], dirichlet_.alpha[1]}, Stroke::Bold)}};
        return panel;
    }

    Dirichlet dirichlet_;
    double total_;
    double aleatoric_;
};

class SimplexLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "simplex",
            .title = "Two kinds of not knowing",
            .section = "Uncertainty in use",
            .summary =
                "The same mean probabilities can come from a model that knows the data are noisy, or from one that "
                "knows nothing.",
            .hint = "Drag the mean in the triangle. Then compare the presets Noisy data and Far out.",
            .results = forecastResultSpecs("")};
        return info;
    }

    ParamSpecs parameters(const Scene& /*scene*/) const override {
        ParamSpecs specs;
        for (const auto& [number, initial] : {std::pair{"1", 4.0}, {"2", 2.5}, {"3", 2.0}}) {
            specs.push_back(scaleParam({fmt::format("alpha_{}", number), fmt::format("Class {}", number),
                                        fmt::format("α_{}", number),
                                        "Like a count of that class: larger ones make a sharper belief."},
                                       initial, {0.1, 100})
                                .within(alphaLimits.low, alphaLimits.high)
                                .in(group::model));
        }
        append(specs, {integerParam({"draws", "Draws", "", "How many sets of probabilities to draw."}, 80, {0, 300})
                           .within(0, 5000)
                           .viewOnly()
                           .in(group::show),
                       seedParameter()});
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"simplex", "Simplex", "The density on the triangle, with draws."},
                {"entropy", "Entropy", "The total, split into its parts."},
                {"two_classes", "Two classes", "Where a probability of 0.5 can mean either."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return std::make_unique<SimplexRun>(scene);
    }

    std::vector<Action> actions(const Scene& /*scene*/) const override {
        std::vector<Action> actions;
        std::ranges::transform(presets(), std::back_inserter(actions), &Preset::action);
        return actions;
    }

    Parameters perform(const Scene& /*scene*/, const std::string& action) const override {
        const auto preset = std::ranges::find(presets(), action, [](const Preset& other) { return other.action.name; });
        return preset == presets().end() ? Parameters{} : alphaValues(toVector(preset->alpha));
    }
};

}  // namespace

const Lab& simplexLab() {
    static const SimplexLab lab;
    return lab;
}

}  // namespace credence
