#include "core/base/json.h"
#include "core/report/python_text.h"
#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// JSON's strings are Python's too.
std::string pythonStrings(const std::vector<std::string>& texts) {
    return Json(texts).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pythonMatrix(const Matrix& matrix) {
    return fmt::format("{}.reshape({}, {})", pythonArray(toNumbers(matrix.transpose().reshaped())), matrix.rows(),
                       matrix.cols());
}

/// A call that makes the prior: a variable of the model if it has a name, and otherwise a bare distribution.
std::string pymcCall(const TypedPrior& prior, const std::string& name, const std::string& shape = "") {
    auto [kind, arguments] = prior.spelled(prior.kind().pymc);
    if (prior.isTruncated()) {
        arguments = fmt::format("pm.{}.dist({}), lower=0", std::exchange(kind, "Truncated"), arguments);
    }
    return fmt::format("pm.{}{}{}{})", kind, name.empty() ? ".dist(" : "(\"" + name + "\", ", arguments,
                       shape.empty() ? "" : ", size=" + shape);
}

std::string coefficientLines(const Scene& scene, const Design& design, const StatedPriors& stated) {
    std::vector<Index> order = defaultSlopes(design, stated);
    std::vector<std::string> parts;
    if (!order.empty()) {
        parts.push_back(fmt::format(fmt::runtime(priorNamed(scene[param::prior]).spellings.pymc),
                                    fmt::arg("scale", scene[own::priorSd]), fmt::arg("count", order.size())));
    }
    if (design.formula.fixed.intercept && !stated.coefficients.contains(0)) {
        parts.insert(parts.begin(), fmt::format(R"(pm.Normal("intercept", 0, {}, shape=1))", scene[own::interceptSd]));
        order.insert(order.begin(), 0);
    }
    std::string statedLines;
    for (const auto& [j, coefficient] : stated.coefficients) {
        order.push_back(j);
        statedLines += fmt::format("    pm.Potential(\"prior{0}\", pm.logp({1}, beta[{0}]))\n", j,
                                   pymcCall(coefficient.prior, ""));
    }
    std::string reordering;
    if (!stated.coefficients.empty()) {
        parts.push_back(fmt::format(R"(pm.Flat("stated", shape={}))", stated.coefficients.size()));
        reordering =
            "[np.argsort([" + joined(transformed(order, [](Index j) { return std::to_string(j); }), ", ") + "])]";
    }
    return "    b = pm.math.concatenate([\n        " + joined(parts, ",\n        ") + ",\n    ])" + reordering + R"(
    beta = pm.Deterministic("beta", y_scale * pm.math.dot(T, b) + y_shift * np.eye(len(T))[0], dims="term")
)" + statedLines;
}

std::string groupLines(const Scene& scene, std::size_t number, std::size_t width, const TypedPrior* stated) {
    const TypedPrior prior =
        stated != nullptr ? *stated : TypedPrior(fmt::format("half_normal({})", scene[own::groupPriorSd]));
    const std::string name = fmt::format("spread{}", number);
    const std::string factor =
        width == 1 ? pymcCall(prior, name, "(1, 1)")
                   : fmt::format(R"(pm.LKJCholeskyCov("{}", n={}, eta=1, sd_dist={}, store_in_trace=False)[0])", name,
                                 width, pymcCall(prior, "", std::to_string(width)));
    return fmt::format(R"(
    root = {1}
    root = {2}pm.math.dot(T{0}, root)
    z = pm.Normal("z{0}", dims=("level{0}", "term{0}"))
    effects = pm.Deterministic("effects{0}", pm.math.dot(z, root.T), dims=("level{0}", "term{0}"))
    pm.Deterministic("group_sd{0}", pm.math.sqrt((root**2).sum(axis=1)), dims="term{0}")
    eta = eta + (Z{0} * effects[level{0}]).sum(axis=1)
)",
                       number, factor, stated != nullptr ? "" : "y_scale * ");
}

