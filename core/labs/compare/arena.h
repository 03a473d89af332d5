#pragma once

#include "core/labs/compare/entrant.h"

namespace credence {

/// The chosen entrants side by side on the scene's data, and their scores.
class Arena {
public:
    /// Synthetic data are scored on fresh points. Of real data, every fifth seen row is held out for that.
    explicit Arena(const Scene& scene);

    bool done() const { return std::ranges::all_of(entrants_, &Entrant::done); }
    void tick();
    int ticksDone() const { return done() ? LiveNetwork::ticks : std::min(ticks_, LiveNetwork::ticks - 1); }

    std::vector<Panel> fitPanels(const Scene& scene) const;
    Panel scorePanel() const;
    Results results() const;
    std::vector<std::string> notices() const;

private:
    /// An entrant's predictions at the test points and across the frame, kept until it moves on.
    struct Scored {
        Marginals test;
        Marginals frame;
    };

    const Scored& scored(std::size_t entrant) const;
    const Marginals& plotted(std::size_t entrant, const Numbers& grid) const;
    double logLikelihood(std::size_t entrant) const;
    double coverage(std::size_t entrant) const;
    std::optional<double> distanceFromHmc(std::size_t entrant) const;

    Vector frame_;
    Vector testX_;
    Vector testY_;
    bool heldOut_;
    std::vector<Entrant> entrants_;
    std::size_t next_ = 0;  // the entrant at which an interrupted tick resumes
    int ticks_ = 0;
    mutable std::map<std::size_t, Scored> scored_;
    mutable std::map<std::size_t, std::pair<Numbers, Marginals>> plotted_;
};

}  // namespace credence
