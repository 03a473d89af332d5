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

std::string coefficientLines(const Scene& scene, const Design& design) {
    const bool intercept = design.formula.fixed.intercept;
    const std::size_t count = design.columns.size() - (intercept ? 1 : 0);
    std::vector<std::string> parts;
    if (intercept) {
        parts.push_back(fmt::format(R"(pm.Normal("intercept", 0, {}, shape=1))", scene[own::interceptSd]));
    }
    if (count > 0) {
        parts.push_back(fmt::format(fmt::runtime(priorNamed(scene[param::prior]).spellings.pymc),
                                    fmt::arg("scale", scene[own::priorSd]), fmt::arg("count", count)));
    }
    return "    b = pm.math.concatenate([\n        " + joined(parts, ",\n        ") + ",\n    ])\n";
}

std::string groupLines(const Scene& scene, std::size_t number, std::size_t width) {
    const char* factor =
        width == 1
            ? R"(pm.HalfNormal("spread{0}", {1}, shape=(1, 1)))"
            : R"(pm.LKJCholeskyCov("spread{0}", n={2}, eta=1, sd_dist=pm.HalfNormal.dist({1}, size={2}), store_in_trace=False)[0])";
    return fmt::format(fmt::runtime(std::string("\n    root = ") + factor + R"(
    root = y_scale * pm.math.dot(T{0}, root)
    z = pm.Normal("z{0}", dims=("level{0}", "term{0}"))
    effects = pm.Deterministic("effects{0}", pm.math.dot(z, root.T), dims=("level{0}", "term{0}"))
    pm.Deterministic("group_sd{0}", pm.math.sqrt((root**2).sum(axis=1)), dims="term{0}")
    eta = eta + (Z{0} * effects[level{0}]).sum(axis=1)
)"),
                       number, scene[own::groupPriorSd], width);
}

std::string likelihoodLines(const Scene& scene) {
    const auto family = familyOf(scene);
    std::string lines;
    if (family->hasScale()) {
        lines = fmt::format("    {0} = pm.HalfNormal(\"{0}\", {1} * y_scale)\n",
                            family->hasLink() ? "dispersion" : "sigma", scene[own::noisePriorSd]);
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
        groups += groupLines(scene, g + 1, group.columns.size());
        shown.push_back(fmt::format("group_sd{}", g + 1));
    }
    if (familyOf(scene)->hasScale()) {
        shown.emplace_back(table->hasLink ? "dispersion" : "sigma");
    }
    return fmt::format(R"("""A model from Credence, with its data and priors. It needs PyMC.

X holds the formula's columns. The priors are on b, the coefficients of the columns X @ T for the
response (y - y_shift) / y_scale. beta is in the data's units. A group has its own columns Z, and its own T.
"""

import arviz as az
import numpy as np
import pymc as pm

{}
with pm.Model(coords=coords) as model:
{}    pm.Deterministic("beta", y_scale * pm.math.dot(T, b) + y_shift * np.eye(len(T))[0], dims="term")
    eta = offset + y_shift + y_scale * pm.math.dot(X @ T, b)
{}
{}

if __name__ == "__main__":
    with model:
        posterior = pm.sample({}, chains=4, target_accept=0.9, random_seed={})
    print(formula)
    print(az.summary(posterior, var_names={}))
)",
                       data, coefficientLines(scene, design), groups, likelihoodLines(scene), scene[param::samples],
                       scene[param::seed], pythonStrings(shown));
}

}  // namespace credence::labs::glm
