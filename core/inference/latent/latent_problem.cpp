#include "core/inference/latent/latent_problem.h"

#include "core/base/cancellation.h"

namespace credence {

double LatentProblem::logLikelihood(const Vector& f, Vector& slopes) const {
    slopes.resize(y.size());
    double total = 0;
    for (Index row = 0; row < y.size(); ++row) {
        const LogTerms terms = family->at(y[row], f[row], noiseSds[row]);
        total += terms.value;
        slopes[row] = terms.slope;
    }
    return total;
}

double LatentProblem::logDensity(const Vector& w, Vector& gradient) const {
    Vector slopes;
    double total = logLikelihood(latent(w), slopes);
    gradient.noalias() = design.transpose() * slopes;
    for (Index j = 0; j < w.size(); ++j) {
        const LogTerms terms = prior->smooth(w[j], priorScale);
        total += terms.value;
        gradient[j] += terms.slope;
    }
    return total;
}

double LatentProblem::logConstant() const {
    double total = -static_cast<double>(weights()) * std::log(priorScale);
    for (Index row = 0; row < y.size(); ++row) {
        total += family->constant(y[row], noiseSds[row]);
    }
    return total;
}

Matrix LatentProblem::likelihoodCurvature(const Vector& w, bool steady) const {
    throwIfCancelled();
    Vector each = latent(w);
    for (Index row = 0; row < y.size(); ++row) {
        each[row] = steady ? family->weight(y[row], each[row], noiseSds[row])
                           : family->at(y[row], each[row], noiseSds[row]).curvature;
    }
    return weightedGram(each);
}

Matrix LatentProblem::curvature(const Vector& w, bool steady) const {
    Matrix total = likelihoodCurvature(w, steady);
    for (Index j = 0; j < w.size(); ++j) {
        if (prior->hasCorner) {
            total(j, j) += 1 / square(priorScale);
        } else {
            total(j, j) += steady ? prior->weight(w[j], priorScale) : prior->smooth(w[j], priorScale).curvature;
        }
    }
    return total;
}

}  // namespace credence
