#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// The mean, the spread and the interval, and then the diagnostics if it was sampled.
Numbers figuresOf(const Scene& scene, const Posterior& posterior, const Quantity& quantity) {
    throwIfCancelled();
    const Vector values = posterior.valuesOf(quantity);
    const Interval interval = intervalOf(values, scene[param::level]);
    Numbers figures{values.mean(), sdOf(toNumbers(values)), interval.low, interval.high};
    if (posterior.isSampled()) {
        const RankDiagnostics found = posterior.diagnosticsOf(values);
        append(figures, {found.rHat, found.bulkEss, found.tailEss});
    }
    return figures;
}

}  // namespace

Panel summaryPanel(const Scene& scene, const Posterior& posterior) {
    constexpr std::size_t mostLines = 24;
    const std::vector<Quantity> quantities = quantitiesOf(posterior.design(), *posterior.model.family, 0);
    const double tail = 50 * (1 - scene[param::level]);
    Panel panel = panels::summary.with({.readout = quantities.size() > mostLines
                                                       ? fmt::format("the first {} of {}", mostLines, quantities.size())
                                                       : "in the data's units",
                                        .hasAxes = false,
                                        .table = {{"Parameter", "Mean", "Sd", fmt::format("{:.4g}%", tail),
                                                   fmt::format("{:.6g}%", 100 - tail), "R-hat", "Effective"}}});
    for (const Quantity& quantity : std::span(quantities).first(std::min(quantities.size(), mostLines))) {
        const Numbers figures = figuresOf(scene, posterior, quantity);
        std::vector<std::string>& row = panel.table.emplace_back(1, shortened(quantity.name, 40));
        for (std::size_t i = 0; i < 4; ++i) {
            row.push_back(figures[1] > 0 ? formatToResolution(figures[i], figures[1] / 10) : formatNumber(figures[i]));
        }
        row.push_back(posterior.isSampled() ? fmt::format("{:.3f}", figures[4]) : "");
        row.push_back(posterior.isSampled() ? fmt::format("{:.0f}", std::min(figures[5], figures[6])) : "");
    }
    return panel;
}

std::string summaryCsv(const Scene& scene, const Posterior& posterior) {
    std::string csv =
        fmt::format("parameter,mean,sd,low,high{}\n", posterior.isSampled() ? ",r_hat,ess_bulk,ess_tail" : "");
    for (const Quantity& quantity : quantitiesOf(posterior.design(), *posterior.model.family, SIZE_MAX)) {
        csv += csvText(quantity.name) + "," + valueText(figuresOf(scene, posterior, quantity)) + "\n";
    }
    return csv;
}

std::string drawsCsv(const Scene& /*scene*/, const Posterior& posterior) {
    const std::vector<Quantity> quantities = quantitiesOf(posterior.design(), *posterior.model.family, SIZE_MAX);
    const Index count = posterior.fit.draws().cols();
    const Index length = posterior.isSampled() ? count / 4 : count;
    const std::vector<bool> diverged =
        posterior.isSampled() ? posterior.fit.chains()->divergent() : std::vector<bool>(count);
    Matrix values(quantities.size(), count);
    std::string csv = "chain,draw,diverging";
    for (Index i = 0; i < values.rows(); ++i) {
        const bool taken = std::ranges::count(splitList("chain,draw,diverging"), quantities[i].name) > 0 ||
                           (quantities[i].kind == Quantity::Kind::Coefficient && quantities[i].name == "sigma");
        csv += "," + csvText(quantities[i].name + (taken ? " (coefficient)" : ""));
        values.row(i) = posterior.valuesOf(quantities[i]);
    }
    for (Index draw = 0; draw < count; ++draw) {
        throwIfCancelled();
        csv += fmt::format("\n{},{},{},{}", draw / length, draw % length, diverged[draw] ? 1 : 0,
                           valueText(toNumbers(values.col(draw))));
    }
    return csv + "\n";
}

}  // namespace credence::labs::glm
