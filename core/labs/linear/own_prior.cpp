// The user's own basis functions and prior: reading them, dragging the prior, and taking the posterior as the prior.

#include <Eigen/Cholesky>

#include "core/base/formula.h"
#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

constexpr auto centreHandle = "prior_centre";
/// A covariance has the square of this many numbers, and they are all in the scene.
constexpr int mostDraggedWeights = 64;
constexpr int draggedDigits = 6;

Matrix covarianceFactorOf(const Numbers& entries, Index size) {
    refuseIf(std::ssize(entries) != size * size,
             fmt::format("prior_covariance has {}, but {} need {}: a matrix, row by row.",
                         counted(entries.size(), "number"), counted(size, "weight"), size * size),
             ErrorCode::InvalidValue);
    const Matrix covariance = toVector(entries).reshaped(size, size).transpose();
    Index row = 0;
    Index column = 0;
    if ((covariance - covariance.transpose()).maxCoeff(&row, &column) > 1e-9 * covariance.cwiseAbs().maxCoeff()) {
        throw InputError(
            fmt::format(
                "prior_covariance is not symmetric: row {0}, column {1} is {2}, but row {1}, column {0} is {3}.",
                row + 1, column + 1, covariance(row, column), covariance(column, row)),
            ErrorCode::InvalidValue);
    }
    const Eigen::LLT<Matrix> factor(covariance);
    refuseIf(factor.info() != Eigen::Success,
             "prior_covariance is not positive definite. Each variance must be above 0, and large enough for the "
             "covariances.",
             ErrorCode::InvalidValue);
    return factor.matrixL();
}

/// The pair's covariance with one axis of its ellipse ending at `end`. The other axis stays at a right angle to it.
Matrix2 withAxisAt(Vector2 end, double radius, double otherSd) {
    constexpr double mostFlattening = 100;
    end = end.norm() > 0 ? end : Vector2(otherSd, 0);
    const double sd = std::clamp(end.norm() / radius, otherSd / mostFlattening, otherSd * mostFlattening);
    const Vector2 along = end.normalized();
    const Vector2 across(-along.y(), along.x());
    return square(sd) * along * along.transpose() + square(otherSd) * across * across.transpose();
}

}  // namespace

bool statesOwnModel(const Scene& scene) {
    return scene[own::basis] == Basis::Kind::Typed || hasOwnCovariance(scene) ||
           std::ranges::any_of(scene[own::priorMean], [](double mean) { return mean != 0; });
}

std::pair<std::vector<TypedFunction>, std::vector<std::string>> typedBasisOf(const Scene& scene) {
    constexpr std::size_t mostFunctions = 200;
    std::vector<TypedFunction> functions;
    std::vector<std::string> parameters;
    if (scene[own::basis] != Basis::Kind::Typed) {
        return {};
    }
    forSetting(own::basisFunctions.name, [&] {
        const std::vector<std::string> texts = splitOutsideParentheses(scene[own::basisFunctions], ",;\n");
        refuseIf(texts.empty(), "Type at least one basis function, as in 1, x, x^2.", ErrorCode::Syntax);
        refuseIf(texts.size() > mostFunctions, fmt::format("The limit is {} typed basis functions.", mostFunctions),
                 ErrorCode::PastLimit);
        for (const std::string& text : texts) {
            const std::size_t earlier = parameters.size();
            functions.push_back(TypedFunction("The basis function", text, {"x"}, parameters));
            refuseIf(
                !functions.back().usesAnInput() && parameters.size() > earlier,
                fmt::format("The basis function {} does not use x. The input is called x, whatever its column's name.",
                            inQuotes(text)),
                ErrorCode::Syntax);
        }
    });
    return {functions, parameters};
}

StatedPrior statedPriorOf(const Scene& scene) {
    const Index size = scene[own::size];
    const Numbers& mean = scene[own::priorMean];
    StatedPrior prior;
    forSetting(own::priorMean.name, [&] {
        refuseIf(mean.size() > 1 && std::ssize(mean) != size,
                 fmt::format("prior_mean has {}, but the model has {}. Give one number, or one for each weight.",
                             counted(mean.size(), "number"), counted(size, "weight")),
                 ErrorCode::InvalidValue);
    });
    if (!toVector(mean).isZero(0)) {
        prior.mean = mean.size() == 1 ? Vector::Constant(size, mean[0]) : toVector(mean);
    }
    if (hasOwnCovariance(scene)) {
        prior.lower = forSetting(own::priorCovariance.name,
                                 [&] { return covarianceFactorOf(scene[own::priorCovariance], size); });
    }
    return prior;
}

