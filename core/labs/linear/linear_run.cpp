#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

bool estimatesPriorSd(const Scene& scene) {
    return estimates(scene, own::priorSd.name) && !hasOwnCovariance(scene);
}

/// The logarithms of whichever of the prior's spread and the noise are unlocked.
struct FreeScales {
    explicit FreeScales(const Scene& scene) : given(scene[own::priorSd], scene[param::noiseSd]) {
        for (const Index i : {0, 1}) {
            if (!isLocked(scene, i == 0 ? own::priorSd.name : param::noiseSd.name) &&
                (i == 1 || !hasOwnCovariance(scene))) {
                free.push_back(i);
            }
        }
    }

    Vector2 at(const Vector& point) const {
        Vector2 scales = given;
        scales(free) = point.array().exp();
        return scales;
    }

    HyperModel modelOf(const LinearSpace& space, const LinearData& data) const {
        return {.centre = Vector(given(free)).array().log(),
                .evidence =
                    [scales = *this, data](const Vector& point, Vector& gradient) {
                        const LinearPosterior posterior(data, scales.at(point)[0], scales.at(point)[1]);
                        gradient = posterior.evidenceGradient(scales.free);
                        return posterior.logEvidence;
                    },
                .predictive =
                    [scales = *this, space, data](const Vector& point) {
                        const Vector2 sds = scales.at(point);
                        return std::make_shared<LinearPredictive>(space, LinearPosterior(data, sds[0], sds[1]).weights,
                                                                  sds[1]);
                    }};
    }

    Vector2 given;
    std::vector<Index> free;
};

Parameters modeOf(const Scene& scene, LinearScales mode) {
    Parameters values{param::noiseSd(mode.noiseSd)};
    if (!hasOwnCovariance(scene)) {
        values.insert(own::priorSd(mode.priorSd));
    }
    return values;
}

class LinearRun final : public Run {
public:
    LinearRun(const Scene& scene, const LinearRun* previous)
        : space_(linearSpaceOf(scene)),
          estimator_(scene[own::estimator]),
          data_(linearDataOf(scene, scene[param::seen])),
          scales_(scalesOf(scene, [&] { return allData(scene); })),
          estimates_(estimatesScales(scene) ? Estimates(scene, modeOf(scene, scales_.mode)) : Estimates()),
          noiseSd_(scales_.noiseSd()),
          posterior_(data_, scales_.mode.priorSd, scales_.mode.noiseSd),
          belief_(scales_.members.size() > 1 ? scales_.beliefGiven(data_) : posterior_.weights),
          leastSquares_(wants(scene, Estimator::Mle) ? data_.leastSquares() : LeastSquaresSolution{}),
          model_(predictive(weightsBy(estimator_))),
          error_(trainingError(seenTargets(scene) - model_.mean(seenInputs(scene)))),
          evidence_(previous != nullptr ? previous->evidence_ : EvidenceGrid{}) {
        if (estimator_ == Estimator::Bayes && isAutomatic(scene)) {
            alarm_ = selfCheck(scene, LinearPredictive(space_, posterior_.weights, scales_.mode.noiseSd),
                               rowsToCheck(scene));
        }
        if (averages(scene)) {
            average_.emplace(scene, FreeScales(scene).modelOf(space_, data_),
                             std::make_shared<LinearPredictive>(model_), data_.weights());
        }
    }

    Stage stage(const Scene& scene) const override {
        if (average_ && !average_->done()) {
            return Stage::Fitting;
        }
        return shows(scene, panels::evidence) && !evidence_.finished(scene, scaleParameters(scene)) ? Stage::Filling
                                                                                                    : Stage::Done;
    }

    void step(const Scene& scene) override {
        if (stage(scene) == Stage::Fitting) {
            return average_->advance();
        }
        evidence_.advance(scene, scaleParameters(scene), [this](const Scene& cell) {
            return LinearPosterior(data_, cell[own::priorSd], cell[param::noiseSd]).logEvidence;
        });
    }

