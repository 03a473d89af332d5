#include "core/inference/latent/latent_vi.h"
#include "core/models/sampled.h"
#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

// Under a stated prior N(m, L Lᵀ) the problem's unknowns are u, with w = m + L u, so that they are independent and
// centred on 0. Without a covariance, L is the identity.
Matrix weightsFrom(const StatedPrior& prior, const Matrix& unknowns) {
    return (prior.hasCovariance() ? product(prior.lower, unknowns) : unknowns).colwise() +
           prior.meanOf(unknowns.rows());
}

WeightBelief weightsFrom(const StatedPrior& prior, const WeightBelief& unknowns) {
    return {weightsFrom(prior, Matrix(unknowns.mean)),
            prior.hasCovariance() ? product(prior.lower, unknowns.root) : unknowns.root};
}

LatentProblem linearProblemOf(const Scene& scene, const LinearSpace& space) {
    LatentProblem problem = latentProblemOf(scene, scene[param::noiseSd], space.target);
    problem.design = space.features(seenInputs(scene));
    if (!std::isfinite(problem.design.squaredNorm())) {
        throw NumericalError("The basis functions overflow: lower size, or turn standardize on.");
    }
    problem.prior = &weightPriorOf(scene);
    problem.priorScale = scene[own::priorSd];
    if (space.prior.mean.size() > 0) {
        problem.rowOffsets = problem.design * space.prior.mean;
    }
    if (space.prior.hasCovariance()) {
        problem.design = product(problem.design, space.prior.lower);
        problem.priorScale = 1;
    }
    return problem;
}

double logJacobianOf(const Scene& scene, const LinearSpace& space) {
    return -scene[param::seen] * std::log(space.target.scale);
}

std::shared_ptr<const LatentModel> latentModelOf(const Scene& scene, const LinearSpace& space) {
    auto model = std::make_shared<LatentModel>(LatentModel{linearProblemOf(scene, space)});
    model->logJacobian = logJacobianOf(scene, space);
    model->predictive = [scene, space, family = model->problem.family](const WeightBelief& gaussian,
                                                                       const Matrix& draws) {
        std::shared_ptr<const Predictive> f = std::make_shared<LinearPredictive>(
            space, draws.size() > 0 ? WeightBelief::exactly(0 * gaussian.mean) : weightsFrom(space.prior, gaussian),
            scene[param::noiseSd]);
        if (draws.size() > 0) {
            f = std::make_shared<Sampled>(
                f, [space](const Inputs& at) -> Matrix { return space.target.scale * space.features(at); },
                weightsFrom(space.prior, draws));
        }
        return observed(scene, f, draws.size() > 0, family);
    };
    return model;
}

class LatentLinearRun final : public Run {
public:
    LatentLinearRun(const Scene& scene, const LatentLinearRun* previous)
        : space_(linearSpaceOf(scene)),
          estimator_(scene[own::estimator]),
          latent_(latentModelOf(scene, space_)),
          evidence_(previous != nullptr ? previous->evidence_ : EvidenceGrid{}) {
        if (wants(scene, Estimator::Mle)) {
            maximiseLikelihood();
        }
        if (estimator_ == Estimator::Bayes) {
            inferences_.emplace(scene, latent_);
            alarm_ = selfCheck(scene, *latent_, seenInputs(scene));
        } else {
            point_ = pointModel(estimator_);
        }
    }

    Stage stage(const Scene& scene) const override {
        if (inferences_ && !inferences_->done()) {
            return Stage::Fitting;
        }
        return shows(scene, panels::evidence) && !evidence_.finished(scene, scaleParameters(scene)) ? Stage::Filling
                                                                                                    : Stage::Done;
    }

    void step(const Scene& scene) override {
        stage(scene) == Stage::Fitting ? inferences_->advance()
                                       : evidence_.advance(scene, scaleParameters(scene), latentEvidence);
    }

