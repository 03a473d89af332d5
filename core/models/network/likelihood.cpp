#include "core/models/network/likelihood.h"

#include "core/math/dirichlet.h"
#include "core/math/distributions.h"
#include "core/math/reproducible.h"

namespace credence {
namespace {

/// An output has a prior spread of several units, which is too much for the logarithm of the noise.
constexpr float noiseGain = 0.25F;

/// Writes each row's softmax, and gives −Σ ln p of the classes in `y` if there are any.
double softmax(const Eigen::Ref<const MatrixF>& logits, const Eigen::Ref<const MatrixF>& y,
               Network::Rows probabilities) {
    double loss = 0;
    for (Index row = 0; row < logits.rows(); ++row) {
        const float top = logits.row(row).maxCoeff();
        float total = 0;
        for (Index k = 0; k < logits.cols(); ++k) {
            probabilities(row, k) = std::exp(logits(row, k) - top);
            total += probabilities(row, k);
        }
        probabilities.row(row) /= total;
        if (y.size() > 0) {
            loss += std::log(total) + top - logits(row, static_cast<Index>(y(row, 0)));
        }
    }
    return loss;
}

/// A class at a time, since there are thousands of rows and few classes.
double maskLoss(const Eigen::Ref<const MatrixF>& logits, const Eigen::Ref<const MatrixF>& y, float weight,
                Network::Rows slopes) {
    Eigen::ArrayXf top = logits.col(0);
    for (const auto& column : logits.colwise()) {
        top = top.max(column.array());
    }
    Eigen::ArrayXf totals = Eigen::ArrayXf::Zero(logits.rows());
    for (Index k = 0; k < logits.cols(); ++k) {
        slopes.col(k) = (logits.col(k).array() - top).max(-60);
        reproducible::exp(slopes.col(k));
        totals += slopes.col(k).array();
    }
    VectorF logTotals = totals;
    reproducible::log(logTotals);
    top += logTotals.array();
    totals = (y.col(0).array() < static_cast<float>(logits.cols())).cast<float>() * weight / totals;
    slopes.array().colwise() *= totals;
    double loss = 0;
    for (Index row = 0; row < y.rows(); ++row) {
        if (const auto k = static_cast<Index>(y(row, 0)); k < logits.cols()) {
            loss += top[row] - logits(row, k);
            slopes(row, k) -= weight;
        }
    }
    return loss;
}

double dirichletLoss(const Eigen::Ref<const MatrixF>& outputs, const Eigen::Ref<const MatrixF>& y, float weight,
                     Network::Rows slopes) {
    using Small = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, 8>;
    const auto size = static_cast<std::size_t>(outputs.cols());
    constexpr double sharpest = 100;
    // The targets' ln B(β), so that the loss is 0 when they are met.
    double flat = 0;
    double sharp = 0;
    for (Index k = 1; k < outputs.cols(); ++k) {
        flat -= std::log(k);
        sharp -= std::log(sharpest + static_cast<double>(k)) / sharpest;
    }
    Small byAlpha(outputs.cols());
    double total = 0;
    for (Index row = 0; row < y.rows(); ++row) {
        const Small alpha = outputs.row(row).cast<double>().unaryExpr(&Likelihood::concentration);
        // Dividing by the target's sharpness gives every row the weight of about one observation.
        const double sharpness = y(row, 0) < 0 ? 1 : sharpest;
        Small target = Small::Ones(outputs.cols());
        if (y(row, 0) >= 0) {
            target[static_cast<Index>(y(row, 0))] += sharpness;
        }
        total += dirichletDivergence({alpha.data(), size}, {target.data(), size}, {byAlpha.data(), size}) / sharpness;
        total += y(row, 0) < 0 ? flat : sharp;
        slopes.row(row) = (weight / sharpness * byAlpha.cwiseProduct(alpha)).cast<float>();
    }
    return total;
}

/// A row's scale of noise, and the share of its square that is the network's own and not the row's known error.
std::pair<double, double> rowNoise(const Likelihood& likelihood, const Eigen::Ref<const MatrixF>& outputs,
                                   const Eigen::Ref<const MatrixF>& y, Index row) {
    const double own = square(likelihood.learnsNoise() ? likelihood.noiseSd * std::exp(noiseGain * outputs(row, 1))
                                                       : likelihood.noiseSd);
    const double total = own + (y.cols() > 1 ? square(y(row, 1)) : 0);
    return {std::sqrt(total), own / total};
}

double familyLoss(const Likelihood& likelihood, const Eigen::Ref<const MatrixF>& outputs,
                  const Eigen::Ref<const MatrixF>& y, float weight, Network::Rows slopes) {
    // Beyond a mean of e³⁰ or e⁻³⁰ the loss goes on as a straight line, so that one wild draw cannot overflow a float.
    const double top = likelihood.family->hasLink() ? 30 : HUGE_VAL;
    double total = 0;
    for (Index row = 0; row < y.rows(); ++row) {
        const auto [sd, share] = rowNoise(likelihood, outputs, y, row);
        const double f = std::clamp<double>(outputs(row, 0), -top, top);
        const LogTerms terms = likelihood.family->at(y(row, 0), f, sd);
        total -= terms.value + terms.slope * (outputs(row, 0) - f) + likelihood.family->constant(y(row, 0), sd);
        slopes(row, 0) = static_cast<float>(-weight * terms.slope);
        if (likelihood.learnsNoise()) {
            slopes(row, 1) = static_cast<float>(weight * noiseGain * share * (1 - terms.slope * (y(row, 0) - f)));
        }
    }
    return total;
}

}  // namespace

Architecture Likelihood::architecture(Index inputs, const std::vector<Index>& hidden, Activation activation) const {
    std::vector<Index> widths{inputs};
    widths.insert(widths.end(), hidden.begin(), hidden.end());
    widths.push_back(kind == Kind::InputDependentNoise ? 2 * targets : targets);
    return {widths, activation, kind == Kind::LearnedNoise ? targets : 0};
}

double Likelihood::loss(const Eigen::Ref<const MatrixF>& outputs, const Eigen::Ref<const MatrixF>& y, float weight,
                        Network::Rows slopes) const {
    if (family) {
        return familyLoss(*this, outputs, y, weight, slopes);
    }
    if (kind == Kind::Mask) {
        return maskLoss(outputs, y, weight, slopes);
    }
    if (kind == Kind::Dirichlet) {
        return dirichletLoss(outputs, y, weight, slopes);
    }
    if (kind == Kind::Categorical) {
        const double total = softmax(outputs, y, slopes);
        for (Index row = 0; row < y.rows(); ++row) {
            slopes(row, static_cast<Index>(y(row, 0))) -= 1;
        }
        slopes *= weight;
        return total;
    }
    double total = static_cast<double>(y.size()) * (std::log(noiseSd) + 0.5 * logTwoPi);
    if (!learnsNoise()) {
        const auto inverseSd = static_cast<float>(1 / noiseSd);
        for (Index target = 0; target < targets; ++target) {
            const auto z = (outputs.col(target) - y.col(target)) * inverseSd;
            total += 0.5 * reproducible::sum(z.array().square());
            slopes.col(target) = z * (weight * inverseSd);
        }
        return total;
    }
    for (Index target = 0; target < targets; ++target) {
        for (Index row = 0; row < y.rows(); ++row) {
            const double logFactor = noiseGain * outputs(row, targets + target);
            const double inverseSd = std::exp(-logFactor) / noiseSd;
            const double z = (outputs(row, target) - y(row, target)) * inverseSd;
            total += 0.5 * z * z + logFactor;
            slopes(row, target) = static_cast<float>(weight * z * inverseSd);
            slopes(row, targets + target) = static_cast<float>(weight * noiseGain * (1 - z * z));
        }
    }
    return total;
}

double Likelihood::summarisedLoss(const Eigen::Ref<const MatrixF>& outputs, const Eigen::Ref<const MatrixF>& summaries,
                                  Network::Rows slopes) const {
    const double constant = std::log(noiseSd) + 0.5 * logTwoPi;
    const double usualPrecision = 1 / square(noiseSd);
    double total = 0;
    for (Index row = 0; row < summaries.rows(); ++row) {
        const double count = summaries(row, 2);
        const double logFactor = learnsNoise() ? noiseGain * outputs(row, 1) : 0;
        const double precision = learnsNoise() ? usualPrecision * std::exp(-2 * logFactor) : usualPrecision;
        const double error = outputs(row, 0) - summaries(row, 0);
        const double meanSquare = (square(error) + summaries(row, 1)) * precision;
        total += count * (0.5 * meanSquare + logFactor + constant);
        slopes(row, 0) = static_cast<float>(count * error * precision);
        if (learnsNoise()) {
            slopes(row, 1) = static_cast<float>(count * noiseGain * (1 - meanSquare));
        }
    }
    return total;
}

void Likelihood::fisherRoot(const Eigen::Ref<const MatrixF>& outputs, Index part, Network::Rows root,
                            const Eigen::Ref<const MatrixF>& y) const {
    if (kind == Kind::Categorical) {
        // diag(p) − p pᵀ = Σ pₖ (eₖ − p)(eₖ − p)ᵀ
        softmax(outputs, MatrixF(), root);
        const VectorF size = root.col(part).cwiseSqrt();
        root.col(part).array() -= 1;
        root.array().colwise() *= size.array();
        return;
    }
    root.setZero();
    if (family) {
        for (Index row = 0; row < outputs.rows(); ++row) {
            const auto [sd, share] = rowNoise(*this, outputs, y, row);
            const double information = family->information(outputs(row, 0), sd);
            // About ln sd, both the Gaussian and Student's t carry (3 sd² I − 1), where I is that about the centre.
            root(row, part) = static_cast<float>(
                part == 0 ? std::sqrt(information) : noiseGain * share * std::sqrt(3 * square(sd) * information - 1));
        }
    } else if (part < targets) {
        root.col(part) = noiseVariances(outputs, part).array().rsqrt();
    } else {
        root.col(part).setConstant(std::sqrt(2.0F) * noiseGain);
    }
}

VectorF Likelihood::noiseVariances(const Eigen::Ref<const MatrixF>& outputs, Index target) const {
    const auto base = static_cast<float>(square(noiseSd));
    if (!learnsNoise()) {
        return VectorF::Constant(outputs.rows(), base);
    }
    return base * (2 * noiseGain * outputs.col(targets + target).array()).exp();
}

}  // namespace credence
