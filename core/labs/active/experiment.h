#pragma once

#include "active_lab.h"
#include "core/kit/encoding.h"

namespace credence::labs::active {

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
class Experiment {
public:
    /// By hand, it takes the data's rows in `chosen`.
    Experiment(const Scene& scene, int repeat, Strategy strategy, Numbers chosen = {});

    struct State {
        Model model;         ///< In the data's units.
        Vector acquisition;  ///< At each candidate; the epistemic spread if the strategy has none.
        std::optional<Index> next;
        double rmse;
        std::vector<std::string> notices;
    };

    const Pool& pool() const { return pool_; }
    /// After so many choices, or after the last that can be made.
    const State& after(int choices);
    /// The candidates known by then, those of the start first.
    std::span<const std::size_t> measured(int choices) const;
    std::size_t startCount() const { return startCount_; }
    /// The test error before any choice and after each.
    Numbers errors(int choices);
    /// Of the fits so far.
    std::vector<std::string> notices() const;

private:
    State refit(ModelSettings& settings) const;
    std::optional<Index> choose(const Vector& acquisition) const;

    Pool pool_;
    Strategy strategy_;
    Numbers chosen_;
    const Method* method_;
    std::size_t startCount_;
    ModelSettings settings_;  // as the last fit tuned them
    Rows measured_;
    std::deque<State> states_;
};

/// Throws InputError if the experiments, which keep every fit, would pass the limit of a fit.
void checkExperiments(const Scene& scene);

/// The fit after the scene's number of choices: a curve for one numeric input, and otherwise predicted against true.
Panel fitPanel(const Scene& scene, Experiment& experiment);
/// What each candidate is worth, with the next choice ringed.
Panel acquisitionPanel(const Scene& scene, Experiment& experiment);
/// A click on either measures the nearest open candidate, after the choices so far.
Parameters chooseByHand(const Scene& scene, const DragHandle& drag);

}  // namespace credence::labs::active
