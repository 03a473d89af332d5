#include "core/kit/kit.h"
#include "core/math/dirichlet.h"

namespace credence::labs::simplex {
namespace {

Param<double> alphaOf(const std::string& number, double initial) {
    return {{"alpha_" + number, "Class " + number, "α_" + number,
             "Like a count of that class: larger ones make a sharper belief."},
            initial,
            {.slider = {0.1, 100}, .limits = {1e-3, 1e6}, .scale = Scale::Log, .group = group::model}};
}

namespace own {

const std::array alphas{alphaOf("1", 4), alphaOf("2", 2.5), alphaOf("3", 2)};
const Param<double> strength({"strength", "Strength", "", "Multiplies all three counts, which leaves the mean alone."},
                             1,
                             {.slider = {0.1, 100}, .limits = {1e-2, 1e3}, .scale = Scale::Log, .group = group::model});
const Param<int> draws({"draws", "Samples", "", "How many sets of probabilities to sample."}, 80,
                       {.slider = {0, 300}, .limits = {0, 5000}, .group = group::show});

}  // namespace own

namespace panels {

const PanelSpec simplex{
    "simplex", "Simplex", "The density on the triangle, with samples.", "Belief about the probabilities",
    "The Dirichlet density on the triangle of three class probabilities, with samples and the mean."};
const PanelSpec entropy{"entropy", "Entropy", "The total, split into its parts.", "Entropy and its parts",
                        "The total entropy beside its aleatoric and epistemic parts."};
const PanelSpec twoClasses{
    "two_classes", "Two classes", "Where a probability of 0.5 can mean either.", "Two classes",
    "The belief about class 1 against class 2, beside two beliefs that both have a mean of one half."};

}  // namespace panels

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

Parameters alphaValues(const Vector& alpha) {
    return {own::alphas[0](alpha[0]), own::alphas[1](alpha[1]), own::alphas[2](alpha[2]), own::strength(1)};
}

Vector alphaIn(const Scene& scene) {
    return scene[own::strength] * Eigen::Vector3d(scene[own::alphas[0]], scene[own::alphas[1]], scene[own::alphas[2]]);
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
        : dirichlet_{alphaIn(scene)},
          total_(ClassForecast::of(dirichlet_.mean().transpose(), Vector::Zero(1)).total[0]),
          aleatoric_(std::clamp(dirichlet_.expectedEntropy(), 0.0, total_)) {}

    Report present(const Scene& scene) const override {
        const ClassForecast forecast{dirichlet_.mean().transpose(), Vector::Constant(1, total_),
                                     Vector::Constant(1, aleatoric_)};
        return {.panels = {trianglePanel(scene), entropyPanel(scene), twoClassPanel(scene)},
                .metrics = entropyMetrics(forecast)};
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        Results results{{"probabilities", toNumbers(dirichlet_.mean())},
                        {"total", total_},
                        {"aleatoric", aleatoric_},
                        {"epistemic", total_ - aleatoric_}};
        if (const Matrix drawn = dirichlet_.draws(scene[own::draws], scene[param::seed]); drawn.rows() > 0) {
            const Vector entropies = ClassForecast::of(drawn, Vector::Zero(drawn.rows())).total;
            const ClassForecast estimate =
                ClassForecast::of(drawn.colwise().mean(), Vector::Constant(1, entropies.mean()));
            append(results, {{"drawn", toRows(drawn)},
                             {"drawn_total", estimate.total[0]},
                             {"drawn_epistemic", estimate.epistemic()[0]}});
        }
        return results;
    }

private:
    Panel trianglePanel(const Scene& scene) const {
        const Vector mean = dirichlet_.mean();
        Panel panel = drawsPanel(
            scene,
            panels::simplex.with({.readout = fmt::format("mean ({:.2f}, {:.2f}, {:.2f})", mean[0], mean[1], mean[2])}),
            ClassList({"Class 1", "Class 2", "Class 3"}), dirichlet_.draws(scene[own::draws], scene[param::seed]),
            mean);
        panel.marks.insert(panel.marks.begin(), {"density", "", Role::Posterior, densityField(dirichlet_)});
        const Points centre = simplexPoints(mean.transpose());
        addPointerHandle(panel, "mean", {centre.x[0], centre.y[0]}).context["precision"] = {dirichlet_.alpha.sum()};
        return panel;
    }

    Panel entropyPanel(const Scene& scene) const {
        Panel panel = panels::entropy.framed(scene, {.x = {.label = "Uncertainty",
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
        Panel panel = panels::twoClasses.framed(
            scene, {.x = {"Probability of class 1, not 2", {0, 1}}, .y = {"Density", {0, 8}}});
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

PythonFormulas formulas(const Scene& scene) {
    const Vector alpha = alphaIn(scene);
    return {fmt::format(R"(alpha = np.array([{}, {}, {}])


def dirichlet(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    top = (y + 0.5) / 1.5
    p = np.stack([top, (1 - top) / 2 - x / np.sqrt(3), (1 - top) / 2 + x / np.sqrt(3)], axis=-1)
    log_scale = math.lgamma(alpha.sum()) - sum(map(math.lgamma, alpha))
    return np.exp(log_scale + np.log(np.where(p > 1e-6, p, np.nan)) @ (alpha - 1))
)",
                        alpha[0], alpha[1], alpha[2]),
            {{"simplex/density", "dirichlet"}}};
}

ParamSpecs parameters(const Scene& /*scene*/) {
    return {own::alphas[0], own::alphas[1], own::alphas[2], own::strength, own::draws, param::seed};
}

/// The mean follows the pointer, and the belief stays as sharp as it was.
Parameters dragMean(const Scene& /*scene*/, const DragHandle& drag) {
    const Vector p = probabilitiesAt(drag.to.x, drag.to.y).cwiseMax(0.01);
    const auto tidy = [](double alpha) { return own::alphas[0].limits.clamp(roundToDigits(alpha, 3)); };
    return alphaValues((drag.context.at("precision").front() / p.sum() * p).unaryExpr(tidy));
}

std::vector<Action> actions(const Scene& /*scene*/) {
    return transformed(presets(), &Preset::action);
}

Parameters perform(const Scene& /*scene*/, const std::string& action) {
    const auto preset = std::ranges::find(presets(), action, [](const Preset& other) { return other.action.name; });
    return preset == presets().end() ? Parameters{} : alphaValues(toVector(preset->alpha));
}

}  // namespace

Lab lab() {
    return {
        .name = "simplex",
        .title = "Two kinds of uncertainty",
        .section = "Uncertainty in use",
        .summary =
            "The same mean probabilities can come from a model that knows the data are noisy, or from one that "
            "knows nothing.",
        .hint = "Drag the mean in the triangle. Then compare the presets Noisy data and Far out.",
        .results = concatenated(forecastResultSpecs(""),
                                {{"drawn", "The sampled probabilities, a row for each sample."},
                                 {"drawn_total", "The entropy of their mean."},
                                 {"drawn_epistemic", "The mutual information, as estimated from the samples alone."}}),
        .panels = {panels::simplex, panels::entropy, panels::twoClasses},
        .parameters = parameters,
        .start = starts<SimplexRun>,
        .interacting = {.actions = actions, .perform = perform, .drag = dragMean},
        .scripting = {.formulas = formulas}};
}

}  // namespace credence::labs::simplex
