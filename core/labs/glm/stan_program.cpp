#include "core/base/json.h"
#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// On one line, so that it cannot end its comment.
std::string inComment(std::string text) {
    std::ranges::replace_if(text, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return text;
}

/// A whole number too large for Stan's integers needs its point.
std::string real(double value) {
    const std::string text = fmt::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

struct Blocks {
    std::string comments;
    std::string data;
    std::string parameters;
    std::string transformed;
    std::string model;
    std::string generated;
};

std::string statedStatement(const std::string& value, const TypedPrior& prior) {
    const auto [name, arguments] = prior.spelled(prior.kind().stan);
    return fmt::format("  target += {}_lpdf({} | {});\n", name, value, arguments);
}

/// Of a scale that is `unit` times smaller than in the data's units.
std::string boundsOf(const TypedPrior* prior, const char* unit) {
    if (prior == nullptr || std::isinf(prior->support().high)) {
        return "<lower=0>";
    }
    return fmt::format("<lower={1}{0}, upper={2}{0}>", unit, real(std::max(0.0, prior->support().low)),
                       real(prior->support().high));
}

void addCoefficients(Blocks& blocks, const Scene& scene, const Design& design, const StatedPriors& stated) {
    const bool intercept = design.formula.fixed.intercept;
    const std::vector<std::string> positions =
        transformed(defaultSlopes(design, stated), [](Index j) { return std::to_string(j + 1); });
    std::string slopes = intercept ? "[2 : P]" : "";
    if (!stated.coefficients.empty()) {
        slopes = "[{" + joined(positions, ", ") + "}]";
    }
    const bool hasLocalScales = weightPriorOf(scene).hasLocalScales() && !positions.empty();
    const char* sampled = hasLocalScales ? "raw" : "b";
    blocks.parameters += fmt::format("  vector[P] {};\n", sampled);
    if (hasLocalScales) {
        blocks.parameters += fmt::format("  vector<lower=0>[{}] local;\n", positions.size());
        blocks.transformed +=
            fmt::format("  vector[P] b = raw;\n  b{0} = raw{0} .* ({1} * local);\n", slopes, real(scene[own::priorSd]));
    }
    if (intercept && !stated.coefficients.contains(0)) {
        blocks.model += fmt::format("  {}[1] ~ normal(0, {});\n", sampled, real(scene[own::interceptSd]));
    }
    if (!positions.empty()) {
        blocks.model +=
            "  " +
            fmt::format(fmt::runtime(priorNamed(scene[param::prior]).spellings.stan),
                        fmt::arg("weights", sampled + slopes), fmt::arg("scale", real(scene[own::priorSd]))) +
            "\n";
    }
    for (const auto& [j, coefficient] : stated.coefficients) {
        blocks.model +=
            statedStatement(fmt::format("y_scale * T[{}] * b{}", j + 1, j == 0 ? " + y_shift" : ""), coefficient.prior);
    }
}

void addGroup(Blocks& blocks, const Scene& scene, const GroupDesign& group, std::size_t number,
              const TypedPrior* prior) {
    const auto filled = [&](const char* pattern) {
        return fmt::format(fmt::runtime(pattern), number, real(scene[own::groupPriorSd]),
                           boundsOf(prior, " / y_scale"));
    };
    const bool correlated = group.columns.size() > 1;
    blocks.comments += fmt::format("// Group {} is {}, in which these vary: {}\n", number, inComment(group.name),
                                   inComment(joined(namesOf(group.columns), ", ")));
    blocks.data += filled(
        "  int<lower=1> J{0};\n  int<lower=1> K{0};\n  array[N] int<lower=1, upper=J{0}> level{0};\n  matrix[N, K{0}] "
        "Z{0};\n  matrix[K{0}, K{0}] T{0};\n");
    blocks.parameters += filled("  vector{2}[K{0}] tau{0};\n  matrix[J{0}, K{0}] z{0};\n") +
                         (correlated ? filled("  cholesky_factor_corr[K{0}] L{0};\n") : "");
    blocks.transformed +=
        filled(correlated ? "  matrix[K{0}, K{0}] root{0} = y_scale * T{0} * diag_pre_multiply(tau{0}, L{0});\n"
                          : "  matrix[K{0}, K{0}] root{0} = y_scale * T{0} * diag_matrix(tau{0});\n") +
        filled("  matrix[J{0}, K{0}] effects{0} = z{0} * root{0}';\n");
    blocks.model +=
        prior != nullptr ? statedStatement(filled("y_scale * tau{0}"), *prior) : filled("  tau{0} ~ normal(0, {1});\n");
    blocks.model += filled("  to_vector(z{0}) ~ std_normal();\n") +
                    (correlated ? filled("  L{0} ~ lkj_corr_cholesky(1);\n") : "") +
                    filled("  for (k in 1 : K{0}) {{\n    rest += Z{0}[ : , k] .* effects{0}[level{0}, k];\n  }}\n");
    blocks.generated += filled("  vector[K{0}] group_sd{0} = sqrt(rows_dot_self(root{0}));\n");
}

void addLikelihood(Blocks& blocks, const Scene& scene, const MultilevelModel& model) {
    if (model.hasNoise()) {
        const char* name = model.family->hasLink() ? "dispersion" : "sigma";
        const TypedPrior* prior = model.statedNoise();
        blocks.parameters += fmt::format("  real{} {};\n", boundsOf(prior, ""), name);
        blocks.model += prior != nullptr
                            ? statedStatement(name, *prior)
                            : fmt::format("  {} ~ normal(0, {} * y_scale);\n", name, real(scene[own::noisePriorSd]));
    }
    if (likelihoodNamed(scene[param::likelihood]).takesTrials) {
        blocks.data += "  array[N] int<lower=0> trials;\n";
    } else if (model.known != KnownPart::Nothing) {
        blocks.data += "  vector<lower=0>[N] se;\n";
        blocks.model +=
            fmt::format("  y ~ normal(rest + columns * b, {});\n", model.hasNoise() ? "hypot(se, sigma)" : "se");
        return;
    }
    const Spellings& spellings = likelihoodNamed(scene[param::likelihood]).spellings;
    blocks.model += "  y ~ " + fmt::format(fmt::runtime(spellings.stan), fmt::arg("nu", scene[param::nu])) + ";\n";
}

}  // namespace

std::string stanProgram(const Scene& scene, std::vector<std::string>& notices) {
    const auto design = designOf(scene);
    append(notices, design->notices);
    Blocks blocks;
    for (std::size_t j = 0; j < design->columns.size(); ++j) {
        blocks.comments += fmt::format("// beta[{}] is {}\n", j + 1, inComment(design->columns[j].name));
    }
    const MultilevelModel model = modelOf(scene, *tableOf(scene));
    addCoefficients(blocks, scene, *design, model.stated);
    for (std::size_t g = 0; g < design->groups.size(); ++g) {
        addGroup(blocks, scene, design->groups[g], g + 1, model.statedSpread(g));
    }
    addLikelihood(blocks, scene, model);
    return fmt::format(R"(// A model from Credence, with its priors. Its data are in a JSON file of their own.
// The formula is {}
// X holds its columns. Default priors are on b, the coefficients of the columns X * T for the response
// (y - y_shift) / y_scale. beta is in the data's units. A group has its own columns Z, and its own T.
{}data {{
  int<lower=1> N;
  int<lower=1> P;
  {} y;
  vector[N] known;  // the formula's offsets
  matrix[N, P] X;
  matrix[P, P] T;
  real y_shift;
  real<lower=0> y_scale;
{}}}
transformed data {{
  matrix[N, P] columns = y_scale * X * T;
}}
parameters {{
{}}}
transformed parameters {{
{}}}
model {{
  vector[N] rest = known + y_shift;
{}}}
generated quantities {{
  vector[P] beta = y_scale * T * b;
  beta[1] += y_shift;
{}}}
)",
                       inComment(scene[own::model]), blocks.comments,
                       familyOf(scene)->isDiscrete() ? "array[N] int<lower=0>" : "vector[N]", blocks.data,
                       blocks.parameters, blocks.transformed, blocks.model, blocks.generated);
}

