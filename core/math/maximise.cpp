#include "core/math/maximise.h"

#include <LBFGSB.h>

#include "core/base/cancellation.h"
#include "core/base/error.h"

namespace credence {
namespace {

struct OutOfEvaluations {};

/// The objective as the solver wants it, negated, with a record of the best points.
class Recorder {
public:
    Recorder(const Objective& objective, Ascent& ascent, int budget)
        : objective_(objective), ascent_(ascent), budget_(budget) {}

    double operator()(const Vector& point, Vector& gradient) {
        throwIfCancelled();
        if (budget_-- <= 0) {
            throw OutOfEvaluations{};
        }
        if (!point.allFinite()) {
            throw NumericalError("The search left the finite numbers.");
        }
        const double value = objective_(point, gradient);
        if (!std::isfinite(value) || !gradient.allFinite()) {
            throw NumericalError("The objective is not finite.");
        }
        if (value > ascent_.value) {
            if (point != ascent_.best()) {
                ascent_.path.push_back(point);
            }
            ascent_.value = value;
            bestGradient = gradient;
        }
        gradient = -gradient;
        return -value;
    }

    Vector bestGradient;

private:
    const Objective& objective_;
    Ascent& ascent_;
    int budget_;
};

/// The longest move along the gradient that stays in the box: 0 at a maximum.
double projectedSlope(const Vector& point, const Vector& gradient, const Box& box) {
    return ((point + gradient).cwiseMax(box.lower).cwiseMin(box.upper) - point).lpNorm<Eigen::Infinity>();
}

}  // namespace

Ascent maximise(const Objective& objective, const Vector& start, const Box& box, int maxEvaluations) {
    Ascent ascent{.path = {start.cwiseMax(box.lower).cwiseMin(box.upper)}};
    Recorder recorder(objective, ascent, maxEvaluations);
    LBFGSpp::LBFGSBParam<double> settings;
    settings.m = 12;
    settings.epsilon = 1e-6;
    settings.epsilon_rel = 0;
    settings.past = 3;
    settings.delta = 1e-9;
    for (int attempt = 0; attempt < 5 && !ascent.converged; ++attempt) {
        const double before = ascent.value;
        try {
            Vector point = ascent.best();
            double value = 0;
            LBFGSpp::LBFGSBSolver<double>(settings).minimize(recorder, point, value, box.lower, box.upper);
            ascent.converged = true;
        } catch (const OutOfEvaluations&) {
            break;
        } catch (const std::exception&) {
            if (!(ascent.value > before)) {
                break;
            }
        }
    }
    // A line search also fails at the top, where rounding hides any further gain.
    if (!ascent.converged && std::isfinite(ascent.value)) {
        ascent.converged =
            projectedSlope(ascent.best(), recorder.bestGradient, box) < 1e-3 * (1 + std::sqrt(std::abs(ascent.value)));
    }
    return ascent;
}

}  // namespace credence
