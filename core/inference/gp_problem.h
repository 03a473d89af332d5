#pragma once

#include "core/base/interval.h"
#include "core/models/gp.h"

namespace credence {

/// What a GP is fitted to. Unless it has inducing points, it chooses its own solver for each prior:
///
/// 1. A few rows are solved densely.
/// 2. One input goes to the state-space solver, which is refined until its measured error is tolerable.
/// 3. Up to `mostDenseRows` rows are otherwise solved densely too.
/// 4. The rest get more and more inducing points, until the error is tolerable or the work would take too long.
struct GpProblem {
    Inputs x;
    Vector y;
    Inputs inducing;  ///< No rows for the exact posterior.
    Vector errors;    ///< Empty, or each row's known standard deviation.
    /// Up to so many rows are always solved densely. A search that needs many fits lowers it.
    Index fewRows = 600;

    static constexpr Index mostDenseRows = 10'000;

    /// Its residuals may be in another order, unless the rows are sorted().
    std::unique_ptr<GpPosterior> fit(const GpPrior& prior) const;
    /// For a search, so it is quicker than fit() and does not measure its error. Throws NumericalError for a prior
    /// that would need thousands of rows solved densely.
    GpEvidence evidence(const GpPrior& prior) const;
    /// Its total, with the gradient by the kernel's values and then by the noise sd.
    double evidence(const GpPrior& prior, Vector& gradient) const;
    /// The size of the state, if the state-space solver takes this prior. Its work is the rows times the square of
    /// that.
    std::optional<Index> stateSize(const GpPrior& prior) const;

    GpProblem select(const std::vector<std::size_t>& rows) const {
        return {x(rows, everything), y(rows), inducing, errors.size() > 0 ? Vector(errors(rows)) : Vector(), fewRows};
    }
    GpProblem minusTypedMean(const Kernel& kernel) const {
        return {x, y - kernel.typedMeanAt(x), inducing, errors, fewRows};
    }

    /// In ascending order of the first input, which saves the state-space solver from sorting for each fit.
    GpProblem sorted() const;
    bool isSorted() const { return std::is_sorted(x.data(), x.data() + x.rows()); }
    /// The same problem with at most `count` rows.
    GpProblem sampled(Index count) const;
    /// The `count` neighbouring rows in the middle of x, which show detail that a sample is too thin for.
    GpProblem middle(Index count) const;
    /// At most `count` rows, in order, as `runs` runs of neighbours that are spread along the first input.
    GpProblem inRuns(Index count, Index runs) const;
    /// At most `count` rows that show both fine and coarse detail: most in runs of neighbours, and some at random.
    GpProblem representative(Index count) const;
};

/// One sentence if the solver's error is not tolerable.
std::optional<std::string> approximationNotice(const GpPosterior& posterior);

/// The sizes that a GP's parameters are measured against. Each is positive, whatever the data.
struct GpScales {
    GpScales(const GpProblem& problem, double priorMean);
    /// Of what the prior's mean leaves unexplained.
    GpScales(const GpProblem& problem, const GpPrior& prior)
        : GpScales(problem.minusTypedMean(prior.kernel), prior.mean) {}

    Interval x;
    double signal;  ///< The targets' root mean square about the prior mean.
    double spread;  ///< Their standard deviation.

    /// For each slot of the expression, a value of the right size: signals that give `signal`, lengths of the span.
    std::vector<double> units(const KernelExpression& expression) const;
};

/// A prior under which the data look sensible, from a coarse search of the evidence on a sample. It takes
/// milliseconds. Typed values are 1, and a typed mean must have been subtracted from the targets.
GpPrior suggestedPrior(const KernelExpression& expression, const GpProblem& problem, double priorMean);
/// The same with the kernel, the mean and the typed values of `like`.
GpPrior suggestedPrior(const GpPrior& like, const GpProblem& problem);

}  // namespace credence
