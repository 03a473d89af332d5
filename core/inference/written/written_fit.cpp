#include "core/inference/written/written_fit.h"

#include "core/base/cancellation.h"
#include "core/math/distributions.h"

namespace credence {
namespace {

constexpr Index finalWrittenDraws = 4000;
constexpr Index standInWrittenDraws = 1000;

}  // namespace

WrittenFit::WrittenFit(std::shared_ptr<const WrittenModel> model, Plan plan)
    : modes_(std::make_shared<WrittenModes>(std::move(model))),
      plan_(plan),
      target_(modes_->frames.front().whitened(modes_->density())),
      gaussian_(modes_->model->dimension, modes_->model->dimension <= 20 ? modes_->model->dimension : 0, plan.seed) {
    const WrittenModel& written = *modes_->model;
    const ModeFrame& frame = modes_->frames.front();
    findings_ = {.alarm = waitingAlarm("Fitting", standIn())};
    if (plan.inference == WrittenInference::Laplace) {
        drawFromGaussian(finalWrittenDraws);
        finishWith(laplaceFindings(
            frame.logPeak + frame.logDeterminant() + 0.5 * logTwoPi * static_cast<double>(written.dimension), true));
    } else if (plan.inference == WrittenInference::Grid) {
        grid_.emplace(modes_);
        advance();
    } else if (plan.inference == WrittenInference::Hmc) {
        const bool isNearlyGaussian = (modes_->centring.precision.array() == 0).all() && frame.converged;
        chains_.emplace(chainsFor(targetAcceptanceFor(isNearlyGaussian)),
                        RemediedChains::Plan{.samples = plan.samples,
                                             .samplesLonger = plan.samplesLonger,
                                             .otherSettings = 2,
                                             .cost = std::lround(written.cost()) + frame.root.size(),
                                             .watched = written.sampleSize});
    }
    if (!done_) {
        drawFromGaussian(standInWrittenDraws);
    }
}

std::string WrittenFit::standIn() const {
    return modes_->frames.front().root.size() > 0 ? laplaceStandIn : "a rough approximation";
}

void WrittenFit::drawFromGaussian(Index count) {
    const ModeFrame& frame = modes_->frames.front();
    const std::shared_ptr<WrittenPass> pass = modes_->pass();
    const Matrix normals = mirroredNormals(modes_->model->dimension, count, plan_.seed, 0);
    Matrix draws(modes_->model->sampleSize, count);
    Index kept = 0;
    for (const auto& each : normals.colwise()) {
        throwIfCancelled();
        draws.col(kept) = pass->sampleAt(frame(gaussian_.fromNormals(each)));
        kept += draws.col(kept).head(normals.rows()).allFinite() ? 1 : 0;
    }
    if (kept < count / 10) {
        throw NumericalError("The posterior overflows: bring the priors nearer to the data's scale.");
    }
    draws_ = draws.leftCols(kept);
}

ChainSet WrittenFit::chainsFor(double targetAcceptance) const {
    const ModeFrame& frame = modes_->frames.front();
    const Matrix normals = mirroredNormals(frame.centre.size(), posteriorChainCount, plan_.seed, 1);
    std::vector<ChainStart> starts;
    for (const auto& apart : normals.colwise()) {
        const LogDensity target = frame.whitened(modes_->density());
        starts.push_back({target, plausibleStart(target, Vector::Zero(apart.size()), apart),
                          [modes = modes_, pass = modes_->pass()](const Vector& position) {
                              return pass->sampleAt(modes->frames.front()(position));
                          }});
    }
    return posteriorChains(starts, plan_.samples, plan_.seed, targetAcceptance);
}

void WrittenFit::improve(const Mixing& mixing) {
    const auto chainsOfSetting = [&](int setting) {
        return chainsFor(setting == 0 ? 0.95 : RemediedChains::cautiousAcceptance);
    };
    if (chains_->improve(mixing, chainsOfSetting)) {
        done_ = false;
        findings_ = {.alarm = chains_->waitingWords(standIn())};
    }
}

void WrittenFit::finishWith(Findings found) {
    const std::vector<ModeFrame>& frames = modes_->frames;
    if (plan_.inference == WrittenInference::Laplace && !frames.front().converged) {
        found.alarm = "No peak was found";
        found.notices.emplace_back("The posterior has no smooth peak, so Laplace's approximation may be far off.");
    }
    if (frames.size() > 1) {
        found.alarm = grid_ ? "" : "Several modes: some may be missing here";
        found.notices.push_back(fmt::format(
            "The posterior has at least {} modes. {}", frames.size(),
            grid_ ? "The grid covers them, and a mean may lie between them."
                  : "This fit starts at the highest, and may leave out the others. If they only swap the labels of a "
                    "mixture, give its parts priors that tell them apart."));
    }
    if (!modes_->inseparable.empty()) {
        found.notices.push_back(
            fmt::format("The data cannot separate {}. They tell only a combination, and the priors decide the rest.",
                        joined(transformed(modes_->inseparable, inQuotes), " from ")));
    }
    findings_ = std::move(found);
    done_ = true;
    ++revision_;
}

void WrittenFit::advance() {
    if (grid_) {
        grid_->advance();
        if (grid_->done() && !std::isfinite(grid_->logEvidence())) {
            throw NumericalError("The posterior overflows: bring the priors nearer to the data's scale.");
        }
        if (grid_->done()) {
            draws_ = grid_->resampled(finalWrittenDraws);
            finishWith({.logEvidence = grid_->logEvidence()});
        }
    } else if (chains_ && chains_->advance()) {
        findings_ = {.alarm = chains_->waitingWords(standIn())};
    } else if (chains_) {
        draws_ = chains_->draws();
        finishWith({.divergences = chains_->chains().divergences()});
    } else if (!gaussian_.done()) {
        gaussian_.step(target_);
    } else {
        const double elbo = gaussian_.elbo(target_) + modes_->frames.front().logDeterminant();
        if (!std::isfinite(elbo)) {
            throw NumericalError("A Gaussian reaches values at which this model is impossible. Use inference hmc.");
        }
        drawFromGaussian(finalWrittenDraws);
        finishWith({.elbo = elbo});
    }
}

}  // namespace credence
