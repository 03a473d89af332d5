#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

std::string basisCode(const Basis& basis) {
    const std::string centres = fmt::format(
        "centres, width = {}, {}\n    u = (x[:, None] - centres) / width\n    ",
        basis.size == 2 ? fmt::format("{}", basis.centres.centre())
                        : fmt::format("np.linspace({}, {}, {})", basis.centres.low, basis.centres.high, basis.size - 1),
        basis.width);
    switch (basis.kind) {
        case Basis::Kind::Polynomial:
            return fmt::format("phi = x[:, None] ** np.arange(1, {})", basis.size);
        case Basis::Kind::Gaussian:
            return centres + "phi = np.exp(-(u**2) / 2)";
        case Basis::Kind::Sigmoid:
            return centres + "phi = (1 + np.tanh(u / 2)) / 2  # the logistic function";
        default:
            break;
    }
    return fmt::format(
        "j = np.arange(1, {})\n    angle = 2 * np.pi * x[:, None] * ((j + 1) // 2) / {}\n    phi = np.where(j % 2 == "
        "1, np.sin(angle), np.cos(angle))",
        basis.size, basis.period);
}

}  // namespace

PythonModel linearScript(const Scene& scene) {
    if (!isConjugate(scene) || averages(scene)) {
        return {};
    }
    PythonModel model = pythonData(scene);
    model.fullPosterior = ", \"bayes\"";
    const LinearSpace space = linearSpaceOf(scene);
    const bool standardised = scene[param::standardize];
    model.code += fmt::format(
        R"(prior_sd, noise_sd = {}, {}
x_shift, x_scale = {}
y_shift, y_scale = {}
y_noise_sd = noise_sd * y_scale


def features(x: np.ndarray) -> np.ndarray:
    x = (x - x_shift) / x_scale
    {}
    return np.column_stack([np.ones_like(x), phi])


def belief(at: np.ndarray, count: int, estimator: str = "{}") -> tuple[np.ndarray, np.ndarray]:
    phi, target = features(x[:count]), (y[:count] - y_shift) / y_scale
    # R from the QR factors of [phi / noise_sd; I / prior_sd] is the root of the weights' precision.
    q, r = np.linalg.qr(np.vstack([phi / noise_sd, np.eye(phi.shape[1]) / prior_sd]))
    weights = np.linalg.solve(r, q[:count].T @ target / noise_sd)
    if estimator == "mle":
        weights = np.linalg.lstsq(phi, target, rcond=None)[0]
    root = y_scale * np.linalg.solve(r.T, features(at).T) * (estimator == "bayes")
    return y_shift + y_scale * features(at) @ weights, root.T @ root
)",
        scene[own::priorSd], scene[param::noiseSd],
        standardised ? fmt::format("{}, {}  # to mean 0 and sd 1", space.input.shift, space.input.scale) : "0, 1",
        standardised ? fmt::format("{}, {}", space.target.shift, space.target.scale) : "0, 1", basisCode(space.basis),
        valueText(scene.value(own::estimator.name)));
    return model;
}

}  // namespace credence::labs::linear
