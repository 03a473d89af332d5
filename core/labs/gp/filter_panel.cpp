#include "gp_lab.h"

namespace credence::labs::gp {

// With the rows in order and K + σ²I = L Lᵀ, the first m entries of v = L⁻¹ k(X, x) and of z = L⁻¹ y depend only on the
// first m rows. So the belief given those rows has the mean Σ vᵢ zᵢ and the variance k(x, x) − Σ vᵢ², over i ≤ m. For a
// Matérn kernel these are the Kalman filter's, and with all the rows they are the smoother's.
Panel filterPanel(const Scene& scene, const GpPrior& prior) {
    constexpr Index mostRows = 600;
    if (!isConjugate(scene)) {
        return notePanel(panels::filter, "For Gaussian noise");
    }
    const GpProblem rows = gpRowsOf(scene).sampled(mostRows).sorted();
    Panel panel = panels::filter.framed(scene, {.x = inputAxis(scene), .y = targetAxis(scene)});
    if (rows.y.size() < scene[param::seen]) {
        panel.readout = fmt::format("of {} sampled rows", mostRows);
    }
    const Numbers grid = evenGrid(panel.x.range, 481);
    const Inputs places = toVector(grid);

    Matrix covariance = prior.kernel(rows.x);
    covariance.diagonal().array() += square(prior.noiseSd);
    covariance.diagonal().head(rows.errors.size()) += rows.errors.cwiseAbs2();
    const double scale = rows.y.size() > 0 ? covariance.diagonal().mean() : 1;
    const Cholesky factor(std::move(covariance), scale);
    const Matrix v = factor.solveLower(prior.kernel(rows.x, places));
    const Vector z = factor.solveLower(Matrix(rows.y - prior.meanAt(rows.x)));

    const auto beliefGiven = [&](const std::function<Index(double x)>& rowsKnownAt) {
        Marginals belief{prior.meanAt(places), prior.kernel.diagonal(places), Vector::Zero(places.rows())};
        for (Index i = 0; i < places.rows(); ++i) {
            const Index known = rowsKnownAt(grid[i]);
            belief.mean[i] += v.col(i).head(known).dot(z.head(known));
            belief.variance[i] = std::max(0.0, belief.variance[i] - v.col(i).head(known).squaredNorm());
        }
        return belief;
    };
    const Numbers x = toNumbers(rows.x);
    const Marginals filtered = beliefGiven([&](double at) { return std::ranges::upper_bound(x, at) - x.begin(); });
    const Marginals smoothed = beliefGiven([&](double /*at*/) { return rows.y.size(); });
    const auto add = [&](const char* layer, const char* legend, Role role, const Marginals& belief) {
        const Matrix bands = belief.bandsAt(scene[param::level]);
        panel.add({layer, legend, role, Band{grid, toNumbers(bands.col(0)), toNumbers(bands.col(1))}});
        panel.add({layer, legend, role, Curve{grid, toNumbers(belief.mean), Stroke::Thin}});
    };
    add("filter", "Filter", Role::Approximation, filtered);
    add("smoother", "Smoother", Role::Posterior, smoothed);
    std::ranges::stable_partition(panel.marks,
                                  [](const Mark& mark) { return std::holds_alternative<Band>(mark.shape); });
    panel.add({"data", "", Role::Data, Points{x, toNumbers(rows.y)}, Part::Data});
    return panel;
}

}  // namespace credence::labs::gp
