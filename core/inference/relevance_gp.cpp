#include "core/inference/relevance_gp.h"

#include "core/math/distributions.h"
#include "core/math/maximise.h"
#include "core/models/classes/gp_classifier.h"

namespace credence {
namespace {

constexpr double logScaleSpread = 1.5;

Kernel unitRbf(double signalSd) {
    static const KernelExpression rbf = KernelExpression::parse("rbf");
    return {rbf, {signalSd, 1}};
}

Inputs inLengthScales(const Inputs& x, const Vector& logScales) {
    return x * (-logScales.tail(x.cols())).array().exp().matrix().asDiagonal();
}

}  // namespace

RelevanceGp::RelevanceGp(Index inputs, const Vector& logScales)
    : centre_(Vector::Constant(inputs + 2, std::log(0.8 * std::sqrt(static_cast<double>(inputs))))) {
    centre_.head(2) << std::log(1.5), std::log(0.3);
    logScales_ = logScales.size() > 0 ? logScales : centre_;
}

double RelevanceGp::objective(const Examples& examples, const Vector& logScales, Vector& gradient) const {
    const Inputs z = inLengthScales(examples.x, logScales);
    const Kernel kernel = unitRbf(std::exp(logScales[0]));
    const Matrix covariance = kernel(z);
    const double noise = std::exp(2 * logScales[1]);
    double evidence = 0;
    Matrix sensitivity;  // ∂evidence/∂K
    if (examples.classes > 0) {
        const LaplaceGp model(kernel, z, examples.y, examples.classes);
        evidence = model.logEvidence();
        sensitivity = model.evidenceSensitivity();
    } else {
        Cholesky factor(covariance + noise * Matrix::Identity(z.rows(), z.rows()), std::exp(2 * logScales[0]));
        const Conditioning given(std::move(factor), examples.y);
        evidence = given.evidence.total();
        sensitivity = given.evidenceSensitivity();
    }

    // ∂K/∂ln ℓ = K (zᵢ − zⱼ)², and the square's three terms are each a matrix product.
    const Matrix weighted = sensitivity.cwiseProduct(covariance);
    const Matrix terms = (weighted.rowwise().sum().asDiagonal() * z - product(weighted, z)).cwiseProduct(z);
    gradient.resize(logScales.size());
    gradient << 2 * weighted.sum(), examples.classes > 0 ? 0 : 2 * noise * sensitivity.trace(),
        2 * terms.colwise().sum().transpose();
    gradient -= (logScales - centre_) / square(logScaleSpread);
    return evidence - 0.5 * ((logScales - centre_) / logScaleSpread).squaredNorm();
}

void RelevanceGp::tune(const Examples& examples, int maxEvaluations) {
    const Examples sample = examples.sampled(examples.classes > 3 ? 250 : 400);
    const LogDensity climb = [&](const Vector& point, Vector& gradient) { return objective(sample, point, gradient); };
    logScales_ = maximise(climb, logScales_, {centre_.array() - 6, centre_.array() + 5}, maxEvaluations).best();

    const auto trial = widthTrial(examples.sampled(600));
    if (!trial) {
        return;
    }
    const auto scoreAt = [&, &known = trial->first, &held = trial->second](double logSignal) {
        const LaplaceGp model(unitRbf(std::exp(logSignal)), inLengthScales(known.x, logScales_), known.y,
                              known.classes);
        return Forecast{.classes = model.forecast(inLengthScales(held.x, logScales_))}.logLikelihoods(held.y).sum();
    };
    double best = scoreAt(logScales_[0]);
    for (int halving = 0; halving < 4; ++halving) {
        const double score = scoreAt(logScales_[0] - std::numbers::ln2);
        if (score <= best) {
            break;
        }
        best = score;
        logScales_[0] -= std::numbers::ln2;
    }
}

GpPrior RelevanceGp::prior() const {
    return {unitRbf(std::exp(logScales_[0])), std::exp(logScales_[1])};
}

Units RelevanceGp::lengthScales() const {
    Units units;
    for (const double logScale : logScales_.tail(logScales_.size() - 2)) {
        units.inputs.push_back({.scale = std::exp(logScale)});
    }
    return units;
}

}  // namespace credence
