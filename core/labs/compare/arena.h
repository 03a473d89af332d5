#pragma once

#include "core/inference/networks/network_training.h"
#include "core/kit/kit.h"

namespace credence::labs::compare {

/// The chosen methods side by side on the scene's data, and their scores.
class Arena {
public:
    /// Synthetic data are scored on fresh points, in the gap if the scene asks. Of real data, every fifth seen row is
    /// held out for that.
    explicit Arena(const Scene& scene);

    TrainingProgress progress() const {
        return {fits.done() ? NetworkTraining::ticks : std::min(fits.rounds(), NetworkTraining::ticks - 1),
                NetworkTraining::ticks};
    }

    std::vector<Panel> fitPanels(const Scene& scene) const;
    Panel scorePanel() const;
    Panel spreadPanel(const Scene& scene) const;
    Results results() const;
    /// A sentence for each finished method whose band the held-out rows contradict, if the fit is automatic.
    std::vector<std::string> contradictions() const;

    FittingGroup fits;

private:
    /// A method's predictions at the test points and across the frame or the scored gap, kept until it moves on.
    struct Scored {
        Marginals test;
        Marginals frame;
    };

    const Scored& scored(Index method) const;

    double logLikelihood(Index method) const;
    double coverage(Index method) const;
    std::optional<std::string> contradiction(Index method) const;
    std::optional<double> distanceFromHmc(Index method) const;

    std::optional<Interval> gap_;
    Vector frame_;
    Vector testX_;
    Vector testY_;
    bool heldOut_;
    bool checksItself_;
    Methods methods_;
    mutable std::map<Index, Memo<int, Scored>> scored_;
    mutable std::map<Index, Memo<std::pair<int, Numbers>, Marginals>> plotted_;
};

}  // namespace credence::labs::compare
