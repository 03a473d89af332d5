#include "core/base/label_text.h"
#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// A name of the user's, as text within a label.
std::string asText(const std::string& name) {
    return replaced(shortened(name, 22), "$", "\\$") + (name.ends_with('\\') ? " " : "");
}

std::string figure(double value) {
    return fmt::format("{:.4g}", value);
}

std::string likelihoodLine(const Scene& scene) {
    const Spellings& spellings = likelihoodNamed(scene[param::likelihood]).spellings;
    return fmt::format(fmt::runtime(spellings.equation), fmt::arg("nu", scene[param::nu]));
}

std::string coefficientPrior(const Scene& scene) {
    const Spellings& spellings = priorNamed(scene[param::prior]).spellings;
    return fmt::format(fmt::runtime(spellings.equation), fmt::arg("scale", figure(scene[own::priorSd])));
}

const char* linkPrefix(LinkFunction link) {
    switch (link) {
        case LinkFunction::Log:
            return "ln ";
        case LinkFunction::Logit:
            return "logit ";
        case LinkFunction::Identity:
            break;
    }
    return "";
}

/// Each with its width in letters.
std::vector<std::pair<std::string, std::size_t>> summands(const Design& design) {
    std::vector<std::pair<std::string, std::size_t>> all;
    const auto add = [&](const std::string& symbol, std::size_t width, const DesignColumn& column) {
        all.emplace_back(symbol + (column.parts.empty() ? "" : " " + asText(column.name)),
                         width + (column.parts.empty() ? 0 : shortened(column.name, 22).size()));
    };
    const std::size_t first = design.formula.fixed.intercept ? 0 : 1;
    for (std::size_t j = 0; j < design.columns.size(); ++j) {
        if (j < 6 || j + 1 == design.columns.size()) {
            add(fmt::format("$w_{{{}}}$", first + j), 5, design.columns[j]);
        } else if (j == 6) {
            all.emplace_back("…", 4);
        }
    }
    for (const std::size_t variable : design.formula.offsets) {
        all.emplace_back(asText(design.formula.variables[variable].name), 22);
    }
    for (const GroupDesign& group : design.groups) {
        for (std::size_t k = 0; k < group.columns.size(); ++k) {
            add(fmt::format("$u{}$[{}]", group.columns.size() > 1 ? "_" + std::to_string(k + 1) : "",
                            asText(group.name)),
                6 + group.name.size(), group.columns[k]);
        }
    }
    return all;
}

}  // namespace

Panel equationsPanel(const Scene& scene, const ModelTable& table) {
    const Design& design = *table.design;
    const char* link = linkPrefix(familyOf(scene)->link());
    std::vector<std::string> lines{asText(design.responseName()) + "$_i$ ~ " + likelihoodLine(scene),
                                   fmt::format("{}$μ_i$ = ", link)};
    const auto terms = summands(design);
    for (std::size_t i = 0, width = 5; i < terms.size(); width += terms[i++].second) {
        if (i > 0 && width + terms[i].second > 44) {
            lines.emplace_back("     ");
            width = 5;
        }
        lines.back() += (i == 0 ? "" : " + ") + terms[i].first;
    }
    std::vector<std::string> priors;
    if (design.formula.fixed.intercept) {
        priors.push_back(fmt::format("$w_0$ ~ Normal(0, {})", figure(scene[own::interceptSd])));
    }
    if (design.columns.size() > priors.size()) {
        priors.push_back("$w_j$ ~ " + coefficientPrior(scene));
    }
    append(lines, priors);
    if (familyOf(scene)->hasScale()) {
        lines.push_back(fmt::format("{} ~ HalfNormal({})", table.hasLink ? "dispersion" : "$σ_y$",
                                    figure(scene[own::noisePriorSd])));
    }
    if (!design.groups.empty()) {
        const bool correlated =
            std::ranges::any_of(design.groups, [](const GroupDesign& group) { return group.columns.size() > 1; });
        lines.push_back(correlated ? "u ~ Normal(0, diag(τ) R diag(τ))" : "u ~ Normal(0, τ)");
        (correlated ? lines.emplace_back("R ~ LKJ(1)") : lines.back()) +=
            fmt::format(",   τ ~ HalfNormal({})", figure(scene[own::groupPriorSd]));
    }
    return panels::equations.with(
        {.readout = table.isStandardised ? "on standardised columns" : "",
         .hasAxes = false,
         .table = transformed(lines, [](const std::string& line) { return std::vector{labelFrom(line)}; })});
}

}  // namespace credence::labs::glm
