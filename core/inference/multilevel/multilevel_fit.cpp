#include "core/inference/multilevel/multilevel_fit.h"

#include "core/base/cancellation.h"
#include "core/inference/sampling/posterior_chains.h"

namespace credence {
namespace {

constexpr int variationalSteps = 600;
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
      done_(plan.inference == Inference::Laplace) {
    const ParameterLayout& layout = mode_->density.model.layout;
    mean_ = Vector::Zero(layout.size);
    lower_ = Matrix::Identity(layout.globals, layout.globals);
    spreads_ = Vector::Ones(layout.size - layout.globals);
    Vector unused;
    evidence_ = target_(mean_, unused) + mode_->logDeterminant() + 0.5 * logTwoPi * static_cast<double>(layout.size);
    drawFromGaussian(done_ ? 2000 : 400);
    if (plan.inference != Inference::Hmc) {
        return;
    }
    const bool round = mode_->density.model.prior->isGaussian && layout.groups.empty();
    chains_ = chainsFor({plan.form, round ? 0.8 : 0.9});
    if (!layout.groups.empty()) {
        untried_ = {{Parameterisation::NonCentred, cautiousAcceptance}, {Parameterisation::NonCentred, 0.95}};
    }
    untried_.push_back({Parameterisation::Adaptive, cautiousAcceptance});
}

Vector MultilevelFit::fromNormals(const Vector& normals) const {
    Vector z = mean_;
    z.head(lower_.rows()) += lower_ * normals.head(lower_.rows());
    z.tail(spreads_.size()) += spreads_.cwiseProduct(normals.tail(spreads_.size()));
    return z;
}

Matrix MultilevelFit::mirroredNormals(Index count, int round) const {
    RandomStream stream(plan_.seed, "multilevel", round);
    Matrix normals(mean_.size(), count);
    for (Index draw = 0; draw < count; ++draw) {
        normals.col(draw) = draw % 2 == 0 ? Vector(Vector::NullaryExpr(mean_.size(), [&] { return stream.normal(); }))
                                          : Vector(-normals.col(draw - 1));
    }
    return normals;
}

void MultilevelFit::drawFromGaussian(Index most) {
    const MultilevelModel& model = mode_->density.model;
    const auto parametersAt = mode_->parametersOf(mode_->density);
    Matrix draws = mirroredNormals(
        model.layout.groups.empty() ? most : 2 * std::clamp<Index>(10'000'000 / costOf(model), 100, most / 2), 0);
    for (auto draw : draws.colwise()) {
        throwIfCancelled();
        draw = parametersAt(fromNormals(draw));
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
    const Matrix normals = mirroredNormals(4, 1);
    std::vector<ChainStart> starts;
    for (const auto& apart : normals.colwise()) {
        ChainStart& start = starts.emplace_back(mode_->whitened(form), apart, mode_->parametersOf(form));
        if (model.prior->rounding > 0) {
            MultilevelDensity rounded = form;
            rounded.roundsPole = true;
            start.tuningTarget = mode_->whitened(rounded);
        }
        start.position = plausibleStart(start.target, mean_, apart);
    }
    return posteriorChains(starts, plan_.samples, plan_.seed, choice.targetAcceptance);
}

bool MultilevelFit::affords(double multiple) const {
    const double gradients = earlierGradients_ + (1 + multiple) * chains_->gradients();
    return gradients * static_cast<double>(costOf(mode_->density.model)) <= samplingBudget;
}

bool MultilevelFit::tryOtherSettings(const Mixing& mixing) {
    // Chains that avoid divergences by hardly moving are no better, so half the wanted effective size counts as ten.
    const double faults = chains_->divergences() + 10 * std::max(0.0, leastEss / mixing.ess - 1);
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
    const bool hasMixed = mixing.rHat <= mostRHat && mixing.ess >= leastEss;
    if (hasMixed || !plan_.samplesLonger || longer > Index{mostLengthening} * plan_.samples || !affords(1) ||
        static_cast<double>(longer * chains_->size() * mean_.size()) > mostDrawnValues) {
        return false;
    }
    chains_->extendTo(static_cast<int>(longer));
    return true;
}

void MultilevelFit::improve(const Mixing& mixing) {
    if (plan_.form == Parameterisation::Adaptive && (tryOtherSettings(mixing) || sampleLonger(mixing))) {
        done_ = false;
        ++remedies_;
    }
}

/// Along the natural gradient, by an estimate whose noise vanishes where the posterior is Gaussian (Roeder, Wu and
/// Duvenaud, 2017). The globals have a full covariance, and the effects' coordinates are independent.
void MultilevelFit::stepVariational() {
    const Index globals = lower_.rows();
    const Index locals = spreads_.size();
    const Matrix normals = mirroredNormals(8, steps_ + 2);
    Matrix pulls = normals;
    Vector gradient;
    for (Index draw = 0; draw < normals.cols(); ++draw) {
        throwIfCancelled();
        if (std::isfinite(target_(fromNormals(normals.col(draw)), gradient))) {
            pulls.col(draw).head(globals) += lower_.transpose() * gradient.head(globals);
            pulls.col(draw).tail(locals) += spreads_.cwiseProduct(gradient.tail(locals));
        } else {
            pulls.col(draw) *= -5;
        }
    }
    const double rate = 0.1 * std::pow(0.03, 1.0 * steps_ / variationalSteps);
    pulls = rate / static_cast<double>(normals.cols()) * pulls.cwiseMax(-20).cwiseMin(20);
    Matrix change =
        product(pulls.topRows(globals), normals.topRows(globals).transpose()).triangularView<Eigen::Lower>();
    change /= std::max(2.0, change.norm() / 0.3);
    change.diagonal() = change.diagonal().array().exp();
    mean_ = fromNormals(pulls.rowwise().sum());
    lower_ = product(lower_, change);
    spreads_.array() *= (0.5 * pulls.cwiseProduct(normals).bottomRows(locals).rowwise().sum().array()).exp();
    ++steps_;
}

void MultilevelFit::advance() {
    const Index cost = costOf(mode_->density.model);
    if (chains_ && chains_->progress().done < chains_->progress().total) {
        const auto [done, total] = chains_->progress();
        chains_->advanceTo(std::min(total, done + static_cast<int>(std::clamp<Index>(200'000 / cost, 1, 50))));
    } else if (chains_) {
        draws_.resize(mean_.size(), chains_->kept() * chains_->size());
        for (Index parameter = 0; parameter < draws_.rows(); ++parameter) {
            draws_.row(parameter) = chains_->trace(parameter).reshaped();
        }
        done_ = true;
    } else if (steps_ < variationalSteps) {
        do {
            stepVariational();
        } while (steps_ % 10 != 0);
    } else {
        const Matrix normals = mirroredNormals(400, 1);
        double sum = 0;
        Vector unused;
        for (const auto& draw : normals.colwise()) {
            throwIfCancelled();
            sum += target_(fromNormals(draw), unused) +
                   0.5 * (draw.squaredNorm() + logTwoPi * static_cast<double>(draw.size()));
        }
        drawFromGaussian(2000);
        evidence_ =
            sum / 400 + mode_->logDeterminant() + lower_.diagonal().array().log().sum() + spreads_.array().log().sum();
        done_ = true;
    }
}

}  // namespace credence
