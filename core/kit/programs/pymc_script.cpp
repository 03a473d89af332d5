#include "core/base/json.h"
#include "core/kit/programs/program_writer.h"
#include "core/report/python_text.h"

namespace credence {
namespace {

class PymcWriter {
public:
    explicit PymcWriter(const ProgramSource& source) : parts_(source), model_(*source.model) {}

    std::string text() const {
        std::string script =
            "# A model from Credence, with its data.\n" + parts_.levelsComment("#") +
            "import arviz as az\nimport numpy as np\nimport pymc as pm\nimport pytensor.tensor as pt\n\n";
        for (const ProgramParts::Array& array : parts_.arrays) {
            script +=
                fmt::format("{} = {}{}\n", array.name, pythonArray(array.values), array.isWhole ? ".astype(int)" : "");
        }
        script += "\nwith pm.Model() as model:\n";
        for (std::size_t position = 0; position < model_.nodes.size(); ++position) {
            if (model_.nodes[position].kind != ModelNode::Kind::Column) {
                script += "    " + statementOf(position) + "\n";
            }
        }
        if (const GatheredParameters& gathered = parts_.gathered; !gathered.name.empty()) {
            // JSON's strings are Python's too.
            script += fmt::format(
                "    model.add_coord(\"term\", {})\n    pm.Deterministic(\"{}\", pt.stack([{}]), dims=\"term\")\n",
                Json(gathered.labels).dump(-1, ' ', false, Json::error_handler_t::replace), gathered.name,
                parts_.gatheredList());
        }
        return script +
               "\nif __name__ == \"__main__\":\n    samples = pm.sample(model=model, target_accept=0.95)\n"
               "    print(az.summary(samples))\n";
    }

private:
    std::string codeOf(const ModelNode::Argument& argument, bool isObserved) const {
        const std::vector<std::string> variables = transformed(argument.inputs, [&](const ModelNode::Input& input) {
            const std::string& name = parts_.names[input.node];
            const ModelNode& source = model_.nodes[input.node];
            if (!input.picks.empty()) {
                return fmt::format("{}[{}{}]", name, parts_.picksOf(input),
                                   input.picks.size() == 1 ? "[0]" : seenPart(isObserved));
            }
            if (source.plate == WrittenModel::singlePlate) {
                return name + (source.data.empty() ? "" : "[0]");
            }
            return name + seenPart(isObserved);
        });
        // NumPy's spelling of each operation is also PyTensor's, apart from these.
        std::string code = replaced(argument.expression->python(variables),
                                    R"py(np.vectorize(__import__("math").lgamma))py", "pt.gammaln");
        for (const auto& [from, to] :
             {std::pair{"np.logical_or(", "pt.or_("}, {"np.logical_and(", "pt.and_("}, {"np.", "pt."}}) {
            code = replaced(code, from, to);
        }
        return replaced(replaced(replaced(code, "pt.equal(", "pt.eq("), "pt.not_equal(", "pt.neq("), "pt.where(",
                        "pt.switch(");
    }

    std::string seenPart(bool isObserved) const {
        return isObserved && model_.rows.seen < model_.rows.positions.size() ? fmt::format("[:{}]", model_.rows.seen)
                                                                             : "";
    }

    /// The class, and its arguments.
    static std::pair<std::string, std::string> lawOf(const ModelNode& node, std::span<const std::string> arguments) {
        const std::vector<const TypedDistribution*>& parts = node.statement->parts;
        if (parts.size() == 1) {
            return spelledWith(parts.front()->pymc, arguments);
        }
        const std::size_t count = parts.front()->arguments.size();
        const auto [first, ofFirst] = spelledWith(parts.front()->pymc, arguments.subspan(1, count));
        const auto [second, ofSecond] = spelledWith(parts.back()->pymc, arguments.subspan(1 + count));
        return {"Mixture",
                fmt::format("w=pt.stack([{0}, 1 - {0}], axis=-1), comp_dists=[pm.{1}.dist({2}), pm.{3}.dist({4})]",
                            arguments.front(), first, ofFirst, second, ofSecond)};
    }

    std::string statementOf(std::size_t position) const {
        const ModelNode& node = model_.nodes[position];
        const std::string& name = parts_.names[position];
        const bool isObserved = node.kind == ModelNode::Kind::Observed;
        std::vector<std::string> arguments =
            transformed(node.arguments, [&](const ModelNode::Argument& each) { return codeOf(each, isObserved); });
        const bool isSingle = node.plate == WrittenModel::singlePlate;
        const std::string shape = isSingle ? "" : fmt::format(", shape={}", model_.sizeOf(node));
        if (node.kind == ModelNode::Kind::Derived) {
            const std::string value = fmt::format(
                "pt.ones({}) * {}", isSingle ? "()" : std::to_string(model_.sizeOf(node)), arguments.front());
            return fmt::format(fmt::runtime(node.offset >= 0 ? R"({0} = pm.Deterministic("{0}", {1}))" : "{0} = {1}"),
                               name, value);
        }
        if (parts_.isNonCentred(position)) {
            const std::string value = fmt::format("{} + {} * {}_raw", std::exchange(arguments.end()[-2], "0"),
                                                  std::exchange(arguments.back(), "1"), name);
            const auto [kind, list] = lawOf(node, arguments);
            return fmt::format("{0}_raw = pm.{1}(\"{0}_raw\", {2}{3})\n    {0} = pm.Deterministic(\"{0}\", {4})", name,
                               kind, list, shape, value);
        }
        const auto [kind, list] = lawOf(node, arguments);
        if (isObserved) {
            return fmt::format(R"(pm.{}("{}", {}, observed={}{}))", kind, name, list, name, seenPart(true));
        }
        const double low = std::max(node.allowed.low, node.isTruncated ? 0 : -HUGE_VAL);
        if (std::isinf(low) && std::isinf(node.allowed.high)) {
            return fmt::format(R"({0} = pm.{1}("{0}", {2}{3}))", name, kind, list, shape);
        }
        const auto end = [](double value) { return std::isfinite(value) ? realLiteral(value) : "None"; };
        return fmt::format(R"({0} = pm.Truncated("{0}", pm.{1}.dist({2}), lower={3}, upper={4}{5}))", name, kind, list,
                           end(low), end(node.allowed.high), shape);
    }

    ProgramParts parts_;
    const WrittenModel& model_;
};

}  // namespace

std::string pymcScript(const ProgramSource& source) {
    return PymcWriter(source).text();
}

}  // namespace credence
