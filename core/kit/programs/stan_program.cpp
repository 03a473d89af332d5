#include "core/base/json.h"
#include "core/kit/programs/stan_expression.h"

namespace credence {
namespace {

/// Writes each statement for a whole vector where Stan can take that, and otherwise as a loop over `i`.
class StanWriter {
public:
    explicit StanWriter(const ProgramSource& source) : parts_(source), expressions_(parts_), model_(*source.model) {
        for (const ProgramParts::Array& array : parts_.arrays) {
            data_ += fmt::format(fmt::runtime(array.isWhole ? "  array[{}] int {};\n" : "  vector[{}] {};\n"),
                                 array.values.size(), array.name);
        }
        for (std::size_t position = 0; position < model_.nodes.size(); ++position) {
            const ModelNode& node = model_.nodes[position];
            if (node.kind == ModelNode::Kind::Derived) {
                define(position, [](const std::vector<Code>& arguments, const std::string& /*raw*/) {
                    return arguments.front();
                });
            } else if (node.kind == ModelNode::Kind::Observed) {
                addDensity(position, "", model_.rows.seen);
            } else if (node.kind == ModelNode::Kind::Parameter) {
                addParameter(position);
            }
        }
    }

    std::string text() const {
        std::string program =
            "// A model from Credence. Its data are in the JSON file of the same name.\n" + parts_.levelsComment("//");
        const GatheredParameters& gathered = parts_.gathered;
        const std::string generated = gathered.name.empty()
                                          ? ""
                                          : fmt::format("  vector[{}] {} = [{}]';\n", gathered.members.size(),
                                                        gathered.name, parts_.gatheredList());
        for (const auto& [title, block] : {std::pair{"data", data_},
                                           {"transformed data", fixed_},
                                           {"parameters", parameters_},
                                           {"transformed parameters", derived_},
                                           {"model", statements_},
                                           {"generated quantities", generated}}) {
            program += block.empty() ? "" : fmt::format("{} {{\n{}}}\n", title, block);
        }
        return program;
    }

private:
    using Code = StanExpressions::Code;
    /// A node's value from its arguments and its raw parameter.
    using Definition = Code (*)(const std::vector<Code>& arguments, const std::string& raw);

    std::string loop(std::size_t position, std::size_t count) const {
        return expressions_.isScalar(position) ? "" : fmt::format("for (i in 1:{}) ", count);
    }

    std::string declaration(std::size_t position, const std::string& bounds, const std::string& suffix) const {
        const std::string name = parts_.names[position] + suffix;
        return expressions_.isScalar(position)
                   ? fmt::format("  real{} {}", bounds, name)
                   : fmt::format("  vector{}[{}] {}", bounds, model_.sizeOf(model_.nodes[position]), name);
    }

    std::vector<Code> elementArguments(const ModelNode& node) const {
        return transformed(node.arguments,
                           [&](const ModelNode::Argument& each) { return Code{expressions_.forElement(each)}; });
    }

