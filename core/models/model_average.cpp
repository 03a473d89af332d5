#include "core/models/model_average.h"

#include "core/base/random.h"

namespace credence {

ModelAverage::ModelAverage(std::vector<std::shared_ptr<const Predictive>> models, const Vector& logEvidences)
    : models_(std::move(models)), probabilities_((logEvidences.array() - logEvidences.maxCoeff()).exp()) {
    probabilities_ = (probabilities_.array() > 1e-16).select(probabilities_ / probabilities_.sum(), 0.0);
}

Vector ModelAverage::mean(const Inputs& at) const {
    Vector total = Vector::Zero(at.rows());
    for (Index i = 0; i < probabilities_.size(); ++i) {
        if (probabilities_[i] > 0) {
            total += probabilities_[i] * models_[i]->mean(at);
        }
    }
    return total;
}

Marginals ModelAverage::marginals(const Inputs& at) const {
    const Vector zero = Vector::Zero(at.rows());
    Marginals total{zero, zero, zero};
    double weight = 0;
    for (Index i = 0; i < probabilities_.size(); ++i) {
        if (!(probabilities_[i] > 0)) {
            continue;
        }
        const Marginals part = models_[i]->marginals(at);
        const double share = probabilities_[i] / (weight += probabilities_[i]);
        const Vector offset = part.mean - total.mean;
        total.mean += share * offset;
        total.variance = (1 - share) * (total.variance + share * offset.cwiseAbs2()) + share * part.variance;
        total.noiseVariance += share * (part.noiseVariance - total.noiseVariance);
    }
    return total;
}

Matrix ModelAverage::draws(const Inputs& at, const DrawSource& source) const {
    Matrix result(at.rows(), source.count);
    std::vector<Matrix> byModel(models_.size());
    for (Index draw = 0; draw < source.count; ++draw) {
        double left = RandomStream(source.seed, "model", draw).uniform();
        Index chosen = 0;
        while (chosen + 1 < probabilities_.size() && (left -= probabilities_[chosen]) >= 0) {
            ++chosen;
        }
        if (byModel[chosen].size() == 0) {
            byModel[chosen] = models_[chosen]->draws(at, source);
        }
        result.col(draw) = byModel[chosen].col(draw);
    }
    return result;
}

}  // namespace credence
