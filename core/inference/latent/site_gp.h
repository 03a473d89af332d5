#pragma once

#include "core/inference/fitting.h"
#include "core/inference/gp_problem.h"
#include "core/models/distributions/family.h"

namespace credence {

/// A GP under any likelihood. Its rows must be sorted, and their `errors` hold the likelihood's scale for each.
struct SiteProblem {
    GpProblem rows;
    GpPrior prior;
    std::shared_ptr<const Family> family;
};

/// Laplace's approximation or the variational Gaussian, for any number of rows. Both stand in for each row's likelihood
/// with a Gaussian factor, its site. That is a regression with an error bar for each row, so any GP solver can fit it.
class SiteGp final : public PredictiveFitting {
public:
    /// From the model of f to the one that model() gives.
    using Presentation = std::function<std::shared_ptr<const Predictive>(std::shared_ptr<const Predictive>)>;

    /// It finds the mode at once. If `variational`, each advance() is then a natural-gradient step on the ELBO.
    SiteGp(SiteProblem problem, bool variational, Presentation presentation);

    bool done() const override { return stepsLeft_ == 0; }
    void advance() override;
    int revision() const override { return revision_; }
    const Model& model() const override { return model_; }
    const Findings& findings() const override { return findings_; }

    const std::shared_ptr<const GpPosterior>& latent() const { return posterior_; }

private:
    /// The factor exp(shift · f − precision · f²/2) for each row.
    struct Sites {
        Vector precision;
        Vector shift;
    };

    /// The ELBO of a posterior, and the sites that a whole natural-gradient step would go to.
    struct Bound {
        double elbo = -HUGE_VAL;
        Sites target;
    };

    Sites sitesAt(const Vector& f, const std::function<LogTerms(Index row)>& termsOf) const;
    std::shared_ptr<const GpPosterior> fitted(const Sites& sites) const;
    void findMode();
    Bound boundOf(const Sites& sites, const GpPosterior& posterior) const;
    void publish(Findings findings);

    SiteProblem problem_;
    Presentation presentation_;
    double logConstant_ = 0;
    Sites sites_;
    std::shared_ptr<const GpPosterior> posterior_;
    Bound bound_;
    double rate_ = 1;
    int stepsLeft_ = 0;
    int revision_ = 0;
    Model model_;
    Findings findings_;
};

}  // namespace credence
