#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

Inputs probes(const Scene& scene) {
    return Vector2(scene[param::probe], scene[own::probe2]);
}

void addChangePoints(Panel& panel, const Kernel& kernel) {
    const std::vector<KernelSlot> slots = kernelSlots(kernel.expression());
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].parameter.unit == KernelParameter::Unit::ChangePoint) {
            const double place = kernel.values()[i];
            panel.add({slots[i].name, "Change point", Role::Prior, Rule{place, Stroke::Dashed}});
            panel.handles.push_back({.name = slots[i].name,
                                     .reach = Handle::Reach::Line,
                                     .x = place,
                                     .y = panel.y.range.at(0.9),
                                     .layer = slots[i].name,
                                     .across = {slots[i].name}});
        }
    }
}

/// k(x*, ·)
Panel kernelPanel(const Scene& scene, const Kernel& kernel) {
    const Axis x = panels::kernel.zoomedX(scene, inputAxis(scene));
    const double probe = scene[param::probe];
    Numbers grid = plotGrid(scene, x.range);
    if (x.range.contains(probe)) {
        grid.insert(std::ranges::lower_bound(grid, probe), probe);
    }
    const Numbers values = toNumbers(kernel(toVector(grid), Inputs::Constant(1, 1, probe)));
    const Interval extent = extentOf(values).united({0, 0});
    Panel panel = panels::kernel.framed(
        scene, {.x = x, .y = {"k(x*, x)", Interval{1.4 * extent.low, 1.4 * extent.high}.rounded()}});
    panel.add({"kernel", "", Role::Prior, Curve{grid, values}});
    addProbe(panel, scene, param::probe);
    return panel;
}

Panel covariancePanel(const Scene& scene, const GpBelief& prior, const GpBelief& posterior) {
    constexpr int cells = 56;
    const Role role = scene[own::covarianceOf] == CovarianceOf::Prior ? Role::Prior : beliefRole(scene);
    const Axis axis = inputAxis(scene);
    Panel panel =
        panels::covariance.framed(scene, {.title = role == Role::Prior ? "Prior covariance" : "Posterior covariance",
                                          .x = axis,
                                          .y = axis,
                                          .square = true});
    const Interval range = panel.x.range.united(panel.y.range);
    const Matrix covariance = (role == Role::Prior ? prior : posterior).covariance(toVector(evenGrid(range, cells)));
    const double top = covariance.cwiseAbs().maxCoeff();
    const bool negative = covariance.minCoeff() < -0.02 * top;
    const Interval scale = Interval{negative ? covariance.minCoeff() : 0, top}.widenedIfFlat();
    panel.add({"covariance", "", role, Field{range, range, cells, toNumbers(covariance.reshaped()), scale, true}});
    const Point at{scene[param::probe], scene[own::probe2]};
    addPointerHandle(panel, "probes", at, {param::probe.name}, {own::probe2.name}).drawn = true;
    return panel;
}

Panel jointPanel(const Scene& scene, const GpBelief& prior, const GpBelief& posterior, const Draws& draws) {
    const Inputs at = probes(scene);
    const Gaussian2 before{prior.mean(at), prior.covariance(at)};
    const Gaussian2 after{posterior.mean(at), posterior.covariance(at)};
    const double radius = ellipseRadius(scene[param::level]);
    const Interval range = around(before.mean.x(), 1.1 * radius * std::max(before.sd(0), before.sd(1)))
                               .united(around(after.mean.x(), radius * after.sd(0)))
                               .united(around(after.mean.y(), radius * after.sd(1)))
                               .rounded();
    const bool hasData = scene[param::seen] > 0;
    const std::string earlier = hasData ? "prior ρ = " + formatToResolution(before.correlation(), 0.01) + ", now " : "";
    Panel panel =
        panels::joint.framed(scene, {.readout = earlier + "ρ = " + formatToResolution(after.correlation(), 0.01),
                                     .x = {"f(x*)", range},
                                     .y = {"f(x′)", range},
                                     .square = true});
    addEllipse(panel, {"prior", levelText(scene) + " prior", Role::Prior}, before, radius, !hasData);
    if (hasData) {
        addEllipse(panel, {"posterior", "Posterior", Role::Posterior}, after, radius);
    }
    const Points dots{draws.at(at(0)), draws.at(at(1))};
    if (dots.x.size() == dots.y.size()) {
        panel.add({"draws", "", beliefRole(scene), dots, Part::Draws, 0});
    }
    return panel;
}

