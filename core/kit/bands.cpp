#include "core/kit/bands.h"

#include "core/engine/data_parameters.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/panels.h"

namespace credence {

Band bandOf(const Numbers& x, const Vector& mean, const Vector& halfWidth) {
    return {x, toNumbers(mean - halfWidth), toNumbers(mean + halfWidth)};
}

Fit::Fit(const Scene& scene, Numbers places, Marginals at)
    : grid(std::move(places)),
      marginals(std::move(at)),
      level_(levelText(scene)),
      subject_(meanName(scene)),
      binary_(hasYesOrNoTargets(scene)),
      edges_(marginals.bandsAt(scene[param::level])) {}

Mark Fit::mean(Role role, std::string legend, Stroke stroke) const {
    return {"mean", std::move(legend), role, Curve{grid, toNumbers(marginals.mean), stroke}, Part::Mean};
}

Mark Fit::bandForF(Role role, std::string legend) const {
    return {"epistemic", std::move(legend), role, Band{grid, toNumbers(edges_.col(0)), toNumbers(edges_.col(1))},
            Part::BandForF};
}

std::vector<Mark> Fit::bands(Role role, bool hasSpread) const {
    std::vector<Mark> marks;
    if (!binary_) {
        marks.push_back({"total", level_ + (hasSpread ? " for y (with noise)" : " for y (noise only)"), Role::Noise,
                         Band{grid, toNumbers(edges_.col(2)), toNumbers(edges_.col(3))}, Part::BandForY});
    }
    if (hasSpread) {
        marks.push_back(bandForF(role, level_ + " for " + subject_ + " (epistemic)"));
    }
    return marks;
}

std::vector<Mark> Fit::outline(Mark look) const {
    const Band band = std::get<Band>(bandForF(look.role, "").shape);
    std::vector<Mark> edges;
    for (const Numbers& edge : {band.low, band.high}) {
        look.shape = Curve{grid, edge, Stroke::Dashed};
        edges.push_back(look);
    }
    return edges;
}

Mark meanRangeMark(const Band& range, Role role, std::string legend) {
    const Curve outline{concatenated(range.x, {NAN}, range.x), concatenated(range.high, {NAN}, range.low)};
    return {"mean", std::move(legend), role, outline, Part::Mean};
}

std::optional<ToyGenerator> shownTruth(const Scene& scene) {
    return scene[param::showTruth] ? generatorOf(scene) : std::nullopt;
}

void addTruth(Panel& panel, const Scene& scene, const Numbers& grid) {
    if (const auto truth = shownTruth(scene)) {
        panel.add({"truth", "Truth", Role::Truth,
                   sampledCurve(grid, [&](double x) { return truth->truth(x); }, Stroke::Dashed), Part::Truth});
    }
}

}  // namespace credence