    Report present(const Scene& scene) const override {
        const Role role = estimator_ == Estimator::Mle ? Role::Likelihood : beliefRole(scene);
        const LatentWeights weights{*latent_, inferences_ ? &*inferences_ : nullptr, mle_};
        const bool isCentred = space_.prior.isEmpty();
        const auto noMap = [](const PanelSpec& spec) {
            return notePanel(spec, "With your own prior, for Gaussian noise");
        };
        Report report{.metrics = inferences_ ? inferences_->metrics() : std::vector<Metric>{}};
        addPanel(report, scene, predictionSpec, [&] { return mainPanel(scene, role); });
        addPanel(report, scene, panels::weights, [&] {
            return isCentred ? weightPanel(scene, weights) : statedPriorPanel(scene, space_.prior, belief());
        });
        addPanel(report, scene, panels::basis, [&] { return basisPanel(scene, space_, belief().mean, role); });
        addPanel(report, scene, sliceSpec, [&] { return slicePanel(scene, model(), role); });
        addPanel(report, scene, panels::likelihood,
                 [&] { return isCentred ? likelihoodMap(scene, weights) : noMap(panels::likelihood); });
        addPanel(report, scene, panels::posterior,
                 [&] { return isCentred ? posteriorMap(scene, weights) : noMap(panels::posterior); });
        addPanel(report, scene, panels::evidence, [&] {
            Panel panel = evidence_.panel(scene, scaleParameters(scene), panels::evidence);
            panel.readout = evidenceWords(latent_->problem);
            return panel;
        });
        if (latent_->problem.prior->hasCorner && isCentred) {
            report.metrics.push_back({"Zeros in the MAP",
                                      static_cast<double>((latent_->mode.gaussian.mean.array() == 0).count()),
                                      "How many of the most probable weights are exactly 0.", 0});
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        const WeightBelief weights = belief();
        return concatenated(predictionResults(scene, model(), at),
                            {{"weights", toNumbers(weights.mean)}, {"weight_covariance", toRows(weights.covariance())}},
                            inferences_ ? inferences_->results()
                                        : Results{{"log_evidence", latent_->mode.logEvidence + latent_->logJacobian}});
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> all = inferences_ ? inferences_->notices() : std::vector<std::string>{};
        if (estimator_ == Estimator::Map) {
            all = LatentFitting(latent_).findings().notices;
        }
        if (alarm_) {
            all.push_back(*alarm_);
        }
        if (mleIsLoose_) {
            all.emplace_back(
                "The likelihood alone has no single finite peak here, so the MLE is the MAP under a prior 1,000 times "
                "as wide.");
        }
        return all;
    }

private:
    void maximiseLikelihood() {
        LatentProblem flat = latent_->problem;
        flat.prior = &gaussianPrior();
        flat.priorScale *= 1e3;
        const LatentMode wide(flat);
        mleIsLoose_ = !wide.converged || wide.gaussian.root.rowwise().norm().maxCoeff() > 0.02 * flat.priorScale;
        flat.priorScale *= 1e4;
        mle_ = (mleIsLoose_ ? wide : LatentMode(flat)).gaussian.mean;
    }

    const Vector& weightsBy(Estimator estimator) const {
        return estimator == Estimator::Mle ? mle_ : latent_->mode.gaussian.mean;
    }
    std::shared_ptr<const Predictive> pointModel(Estimator estimator) const {
        return latent_->predictive(WeightBelief::exactly(weightsBy(estimator)), {});
    }
    WeightBelief belief() const {
        return weightsFrom(space_.prior,
                           inferences_ ? inferences_->belief().gaussian : WeightBelief::exactly(weightsBy(estimator_)));
    }
    const Predictive& model() const { return inferences_ ? inferences_->model() : *point_; }

    std::shared_ptr<const Predictive> priorModel(const Scene& scene) const {
        const LatentProblem& problem = latent_->problem;
        const Index size = problem.weights();
        Matrix draws(size, problem.prior->isGaussian ? 0 : 600);
        for (Index draw = 0; draw < draws.cols(); ++draw) {
            RandomStream stream(scene[param::seed], "prior weights", draw);
            for (double& weight : draws.col(draw)) {
                weight = problem.priorScale * problem.prior->draw(stream);
            }
        }
        return latent_->predictive({Vector::Zero(size), problem.priorScale * Matrix::Identity(size, size)}, draws);
    }

    Panel mainPanel(const Scene& scene, Role role) const {
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        Prediction prediction = inferences_ ? inferences_->prediction(scene)
                                            : Prediction{.model = *point_,
                                                         .role = role,
                                                         .meanLegend = estimator_ == Estimator::Map ? "MAP" : "MLE",
                                                         .hasSpread = false};
        if (prediction.alarm.empty()) {
            prediction.alarm = alarm_.value_or("");
        }
        if (scene[param::showPrior]) {
            prediction.overlays = priorOverlay(scene, *priorModel(scene), grid);
        }
        if (!inferences_ && wants(scene, Estimator::Bayes)) {
            append(prediction.overlays,
                   outlineOf(scene, *latent_->predictive(latent_->mode.gaussian, {}),
                             {"bayes", levelText(scene) + " for " + meanName(scene) + " (Laplace)", Role::Posterior}));
        }
        Panel panel = predictionPanel(scene, std::move(prediction));
        for (const Estimator other : {Estimator::Mle, Estimator::Map}) {
            const bool mle = other == Estimator::Mle;
            if (other != estimator_ && wants(scene, other)) {
                panel.marks.insert(std::ranges::find(panel.marks, Part::Mean, &Mark::part) + 1,
                                   {mle ? "mle" : "map", mle ? "MLE" : "MAP", mle ? Role::Likelihood : Role::Data,
                                    Curve{grid, toNumbers(pointModel(other)->mean(toVector(grid))),
                                          mle ? Stroke::Bold : Stroke::Dotted}});
            }
        }
        return panel;
    }

    LinearSpace space_;
    Estimator estimator_;
    std::shared_ptr<const LatentModel> latent_;
    std::optional<Inferences> inferences_;
    std::optional<std::string> alarm_;
    std::shared_ptr<const Predictive> point_;
    Vector mle_;  // empty unless it is shown
    bool mleIsLoose_ = false;
    EvidenceGrid evidence_;
};

}  // namespace

std::unique_ptr<Run> startLatentLinear(const Scene& scene, const Run* previous) {
    return starts<LatentLinearRun>(scene, previous);
}

double latentEvidence(const Scene& scene) {
    const LinearSpace space = linearSpaceOf(scene);
    return approximateEvidence(linearProblemOf(scene, space)) + logJacobianOf(scene, space);
}

}  // namespace credence::labs::linear
