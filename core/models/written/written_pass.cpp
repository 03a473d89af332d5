#include "core/models/written/written_pass.h"

namespace credence {
namespace {

std::span<double> spanOver(Eigen::ArrayXd& array) {
    return {array.data(), static_cast<std::size_t>(array.size())};
}

}  // namespace

WrittenPass::WrittenPass(const WrittenModel& model, bool changesData)
    : centring(model.dimension), model_(model), changesData_(changesData), pulls_(model.dimension) {
    states_.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes) {
        NodeState& state = states_.emplace_back();
        state.values = node.data.empty() ? Vector::Ones(model.sizeOf(node)) : toVector(node.data);
        state.derivatives.setZero(node.varies ? state.values.size() : 0);
        std::vector<bool> isFixed{!node.varies && !changesData};
        for (const ModelNode::Argument& argument : node.arguments) {
            const std::vector<bool> fixedInputs = transformed(argument.inputs, [&](const ModelNode::Input& input) {
                return !model.nodes[input.node].varies && !changesData;
            });
            const std::size_t count = fixedInputs.size();
            state.arguments.push_back({ColumnPass(*argument.expression, fixedInputs),
                                       std::vector<Eigen::ArrayXd>(count), std::vector<Eigen::ArrayXd>(count),
                                       std::vector<ColumnSpan>(count), std::vector<std::span<double>>(count)});
            isFixed.push_back(!argument.varies && !changesData);
        }
        if (node.statement != nullptr && node.kind != ModelNode::Kind::Derived) {
            state.law.emplace(*node.statement, isFixed);
            state.variables.resize(isFixed.size());
            state.byVariables.resize(isFixed.size());
        }
        evaluate(states_.size() - 1, true);
    }
}

bool WrittenPass::evaluate(std::size_t node, bool again) {
    NodeState& own = states_[node];
    bool isValid = true;
    for (std::size_t a = 0; a < own.arguments.size(); ++a) {
        const ModelNode::Argument& argument = model_.nodes[node].arguments[a];
        ArgumentState& state = own.arguments[a];
        if (!argument.varies && !again) {
            continue;
        }
        for (std::size_t i = 0; i < state.inputs.size(); ++i) {
            const auto& [source, picks] = argument.inputs[i];
            state.picked[i].resize(std::ssize(picks));
            std::ranges::transform(picks, state.picked[i].data(), [&](int at) { return states_[source].values[at]; });
            state.inputs[i] = asColumn(picks.empty() ? states_[source].values : state.picked[i]);
        }
        state.values = argument.expression->steps.size() == 1 && !state.inputs.empty()
                           ? state.inputs.front()
                           : state.pass.forward(state.inputs);
        state.derivatives.setZero(argument.varies ? std::ssize(state.values) : 0);
        isValid = isValid && (argument.domain == Domain::Real || std::ranges::all_of(state.values, [&](double value) {
                                  return isWithin(argument.domain, value);
                              }));
    }
    if (model_.nodes[node].kind == ModelNode::Kind::Derived) {
        const ColumnSpan values = own.arguments.front().values;
        if (values.size() == 1) {
            own.values.setConstant(values.front());
        } else {
            std::ranges::copy(values, own.values.data());
        }
    }
    return isValid;
}

void WrittenPass::gatherVariables(std::size_t node) {
    NodeState& state = states_[node];
    const std::size_t count =
        model_.nodes[node].kind == ModelNode::Kind::Observed ? model_.rows.seen : state.values.size();
    const auto part = [count](auto column) { return column.first(std::min(count, column.size())); };
    state.variables.front() = part(asColumn(state.values));
    state.byVariables.front() = spanOver(state.derivatives);
    for (std::size_t a = 0; a < state.arguments.size(); ++a) {
        state.variables[a + 1] = part(state.arguments[a].values);
        state.byVariables[a + 1] = part(spanOver(state.arguments[a].derivatives));
    }
}

double WrittenPass::addLaw(std::size_t node) {
    NodeState& state = states_[node];
    gatherVariables(node);
    return state.variables.front().empty() ? 0 : state.law->total(state.variables, state.byVariables);
}

