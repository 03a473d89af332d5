#include "core/labs/script/python_models.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/labs/common/series.h"
#include "core/labs/gp/gp_run.h"
#include "core/labs/gp/kernel_parameters.h"
#include "core/labs/linear/linear_run.h"
#include "core/labs/script/python_text.h"

namespace credence {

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
        case Basis::Kind::Fourier:
            break;
    }
    return fmt::format(
        "j = np.arange(1, {})\n    angle = 2 * np.pi * x[:, None] * ((j + 1) // 2) / {}\n    phi = np.where(j % 2 == "
        "1, np.sin(angle), np.cos(angle))",
        basis.size, basis.period);
}

/// `slots` and `values` lose the parts that the expression uses.
std::string kernelCode(const KernelExpression& expression, std::span<const KernelSlot>& slots) {
    if (expression.operation == KernelExpression::Operation::Term) {
        const std::size_t count = 1 + expression.kind->shape.size();
        const std::vector<std::string> names = namesOf(slots.first(count));
        slots = slots.subspan(count);
        return fmt::format("{}**2 * {}(a, b{}{})", names.front(), expression.kind->name, count > 1 ? ", " : "",
                           joined({names.begin() + 1, names.end()}, ", "));
    }
    std::vector<std::string> parts;
    for (const KernelExpression& part : expression.parts) {
        const std::string code = kernelCode(part, slots);
        parts.push_back(part.operation == KernelExpression::Operation::Sum ? "(" + code + ")" : code);
    }
    return joined(parts, expression.operation == KernelExpression::Operation::Sum ? " + " : " * ");
}

constexpr auto exactBelief = R"(
def belief(at: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    factor = np.linalg.cholesky(kernel(x[:count], x[:count]) + noise_variance * np.eye(count))
    cross = np.linalg.solve(factor, kernel(x[:count], at))
    mean = prior_mean + cross.T @ np.linalg.solve(factor, y[:count] - prior_mean)
    return mean, kernel(at, at) - cross.T @ cross
)";

constexpr auto sparseBelief = R"(
def belief(at: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Titsias's (2009) approximation, through the inducing points z."""
    prior = kernel(z, z)
    factor = np.linalg.cholesky(prior + 1e-10 * prior.diagonal().mean() * np.eye(len(z)))
    seen, cross = (np.linalg.solve(factor, kernel(z, places)) for places in (x[:count], at))
    precision = np.eye(len(z)) + seen @ seen.T / noise_variance
    mean = prior_mean + cross.T @ np.linalg.solve(precision, seen @ (y[:count] - prior_mean)) / noise_variance
    return mean, kernel(at, at) - cross.T @ cross + cross.T @ np.linalg.solve(precision, cross)
)";

}  // namespace

std::string pythonLinearModel(const Scene& scene) {
    const LinearSpace space = linearSpaceOf(scene);
    const bool standardised = scene.flag("standardize");
    return fmt::format(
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
        scene.number("prior_sd"), scene.number("noise_sd"),
        standardised ? fmt::format("{}, {}  # to mean 0 and sd 1", space.input.shift, space.input.scale) : "0, 1",
        standardised ? fmt::format("{}, {}", space.target.shift, space.target.scale) : "0, 1", basisCode(space.basis),
        scene.text("estimator"));
}

std::string pythonGpModel(const Scene& scene) {
    const GpPrior prior = gpPriorOf(scene);
    const GpProblem problem = gpProblemOf(scene);
    const KernelExpression& expression = prior.kernel.expression();
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    std::string code;
    for (const KernelSlot& slot : slots) {
        code += fmt::format("{} = {}\n", slot.name, scene.number(slot.name));
    }
    code += fmt::format("prior_mean, y_noise_sd = {}, {}\nnoise_variance = y_noise_sd**2", prior.mean, prior.noiseSd);
    const double jitter = problem.fit(prior)->jitter();
    code += jitter > 0 ? fmt::format(" + {}  # a jitter, as the covariance is singular\n", jitter) : "\n";
    if (problem.inducing.rows() > 0) {
        code += "z = " + pythonArray(toNumbers(problem.inducing)) + "\n";
    }
    for (const KernelKind& kind : kernelKinds()) {
        if (std::ranges::count(expression.terms(), &kind) == 0) {
            continue;
        }
        std::string arguments;
        for (const KernelParameter& parameter : kind.shape) {
            arguments += ", " + parameter.name + ": float";
        }
        code += fmt::format("\n\ndef {}(a: np.ndarray, b: np.ndarray{}) -> np.ndarray:\n    {}\n", kind.name, arguments,
                            replaced(kind.python, "\n", "\n    "));
    }
    std::span<const KernelSlot> unused(slots);
    code += "\n\ndef kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:\n    a = a[:, None]\n    return " +
            kernelCode(expression, unused) + "\n\n";
    return code + (problem.inducing.rows() > 0 ? sparseBelief : exactBelief);
}

}  // namespace credence