    /// Empty if the node needs a loop.
    std::vector<Code> vectorArguments(const ModelNode& node) const {
        std::vector<Code> all;
        for (const ModelNode::Argument& argument : node.arguments) {
            const std::optional<Code> code = expressions_.forVector(argument);
            if (!code) {
                return {};
            }
            all.push_back(*code);
        }
        return all;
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

    /// With Stan's form on the scale of the link, where it has one, since that does not overflow.
    static std::string samplingCall(const TypedDistribution& kind, std::vector<std::string> arguments,
                                    const ModelNode& node) {
        static const std::map<std::string, std::pair<std::string, const char*>> links{
            {"bernoulli", {"inv_logit", "_logit"}},
            {"binomial", {"inv_logit", "_logit"}},
            {"poisson", {"exp", "_log"}},
            {"negative_binomial", {"exp", "_log"}}};
        const std::size_t place = kind.name == "binomial" ? 1 : 0;
        const Operation* last = node.arguments[place].expression->steps.back().operation;
        const auto link = links.find(kind.name);
        const bool isLinked = link != links.end() && last != nullptr && last->name == link->second.first;
        if (isLinked) {
            arguments[place].erase(0, link->second.first.size());
        }
        const auto [name, list] = spelledWith(kind.stan, arguments);
        return fmt::format("{}{}({})", name, isLinked ? link->second.second : "", list);
    }

    /// Of its first `count` elements. With a suffix, it is the density of the standard variable behind the node.
    void addDensity(std::size_t position, const std::string& suffix, std::size_t count) {
        const ModelNode& node = model_.nodes[position];
        const auto textsOf = [&](const std::vector<Code>& arguments) {
            std::vector<std::string> texts = transformed(arguments, &Code::text);
            if (!suffix.empty()) {
                texts.end()[-2] = "0";
                texts.back() = "1";
            }
            return texts;
        };
        const TypedDistribution& kind = *node.statement->parts.front();
        const std::vector<Code> vectors = vectorArguments(node);
        const bool isPlain = !node.statement->isMixture() && !node.isTruncated && kind.name != "zero_inflated_poisson";
        if (isPlain && !vectors.empty() && std::cmp_equal(count, model_.sizeOf(node))) {
            statements_ += fmt::format("  {}{} ~ {};\n", parts_.names[position], suffix,
                                       samplingCall(kind, textsOf(vectors), node));
            return;
        }
        const std::vector<std::string> arguments = textsOf(elementArguments(node));
        statements_ += fmt::format("  {}target += {}{};\n", loop(position, count),
                                   logDensity(node, expressions_.element(position, suffix), arguments),
                                   node.isTruncated ? " - " + logDensity(node, "0", arguments, "_lccdf") : "");
    }

    void define(std::size_t position, Definition definition) {
        const ModelNode& node = model_.nodes[position];
        // A value that only the rows need is local to the model block, so that Stan does not write it out.
        std::string& varying = node.isOnlyForRows ? statements_ : derived_;
        std::string& block = node.varies ? varying : fixed_;
        block += declaration(position, "", "");
        const std::vector<Code> vectors = vectorArguments(node);
        const Code whole = vectors.empty() ? Code{} : definition(vectors, parts_.names[position] + "_raw");
        if (expressions_.isScalar(position) || whole.isVector) {
            block += " = " + whole.text + ";\n";
            return;
        }
        block += fmt::format(";\n  {}{} = {};\n", loop(position, model_.sizeOf(node)), expressions_.element(position),
                             definition(elementArguments(node), expressions_.element(position, "_raw")).text);
    }

    static Code shiftedAndScaled(const std::vector<Code>& arguments, const std::string& raw) {
        const Code& scale = arguments.back();
        return {fmt::format("{} + {} {} {}", arguments.end()[-2].text, scale.text, scale.isVector ? ".*" : "*", raw),
                true};
    }

    static Code betweenEnds(const std::vector<Code>& ends, const std::string& raw) {
        const bool isVector = ends[0].isVector || ends[1].isVector;
        return {fmt::format("{0} + ({1} - {0}) {2} {3}", ends[0].text, ends[1].text, isVector ? ".*" : "*", raw), true};
    }

    void addParameter(std::size_t position) {
        const ModelNode& node = model_.nodes[position];
        if (parts_.isNonCentred(position)) {
            parameters_ += declaration(position, "", "_raw") + ";\n";
            define(position, shiftedAndScaled);
            addDensity(position, "_raw", model_.sizeOf(node));
            return;
        }
        const bool hasFreeEnds =
            std::ranges::count(node.statement->argumentNames(), "low") > 0 &&
            std::ranges::any_of(node.arguments, [](const auto& each) { return !each.inputs.empty(); });
        if (hasFreeEnds && !node.statement->isMixture() && !node.isTruncated) {
            parameters_ += declaration(position, "<lower=0, upper=1>", "_raw") + ";\n";
            define(position, betweenEnds);
            return;
        }
        const Interval support = hasFreeEnds ? Interval{-HUGE_VAL, HUGE_VAL}
                                             : supportOf(*node.statement, parts_.pass.argumentsOf(position, 0));
        const double low = std::max({support.low, node.allowed.low, node.isTruncated ? 0 : -HUGE_VAL});
        const double high = std::min(support.high, node.allowed.high);
        const std::string bounds = joined(filtered(std::vector{std::isfinite(low) ? "lower=" + realLiteral(low) : "",
                                                               std::isfinite(high) ? "upper=" + realLiteral(high) : ""},
                                                   [](const std::string& each) { return !each.empty(); }),
                                          ", ");
        parameters_ += declaration(position, bounds.empty() ? "" : "<" + bounds + ">", "") + ";\n";
        addDensity(position, "", model_.sizeOf(node));
    }

    ProgramParts parts_;
    StanExpressions expressions_;
    const WrittenModel& model_;
    std::string data_;
    std::string fixed_;
    std::string parameters_;
    std::string derived_;
    std::string statements_;
};

}  // namespace

std::string stanProgram(const ProgramSource& source) {
    return StanWriter(source).text();
}

std::string stanData(const ProgramSource& source) {
    const ProgramParts parts(source);
    Json data = Json::object();
    for (const ProgramParts::Array& array : parts.arrays) {
        const auto whole = [&](double value) { return std::llround(value) + (array.isPicks ? 1 : 0); };
        data[array.name] = array.isWhole ? Json(transformed(array.values, whole)) : Json(array.values);
    }
    return data.dump() + "\n";
}

}  // namespace credence