std::vector<Panel> termPanels(const Scene& scene, const GpBelief& posterior) {
    std::vector<Panel> panels;
    for (const Kernel& summand : posterior.prior().kernel.summands()) {
        const PanelSpec spec = panels::terms.part(std::to_string(panels.size() + 1));
        const Axis x = spec.zoomedX(scene, inputAxis(scene));
        const Numbers grid = scene.view.focus.empty() ? coarseGrid(scene, x.range) : plotGrid(scene, x.range);
        const auto marginalsAt = [&](const Inputs& at) { return posterior.summandMarginals(panels.size(), at); };
        const Marginals onGrid = marginalsAt(toVector(grid));
        const std::optional<Envelope> envelope = std::cmp_greater(scene.data->size(), grid.size())
                                                     ? envelopeOf(scene, grid, onGrid, {summand, marginalsAt})
                                                     : std::nullopt;
        const Fit fit(scene, grid, envelope ? envelope->marginals : onGrid);
        const Mark shade = fit.bandForF(beliefRole(scene), panels.empty() ? levelText(scene) + " for the term" : "");
        const Band& band = std::get<Band>(shade.shape);
        Panel panel = spec.framed(
            scene, {.title = "Term: " + replaced(summand.expression().text(), "*", "×"),
                    .description = "The part of the function that one term of the kernel explains.",
                    .x = x,
                    .y = {"Its part of f", extentOf(band.low).united(extentOf(band.high)).padded(0.05).rounded()}});
        panel.marks = {shade, envelope ? meanRangeMark(envelope->meanRange, beliefRole(scene), "")
                                       : fit.mean(beliefRole(scene), "", Stroke::Thin)};
        panels.push_back(std::move(panel));
    }
    return panels;
}

}  // namespace

void addKernelPanels(Report& report, const Scene& scene, const GpBelief& prior, const GpBelief& posterior,
                     const Draws& draws) {
    if (hasSeveralInputs(scene)) {
        for (const PanelSpec& spec : {panels::kernel, panels::covariance, panels::joint, panels::terms,
                                      panels::spectrum, panels::features, panels::filter}) {
            addPanel(report, scene, spec, [&] { return needsOneInput(spec); });
        }
        return;
    }
    if (shows(scene, predictionSpec) && shows(scene, panels::joint)) {
        addProbe(report.panels.front(), scene, own::probe2);
    }
    if (shows(scene, predictionSpec)) {
        addChangePoints(report.panels.front(), prior.prior().kernel);
    }
    addPanel(report, scene, panels::kernel, [&] { return kernelPanel(scene, prior.prior().kernel); });
    addPanel(report, scene, panels::covariance, [&] { return covariancePanel(scene, prior, posterior); });
    addPanel(report, scene, panels::joint, [&] { return jointPanel(scene, prior, posterior, draws); });
    addPanel(report, scene, panels::terms, [&] { return termPanels(scene, posterior); });
    addPanel(report, scene, panels::spectrum, [&] { return spectrumPanel(scene, prior.prior()); });
    addPanel(report, scene, panels::features, [&] { return featuresPanel(scene, prior.prior().kernel); });
    addPanel(report, scene, panels::filter, [&] { return filterPanel(scene, prior.prior()); });
}

}  // namespace credence::labs::gp
