#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

using Pair = std::array<Index, 2>;

Gaussian2 marginalOf(const WeightBelief& belief, Pair pair) {
    return {belief.mean(pair), gram(belief.root(pair, everything).transpose())};
}

/// Where the newest point's likelihood is within z standard deviations of its peak. The other weights are averaged
/// over the previous belief, so that prior × likelihood ∝ posterior holds in this plane too.
std::optional<Region> likelihoodStrip(const Scene& scene, const WeightSpace& weights, Pair pair, const Panel& panel) {
    const auto row = static_cast<std::size_t>(scene[param::seen]) - 1;
    const Matrix phi = weights.space.features(Vector::Constant(1, scene.data->x()[row]));
    const Vector loading = product(phi, weights.previous.root).transpose();
    const Gaussian2 before = marginalOf(weights.previous, pair);
    const Vector2 covariance = weights.previous.root(pair, everything) * loading;
    const Vector2 slope = before.precision() * covariance;
    const double sd =
        std::sqrt(std::max(0.0, loading.squaredNorm() - slope.dot(covariance)) + square(scene[param::noiseSd]));
    const double surprise = weights.space.target.standardised(scene.data->y()[row]) - (phi * weights.previous.mean)(0);

    const double reach = std::hypot(panel.x.range.span(), panel.y.range.span());
    const Vector2 centre(panel.x.range.centre(), panel.y.range.centre());
    const double offset = surprise - slope.dot(centre - before.mean);
    const double halfWidth = centralZ(scene[param::level]) * sd;
    const Vector2 across = slope.normalized();
    const Vector2 along(-across.y(), across.x());
    if (!std::isfinite(offset) || !(slope.norm() > 0)) {
        return std::nullopt;
    }
    Region strip;
    for (const auto& [side, end] : {std::pair{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
        const Vector2 corner = centre + std::clamp((offset + side * halfWidth) / slope.norm(), -reach, reach) * across +
                               end * reach * along;
        addPoint(strip, corner.x(), corner.y());
    }
    return strip;
}

/// A lone weight has densities instead of ellipses.
Panel singleWeightPanel(const Scene& scene, const WeightSpace& weights, Panel panel) {
    const auto normalOf = [](const WeightBelief& belief) { return Normal{belief.mean[0], belief.root.norm()}; };
    const Normal posterior = normalOf(weights.posterior);
    panel.y = {"Density", densityRange(posterior.peak())};
    panel.square = false;
    panel = framed(scene, std::move(panel));
    const Normal prior = weights.update ? normalOf(weights.previous) : Normal{0, scene[own::priorSd]};
    panel.add({"prior", "Prior", Role::Prior, normalCurve(prior, panel.x.range)});
    if (scene[param::seen] > 0) {
        panel.add({"posterior", "Posterior", Role::Posterior, normalCurve(posterior, panel.x.range)});
    }
    return panel;
}

}  // namespace

std::pair<Index, Index> chosenWeights(const Scene& scene) {
    const Index size = scene[own::size];
    const Index a = scene[own::weightA];
    const Index b = scene[own::weightB];
    if (a != b || size == 1) {
        return {a, b};
    }
    return a == 0 ? std::pair<Index, Index>{0, 1} : std::pair{a - 1, a};
}

Panel weightPanel(const Scene& scene, const WeightSpace& weights) {
    const auto [a, b] = chosenWeights(scene);
    const Pair pair{a, b};
    const double priorSd = scene[own::priorSd];
    const double radius = ellipseRadius(scene[param::level]);
    const Gaussian2 posterior = marginalOf(weights.posterior, pair);
    const Interval range = around(0, std::max(3 * priorSd, 1.2 * posterior.mean.cwiseAbs().maxCoeff())).rounded();
    Panel panel = panels::weights.with({.readout = levelText(scene) + " regions",
                                        .x = {"w" + subscript(static_cast<int>(a)), range},
                                        .y = {"w" + subscript(static_cast<int>(b)), range},
                                        .square = true});
    if (a == b) {
        return singleWeightPanel(scene, weights, std::move(panel));
    }
    panel = framed(scene, std::move(panel));

    const bool hasData = scene[param::seen] > 0;
    if (const auto strip = hasData ? likelihoodStrip(scene, weights, pair, panel) : std::nullopt) {
        panel.add({"likelihood", "Newest point", Role::Likelihood, *strip});
    }
    const Gaussian2 prior = weights.update ? marginalOf(weights.previous, pair)
                                           : Gaussian2{.covariance = square(priorSd) * Matrix2::Identity()};
    addEllipse(panel, {"prior", "Prior", Role::Prior}, prior, radius, !hasData);
    if (hasData) {
        addEllipse(panel, {"posterior", "Posterior", Role::Posterior}, posterior, radius);
    }
    if (weights.showsDraws && drawSource(scene).count > 0) {
        const Matrix draws = weights.posterior.draws(drawSource(scene));
        panel.add(
            {"draws", "", beliefRole(scene), Points{toNumbers(draws.row(a)), toNumbers(draws.row(b))}, Part::Draws, 0});
    }
    if (weights.showsMap) {
        panel.add({"map", "MAP", Role::Data, Points{{posterior.mean.x()}, {posterior.mean.y()}, Glyph::Cross}});
    }
    if (weights.mle.size() > 0) {
        panel.add({"mle", "MLE", Role::Likelihood, Points{{weights.mle[a]}, {weights.mle[b]}, Glyph::Diamond}});
    }
    return panel;
}

}  // namespace credence::labs::linear
