#pragma once

#include "core/inference/units.h"
#include "core/models/gp.h"

namespace credence {

/// An RBF Gaussian process with a length-scale for each input, for values or classes.
class RelevanceGp {
public:
    /// Without `logScales` it starts at the centre of a weak prior on them, which keeps a few rows from deciding that
    /// an input is useless or the noise nil.
    explicit RelevanceGp(Index inputs, const Vector& logScales = {});

    /// ln signal, ln noise, and then the ln length-scales.
    const Vector& logScales() const { return logScales_; }
    /// The log evidence and that prior. Writes its gradient.
    double objective(const Examples& examples, const Vector& logScales, Vector& gradient) const;
    /// Climbs the objective from the present scales, on at most 400 rows. Then halves the signal for as long
    /// as that helps in a widthTrial().
    void tune(const Examples& examples, int maxEvaluations);

    /// For inputs that are measured in lengthScales().
    GpPrior prior() const;
    Units lengthScales() const;

private:
    Vector centre_;
    Vector logScales_;
};

}  // namespace credence
