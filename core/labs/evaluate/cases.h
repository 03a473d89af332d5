#pragma once

#include "core/kit/encoding.h"
#include "core/kit/kit.h"

namespace credence::labs::evaluate {

/// What a model said of some test rows, in the data's units.
struct Cases {
    Rows rows;
    Numbers target;      ///< A value, or a class from 0.
    Numbers prediction;  ///< Likewise.
    Numbers total;       ///< Standard deviations, or entropies.
    Numbers epistemic;
    Numbers logLikelihood;
    Matrix probabilities;  ///< For classes.
    Numbers low;           ///< For values: the conformal interval.
    Numbers high;
    Numbers setSize;  ///< For classes: of the conformal set.
    Numbers covered;  ///< 1 if the interval or the set holds the target.

    bool areClasses() const { return probabilities.cols() > 0; }
    /// 1 for a right class and 0 for a wrong one, or the squared error.
    Numbers outcomes() const;
    Numbers confidences() const { return toNumbers(probabilities.rowwise().maxCoeff()); }
    /// The mean over the classes that have both kinds of case, each against the rest; nothing if none has.
    std::optional<double> auc() const;
    /// The share of values inside the model's own central interval.
    double coverage(double level) const;

    /// By position among the cases.
    Cases select(const Rows& positions) const;
    void append(const Cases& more);
};

using Scores = std::map<std::string, double>;

/// Under their result names.
Scores scoresOf(const Cases& cases);

}  // namespace credence::labs::evaluate
