#include "core/kit/sample_panels.h"

#include "core/base/cancellation.h"

namespace credence {
namespace {

Axis axisFor(const SampledQuantity& quantity, const Vector& values) {
    const Interval range = extentOf(toNumbers(values));
    const bool logarithmic = quantity.isScale && range.low > 0 && range.high > 10 * range.low;
    return {shortened(quantity.name, 30),
            logarithmic ? Interval{range.low / 1.5, range.high * 1.5} : range.widenedIfFlat().padded(0.05).rounded(),
            logarithmic};
}

/// The mean, the spread and the interval, and then the diagnostics if it was sampled.
Numbers figuresOf(const Scene& scene, const SampledQuantity& quantity, const ChainSet* chains) {
    throwIfCancelled();
    const Vector values = quantity.values();
    const Interval interval = intervalOf(values, scene[param::level]);
    Numbers figures{values.mean(), sdOf(toNumbers(values)), interval.low, interval.high};
    if (chains != nullptr) {
        const RankDiagnostics found = diagnosticsOf(values);
        append(figures, {found.rHat, found.bulkEss, found.tailEss});
    }
    return figures;
}

}  // namespace

Panel summaryPanel(const Scene& scene, const std::vector<SampledQuantity>& quantities, const ChainSet* chains) {
    constexpr std::size_t mostLines = 24;
    const double tail = 50 * (1 - scene[param::level]);
    Panel panel = sample_panels::summary.with(
        {.readout = quantities.size() > mostLines ? fmt::format("the first {} of {}", mostLines, quantities.size())
                                                  : "in the data's units",
         .hasAxes = false,
         .table = {{"Parameter", "Mean", "Sd", fmt::format("{:.4g}%", tail), fmt::format("{:.6g}%", 100 - tail),
                    "R-hat", "Effective"}}});
    for (const SampledQuantity& quantity : std::span(quantities).first(std::min(quantities.size(), mostLines))) {
        const Numbers figures = figuresOf(scene, quantity, chains);
        std::vector<std::string>& row = panel.table.emplace_back(1, shortened(quantity.name, 40));
        for (std::size_t i = 0; i < 4; ++i) {
            row.push_back(figures[1] > 0 ? formatToResolution(figures[i], figures[1] / 10) : formatNumber(figures[i]));
        }
        row.push_back(chains != nullptr ? fmt::format("{:.3f}", figures[4]) : "");
        row.push_back(chains != nullptr ? fmt::format("{:.0f}", std::min(figures[5], figures[6])) : "");
    }
    return panel;
}

std::string summaryCsv(const Scene& scene, const std::vector<SampledQuantity>& quantities, const ChainSet* chains) {
    std::string csv =
        fmt::format("parameter,mean,sd,low,high{}\n", chains != nullptr ? ",r_hat,ess_bulk,ess_tail" : "");
    for (const SampledQuantity& quantity : quantities) {
        csv += csvText(quantity.name) + "," + valueText(figuresOf(scene, quantity, chains)) + "\n";
    }
    return csv;
}

std::string drawsCsv(const std::vector<SampledQuantity>& quantities, const ChainSet* chains) {
    const Index count = quantities.front().values().size();
    const Index length = chains != nullptr ? count / 4 : count;
    const std::vector<bool> diverged = chains != nullptr ? chains->divergent() : std::vector<bool>(count);
    Matrix values(quantities.size(), count);
    std::string csv = "chain,draw,diverging";
    for (Index i = 0; i < values.rows(); ++i) {
        // A name that is taken already, by a column of its own or by a later quantity, is told apart.
        const bool isTaken = std::ranges::count(splitList("chain,draw,diverging"), quantities[i].name) > 0 ||
                             (quantities[i].name == "sigma" && std::ranges::count(std::span(quantities).subspan(i + 1),
                                                                                  "sigma", &SampledQuantity::name) > 0);
        csv += "," + csvText(quantities[i].name + (isTaken ? " (coefficient)" : ""));
        values.row(i) = quantities[i].values();
    }
    for (Index draw = 0; draw < count; ++draw) {
        throwIfCancelled();
        csv += fmt::format("\n{},{},{},{}", draw / length, draw % length, diverged[draw] ? 1 : 0,
                           valueText(toNumbers(values.col(draw))));
    }
    return csv + "\n";
}

void addSegment(Curve& curve, Point from, Point to) {
    append(curve.x, {from.x, to.x, NAN});
    append(curve.y, {from.y, to.y, NAN});
}

Panel pairsPanel(const Scene& scene, const SampledQuantity& across, const SampledQuantity& up, const ChainSet* chains) {
    const Vector x = across.values();
    const Vector y = up.values();
    Panel panel = sample_panels::pairs.framed(scene, {.x = axisFor(across, x), .y = axisFor(up, y)});
    const std::vector<std::size_t> some = sampleRows(x.size(), 2000);
    panel.add(
        {"draws", "Samples", Role::Posterior, Points{.x = toNumbers(x(some)), .y = toNumbers(y(some)), .size = 0.8}});
    Points diverged{.size = 0.7};
    const std::vector<bool> flags = chains != nullptr ? chains->divergent() : std::vector<bool>{};
    for (Index draw = 0; draw < std::ssize(flags); ++draw) {
        if (flags[draw]) {
            addPoint(diverged, x[draw], y[draw]);
        }
    }
    panel.add({"divergences", diverged.x.empty() ? "" : "Diverged", Role::Approximation, diverged});
    return panel;
}

Panel tracesPanel(const Scene& scene, const SampledQuantity& quantity, const ChainSet* chains) {
    if (chains == nullptr) {
        return notePanel(sample_panels::traces, "For inference by HMC, once its chains have finished");
    }
    const Vector values = quantity.values();
    const Index length = chains->kept();
    const Numbers steps = evenGrid({1, static_cast<double>(length)}, static_cast<int>(length));
    Panel panel =
        sample_panels::traces.framed(scene, {.x = {"Sample", {0, steps.back()}}, .y = axisFor(quantity, values)});
    for (Index chain = 0; chain < 4; ++chain) {
        panel.add({fmt::format("chain_{}", chain + 1), "", categoryRole(chain),
                   Curve{steps, toNumbers(values.segment(chain * length, length)), Stroke::Thin, 0.5}});
    }
    return panel;
}

Panel checkPanel(const Scene& scene, const PredictiveCheck& check) {
    const bool ofPrior = check.isOfPrior;
    const Numbers& observed = check.observed;
    Interval range = extentOf(observed).widenedIfFlat().padded(ofPrior ? 1.2 : 0.25);
    int bins = static_cast<int>(std::clamp(1.4 * std::sqrt(observed.size()), 8.0, 24.0) * (ofPrior ? 2 : 1));
    if (check.nearest) {  // each bin has as many whole numbers
        range = {check.nearest(range.low) - 0.5, check.nearest(range.high + 1) + 0.5};
        const double width = std::ceil(range.span() / bins);
        bins = static_cast<int>(std::ceil(range.span() / width));
        range.high = range.low + bins * width;
    }
    const Bars data = histogramOf(observed, range, bins);
    std::vector<Mark> marks{{"data", "Data", Role::Unseen, data}};
    Numbers peaks;
    double beyond = 0;
    for (const Numbers& simulated : check.simulated) {
        const Bars bars = histogramOf(simulated, range, bins);
        marks.push_back({"simulated", "Simulated", ofPrior ? Role::Prior : Role::Posterior,
                         Curve{bars.x, bars.high, Stroke::Faint}});
        peaks.push_back(extentOf(bars.high).high);
        beyond += static_cast<double>(std::ranges::count_if(simulated, [&](double y) { return !range.contains(y); })) /
                  static_cast<double>(simulated.size() * check.simulated.size());
    }
    Panel panel =
        (ofPrior ? sample_panels::priorCheck : sample_panels::posteriorCheck)
            .framed(scene,
                    {.readout = beyond >= 0.01 ? fmt::format("{:.0f}% off the axis", 100 * beyond) : "",
                     .x = {.label = check.label, .range = range, .wholeNumbers = check.nearest != nullptr},
                     .y = {"Density", densityRange(std::max(extentOf(data.high).high, quantileOf(peaks, 0.7)))}});
    panel.marks = std::move(marks);
    return panel;
}

}  // namespace credence
