#include "core/math/least_squares.h"
#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

using Pair = std::array<Index, 2>;

Gaussian2 marginalOf(const WeightBelief& belief, Pair pair) {
    return {belief.mean(pair), gram(belief.root(pair, everything).transpose())};
}

const char* priorLegend(const WeightSpace& weights) {
    return weights.update ? "Previous posterior" : "Prior";
}

WeightBelief beliefOf(const StatedPrior& prior, Index size, double priorSd) {
    return {prior.meanOf(size), prior.rootOf(size, priorSd)};
}

/// The newest point's likelihood. The other weights are averaged over the previous belief, so that prior × likelihood
/// ∝ posterior holds in this plane too.
struct PairLikelihood {
    PairLikelihood(const Scene& scene, const WeightSpace& weights, Pair pair)
        : before(marginalOf(weights.previous, pair)) {
        const auto row = static_cast<std::size_t>(scene[param::seen]) - 1;
        const Matrix phi = weights.space.features(Vector::Constant(1, scene.data->x()[row]));
        const Vector loading = product(phi, weights.previous.root).transpose();
        const Vector2 covariance = weights.previous.root(pair, everything) * loading;
        slope = before.precision() * covariance;
        sd = std::sqrt(std::max(0.0, loading.squaredNorm() - slope.dot(covariance)) + square(scene[param::noiseSd]));
        surprise = weights.space.target.standardised(scene.data->y()[row]) - (phi * weights.previous.mean)(0);
    }

    double residualAt(const Vector2& pair) const { return surprise - slope.dot(pair - before.mean); }

    Gaussian2 before;
    Vector2 slope;
    double sd;
    double surprise;
};