std::string stanData(const Scene& scene, std::vector<std::string>& /*notices*/) {
    const auto table = tableOf(scene);
    const MultilevelRows rows = table->rawRows();
    Json data{{"N", rows.x.rows()},
              {"P", rows.x.cols()},
              {"y", toNumbers(rows.y)},
              {"known", toNumbers(rows.offset)},
              {"X", toRows(rows.x)},
              {"T", toRows(table->mixing)},
              {"y_shift", table->target.shift},
              {"y_scale", table->target.scale}};
    const auto wholeNumbers = [](const Vector& counts) {
        return transformed(toNumbers(counts), [](double count) { return std::llround(count); });
    };
    if (table->isDiscrete) {
        data["y"] = wholeNumbers(rows.y);
    }
    if (likelihoodNamed(scene[param::likelihood]).takesTrials) {
        data["trials"] = wholeNumbers(rows.known.size() > 0 ? rows.known : Vector::Ones(rows.y.size()));
    } else if (rows.known.size() > 0) {
        data["se"] = toNumbers(rows.known);
    }
    for (std::size_t g = 0; g < rows.groupings.size(); ++g) {
        const auto& [levels, level, columns] = rows.groupings[g];
        const std::string number = std::to_string(g + 1);
        data["J" + number] = levels;
        data["K" + number] = columns.cols();
        data["level" + number] = transformed(level, [](int position) { return position + 1; });
        data["Z" + number] = toRows(columns);
        data["T" + number] = toRows(table->groupMixings[g]);
    }
    return data.dump() + "\n";
}

}  // namespace credence::labs::glm
