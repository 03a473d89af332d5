#include "core/kit/kit.h"

namespace credence::labs::kl {
namespace {

enum class Family { Gaussian, Bernoulli };

const Param<Family> family({"family", "Family", "", "The kind of both distributions."}, Family::Gaussian,
                           {.options = {{"gaussian", "Gaussian"}, {"bernoulli", "Bernoulli"}}, .group = group::model});

/// One of the two distributions, with its parameters in either family.
struct Side {
    Side(const std::string& letter, Role look, const char* heading, Normal normal, double initialChance)
        : name(letter),
          role(look),
          mean({name + "_mean", "Mean", "μ_" + name, "The mean of " + name + "."}, normal.mean,
               {.slider = {-4, 4}, .group = heading}),
          sd({name + "_sd", "Standard deviation", "σ_" + name, "The standard deviation of " + name + "."}, normal.sd,
             {.slider = {0.1, 10}, .scale = Scale::Log, .group = heading}),
          chance({name, "Probability of 1", name, "The probability that " + name + " gives to the outcome 1."},
                 initialChance, {.slider = {0, 1}, .limits = {0, 1}, .group = heading}) {}

    std::string name;
    Role role;
    Param<double> mean;
    Param<double> sd;
    Param<double> chance;
};

const Side qSide("q", Role::Approximation, "Approximation", {1, 0.7}, 0.2);
const Side pSide("p", Role::Posterior, "Target", {0, 1.2}, 0.5);

namespace panels {

const PanelSpec distributions{"distributions", "Distributions", "Both distributions, to drag.", "Two distributions",
                              "The distributions q and p."};
const PanelSpec integrand{"integrand", "q||p", "The integrand of KL(q||p), shaded."};
const PanelSpec integrandPq{"integrand_pq", "p||q", "The integrand of KL(p||q), on the same scale."};
const PanelSpec surprise{"surprise", "−ln p",
                         "The entropy of q, and the divergence that makes up the rest to the cross-entropy.",
                         "Entropy + KL = cross-entropy"};

}  // namespace panels

bool isGaussian(const Scene& scene) {
    return scene[family] == Family::Gaussian;
}

Normal normalOf(const Scene& scene, const Side& side) {
    return {scene[side.mean], scene[side.sd]};
}

/// The terms of KL(a || b) for the outcomes 0 and 1.
Numbers bernoulliTerms(const Scene& scene, const Side& a, const Side& b) {
    return {klTerm(1 - scene[a.chance], 1 - scene[b.chance]), klTerm(scene[a.chance], scene[b.chance])};
}

double divergence(const Scene& scene, const Side& a, const Side& b) {
    if (isGaussian(scene)) {
        return std::max(0.0, klDivergence(normalOf(scene, a), normalOf(scene, b)));
    }
    const Numbers terms = bernoulliTerms(scene, a, b);
    return std::max(0.0, terms[0] + terms[1]);
}

double entropyOfQ(const Scene& scene) {
    if (isGaussian(scene)) {
        return std::log(scene[qSide.sd]) + 0.5 * (1 + logTwoPi);
    }
    return 0.0 - klTerm(scene[qSide.chance], 1) - klTerm(1 - scene[qSide.chance], 1);
}

std::string divergenceName(const Side& a, const Side& b) {
    return "KL(" + a.name + "||" + b.name + ")";
}

Axis outcomeAxis(const Scene& scene) {
    if (!isGaussian(scene)) {
        return {.label = "Outcome", .range = {-0.6, 1.6}, .ticks = {{0, "0"}, {1, "1"}}};
    }
    const auto reach = [&](const Side& side) {
        return around(normalOf(scene, side).mean, 3.5 * normalOf(scene, side).sd);
    };
    return panels::distributions.zoomedX(scene, {"x", reach(qSide).united(reach(pSide)).united({-5, 5}).rounded()});
}

Panel gaussiansPanel(const Scene& scene, Panel panel) {
    panel.y = {"Density", densityRange(std::max({normalOf(scene, qSide).peak(), normalOf(scene, pSide).peak(),
                                                 6 / panel.x.range.span()}))};
    panel = framed(scene, std::move(panel));
    for (const Side& side : {pSide, qSide}) {
        const Curve curve = normalCurve(normalOf(scene, side), panel.x.range);
        Region under{curve.x, curve.y};
        under.x.insert(under.x.end(), {curve.x.back(), curve.x.front()});
        under.y.insert(under.y.end(), {0, 0});
        panel.add({side.name, "", side.role, under});
        panel.add({side.name, side.name, side.role, curve});
        panel.handles.push_back(peakHandle(normalOf(scene, side), panel, side.mean, side.sd));
    }
    return panel;
}

Panel bernoullisPanel(const Scene& scene, Panel panel) {
    panel.y = {"Probability", {0, 1.05}};
    panel = framed(scene, std::move(panel));
    for (const auto& [side, offset] : {std::pair{pSide, 0.17}, {qSide, -0.17}}) {
        const double chance = scene[side.chance];
        panel.add({side.name, side.name, side.role, Bars{{offset, 1 + offset}, {0, 0}, {1 - chance, chance}, 0.3}});
        for (const int outcome : {1, 0}) {
            const Link link{.parameter = side.chance.name,
                            .travel = {0, 1},
                            .offset = 1.0 - outcome,
                            .gain = 2.0 * outcome - 1,
                            .digits = 3};
            panel.handles.push_back({.name = side.name + std::to_string(outcome),
                                     .x = outcome + offset,
                                     .y = outcome == 1 ? chance : 1 - chance,
                                     .up = link});
        }
    }
    return panel;
}

/// a ln(a/b), from logarithms, so that it stays finite far in b's tail.
Curve gaussianIntegrand(Normal a, Normal b, Interval range) {
    return sampledCurve(refinedGrid(range, around(a.mean, 6 * a.sd)), [&](double x) {
        const double density = a.density(x);
        return density == 0 ? 0 : density * (a.logDensity(x) - b.logDensity(x));
    });
}

Panel integrandPanel(const Scene& scene, const PanelSpec& spec, const Side& a, const Side& b) {
    const Axis x = spec.zoomedX(scene, outcomeAxis(scene));
    const auto valuesOf = [&](const Side& from, const Side& to) {
        return isGaussian(scene) ? gaussianIntegrand(normalOf(scene, from), normalOf(scene, to), x.range)
                                 : Curve{{0, 1}, bernoulliTerms(scene, from, to)};
    };
    const Curve values = valuesOf(a, b);
    // Both directions share a scale, so that their areas compare.
    const Interval heights =
        extentOf(values.y).united(extentOf(valuesOf(b, a).y)).united({-1e-3, 1e-3}).padded(0.12).rounded();
    Panel panel = spec.framed(
        scene, {.title = divergenceName(a, b),
                .description = "The terms of the divergence; their signed total is its value.",
                .readout = (isGaussian(scene) ? "signed area = " : "sum = ") + formatNumber(divergence(scene, a, b)),
                .x = x,
                .y = {a.name + " ln(" + a.name + "/" + b.name + ")", heights}});
    Band area{values.x, values.y, values.y};
    for (double& low : area.low) {
        low = std::min(low, 0.0);
    }
    for (double& high : area.high) {
        high = std::max(high, 0.0);
    }
    if (isGaussian(scene)) {
        panel.add({"area", "", a.role, area});
        panel.add({"integrand", "", a.role, values});
        return panel;
    }
    panel.add({"terms", "", a.role, Bars{area.x, area.low, area.high, 0.5}});
    for (std::size_t i = 0; i < 2; ++i) {
        if (std::isinf(values.y[i])) {
            panel.add({"terms", "", Role::Data, Label{values.x[i] + 0.25, panel.y.range.high, "∞"}});
        }
    }
    return panel;
}

Panel surprisePanel(const Scene& scene) {
    const double entropy = entropyOfQ(scene);
    const double cross = entropy + divergence(scene, qSide, pSide);
    const Interval heights = extentOf(Numbers{0, 1, entropy, std::isinf(cross) ? 4 : cross});
    Panel panel = panels::surprise.framed(
        scene,
        {.x = {.label = "Term", .range = {-0.6, 2.6}, .ticks = {{0, "Entropy"}, {1, "KL"}, {2, "Cross-entropy"}}},
         .y = {"Nats", Interval{heights.low, heights.high + 0.15 * heights.span()}.rounded()}});
    const auto add = [&](const char* layer, Role role, double place, double from, double to) {
        const Interval view = panel.y.range;
        const double top = view.clamp(std::max(from, to));
        panel.add({layer, "", role, Bars{{place}, {std::min(from, to)}, {top}}});
        panel.add({layer, "", Role::Data,
                   Label{.x = place,
                         .y = std::min(top + 0.05 * view.span(), view.at(0.96)),
                         .text = std::isinf(to) ? "∞" : formatNumber(to - from),
                         .centred = true}});
    };
    add("entropy", qSide.role, 0, 0, entropy);
    add("kl", Role::Likelihood, 1, entropy, cross);
    add("cross_entropy", pSide.role, 2, 0, cross);
    return panel;
}

class KlRun final : public Run {
public:
    Report present(const Scene& scene) const override {
        const Panel both = panels::distributions.with({.x = outcomeAxis(scene)});
        return {.panels = {isGaussian(scene) ? gaussiansPanel(scene, both) : bernoullisPanel(scene, both),
                           integrandPanel(scene, panels::integrand, qSide, pSide),
                           integrandPanel(scene, panels::integrandPq, pSide, qSide), surprisePanel(scene)},
                .metrics = {{divergenceName(qSide, pSide), divergence(scene, qSide, pSide),
                             "In nats. It is large where q has mass and p has little."},
                            {divergenceName(pSide, qSide), divergence(scene, pSide, qSide),
                             "In nats. It is large where p has mass and q has little."}}};
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        return {{"kl_qp", divergence(scene, qSide, pSide)},
                {"kl_pq", divergence(scene, pSide, qSide)},
                {"entropy", entropyOfQ(scene)},
                {"cross_entropy", entropyOfQ(scene) + divergence(scene, qSide, pSide)}};
    }
};

PythonFormulas formulas(const Scene& scene) {
    if (!isGaussian(scene)) {
        return {fmt::format(R"(q, p = np.array([1 - {0}, {0}]), np.array([1 - {1}, {1}])  # of the outcomes 0 and 1


def terms(a: np.ndarray, b: np.ndarray) -> Callable:
    with np.errstate(all="ignore"):
        values = np.where(a > 0, a * np.log(a / b), 0)
    return lambda _: values.clip(max=1e6)
)",
                            scene[qSide.chance], scene[pSide.chance]),
                {{"distributions/q", "under(lambda _: q)"},
                 {"distributions/p", "under(lambda _: p)"},
                 {"integrand/terms", "under(terms(q, p))"},
                 {"integrand_pq/terms", "under(terms(p, q))"}}};
    }
    return {fmt::format(R"(q, p = ({}, {}), ({}, {})  # each a mean and a standard deviation


def log_density(x: np.ndarray, mean: float, sd: float) -> np.ndarray:
    return -(((x - mean) / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))


def density(a: tuple) -> Callable:
    return lambda x: np.exp(log_density(x, *a))


def integrand(a: tuple, b: tuple) -> Callable:
    return lambda x: density(a)(x) * (log_density(x, *a) - log_density(x, *b))
)",
                        scene[qSide.mean], scene[qSide.sd], scene[pSide.mean], scene[pSide.sd]),
            {{"distributions/q", "density(q)"},
             {"distributions/p", "density(p)"},
             {"integrand/integrand", "integrand(q, p)"},
             {"integrand/area", "under(integrand(q, p))"},
             {"integrand_pq/integrand", "integrand(p, q)"},
             {"integrand_pq/area", "under(integrand(p, q))"}}};
}

