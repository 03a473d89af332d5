// The user's own priors: reading their text, and writing it when one is dragged.

#include "core/base/formula.h"
#include "core/kit/typed_parameters.h"
#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

constexpr auto otherCoefficients = "coefficients";

/// The coefficient that a name means, whatever its spaces and backquotes.
std::string nameKey(std::string_view name) {
    const std::string key = replaced(replaced(std::string(name), " ", ""), "`", "");
    return key == Design::intercept ? "Intercept" : key;
}

std::string spreadName(const GroupDesign& group) {
    return "sd(" + group.name + ")";
}

/// What a prior can be stated for.
struct PriorTarget {
    enum class Kind { Coefficient, OtherCoefficients, Noise, Spreads };

    std::string name;
    Kind kind;
    Index column = 0;
};

std::vector<PriorTarget> targetsOf(const Design& design, const Family& family) {
    using enum PriorTarget::Kind;
    std::vector<PriorTarget> all;
    all.reserve(design.columns.size());
    for (const DesignColumn& column : design.columns) {
        all.push_back({column.parts.empty() ? "Intercept" : column.name, Coefficient, std::ssize(all)});
    }
    all.push_back({otherCoefficients, OtherCoefficients});
    if (learnsScale(family, design.formula.known)) {
        all.push_back({family.hasLink() ? "dispersion" : "sigma", Noise});
    }
    for (const GroupDesign& group : design.groups) {
        all.push_back({spreadName(group), Spreads});
    }
    return all;
}

/// A column can share its name with the noise or the other coefficients. Backquotes then choose the column.
const PriorTarget& targetNamed(const std::vector<PriorTarget>& targets, const std::string& name) {
    for (const bool ignoresCase : {false, true}) {
        const auto folded = [&](const std::string& text) {
            return ignoresCase ? asciiLower(nameKey(text)) : nameKey(text);
        };
        const PriorTarget* found = nullptr;
        for (const PriorTarget& target : targets) {
            if (folded(target.name) == folded(name) &&
                (found == nullptr || (!name.starts_with('`') && target.kind != PriorTarget::Kind::Coefficient))) {
                found = &target;
            }
        }
        if (found != nullptr) {
            return *found;
        }
    }
    throw InputError(unknownName("term", name, namesOf(targets)), ErrorCode::UnknownName);
}

struct PriorLine {
    std::string name;
    std::string distribution;

    std::string text() const { return name + " ~ " + distribution; }
};

std::vector<PriorLine> linesOf(const std::string& text) {
    constexpr std::size_t longest = 10'000;
    refuseIf(text.size() > longest, "The limit of the priors is 10,000 characters.", ErrorCode::PastLimit);
    std::string statements;
    bool isComment = false;
    bool isQuoted = false;
    for (const char letter : replaced(text, "∼", "~")) {
        isQuoted = isQuoted != (letter == '`' && !isComment);
        isComment = letter != '\n' && (isComment || (letter == '#' && !isQuoted));
        statements.append(isComment ? 0 : 1, letter);
    }
    return transformed(splitOutsideParentheses(statements, ";,\n"), [](const std::string& line) {
        const std::size_t tilde = line.rfind('~');
        refuseIf(tilde == std::string::npos,
                 fmt::format("The prior {} needs a ~, as in x ~ normal(2, 0.5).", inQuotes(line)), ErrorCode::Syntax);
        return PriorLine{std::string(trimmed(line.substr(0, tilde))), std::string(trimmed(line.substr(tilde + 1)))};
    });
}

void addStated(StatedPriors& stated, std::optional<TypedPrior>& others, const Design& design, const PriorTarget& target,
               TypedPrior prior) {
    using enum PriorTarget::Kind;
    if (target.kind == Coefficient || target.kind == OtherCoefficients) {
        refuseIf(!prior.isUnbounded(),
                 "A coefficient can be any number, so its prior is normal, student_t, cauchy or laplace.");
    } else {
        prior.truncateAtZero();
    }
    if (target.kind == Coefficient) {
        stated.coefficients.emplace(target.column, StatedPriors::Coefficient{prior});
    } else if (target.kind != Spreads) {
        (target.kind == Noise ? stated.noise : others) = prior;
    }
    for (std::size_t g = 0; target.kind == Spreads && g < design.groups.size(); ++g) {
        if (spreadName(design.groups[g]) == target.name) {
            stated.spreads.emplace(g, prior);
        }
    }
}

/// The priors with this one in place of any earlier one for the same target.
std::string withPrior(const Scene& scene, const std::string& name, const std::string& distribution) {
    const std::vector<PriorTarget> targets = targetsOf(*designOf(scene), *familyOf(scene));
    std::vector<PriorLine> lines = linesOf(scene[own::priors]);
    const auto same = std::ranges::find(lines, &targetNamed(targets, name),
                                        [&](const PriorLine& line) { return &targetNamed(targets, line.name); });
    if (same == lines.end()) {
        lines.push_back({name, distribution});
    } else {
        same->distribution = distribution;
    }
    return joined(transformed(lines, &PriorLine::text), "; ");
}

