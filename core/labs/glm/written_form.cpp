// A formula as a written model, for the `model` lab and for the exported programs.

#include "core/math/least_squares.h"
#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// In backquotes if it has a letter beyond ASCII.
std::string spelledInModel(const std::string& name) {
    const bool isAscii = std::ranges::all_of(name, [](unsigned char letter) { return letter < 128; });
    return isAscii ? name : "`" + name + "`";
}

/// The formula's model as statements, with a table that has a column for each term.
///
/// The default priors are on the coefficients b of standardised columns. In the data's units the coefficients are
/// β = s T b + (m, 0, …), where m and s are the response's shift and scale, and T is upper triangular. With U = T⁻¹,
/// b_j = Σ_{k ≥ j} U_jk (β_k − m_k) / s. So, given the later coefficients, β_j has the prior of b_j with its scale
/// multiplied by s / U_jj, and centred on m_j − Σ_{k > j} U_jk β_k / U_jj.
class WrittenForm {
public:
    explicit WrittenForm(const Scene& scene)
        : scene_(scene),
          table_(tableOf(scene)),
          design_(*table_->design),
          rows_(table_->rawRows()),
          stated_(statedPriorsOf(scene)) {
        data = design_.data->select(design_.rows);
        for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
            taken_.insert(data.column(i).name);
        }
        const std::string response = columnOf(responseLabel(design_), rows_.y);
        std::vector<std::string> terms = addCoefficients();
        if (!design_.formula.offsets.empty()) {
            terms.push_back(columnOf("offset", rows_.offset));
        }
        for (std::size_t g = 0; g < design_.groups.size(); ++g) {
            append(terms, addGroup(g));
        }
        const std::string eta = newName(table_->hasLink ? "eta" : "mu");
        const std::string likelihood = likelihoodOf(eta);
        const std::string predictor = sumOf(terms, eta);
        text = fmt::format("{} ~ {}\n{} = {}\n{}", response, likelihood, eta, predictor, joined(lines_, "\n"));
    }

    std::string text;
    Dataset data;
    std::vector<std::string> coefficients;

