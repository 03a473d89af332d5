#pragma once

#include "core/models/distributions/family.h"
#include "core/models/network/network.h"

namespace credence {

/// How targets scatter about a network's outputs.
struct Likelihood {
    enum class Kind {
        FixedNoise,           ///< The outputs are the means.
        LearnedNoise,         ///< The means, then a constant s for each: the noise is noiseSd · exp(s/4).
        InputDependentNoise,  ///< The same, with s an ordinary output.
        Categorical,          ///< The outputs are logits, and the one target is a class's number.
        Mask,                 ///< The same for each pixel, as a row. One whose target is no class does not count.
        /// A prior network's: the outputs give a Dirichlet over at most eight classes. The loss is its divergence from
        /// a sharp one at the target's class, or from the flat one if the target is −1 (Malinin and Gales, 2019).
        Dirichlet,
    };

    Kind kind = Kind::FixedNoise;
    Index targets = 1;  ///< Or classes.
    double noiseSd = 1;
    /// Of a single target, in place of the Gaussian. A second column of y then holds each row's known standard
    /// deviation.
    std::shared_ptr<const Family> family;

    /// A Dirichlet's parameter, given an output.
    static double concentration(double output) { return std::exp(std::clamp(output, -6.0, 12.0)); }

    bool learnsNoise() const { return kind == Kind::LearnedNoise || kind == Kind::InputDependentNoise; }
    Architecture architecture(Index inputs, const std::vector<Index>& hidden, Activation activation) const;

    /// −Σ ln p(y | outputs) over the rows. Writes `weight` times its derivative by the outputs to `slopes`.
    double loss(const Eigen::Ref<const MatrixF>& outputs, const Eigen::Ref<const MatrixF>& y, float weight,
                Network::Rows slopes) const;

    /// The same for one Gaussian target, where each row stands for many at one input. The columns of `summaries` are
    /// their mean, their variance and their number.
    double summarisedLoss(const Eigen::Ref<const MatrixF>& outputs, const Eigen::Ref<const MatrixF>& summaries,
                          Network::Rows slopes) const;

    /// Writes each row's column `part` of a square root of the Fisher information about the outputs. There are as many
    /// parts as outputs.
    void fisherRoot(const Eigen::Ref<const MatrixF>& outputs, Index part, Network::Rows root,
                    const Eigen::Ref<const MatrixF>& y = MatrixF()) const;

    /// Of one Gaussian target, at each row.
    VectorF noiseVariances(const Eigen::Ref<const MatrixF>& outputs, Index target) const;
};

}  // namespace credence
