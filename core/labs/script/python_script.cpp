#include "core/labs/script/python_script.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/labs/pipeline.h"
#include "core/labs/script/python_models.h"
#include "core/labs/script/python_text.h"
#include "core/scene/toy_data.h"

namespace credence {

namespace {

std::string pythonColour(const Mark& mark) {
    const Role role = mark.role;
    if (std::holds_alternative<Band>(mark.shape)) {
        return role == Role::Noise ? "#f9e9c4" : role == Role::Prior ? "#e0cfee" : "#bad8e8";
    }
    static const std::map<Role, std::string> colours{{Role::Data, "#1b1f27"},      {Role::Unseen, "#b9bec7"},
                                                     {Role::Prior, "#8a4fbf"},     {Role::Likelihood, "#009e73"},
                                                     {Role::Posterior, "#0072b2"}, {Role::Noise, "#e69f00"}};
    return colours.contains(role) ? colours.at(role) : "#6b7280";
}

/// The call that draws a layer, up to its colour; empty for one that is no part of the model, such as the probe.
std::string drawingCall(const std::string& layer) {
    static const std::map<std::string, std::string> calls{
        {"total", "plt.fill_between(at, *band(total_sd), lw=0"},
        {"epistemic", "plt.fill_between(at, *band(epistemic_sd), lw=0"},
        {"draws", "lines(draws(seen), alpha=0.5, lw=0.8"},
        {"prior_draws", "lines(draws(0), alpha=0.5, lw=0.8"},
        {"prior", "lines(edges(*belief(at, 0{bayes})), ls=\"--\""},
        {"previous", "lines(edges(*belief(at, seen - 1)), ls=\"--\""},
        {"bayes", "lines(edges(*belief(at, seen, \"bayes\")), ls=\"--\""},
        {"mle", "plt.plot(at, belief(at, seen, \"mle\")[0], lw=2"},
        {"map", "plt.plot(at, belief(at, seen, \"map\")[0], ls=\":\", lw=2"},
        {"truth", "plt.plot(np.linspace(at[0], at[-1], len(truth)), truth, ls=\"--\""},
        {"mean", "plt.plot(at, mean, lw=2"},
        {"unseen", "plt.plot(x[seen:], y[seen:], \"o\", ms=4"},
        {"data", "plt.plot(x[:seen], y[:seen], \"o\", ms=4"},
        {"newest", "plt.plot(x[seen - 1], y[seen - 1], \"o\", ms=10, mfc=\"none\""},
        {"inducing", "plt.plot(z, np.full_like(z, y_range[0]), \"^\", clip_on=False"}};
    return calls.contains(layer) ? calls.at(layer) : "";
}

constexpr auto pythonPlotting = R"(

def predict(at: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The mean, the sd of f and the sd of y."""
    mean, covariance = belief(at, seen)
    variance = covariance.diagonal().clip(min=0)
    return mean, np.sqrt(variance), np.sqrt(variance + y_noise_sd**2)


def band(sd: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return mean - level_z * sd, mean + level_z * sd


def edges(centre: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    return centre + np.outer([-level_z, level_z], np.sqrt(covariance.diagonal().clip(min=0)))


def draws(count: int) -> np.ndarray:
    """From the same distribution as Credence's, with NumPy's random numbers."""
    return np.random.default_rng({seed}).multivariate_normal(*belief(at, count{bayes}), {draws}, check_valid="ignore")


def lines(curves: np.ndarray, label: str, **look: object) -> None:
    plt.plot(at, curves.T, **look)[0].set_label(label)


at, y_range = np.linspace({x_low}, {x_high}, 321), ({y_low}, {y_high})
level_z = NormalDist().inv_cdf((1 + {level}) / 2)
mean, epistemic_sd, total_sd = predict(at)

plt.figure(figsize=(8, 4.5), layout="constrained")
{calls}plt.gca().set(xlim=(at[0], at[-1]), ylim=y_range, title={title})
plt.gca().set(xlabel={x_label}, ylabel={y_label})
plt.legend(fontsize="small", ncol=2)
plt.show()
)";

}  // namespace

bool hasPythonScript(const Scene& scene) {
    return scene.lab == "linear" || scene.lab == "gp";
}

std::string pythonScript(const Scene& scene, const FigureWords& words) {
    if (!hasPythonScript(scene)) {
        throw InputError(fmt::format("Only linear and gp export a Python script, not {}.", scene.lab));
    }
    Scene focused = scene;
    focused.view.focus = "prediction";
    const Panel panel = Pipeline(focused).finalReport().panels.front();
    const bool linear = scene.lab == "linear";
    const std::string bayes = linear ? ", \"bayes\"" : "";

    std::string script = fmt::format(
        "\"\"\"{}, exported from Credence.\"\"\"\n\nfrom statistics import NormalDist\n\nimport matplotlib.pyplot as "
        "plt\nimport numpy as np\n\nx = {}\ny = {}\nseen = {}\n",
        findLab(scene.lab).info().title, pythonArray(scene.data->x()), pythonArray(scene.data->y()),
        scene.integer("seen"));
    std::string calls;
    std::set<std::string> drawn;
    for (const Mark& mark : panel.marks) {
        if (!panel.shows(mark) || drawingCall(mark.layer).empty() || !drawn.insert(mark.layer).second) {
            continue;
        }
        calls += fmt::format("{}, color=\"{}\", label={})\n", replaced(drawingCall(mark.layer), "{bayes}", bayes),
                             pythonColour(mark), pythonLabel(mark.legend));
    }
    if (drawn.contains("truth")) {
        Numbers truth = evenGrid(panel.x.range, 161);
        const ToyGenerator generator = *ToyGenerator::of(scene);
        for (double& value : truth) {
            value = roundToDigits(generator.truth(value), 3);
        }
        script += "truth = " + pythonArray(truth) + "  # the curve behind these synthetic points\n";
    }
    const auto chosen = [](const std::string& given, const std::string& usual) {
        return pythonLabel(given.empty() ? usual : given);
    };
    using namespace fmt::literals;
    return script + "\n" + (linear ? pythonLinearModel(scene) : pythonGpModel(scene)) +
           fmt::format(pythonPlotting, "seed"_a = scene.seed(), "bayes"_a = bayes, "draws"_a = scene.integer("draws"),
                       "x_low"_a = panel.x.range.low, "x_high"_a = panel.x.range.high, "y_low"_a = panel.y.range.low,
                       "y_high"_a = panel.y.range.high, "level"_a = scene.number("level"), "calls"_a = calls,
                       "title"_a = chosen(words.title, panel.title), "x_label"_a = chosen(words.x, panel.x.label),
                       "y_label"_a = chosen(words.y, panel.y.label));
}

}  // namespace credence
