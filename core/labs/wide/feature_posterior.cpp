#include "core/models/conditioning.h"
#include "wide_lab.h"

namespace credence::labs::wide {

FeaturePosterior::FeaturePosterior(const Scene& scene, const WidePrior& prior)
    : range(inputAxis(scene).range), grid(evenGrid(range, 71)) {
    const Units units = unitsOf(scene);
    const Dataset sample = scene.data->select(sampleRows(scene[param::seen], mostRows));
    const auto n = std::ssize(sample.y());
    const auto m = std::ssize(grid);
    Vector all(n + m);
    all << toVector(sample.x()), toVector(grid);
    all = units.standardised(all);
    const Vector y = (toVector(sample.y()).array() - units.target.shift) / units.target.scale;

    const auto conditioned = [&](const Matrix& among, const Matrix& cross, const Vector& variance) {
        const Matrix noisy = among + square(scene[param::noiseSd]) * Matrix::Identity(n, n);
        if (!roundingNotice) {
            roundingNotice = varianceRoundingNotice(std::numeric_limits<double>::epsilon() * among.trace(),
                                                    square(scene[param::noiseSd]));
        }
        const auto [mean, explained] = Conditioning({noisy, variance.mean()}, y).project(cross);
        return units.restored(Marginals{mean, (variance - explained.colwise().squaredNorm().transpose()).cwiseMax(0)});
    };
    const Matrix h = prior.features(all, scene[own::width], scene[param::seed], 0).transpose();
    features = conditioned(gram(h.leftCols(n)), transposeProduct(h.leftCols(n), h.rightCols(m)),
                           h.rightCols(m).colwise().squaredNorm());
    const Vector x = all.head(n);
    limit = conditioned(prior.kernel(x, x), prior.kernel(x, all.tail(m)),
                        all.tail(m).unaryExpr([&](double at) { return prior.limit(at, at).kernel; }));
}

Panel featurePosteriorPanel(const Scene& scene, const FeaturePosterior* posterior) {
    Panel panel = panels::prediction.with({.readout = scene[param::seen] > FeaturePosterior::mostRows
                                                          ? "from " + counted(FeaturePosterior::mostRows, "sampled row")
                                                          : "",
                                           .x = inputAxis(scene),
                                           .y = targetAxis(scene)});
    if (posterior != nullptr) {
        const Fit limit(scene, posterior->grid, posterior->limit);
        const Fit features(scene, posterior->grid, posterior->features);
        panel.marks = {
            limit.bandForF(Role::Posterior, "GP " + levelText(scene)),
            limit.mean(Role::Posterior),
            {"features", "Features", Role::Approximation, features.mean(Role::Approximation, "", Stroke::Thin).shape}};
        append(panel.marks, features.outline({"features", "", Role::Approximation}));
    }
    addData(panel, scene);
    return panel;
}

}  // namespace credence::labs::wide
