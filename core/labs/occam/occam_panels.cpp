#include "candidates.h"
#include "occam_lab.h"

namespace credence::labs::occam {
namespace {

int degreesIn(const std::vector<Candidate>& fitted) {
    return static_cast<int>(
        std::ranges::count_if(fitted, [](const Candidate& one) { return one.leastSquares != nullptr; }));
}

/// Polynomials stand at their degree, and the GPs after a gap.
Numbers placesOf(const std::vector<Candidate>& fitted) {
    const int degrees = degreesIn(fitted);
    const double spacing = std::max(1.0, degrees / 4.5);
    Numbers places(fitted.size());
    for (int i = 0; i < std::ssize(places); ++i) {
        places[i] = i < degrees ? i : degrees - 1 + spacing * (i - degrees + 1.3);
    }
    return places;
}

Panel byModel(const Scene& scene, const std::vector<Candidate>& fitted, Panel panel) {
    const Numbers places = placesOf(fitted);
    const int degrees = degreesIn(fitted);
    panel.x = {.label = degrees < std::ssize(fitted) ? "Degree, then GP length-scale" : "Degree",
               .range = {-0.8, places.back() + 1},
               .wholeNumbers = true};
    for (int i = 0; i < std::ssize(places); ++i) {
        if (i >= degrees || i % (degrees < std::ssize(fitted) ? (degrees + 3) / 4 : (degrees + 9) / 10) == 0) {
            panel.x.ticks.push_back({places[i], fitted[i].tick});
        }
    }
    panel = framed(scene, std::move(panel));
    addDraggedLine(panel, own::degree.name, scene[own::degree],
                   {.parameter = own::degree.name, .travel = {0, degrees - 1.0}, .whole = true});
    return panel;
}

/// The polynomials' values joined by a line, and the GPs' as lone dots.
void addSeries(Panel& panel, const std::vector<Candidate>& fitted, const Numbers& values, Mark look, Stroke stroke) {
    const Numbers places = placesOf(fitted);
    const int degrees = degreesIn(fitted);
    look.shape = Curve{{places.begin(), places.begin() + degrees}, {values.begin(), values.begin() + degrees}, stroke};
    panel.add(look);
    if (degrees < std::ssize(fitted)) {
        look.shape = Points{{places.begin() + degrees, places.end()}, {values.begin() + degrees, values.end()}};
        panel.add(look);
    }
}

}  // namespace

Panel evidenceByModel(const Scene& scene, const std::vector<Candidate>& fitted, const Vector& probabilities) {
    Numbers evidences = transformed(fitted, &Candidate::logEvidence);
    // Hopeless models may fall off the bottom, or they would flatten the contest.
    Numbers sorted = evidences;
    std::ranges::sort(sorted);
    const Interval contest{
        std::max(sorted.front(), sorted.back() - std::max(12.0, 1.5 * (sorted.back() - sorted[sorted.size() / 2]))),
        sorted.back()};
    Index best = 0;
    probabilities.maxCoeff(&best);
    Panel panel = byModel(
        scene, fitted,
        panels::evidence.with({.readout = fmt::format("{}: {:.0f}%", fitted[best].name, 100 * probabilities[best]),
                               .y = {"Log evidence", contest.widenedIfFlat().padded(0.12).rounded()}}));
    const Numbers places = placesOf(fitted);
    const int degrees = degreesIn(fitted);
    panel.add({"trend", "", Role::Likelihood,
               Curve{{places.begin(), places.begin() + degrees},
                     {evidences.begin(), evidences.begin() + degrees},
                     Stroke::Thin}});
    panel.add({"evidence", "", Role::Likelihood, Points{.x = places, .y = evidences, .size = 1.3}});
    Points offScale{.glyph = Glyph::Cross};
    for (std::size_t i = 0; i < fitted.size(); ++i) {
        if (evidences[i] < panel.y.range.low) {
            addPoint(offScale, placesOf(fitted)[i], panel.y.range.low);
        }
    }
    if (!offScale.x.empty()) {
        panel.add({"off_scale", "Below the axis", Role::Likelihood, offScale});
    }
    panel.add({"best", "", Role::Data, Points{{placesOf(fitted)[best]}, {evidences[best]}, Glyph::Diamond}});
    return panel;
}

Panel razorPanel(const Scene& scene, const std::vector<Candidate>& fitted) {
    const std::vector<Candidate> polynomials(fitted.begin(), fitted.begin() + degreesIn(fitted));
    const Numbers fits = transformed(polynomials, &Candidate::logFit);
    const Numbers factors = transformed(polynomials, &Candidate::logOccamFactor);
    const Numbers evidences = transformed(polynomials, &Candidate::logEvidence);
    // A model that cannot fit may fall off the bottom.
    const Interval range = extentOf(factors)
                               .united({evidences.back(), evidences.back()})
                               .united({extentOf(evidences).high - 12, extentOf(fits).high});
    Panel panel = byModel(scene, polynomials,
                          panels::razor.with({.y = {"Logarithm (nats)", range.widenedIfFlat().padded(0.1).rounded()}}));
    addSeries(panel, polynomials, fits, {"fit", "Fit at the MAP", Role::Posterior}, Stroke::Dashed);
    addSeries(panel, polynomials, factors, {"factor", "Occam factor", Role::Prior}, Stroke::Dashed);
    addSeries(panel, polynomials, evidences, {"evidence", "Evidence", Role::Likelihood}, Stroke::Bold);
    return panel;
}

Panel errorsByModel(const Scene& scene, const std::vector<Candidate>& fitted,
                    const std::optional<ModelErrors>& errors) {
    const double spread = sdOf(scene.data->y());
    Panel panel = byModel(
        scene, fitted,
        panels::errors.with(
            {.y = {"RMSE", Interval{0, 1.3 * (spread > 0 ? spread : scene.data->frame.y.span() / 5)}.rounded()}}));
    if (!errors) {
        return panel;
    }
    addSeries(panel, fitted, errors->bayesTest, {"bayes_test", "Bayes", Role::Posterior}, Stroke::Bold);
    addSeries(panel, fitted, errors->test, {"test", errors->crossValidated ? "Held out" : "Test", Role::Likelihood},
              Stroke::Bold);
    addSeries(panel, fitted, errors->training, {"training", "Train", Role::Likelihood}, Stroke::Dashed);
    return panel;
}

std::vector<Panel> smallFits(const Scene& scene, const std::vector<Candidate>& fitted) {
    const int degrees = degreesIn(fitted);
    std::set<int> chosen{std::min(1, degrees - 1), std::min(3, degrees - 1), degrees - 1,
                         scene[own::withGps] ? degrees + 1 : 0};
    for (int i = 0; scene.view.focus == panels::fits.name && i < std::ssize(fitted); ++i) {
        chosen.insert(i);
    }
    std::vector<Panel> panels;
    for (const int i : chosen) {
        const Candidate& model = fitted[i];
        Panel panel = panels::fits.part(std::to_string(panels.size() + 1))
                          .framed(scene, {.title = model.name,
                                          .description = "One model's fit to the data.",
                                          .readout = formatToResolution(model.logEvidence, 0.1),
                                          .x = inputAxis(scene),
                                          .y = targetAxis(scene)});
        const Fit fit(scene, evenGrid(panel.x.range, 121), *model.posterior);
        panel.marks = {fit.bandForF(beliefRole(scene), panels.empty() ? levelText(scene) + " for f" : ""),
                       fit.mean(beliefRole(scene))};
        panel.add(
            {"data", "", Role::Data, Points{toNumbers(seenInputs(scene)), toNumbers(seenTargets(scene))}, Part::Data});
        panels.push_back(std::move(panel));
    }
    return panels;
}

Panel supportPanel(const Scene& scene, const ModelSet& models) {
    // Data sets are 20 noisy values of a GP draw with ever shorter length-scales. Averaged over those draws, the log
    // evidence under a model with covariance C is −½ tr(C⁻¹ K) − ½ ln |2π C|.
    constexpr Index count = 20;
    const Interval extent = scene.data->size() > 1 ? extentOf(scene.data->x()).widenedIfFlat() : scene.data->frame.x;
    const Vector x = toVector(evenGrid(extent, count));
    const GpPrior medium = models.gpPrior(1);
    const Matrix noise = square(medium.noiseSd) * Matrix::Identity(count, count);
    const Axis wiggliness = panels::support.zoomedX(scene, {"Wiggliness of the data", {0.3, 30}, true});
    Numbers places = evenGrid({0, 1}, 41);
    std::vector<Matrix> worlds;
    for (double& place : places) {
        place = wiggliness.at(place);
        worlds.emplace_back(Kernel(medium.kernel.expression(), {medium.kernel.values()[0], extent.span() / place})(x) +
                            noise);
    }

    std::vector<Mark> marks;
    Numbers all;
    const auto add = [&](const std::string& layer, const std::string& legend, const Matrix& covariance, Stroke stroke) {
        const Cholesky factor(covariance + noise, covariance.diagonal().mean());
        const Matrix precision = factor.inverse();
        Curve curve{places, {}, stroke};
        for (const Matrix& world : worlds) {
            curve.y.push_back(-0.5 *
                              (precision.cwiseProduct(world).sum() + factor.logDeterminant() + count * logTwoPi));
        }
        all.insert(all.end(), curve.y.begin(), curve.y.end());
        marks.push_back({layer, legend, Role::Likelihood, curve});
    };
    const int top = models.polynomials() - 1;
    if (scene[own::withGps]) {
        add("gp", "Wiggly GP", models.gpPrior(2).kernel(x), Stroke::Dotted);
    } else if (top > 3) {
        add("cubic", "Degree 3", models.polynomialCovariance(3, x), Stroke::Dotted);
    }
    if (top > 1) {
        add("highest", (scene[own::withGps] ? "" : "Degree ") + std::to_string(top),
            models.polynomialCovariance(top, x), Stroke::Dashed);
    }
    add("lowest", "Degree " + std::to_string(std::min(top, 1)), models.polynomialCovariance(std::min(top, 1), x),
        Stroke::Bold);
    const double highest = extentOf(all).high;
    return panels::support.framed(
        scene, {.x = wiggliness, .y = {"Log evidence", Interval{highest - 45, highest + 3}.rounded()}, .marks = marks});
}

}  // namespace credence::labs::occam
