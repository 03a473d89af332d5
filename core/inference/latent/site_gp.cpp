#include "core/inference/latent/site_gp.h"

#include "core/base/parallel.h"
#include "core/inference/approximation.h"
#include "core/inference/latent/expected_terms.h"

namespace credence {
namespace {

constexpr int mostSteps = 100;
constexpr double negligibleGain = 1e-4;

/// A model of f whose noise is the likelihood's scale, which the regression on the sites does not have.
class WithNoise final : public Predictive {
public:
    WithNoise(std::shared_ptr<const Predictive> model, double noiseSd) : model_(std::move(model)), noiseSd_(noiseSd) {}

    Vector mean(const Inputs& at) const override { return model_->mean(at); }
    Marginals marginals(const Inputs& at) const override {
        Marginals result = model_->marginals(at);
        result.noiseVariance.setConstant(square(noiseSd_));
        return result;
    }
    Matrix draws(const Inputs& at, const DrawSource& source) const override { return model_->draws(at, source); }

private:
    std::shared_ptr<const Predictive> model_;
    double noiseSd_;
};

}  // namespace

SiteGp::SiteGp(SiteProblem problem, bool variational, Presentation presentation)
    : problem_(std::move(problem)), presentation_(std::move(presentation)) {
    for (Index row = 0; row < problem_.rows.y.size(); ++row) {
        logConstant_ += problem_.family->constant(problem_.rows.y[row], problem_.rows.errors[row]);
    }
    findMode();
    if (variational) {
        bound_ = boundOf(sites_, *posterior_);
        stepsLeft_ = mostSteps;
        publish(variationalFindings(bound_.elbo, false, false));
    }
}

/// Sites with the given slope and curvature at f. A regression needs a positive precision, so an outlier, whose
/// curvature is negative, gets almost none.
SiteGp::Sites SiteGp::sitesAt(const Vector& f, const std::function<LogTerms(Index)>& termsOf) const {
    constexpr double leastShare = 1e-4;
    constexpr double leastPrecision = 1e-10;
    const Family& family = *problem_.family;
    Sites sites{Vector(f.size()), Vector(f.size())};
    parallelBlocks(f.size(), 2048, [&](Index first, Index count) {
        for (Index row = first; row < first + count; ++row) {
            const LogTerms terms = termsOf(row);
            const double steady = family.weight(problem_.rows.y[row], f[row], problem_.rows.errors[row]);
            sites.precision[row] =
                std::max({terms.curvature, leastShare * steady, family.hasScale() ? 0 : leastPrecision});
            sites.shift[row] = terms.slope + sites.precision[row] * f[row];
        }
    });
    return sites;
}

std::shared_ptr<const GpPosterior> SiteGp::fitted(const Sites& sites) const {
    const GpProblem regression{.x = problem_.rows.x,
                               .y = sites.shift.cwiseQuotient(sites.precision),
                               .errors = sites.precision.cwiseSqrt().cwiseInverse(),
                               .fewRows = problem_.rows.fewRows};
    return regression.fit({.kernel = problem_.prior.kernel, .mean = problem_.prior.mean});
}

/// Newton's method (Rasmussen and Williams, algorithm 3.1). With a = K⁻¹(f − mean), the logarithm of the posterior is
/// the log-likelihood minus aᵀ(f − mean)/2, and a step that lowers it is halved.
void SiteGp::findMode() {
    const Family& family = *problem_.family;
    const Vector& y = problem_.rows.y;
    const Vector& sds = problem_.rows.errors;
    const Vector priorMean = problem_.prior.meanAt(problem_.rows.x);
    const auto logPosterior = [&](const Vector& f, const Vector& a) {
        double total = -0.5 * a.dot(f - priorMean);
        for (Index row = 0; row < y.size(); ++row) {
            total += family.at(y[row], f[row], sds[row]).value;
        }
        return total;
    };
    Vector f = priorMean;
    Vector a = Vector::Zero(y.size());
    double height = logPosterior(f, a);
    // The first step is a regression on the values that suit the targets, which cannot overshoot.
    const Vector suiting = y.unaryExpr([&](double target) { return family.suiting(target, 1); });
    sites_ =
        sitesAt(suiting, [&](Index row) { return LogTerms{.curvature = family.information(suiting[row], sds[row])}; });
    bool converged = false;
    for (int step = 0; step < mostSteps && !converged; ++step) {
        const Vector residuals = fitted(sites_)->residuals();
        Vector nextF = sites_.shift.cwiseQuotient(sites_.precision) - residuals;
        Vector nextA = sites_.precision.cwiseProduct(residuals);
        for (int halving = 0; halving < 30 && !(logPosterior(nextF, nextA) >= height); ++halving) {
            nextF = (nextF + f) / 2;
            nextA = (nextA + a) / 2;
        }
        f = std::move(nextF);
        a = std::move(nextA);
        const double before = std::exchange(height, logPosterior(f, a));
        converged = step > 0 && height - before < negligibleGain;
        sites_ = sitesAt(f, [&](Index row) {
            LogTerms terms = family.at(y[row], f[row], sds[row]);
            terms.curvature = converged ? terms.curvature : family.weight(y[row], f[row], sds[row]);
            return terms;
        });
    }
    posterior_ = fitted(sites_);
    // −½ ln |I + W K| is the regression's complexity term, −½ ln |K + W⁻¹|, minus ½ ln |W|.
    publish(laplaceFindings(
        height + logConstant_ + posterior_->evidence().complexity - 0.5 * sites_.precision.array().log().sum(),
        converged));
}

/// The posterior is the prior times the sites over their evidence Z, so the ELBO is ln Z plus the expected logarithm
/// of each row's likelihood over its site.
SiteGp::Bound SiteGp::boundOf(const Sites& sites, const GpPosterior& posterior) const {
    const Marginals at = posterior.marginals(problem_.rows.x);
    Vector gains(at.mean.size());
    Sites target = sitesAt(at.mean, [&](Index row) {
        const LogTerms terms = expected({at.mean[row], std::sqrt(at.variance[row])}, [&](double f) {
            return problem_.family->at(problem_.rows.y[row], f, problem_.rows.errors[row]);
        });
        const double precision = sites.precision[row];
        const Normal site{sites.shift[row] / precision, 1 / std::sqrt(precision)};
        gains[row] = terms.value - site.logDensity(at.mean[row]) + 0.5 * precision * at.variance[row];
        return terms;
    });
    return {posterior.evidence().total() + gains.sum() + logConstant_, std::move(target)};
}

void SiteGp::advance() {
    Sites next{(1 - rate_) * sites_.precision + rate_ * bound_.target.precision,
               (1 - rate_) * sites_.shift + rate_ * bound_.target.shift};
    const std::shared_ptr<const GpPosterior> posterior = fitted(next);
    Bound bound = boundOf(next, *posterior);
    const double gain = bound.elbo - bound_.elbo;
    if (gain > 0) {
        sites_ = std::move(next);
        posterior_ = posterior;
        bound_ = std::move(bound);
    } else {
        rate_ /= 2;
    }
    const bool settled = std::abs(gain) < negligibleGain || rate_ < 0.01;
    stepsLeft_ = settled ? 0 : stepsLeft_ - 1;
    publish(variationalFindings(bound_.elbo, settled, done()));
}

void SiteGp::publish(Findings findings) {
    if (const auto notice = approximationNotice(*posterior_)) {
        findings.alarm = *notice;
        findings.notices.push_back(*notice);
    }
    findings_ = std::move(findings);
    model_.values = presentation_(std::make_shared<WithNoise>(posterior_, problem_.prior.noiseSd));
    ++revision_;
}

}  // namespace credence
