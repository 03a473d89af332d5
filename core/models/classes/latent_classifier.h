#pragma once

#include "core/models/classes/classifier.h"

namespace credence {

/// Classes through the softmax of jointly Gaussian latent values, one for each of classContrasts(), as Laplace's
/// approximation gives them.
class LatentClassifier : public Classifier {
public:
    /// By quadrature for two classes, and from 512 fixed, evenly spread draws for more.
    ClassForecast forecast(const Inputs& at) const override;
    std::vector<Matrix> draws(const Inputs& at, Index count) const override;

    double logEvidence() const { return logEvidence_; }
    /// Whether the mode was found, clear of rounding.
    bool converged() const { return converged_; }

protected:
    /// A row for each place.
    struct Latents {
        Matrix mean;
        Matrix covariance;  // column by column
    };

    explicit LatentClassifier(Index classes) : latentCount_(std::max<Index>(classes - 1, 1)) {}

    virtual Latents latents(const Inputs& at) const = 0;

    Index latentCount_;
    double logEvidence_ = 0;
    bool converged_ = false;
};

/// Row i holds, column by column, the inner products of every part's column i with every other's.
Matrix innerProductsByColumn(const std::vector<Matrix>& parts);

}  // namespace credence
