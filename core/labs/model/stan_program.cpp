#include "core/base/json.h"
#include "program_writer.h"

namespace credence::labs::model {
namespace {

/// Every statement is a loop over its plate, in which `i` is the element.
class StanWriter {
public:
    explicit StanWriter(const WrittenModel& model) : parts_(model), model_(model) {
        for (const ProgramParts::Array& array : parts_.arrays) {
            data_ += fmt::format(fmt::runtime(array.isWhole ? "  array[{}] int {};\n" : "  vector[{}] {};\n"),
                                 array.values.size(), array.name);
        }
        for (std::size_t position = 0; position < model.nodes.size(); ++position) {
            const ModelNode& node = model.nodes[position];
            const std::vector<std::string> arguments =
                transformed(node.arguments, [&](const ModelNode::Argument& each) { return codeOf(each); });
            if (node.kind == ModelNode::Kind::Derived) {
                define(position, arguments.front());
            } else if (node.kind == ModelNode::Kind::Observed) {
                statements_ += fmt::format("  for (i in 1:{}) target += {};\n", model.rows.seen,
                                           logDensity(node, element(position), arguments));
            } else if (node.kind == ModelNode::Kind::Parameter) {
                addParameter(position, arguments);
            }
        }
    }

    std::string text() const {
        return fmt::format(
            "// A model from Credence. Its data are in the JSON file of the same name.\n{}data {{\n{}}}\ntransformed "
            "data "
            "{{\n{}}}\nparameters {{\n{}}}\ntransformed parameters {{\n{}}}\nmodel {{\n{}}}\n",
            parts_.levelsComment("//"), data_, fixed_, parameters_, derived_, statements_);
    }

private:
    bool isScalar(std::size_t position) const {
        return model_.nodes[position].plate == WrittenModel::singlePlate && model_.nodes[position].data.empty();
    }

    std::string element(std::size_t position, const std::string& suffix = "") const {
        const char* index = model_.nodes[position].plate == WrittenModel::singlePlate ? "[1]" : "[i]";
        return parts_.names[position] + suffix + (isScalar(position) ? "" : index);
    }

    std::string loop(std::size_t position) const {
        return isScalar(position) ? "" : fmt::format("for (i in 1:{}) ", model_.sizeOf(model_.nodes[position]));
    }

    std::string declaration(std::size_t position, const std::string& bounds, const std::string& suffix) const {
        const std::string name = parts_.names[position] + suffix;
        return isScalar(position)
                   ? fmt::format("  real{} {};\n", bounds, name)
                   : fmt::format("  vector{}[{}] {};\n", bounds, model_.sizeOf(model_.nodes[position]), name);
    }

    static std::string codeOf(const Operation& operation, const std::string& a, const std::string& b) {
        static const std::map<std::string_view, const char*> special{{"||", "(1.0 * ({0} != 0 || {1} != 0))"},
                                                                     {"&&", "(1.0 * ({0} != 0 && {1} != 0))"},
                                                                     {"min", "fmin({0}, {1})"},
                                                                     {"max", "fmax({0}, {1})"},
                                                                     {"-x", "(-{0})"},
                                                                     {"x^2", "square({0})"},
                                                                     {"sign", "(1.0 * ({0} > 0) - ({0} < 0))"}};
        if (const auto found = special.find(operation.name); found != special.end()) {
            return fmt::format(fmt::runtime(found->second), a, b);
        }
        if (std::isalpha(operation.name.front()) != 0) {
            return fmt::format("{}({}{})", operation.name, a, operation.arity == 2 ? ", " + b : "");
        }
        const std::string code = fmt::format("({} {} {})", a, operation.name, b);
        return operation.name.find_first_of("<>=") == std::string::npos ? code : "(1.0 * " + code + ")";
    }

    std::string codeOf(const ModelNode::Input& input) const {
        const std::string code = input.picks.empty()
                                     ? element(input.node)
                                     : fmt::format("{}[{}[{}]]", parts_.names[input.node], parts_.picksOf(input),
                                                   input.picks.size() == 1 ? "1" : "i");
        return model_.nodes[input.node].isDiscrete() ? "(1.0 * " + code + ")" : code;
    }

    std::string codeOf(const ModelNode::Argument& argument) const {
        using Kind = Expression::Step::Kind;
        std::vector<std::string> code;
        for (const Expression::Step& step : argument.expression->steps) {
            const auto [a, b, c] = step.arguments;
            if (step.kind == Kind::Number) {
                code.push_back(realLiteral(step.number));
            } else if (step.kind == Kind::Variable) {
                code.push_back(codeOf(argument.inputs[step.variable]));
            } else if (step.kind == Kind::Choice) {
                code.push_back(fmt::format("({} != 0 ? {} : {})", code[a], code[b], code[c]));
            } else {
                code.push_back(codeOf(*step.operation, code[a], code[b]));
            }
        }
        return argument.domain == Domain::Count ? "to_int(" + code.back() + ")" : code.back();
    }