ColumnSpan WrittenPass::logDensities(std::size_t node) {
    NodeState& state = states_[node];
    gatherVariables(node);
    return state.variables.front().empty() ? ColumnSpan() : state.law->logDensities(state.variables);
}

/// A truncated density is divided by the share that is left. The derivatives of that share are central differences.
double WrittenPass::addTruncation(std::size_t node) {
    constexpr double relativeStep = 1e-5;
    const Statement& statement = *model_.nodes[node].statement;
    double total = 0;
    for (Index element = 0; element < states_[node].values.size(); ++element) {
        argumentsOf(node, element);
        const auto logShare = [&] { return std::log(shareAboveZeroOf(statement, arguments_)); };
        total -= logShare();
        for (std::size_t a = 0; a < arguments_.size(); ++a) {
            Eigen::ArrayXd& derivatives = states_[node].arguments[a].derivatives;
            if (derivatives.size() > 0) {
                const double value = arguments_[a];
                const double step = relativeStep * (value == 0 ? 1 : std::abs(value));
                arguments_[a] = value + step;
                const double above = logShare();
                arguments_[a] = value - step;
                derivatives[derivatives.size() == 1 ? 0 : element] -= (above - logShare()) / (2 * step);
                arguments_[a] = value;
            }
        }
    }
    return total;
}

void WrittenPass::passBack(std::size_t node) {
    for (std::size_t a = 0; a < states_[node].arguments.size(); ++a) {
        const ModelNode::Argument& argument = model_.nodes[node].arguments[a];
        ArgumentState& state = states_[node].arguments[a];
        if (!argument.varies) {
            continue;
        }
        for (std::size_t i = 0; i < state.inputs.size(); ++i) {
            const auto& [source, picks] = argument.inputs[i];
            state.byPicked[i].setZero(model_.nodes[source].varies ? std::ssize(picks) : 0);
            state.byInputs[i] = spanOver(picks.empty() ? states_[source].derivatives : state.byPicked[i]);
        }
        if (argument.expression->steps.size() == 1) {
            Eigen::Map<Eigen::ArrayXd>(state.byInputs.front().data(), state.derivatives.size()) += state.derivatives;
        } else {
            state.pass.backward(asColumn(state.derivatives), state.byInputs);
        }
        for (std::size_t i = 0; i < state.inputs.size(); ++i) {
            const auto& [source, picks] = argument.inputs[i];
            for (Index at = 0; at < state.byPicked[i].size(); ++at) {
                states_[source].derivatives[picks[at]] += state.byPicked[i][at];
            }
        }
    }
}

double WrittenPass::logDensity(const Vector& coordinates, Vector& gradient) {
    const auto impossible = [&] {
        gradient.setConstant(NAN);
        return -HUGE_VAL;
    };
    gradient.resize(model_.dimension);
    double total = 0;
    for (std::size_t node = 0; node < states_.size(); ++node) {
        if (!evaluate(node, false)) {
            return impossible();
        }
        states_[node].derivatives.setZero();
        total += model_.nodes[node].kind == ModelNode::Kind::Parameter ? constrain(node, coordinates) : 0;
    }
    for (std::size_t node = states_.size(); node-- > 0;) {
        const ModelNode& own = model_.nodes[node];
        NodeState& state = states_[node];
        if (own.kind == ModelNode::Kind::Parameter) {
            pulls_.segment(own.offset, state.values.size()) = state.derivatives;
            total += addLaw(node) + (own.isTruncated ? addTruncation(node) : 0);
            constrainBack(node, coordinates, gradient);
        } else if (own.kind == ModelNode::Kind::Observed) {
            total += addLaw(node);
        } else if (own.varies && state.arguments.front().derivatives.size() == 1) {
            state.arguments.front().derivatives[0] = state.derivatives.sum();
        } else if (own.varies) {
            state.arguments.front().derivatives = state.derivatives;
        }
        passBack(node);
    }
    return std::isfinite(total) && gradient.allFinite() ? total : impossible();
}

