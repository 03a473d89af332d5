#include "linear_lab.h"

namespace credence::labs::linear {
namespace {

std::string builtInBasisCode(const Basis& basis) {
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

std::string basisCode(const Basis& basis) {
    if (basis.kind != Basis::Kind::Typed) {
        return builtInBasisCode(basis) + "\n    return np.column_stack([np.ones_like(x), phi])";
    }
    const auto code = transformed(basis.typed, [](const TypedFunction& function) { return function.python({"x"}); });
    return fmt::format("return np.column_stack([np.zeros_like(x) + phi for phi in [{}]])", joined(code, ", "));
}

/// The typed values, the prior's mean, and the inverse of a root of its covariance.
std::string priorCode(const Scene& scene, const LinearSpace& space) {
    std::string code;
    for (const std::string& name : typedBasisOf(scene).second) {
        code += fmt::format("{} = {}\n", typedValueName(name), typedValueOf(scene, name));
    }
    const Index size = space.basis.size;
    code +=
        "prior_mean = " +
        (space.prior.mean.size() > 0 ? pythonArray(toNumbers(space.prior.mean)) : fmt::format("np.zeros({})", size)) +
        "\n";
    if (space.prior.hasCovariance()) {
        code += fmt::format("prior_covariance = {}.reshape({}, -1)\n", pythonArray(scene[own::priorCovariance]), size);
    }
    return code;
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
    const LinearEstimate scales = scalesOf(scene, [&] { return linearDataOf(scene, std::ssize(scene.data->y())); });
    const bool isAverage = scales.members.size() > 1;
    model.code +=
        priorCode(scene, space) +
        fmt::format(
            R"(x_shift, x_scale = {}
y_shift, y_scale = {}
{}

def features(x: np.ndarray) -> np.ndarray:
    x = (x - x_shift) / x_scale
    {}


def {}estimator: str = "{}") -> tuple[np.ndarray, np.ndarray]:
    phi, target = features(x[:count]), (y[:count] - y_shift) / y_scale
    # R from the QR factors of [phi / noise_sd; inverse_root] is the root of the weights' precision.
    inverse_root = {}
    q, r = np.linalg.qr(np.vstack([phi / noise_sd, inverse_root]))
    weights = np.linalg.solve(r, q.T @ np.concatenate([target / noise_sd, inverse_root @ prior_mean]))
    if estimator == "mle":
        weights = np.linalg.lstsq(phi, target, rcond=None)[0]
    root = y_scale * np.linalg.solve(r.T, features(at).T) * (estimator == "bayes")
    return y_shift + y_scale * features(at) @ weights, root.T @ root
)",
            standardised ? fmt::format("{}, {}  # to mean 0 and sd 1", space.input.shift, space.input.scale) : "0, 1",
            standardised ? fmt::format("{}, {}", space.target.shift, space.target.scale) : "0, 1",
            isAverage ? ""
                      : fmt::format("prior_sd, noise_sd = {}, {}\ny_noise_sd = noise_sd * y_scale\n",
                                    scales.mode.priorSd, scales.mode.noiseSd),
            basisCode(space.basis),
            isAverage ? "belief_given(at: np.ndarray, count: int, prior_sd: float, noise_sd: float, "
                      : "belief(at: np.ndarray, count: int, ",
            valueText(scene.value(own::estimator.name)),
            space.prior.hasCovariance() ? "np.linalg.inv(np.linalg.cholesky(prior_covariance))"
                                        : "np.eye(phi.shape[1]) / prior_sd");
    if (isAverage) {
        std::vector<Numbers> members;
        members.reserve(scales.members.size());
        for (const LinearScales& member : scales.members) {
            members.push_back({scales.weights[std::ssize(members)], member.priorSd, member.noiseSd});
        }
        model.code += pythonAverage({own::priorSd.name, param::noiseSd.name}, members) + "\n\ny_noise_sd *= y_scale\n";
    }
    return model;
}

}  // namespace credence::labs::linear