    /// `suffix` is _lpdf, or _lccdf for the share above the value.
    static std::string callOf(const TypedDistribution& kind, const std::string& value,
                              std::span<const std::string> arguments, const std::string& suffix) {
        if (kind.name == "zero_inflated_poisson") {
            return fmt::format("log_mix({1}, {0} == 0 ? 0 : negative_infinity(), poisson_lpmf({0} | {2}))", value,
                               arguments[0], arguments[1]);
        }
        const auto [name, list] = spelledWith(kind.stan, arguments);
        return fmt::format("{}{}({} | {}){}", name, kind.isDiscrete ? "_lpmf" : suffix, value, list,
                           kind.name.starts_with("half_") ? " + log(2)" : "");
    }

    static std::string logDensity(const ModelNode& node, const std::string& value,
                                  std::span<const std::string> arguments, const std::string& suffix = "_lpdf") {
        const std::vector<const TypedDistribution*>& parts = node.statement->parts;
        if (parts.size() == 1) {
            return callOf(*parts.front(), value, arguments, suffix);
        }
        // Stan rejects a value outside a part's support, where the mixture needs a density of 0.
        const auto partOf = [&](const TypedDistribution& kind, std::span<const std::string> own) {
            const std::string call = callOf(kind, value, own, suffix);
            const char* outside = kind.name == "beta" ? "{0} < 0 || {0} > 1" : "{0} < 0";
            return kind.shareAboveZero != nullptr || kind.isDiscrete || suffix != "_lpdf"
                       ? call
                       : fmt::format("({} ? negative_infinity() : {})", fmt::format(fmt::runtime(outside), value),
                                     call);
        };
        const std::size_t count = parts.front()->arguments.size();
        return fmt::format("log_mix({}, {}, {})", arguments.front(),
                           partOf(*parts.front(), arguments.subspan(1, count)),
                           partOf(*parts.back(), arguments.subspan(1 + count)));
    }

    void define(std::size_t position, const std::string& code) {
        std::string& block = model_.nodes[position].varies ? derived_ : fixed_;
        block += declaration(position, "", "") + fmt::format("  {}{} = {};\n", loop(position), element(position), code);
    }

    void addParameter(std::size_t position, std::vector<std::string> arguments) {
        const ModelNode& node = model_.nodes[position];
        const auto addTerm = [&](const std::string& term) {
            statements_ += fmt::format("  {}target += {};\n", loop(position), term);
        };
        if (ProgramParts::isNonCentred(node)) {
            parameters_ += declaration(position, "", "_raw");
            define(position,
                   fmt::format("{} + {} * {}", arguments.end()[-2], arguments.back(), element(position, "_raw")));
            arguments.end()[-2] = "0";
            arguments.back() = "1";
            addTerm(logDensity(node, element(position, "_raw"), arguments));
            return;
        }
        const bool hasFreeEnds =
            std::ranges::count(node.statement->argumentNames(), "low") > 0 &&
            std::ranges::any_of(node.arguments, [](const auto& each) { return !each.inputs.empty(); });
        if (hasFreeEnds && !node.statement->isMixture() && !node.isTruncated) {
            parameters_ += declaration(position, "<lower=0, upper=1>", "_raw");
            define(position,
                   fmt::format("{0} + ({1} - {0}) * {2}", arguments[0], arguments[1], element(position, "_raw")));
            return;
        }
        const Interval support = hasFreeEnds ? Interval{-HUGE_VAL, HUGE_VAL}
                                             : supportOf(*node.statement, WrittenPass(model_).argumentsOf(position, 0));
        const double low = std::max({support.low, node.allowed.low, node.isTruncated ? 0 : -HUGE_VAL});
        const double high = std::min(support.high, node.allowed.high);
        const std::string bounds = joined(filtered(std::vector{std::isfinite(low) ? "lower=" + realLiteral(low) : "",
                                                               std::isfinite(high) ? "upper=" + realLiteral(high) : ""},
                                                   [](const std::string& each) { return !each.empty(); }),
                                          ", ");
        parameters_ += declaration(position, bounds.empty() ? "" : "<" + bounds + ">", "");
        addTerm(logDensity(node, element(position), arguments) +
                (node.isTruncated ? " - " + logDensity(node, "0", arguments, "_lccdf") : ""));
    }

    ProgramParts parts_;
    const WrittenModel& model_;
    std::string data_;
    std::string fixed_;
    std::string parameters_;
    std::string derived_;
    std::string statements_;
};

}  // namespace

std::string stanProgram(const WrittenModel& model) {
    return StanWriter(model).text();
}

std::string stanData(const WrittenModel& model) {
    const ProgramParts parts(model);
    Json data = Json::object();
    for (const ProgramParts::Array& array : parts.arrays) {
        const auto whole = [&](double value) { return std::llround(value) + (array.isPicks ? 1 : 0); };
        data[array.name] = array.isWhole ? Json(transformed(array.values, whole)) : Json(array.values);
    }
    return data.dump() + "\n";
}

}  // namespace credence::labs::model
