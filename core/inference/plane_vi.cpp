#include "core/inference/plane_vi.h"

#include "core/inference/gaussian_vi.h"
#include "core/math/adam.h"
#include "core/math/maximise.h"

namespace credence {
namespace {

Matrix2 lowerOf(const Vector& z) {
    return GaussianFamily{.dimension = 2}.lower(z);
}

Gaussian2 gaussianOf(const Vector& z) {
    return {z.head<2>(), lowerOf(z) * lowerOf(z).transpose()};
}

/// The objective over weighted points: standard normals for the reverse divergence, or points from p for the forward.
double estimate(const PlaneTarget& target, const ViSettings& settings, const WeightedPoints& nodes, const Vector& z,
                Vector& gradient) {
    const GaussianFamily family{.dimension = 2, .fullRank = settings.fullRank};
    return settings.forward ? family.coverage(nodes, z, gradient)
                            : family.elbo(target.asLogDensity(), nodes, z, gradient);
}

WeightedPoints noisyNodes(const PlaneTarget& target, const ViSettings& settings, int step) {
    RandomStream stream(settings.seed, "vi", step);
    WeightedPoints nodes{Eigen::Matrix2Xd(2, settings.samples),
                         Vector::Constant(settings.samples, 1.0 / settings.samples)};
    for (Index i = 0; i < settings.samples; ++i) {
        nodes.points.col(i) = settings.forward ? target.draw(stream) : Vector2{stream.normal(), stream.normal()};
    }
    return nodes;
}

/// For each coordinate, a change that matters as much as any other's.
Vector naturalSteps(const Vector& z) {
    const Gaussian2 q = gaussianOf(z);
    return (Vector(5) << q.sd(0), q.sd(1), 1, 1, q.sd(1)).finished();
}

double naturalSlope(const PlaneTarget& target, const ViSettings& settings, const Vector& z) {
    Vector gradient;
    viObjective(target, settings, z, gradient);
    return gradient.cwiseProduct(naturalSteps(z)).norm();
}

/// L-BFGS on the exact objective, started again in q's new spreads for as long as it ends on a slope.
std::vector<Vector> exactClimb(const PlaneTarget& target, const ViSettings& settings, const Vector& start) {
    constexpr int mostClimbs = 20;
    const Vector reach = (Vector(5) << 1e4, 1e4, 15, 15, 1e4).finished();
    std::vector<Vector> path{start};
    for (int climb = 0; climb < mostClimbs && !(naturalSlope(target, settings, path.back()) < 1e-5); ++climb) {
        const Vector unit = naturalSteps(path.back());
        const LogDensity exact = [&](const Vector& at, Vector& slope) {
            const double value = viObjective(target, settings, at.cwiseProduct(unit), slope);
            slope.array() *= unit.array();
            return value;
        };
        const Box box{-reach.cwiseQuotient(unit), reach.cwiseQuotient(unit)};
        const Ascent ascent = maximise(exact, path.back().cwiseQuotient(unit), box, 500);
        if (ascent.path.size() == 1) {
            break;
        }
        for (const Vector& point : std::span(ascent.path).subspan(1)) {
            path.emplace_back(point.cwiseProduct(unit));
        }
    }
    return path;
}

/// The narrow q nearest to `from` within the bulk of the target.
Vector withinTarget(const PlaneTarget& target, const Vector2& from) {
    const Gaussian2 moments = target.moments();
    const Vector2 sd(moments.sd(0), moments.sd(1));
    return viCoordinates(
        {from.cwiseMax(moments.mean - sd).cwiseMin(moments.mean + sd), (0.3 * sd).cwiseAbs2().asDiagonal()});
}

}  // namespace

bool viConverged(const PlaneTarget& target, const Gaussian2& q, const ViSettings& settings) {
    return naturalSlope(target, settings, viCoordinates(q)) < 1e-3;
}

ViScore::ViScore(const PlaneTarget& target, const Gaussian2& q)
    : elbo(target.expectedLogDensity(q) + q.entropy()),
      reverseKl(std::max(0.0, target.divergenceOf(q))),
      forwardKl(std::max(0.0, -target.entropy() - q.expectedLogDensity(target.moments()))) {}

Vector viCoordinates(const Gaussian2& q) {
    Vector z(5);
    z << q.mean, std::log(q.sd(0)), std::log(q.sd(1)) + 0.5 * std::log1p(-square(q.correlation())),
        q.correlation() * q.sd(1);
    return z;
}

double viObjective(const PlaneTarget& target, const ViSettings& settings, const Vector& coordinates, Vector& gradient) {
    if (!settings.forward) {
        return estimate(target, settings, target.rule(), coordinates, gradient);
    }
    // ln q is quadratic, so any points with p's first two moments give its expectation exactly.
    const Gaussian2 moments = target.moments();
    WeightedPoints nodes = smallNormalRule();
    nodes.points = product(moments.root(), nodes.points).colwise() + moments.mean;
    return estimate(target, settings, nodes, coordinates, gradient);
}

Eigen::Matrix2Xd viDraws(const PlaneTarget& target, const Gaussian2& q, const ViSettings& settings, int step) {
    const Eigen::Matrix2Xd points = noisyNodes(target, settings, step).points;
    return settings.forward ? points : Eigen::Matrix2Xd((lowerOf(viCoordinates(q)) * points).colwise() + q.mean);
}

std::vector<Gaussian2> viPath(const PlaneTarget& target, const Gaussian2& start, const ViSettings& settings,
                              int steps) {
    std::vector<Gaussian2> path{start};
    Vector z = viCoordinates(start);
    Vector gradient;
    Adam<double> adam(z.size(), 0.7, 0.9);
    for (int step = 0; step < std::min(steps, viNoisySteps); ++step) {
        estimate(target, settings, noisyNodes(target, settings, step), z, gradient);
        adam.descend(z, -gradient, std::lerp(0.07, 0.012, static_cast<double>(step) / viNoisySteps));
        path.push_back(gaussianOf(z));
    }
    if (steps <= viNoisySteps) {
        return path;
    }

    std::vector<Vector> climb = exactClimb(target, settings, z);
    if (!viConverged(target, gaussianOf(climb.back()), settings)) {
        append(climb, exactClimb(target, settings, withinTarget(target, z.head<2>())));
    }
    for (int step = viNoisySteps + 1; step <= steps; ++step) {
        const auto taken = static_cast<std::size_t>(step - viNoisySteps);
        path.push_back(gaussianOf(step == viSteps || taken >= climb.size() ? climb.back() : climb[taken]));
    }
    return path;
}

}  // namespace credence
