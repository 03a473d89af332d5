#pragma once

#include "core/models/classes/classifier.h"

namespace credence {

/// Classes through the logistic function of independent Gaussian values: one for two classes, and beyond that one for
/// each class against the rest, with each draw's probabilities scaled to sum to 1.
class LatentClassifier : public Classifier {
public:
    /// By quadrature for two classes, and from 256 fixed draws for more.
    ClassForecast forecast(const Inputs& at) const override;
    std::vector<Matrix> draws(const Inputs& at, Index count) const override;

    /// Laplace's approximation, summed over the problems of one against the rest.
    double logEvidence() const { return logEvidence_; }

protected:
    struct Latents {
        Matrix mean;  // a column for each problem
        Matrix sd;
    };

    /// 1 or 0 for each row, in a column for each problem.
    static Matrix indicators(const Vector& classes, Index classCount);
    virtual Latents latents(const Inputs& at) const = 0;

    Index problems_ = 0;
    double logEvidence_ = 0;
};

/// The logistic likelihood of targets of 1 or 0 at latent values f.
struct LogisticFit {
    LogisticFit(const Vector& f, const Vector& targets);

    double logLikelihood;
    Vector chance;     ///< σ(f)
    Vector slope;      ///< y − σ(f)
    Vector curvature;  ///< σ(f) (1 − σ(f))
};

}  // namespace credence
