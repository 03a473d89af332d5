#include "core/labs/wide/feature_posterior.h"

#include "core/base/text.h"
#include "core/labs/network/network_parameters.h"

namespace credence {

FeaturePosterior::FeaturePosterior(const Scene& scene, const WidePrior& prior)
    : range(inputAxis(scene).range), grid(evenGrid(range, 71)) {
    const Units units = Units::of(scene);
    const Dataset sample = scene.data->select(sampleRows(scene.integer("seen"), mostRows));
    const auto n = std::ssize(sample.y());
    const auto m = std::ssize(grid);
    Vector all(n + m);
    all << toVector(sample.x()), toVector(grid);
    all = (all.array() - units.input.shift) / units.input.scale;
    const Vector y = (toVector(sample.y()).array() - units.target.shift) / units.target.scale;

    const auto conditioned = [&](const Matrix& among, const Matrix& cross, const Vector& variance) -> Marginals {
        const Cholesky factor(among + square(scene.number("noise_sd")) * Matrix::Identity(n, n), variance.mean());
        const Matrix explained = factor.solveLower(cross);
        return {
            .mean = units.target.scale * transposeProduct(explained, factor.solveLower(y)).array() + units.target.shift,
            .variance =
                square(units.target.scale) * (variance - explained.colwise().squaredNorm().transpose()).cwiseMax(0)};
    };
    const Matrix h = prior.features(all, scene.integer("width"), scene.seed(), 0).transpose();
    features = conditioned(gram(h.leftCols(n)), transposeProduct(h.leftCols(n), h.rightCols(m)),
                           h.rightCols(m).colwise().squaredNorm());
    const Vector x = all.head(n);
    limit = conditioned(prior.kernel(x, x), prior.kernel(x, all.tail(m)),
                        all.tail(m).unaryExpr([&](double at) { return prior.limit(at, at).kernel; }));
}

Panel featurePosteriorPanel(const Scene& scene, const FeaturePosterior* posterior) {
    Panel panel{
        .name = "prediction",
        .title = "Posterior",
        .description =
            "A linear model on one network's random features, beside the limiting GP, on data that can be edited.",
        .readout = scene.number("seen") > FeaturePosterior::mostRows
                       ? "from " + counted(FeaturePosterior::mostRows, "sampled row")
                       : "",
        .x = inputAxis(scene),
        .y = targetAxis(scene),
        .data = {.kind = DataBinding::Kind::Plane, .nextRow = scene.integer("seen")}};
    if (posterior != nullptr) {
        const Numbers& grid = posterior->grid;
        const double z = centralZ(scene.number("level"));
        const Band features = bandOf(grid, posterior->features.mean, z * posterior->features.epistemicSd());
        panel.marks.push_back({"epistemic", "GP " + levelText(scene), Role::Posterior,
                               bandOf(grid, posterior->limit.mean, z * posterior->limit.epistemicSd())});
        panel.marks.push_back({"mean", "", Role::Posterior, Curve{grid, toNumbers(posterior->limit.mean)}});
        panel.marks.push_back({"features", "Features", Role::Approximation,
                               Curve{grid, toNumbers(posterior->features.mean), Stroke::Thin}});
        for (const Numbers& edge : {features.low, features.high}) {
            panel.marks.push_back({"features", "", Role::Approximation, Curve{grid, edge, Stroke::Dashed}});
        }
    }
    addData(panel, scene);
    return panel;
}

}  // namespace credence
