#include "core/page/python_script.h"

#include "core/page/panel_layout.h"

namespace credence {

namespace {

std::string pythonColour(const Mark& mark) {
    const Role role = mark.role;
    if (std::holds_alternative<Band>(mark.shape)) {
        if (role == Role::Noise) {
            return "#f9e9c4";
        }
        return role == Role::Prior ? "#e0cfee" : "#bad8e8";
    }
    static const std::map<Role, std::string> colours{{Role::Data, "#1b1f27"},      {Role::Unseen, "#b9bec7"},
                                                     {Role::Prior, "#8a4fbf"},     {Role::Likelihood, "#009e73"},
                                                     {Role::Posterior, "#0072b2"}, {Role::Noise, "#e69f00"}};
    return colours.contains(role) ? colours.at(role) : "#6b7280";
}

/// The call that draws a part, up to its colour; empty for one that is no part of the model, such as the probe.
std::string drawingCall(Part part) {
    static const std::map<Part, std::string> calls{
        {Part::BandForY, "plt.fill_between(at, *band(total_sd), lw=0"},
        {Part::BandForF, "plt.fill_between(at, *band(epistemic_sd), lw=0"},
        {Part::Draws, "lines(draws(seen), alpha=0.5, lw=0.8"},
        {Part::PriorDraws, "lines(draws(0), alpha=0.5, lw=0.8"},
        {Part::PriorBand, "lines(edges(*belief(at, 0{bayes})), ls=\"--\""},
        {Part::PreviousBand, "lines(edges(*belief(at, seen - 1)), ls=\"--\""},
        {Part::PosteriorBand, "lines(edges(*belief(at, seen{bayes})), ls=\"--\""},
        {Part::LeastSquares, "plt.plot(at, belief(at, seen, \"mle\")[0], lw=2"},
        {Part::MostProbable, "plt.plot(at, belief(at, seen, \"map\")[0], ls=\":\", lw=2"},
        {Part::Truth, "plt.plot(np.linspace(at[0], at[-1], len(truth)), truth, ls=\"--\""},
        {Part::Mean, "plt.plot(at, mean, lw=2"},
        {Part::Unseen, "plt.plot(unseen_x, unseen_y, \"o\", ms=4"},
        {Part::Data, "plt.plot(x[:seen], y[:seen], \"o\", ms=4"},
        {Part::Newest, "plt.plot(x[seen - 1], y[seen - 1], \"o\", ms=10, mfc=\"none\""},
        {Part::InducingPoints, "plt.plot(z, np.full_like(z, y_range[0]), \"^\", clip_on=False"}};
    return calls.contains(part) ? calls.at(part) : "";
}

/// Every second height of the curve, which is plenty for a dashed line.
std::string truthArray(const Curve& curve) {
    Numbers heights;
    for (std::size_t i = 0; i < curve.y.size(); i += 2) {
        heights.push_back(roundToDigits(curve.y[i], 3));
    }
    return "truth = " + pythonArray(heights) + "  # the curve behind these synthetic points\n";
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
level_z = NormalDist().inv_cdf((1 + level) / 2)
mean, epistemic_sd, total_sd = predict(at)

{page}plt.sca(axes[0])
{calls}plt.gca().set(xlim=(at[0], at[-1]), ylim=y_range, title={title})
plt.gca().set(xlabel={x_label}, ylabel={y_label})
{legend}plt.show()
)";

}  // namespace

std::string pythonScript(const std::string& title, const PythonModel& model, const std::vector<Panel>& panels,
                         std::optional<Size> inches) {
    const Panel& panel = panels.front();
    const PythonPage page(panels, {}, 1, inches);
    std::string script = fmt::format(
        "\"\"\"{}, exported from Credence.\"\"\"\n\nfrom statistics import NormalDist\n{}\n", title, page.imports);
    std::string calls;
    std::set<Part> drawn;
    for (const Mark& mark : panel.marks) {
        if (!panel.shows(mark) || drawingCall(mark.part).empty() || !drawn.insert(mark.part).second) {
            continue;
        }
        calls += fmt::format("{}, color=\"{}\", label={})\n",
                             replaced(drawingCall(mark.part), "{bayes}", model.fullPosterior), pythonColour(mark),
                             pythonLabel(mark.legend));
        script += mark.part == Part::Truth ? truthArray(std::get<Curve>(mark.shape)) : "";
        if (mark.part == Part::Unseen) {
            const Points& unseen = std::get<Points>(mark.shape);
            script += fmt::format("unseen_x = {}\nunseen_y = {}\n", pythonArray(unseen.x), pythonArray(unseen.y));
        }
    }

    if (panel.x.dates) {
        const std::vector<Tick> ticks = chooseTicks(panel.x, 4);
        calls += fmt::format("plt.xticks({}, [{}])\n", pythonArray(transformed(ticks, &Tick::value)),
                             joined(transformed(transformed(ticks, &Tick::label), pythonLabel), ", "));
    }
    using namespace fmt::literals;
    return script + model.code +
           fmt::format(pythonPlotting, "seed"_a = model.seed, "bayes"_a = model.fullPosterior, "draws"_a = model.draws,
                       "x_low"_a = panel.x.range.low, "x_high"_a = panel.x.range.high, "y_low"_a = panel.y.range.low,
                       "y_high"_a = panel.y.range.high, "calls"_a = calls, "page"_a = page.code,
                       "legend"_a = panel.legend == "none" ? "" : "plt.legend(fontsize=\"small\", ncol=2)\n",
                       "title"_a = pythonLabel(panel.title), "x_label"_a = pythonLabel(panel.x.label),
                       "y_label"_a = pythonLabel(panel.y.label));
}

}  // namespace credence
