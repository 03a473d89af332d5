#pragma once

#include "core/inference/sampling/remedied_chains.h"
#include "core/inference/stochastic_vi.h"
#include "core/inference/written/posterior_grid.h"

namespace credence {

enum class WrittenInference { Grid, Laplace, Vi, Hmc };

/// One way of inference on a written model. Until it is done, its draws are those of Laplace's approximation.
class WrittenFit final : public Fitting {
public:
    struct Plan {
        WrittenInference inference = WrittenInference::Hmc;
        int samples = 1000;  ///< For each of four chains.
        std::uint64_t seed = 0;
        bool samplesLonger = false;
    };

    WrittenFit(std::shared_ptr<const WrittenModel> model, Plan plan);

    bool done() const override { return done_; }
    void advance() override;
    /// They do not judge finished chains.
    const Findings& findings() const override { return findings_; }
    /// Rises whenever the draws change.
    int revision() const override { return revision_; }
    /// Takes the diagnostics of the finished chains. If it starts a remedy, it is no longer done.
    void improve(const Mixing& mixing);

    /// Samples of the model, of equal weight, one in each column. NUTS's are chain after chain.
    const Matrix& draws() const { return draws_; }
    /// Each is null unless that method has finished.
    const ChainSet* chains() const { return done_ && chains_ ? &chains_->chains() : nullptr; }
    const PosteriorGrid* grid() const { return done_ && grid_ ? &*grid_ : nullptr; }

private:
    ChainSet chainsFor(double targetAcceptance) const;
    void drawFromGaussian(Index count);
    void finishWith(Findings found);
    std::string standIn() const;

    std::shared_ptr<const WrittenModes> modes_;
    Plan plan_;
    LogDensity target_;
    StochasticVi gaussian_;  // until it takes a step, it is Laplace's approximation
    std::optional<PosteriorGrid> grid_;
    std::optional<RemediedChains> chains_;
    Matrix draws_;
    Findings findings_;
    int revision_ = 0;
    bool done_ = false;
};

}  // namespace credence
