#pragma once

#include "core/labs/network/live_network.h"

namespace credence {

/// A model or method in the comparison.
struct EntrantKind {
    std::string name;
    std::string label;
    std::string tick;  ///< Its short name on an axis.
    bool isNetwork = false;
};

/// Least squares, Bayesian linear regression, the GP, and then every network method.
const std::vector<EntrantKind>& entrantKinds();
std::vector<EntrantKind> chosenEntrants(const Scene& scene);

/// One of them, at work on some points.
class Entrant {
public:
    Entrant(const EntrantKind& kind, const Scene& scene, const Units& units, const Vector& x, const Vector& y,
            const TrainingSettings& settings);

    const EntrantKind& kind() const { return kind_; }
    bool done() const { return !network_ || network_->done(); }
    void tick();

    const Predictive& predictive() const {
        return network_ ? static_cast<const Predictive&>(network_->predictive()) : *closedForm_;
    }
    const std::optional<LiveNetwork>& network() const { return network_; }
    /// Spent fitting so far.
    double seconds() const { return seconds_; }

private:
    EntrantKind kind_;
    std::unique_ptr<Predictive> closedForm_;
    std::optional<LiveNetwork> network_;
    double seconds_ = 0;
};

/// A function from the entrant's prior, at `x`. Least squares has none, and borrows Bayesian linear regression's.
Vector priorFunction(const EntrantKind& kind, const Scene& scene, const Units& units, const Vector& x,
                     std::uint64_t seed);

/// A jagged function that none of the priors expects.
Vector foreignFunction(const Units& units, const Vector& x, std::uint64_t seed);

}  // namespace credence
