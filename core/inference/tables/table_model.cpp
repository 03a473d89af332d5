#include "core/inference/tables/table_model.h"

#include "core/math/distributions.h"
#include "core/math/statistics.h"

namespace credence {

Examples Examples::sampled(Index count) const {
    return select(sampleRows(size(), count));
}

Vector Forecast::logLikelihoods(const Vector& y) const {
    if (!isOfClasses()) {
        const Eigen::ArrayXd sd = values.totalSd();
        return -0.5 * (((y - values.mean).array() / sd).square() + logTwoPi) - sd.log();
    }
    Vector result(y.size());
    for (Index row = 0; row < y.size(); ++row) {
        result[row] = std::log(std::max(classes.probabilities(row, static_cast<Index>(y[row])), 1e-12));
    }
    return result;
}

TableModel tableModel(std::shared_ptr<const Classifier> classifier) {
    return [model = std::move(classifier)](const Inputs& at) { return Forecast{.classes = model->forecast(at)}; };
}

TableModel tableModel(std::shared_ptr<const Predictive> predictive) {
    return [model = std::move(predictive)](const Inputs& at) { return Forecast{.values = model->marginals(at)}; };
}

}  // namespace credence