std::string likelihoodLines(const Scene& scene, const MultilevelModel& model) {
    std::string lines;
    if (model.hasNoise()) {
        const char* name = model.family->hasLink() ? "dispersion" : "sigma";
        const TypedPrior* stated = model.statedNoise();
        lines = fmt::format("    {} = {}\n", name,
                            stated != nullptr
                                ? pymcCall(*stated, name)
                                : fmt::format(R"(pm.HalfNormal("{}", {} * y_scale))", name, scene[own::noisePriorSd]));
    }
    if (model.known == KnownPart::Errors || model.known == KnownPart::ErrorsAndNoise) {
        return lines + fmt::format(R"(    pm.Normal("y", eta, {}, observed=y))",
                                   model.hasNoise() ? "pm.math.sqrt(se**2 + sigma**2)" : "se");
    }
    const Spellings& spellings = likelihoodNamed(scene[param::likelihood]).spellings;
    return lines + "    " + fmt::format(fmt::runtime(spellings.pymc), fmt::arg("nu", scene[param::nu]));
}

}  // namespace

std::string pymcScript(const Scene& scene, std::vector<std::string>& notices) {
    const auto table = tableOf(scene);
    const Design& design = *table->design;
    const MultilevelRows rows = table->rawRows();
    append(notices, design.notices);
    std::string data = fmt::format(
        "formula = {}[0]\ncoords = {{\"term\": {}}}\ny = {}\noffset = {}\nX = {}\nT = {}\ny_shift, y_scale = {}, {}\n",
        pythonStrings({scene[own::model]}), pythonStrings(namesOf(design.columns)), pythonArray(toNumbers(rows.y)),
        design.formula.offsets.empty() ? "0" : pythonArray(toNumbers(rows.offset)), pythonMatrix(rows.x),
        pythonMatrix(table->mixing), table->target.shift, table->target.scale);
    const MultilevelModel model = modelOf(scene, *table);
    if (likelihoodNamed(scene[param::likelihood]).takesTrials) {
        data += fmt::format("trials = {}\n",
                            design.hasTrials() ? pythonArray(toNumbers(rows.known)) + ".astype(int)" : "1");
    } else if (model.known != KnownPart::Nothing) {
        data += fmt::format("se = {}\n", pythonArray(toNumbers(rows.known)));
    }
    std::string groups;
    std::vector<std::string> shown{"beta"};
    for (std::size_t g = 0; g < design.groups.size(); ++g) {
        const GroupDesign& group = design.groups[g];
        data += fmt::format(
            "\ncoords[\"level{0}\"] = {1}\ncoords[\"term{0}\"] = {2}\nlevel{0} = {3}.astype(int)\nZ{0} = {4}\nT{0} = "
            "{5}\n",
            g + 1, pythonStrings(group.levels), pythonStrings(namesOf(group.columns)),
            pythonArray(Numbers(rows.groupings[g].level.begin(), rows.groupings[g].level.end())),
            pythonMatrix(rows.groupings[g].columns), pythonMatrix(table->groupMixings[g]));
        groups += groupLines(scene, g + 1, group.columns.size(), model.statedSpread(g));
        shown.push_back(fmt::format("group_sd{}", g + 1));
    }
    if (model.hasNoise()) {
        shown.emplace_back(table->hasLink ? "dispersion" : "sigma");
    }
    return fmt::format(R"("""A model from Credence, with its data and priors. It needs PyMC.

X holds the formula's columns. Default priors are on b, the coefficients of the columns X @ T for the
response (y - y_shift) / y_scale. beta is in the data's units. A group has its own columns Z, and its own T.
"""

import arviz as az
import numpy as np
import pymc as pm

{}
with pm.Model(coords=coords) as model:
{}    eta = offset + y_shift + y_scale * pm.math.dot(X @ T, b)
{}
{}

if __name__ == "__main__":
    with model:
        posterior = pm.sample({}, chains=4, target_accept=0.9, random_seed={})
    print(formula)
    print(az.summary(posterior, var_names={}))
)",
                       data, coefficientLines(scene, design, model.stated), groups, likelihoodLines(scene, model),
                       scene[param::samples], scene[param::seed], pythonStrings(shown));
}

}  // namespace credence::labs::glm