/// Where it is within z standard deviations of its peak.
std::optional<Region> likelihoodStrip(const Scene& scene, const PairLikelihood& likelihood, const Panel& panel) {
    const Vector2& slope = likelihood.slope;
    const double reach = std::hypot(panel.x.range.span(), panel.y.range.span());
    const Vector2 centre(panel.x.range.centre(), panel.y.range.centre());
    const double offset = likelihood.residualAt(centre);
    const double halfWidth = centralZ(scene[param::level]) * likelihood.sd;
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

/// If the basis can make the synthetic truth exactly.
void addTrueWeights(Panel& panel, const Scene& scene, const LinearSpace& space) {
    const auto truth = shownTruth(scene);
    if (!truth || space.basis.size > 10) {
        return;
    }
    const Numbers x = evenGrid(truth->domain().front().padded(-0.01), 40);
    const Vector y = toVector(transformed(x, [&](double at) { return space.target.standardised(truth->truth(at)); }));
    const Matrix phi = space.features(toVector(x));
    const auto [w, rank] = leastSquares(phi, y);
    if (const auto [a, b] = chosenWeights(scene); rank == w.size() && (phi * w - y).norm() < 1e-9 * y.norm()) {
        panel.add({"true_weights", "True weights", Role::Data, Points{{w[a]}, {w[b]}, Glyph::Cross}});
    }
}

/// A lone weight has densities instead of ellipses.
Panel singleWeightPanel(const Scene& scene, const WeightSpace& weights, Panel panel) {
    const auto normalOf = [](const WeightBelief& belief) { return Normal{belief.mean[0], belief.root.norm()}; };
    const Normal posterior = normalOf(weights.posterior);
    panel.y = {"Density", densityRange(posterior.peak())};
    panel.square = false;
    panel = framed(scene, std::move(panel));
    const Normal prior =
        normalOf(weights.update ? weights.previous : beliefOf(weights.space.prior, 1, weights.priorSd));
    panel.add({"prior", priorLegend(weights), Role::Prior, normalCurve(prior, panel.x.range)});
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

Panel weightFrame(const Scene& scene, const Vector& weights, const PanelSpec& spec) {
    const auto [a, b] = chosenWeights(scene);
    const double farthest = std::max(std::abs(weights[a]), std::abs(weights[b]));
    const StatedPrior prior = statedPriorOf(scene);
    const auto priorReach = [&](Index j) {
        return std::abs(prior.meanOf(weights.size())[j]) +
               3 * (prior.hasCovariance() ? prior.lower.row(j).norm() : scene[own::priorSd]);
    };
    const Interval range = around(0, std::max({priorReach(a), priorReach(b), 1.2 * farthest})).rounded();
    // A stated prior can give two weights very different scales.
    const auto rangeOf = [&](Index j) {
        const double reach = std::max(priorReach(j), 1.2 * std::abs(weights[j]));
        return 4 * reach < range.high && prior.hasCovariance() ? around(0, reach).rounded() : range;
    };
    return spec.with({.x = {"w" + subscript(static_cast<int>(a)), rangeOf(a)},
                      .y = {"w" + subscript(static_cast<int>(b)), rangeOf(b)},
                      .square = true});
}

void addBell(Panel& panel, Role role, const std::function<double(const Vector2&)>& squaredDistance, int side) {
    Field field{.x = panel.x.range, .y = panel.y.range, .columns = side};
    const Numbers across = evenGrid(field.x, side);
    for (const double y : evenGrid(field.y, side)) {
        append(field.values,
               transformed(across, [&](double x) { return std::exp(-std::max(squaredDistance({x, y}), 0.0) / 2); }));
    }
    panel.add({panel.name, "", role, std::move(field)});
    panel.readout = "as a share of its peak";
}

Panel emptyLikelihoodMap(const Scene& scene, Panel panel) {
    // An empty map keeps the room of its colour bar, so that the plot lines up with its neighbours.
    panel.add({panel.name, "", Role::Likelihood, Field{panel.x.range, panel.y.range, 2, Numbers(4, NAN)}});
    panel.add({"note", "", Role::Guide,
               Label{.x = panel.x.at(0.5),
                     .y = panel.y.at(0.5),
                     .text = scene[own::size] == 1 ? "One weight" : "No data yet",
                     .centred = true}});
    return panel;
}

Panel weightPanel(const Scene& scene, const WeightSpace& weights) {
    const auto [a, b] = chosenWeights(scene);
    const Pair pair{a, b};
    const double radius = ellipseRadius(scene[param::level]);
    const Gaussian2 posterior = marginalOf(weights.posterior, pair);
    Panel panel = weightFrame(scene, weights.posterior.mean, panels::weights);
    panel.readout = levelText(scene) + " regions";
    if (a == b) {
        return singleWeightPanel(scene, weights, std::move(panel));
    }
    panel = framed(scene, std::move(panel));

    const bool hasData = scene[param::seen] > 0;
    if (const auto strip = hasData ? likelihoodStrip(scene, {scene, weights, pair}, panel) : std::nullopt) {
        panel.add({"likelihood", "Newest point", Role::Likelihood, *strip});
    }
    const Gaussian2 prior = marginalOf(
        weights.update ? weights.previous : beliefOf(weights.space.prior, scene[own::size], weights.priorSd), pair);
    addEllipse(panel, {"prior", priorLegend(weights), Role::Prior}, prior, radius, !hasData);
    if (!weights.update) {
        addPriorHandles(panel, scene, prior, weights.priorSd);
    }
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

Panel statedPriorPanel(const Scene& scene, const StatedPrior& prior, const WeightBelief& posterior) {
    const auto [a, b] = chosenWeights(scene);
    Panel panel = framed(scene, weightFrame(scene, posterior.mean, panels::weights));
    panel.readout = "as Gaussians, " + levelText(scene) + " regions";
    const Gaussian2 before = marginalOf(beliefOf(prior, scene[own::size], scene[own::priorSd]), {a, b});
    addEllipse(panel, {"prior", "Prior", Role::Prior}, before, ellipseRadius(scene[param::level]), false);
    if (a != b) {
        addPriorHandles(panel, scene, before, scene[own::priorSd]);
    }
    if (posterior.root.cols() > 0) {
        addEllipse(panel, {"posterior", "Posterior", Role::Posterior}, marginalOf(posterior, {a, b}),
                   ellipseRadius(scene[param::level]));
    }
    panel.add(
        {"posterior", "Posterior", Role::Posterior, Points{{posterior.mean[a]}, {posterior.mean[b]}, Glyph::Cross}});
    return panel;
}

Panel likelihoodMap(const Scene& scene, const WeightSpace& weights) {
    const auto [a, b] = chosenWeights(scene);
    Panel panel = framed(scene, weightFrame(scene, weights.posterior.mean, panels::likelihood));
    if (a == b || scene[param::seen] == 0) {
        return emptyLikelihoodMap(scene, std::move(panel));
    }
    const PairLikelihood likelihood(scene, weights, {a, b});
    addBell(panel, Role::Likelihood,
            [&](const Vector2& at) { return square(likelihood.residualAt(at) / likelihood.sd); });
    addTrueWeights(panel, scene, weights.space);
    return panel;
}

Panel posteriorMap(const Scene& scene, const WeightSpace& weights) {
    const auto [a, b] = chosenWeights(scene);
    Panel panel = weightFrame(scene, weights.posterior.mean, panels::posterior);
    panel.title = scene[param::seen] == 0 ? "Prior" : "Posterior";
    if (a == b) {
        return singleWeightPanel(scene, weights, std::move(panel));
    }
    panel = framed(scene, std::move(panel));
    const Gaussian2 belief = marginalOf(weights.posterior, {a, b});
    const Matrix2 precision = belief.precision();
    addBell(panel, beliefRole(scene),
            [&](const Vector2& at) { return (at - belief.mean).dot(precision * (at - belief.mean)); });
    addTrueWeights(panel, scene, weights.space);
    return panel;
}

}  // namespace credence::labs::linear