void addPriorHandles(Panel& panel, const Scene& scene, const Gaussian2& prior, double priorSd) {
    if (scene[own::size] > mostDraggedWeights || scene[own::estimator] == Estimator::Mle) {
        return;
    }
    panel.handles.push_back({.name = centreHandle, .x = prior.mean.x(), .y = prior.mean.y(), .layer = "prior"});
    const Matrix2& covariance = prior.covariance;
    const double angle = std::atan2(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1)) / 2;
    const std::array<Vector2, 2> axes{Vector2(std::cos(angle), std::sin(angle)),
                                      Vector2(-std::sin(angle), std::cos(angle))};
    const auto sdAlong = [&](const Vector2& axis) { return std::sqrt(std::max(axis.dot(covariance * axis), 1e-200)); };
    for (std::size_t i = 0; i < axes.size() && weightPriorOf(scene).isGaussian; ++i) {
        const Vector2 end = prior.mean + ellipseRadius(scene[param::level]) * sdAlong(axes.at(i)) * axes.at(i);
        panel.handles.push_back({.name = fmt::format("prior_axis_{}", i + 1),
                                 .x = end.x(),
                                 .y = end.y(),
                                 .layer = "prior",
                                 .context = {{"sds", {sdAlong(axes.at(1 - i)), priorSd}}}});
    }
}

Parameters dragPrior(const Scene& scene, const DragHandle& drag) {
    const Index size = scene[own::size];
    const auto [a, b] = chosenWeights(scene);
    const std::array pair{a, b};
    const StatedPrior prior = statedPriorOf(scene);
    Vector mean = prior.meanOf(size);
    // The plot's units must not change under the pointer.
    Parameters values{param::standardize(scene[param::standardize])};
    if (drag.name == centreHandle) {
        mean(pair) = Vector2(roundToDigits(drag.to.x, 3), roundToDigits(drag.to.y, 3));
        values.insert(own::priorMean(toNumbers(mean)));
        return values;
    }
    // A linear map of the pair gives it the wanted covariance, and keeps the whole matrix positive definite.
    const Numbers& sds = drag.context.at("sds");
    const Matrix2 wanted =
        withAxisAt(Vector2(drag.to.x, drag.to.y) - mean(pair), ellipseRadius(scene[param::level]), sds[0]);
    Matrix root = prior.rootOf(size, sds[1]);
    const Matrix rows = root(pair, everything);
    const Matrix2 present = gram(rows.transpose());
    root(pair, everything) = Matrix2(wanted.llt().matrixL()) * present.llt().matrixL().solve(rows);
    Matrix covariance = gram(root.transpose());
    if (size == 2) {
        covariance = covariance.unaryExpr([](double entry) { return roundToDigits(entry, draggedDigits); });
    }
    values.insert(own::priorCovariance(toNumbers(covariance.reshaped())));
    return values;
}

std::vector<Action> priorActions(const Scene& scene) {
    if (!isConjugate(scene) || scene[own::estimator] != Estimator::Bayes || averages(scene) ||
        scene[own::size] > mostDraggedWeights) {
        return {};
    }
    return {
        {.name = "posterior_as_prior",
         .label = "Use the posterior as the prior",
         .help = "Sets the prior's mean and covariance to the posterior's, and removes the points that it has seen.",
         .group = group::prior,
         .removesSeenRows = true}};
}

Parameters posteriorAsPrior(const Scene& scene, const std::string& action) {
    findNamed(priorActions(scene), action, "action");
    refuseIf(
        scene[param::standardize],
        "Turn standardize off first. The weights are now in units that depend on the points, which would be removed.");
    const LinearScales scales = scalesOf(scene, [&] { return linearDataOf(scene, std::ssize(scene.data->y())); }).mode;
    const WeightBelief posterior =
        LinearPosterior(linearDataOf(scene, scene[param::seen]), scales.priorSd, scales.noiseSd).weights;
    return {own::priorMean(toNumbers(posterior.mean)),
            own::priorCovariance(toNumbers(posterior.covariance().reshaped())), param::noiseSd(scales.noiseSd)};
}

}  // namespace credence::labs::linear
