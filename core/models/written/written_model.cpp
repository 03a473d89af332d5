#include "core/models/written/written_model.h"

#include <ranges>

#include "core/models/written/model_binder.h"

namespace credence {
namespace {

using NodeKind = ModelNode::Kind;

/// Marks the parameters that are factors of that step, whose value must be positive.
void truncateFactors(WrittenModel& model, const ModelNode::Argument& argument, std::size_t position) {
    const Expression::Step& step = argument.expression->steps[position];
    if (step.kind == Expression::Step::Kind::Operation) {
        const std::string_view name = step.operation->name;
        for (int i = 0; (name == "*" || name == "/" || name == "sqrt") && i < step.arity(); ++i) {
            truncateFactors(model, argument, step.arguments.at(i));
        }
    } else if (step.kind == Expression::Step::Kind::Variable) {
        ModelNode& factor = model.nodes[argument.inputs[step.variable].node];
        if (factor.kind == NodeKind::Derived && factor.varies && !std::exchange(factor.isTruncated, true)) {
            truncateFactors(model, factor.arguments.front(), factor.arguments.front().expression->steps.size() - 1);
        } else if (factor.kind == NodeKind::Parameter) {
            factor.isTruncated = std::ranges::any_of(
                factor.statement->parts, [](const TypedDistribution* part) { return part->shareAboveZero != nullptr; });
        }
    }
}

/// A uniform distribution's ends must hold all its observations.
void boundByObservations(WrittenModel& model, const ModelNode& observed) {
    if (observed.statement->distribution != "uniform" || model.rows.seen == 0) {
        return;
    }
    const Interval extent = extentOf(std::span(observed.data).first(model.rows.seen));
    for (const std::size_t end : {0, 1}) {
        const ModelNode::Argument& argument = observed.arguments[end];
        ModelNode* bound = argument.varies && argument.expression->steps.size() == 1
                               ? &model.nodes[argument.inputs.front().node]
                               : nullptr;
        if (bound != nullptr && bound->plate == WrittenModel::singlePlate) {
            bound->allowed = end == 0 ? Interval{bound->allowed.low, std::min(bound->allowed.high, extent.low)}
                                      : Interval{std::max(bound->allowed.low, extent.high), bound->allowed.high};
        }
    }
}

void addConstraints(WrittenModel& model) {
    for (const ModelNode& node : model.nodes) {
        for (const ModelNode::Argument& argument : node.arguments) {
            if (argument.domain == Domain::Positive) {
                truncateFactors(model, argument, argument.expression->steps.size() - 1);
            }
        }
        if (node.kind == NodeKind::Observed) {
            boundByObservations(model, node);
        }
    }
}

void layOutSample(WrittenModel& model) {
    for (const NodeKind kind : {NodeKind::Parameter, NodeKind::Derived}) {
        for (const std::size_t position : model.nodesOf(kind)) {
            ModelNode& node = model.nodes[position];
            if (kind == NodeKind::Parameter ||
                (node.varies && node.plate != WrittenModel::rowPlate && !node.statement->isHidden)) {
                node.offset = std::exchange(model.sampleSize, model.sampleSize + model.sizeOf(node));
            }
        }
        model.dimension = kind == NodeKind::Parameter ? model.sampleSize : model.dimension;
    }
    for (ModelNode& node : std::views::reverse(model.nodes)) {
        node.isOnlyForRows = node.isOnlyForRows && node.offset < 0;
        for (const ModelNode::Argument& argument : node.arguments) {
            for (const ModelNode::Input& input : argument.inputs) {
                model.nodes[input.node].isOnlyForRows &= node.isOnlyForRows || node.kind == NodeKind::Observed;
            }
        }
    }
}

}  // namespace

const ModelColumn* ModelRows::find(const std::string& name) const {
    const auto found = std::ranges::find(columns, name, &ModelColumn::name);
    return found == columns.end() ? nullptr : &*found;
}

bool ModelNode::isLocationScale() const {
    return kind == Kind::Parameter && !isTruncated && std::isinf(allowed.low) && std::isinf(allowed.high) &&
           !statement->isMixture() && statement->parts.front()->isLocationScale();
}

WrittenModel::WrittenModel(std::shared_ptr<const ModelNotation> text, ModelRows table,
                           const std::vector<std::string>& otherColumns)
    : notation(std::move(text)), rows(std::move(table)) {
    bindStatements(*this, otherColumns);
    addConstraints(*this);
    layOutSample(*this);
    refuseIf(dimension == 0,
             "The model has no parameter. A name on the left of ~ that is also a column's name is taken as observed.");
}

std::string WrittenModel::nameOf(const ModelNode& node, Index element) const {
    return node.plate == singlePlate ? node.name : fmt::format("{}[{}]", node.name, plates[node.plate].labels[element]);
}

std::vector<std::size_t> WrittenModel::nodesOf(ModelNode::Kind kind) const {
    std::vector<std::size_t> found;
    for (std::size_t position = 0; position < nodes.size(); ++position) {
        if (nodes[position].kind == kind) {
            found.push_back(position);
        }
    }
    std::ranges::stable_sort(found, std::less(), [&](std::size_t position) { return nodes[position].statement; });
    return found;
}

std::set<std::size_t> WrittenModel::sourcesOf(const ModelNode::Argument& argument) const {
    std::set<std::size_t> found;
    for (std::vector<ModelNode::Input> open = argument.inputs; !open.empty();) {
        const std::size_t source = open.back().node;
        open.pop_back();
        if (found.insert(source).second && nodes[source].kind == NodeKind::Derived) {
            append(open, nodes[source].arguments.front().inputs);
        }
    }
    return found;
}

double WrittenModel::cost() const {
    constexpr double overhead = 500;
    constexpr double ofDensity = 30;
    double total = 0;
    for (const ModelNode& node : nodes) {
        double each = node.kind == NodeKind::Derived ? 0 : ofDensity;
        for (const ModelNode::Argument& argument : node.arguments) {
            each += argument.varies ? 2 * static_cast<double>(argument.expression->steps.size()) : 0;
        }
        total += node.kind == NodeKind::Column ? 0 : overhead + each * static_cast<double>(sizeOf(node));
    }
    return total;
}

std::vector<ColumnDemand> columnsWantedBy(const ModelNotation& notation) {
    std::vector<std::string> used;
    for (const Statement& statement : notation.expanded) {
        appendOnce(used, statement.index);
        for (const WrittenExpression& argument : statement.arguments) {
            for (const Reference& reference : argument.references) {
                appendOnce(used, reference.name);
                appendOnce(used, reference.index);
            }
        }
    }
    std::vector<ColumnDemand> wanted;
    for (const Statement& statement : notation.expanded) {
        // Beside a column A, the a of `a ~ normal(0, 1)` is a parameter if another statement uses it.
        const bool isUsed = std::erase(used, statement.name()) > 0;
        if (!statement.parts.empty() && (statement.index.empty() || isRowIndex(statement.index))) {
            wanted.push_back({statement.name(), !isUsed && statement.index.empty()});
        }
    }
    for (const std::string& name : filtered(used, [](const std::string& each) { return !each.empty(); })) {
        wanted.push_back({name, true});
    }
    return wanted;
}

}  // namespace credence