Vector WrittenPass::sample() const {
    Vector all(model_.sampleSize);
    for (std::size_t node = 0; node < states_.size(); ++node) {
        if (model_.nodes[node].offset >= 0) {
            all.segment(model_.nodes[node].offset, states_[node].values.size()) = states_[node].values;
        }
    }
    return all;
}

Vector WrittenPass::sampleAt(const Vector& coordinates) {
    for (std::size_t node = 0; node < states_.size(); ++node) {
        if (!model_.nodes[node].isOnlyForRows) {
            evaluate(node, false);
        }
        if (model_.nodes[node].kind == ModelNode::Kind::Parameter) {
            constrain(node, coordinates);
        }
    }
    return sample();
}

Vector WrittenPass::setSample(const Vector& sample, RandomStream* stream, bool drawsData) {
    for (std::size_t node = 0; node < states_.size(); ++node) {
        const ModelNode& own = model_.nodes[node];
        Eigen::ArrayXd& values = states_[node].values;
        evaluate(node, changesData_);
        const bool isParameter = own.kind == ModelNode::Kind::Parameter;
        const bool isSet = isParameter || (drawsData && own.kind == ModelNode::Kind::Observed);
        for (Index element = 0; isSet && element < values.size(); ++element) {
            const double given = isParameter ? sample[own.offset + element] : NAN;
            values[element] = std::isnan(given) && stream != nullptr ? draw(node, element, *stream) : given;
        }
    }
    return this->sample();
}

const Numbers& WrittenPass::argumentsOf(std::size_t node, Index element) {
    arguments_.clear();
    for (const ArgumentState& argument : states_[node].arguments) {
        arguments_.push_back(argument.values[argument.values.size() == 1 ? 0 : element]);
    }
    return arguments_;
}

double WrittenPass::draw(std::size_t node, Index element, RandomStream& stream) {
    constexpr int mostTries = 10'000;
    const ModelNode& own = model_.nodes[node];
    const Numbers& arguments = argumentsOf(node, element);
    for (std::size_t a = 0; a < arguments.size(); ++a) {
        if (!isWithin(own.arguments[a].domain, arguments[a])) {
            return NAN;
        }
    }
    for (int tries = 0; tries < mostTries; ++tries) {
        if (const double value = drawOf(*own.statement, arguments, stream); !own.isTruncated || value > 0) {
            return value;
        }
    }
    return NAN;
}

std::string WrittenPass::faultOf(std::size_t node, bool ofAll) {
    const ModelNode& own = model_.nodes[node];
    const bool isObserved = own.kind == ModelNode::Kind::Observed;
    const bool hasFreeEnds = std::ranges::any_of(own.arguments, &ModelNode::Argument::varies) &&
                             std::ranges::count(own.statement->argumentNames(), "low") > 0;
    for (Index element = 0; states_[node].law && element < model_.sizeOf(own); ++element) {
        const Numbers& arguments = argumentsOf(node, element);
        const auto place = [&] {
            const Plate& plate = model_.plates[own.plate];
            return own.plate == WrittenModel::singlePlate ? ""
                                                          : fmt::format(" at {} {}", plate.name, plate.labels[element]);
        };
        for (std::size_t a = 0; a < arguments.size(); ++a) {
            if ((ofAll || !own.arguments[a].varies) && !isWithin(own.arguments[a].domain, arguments[a])) {
                return fmt::format("the {} of {} is {}{}, but it must be {}.", own.statement->argumentNames()[a],
                                   inQuotes(own.name), formatNumber(arguments[a], 6), place(),
                                   wordsFor(own.arguments[a].domain));
            }
        }
        if (!ofAll && hasFreeEnds) {
            continue;
        }
        if (const Interval support = supportOf(*own.statement, arguments);
            support.low > support.high || (support.span() == 0 && !own.isDiscrete())) {
            return fmt::format("the low end of {} must be below its high end{}.", inQuotes(own.name), place());
        }
        if (isObserved && !canGive(*own.statement, arguments, states_[node].values[element])) {
            return fmt::format("{} is {}{}, which {} cannot give.", inQuotes(own.name), states_[node].values[element],
                               place(), own.statement->distribution);
        }
    }
    return {};
}

}  // namespace credence
