#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

/// Whether the estimator is the chosen one or an overlay.
bool wants(const Scene& scene, Estimator estimator) {
    const Param<bool>& overlay = estimator == Estimator::Mle   ? own::showMle
                                 : estimator == Estimator::Map ? own::showMap
                                                               : own::showBayes;
    return scene[own::estimator] == estimator || scene[overlay];
}

class LinearRun final : public Run {
public:
    explicit LinearRun(const Scene& scene)
        : space_(linearSpaceOf(scene)),
          estimator_(scene[own::estimator]),
          noiseSd_(scene[param::noiseSd]),
          data_(linearDataOf(scene, scene[param::seen])),
          posterior_(data_, scene[own::priorSd], noiseSd_),
          leastSquares_(wants(scene, Estimator::Mle) ? data_.leastSquares() : LeastSquaresSolution{}),
          model_(predictive(weightsBy(estimator_))),
          error_(trainingError(seenTargets(scene) - model_.mean(seenInputs(scene)))) {}

    Report present(const Scene& scene) const override {
        const Role role = estimator_ == Estimator::Mle ? Role::Likelihood : beliefRole(scene);
        const bool update = showsUpdate(scene, static_cast<double>(scene.data->size()));
        const auto after = [&](Index rows) {
            return LinearPosterior(linearDataOf(scene, rows), scene[own::priorSd], noiseSd_).weights;
        };
        const WeightBelief prior = after(0);
        const WeightBelief previous = scene[param::seen] > 0 ? after(scene[param::seen] - 1) : prior;

        Report report;
        addPanel(report, scene, predictionSpec,
                 [&] { return mainPanel(scene, role, prior, update ? &previous : nullptr); });
        const WeightSpace weights{.space = space_,
                                  .previous = previous,
                                  .posterior = posterior_.weights,
                                  .update = update,
                                  .showsMap = wants(scene, Estimator::Map),
                                  .showsDraws = estimator_ == Estimator::Bayes,
                                  .mle = leastSquares_.solution};
        addPanel(report, scene, panels::weights, [&] { return weightPanel(scene, weights); });
        addPanel(report, scene, panels::basis, [&] { return basisPanel(scene, role); });
        addPanel(report, scene, sliceSpec, [&] { return slicePanel(scene, model_, role); });
        addPanel(report, scene, panels::likelihood, [&] { return likelihoodMap(scene, weights); });
        addPanel(report, scene, panels::posterior, [&] { return posteriorMap(scene, weights); });
        if (estimator_ != Estimator::Mle) {
            report.metrics.push_back(
                {"Log evidence", posterior_.logEvidence, "ln p(y | X), averaged over the prior on the weights.", 2});
        }
        if (estimator_ == Estimator::Map) {
            report.metrics.push_back({"Ridge λ", square(noiseSd_ / scene[own::priorSd]),
                                      "The MAP is ridge regression with λ = (noise / prior)²."});
        }
        if (error_) {
            report.metrics.push_back(*error_);
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Results results = predictionResults(scene, model_, at);
        results.emplace_back("weights", toNumbers(model_.weights().mean));
        results.emplace_back("weight_covariance", toRows(model_.weights().covariance()));
        results.emplace_back("log_evidence", posterior_.logEvidence);
        return results;
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> notices;
        if (leastSquares_.solution.size() > 0 && leastSquares_.rank < data_.weights()) {
            notices.push_back(fmt::format(
                "The data determine only {} of the {} weights, so least squares gives the solution of smallest norm.",
                leastSquares_.rank, data_.weights()));
        }
        if (posterior_.lostToRounding) {
            notices.emplace_back(LinearPosterior::roundingNotice);
        }
        return notices;
    }

private:
    WeightBelief weightsBy(Estimator estimator) const {
        if (estimator == Estimator::Bayes) {
            return posterior_.weights;
        }
        return WeightBelief::exactly(estimator == Estimator::Map ? posterior_.weights.mean : leastSquares_.solution);
    }

    LinearPredictive predictive(WeightBelief weights) const { return {space_, std::move(weights), noiseSd_}; }

    Panel mainPanel(const Scene& scene, Role role, const WeightBelief& prior, const WeightBelief* previous) const {
        const bool bayes = estimator_ == Estimator::Bayes;
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        Prediction prediction{.model = model_,
                              .role = role,
                              .meanLegend = bayes                          ? "Mean"
                                            : estimator_ == Estimator::Map ? "MAP"
                                                                           : "Least squares",
                              .hasSpread = bayes};
        if (bayes) {
            prediction.draws = Draws(model_, scene, grid);
        }
        std::vector<Mark>& overlays = prediction.overlays = priorOverlay(scene, predictive(prior), grid);
        if (previous != nullptr && bayes) {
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

    Panel basisPanel(const Scene& scene, Role role) const {
        const bool weighted = scene[own::weightedBasis];
        const Axis x = panels::basis.zoomedX(scene, inputAxis(scene));
        const Numbers grid = evenGrid(x.range, 161);
        Matrix values = space_.features(toVector(grid));
        Interval range = space_.basis.kind == Basis::Kind::Polynomial || space_.basis.kind == Basis::Kind::Fourier
                             ? Interval{-1.5, 1.5}
                             : Interval{-0.1, 1.2};
        if (weighted) {
            values = values * model_.weights().mean.asDiagonal();
            const Interval shown = targetAxis(scene).range;
            range = around(0, 0.8 * std::max(std::abs(space_.target.standardised(shown.low)),
                                             std::abs(space_.target.standardised(shown.high))))
                        .rounded();
        }
        Panel panel = panels::basis.framed(scene, {.title = weighted ? "Weighted basis" : "Basis functions",
                                                   .x = x,
                                                   .y = {weighted ? "w φ(x)" : "φ(x)", range}});
        const Index stride = (values.cols() + 49) / 50;
        for (Index j = 0; j < values.cols(); j += stride) {
            panel.add({"basis", "", Role::Guide, Curve{grid, toNumbers(values.col(j)), Stroke::Faint}});
        }
        if (stride > 1) {
            panel.readout = fmt::format("1 in {} shown", stride);
        }
        const auto [a, b] = chosenWeights(scene);
        for (const Index j : std::set<Index, std::greater<>>{a, b}) {
            panel.add({"chosen_" + std::to_string(j), "φ" + subscript(static_cast<int>(j)), Role::Data,
                       Curve{grid, toNumbers(values.col(j)), j == a ? Stroke::Thin : Stroke::Dashed}});
        }
        if (weighted) {
            panel.add({"sum", "Sum", role, Curve{grid, toNumbers(values.rowwise().sum())}});
        }
        return panel;
    }

    LinearSpace space_;
    Estimator estimator_;
    double noiseSd_;
    LinearData data_;
    LinearPosterior posterior_;
    LeastSquaresSolution leastSquares_;  // empty unless it is shown
    LinearPredictive model_;
    std::optional<Metric> error_;
};

}  // namespace

LinearSpace linearSpaceOf(const Scene& scene) {
    const Units units = unitsOf(scene);
    return {.basis = {.kind = scene[own::basis],
                      .size = scene[own::size],
                      .centres = {scene[own::centresFrom], scene[own::centresTo]},
                      .width = scene[own::width],
                      .period = scene[own::period]},
            .input = units.inputs[0],
            .target = units.target};
}

LinearData linearDataOf(const Scene& scene, Index rows) {
    return {linearSpaceOf(scene), toVector(std::span(scene.data->x()).first(rows)),
            toVector(std::span(scene.data->y()).first(rows))};
}

std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) {
    return std::make_unique<LinearRun>(scene);
}

}  // namespace credence::labs::linear