/// With backquotes if a level's label has a sign that would end a statement, or the name has another meaning.
std::string spelledInPriors(const DesignColumn& column) {
    if (column.parts.empty()) {
        return "Intercept";
    }
    const std::string& name = column.name;
    const bool isPlain = splitOutsideParentheses(name + ";end", ";,").size() == 2 &&
                         name.find('#') == std::string::npos && name != "sigma" && name != "dispersion" &&
                         name != otherCoefficients;
    return isPlain ? name : "`" + name + "`";
}

}  // namespace

StatedPriors statedPriorsOf(const Scene& scene) {
    const auto design = designOf(scene);
    const std::vector<PriorTarget> targets = targetsOf(*design, *familyOf(scene));
    StatedPriors stated;
    std::optional<TypedPrior> others;
    std::set<const PriorTarget*> named;
    for (const PriorLine& line : linesOf(scene[own::priors])) {
        try {
            const PriorTarget& target = targetNamed(targets, line.name);
            refuseIf(!named.insert(&target).second, "That term already has a prior.");
            addStated(stated, others, *design, target, TypedPrior(line.distribution));
        } catch (const InputError& error) {
            throw InputError(fmt::format("In the prior {}: {}", inQuotes(line.text()), error.what()), error.code);
        }
    }
    for (Index j = design->formula.fixed.intercept ? 1 : 0; others && j < std::ssize(design->columns); ++j) {
        stated.coefficients.emplace(j, StatedPriors::Coefficient{*others});
    }
    return stated;
}

ParamSpec priorsParameter(const Scene& scene, const Design* design) {
    ParamSpec spec = asTypedField(own::priors, {{"", "None", "Every prior has its default."}});
    spec.completions = transformed(filtered(typedDistributions(), std::not_fn(&TypedDistribution::isDiscrete)),
                                   [](const TypedDistribution& kind) { return kind.name + "("; });
    if (design == nullptr) {
        return spec;
    }
    const auto addExample = [&](const std::string& text, const char* label) {
        spec.options.push_back({text, label, text});
    };
    addExample(spelledInPriors(design->columns.back()) + " ~ normal(2, 0.5)", "One coefficient is about 2 ± 0.5");
    addExample("coefficients ~ student_t(3, 0, 1)", "Heavy tails on every slope");
    for (const PriorTarget& target : targetsOf(*design, *familyOf(scene))) {
        spec.completions.push_back(target.kind == PriorTarget::Kind::Coefficient
                                       ? spelledInPriors(design->columns[target.column])
                                       : target.name);
        if (target.kind == PriorTarget::Kind::Noise) {
            addExample(target.name + " ~ exponential(1)", "An exponential prior on the scatter");
        }
    }
    if (!design->groups.empty()) {
        addExample(spreadName(design->groups.front()) + " ~ half_cauchy(5)",
                   "A half-Cauchy prior on a group's standard deviation");
    }
    return spec;
}

void addPriorHandles(Panel& panel, const MultilevelModel& model, const Quantity& quantity, Interval reach,
                     double height) {
    const bool isSpread = quantity.kind == Quantity::Kind::Spread;
    const auto stated = model.stated.coefficients.find(quantity.column);
    double centre = 0;
    if (!isSpread && stated != model.stated.coefficients.end()) {
        centre = stated->second.prior.centre();
    } else if (!isSpread && model.hasIntercept && quantity.column == 0) {
        centre = reach.at(0.5);
    }
    const auto add = [&](const char* part, double x) {
        const auto index = static_cast<double>(isSpread ? static_cast<Index>(quantity.group) : quantity.column);
        panel.handles.push_back({.name = fmt::format("prior_{}_{}", part, panel.handles.size() + 1),
                                 .x = x,
                                 .y = height,
                                 .layer = "prior",
                                 .context = {{part, {index, centre, reach.high - centre}}}});
    };
    if (!isSpread) {
        add("centre", centre);
    }
    // A prior that is wider than the plot has its grip at the edge.
    add(isSpread ? "spread" : "end", std::min(reach.high, panel.x.range.at(0.98)));
}

Parameters dragPrior(const Scene& scene, const DragHandle& drag) {
    constexpr int digits = 3;
    const auto design = designOf(scene);
    const auto& [part, context] = *drag.context.begin();
    const auto index = static_cast<std::size_t>(context.at(0));
    const double centre = context.at(1);
    const double reach = context.at(2);
    const double draggedReach = std::max(std::abs(drag.to.x - centre), 1e-6 * reach);
    const double level = scene[param::level];
    if (part == "spread") {
        const double sd = roundToDigits(draggedReach / centralZ((1 + level) / 2), digits);
        return {
            own::priors(withPrior(scene, spreadName(design->groups.at(index)), fmt::format("half_normal({})", sd)))};
    }
    const StatedPriors stated = statedPriorsOf(scene);
    const auto found = stated.coefficients.find(static_cast<Index>(index));
    TypedPrior prior = found != stated.coefficients.end()
                           ? found->second.prior
                           : TypedPrior(fmt::format("normal({}, {})", roundToDigits(centre, digits),
                                                    roundToDigits(reach / centralZ(level), digits)));
    if (part == "centre") {
        prior.arguments.end()[-2] = roundToDigits(drag.to.x, digits);
    } else {
        prior.arguments.back() = roundToDigits(draggedReach / prior.standardReach(level), digits);
    }
    return {own::priors(withPrior(scene, spelledInPriors(design->columns.at(index)), prior.text()))};
}

}  // namespace credence::labs::glm
