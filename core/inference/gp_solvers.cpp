// How a GpProblem chooses its solver.

#include "core/base/parallel.h"
#include "core/inference/gp_problem.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"
#include "core/models/sparse_gp.h"
#include "core/models/state_space/state_space_gp.h"
#include "core/models/whitened_gp.h"

namespace credence {
namespace {

/// The rows times the square of the state's size. One pass of the filter then takes a few seconds.
constexpr double mostFilterWork = 1e10;
/// The same where a dense solution is possible, and would be about as quick.
constexpr double mostFilterWorkBesideDense = 2e9;
/// The rows times the square of the number of inducing points.
constexpr double mostInducingWork = 2e11;
constexpr Index mostDenseRowsInSearch = 3000;
/// Each refinement makes an expansion's error about 20 times smaller.
constexpr double resolutionStep = 6;
constexpr double mostResolution = 60;

/// The largest state that is worth filtering.
Index mostStateSize(Index rows) {
    constexpr Index mostSize = 1000;
    constexpr Index leastRowsPerEntry = 8;
    const double work = rows > GpProblem::mostDenseRows ? mostFilterWork : mostFilterWorkBesideDense;
    return std::min(
        {mostSize, rows / leastRowsPerEntry, static_cast<Index>(std::sqrt(work / static_cast<double>(rows)))});
}

/// The first goal to try, or nothing if the problem is no case for the state-space solver. What an expansion loses must
/// be small beside what all the rows together can resolve.
std::optional<ExpansionGoal> firstGoal(const GpProblem& problem, const GpPrior& prior) {
    constexpr double leastResolution = 10;
    constexpr double margin = 100;
    constexpr double nearlyNoiseless = 1e-13;
    const Index rows = problem.y.size();
    if (problem.x.cols() != 1 || rows <= problem.fewRows || problem.inducing.rows() > 0) {
        return std::nullopt;
    }
    const Interval x{problem.x.minCoeff(), problem.x.maxCoeff()};
    const double noise = square(prior.noiseSd);
    const double precision =
        problem.errors.size() > 0 ? (problem.errors.array().square() + noise).inverse().mean() : 1 / noise;
    const double signalToNoise = prior.kernel.largestVariance(x) * precision;
    if (!(signalToNoise * nearlyNoiseless < 1) && rows <= GpProblem::mostDenseRows) {
        return std::nullopt;
    }
    const double needed = std::ceil(std::log(margin * static_cast<double>(rows) * signalToNoise));
    return ExpansionGoal{x, needed < mostResolution - resolutionStep ? std::max(leastResolution, needed)
                                                                     : mostResolution - resolutionStep};
}

std::optional<StateSpace> spaceFor(const GpProblem& problem, const GpPrior& prior,
                                   const std::optional<ExpansionGoal>& goal) {
    return goal ? StateSpace::of(prior.kernel, *goal, mostStateSize(problem.y.size())) : std::nullopt;
}

/// Rows from all over the data, and places halfway between two rows. One input also gets places beyond both ends.
Inputs placesToCompare(const GpProblem& problem) {
    constexpr Index count = 40;
    const auto rowsAt = [&](double offset) -> Inputs {
        return problem.x(
            transformed(evenGrid({0, 1 - 1.0 / count}, count),
                        [&](double share) {
                            return static_cast<Index>((share + offset / count) * static_cast<double>(problem.y.size()));
                        }),
            everything);
    };
    Inputs places(3 * count, problem.x.cols());
    places << rowsAt(0), (rowsAt(0.3) + rowsAt(0.7)) / 2, rowsAt(0.5);
    if (places.cols() == 1) {
        places.bottomRows(count) =
            toVector(evenGrid(Interval{problem.x.minCoeff(), problem.x.maxCoeff()}.padded(0.1), count));
    }
    return places;
}

/// How far the coarser of two approximations lies from the finer, which bounds the error of the finer.
GpError difference(const GpPosterior& coarse, const GpPosterior& fine, const Inputs& places) {
    const Marginals a = coarse.marginals(places);
    const Marginals b = fine.marginals(places);
    // Below this share of the prior's, a standard deviation is lost in rounding.
    const Vector sd =
        b.epistemicSd().cwiseMax(1e-7 * fine.prior().kernel.diagonal(places).cwiseSqrt()).cwiseMax(1e-150);
    const Vector change = (a.mean - b.mean).cwiseAbs().cwiseMax((a.epistemicSd() - b.epistemicSd()).cwiseAbs());
    return {.standardDeviations = change.cwiseQuotient(sd).maxCoeff(),
            .logEvidence = std::abs(coarse.evidence().total() - fine.evidence().total())};
}

/// Null if the state would be too large. The rows are sorted.
std::unique_ptr<GpPosterior> stateSpaceFit(const GpProblem& problem, const GpPrior& prior, ExpansionGoal goal) {
    const auto fitAt = [&](double refinements) -> std::unique_ptr<GpPosterior> {
        const auto space =
            spaceFor(problem, prior, ExpansionGoal{goal.x, goal.resolution + refinements * resolutionStep});
        return space ? std::make_unique<StateSpaceGp>(prior, *space, problem.x, problem.y, problem.errors) : nullptr;
    };
    if (prior.kernel.expandsExactly()) {
        return fitAt(0);
    }
    std::array<std::unique_ptr<GpPosterior>, 2> pair;
    parallelFor(2, [&](Index i) { pair.at(i) = fitAt(static_cast<double>(i)); });
    auto& [coarse, fine] = pair;
    const Inputs places = placesToCompare(problem);
    while (coarse && fine) {
        fine->error = difference(*coarse, *fine, places);
        goal.resolution += resolutionStep;
        if (fine->error.isTolerable() || goal.resolution + resolutionStep > mostResolution) {
            return std::move(fine);
        }
        coarse = std::move(fine);
        fine = fitAt(1);
    }
    // Only a fit that has been compared with another knows its error.
    return coarse && !coarse->error.isTolerable() ? std::move(coarse) : nullptr;
}

/// Doubles the inducing points. Two sets that are both far too sparse can agree, so the bound's trace term, which is
/// the price of the variance that they miss, counts as an error of the evidence too.
std::unique_ptr<GpPosterior> inducingFit(const GpProblem& problem, const GpPrior& prior) {
    constexpr Index fewestPoints = 125;
    constexpr Index mostPoints = 2000;
    constexpr Index candidates = 5000;
    const Inputs among = problem.sampled(candidates).x;
    const auto fitWith = [&](Index count) {
        return std::make_unique<SparseGp>(prior, problem.x, problem.y,
                                          WhitenedGp::supportAmong(prior.kernel, among, count), problem.errors);
    };
    const Inputs places = placesToCompare(problem);
    std::unique_ptr<SparseGp> coarse = fitWith(fewestPoints);
    for (Index count = 2 * fewestPoints;; count *= 2) {
        std::unique_ptr<SparseGp> fine = fitWith(count);
        fine->error = difference(*coarse, *fine, places);
        fine->error.logEvidence = std::max(fine->error.logEvidence, -fine->evidence().slack);
        const double nextWork = static_cast<double>(problem.y.size()) * square(2.0 * static_cast<double>(count));
        if (fine->error.isTolerable() || fine->support().rows() < count || count >= mostPoints ||
            nextWork > mostInducingWork) {
            return fine;
        }
        coarse = std::move(fine);
    }
}

/// A smooth kernel is all but determined by its values at a few rows. Null unless the fit on those is accurate.
std::unique_ptr<GpPosterior> lowRankFit(const GpProblem& problem, const GpPrior& prior) {
    constexpr Index mostPoints = 100;
    const Inputs support = WhitenedGp::supportAmong(prior.kernel, problem.x, mostPoints);
    if (support.rows() < 2 || support.rows() >= mostPoints || prior.noiseSd == 0) {
        return nullptr;
    }
    const SparseGp coarse(prior, problem.x, problem.y, support.topRows(support.rows() - 1), problem.errors);
    auto fine = std::make_unique<SparseGp>(prior, problem.x, problem.y, support, problem.errors);
    fine->error = difference(coarse, *fine, placesToCompare(problem));
    constexpr double mostSlack = 0.01;
    return fine->error.isTolerable() && -fine->evidence().slack < mostSlack && !fine->roundingNotice() ? std::move(fine)
                                                                                                       : nullptr;
}

double filteredEvidence(const GpProblem& problem, const GpPrior& prior, const ExpansionGoal& goal) {
    const auto space = StateSpace::of(prior.kernel, goal, 2 * mostStateSize(problem.y.size()));
    if (!space) {
        throw NumericalError("The kernel has too much detail for so many rows.");
    }
    return StateSpaceGp::evidenceOf(prior, *space, spanOf(problem.x), spanOf(problem.y), spanOf(problem.errors))
        .total();
}

/// By one more pass of the filter for each value. The passes share the goal, so that the evidence is smooth.
double filteredEvidence(const GpProblem& problem, const GpPrior& prior, const ExpansionGoal& goal, Vector& gradient) {
    constexpr double relativeStep = 1e-6;
    const std::vector<KernelSlot> slots = kernelSlots(prior.kernel.expression());
    const Numbers values = concatenated(prior.kernel.values(), {prior.noiseSd});
    Vector steps = relativeStep * toVector(values);
    for (Index i = 0; i < std::ssize(slots); ++i) {
        if (slots[i].parameter.unit == KernelParameter::Unit::Position) {
            steps[i] = relativeStep * std::max(goal.x.widenedIfFlat().span(), relativeStep * std::abs(values[i]));
        } else if (slots[i].parameter.unit == KernelParameter::Unit::Typed) {
            steps[i] = relativeStep * (values[i] == 0 ? 1 : std::abs(values[i]));
        } else if (slots[i].parameter.unit == KernelParameter::Unit::Period) {
            // The evidence is sharper in the period by the number of cycles.
            steps[i] /= std::clamp(goal.x.span() / values[i], 1.0, 1e6);
        }
    }
    const Index count = steps.size();
    Vector evidences(count + 1);
    parallelFor(count + 1, [&](Index i) {
        Numbers moved = values;
        if (i < count) {
            moved[i] += steps[i];
        }
        const double noiseSd = moved.back();
        moved.pop_back();
        evidences[i] = filteredEvidence(problem, {Kernel(prior.kernel.expression(), moved), noiseSd, prior.mean}, goal);
    });
    gradient = (steps.array() > 0).select((evidences.head(count).array() - evidences[count]) / steps.array(), 0.0);
    return evidences[count];
}

ExactGp denseFitInSearch(const GpProblem& problem, const GpPrior& prior) {
    if (problem.y.size() > mostDenseRowsInSearch) {
        throw NumericalError("The kernel has too much detail for so many rows.");
    }
    return {prior, problem.x, problem.y, problem.errors};
}

}  // namespace

std::unique_ptr<GpPosterior> GpProblem::fit(const GpPrior& prior) const {
    if (inducing.rows() > 0) {
        return std::make_unique<SparseGp>(prior, x, y, inducing, errors);
    }
    const bool canBeDense = y.size() <= mostDenseRows;
    if (const auto goal = firstGoal(*this, prior)) {
        auto filtered = isSorted() ? stateSpaceFit(*this, prior, *goal) : stateSpaceFit(sorted(), prior, *goal);
        if (filtered && (filtered->error.isTolerable() || !canBeDense)) {
            return filtered;
        }
    }
    if (canBeDense && y.size() > fewRows && prior.kernel.expression().hasTypedTerm()) {
        if (auto reduced = lowRankFit(*this, prior)) {
            return reduced;
        }
    }
    return canBeDense ? std::make_unique<ExactGp>(prior, x, y, errors) : inducingFit(*this, prior);
}

GpEvidence GpProblem::evidence(const GpPrior& prior) const {
    if (inducing.rows() > 0) {
        return fit(prior)->evidence();
    }
    const auto space = spaceFor(*this, prior, firstGoal(*this, prior));
    if (!space) {
        return denseFitInSearch(*this, prior).evidence();
    }
    return isSorted() ? StateSpaceGp::evidenceOf(prior, *space, spanOf(x), spanOf(y), spanOf(errors))
                      : sorted().evidence(prior);
}

double GpProblem::evidence(const GpPrior& prior, Vector& gradient) const {
    prior.kernel.checkDefinite(x, true);
    if (inducing.rows() > 0) {
        const SparseGp sparse(prior, x, y, inducing, errors);
        gradient = sparse.gradient({});
        if (prior.kernel.hasTypedMean()) {
            gradient.head(prior.kernel.valueCount()) +=
                prior.kernel.typedMeanGradient(x, sparse.residuals() / square(prior.noiseSd));
        }
        return sparse.evidence().total();
    }
    if (const auto goal = firstGoal(*this, prior); spaceFor(*this, prior, goal)) {
        return isSorted() ? filteredEvidence(*this, prior, *goal, gradient) : sorted().evidence(prior, gradient);
    }
    const ExactGp dense = denseFitInSearch(*this, prior);
    gradient = dense.evidenceGradient();
    return dense.evidence().total();
}

std::optional<Index> GpProblem::stateSize(const GpPrior& prior) const {
    const auto space = spaceFor(*this, prior, firstGoal(*this, prior));
    return space ? std::optional(space->size()) : std::nullopt;
}

std::optional<std::string> approximationNotice(const GpPosterior& posterior) {
    if (posterior.error.isTolerable()) {
        return std::nullopt;
    }
    return fmt::format(
        "This fit is approximate: its mean may be off by {} standard deviations, and its log evidence by {}.",
        formatNumber(posterior.error.standardDeviations, 2), formatNumber(posterior.error.logEvidence, 2));
}

}  // namespace credence
