#pragma once

#include "core/base/interval.h"
#include "core/models/gp.h"

namespace credence {

/// What a GP is fitted to, and how.
struct GpProblem {
    Inputs x;
    Vector y;
    Inputs inducing;  ///< No rows for the exact posterior.
    Vector errors;    ///< Empty, or each row's known standard deviation. Only the exact posterior takes them.

    static constexpr Index largeRows = 1000;
    /// For labs in which the GP is one model among many: above `largeRows`, with 100 evenly spaced inducing points.
    static GpProblem summarisedIfLarge(const Vector& x, const Vector& y);

    std::unique_ptr<GpPosterior> fit(const GpPrior& prior) const;
    GpProblem select(const std::vector<std::size_t>& rows) const {
        return {x(rows, everything), y(rows), inducing, errors.size() > 0 ? Vector(errors(rows)) : Vector()};
    }
    /// The same problem with at most `count` rows.
    GpProblem sampled(Index count) const;
    /// The `count` neighbouring rows in the middle of x, which show detail that a sample is too thin for.
    GpProblem middle(Index count) const;
};

/// The sizes that a GP's parameters are measured against. Each is positive, whatever the data.
struct GpScales {
    GpScales(const GpProblem& problem, double priorMean);

    Interval x;
    double signal;  ///< The targets' root mean square about the prior mean.
    double spread;  ///< Their standard deviation.

    /// For each slot of the expression, a value of the right size: signals that give `signal`, lengths of the span.
    std::vector<double> units(const KernelExpression& expression) const;
};

/// A prior under which the data look sensible, from a coarse search of the evidence on a sample. It takes
/// milliseconds.
GpPrior suggestedPrior(const KernelExpression& expression, const GpProblem& problem, double priorMean);

}  // namespace credence
