#pragma once

#include <deque>

#include "core/inference/tables/relevance_gp.h"
#include "core/labs/lab.h"
#include "core/labs/tables/encoding.h"

namespace credence {

/// Candidates that could be measured, and held-out cases to judge the model on. Their inputs are all known, so all the
/// candidates set the scaling of inputs; targets stay in the data's units.
struct Pool {
    /// A table gives a fifth of its rows to the test, anew for each repeat. Synthetic data are tested on the truth.
    Pool(const Scene& scene, int repeat);

    Rows rows;  ///< The candidates in random order, so that the first few make a fair start.
    Encoding encoding;
    Examples candidates;
    Examples test;
};

/// Measures candidates one at a time, and refits after each.
class Campaign {
public:
    /// `strategy` is epistemic, total, random or hand; the last takes the data's rows in `chosen`.
    Campaign(const Scene& scene, int repeat, std::string strategy, Numbers chosen = {});

    struct State {
        TableModel model;    ///< In the data's units.
        Vector acquisition;  ///< At each candidate; the epistemic spread if the strategy has none.
        std::optional<Index> next;
        double rmse;
    };

    const Pool& pool() const { return pool_; }
    /// After so many choices, or after the last that can be made.
    const State& after(int choices);
    /// The candidates known by then, those of the start first.
    std::span<const std::size_t> measured(int choices) const;
    std::size_t startCount() const { return startCount_; }
    /// The test error before any choice and after each.
    Numbers errors(int choices);

private:
    State refit(RelevanceGp& gp) const;
    std::optional<Index> choose(const Vector& acquisition) const;

    Pool pool_;
    std::string strategy_;
    Numbers chosen_;
    bool usesGp_;
    std::uint64_t seed_;
    std::size_t startCount_;
    RelevanceGp gp_;
    Rows measured_;
    std::deque<State> states_;
};

}  // namespace credence
