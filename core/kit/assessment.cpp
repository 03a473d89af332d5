#include "core/kit/assessment.h"

#include "core/base/parallel.h"
#include "core/kit/training_run.h"

namespace credence {
namespace {

double standardErrorOfSum(const Vector& terms) {
    return sdOf(toNumbers(terms)) * std::sqrt(terms.size());
}

}  // namespace

Assessment::Assessment(const std::vector<SampledQuantity>& judged, const ChainSet* chains, Index rows,
                       const Matrix& draws)
    : divergences_(chains != nullptr ? chains->divergences() : 0),
      samples_(chains != nullptr ? chains->kept() : 0),
      draws_(draws(everything, sampleRows(draws.cols(), rows <= 5000 ? 4000 : 1000))),
      densities_(rows),
      shapes_(rows) {
    std::vector<std::optional<RankDiagnostics>> all(chains != nullptr ? judged.size() : 0);
    parallelFor(std::ssize(all), [&](Index i) { all[i] = diagnosticsOf(judged[i].values()); });
    for (std::size_t i = 0; i < all.size(); ++i) {
        worst_ = all[i]->rHat > mixing_.rHat ? judged[i].name : worst_;
        mixing_.include(Mixing{all[i]->rHat, all[i]->bulkEss});
        tailEss_ = std::min(tailEss_, all[i]->tailEss);
    }
}

void Assessment::advance(Index count, const std::function<Matrix(Index, Index)>& logLikelihoods) {
    parallelBlocks(count, 32, [&](Index first, Index length) {
        const Matrix terms = logLikelihoods(rowsDone_ + first, length);
        for (Index i = 0; i < length; ++i) {
            const LeftOut found = leaveOneOut(terms.col(i));
            densities_[rowsDone_ + first + i] = found.logDensity;
            shapes_[rowsDone_ + first + i] = found.tailShape;
        }
    });
    rowsDone_ += count;
}

std::vector<std::string> Assessment::notices(const std::string& divergenceAdvice) const {
    std::vector<std::string> all;
    if (!alarm().empty()) {
        std::string advice = "Raise samples.";
        if (mixing().chainsDisagree(limitsForEstimates)) {
            advice = fmt::format("They disagree most about {}. Raise samples, or narrow the priors.", inQuotes(worst_));
        }
        if (divergences_ > 0) {
            advice = fmt::format("The sampler had {}: somewhere the posterior is too narrow for its steps. {}",
                                 counted(divergences_, "divergence"), divergenceAdvice);
        }
        all.push_back(mixing().notice(limitsForEstimates) + " " + advice);
    }
    if (unreliableRows() > 0) {
        all.push_back(
            fmt::format("Leave-one-out is unreliable for {} with a Pareto k above {}: such a row influences the fit "
                        "too strongly for the fit without it to be estimated.",
                        counted(unreliableRows(), "row"), formatNumber(shapeLimit(), 2)));
    }
    return all;
}

std::vector<Metric> Assessment::metrics() const {
    std::vector<Metric> all{
        {"R-hat", mixing_.rHat, "Near 1 when the chains agree; above 1.01 they do not yet.", 3},
        {"Effective sample size", std::min(mixing_.ess, tailEss_),
         "How many independent samples the chains are worth, in the bulk or the tails, where they mix worst.", 0},
        divergenceMetric(divergences_)};
    if (samples_ == 0) {
        all.clear();
    }
    if (hasRows()) {
        all.push_back({"Leave-one-out", densities_.sum(),
                       "The summed log density of each row under the fit without it. Higher predicts better.", 1});
    }
    return all;
}

Results Assessment::results() const {
    const Results leftOut = hasRows() ? Results{{"elpd_loo", densities_.sum()},
                                                {"elpd_loo_se", standardErrorOfSum(densities_)},
                                                {"pareto_k", shapes_.maxCoeff()}}
                                      : Results{};
    const Results sampling{{"convergence", std::vector{verdict()}},
                           {"samples_used", static_cast<double>(samples_)},
                           {"ess_tail", tailEss_}};
    return samples_ == 0 ? leftOut : concatenated(leftOut, sampling, mixingResults(mixing_, divergences_));
}

std::vector<ResultSpec> assessmentResultSpecs() {
    return {
        {"elpd_loo",
         "The sum of each row's log density when it is left out, by Pareto-smoothed importance sampling. It needs "
         "samples from hmc, or from a grid."},
        {"elpd_loo_se", "Its standard error."},
        {"pareto_k",
         "The largest Pareto k of any row. With S samples, a row's term is unreliable above min(1 − 1/log₁₀ S, 0.7)."},
        {"convergence", "For hmc: whether the chains converged, in words."},
        {"samples_used", "For hmc: how many samples each chain kept."},
        {"r_hat", "For hmc: the largest rank-normalised split R-hat."},
        {"ess", "For hmc: the smallest bulk effective sample size."},
        {"ess_tail", "For hmc: the smallest effective sample size in the tails."},
        {"divergences", "For hmc: how many trajectories diverged after the warm-up."}};
}

std::vector<Metric> Assessment::against(const Assessment& other) const {
    return {
        {"Minus pinned", (densities_ - other.densities_).sum(),
         "This model's leave-one-out score minus the pinned model's. A positive value favours this model.", 1},
        {"Standard error", standardErrorOfSum(densities_ - other.densities_),
         "The standard error of that difference. A difference of less than two standard errors is weak evidence.", 1}};
}

}  // namespace credence
