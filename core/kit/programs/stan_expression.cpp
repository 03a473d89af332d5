#include "core/kit/programs/stan_expression.h"

namespace credence {
namespace {

using StanCode = StanExpressions::Code;

bool givesTruthValue(const Operation& operation) {
    return operation.name == "sign" || operation.name.find_first_of("<>=&|") != std::string::npos;
}

std::string stanOperation(const Operation& operation, const StanCode& a, const StanCode& b) {
    static const std::map<std::string_view, const char*> special{{"||", "(1.0 * ({0} != 0 || {1} != 0))"},
                                                                 {"&&", "(1.0 * ({0} != 0 && {1} != 0))"},
                                                                 {"min", "fmin({0}, {1})"},
                                                                 {"max", "fmax({0}, {1})"},
                                                                 {"^", "pow({0}, {1})"},
                                                                 {"-x", "(-{0})"},
                                                                 {"x^2", "square({0})"},
                                                                 {"sign", "(1.0 * ({0} > 0) - ({0} < 0))"}};
    const std::string_view name = operation.name;
    if (const auto found = special.find(name); found != special.end()) {
        return fmt::format(fmt::runtime(found->second), a.text, b.text);
    }
    if (std::isalpha(name.front()) != 0) {
        return fmt::format("{}({}{})", name, a.text, operation.arity == 2 ? ", " + b.text : "");
    }
    const bool isElementwise = b.isVector && (name == "/" || (name == "*" && a.isVector));
    const std::string code = fmt::format("({} {}{} {})", a.text, isElementwise ? "." : "", name, b.text);
    return givesTruthValue(operation) ? "(1.0 * " + code + ")" : code;
}

/// Nothing if an input is a vector where Stan needs a number.
std::optional<StanCode> stanCodeOf(const ModelNode::Argument& argument, const std::vector<StanCode>& inputs) {
    using Kind = Expression::Step::Kind;
    std::vector<StanCode> code;
    for (const Expression::Step& step : argument.expression->steps) {
        const auto [a, b, c] = step.arguments;
        if (step.kind == Kind::Number || step.kind == Kind::Variable) {
            code.push_back(step.kind == Kind::Number ? StanCode{realLiteral(step.number)} : inputs[step.variable]);
            continue;
        }
        const bool isVector = std::ranges::any_of(std::span(step.arguments).first(step.arity()),
                                                  [&](std::size_t operand) { return code[operand].isVector; });
        if (isVector && (step.kind == Kind::Choice || givesTruthValue(*step.operation))) {
            return std::nullopt;
        }
        code.push_back({step.kind == Kind::Choice
                            ? fmt::format("({} != 0 ? {} : {})", code[a].text, code[b].text, code[c].text)
                            : stanOperation(*step.operation, code[a], code[b]),
                        isVector});
    }
    StanCode result = code.back();
    if (argument.domain == Domain::Count) {
        result.text =
            fmt::format(fmt::runtime(result.isVector ? "to_int(to_array_1d({}))" : "to_int({})"), result.text);
    }
    return result;
}

}  // namespace

bool StanExpressions::isScalar(std::size_t position) const {
    return model_.nodes[position].plate == WrittenModel::singlePlate && model_.nodes[position].data.empty();
}

std::string StanExpressions::element(std::size_t position, const std::string& suffix) const {
    const char* index = model_.nodes[position].plate == WrittenModel::singlePlate ? "[1]" : "[i]";
    return parts_.names[position] + suffix + (isScalar(position) ? "" : index);
}

std::string StanExpressions::elementOf(const ModelNode::Input& input) const {
    const std::string code = input.picks.empty()
                                 ? element(input.node)
                                 : fmt::format("{}[{}[{}]]", parts_.names[input.node], parts_.picksOf(input),
                                               input.picks.size() == 1 ? "1" : "i");
    return model_.nodes[input.node].isDiscrete() ? "(1.0 * " + code + ")" : code;
}

StanExpressions::Code StanExpressions::vectorOf(const ModelNode::Input& input) const {
    const ModelNode& source = model_.nodes[input.node];
    if (source.plate == WrittenModel::singlePlate || input.picks.size() == 1) {
        return {elementOf(input)};
    }
    const std::string code = parts_.names[input.node] + (input.picks.empty() ? "" : "[" + parts_.picksOf(input) + "]");
    return {source.isDiscrete() ? "to_vector(" + code + ")" : code, true};
}

std::string StanExpressions::forElement(const ModelNode::Argument& argument) const {
    const auto inputs =
        transformed(argument.inputs, [&](const ModelNode::Input& each) { return Code{elementOf(each)}; });
    return stanCodeOf(argument, inputs).value().text;
}

std::optional<StanExpressions::Code> StanExpressions::forVector(const ModelNode::Argument& argument) const {
    return stanCodeOf(argument,
                      transformed(argument.inputs, [&](const ModelNode::Input& each) { return vectorOf(each); }));
}

}  // namespace credence
