#include "core/base/parallel.h"
#include "core/math/contours.h"
#include "core/math/scores.h"
#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

/// The plane of the chosen pair through the mode, along which the other weights follow as a Gaussian would have them.
/// With two weights it is the whole space; for a Gaussian posterior its density is the pair's marginal.
class PairPlane {
public:
    PairPlane(const Scene& scene, const LatentModel& model)
        : problem_(model.problem),
          mode_(model.mode.gaussian.mean),
          pair_{chosenWeights(scene).first, chosenWeights(scene).second} {
        const Matrix root = roughGaussian(problem_, mode_).root;
        rough = marginal({mode_, root});
        following_ = product(root, root(pair_, everything).transpose()) * rough.precision();
        latentAtMode_ = problem_.latent(mode_);
        latentSlopes_ = product(problem_.design, following_);
    }

    Gaussian2 marginal(const WeightBelief& belief) const {
        return {belief.mean(pair_), gram(belief.root(pair_, everything).transpose())};
    }
    Points pointsOf(const Matrix& weights, Glyph glyph) const {
        return {toNumbers(weights.row(pair_[0])), toNumbers(weights.row(pair_[1])), glyph};
    }

    double logDensity(const Vector2& at) const {
        const Vector2 move = at - rough.mean;
        Vector unused;
        const Vector f = latentAtMode_ + latentSlopes_ * move;
        double total = problem_.family->hasScale() ? problem_.logLikelihood(f, unused)
                                                   : problem_.family->total(problem_.y, f, 0, unused).value;
        for (Index j = 0; j < mode_.size(); ++j) {
            total += problem_.prior->smooth(mode_[j] + following_.row(j).dot(move), problem_.priorScale).value;
        }
        return total > -1e200 ? total : -1e200;
    }

    double newestLogLikelihood(const Vector2& at) const {
        const Index row = problem_.y.size() - 1;
        return problem_.family
            ->at(problem_.y[row], latentAtMode_[row] + latentSlopes_.row(row).dot(at - rough.mean),
                 problem_.noiseSds[row])
            .value;
    }

    Gaussian2 rough;

private:
    const LatentProblem& problem_;
    Vector mode_;
    std::array<Index, 2> pair_;
    Matrix following_;
    Vector latentAtMode_;
    Matrix latentSlopes_;
};

/// Around the densest half, and around the densest share `level`. The grid is fine near the mode, and reaches 15 rough
/// standard deviations from it.
std::array<Curve, 2> trueContours(const PairPlane& plane, double level, int side) {
    const Matrix2 root = plane.rough.root();
    const auto warp = [side](double index) { return 6 * index / (side - 1) - 3; };
    const auto placeOf = [&](double i, double j) -> Vector2 {
        return plane.rough.mean + 1.5 * root * Vector2(std::sinh(warp(i)), std::sinh(warp(j)));
    };
    Matrix values(side, side);
    Matrix masses(side, side);
    parallelFor(side, [&](Index j) {
        for (int i = 0; i < side; ++i) {
            values(i, j) = plane.logDensity(placeOf(i, static_cast<double>(j)));
            masses(i, j) = std::cosh(warp(i)) * std::cosh(warp(static_cast<double>(j)));
        }
    });
    // Twice the drop from the peak is a squared distance for a Gaussian, so its root is nearly linear between samples.
    const Matrix distances = (2 * (values.maxCoeff() - values.array())).sqrt();
    masses.array() *= (-0.5 * distances.array().square()).exp();
    const std::vector<std::size_t> order = ascendingOrder(toNumbers(distances.reshaped()));
    std::array curves{Curve{.stroke = Stroke::Thin}, Curve{}};
    for (Curve& curve : curves) {
        double left = (&curve == curves.data() ? 0.5 : level) * masses.sum();
        const auto edge = std::ranges::find_if(
            order, [&](std::size_t cell) { return (left -= masses(static_cast<Index>(cell))) <= 0; });
        const Matrix segments =
            contourSegments(distances, distances(static_cast<Index>(edge == order.end() ? order.back() : *edge)));
        for (const auto& point : segments.rowwise()) {
            const Vector2 place = placeOf(point[0], point[1]);
            addPoint(curve, place.x(), place.y());
        }
    }
    return curves;
}

/// Where the pair's prior density is that at (r, r), out to `reach` at most.
Curve priorContour(const WeightPrior& prior, double scale, double r, double reach) {
    Curve curve{.stroke = Stroke::Thin};
    const double height = 2 * prior.logDensity(r, scale);
    for (const double angle : evenGrid({0, 2 * std::numbers::pi}, 161)) {
        const Vector2 way(std::cos(angle), std::sin(angle));
        Interval out{0, reach};
        for (int halving = 0; halving < 12; ++halving) {
            (prior.logDensity(out.centre() * way.x(), scale) + prior.logDensity(out.centre() * way.y(), scale) > height
                 ? out.low
                 : out.high) = out.centre();
        }
        addPoint(curve, out.centre() * way.x(), out.centre() * way.y());
    }
    return curve;
}

