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

std::string likelihoodLine(const Scene& scene, KnownPart known) {
    if (known == KnownPart::Errors || known == KnownPart::ErrorsAndNoise) {
        return known == KnownPart::Errors ? "Normal($μ_i$, $s_i$)" : R"(Normal($μ_i$, $\sqrt{s_i^2 + σ_y^2}$))";
    }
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

std::string statedLine(const std::string& symbol, const TypedPrior& prior) {
    return fmt::format("{} ~ {}({}){}", symbol, prior.spelled(prior.kind().pymc).first,
                       joined(transformed(prior.arguments, figure), ", "), prior.isTruncated() ? ", above 0" : "");
}

/// The priors that apply to standardised columns, if the model has those.
std::vector<std::string> defaultPriorLines(const Scene& scene, const MultilevelModel& model) {
    std::vector<std::string> lines;
    const bool statesIntercept = model.hasIntercept && model.stated.coefficients.contains(0);
    if (model.hasIntercept && !statesIntercept) {
        lines.push_back(fmt::format("$w_0$ ~ Normal(0, {})", figure(scene[own::interceptSd])));
    }
    if (model.layout.coefficients > std::ssize(lines) + std::ssize(model.stated.coefficients)) {
        lines.push_back("$w_j$ ~ " + coefficientPrior(scene));
    }
    if (model.hasNoise() && !model.stated.noise) {
        lines.push_back(fmt::format("{} ~ HalfNormal({})", model.family->hasLink() ? "dispersion" : "$σ_y$",
                                    figure(scene[own::noisePriorSd])));
    }
    if (!model.layout.groups.empty()) {
        const bool correlated =
            std::ranges::any_of(model.layout.groups, [](const auto& group) { return group.width > 1; });
        append(lines,
               correlated
                   ? std::vector<std::string>{R"($\mathbf u$ ~ Normal(0, $\mathrm{diag}(τ) R \,\mathrm{diag}(τ)$))",
                                              "$R$ ~ LKJ(1)"}
                   : std::vector<std::string>{"$u$ ~ Normal(0, $τ$)"});
        if (model.stated.spreads.size() < model.layout.groups.size()) {
            lines.back() += fmt::format(",   $τ$ ~ HalfNormal({})", figure(scene[own::groupPriorSd]));
        }
    }
    return lines;
}

std::vector<std::string> statedPriorLines(const Design& design, const MultilevelModel& model) {
    constexpr std::size_t mostCoefficients = 6;
    std::vector<std::string> lines;
    for (const auto& [j, coefficient] : model.stated.coefficients) {
        if (lines.size() <= mostCoefficients) {
            lines.push_back(
                lines.size() == mostCoefficients
                    ? "…"
                    : statedLine(fmt::format("$w_{{{}}}$", model.hasIntercept ? j : j + 1), coefficient.prior));
        }
    }
    if (const TypedPrior* noise = model.statedNoise()) {
        lines.push_back(statedLine(model.family->hasLink() ? "dispersion" : "$σ_y$", *noise));
    }
    for (const auto& [g, prior] : model.stated.spreads) {
        appendOnce(lines, statedLine("$τ$[" + asText(design.groups[g].name) + "]", prior));
    }
    return lines;
}

}  // namespace

Panel equationsPanel(const Scene& scene, const Posterior& posterior) {
    const Design& design = posterior.design();
    const char* link = linkPrefix(familyOf(scene)->link());
    std::vector<std::string> lines{
        asText(design.responseName()) + "$_i$ ~ " + likelihoodLine(scene, design.formula.known),
        fmt::format("{}$μ_i$ = ", link)};
    const auto terms = summands(design);
    for (std::size_t i = 0, width = 5; i < terms.size(); width += terms[i++].second) {
        if (i > 0 && width + terms[i].second > 44) {
            lines.emplace_back("     ");
            width = 5;
        }
        lines.back() += (i == 0 ? "" : " + ") + terms[i].first;
    }
    append(lines, defaultPriorLines(scene, posterior.model));
    const std::vector<std::string> stated = statedPriorLines(design, posterior.model);
    if (!stated.empty()) {
        append(lines, concatenated({"Your priors, in the data's units:"}, stated));
    }
    const char* units = stated.empty() ? "on standardised columns" : "defaults on standardised columns";
    return panels::equations.with(
        {.readout = posterior.table.isStandardised ? units : "",
         .hasAxes = false,
         .table = transformed(lines, [](const std::string& line) { return std::vector{labelFrom(line)}; })});
}

}  // namespace credence::labs::glm
