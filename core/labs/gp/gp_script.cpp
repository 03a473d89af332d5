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
    if (expression.operation == KernelExpression::Operation::Change) {
        const std::string before = kernelCode(expression.parts[0], slots);
        const std::string after = kernelCode(expression.parts[1], slots);
        const std::span<const KernelSlot> own = std::exchange(slots, slots.subspan(2));
        return fmt::format("change(a, b, {}, {}, {}, {})", before, after, own[0].name, own[1].name);
    }
    std::vector<std::string> parts;
    for (const KernelExpression& part : expression.parts) {
        const std::string code = kernelCode(part, slots);
        parts.push_back(part.operation == KernelExpression::Operation::Sum ? "(" + code + ")" : code);
    }
    return joined(parts, expression.operation == KernelExpression::Operation::Sum ? " + " : " * ");
}

constexpr auto exactBelief = R"(
    factor = np.linalg.cholesky(kernel(x[:count], x[:count]) + noise_variance * np.eye(count))
    cross = np.linalg.solve(factor, kernel(x[:count], at))
    mean = prior_mean(at) + cross.T @ np.linalg.solve(factor, y[:count] - prior_mean(x[:count]))
    return mean, kernel(at, at) - cross.T @ cross
)";

constexpr auto sparseBelief = R"(
    # Titsias's (2009) approximation, through the inducing points z.
    prior = kernel(z, z)
    factor = np.linalg.cholesky(prior + 1e-10 * prior.diagonal().mean() * np.eye(len(z)))
    seen, cross = (np.linalg.solve(factor, kernel(z, places)) for places in (x[:count], at))
    precision = np.eye(len(z)) + seen @ seen.T / noise_variance
    mean = prior_mean(at) + cross.T @ np.linalg.solve(precision, seen @ (y[:count] - prior_mean(x[:count]))) / noise_variance
    return mean, kernel(at, at) - cross.T @ cross + cross.T @ np.linalg.solve(precision, cross)
)";

constexpr auto changeFunction = R"(

def change(a: np.ndarray, b: np.ndarray, before: np.ndarray, after: np.ndarray, at: float, width: float) -> np.ndarray:
    s, t = (0.5 + 0.5 * np.tanh((x - at) / width / 2) for x in (a, b))  # the logistic function
    return (1 - s) * (1 - t) * before + s * t * after
)";

/// The typed values, which are never averaged over here, and the functions that use them.
std::string typedFunctions(const GpPrior& prior) {
    const TypedParts* typed = prior.kernel.expression().typed.get();
    std::string code;
    for (std::size_t i = 0; i < prior.kernel.typedValues().size(); ++i) {
        code += fmt::format("{} = {}\n", typedValueName(typed->parameters[i]), prior.kernel.typedValues()[i]);
    }
    const std::string mean =
        prior.kernel.hasTypedMean() ? typed->mean.value().python({"x"}) : fmt::format("{}", prior.mean);
    code += fmt::format("\n\ndef prior_mean(x: np.ndarray) -> np.ndarray:\n    return np.zeros_like(x) + {}\n", mean);
    if (typed != nullptr && typed->kernel) {
        code += fmt::format(R"(

def formula(x1: np.ndarray, x2: np.ndarray) -> np.ndarray:
    return np.zeros_like(x1 + x2) + {}


def custom(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return formula(a, b) * (formula(a, a) >= 0) * (formula(b, b) >= 0)  # 0 where the variance would be negative
)",
                            typed->kernel.value().python({"x1", "x2"}));
    }
    return code;
}

/// The names of the values before the typed ones.
std::vector<std::string> builtInNames(const Kernel& kernel) {
    std::vector<std::string> names = namesOf(kernelSlots(kernel.expression()));
    names.resize(names.size() - kernel.typedValues().size());
    return names;
}