    Report present(const Scene& asSet) const override {
        const Scene scene = estimates_.appliedTo(asSet);
        const Role role = estimator_ == Estimator::Mle ? Role::Likelihood : beliefRole(scene);
        const bool update = showsUpdate(scene, static_cast<double>(scene.data->size()));
        const auto after = [&](Index rows) { return scales_.beliefGiven(linearDataOf(scene, rows)); };
        const WeightBelief prior = after(0);
        const WeightBelief previous = scene[param::seen] > 0 ? after(scene[param::seen] - 1) : prior;

        Report report;
        addPanel(report, scene, predictionSpec,
                 [&] { return mainPanel(scene, role, prior, update ? &previous : nullptr); });
        const WeightSpace weights{
            .space = space_,
            .priorSd = scales_.members.size() > 1 ? prior.root.row(0).norm() : scene[own::priorSd],
            .previous = previous,
            .posterior = belief_,
            .update = update,
            .showsMap = wants(scene, Estimator::Map),
            .showsDraws = estimator_ == Estimator::Bayes,
            .mle = leastSquares_.solution};
        addPanel(report, scene, panels::weights, [&] { return weightPanel(scene, weights); });
        addPanel(report, scene, panels::basis, [&] { return basisPanel(scene, space_, model_.weights().mean, role); });
        addPanel(report, scene, sliceSpec, [&] { return slicePanel(scene, shownModel(), role); });
        addPanel(report, scene, panels::likelihood, [&] { return likelihoodMap(scene, weights); });
        addPanel(report, scene, panels::posterior, [&] { return posteriorMap(scene, weights); });
        addPanel(report, scene, panels::evidence, [&] { return evidencePanel(scene); });
        if (average_) {
            report.metrics = average_->metrics();
            return report;
        }
        if (estimator_ != Estimator::Mle) {
            report.metrics.push_back(
                {"Log evidence", posterior_.logEvidence, "ln p(y | X), averaged over the prior on the weights.", 2});
        }
        if (estimator_ == Estimator::Map && !hasOwnCovariance(scene)) {
            report.metrics.push_back({"Ridge λ", square(noiseSd_ / scene[own::priorSd]),
                                      "The MAP is ridge regression with λ = (noise / prior)²."});
        }
        if (error_) {
            report.metrics.push_back(*error_);
        }
        append(report.metrics, estimates_.metrics);
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Results results =
            concatenated(predictionResults(scene, shownModel(), at), average_ ? average_->results() : Results{});
        const WeightBelief weights = average_ ? averagedWeights(scene) : model_.weights();
        results.emplace_back("weights", toNumbers(weights.mean));
        results.emplace_back("weight_covariance", toRows(weights.covariance()));
        results.emplace_back("log_evidence", posterior_.logEvidence);
        if (!average_ && error_) {
            results.emplace_back("training_error", error_->value);
        }
        if (const auto error = average_ ? std::nullopt : testError(scene)) {
            results.emplace_back("test_error", *error);
        }
        return concatenated(results, estimates_.results());
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> notices = average_ ? average_->notices() : std::vector<std::string>{};
        if (leastSquares_.solution.size() > 0 && leastSquares_.rank < data_.weights()) {
            notices.push_back(fmt::format(
                "The data determine only {} of the {} weights, so least squares gives the solution of smallest norm.",
                leastSquares_.rank, data_.weights()));
        }
        if (alarm_) {
            notices.push_back(*alarm_);
        }
        if (posterior_.lostToRounding) {
            notices.emplace_back(LinearPosterior::roundingNotice);
        }
        return notices;
    }

private:
    LinearData allData(const Scene& scene) const {
        return data_.rows == static_cast<double>(scene.data->size()) ? data_
                                                                     : linearDataOf(scene, std::ssize(scene.data->y()));
    }

    const Predictive& shownModel() const { return average_ ? average_->model() : model_; }

