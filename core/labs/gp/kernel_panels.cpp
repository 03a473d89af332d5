#include "core/labs/gp/kernel_panels.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace credence {
namespace {

Inputs probes(const Scene& scene) {
    return Vector2(scene.number("probe"), scene.number("probe_2"));
}

}  // namespace

Panel kernelPanel(const Scene& scene, const Kernel& kernel) {
    const Axis x = zoomedX(scene, "kernel", inputAxis(scene));
    const double probe = scene.number("probe");
    Numbers grid = plotGrid(scene, x.range);
    if (x.range.contains(probe)) {
        grid.insert(std::ranges::lower_bound(grid, probe), probe);
    }
    const Numbers values = toNumbers(kernel(toVector(grid), Inputs::Constant(1, 1, probe)));
    const Interval extent = extentOf(values).united({0, 0});
    Panel panel = framed(scene, {.name = "kernel",
                                 .title = "Kernel",
                                 .description = "The prior covariance of f at the probe with f everywhere else.",
                                 .x = x,
                                 .y = {"k(x*, x)", Interval{1.4 * extent.low, 1.4 * extent.high}.rounded()}});
    panel.marks.push_back({"kernel", "", Role::Prior, Curve{grid, values}});
    addProbe(panel, scene, "probe", "x*");
    return panel;
}

Panel covariancePanel(const Scene& scene, const GpPosterior& prior, const GpPosterior& posterior) {
    constexpr int cells = 56;
    const Role role = scene.text("covariance_of") == "prior" ? Role::Prior : beliefRole(scene);
    const Axis axis = inputAxis(scene);
    Panel panel = framed(scene, {.name = "covariance",
                                 .title = role == Role::Prior ? "Prior covariance" : "Posterior covariance",
                                 .description = "The covariance of f between every two inputs, as a heat map.",
                                 .x = axis,
                                 .y = axis,
                                 .square = true});
    const Interval range = panel.x.range.united(panel.y.range);
    const Matrix covariance = (role == Role::Prior ? prior : posterior).covariance(toVector(evenGrid(range, cells)));
    const double top = covariance.cwiseAbs().maxCoeff();
    const bool negative = covariance.minCoeff() < -0.02 * top;
    const Interval scale = Interval{negative ? covariance.minCoeff() : 0, top}.widenedIfFlat();
    panel.marks.push_back(
        {"covariance", "", role, Field{range, range, cells, toNumbers(covariance.reshaped()), scale, true}});
    panel.handles.push_back({.name = "probes",
                             .reach = Handle::Reach::Anywhere,
                             .x = scene.number("probe"),
                             .y = scene.number("probe_2"),
                             .movedTo = [](double x, double y) { return Parameters{{"probe", x}, {"probe_2", y}}; }});
    return panel;
}

Panel jointPanel(const Scene& scene, const GpPosterior& prior, const GpPosterior& posterior, const Draws& draws) {
    const Inputs at = probes(scene);
    const Gaussian2 before{prior.mean(at), prior.covariance(at)};
    const Gaussian2 after{posterior.mean(at), posterior.covariance(at)};
    const double radius = ellipseRadius(scene.number("level"));
    const Interval range = around(before.mean.x(), 1.1 * radius * std::max(before.sd(0), before.sd(1)))
                               .united(around(after.mean.x(), radius * after.sd(0)))
                               .united(around(after.mean.y(), radius * after.sd(1)))
                               .rounded();
    Panel panel = framed(
        scene, {.name = "joint",
                .title = "f at two probes",
                .description = "The joint distribution of f at the two probes, with the sampled functions as dots.",
                .readout = "ρ = " + formatToResolution(after.correlation(), 0.01),
                .x = {"f(x*)", range},
                .y = {"f(x′)", range},
                .square = true});
    const bool hasData = scene.number("seen") > 0;
    addEllipse(panel, {"prior", levelText(scene) + " prior", Role::Prior}, before, radius, !hasData);
    if (hasData) {
        addEllipse(panel, {"posterior", "Posterior", Role::Posterior}, after, radius);
    }
    const Points dots{draws.at(at(0)), draws.at(at(1))};
    if (dots.x.size() == dots.y.size()) {
        panel.marks.push_back({"draws", "", beliefRole(scene), dots, 0});
    }
    return panel;
}

std::vector<Panel> termPanels(const Scene& scene, const GpPosterior& posterior) {
    const double z = centralZ(scene.number("level"));
    std::vector<Panel> panels;
    for (const Kernel& summand : posterior.prior().kernel.summands()) {
        const std::string name = fmt::format("terms.{}", panels.size() + 1);
        const Axis x = zoomedX(scene, name, inputAxis(scene));
        const Numbers grid = scene.view.focus.empty() ? coarseGrid(scene, x.range) : plotGrid(scene, x.range);
        const Marginals marginals = posterior.summandMarginals(summand, toVector(grid));
        const Band band = bandOf(grid, marginals.mean, z * marginals.epistemicSd());
        Panel panel = framed(
            scene, {.name = name,
                    .title = "Term: " + replaced(summand.expression().text(), "*", "×"),
                    .description = "The part of the function that one term of the kernel explains.",
                    .x = x,
                    .y = {"Its part of f", extentOf(band.low).united(extentOf(band.high)).padded(0.05).rounded()}});
        panel.marks.push_back(
            {"epistemic", panels.empty() ? levelText(scene) + " for the term" : "", beliefRole(scene), band});
        panel.marks.push_back({"mean", "", beliefRole(scene), Curve{grid, toNumbers(marginals.mean), Stroke::Thin}});
        panels.push_back(std::move(panel));
    }
    return panels;
}

}  // namespace credence