Panel loneWeightPanel(const Scene& scene, const LatentWeights& weights, Panel panel) {
    const LatentProblem& problem = weights.model.problem;
    const WeightBelief rough = roughGaussian(problem, weights.model.mode.gaussian.mean);
    Vector unused;
    const double peak = problem.logDensity(rough.mean, unused);
    Curve posterior =
        sampledCurve(refinedGrid(panel.x.range.united(around(rough.mean[0], 8 * rough.root.norm())),
                                 around(rough.mean[0], 8 * rough.root.norm())),
                     [&](double w) { return std::exp(problem.logDensity(Vector::Constant(1, w), unused) - peak); });
    double area = 0;
    for (std::size_t i = 1; i < posterior.x.size(); ++i) {
        area += (posterior.x[i] - posterior.x[i - 1]) * (posterior.y[i] + posterior.y[i - 1]) / 2;
    }
    posterior.y = toNumbers(toVector(posterior.y) / area);
    panel.y = {"Density", densityRange(extentOf(posterior.y).high)};
    panel.square = false;
    panel = framed(scene, std::move(panel));
    panel.add({"prior", "Prior", Role::Prior, sampledCurve(evenGrid(panel.x.range, 400), [&](double w) {
                   return std::exp(problem.prior->logDensity(w, problem.priorScale));
               })});
    panel.add({"posterior", "True posterior", Role::Posterior, posterior});
    return panel;
}

void addApproximations(Panel& panel, const Scene& scene, const PairPlane& plane, const Inferences& inferences) {
    for (std::size_t member = 0; member < inferences.members().size(); ++member) {
        Mark look = inferences.members()[member].look;
        const auto& [gaussian, draws] = inferences.belief(member);
        if (draws.size() == 0) {
            addEllipse(panel, look, plane.marginal(gaussian), ellipseRadius(scene[param::level]), false);
        } else {
            look.shape = plane.pointsOf(draws.leftCols(std::min<Index>(400, draws.cols())), Glyph::Dot);
            panel.marks.insert(panel.marks.begin(), look);
        }
    }
}

/// A narrow posterior would be a dot beside its prior, and its shape is the point here.
void closeIn(Panel& panel, const PairPlane& plane) {
    const double reach = roundStep(5 * std::max(plane.rough.sd(0), plane.rough.sd(1)));
    for (const int axis : {0, 1}) {
        if (Interval& range = (axis == 0 ? panel.x : panel.y).range; 2 * reach < range.span()) {
            range = around(std::round(4 * plane.rough.mean[axis] / reach) * reach / 4, reach).widenedIfFlat();
        }
    }
}

}  // namespace

Panel weightPanel(const Scene& scene, const LatentWeights& weights) {
    const LatentProblem& problem = weights.model.problem;
    const Vector& mode = weights.model.mode.gaussian.mean;
    Panel panel = weightFrame(scene, mode, panels::weights);
    panel.description =
        "Contours of the true prior and posterior of two weights, with each approximation's ellipse or samples.";
    if (mode.size() == 1) {
        return loneWeightPanel(scene, weights, std::move(panel));
    }
    const PairPlane plane(scene, weights.model);
    const Index rows = problem.y.size();
    if (weights.inferences != nullptr && rows > 0) {
        closeIn(panel, plane);
    }
    panel = framed(scene, std::move(panel));
    const double far = std::hypot(panel.x.range.united({0, 0}).span(), panel.y.range.united({0, 0}).span());
    for (const double scales : {0.25, 0.5, 1.0, 2.0}) {
        panel.add({"prior", "Prior", Role::Prior,
                   priorContour(*problem.prior, problem.priorScale, scales * problem.priorScale, far)});
    }
    if (rows > 0 && rows <= 5000) {
        const int coarseGrid = rows <= 500 ? 41 : 25;
        for (Curve& curve : trueContours(plane, scene[param::level], rows <= 40 ? 61 : coarseGrid)) {
            panel.add({"posterior", mode.size() == 2 ? "True posterior" : "True posterior (a slice)", Role::Posterior,
                       std::move(curve)});
        }
    }
    const std::string levels = rows > 0 ? "50% and " + levelText(scene) : "";
    panel.readout = rows > 5000 ? "too many rows for contours" : levels;
    if (weights.inferences != nullptr) {
        addApproximations(panel, scene, plane, *weights.inferences);
    }
    if (wants(scene, Estimator::Map)) {
        panel.add({"map", "MAP", Role::Data, plane.pointsOf(mode, Glyph::Cross)});
    }
    if (weights.mle.size() > 0) {
        panel.add({"mle", "MLE", Role::Likelihood, plane.pointsOf(weights.mle, Glyph::Diamond)});
    }
    return panel;
}

Panel likelihoodMap(const Scene& scene, const LatentWeights& weights) {
    const LatentProblem& problem = weights.model.problem;
    Panel panel = framed(scene, weightFrame(scene, weights.model.mode.gaussian.mean, panels::likelihood));
    if (problem.weights() == 1 || problem.y.size() == 0) {
        return emptyLikelihoodMap(scene, std::move(panel));
    }
    const PairPlane plane(scene, weights.model);
    const Index row = problem.y.size() - 1;
    const double peak =
        problem.family->at(problem.y[row], problem.family->suiting(1e9 * problem.y[row], 1e9), problem.noiseSds[row])
            .value;
    addBell(panel, Role::Likelihood, [&](const Vector2& at) { return 2 * (peak - plane.newestLogLikelihood(at)); });
    return panel;
}

Panel posteriorMap(const Scene& scene, const LatentWeights& weights) {
    Panel panel = weightFrame(scene, weights.model.mode.gaussian.mean, panels::posterior);
    panel.title = scene[param::seen] == 0 ? "Prior" : "Posterior";
    if (weights.model.problem.weights() == 1) {
        return loneWeightPanel(scene, weights, std::move(panel));
    }
    panel = framed(scene, std::move(panel));
    const PairPlane plane(scene, weights.model);
    const double peak = plane.logDensity(plane.rough.mean);
    addBell(
        panel, beliefRole(scene), [&](const Vector2& at) { return 2 * (peak - plane.logDensity(at)); },
        scene[param::seen] <= 100 ? 81 : 41);
    return panel;
}

}  // namespace credence::labs::linear
