#pragma once

#include "core/engine/lab.h"
#include "core/kit/sample_panels.h"
#include "core/math/leave_one_out.h"

namespace credence {

/// How far a sampled posterior can be trusted, and how well it predicts a row that it has not seen.
class Assessment {
public:
    /// Without `chains` the draws are exact, and nothing is judged but the rows.
    Assessment(const std::vector<SampledQuantity>& judged, const ChainSet* chains, Index rows, const Matrix& draws);

    /// Those at which the rows' likelihoods are wanted.
    const Matrix& draws() const { return draws_; }
    Index rowsDone() const { return rowsDone_; }

    bool done() const { return rowsDone_ == densities_.size(); }
    /// Leaves out `count` more rows. `logLikelihoods` gives a column for each of some of them, on any thread. If it is
    /// cancelled, it can be called again.
    void advance(Index count, const std::function<Matrix(Index first, Index length)>& logLikelihoods);
    /// Of each row when it is left out; empty until it is done.
    Vector logDensities() const { return done() ? densities_ : Vector(); }

    /// At the worst parameter. Its effective sample size is the lesser of the bulk's and the tails'.
    Mixing mixing() const {
        return {.rHat = mixing_.rHat,
                .ess = std::min(mixing_.ess, tailEss_),
                .divergentShare = divergences_ / static_cast<double>(samples_ * posteriorChainCount)};
    }
    /// A few words for the plot; empty if the chains converged.
    std::string alarm() const { return samples_ > 0 ? mixing().alarm(limitsForEstimates) : ""; }
    /// Those words, or that they converged.
    std::string verdict() const { return alarm().empty() ? "The chains converged" : alarm(); }
    std::vector<std::string> notices(const std::string& divergenceAdvice) const;
    std::vector<Metric> metrics() const;
    Results results() const;
    /// Of this model less another of the same rows. Both must be done.
    std::vector<Metric> against(const Assessment& other) const;

private:
    double shapeLimit() const { return paretoShapeLimit(draws_.cols()); }
    bool hasRows() const { return done() && rowsDone_ > 0; }
    Index unreliableRows() const { return hasRows() ? (shapes_.array() > shapeLimit()).count() : 0; }

    Mixing mixing_;
    double tailEss_ = HUGE_VAL;
    std::string worst_;  // the name with the highest R-hat
    int divergences_;
    Index samples_;
    Matrix draws_;
    Vector densities_;
    Vector shapes_;
    Index rowsDone_ = 0;
};

/// What Assessment::results() gives.
std::vector<ResultSpec> assessmentResultSpecs();

}  // namespace credence
