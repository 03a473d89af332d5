#pragma once

#include "core/inference/tables/table_model.h"

namespace credence {

/// An RBF Gaussian process with a length-scale for each input, for values or classes.
class RelevanceGp {
public:
    /// Starts at the centre of a weak prior on the logarithms of the scales, which keeps a few rows from deciding
    /// that an input is useless or the noise nil.
    explicit RelevanceGp(Index inputs);

    /// ln signal, ln noise, and then the ln length-scales.
    const Vector& logScales() const { return logScales_; }
    /// The log evidence and that prior. Writes its gradient.
    double objective(const Examples& examples, const Vector& logScales, Vector& gradient) const;
    /// Climbs the objective from the present scales, on at most 400 rows.
    void tune(const Examples& examples, int maxEvaluations);

    /// How many rows are fitted exactly. Beyond that, values get inducing points and classes a sample of the rows.
    static Index exactRows(Index classes);
    TableModel fit(const Examples& examples) const;

private:
    Vector centre_;
    Vector logScales_;
};

}  // namespace credence