    /// On fresh synthetic points. Nothing for other data, or for a formula that is undefined at one of them.
    std::optional<double> testError(const Scene& scene) const {
        const auto generator = generatorOf(scene);
        if (!generator) {
            return std::nullopt;
        }
        try {
            const Dataset fresh = generator->generate(200, maxRows);
            return (model_.mean(toVector(fresh.x())) - toVector(fresh.y())).stableNorm() / std::sqrt(fresh.size());
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    std::vector<Vector2> drawnScales(const Scene& scene) const {
        return transformed(toRows(average_->points().transpose()),
                           [free = FreeScales(scene)](const Numbers& point) { return free.at(toVector(point)); });
    }

    WeightBelief averagedWeights(const Scene& scene) const {
        const std::vector<WeightBelief> members = transformed(drawnScales(scene), [&](const Vector2& scales) {
            return LinearPosterior(data_, scales[0], scales[1]).weights;
        });
        return WeightBelief::mixtureOf(members, Vector::Constant(std::ssize(members), 1.0 / std::ssize(members)));
    }

    Panel evidencePanel(const Scene& scene) const {
        Panel panel = evidence_.panel(scene, scaleParameters(scene), panels::evidence);
        if (average_) {
            Points draws;
            for (const Vector2& scales : drawnScales(scene)) {
                addPoint(draws, scales[0], scales[1]);
            }
            panel.marks.insert(panel.marks.end() - 1, {"draws", "Samples", Role::Approximation, draws});
        }
        return panel;
    }

    WeightBelief weightsBy(Estimator estimator) const {
        if (estimator == Estimator::Bayes) {
            return belief_;
        }
        return WeightBelief::exactly(estimator == Estimator::Map ? posterior_.weights.mean : leastSquares_.solution);
    }

    LinearPredictive predictive(WeightBelief weights) const { return {space_, std::move(weights), noiseSd_}; }

    Panel mainPanel(const Scene& scene, Role role, const WeightBelief& prior, const WeightBelief* previous) const {
        const bool bayes = estimator_ == Estimator::Bayes;
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        const char* pointLegend = estimator_ == Estimator::Map ? "MAP" : "Least squares";
        Prediction prediction =
            average_
                ? average_->prediction(scene)
                : Prediction{
                      .model = model_, .role = role, .meanLegend = bayes ? "Mean" : pointLegend, .hasSpread = bayes};
        if (bayes && !average_) {
            prediction.alarm = alarm_.value_or("");
            prediction.title = estimatesScales(scene) ? Estimates::title : "";
            prediction.draws = Draws(model_, scene, grid);
        }
        std::vector<Mark>& overlays = prediction.overlays = priorOverlay(scene, predictive(prior), grid);
        if (previous != nullptr && bayes && !average_) {
            append(overlays, previousOverlay(scene, predictive(*previous)));
        }
        const auto meanBy = [&](Estimator estimator, Stroke stroke) {
            return Curve{grid, toNumbers(predictive(weightsBy(estimator)).mean(toVector(grid))), stroke};
        };
        if (!bayes && wants(scene, Estimator::Bayes)) {
            append(overlays,
                   outlineOf(scene, predictive(posterior_.weights),
                             {"bayes", levelText(scene) + " for f (Bayes)", Role::Posterior, {}, Part::PosteriorBand}));
        }
        if (estimator_ != Estimator::Mle && wants(scene, Estimator::Mle)) {
            overlays.push_back(
                {"mle", "Least squares", Role::Likelihood, meanBy(Estimator::Mle, Stroke::Bold), Part::LeastSquares});
        }
        Panel panel = predictionPanel(scene, std::move(prediction));
        // The MAP coincides with the posterior mean, so it goes on top of it, in a look of its own.
        if (estimator_ != Estimator::Map && wants(scene, Estimator::Map)) {
            panel.marks.insert(std::ranges::find(panel.marks, Part::Mean, &Mark::part) + 1,
                               {"map", "MAP", bayes ? Role::Data : Role::Posterior,
                                meanBy(Estimator::Map, Stroke::Dotted), Part::MostProbable});
        }
        return panel;
    }

    LinearSpace space_;
    Estimator estimator_;
    LinearData data_;
    LinearEstimate scales_;
    Estimates estimates_;
    double noiseSd_;
    LinearPosterior posterior_;          // at the most probable scales
    WeightBelief belief_;                // averaged over them
    LeastSquaresSolution leastSquares_;  // empty unless it is shown
    LinearPredictive model_;
    std::optional<Metric> error_;
    std::optional<std::string> alarm_;
    std::optional<Inferences> average_;
    EvidenceGrid evidence_;
};

}  // namespace

bool wants(const Scene& scene, Estimator estimator) {
    const Param<bool>& withPrior = estimator == Estimator::Map ? own::showMap : own::showBayes;
    const Param<bool>& overlay = estimator == Estimator::Mle ? own::showMle : withPrior;
    return scene[own::estimator] == estimator || scene[overlay];
}

bool isConjugate(const Scene& scene) {
    return familyOf(scene)->isGaussian() && weightPriorOf(scene).isGaussian && !usesErrors(scene);
}

bool estimatesScales(const Scene& scene) {
    return isConjugate(scene) && scene[own::estimator] == Estimator::Bayes &&
           (estimatesPriorSd(scene) || estimates(scene, param::noiseSd.name));
}

LinearEstimate scalesOf(const Scene& scene, const std::function<LinearData()>& all) {
    const LinearScales given{scene[own::priorSd], scene[param::noiseSd]};
    return estimatesScales(scene)
               ? LinearEstimate(all(), given, estimatesPriorSd(scene), estimates(scene, param::noiseSd.name))
               : LinearEstimate(given);
}

LinearSpace linearSpaceOf(const Scene& scene) {
    const Units units = unitsOf(scene);
    const auto [functions, parameters] = typedBasisOf(scene);
    return {.basis = {.kind = scene[own::basis],
                      .size = scene[own::size],
                      .centres = {scene[own::centresFrom], scene[own::centresTo]},
                      .width = scene[own::width],
                      .period = scene[own::period],
                      .typed = functions,
                      .typedValues = transformed(parameters, std::bind_front(typedValueOf, std::cref(scene)))},
            .input = units.inputs[0],
            .target = units.target,
            .prior = statedPriorOf(scene)};
}

LinearData linearDataOf(const Scene& scene, Index rows) {
    return {linearSpaceOf(scene), toVector(std::span(scene.data->x()).first(rows)),
            toVector(std::span(scene.data->y()).first(rows))};
}

std::unique_ptr<Run> start(const Scene& scene, const Run* previous) {
    return isConjugate(scene) ? starts<LinearRun>(scene, previous) : startLatentLinear(scene, previous);
}

}  // namespace credence::labs::linear