ParamSpecs parameters(const Scene& scene) {
    const bool gaussian = isGaussian(scene);
    // Wide curves have further to go before they differ.
    const double reach = scene.valueOr(pSide.sd, 1.0) > 3 ? 20 : 4;
    const auto of = [&](const Side& side) {
        return paramList(side.mean.over({-reach, reach}).when(gaussian), side.sd.when(gaussian),
                         side.chance.when(!gaussian));
    };
    return paramList(family, of(qSide), of(pSide), param::seed.when(false));
}

}  // namespace

Lab lab() {
    return {.name = "kl",
            .title = "KL divergence",
            .section = "Approximate inference",
            .summary =
                "The divergence is the signed area under q ln(q/p). It is never negative, and it "
                "changes when q and p swap.",
            .hint = "Drag a peak sideways to move it, and up or down to change its width.",
            .results = {{"kl_qp", "KL(q||p), in nats; \"inf\" if q has mass where p has none."},
                        {"kl_pq", "KL(p||q)."},
                        {"entropy", "Of q: the mean of −ln q under q."},
                        {"cross_entropy", "The mean of −ln p under q."}},
            .panels = {panels::distributions, panels::integrand, panels::integrandPq, panels::surprise.hiddenAtFirst()},
            .parameters = parameters,
            .start = starts<KlRun>,
            .scripting = {.formulas = formulas}};
}

}  // namespace credence::labs::kl