private:
    /// A name that no column, function or earlier quantity has.
    std::string newName(std::string wanted) {
        std::ranges::replace_if(
            wanted, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, '_');
        std::string plain = joined(splitList(wanted, '_'), "_");
        if (plain.empty() || (plain.front() >= '0' && plain.front() <= '9')) {
            plain.insert(0, "x");
        }
        std::string name = plain;
        for (int count = 2; !taken_.insert(name).second; ++count) {
            name = fmt::format("{}_{}", plain, count);
        }
        return name;
    }

    /// The table's own column if that is the same, or else a new one.
    std::string columnFor(const Column& wanted) {
        const auto isPlain = [](unsigned char letter) {
            return letter >= 128 || letter == '_' || std::isalnum(letter) != 0;
        };
        const bool isUsable = std::ranges::all_of(wanted.name, isPlain) && wanted.name.find_first_of("0123456789") != 0;
        for (std::size_t i = 0; isUsable && i <= data.inputs.size(); ++i) {
            const Column& column = data.column(i);
            const auto textsOf = [](const Column& of) {
                return transformed(of.values, [&](double value) { return of.textOf(value); });
            };
            if (column.name == wanted.name && (wanted.isText() ? textsOf(column) == textsOf(wanted)
                                                               : !column.isText() && column.values == wanted.values)) {
                return spelledInModel(column.name);
            }
        }
        data.inputs.push_back(wanted);
        return spelledInModel(data.inputs.back().name = newName(wanted.name));
    }

    std::string columnOf(const std::string& name, const Vector& values) { return columnFor({name, toNumbers(values)}); }

    /// A long sum is split between statements, which Python and the `model` lab both need.
    std::string sumOf(const std::vector<std::string>& terms, const std::string& owner) {
        constexpr std::size_t mostTerms = 12;
        if (terms.size() <= mostTerms) {
            return replaced(joined(terms, " + "), "+ -", "- ");
        }
        std::vector<std::string> parts;
        for (std::size_t first = 0; first < terms.size(); first += mostTerms) {
            const std::span some = std::span(terms).subspan(first, std::min(mostTerms, terms.size() - first));
            parts.push_back(spelledInModel(newName(fmt::format("{}_part{}", owner, parts.size() + 1))));
            const std::string sum = sumOf({some.begin(), some.end()}, owner);
            lines_.push_back(parts.back() + " = " + sum);
        }
        return sumOf(parts, owner);
    }

    /// With enough digits that the rounding stays below a thousandth of `tolerance`.
    static std::string numberWithin(double value, double tolerance) {
        const double digits = std::ceil(std::log10(1000 * std::abs(value) / tolerance));
        return fmt::format("{:.{}g}", value, static_cast<int>(std::clamp(digits, 4.0, 17.0)));
    }

    static std::string scaleText(double scale) { return numberWithin(scale, scale); }

    std::string defaultPriorOf(Index j, const Matrix& unmixing) {
        const bool isIntercept = j == 0 && design_.formula.fixed.intercept;
        const double unit = table_->target.scale;
        const double scale = unit * scene_[isIntercept ? own::interceptSd : own::priorSd] / unmixing(j, j);
        std::vector<std::string> centre;
        if (j == 0 && table_->target.shift != 0) {
            centre.push_back(numberWithin(table_->target.shift, scale));
        }
        for (Index k = j + 1; k < unmixing.cols(); ++k) {
            const double weight = -unmixing(j, k) / unmixing(j, j);
            const double reach = unit * scene_[own::priorSd] * table_->mixing.row(k).norm();
            if (std::abs(weight) * reach > 1e-9 * scale) {
                centre.push_back(numberWithin(weight, scale / reach) + " * " + spelledInModel(coefficients[k]));
            }
        }
        return fmt::format(
            fmt::runtime(priorNamed(isIntercept ? "gaussian" : scene_[param::prior]).spellings.statement),
            fmt::arg("centre", centre.empty() ? "0" : sumOf(centre, coefficients[j])),
            fmt::arg("scale", scaleText(scale)),
            fmt::arg("local", spelledInModel(newName("scale_" + coefficients[j]))));
    }

    /// Gives their terms of the linear predictor.
    std::vector<std::string> addCoefficients() {
        coefficients = transformed(design_.columns, [&](const DesignColumn& column) {
            return newName(column.parts.empty() ? "Intercept" : "b_" + column.name);
        });
        const Matrix unmixing = invertUpper(table_->mixing);
        std::vector<std::string> terms;
        for (Index j = 0; j < std::ssize(coefficients); ++j) {
            const std::string name = spelledInModel(coefficients[j]);
            const auto own = stated_.coefficients.find(j);
            const std::string prior =
                own != stated_.coefficients.end() ? own->second.prior.text() : defaultPriorOf(j, unmixing);
            lines_.push_back(fmt::format("{} ~ {}", name, prior));
            const DesignColumn& column = design_.columns[j];
            terms.push_back(column.parts.empty() ? name : name + " * " + columnOf(column.name, rows_.x.col(j)));
        }
        return terms;
    }

    std::string addScale(const std::string& wanted, const TypedPrior* prior, double usualScale) {
        std::string name = spelledInModel(newName(wanted));
        lines_.push_back(
            name + " ~ " +
            (prior != nullptr ? prior->text() : "half_normal(" + scaleText(table_->target.scale * usualScale) + ")"));
        return name;
    }

    /// Gives its terms of the linear predictor. Its slopes are those of the columns that its priors apply to.
    std::vector<std::string> addGroup(std::size_t g) {
        const GroupDesign& group = design_.groups[g];
        const MultilevelRows::Grouping& grouping = table_->rows->groupings[g];
        const std::string index = columnFor(
            {.name = group.name, .values = {grouping.level.begin(), grouping.level.end()}, .labels = group.levels});
        const TypedPrior* prior = stated_.spreads.contains(g) ? &stated_.spreads.at(g) : nullptr;
        const char* ending = table_->groupMixings[g].isIdentity(0) ? "" : "_standardised";
        std::vector<std::string> effects;
        std::vector<std::string> scales;
        std::vector<std::string> terms;
        for (const DesignColumn& column : group.columns) {
            const std::string name = column.parts.empty() ? group.name : group.name + "_" + column.name;
            const Vector values = grouping.columns.col(std::ssize(effects));
            effects.push_back(spelledInModel(newName("u_" + name)));
            scales.push_back(addScale("sd_" + name, prior, scene_[own::groupPriorSd]));
            terms.push_back(fmt::format("{}[{}]{}", effects.back(), index,
                                        column.parts.empty() ? "" : " * " + columnOf(column.name + ending, values)));
        }
        if (effects.size() == 1) {
            lines_.push_back(fmt::format("{}[{}] ~ normal(0, {})", effects.front(), index, scales.front()));
            return terms;
        }
        lines_.push_back(fmt::format("({0})[{1}] ~ multi_normal(({2}), {3}, ({4}))\n{3} ~ lkj(1)",
                                     joined(effects, ", "), index,
                                     joined(std::vector<std::string>(effects.size(), "0"), ", "),
                                     spelledInModel(newName("R_" + group.name)), joined(scales, ", ")));
        return terms;
    }

    std::string likelihoodOf(const std::string& eta) {
        const ModelFormula& formula = design_.formula;
        const std::string known =
            formula.known == KnownPart::Nothing ? "1" : columnOf(design_.hasTrials() ? "trials" : "se", rows_.known);
        std::string scale = known;
        if (hasNoise(scene_)) {
            scale = addScale(table_->hasLink ? "dispersion" : "sigma", stated_.noise ? &*stated_.noise : nullptr,
                             scene_[own::noisePriorSd]);
        }
        if (formula.known == KnownPart::ErrorsAndNoise) {
            // Inside a sum, the noise would not be known as a scale, and its prior would not be truncated at 0.
            scale = fmt::format("{0} * sqrt(1 + ({1} / {0})^2)", scale, known);
        }
        return fmt::format(fmt::runtime(likelihoodNamed(scene_[param::likelihood]).spellings.statement),
                           fmt::arg("eta", eta), fmt::arg("scale", scale), fmt::arg("trials", known),
                           fmt::arg("nu", scene_[param::nu]));
    }

    const Scene& scene_;
    std::shared_ptr<const ModelTable> table_;
    const Design& design_;
    MultilevelRows rows_;
    StatedPriors stated_;
    std::set<std::string> taken_{"row", "i", "e", "pi", "mean", "sd"};
    std::vector<std::string> lines_;
};

}  // namespace

Scene asWrittenModel(const Scene& scene) {
    WrittenForm form(scene);
    if (form.data.source.empty()) {
        form.data.source = "the table of the regression";
    }
    form.data.frame = frameAround(form.data);
    return {.lab = "model",
            .parameters = {param::dataset(customData), {own::model.name, form.text}, param::seed(scene[param::seed])},
            .data = std::make_shared<Dataset>(std::move(form.data))};
}

ProgramSource programSourceOf(const Scene& scene, std::vector<std::string>& notices) {
    const WrittenForm form(scene);
    const auto design = designOf(scene);
    append(notices, design->notices);
    ModelRows rows{.positions = design->rows, .seen = design->rows.size()};
    for (std::size_t i = 0; i <= form.data.inputs.size(); ++i) {
        const Column& column = form.data.column(i);
        rows.columns.push_back({.name = column.name, .values = column.values, .labels = column.labels});
    }
    const auto notation = std::make_shared<ModelNotation>(form.text, ModelNotation::Limits::None);
    return {.model = std::make_shared<WrittenModel>(notation, std::move(rows)),
            .gathered = {.name = "beta", .members = form.coefficients, .labels = namesOf(design->columns)}};
}

}  // namespace credence::labs::glm
