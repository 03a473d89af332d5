#include "candidates.h"
#include "occam_lab.h"

namespace credence::labs::occam {

PythonFormulas occamFormulas(const Scene& scene) {
    // The script solves every model densely, with the scales as set.
    constexpr int mostRows = 1000;
    if (scene[param::seen] > mostRows || (isAutomatic(scene) && !scene[param::estimated].empty())) {
        return {};
    }
    const Units units = unitsOf(scene);
    return {pythonData(scene).code + fmt::format(R"(x, y = x[:seen], y[:seen]
x_shift, x_scale, y_shift, y_scale = {}, {}, {}, {}
max_degree, degree = {}, {}
prior_sd, signal_sd, length_scale, noise_sd = {}, {}, {}, {}
u, target = (x - x_shift) / x_scale, (y - y_shift) / y_scale


def polynomial(top: int) -> Callable:
    return lambda a, b: prior_sd**2 * np.vander(a, top + 1) @ np.vander(b, top + 1).T


def rbf(length: float) -> Callable:
    return lambda a, b: signal_sd**2 * np.exp(-(((a[:, None] - b) / length) ** 2) / 2)


kernels = [*map(polynomial, range(max_degree + 1)), *(rbf(length_scale * times) for times in {})]
covariances = [kernel(u, u) + noise_sd**2 * np.eye(seen) for kernel in kernels]
misfits = [target @ np.linalg.solve(c, target) + np.linalg.slogdet(2 * np.pi * c)[1] for c in covariances]
log_evidences = -np.array(misfits) / 2 - seen * np.log(y_scale)
weights = np.exp(log_evidences - np.logaddexp.reduce(log_evidences))


def average(at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the variance of f, over all the models."""
    v, first, second = (at - x_shift) / x_scale, 0, 0
    for weight, kernel, covariance in zip(weights, kernels, covariances):
        gain = np.linalg.solve(covariance, kernel(u, v))
        first = first + weight * target @ gain
        second = second + weight * ((target @ gain) ** 2 + kernel(v, v).diagonal() - (gain * kernel(u, v)).sum(0))
    return y_shift + y_scale * first, y_scale**2 * (second - first**2)


def band(noise: float) -> Callable:
    z = statistics.NormalDist().inv_cdf((1 + level) / 2)
    return lambda at: average(at)[0] + np.outer([-z, z], np.sqrt(average(at)[1] + (y_scale * noise) ** 2))


def least_squares(at: np.ndarray) -> np.ndarray:
    fitted = np.linalg.lstsq(np.vander(u, degree + 1), target, rcond=None)[0]
    return y_shift + y_scale * np.polyval(fitted, (at - x_shift) / x_scale)
)",
                                                 units.inputs[0].shift, units.inputs[0].scale, units.target.shift,
                                                 units.target.scale, scene[own::maxDegree], scene[own::degree],
                                                 scene[own::priorSd], scene[param::signalSd], scene[param::lengthScale],
                                                 scene[param::noiseSd], scene[own::withGps] ? "(5, 1, 0.2)" : "()"),
            {{"prediction/mean", "(lambda at: average(at)[0])"},
             {"prediction/epistemic", "band(0)"},
             {"prediction/total", "band(noise_sd)"},
             {"prediction/mle", "least_squares"},
             {"evidence/evidence", "(lambda _: log_evidences)"}}};
}

}  // namespace credence::labs::occam
