#include "core/inference/multilevel/multilevel_fit.h"

#include "core/base/cancellation.h"

namespace credence {
namespace {

constexpr Index finalGaussianDraws = 2000;
constexpr Index standInDraws = 400;

/// Of one gradient, roughly, in multiplications.
Index costOf(const MultilevelModel& model) {
    return 1000 + model.fitted->x.size() + model.fitted->y.size() * (10 + 10 * std::ssize(model.layout.groups));
}

}  // namespace

MultilevelFit::MultilevelFit(std::shared_ptr<const MultilevelMode> mode, Plan plan)
    : mode_(std::move(mode)),
      plan_(plan),
      target_(mode_->whitened(mode_->density)),
      gaussian_(mode_->density.model.layout.size, mode_->density.model.layout.globals, plan.seed),
      done_(plan.inference == Inference::Laplace) {
    const ParameterLayout& layout = mode_->density.model.layout;
    drawFromGaussian(done_ ? finalGaussianDraws : standInDraws);
    if (plan.inference == Inference::Laplace) {
        Vector unused;
        const double logPeak = target_(Vector::Zero(layout.size), unused);
        findings_ = laplaceFindings(
            logPeak + mode_->logDeterminant() + 0.5 * logTwoPi * static_cast<double>(layout.size), mode_->converged);
        return;
    }
    if (plan.inference == Inference::Vi) {
        noteProgress();
        return;
    }
    const bool isNearlyGaussian = mode_->density.model.hasGaussianPriors() && layout.groups.empty();
    chains_.emplace(chainsFor({plan.form, targetAcceptanceFor(isNearlyGaussian)}),
                    RemediedChains::Plan{.samples = plan.samples,
                                         .samplesLonger = plan.samplesLonger,
                                         .otherSettings = layout.groups.empty() ? 1 : 3,
                                         .cost = costOf(mode_->density.model),
                                         .watched = layout.size});
    noteProgress();
}

void MultilevelFit::drawFromGaussian(Index most) {
    const MultilevelModel& model = mode_->density.model;
    const auto parametersAt = mode_->parametersOf(mode_->density);
    Matrix draws = mirroredNormals(
        model.layout.size,
        model.layout.groups.empty() ? most : 2 * std::clamp<Index>(10'000'000 / costOf(model), 100, most / 2),
        plan_.seed, 0);
    for (auto draw : draws.colwise()) {
        throwIfCancelled();
        draw = parametersAt(gaussian_.fromNormals(draw));
    }
    draws_ = std::move(draws);
}

ChainSet MultilevelFit::chainsFor(SamplerChoice choice) const {
    const MultilevelModel& model = mode_->density.model;
    MultilevelDensity form = choice.form == Parameterisation::Adaptive ? mode_->density : MultilevelDensity(model);
    form.leastNoise = mode_->density.leastNoise;
    if (choice.form == Parameterisation::Centred) {
        form.centre(mode_->centre);
    }
    const Matrix normals = mirroredNormals(model.layout.size, posteriorChainCount, plan_.seed, 1);
    std::vector<ChainStart> starts;
    for (const auto& apart : normals.colwise()) {
        ChainStart& start = starts.emplace_back(mode_->whitened(form), apart, mode_->parametersOf(form));
        if (model.prior->rounding > 0) {
            MultilevelDensity rounded = form;
            rounded.roundsPole = true;
            start.tuningTarget = mode_->whitened(rounded);
        }
        start.position = plausibleStart(start.target, Vector::Zero(model.layout.size), apart);
    }
    // Many rows make the posterior nearly Gaussian, and so nearly a standard normal in the adaptive coordinates. Where
    // they reduce to a few, a gradient is cheap, and leapfrog steps cope better with the funnel of a few levels.
    constexpr Index fewestRowsToSplit = 2000;
    if (choice.form == Parameterisation::Adaptive && model.fitted->y.size() >= fewestRowsToSplit) {
        return splitPosteriorChains(starts, plan_.samples, plan_.seed, choice.targetAcceptance);
    }
    return posteriorChains(starts, plan_.samples, plan_.seed, choice.targetAcceptance);
}

void MultilevelFit::improve(const Mixing& mixing) {
    constexpr std::array<SamplerChoice, 3> others{{{Parameterisation::Adaptive, RemediedChains::cautiousAcceptance},
                                                   {Parameterisation::NonCentred, 0.95},
                                                   {Parameterisation::NonCentred, RemediedChains::cautiousAcceptance}}};
    if (plan_.form == Parameterisation::Adaptive &&
        chains_->improve(mixing, [&](int setting) { return chainsFor(others.at(setting)); })) {
        done_ = false;
        noteProgress();
    }
}

void MultilevelFit::noteProgress() {
    findings_ = {.alarm = chains_ ? chains_->waitingWords(laplaceStandIn) : waitingAlarm("Fitting", laplaceStandIn)};
}

void MultilevelFit::advanceChains() {
    if (chains_->advance()) {
        noteProgress();
        return;
    }
    draws_ = chains_->draws();
    findings_ = {.divergences = chains_->chains().divergences()};
    done_ = true;
}

void MultilevelFit::advanceVi() {
    constexpr int stepsAtOnce = 10;
    for (int step = 0; step < stepsAtOnce && !gaussian_.done(); ++step) {
        gaussian_.step(target_);
    }
    if (gaussian_.done()) {
        const double elbo = gaussian_.elbo(target_) + mode_->logDeterminant();
        drawFromGaussian(finalGaussianDraws);
        findings_ = {.elbo = elbo};
        done_ = true;
    }
}

void MultilevelFit::advance() {
    if (chains_) {
        advanceChains();
    } else {
        advanceVi();
    }
}

}  // namespace credence
