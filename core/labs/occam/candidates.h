#pragma once

#include "core/inference/gp_problem.h"
#include "core/labs/common/regression.h"
#include "core/models/linear.h"

namespace credence {

/// One of the rival models, fitted.
struct Candidate {
    std::string name;
    std::string tick;  ///< Its short name on an axis.
    std::shared_ptr<const Predictive> posterior;
    std::shared_ptr<const Predictive> leastSquares;  ///< Null for a GP.
    double logEvidence = 0;
};

/// The models that a scene compares: polynomials from degree 0, then GPs from smooth to wiggly.
class ModelSet {
public:
    static constexpr int gpCount = 3;

    explicit ModelSet(const Scene& scene);

    int polynomials() const { return maxDegree_ + 1; }
    std::vector<Candidate> fit(const Vector& x, const Vector& y) const;

    /// In the data's units.
    GpPrior gpPrior(int which) const;
    /// Of f under the polynomial's prior, in the data's units.
    Matrix polynomialCovariance(int degree, const Vector& x) const;

private:
    LinearSpace space(int degree) const { return {.basis = {.size = degree + 1}, .input = input_, .target = target_}; }

    int maxDegree_;
    Scaling input_;
    Scaling target_;
    double priorSd_;
    double noiseSd_;
    double signalSd_;
    double lengthScale_;
};

/// Root mean squared errors, a value for each model; NaN where there is none.
struct ModelErrors {
    /// Synthetic data are tested on fresh points, and real data by five-fold cross-validation.
    ModelErrors(const Scene& scene, const ModelSet& models, const std::vector<Candidate>& fitted);

    Numbers training;  ///< Of least squares.
    Numbers test;      ///< Of least squares.
    Numbers bayesTest;
    bool crossValidated;
};

}  // namespace credence
