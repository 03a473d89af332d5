#pragma once

#include "core/base/basics.h"
#include "core/models/distributions/family.h"
#include "core/models/predictive.h"

namespace credence {

/// The belief about f at one place, with how y scatters about it.
class PlaceBelief {
public:
    /// Without a `sample`, f is Gaussian.
    PlaceBelief(const Family& family, Normal f, Numbers sample, double noiseSd);

    Family::Moments moments() const;
    /// The quantile of E[y | f] at the probability Φ(z).
    double meanAt(double z) const { return family_.mean(latentAt(z)); }
    /// The same quantile of y.
    double targetAt(double z) const;
    /// Of y, or its probability if it is a whole number.
    Numbers densities(const Numbers& targets) const;

private:
    double latentAt(double z) const;
    /// Values of f with their weights, at z + k · step for whole k.
    std::vector<std::pair<double, double>> nodes(double z, double step) const;

    const Family& family_;
    Normal f_;
    mutable Numbers sample_;  // put in order when a quantile is first wanted
    mutable bool sorted_ = false;
    double noiseSd_;
};

/// A model of a latent f, as a model of y. Its mean, its variance and its draws are those of E[y | f], and its bands
/// are quantiles.
class Observed final : public Predictive {
public:
    /// The noise of `latent` is the family's scale.
    Observed(std::shared_ptr<const Predictive> latent, std::shared_ptr<const Family> family)
        : latent_(std::move(latent)), family_(std::move(family)) {}

    const Family& family() const { return *family_; }
    /// It must not outlive this model.
    PlaceBelief beliefAt(const Inputs& place) const { return beliefsAt(place).front(); }

    Vector mean(const Inputs& at) const override { return marginals(at).mean; }
    Marginals marginals(const Inputs& at) const override { return summary(at, 0); }
    /// A level of 0 leaves the bands out.
    Marginals summary(const Inputs& at, double level) const override;
    Matrix draws(const Inputs& at, const DrawSource& source) const override;

private:
    std::vector<PlaceBelief> beliefsAt(const Inputs& at) const;

    std::shared_ptr<const Predictive> latent_;
    std::shared_ptr<const Family> family_;
};

}  // namespace credence
