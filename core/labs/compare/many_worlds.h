#pragma once

#include "core/labs/compare/entrant.h"

namespace credence {

/// Draws a truth and data again and again, and counts how often each entrant's band for f holds the truth.
class ManyWorlds {
public:
    explicit ManyWorlds(const Scene& scene);

    int worldsDone() const { return static_cast<int>(shares_.size()); }
    /// Visits two more worlds.
    void advance(const Scene& scene);

    /// For each entrant, the share of places and worlds so far.
    Numbers coverage() const;
    Panel coveragePanel(const Scene& scene) const;
    /// The latest world, as the last entrant saw it.
    Panel examplePanel(const Scene& scene) const;

private:
    struct Visit {
        Points data;
        Vector truth;
        Marginals fit;
    };

    Visit visit(const Scene& scene, const EntrantKind& kind, int world) const;

    std::vector<EntrantKind> kinds_;
    Units units_;
    Numbers places_;
    std::vector<Numbers> shares_;  // by world, then by entrant
    std::optional<Visit> latest_;
};

}  // namespace credence
