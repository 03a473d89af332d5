#pragma once

#include <functional>
#include <memory>

#include "core/models/classes/classifier.h"
#include "core/models/predictive.h"

namespace credence {

/// Standardised rows to learn from.
struct Examples {
    Inputs x;
    Vector y;           ///< A standardised target, or a class from 0.
    Index classes = 0;  ///< 0 for regression.

    Index size() const { return y.size(); }
    Examples select(const std::vector<std::size_t>& rows) const { return {x(rows, Eigen::all), y(rows), classes}; }
    /// At most `count` rows, picked at random but always the same.
    Examples sampled(Index count) const;
};

/// One of the two is filled in.
struct Forecast {
    Marginals values;
    ClassForecast classes;

    bool isOfClasses() const { return classes.probabilities.cols() > 0; }
    /// Entropies for classes, and standard deviations for values.
    Vector total() const { return isOfClasses() ? classes.total : values.totalSd(); }
    Vector epistemic() const { return isOfClasses() ? classes.epistemic() : values.epistemicSd(); }
    /// Of each row's target. Values get a Gaussian of the total spread, and a probability counts as at least 10⁻¹².
    Vector logLikelihoods(const Vector& y) const;
};

/// A fitted model. Threads may share it.
using TableModel = std::function<Forecast(const Inputs&)>;

TableModel tableModel(std::shared_ptr<const Classifier> classifier);
TableModel tableModel(std::shared_ptr<const Predictive> predictive);

}  // namespace credence
