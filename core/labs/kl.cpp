#include "core/base/text.h"
#include "core/labs/common/panels.h"

namespace credence {
namespace {

/// One of the two distributions, as the panels need it.
struct Side {
    std::string name;
    Role role;
};

const Side qSide{"q", Role::Approximation};
const Side pSide{"p", Role::Posterior};

bool isGaussian(const Scene& scene) {
    return scene.valueOr<std::string>("family", "gaussian") == "gaussian";
}

Normal normalOf(const Scene& scene, const Side& side) {
    return {scene.number(side.name + "_mean"), scene.number(side.name + "_sd")};
}

/// The terms of KL(a || b) for the outcomes 0 and 1.
Numbers bernoulliTerms(const Scene& scene, const Side& a, const Side& b) {
    return {klTerm(1 - scene.number(a.name), 1 - scene.number(b.name)),
            klTerm(scene.number(a.name), scene.number(b.name))};
}

double divergence(const Scene& scene, const Side& a, const Side& b) {
    if (isGaussian(scene)) {
        return std::max(0.0, klDivergence(normalOf(scene, a), normalOf(scene, b)));
    }
    const Numbers terms = bernoulliTerms(scene, a, b);
    return std::max(0.0, terms[0] + terms[1]);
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
    return zoomedX(scene, "distributions", {"x", reach(qSide).united(reach(pSide)).united({-5, 5}).rounded()});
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
        panel.marks.push_back({side.name, "", side.role, under});
        panel.marks.push_back({side.name, side.name, side.role, curve});
        panel.handles.push_back(peakHandle(normalOf(scene, side), panel, side.name + "_mean", side.name + "_sd"));
    }
    return panel;
}

Panel bernoullisPanel(const Scene& scene, Panel panel) {
    panel.y = {"Probability", {0, 1.05}};
    panel = framed(scene, std::move(panel));
    for (const auto& [side, offset] : {std::pair{pSide, 0.17}, {qSide, -0.17}}) {
        const double chance = scene.number(side.name);
        panel.marks.push_back(
            {side.name, side.name, side.role, Bars{{offset, 1 + offset}, {0, 0}, {1 - chance, chance}, 0.3}});
        for (const int outcome : {1, 0}) {
            panel.handles.push_back({.name = side.name + std::to_string(outcome),
                                     .x = outcome + offset,
                                     .y = outcome == 1 ? chance : 1 - chance,
                                     .movedTo = [name = side.name, outcome](double /*x*/, double y) {
                                         return Parameters{
                                             {name, roundToDigits(Interval{}.clamp(outcome == 1 ? y : 1 - y), 3)}};
                                     }});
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

Panel integrandPanel(const Scene& scene, const std::string& name, const Side& a, const Side& b) {
    const Axis x = zoomedX(scene, name, outcomeAxis(scene));
    const auto valuesOf = [&](const Side& from, const Side& to) {
        return isGaussian(scene) ? gaussianIntegrand(normalOf(scene, from), normalOf(scene, to), x.range)
                                 : Curve{{0, 1}, bernoulliTerms(scene, from, to)};
    };
    const Curve values = valuesOf(a, b);
    // Both directions share a scale, so that their areas compare.
    const Interval heights =
        extentOf(values.y).united(extentOf(valuesOf(b, a).y)).united({-1e-3, 1e-3}).padded(0.12).rounded();
    Panel panel = framed(
        scene, {.name = name,
                .title = divergenceName(a, b),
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
        panel.marks.push_back({"area", "", a.role, area});
        panel.marks.push_back({"integrand", "", a.role, values});
        return panel;
    }
    panel.marks.push_back({"terms", "", a.role, Bars{area.x, area.low, area.high, 0.5}});
    for (std::size_t i = 0; i < 2; ++i) {
        if (std::isinf(values.y[i])) {
            panel.marks.push_back({"terms", "", Role::Data, Label{values.x[i] + 0.25, panel.y.range.high, "∞"}});
        }
    }
    return panel;
}

class KlRun final : public Run {
public:
    Report present(const Scene& scene) const override {
        const Panel both{.name = "distributions",
                         .title = "Two distributions",
                         .description = "The distributions q and p.",
                         .x = outcomeAxis(scene)};
        return {.panels = {isGaussian(scene) ? gaussiansPanel(scene, both) : bernoullisPanel(scene, both),
                           integrandPanel(scene, "integrand", qSide, pSide),
                           integrandPanel(scene, "integrand_pq", pSide, qSide)},
                .metrics = {{divergenceName(qSide, pSide), divergence(scene, qSide, pSide),
                             "In nats. It is large where q has mass and p has little."},
                            {divergenceName(pSide, qSide), divergence(scene, pSide, qSide),
                             "In nats. It is large where p has mass and q has little."}}};
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        return {{"kl_qp", divergence(scene, qSide, pSide)}, {"kl_pq", divergence(scene, pSide, qSide)}};
    }
};

class KlLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{.name = "kl",
                                  .title = "KL divergence",
                                  .section = "Approximate inference",
                                  .summary =
                                      "The divergence is the signed area under q ln(q/p). It is never negative, and it "
                                      "changes when q and p swap.",
                                  .hint = "Drag a peak sideways to move it, and up or down to change its width.",
                                  .results = {{"kl_qp", "KL(q||p), in nats; \"inf\" if q has mass where p has none."},
                                              {"kl_pq", "KL(p||q)."}}};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const bool gaussian = isGaussian(scene);
        ParamSpecs specs{choiceParam({"family", "Family", "", "The kind of both distributions."}, "gaussian",
                                     {{"gaussian", "Gaussian"}, {"bernoulli", "Bernoulli"}})
                             .in(group::model)};
        const auto add = [&](const std::string& name, const std::string& heading, Normal normal, double chance) {
            append(specs,
                   {realParam({name + "_mean", "Mean", "μ_" + name, "The mean of " + name + "."}, normal.mean, {-4, 4})
                        .when(gaussian)
                        .in(heading),
                    scaleParam({name + "_sd", "Spread", "σ_" + name, "The standard deviation of " + name + "."},
                               normal.sd, {0.1, 10})
                        .when(gaussian)
                        .in(heading),
                    realParam({name, "Chance of 1", name, "The probability that " + name + " gives to the outcome 1."},
                              chance, {0, 1})
                        .within(0, 1)
                        .when(!gaussian)
                        .in(heading)});
        };
        add("q", "Approximation", {1, 0.7}, 0.2);
        add("p", "Target", {0, 1.2}, 0.5);
        specs.push_back(seedParameter().when(false));
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"distributions", "Distributions", "Both distributions, to drag."},
                {"integrand", "q||p", "The integrand of KL(q||p), shaded."},
                {"integrand_pq", "p||q", "The integrand of KL(p||q), on the same scale."}};
    }

    std::unique_ptr<Run> start(const Scene& /*scene*/, const Run* /*previous*/) const override {
        return std::make_unique<KlRun>();
    }
};

}  // namespace

const Lab& klLab() {
    static const KlLab lab;
    return lab;
}

}  // namespace credence
