#pragma once

#include "core/inference/gp_problem.h"
#include "core/kit/estimation.h"
#include "core/kit/kit.h"
#include "core/models/linear.h"

namespace credence::labs::occam {

/// One of the rival models, fitted.
struct Candidate {
    std::string name;
    std::string tick;  ///< Its short name on an axis.
    std::shared_ptr<const Predictive> posterior;
    std::shared_ptr<const Predictive> leastSquares;  ///< Null for a GP.
    double logEvidence = 0;
    std::optional<std::string> notice;         ///< If rounding or an approximation may have changed it.
    double logFit = 0;                         ///< A polynomial's log likelihood at the MAP.
    std::shared_ptr<const Predictive> atMode;  ///< The posterior at the most probable scales.

    double logOccamFactor() const { return logEvidence - logFit; }
};

/// The models that a scene compares: polynomials from degree 0, then any GPs from smooth to wiggly.
class ModelSet {
public:
    static constexpr int gpCount = 3;

    /// Standardised by `data`.
    ModelSet(const Scene& scene, const Dataset& data);

    int polynomials() const { return maxDegree_ + 1; }
    std::vector<Candidate> fit(const Vector& x, const Vector& y) const;

    /// In the data's units.
    GpPrior gpPrior(int which) const;
    /// Of f under the polynomial's prior, in the data's units.
    Matrix polynomialCovariance(int degree, const Vector& x) const;

private:
    Candidate polynomial(int degree, const GpProblem& rows) const;
    Candidate gp(int which, const GpProblem& rows) const;
    LinearSpace space(int degree) const { return {.basis = {.size = degree + 1}, .input = input_, .target = target_}; }

    int maxDegree_;
    bool withGps_;
    Scaling input_;
    Scaling target_;
    double priorSd_;
    double noiseSd_;
    double signalSd_;
    double lengthScale_;
    // Each model averages over its own values of those that the scene estimates.
    bool priorFree_;
    bool signalFree_;
    bool noiseFree_;
};

/// The priors and the noise that suit `data`, as defaults.
Parameters suitedParameters(const Scene& scene, const Dataset& data);

/// Root mean squared errors, a value for each model; NaN where there is none.
struct ModelErrors {
    /// Synthetic data are tested on fresh points, and real data by five-fold cross-validation. Each fold is scaled by
    /// its own training rows, and so are the defaults that the user has left alone.
    ModelErrors(const Scene& scene, const std::vector<Candidate>& fitted);

    Numbers training;  ///< Of least squares.
    Numbers test;      ///< Of least squares.
    Numbers bayesTest;
    bool crossValidated;
};

Panel evidenceByModel(const Scene& scene, const std::vector<Candidate>& fitted, const Vector& probabilities);

Panel razorPanel(const Scene& scene, const std::vector<Candidate>& fitted);

PythonFormulas occamFormulas(const Scene& scene);
/// Without curves until the errors are known.
Panel errorsByModel(const Scene& scene, const std::vector<Candidate>& fitted, const std::optional<ModelErrors>& errors);

/// Four models, or all of them when they have the page to themselves.
std::vector<Panel> smallFits(const Scene& scene, const std::vector<Candidate>& fitted);

/// How much evidence each of a few models gives to data sets from simple to complex.
Panel supportPanel(const Scene& scene, const ModelSet& models);

}  // namespace credence::labs::occam