std::string kindFunctions(const GpPrior& prior) {
    const KernelExpression& expression = prior.kernel.expression();
    std::string code = typedFunctions(prior) + (expression.hasChange() ? changeFunction : "");
    for (const KernelKind& kind : kernelKinds()) {
        if (std::ranges::count(expression.terms(), &kind) == 0 || kind.isTyped()) {
            continue;
        }
        std::string arguments;
        for (const KernelParameter& parameter : kind.shape) {
            arguments += ", " + parameter.name + ": float";
        }
        code += fmt::format("\n\ndef {}(a: np.ndarray, b: np.ndarray{}) -> np.ndarray:\n    {}\n", kind.name, arguments,
                            replaced(kind.python, "\n", "\n    "));
    }
    return code;
}

std::string kernelFunction(const KernelExpression& expression) {
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    std::span<const KernelSlot> unused(slots);
    return "def kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:\n    a = a[:, None]\n    return " +
           kernelCode(expression, unused) + "\n";
}

std::string oneFit(const GpPrior& prior, const GpProblem& problem, const std::string& belief) {
    const KernelExpression& expression = prior.kernel.expression();
    const std::vector<std::string> names = builtInNames(prior.kernel);
    std::string code;
    for (std::size_t i = 0; i < names.size(); ++i) {
        code += fmt::format("{} = {}\n", names[i], prior.kernel.values()[i]);
    }
    code += fmt::format("y_noise_sd = {}\nnoise_variance = y_noise_sd**2", prior.noiseSd);
    const double jitter = problem.fit(prior)->jitter();
    code += jitter > 0 ? fmt::format(" + {}  # a jitter, as the covariance is singular\n", jitter) : "\n";
    return code + kindFunctions(prior) + "\n\n" + kernelFunction(expression) +
           "\n\ndef belief(at: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:" + belief;
}

std::string averageOfFits(const GpEstimate& estimate, const GpPrior& prior, const std::string& belief) {
    const KernelExpression& expression = estimate.mode.prior.kernel.expression();
    const std::vector<std::string> names = concatenated(builtInNames(prior.kernel), {own::noiseSd.name});
    std::vector<Numbers> members;
    members.reserve(estimate.members.size());
    for (const GpSetting& member : estimate.members) {
        Numbers values = member.prior.kernel.values();
        values.resize(names.size() - 1);
        members.push_back(concatenated({estimate.weights[std::ssize(members)]}, values, {member.prior.noiseSd}));
    }
    return fmt::format(
               "{}\n\ndef belief_given(at: np.ndarray, count: int, {}: float) -> tuple[np.ndarray, "
               "np.ndarray]:\n    {}noise_variance = noise_sd**2{}",
               kindFunctions(prior), joined(names, ": float, "), replaced(kernelFunction(expression), "\n", "\n    "),
               belief) +
           pythonAverage(names, members);
}

}  // namespace

PythonModel gpScript(const Scene& scene) {
    constexpr int mostDenseRows = 5000;  // the script solves them densely
    if (!isConjugate(scene) || averages(scene) || usesErrors(scene) || hasSeveralInputs(scene) ||
        (scene[own::inducing] == 0 && scene[param::seen] > mostDenseRows)) {
        return {};
    }
    const GpProblem problem = gpProblemOf(scene);
    const GpEstimate estimate = estimatesScales(scene) ? estimateOf(scene) : GpEstimate::known(gpSettingOf(scene));
    GpPrior prior = estimate.mode.prior;
    prior.mean = gpPriorOf(scene).mean;
    PythonModel model = pythonData(scene);
    if (problem.inducing.rows() > 0) {
        model.code += "z = " + pythonArray(toNumbers(problem.inducing)) + "\n";
    }
    const std::string belief = problem.inducing.rows() > 0 ? sparseBelief : exactBelief;
    model.code += estimate.members.size() > 1 ? averageOfFits(estimate, prior, belief) : oneFit(prior, problem, belief);
    return model;
}

}  // namespace credence::labs::gp
