#include "candidates.h"

#include "core/inference/gp_estimate.h"
#include "core/inference/linear_estimate.h"
#include "occam_lab.h"

namespace credence::labs::occam {
namespace {

/// Sums of squared errors for each model.
struct Tally {
    explicit Tally(std::size_t models) : leastSquares(Vector::Zero(static_cast<Index>(models))), bayes(leastSquares) {}

    void add(const std::vector<Candidate>& fitted, const Vector& x, const Vector& y, bool withBayes) {
        for (Index i = 0; i < leastSquares.size(); ++i) {
            const Candidate& model = fitted[i];
            leastSquares[i] += model.leastSquares ? (model.leastSquares->mean(x) - y).squaredNorm() : NAN;
            if (withBayes) {
                bayes[i] += (model.posterior->mean(x) - y).squaredNorm();
            }
        }
        rows += static_cast<double>(y.size());
    }

    Numbers rootMean(const Vector& sums) const { return toNumbers((sums / rows).cwiseSqrt()); }

    Vector leastSquares;
    Vector bayes;
    double rows = 0;
};

}  // namespace

Parameters suitedParameters(const Scene& scene, const Dataset& data) {
    Parameters values = roughRbfParameters(scene, data);
    values[own::priorSd.name] = values.at(param::signalSd.name);
    return values;
}

ModelSet::ModelSet(const Scene& scene, const Dataset& data)
    : maxDegree_(scene[own::maxDegree]),
      withGps_(scene[own::withGps]),
      input_(unitsOf(scene, data).inputs[0]),
      target_(unitsOf(scene, data).target),
      priorSd_(scene[own::priorSd]),
      noiseSd_(scene[param::noiseSd]),
      signalSd_(scene[param::signalSd]),
      lengthScale_(scene[param::lengthScale]),
      priorFree_(estimates(scene, own::priorSd.name)),
      signalFree_(estimates(scene, param::signalSd.name)),
      noiseFree_(estimates(scene, param::noiseSd.name)) {}

GpPrior ModelSet::gpPrior(int which) const {
    const double lengthScale = lengthScale_ * std::pow(5.0, 1 - which) * input_.scale;
    return {.kernel = Kernel(KernelExpression::parse("rbf"), {signalSd_ * target_.scale, lengthScale}),
            .noiseSd = noiseSd_ * target_.scale,
            .mean = target_.shift};
}

Matrix ModelSet::polynomialCovariance(int degree, const Vector& x) const {
    return gram(priorSd_ * target_.scale * space(degree).features(x).transpose());
}

Candidate ModelSet::polynomial(int degree, const GpProblem& rows) const {
    const LinearData data(space(degree), rows.x, rows.y);
    const bool isEstimated = (priorFree_ || noiseFree_) && data.rows > 0;
    const LinearScales given{priorSd_, noiseSd_};
    const LinearEstimate scales =
        isEstimated ? LinearEstimate(data, given, priorFree_, noiseFree_) : LinearEstimate(given);
    const double noiseSd = scales.mode.noiseSd;
    const LinearPosterior atMode(data, scales.mode.priorSd, noiseSd);
    const auto modelOf = [&](WeightBelief weights, double noise) {
        return std::make_shared<LinearPredictive>(space(degree), std::move(weights), noise);
    };
    return {
        .name = "Degree " + std::to_string(degree),
        .tick = std::to_string(degree),
        .posterior = modelOf(isEstimated ? scales.beliefGiven(data) : atMode.weights, scales.noiseSd()),
        .leastSquares = modelOf(WeightBelief::exactly(data.leastSquares().solution), scales.noiseSd()),
        .logEvidence = isEstimated ? scales.logEvidence : atMode.logEvidence,
        .notice = atMode.lostToRounding ? std::optional<std::string>(LinearPosterior::roundingNotice) : std::nullopt,
        .logFit = data.logJacobian - 0.5 * data.squaredError(atMode.weights.mean) / square(noiseSd) -
                  data.rows * (std::log(noiseSd) + 0.5 * logTwoPi),
        .atMode = modelOf(atMode.weights, noiseSd)};
}

Candidate ModelSet::gp(int which, const GpProblem& rows) const {
    static const std::array<std::pair<const char*, const char*>, gpCount> names{
        {{"Smooth GP", "5ℓ"}, {"Medium GP", "ℓ"}, {"Wiggly GP", "ℓ/5"}}};
    const bool isEstimated = signalFree_ || noiseFree_;
    const GpSetting given{gpPrior(which)};
    const GpEstimate scales =
        isEstimated ? estimateGp(rows, given, {signalFree_, false, noiseFree_, false}, EstimateEffort::WithEvidence)
                    : GpEstimate::known(given);
    const std::shared_ptr<const GpPosterior> atMode = rows.fit(scales.mode.prior);
    const auto approximate = approximationNotice(*atMode);
    return {.name = names.at(which).first,
            .tick = names.at(which).second,
            .posterior = scales.members.size() > 1 ? scales.modelOf(rows) : atMode,
            .logEvidence = (isEstimated ? scales.logEvidence : atMode->evidence().total()) + 0.0,
            .notice = approximate ? approximate : atMode->roundingNotice(),
            .atMode = atMode};
}

std::vector<Candidate> ModelSet::fit(const Vector& x, const Vector& y) const {
    GpProblem rows{x, y, Inputs()};
    if (y.size() > rows.fewRows) {
        rows = rows.sorted();
    }
    std::vector<Candidate> fitted(polynomials());
    parallelFor(polynomials(), [&](Index degree) { fitted[degree] = polynomial(static_cast<int>(degree), rows); });
    for (int which = 0; withGps_ && which < gpCount; ++which) {
        fitted.push_back(gp(which, rows));
    }
    return fitted;
}

ModelErrors::ModelErrors(const Scene& scene, const std::vector<Candidate>& fitted)
    : crossValidated(!generatorOf(scene)) {
    const Vector x = seenInputs(scene);
    const Vector y = seenTargets(scene);
    Tally trained(fitted.size());
    trained.add(fitted, x, y, false);
    training = trained.rootMean(trained.leastSquares);

    Tally tested(fitted.size());
    if (const auto generator = generatorOf(scene)) {
        const Dataset fresh = generator->generate(200, maxRows);
        tested.add(fitted, toVector(fresh.x()), toVector(fresh.y()), true);
    }
    const std::vector<std::size_t> order =
        RandomStream(scene[param::seed], "folds").permutation(crossValidated ? y.size() : 0);
    const Parameters defaults = order.size() > 1 ? suitedParameters(scene, *scene.data) : Parameters{};
    for (std::size_t fold = 0; fold < 5 && order.size() > 1; ++fold) {
        std::vector<std::size_t> kept;
        std::vector<std::size_t> held;
        for (std::size_t i = 0; i < order.size(); ++i) {
            (i % 5 == fold ? held : kept).push_back(order[i]);
        }
        std::ranges::sort(kept);
        const Dataset known = scene.data->select(kept);
        Scene tuned = scene;
        for (const auto& [name, value] : suitedParameters(scene, known)) {
            if (scene.value(name) == defaults.at(name)) {
                tuned.parameters[name] = value;
            }
        }
        tested.add(ModelSet(tuned, known).fit(x(kept), y(kept)), x(held), y(held), true);
    }
    test = tested.rootMean(tested.leastSquares);
    bayesTest = tested.rootMean(tested.bayes);
}

}  // namespace credence::labs::occam
