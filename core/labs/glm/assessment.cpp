#include "assessment.h"

namespace credence::labs::glm {
namespace {

double standardErrorOfSum(const Vector& terms) {
    return sdOf(toNumbers(terms)) * std::sqrt(terms.size());
}

}  // namespace

Assessment::Assessment(const Posterior& posterior)
    : divergences_(posterior.fit.chains()->divergences()),
      samples_(posterior.fit.chains()->kept()),
      densities_(posterior.model.rows->y.size()),
      shapes_(densities_.size()) {
    const std::vector<Quantity> quantities = quantitiesOf(posterior.design(), *posterior.model.family, 20);
    std::vector<std::optional<RankDiagnostics>> all(quantities.size());
    parallelFor(std::ssize(all), [&](Index i) { all[i] = posterior.diagnosticsOf(posterior.valuesOf(quantities[i])); });
    for (std::size_t i = 0; i < all.size(); ++i) {
        worst_ = all[i]->rHat > mixing_.rHat ? quantities[i].name : worst_;
        mixing_.include(Mixing{all[i]->rHat, all[i]->bulkEss});
        tailEss_ = std::min(tailEss_, all[i]->tailEss);
    }
    draws_ = posterior.someDraws(densities_.size() <= 5000 ? 4000 : 1000);
}

void Assessment::advance(const Posterior& posterior) {
    const MultilevelModel& model = posterior.model;
    const Index count = std::min<Index>(256, densities_.size() - rowsDone_);
    const Vector noises = model.noisesOf(draws_);
    parallelBlocks(count, 32, [&](Index first, Index length) {
        std::vector<std::size_t> rows(length);
        std::iota(rows.begin(), rows.end(), rowsDone_ + first);
        const Matrix eta = model.layout.predictor(model.rows->select(rows), draws_).transpose();
        for (Index i = 0; i < length; ++i) {
            const Index row = rowsDone_ + first + i;
            const double y = model.rows->y[row];
            const Vector sds = model.scalesAt(*model.rows, row, noises);
            const LeftOut found = leaveOneOut(eta.col(i).binaryExpr(sds, [&](double f, double sd) {
                return model.family->at(y, f, sd).value + model.family->constant(y, sd);
            }));
            densities_[row] = found.logDensity - std::log(posterior.table.target.scale);
            shapes_[row] = found.tailShape;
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
    if (doubtfulRows() > 0) {
        all.push_back(
            fmt::format("Leave-one-out is unreliable for {} with a Pareto k above {}: the fit leans on such a row too "
                        "much to guess how it would do without.",
                        counted(doubtfulRows(), "row"), formatNumber(shapeLimit(), 2)));
    }
    return all;
}

std::vector<Metric> Assessment::metrics() const {
    std::vector<Metric> all{
        {"R-hat", mixing_.rHat, "Near 1 when the chains agree; above 1.01 they do not yet.", 3},
        {"Effective sample size", std::min(mixing_.ess, tailEss_),
         "How many independent samples the chains are worth, in the bulk or the tails, where they mix worst.", 0},
        divergenceMetric(divergences_)};
    if (done()) {
        all.push_back({"Leave-one-out", densities_.sum(),
                       "The summed log density of each row under the fit without it. Higher predicts better.", 1});
    }
    return all;
}

Results Assessment::results() const {
    const Results leftOut = done() ? Results{{"elpd_loo", densities_.sum()},
                                             {"elpd_loo_se", standardErrorOfSum(densities_)},
                                             {"pareto_k", shapes_.maxCoeff()}}
                                   : Results{};
    const Results sampling{{"convergence", std::vector{verdict()}},
                           {"samples_used", static_cast<double>(samples_)},
                           {"ess_tail", tailEss_}};
    return concatenated(leftOut, sampling, mixingResults(mixing_, divergences_));
}

std::vector<Metric> Assessment::against(const Assessment& other) const {
    return {{"Over pinned", (densities_ - other.densities_).sum(),
             "Leave-one-out, less the pinned model's. Positive favours this one.", 1},
            {"Standard error", standardErrorOfSum(densities_ - other.densities_),
             "Of that difference. One of under two of these is weak evidence.", 1}};
}

}  // namespace credence::labs::glm
