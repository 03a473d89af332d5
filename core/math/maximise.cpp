#include "core/math/maximise.h"

#include <nlopt.h>

#include "core/base/cancellation.h"

namespace credence {
namespace {

/// The objective as the solver's C callback, with a record of the best points. No exception may cross the solver, so
/// whatever the objective throws stops it and waits here.
struct Recorder {
    static double call(unsigned size, const double* at, double* slope, void* context) {
        auto& self = *static_cast<Recorder*>(context);
        Eigen::Map<Vector> gradient(slope, slope != nullptr ? size : 0);
        try {
            const double value = self.evaluate(Eigen::Map<const Vector>(at, size));
            gradient = self.gradient.head(gradient.size());
            return value;
        } catch (const NumericalError&) {  // NOLINT(bugprone-empty-catch): the search resumes from its best point
        } catch (...) {
            self.failure = std::current_exception();
        }
        nlopt_force_stop(self.solver);
        gradient.setZero();
        return -HUGE_VAL;
    }

    double evaluate(const Vector& point) {
        throwIfCancelled();
        if (budget-- <= 0 || !point.allFinite()) {
            throw NumericalError("The search cannot go on.");
        }
        gradient.resize(point.size());
        const double value = objective(point, gradient);
        if (!std::isfinite(value) || !gradient.allFinite()) {
            throw NumericalError("The objective is not finite.");
        }
        if (value > ascent.value) {
            if (point != ascent.best()) {
                ascent.path.push_back(point);
            }
            ascent.value = value;
            bestGradient = gradient;
        }
        return value;
    }

    const LogDensity& objective;
    Ascent& ascent;
    int budget;
    nlopt_opt solver;
    Vector gradient;
    Vector bestGradient;
    std::exception_ptr failure;
};

/// The longest move along the gradient that stays in the box: 0 at a maximum.
double projectedSlope(const Vector& point, const Vector& gradient, const Box& box) {
    return ((point + gradient).cwiseMax(box.lower).cwiseMin(box.upper) - point).lpNorm<Eigen::Infinity>();
}

}  // namespace

Ascent maximise(const LogDensity& objective, const Vector& start, const Box& box, int maxEvaluations) {
    Ascent ascent{.path = {start.cwiseMax(box.lower).cwiseMin(box.upper)}};
    const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> solver(nlopt_create(NLOPT_LD_LBFGS, start.size()),
                                                                   nlopt_destroy);
    Recorder recorder{objective, ascent, maxEvaluations, solver.get()};
    nlopt_set_max_objective(solver.get(), Recorder::call, &recorder);
    nlopt_set_lower_bounds(solver.get(), box.lower.data());
    nlopt_set_upper_bounds(solver.get(), box.upper.data());
    nlopt_set_vector_storage(solver.get(), 12);
    nlopt_set_ftol_rel(solver.get(), 1e-10);
    const auto isLevel = [&](double tolerance) {
        return std::isfinite(ascent.value) && projectedSlope(ascent.best(), recorder.bestGradient, box) <
                                                  tolerance * (1 + std::sqrt(std::abs(ascent.value)));
    };
    for (int attempt = 0; attempt < 5 && !ascent.converged && recorder.budget > 0; ++attempt) {
        const double before = ascent.value;
        Vector point = ascent.best();
        double value = 0;
        const bool content = nlopt_optimize(solver.get(), point.data(), &value) > 0;
        if (recorder.failure) {
            std::rethrow_exception(recorder.failure);
        }
        // The solver is also content when it stalls on a slope.
        ascent.converged = content && isLevel(0.03);
        if (!(ascent.value > before)) {
            break;
        }
    }
    // A line search also fails at the top, where rounding hides any further gain.
    ascent.converged = ascent.converged || isLevel(1e-3);
    return ascent;
}

}  // namespace credence
