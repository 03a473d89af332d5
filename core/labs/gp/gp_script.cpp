#include "gp_lab.h"

namespace credence::labs::gp {

namespace {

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

PythonModel gpScript(const Scene& scene) {
    if (!isConjugate(scene) || averages(scene) || usesErrors(scene) || hasSeveralInputs(scene)) {
        return {};
    }
    const GpPrior prior = gpPriorOf(scene);
    const GpProblem problem = gpProblemOf(scene);
    const KernelExpression& expression = prior.kernel.expression();
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    PythonModel model = pythonData(scene);
    std::string& code = model.code;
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
    code += problem.inducing.rows() > 0 ? sparseBelief : exactBelief;
    return model;
}

}  // namespace credence::labs::gp
