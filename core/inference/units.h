#pragma once

#include "core/inference/method.h"

namespace credence {

/// From a model's units to the data's. Standardising is a decorator: no model or method knows of it.
struct Units {
    std::vector<Scaling> inputs;  ///< One for each, or none to leave them as they are.
    Scaling target;

    /// By the mean and the spread of each column of `typical`.
    static Units ofInputs(const Inputs& typical);

    Inputs standardised(Inputs x) const;
    Examples standardised(const Examples& examples) const;
    Interval standardised(Interval range, std::size_t input = 0) const;

    Marginals restored(const Marginals& marginals) const;
    /// The model, asked and answering in the data's units. `noiseFactor` multiplies its noise variance.
    Model restored(const Model& model, double noiseFactor = 1) const;
    /// Starts the method on the standardised examples, with `settings` in the model's units.
    std::unique_ptr<PredictiveFitting> start(const Method& method, const Examples& examples,
                                             const ModelSettings& settings) const;
};

}  // namespace credence
