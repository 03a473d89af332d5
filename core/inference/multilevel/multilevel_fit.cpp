#include "core/inference/multilevel/multilevel_fit.h"

#include "core/base/cancellation.h"

namespace credence {
namespace {

constexpr Index finalGaussianDraws = 2000;
constexpr Index standInDraws = 400;
/// In multiplications: about ten seconds of one processor.
constexpr double samplingBudget = 2e10;
constexpr int mostLengthening = 8;
/// A target for the acceptance rate that makes the steps about a third as long as usual.
constexpr double cautiousAcceptance = 0.99;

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
    chains_ = chainsFor({plan.form, targetAcceptanceFor(isNearlyGaussian)});
    noteProgress();
    if (!layout.groups.empty()) {
        untried_ = {{Parameterisation::NonCentred, cautiousAcceptance}, {Parameterisation::NonCentred, 0.95}};
    }
    untried_.push_back({Parameterisation::Adaptive, cautiousAcceptance});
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
    return posteriorChains(starts, plan_.samples, plan_.seed, choice.targetAcceptance);
}

bool MultilevelFit::affords(double multiple) const {
    const double gradients = earlierGradients_ + (1 + multiple) * chains_->gradients();
    return gradients * static_cast<double>(costOf(mode_->density.model)) <= samplingBudget;
}

bool MultilevelFit::tryOtherSettings(const Mixing& mixing) {
    // Chains that avoid divergences by hardly moving are no better, so half the wanted effective size counts as ten.
    const double faults = chains_->divergences() + 10 * std::max(0.0, limitsForEstimates.leastEss / mixing.ess - 1);
    const bool isBest = !best_ || faults < best_->faults;
    const bool isCured = isBest && chains_->divergences() == 0;
    if (!isCured && !untried_.empty() && affords(2)) {
        ChainSet next = chainsFor(untried_.back());
        untried_.pop_back();
        earlierGradients_ += chains_->gradients();
        if (isBest) {
            best_ = FinishedChains{std::move(*chains_), faults};
        }
        chains_ = std::move(next);
        return true;
    }
    untried_.clear();
    if (!isBest) {
        earlierGradients_ += chains_->gradients() - best_->chains.gradients();
        chains_ = std::move(best_->chains);
    }
    best_.reset();
    return !isBest;
}

bool MultilevelFit::sampleLonger(const Mixing& mixing) {
    const Index longer = 2 * chains_->kept();

    if (mixing.hasMixed(limitsForEstimates) || !plan_.samplesLonger ||
        longer > Index{mostLengthening} * plan_.samples || !affords(1) ||
        static_cast<double>(longer * chains_->size() * draws_.rows()) > mostDrawnValues) {
        return false;
    }
    chains_->extendTo(static_cast<int>(longer));
    return true;
}

void MultilevelFit::improve(const Mixing& mixing) {
    if (plan_.form == Parameterisation::Adaptive && (tryOtherSettings(mixing) || sampleLonger(mixing))) {
        done_ = false;
        ++remedies_;
        noteProgress();
    }
}

void MultilevelFit::noteProgress() {
    if (!chains_) {
        findings_ = {.alarm = waitingAlarm("Fitting", laplaceStandIn)};
        return;
    }
    const auto [done, total] = chains_->progress();
    const long long percent = 100LL * done / total;
    findings_ = {.alarm = remedies_ > 0 ? fmt::format("Sampling again, {}%: these samples have not converged", percent)
                                        : waitingAlarm(fmt::format("Sampling, {}%", percent), laplaceStandIn)};
}

void MultilevelFit::advanceChains() {
    if (const auto [done, total] = chains_->progress(); done < total) {
        const Index steps = std::clamp<Index>(200'000 / costOf(mode_->density.model), 1, 50);
        chains_->advanceTo(std::min(total, done + static_cast<int>(steps)));
        noteProgress();
        return;
    }
    draws_.resize(draws_.rows(), chains_->kept() * chains_->size());
    for (Index parameter = 0; parameter < draws_.rows(); ++parameter) {
        draws_.row(parameter) = chains_->trace(parameter).reshaped();
    }
    findings_ = {.divergences = chains_->divergences()};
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
