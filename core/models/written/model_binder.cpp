#include "core/models/written/model_binder.h"

namespace credence {
namespace {

/// Levels of numbers are in the order of the numbers, and those of text in the order of the alphabet.
Plate plateOfLevels(const ModelColumn& column) {
    const std::set<double> distinct(column.values.begin(), column.values.end());
    Numbers levels(distinct.begin(), distinct.end());
    const auto labelOf = [&](double value) {
        return column.labels.empty() ? fmt::format("{}", value) : column.labels[static_cast<std::size_t>(value)];
    };
    if (!column.labels.empty()) {
        std::ranges::sort(levels, {}, labelOf);
    }
    std::map<double, int> positions;
    for (const double level : levels) {
        positions.emplace(level, positions.size());
    }
    return {column.name, transformed(levels, labelOf),
            transformed(column.values, [&](double value) { return positions.at(value); })};
}

/// Resolves names depth first, so that each node comes after those that it uses.
class ModelBinder {
public:
    using Kind = ModelNode::Kind;

    ModelBinder(WrittenModel& model, const std::vector<std::string>& otherColumns)
        : model_(model), otherColumns_(otherColumns) {
        const std::vector<std::size_t>& positions = model.rows.positions;
        Plate rows{"row", transformed(positions, [](std::size_t row) { return std::to_string(row + 1); }),
                   std::vector<int>(positions.size())};
        std::iota(rows.ofRow.begin(), rows.ofRow.end(), 0);
        model.plates = {{"", {""}, std::vector<int>(positions.size())}, std::move(rows)};
    }

    std::size_t nodeOf(const Statement& statement) {
        if (const auto found = known_.find(statement.name()); found != known_.end()) {
            return found->second;
        }
        if (const auto first = std::ranges::find(open_, statement.name()); first != open_.end()) {
            statement.refuse(fmt::format("the statements form a cycle: {} depends on {}.",
                                         joined({first, open_.end()}, " depends on "), statement.name()));
        }
        open_.push_back(statement.name());
        ModelNode node = made(statement);
        open_.pop_back();
        return known_[statement.name()] = added(std::move(node));
    }

private:
    std::size_t added(ModelNode node) {
        model_.nodes.push_back(std::move(node));
        return model_.nodes.size() - 1;
    }

    /// With s[home] ~ … and s[away] in an expression, a level that is only ever away gets a value too.
    void addLevelsOfOtherColumns(Plate& plate) const {
        const std::vector<Statement>& all = model_.notation->expanded;
        std::set<const ModelColumn*> others;
        for (const Statement& statement : all) {
            for (const WrittenExpression& argument : statement.arguments) {
                for (const Reference& reference : argument.references) {
                    const auto defined = std::ranges::find(all, reference.name, &Statement::name);
                    others.insert(defined != all.end() && defined->index == plate.name
                                      ? model_.rows.find(reference.index)
                                      : nullptr);
                }
            }
        }
        others.erase(nullptr);
        std::set<std::string> known(plate.labels.begin(), plate.labels.end());
        for (const ModelColumn* other : others) {
            append(plate.labels, filtered(plateOfLevels(*other).labels,
                                          [&](const std::string& label) { return !known.contains(label); }));
            known.insert(plate.labels.begin(), plate.labels.end());
        }
    }

    /// Nothing if it names neither a column nor the rows.
    std::optional<std::size_t> plateNamed(const std::string& index) {
        const ModelColumn* column = model_.rows.find(index);
        if (column == nullptr) {
            return isRowIndex(index) ? std::optional(WrittenModel::rowPlate) : std::nullopt;
        }
        const auto [entry, isNew] = plates_.emplace(index, model_.plates.size());
        if (isNew) {
            model_.plates.push_back(plateOfLevels(*column));
            addLevelsOfOtherColumns(model_.plates.back());
        }
        return entry->second;
    }

    [[noreturn]] void refuseUnknown(const Statement& statement, const std::string& name) const {
        std::vector<std::string> known = concatenated(namesOf(model_.rows.columns), otherColumns_);
        for (const Statement& each : model_.notation->written) {
            append(known, each.names);
        }
        statement.refuse(
            fmt::format("{} is not a column, and has no prior or definition. Give it a prior, or correct the name. {}",
                        inQuotes(name), adviceOnName(name, known)),
            ErrorCode::UnknownName);
    }

    static Numbers indicatorOf(const Statement& statement, const ModelColumn& column, const std::string& label) {
        const auto found = std::ranges::find(column.labels, label);
        if (found == column.labels.end()) {
            statement.refuse(column.labels.empty() ? inQuotes(column.name) + " holds numbers, not labels."
                                                   : unknownName("label of " + column.name, label, column.labels),
                             ErrorCode::UnknownName);
        }
        const auto code = static_cast<double>(found - column.labels.begin());
        return transformed(column.values, [&](double value) { return value == code ? 1.0 : 0.0; });
    }

    ModelNode columnNode(const Statement& statement, const Reference& reference) const {
        const ModelColumn* column = model_.rows.find(reference.name);
        if (column == nullptr && (reference.name == "pi" || reference.name == "e")) {
            return {.name = reference.name, .data = {reference.name == "e" ? std::numbers::e : std::numbers::pi}};
        }
        if (column == nullptr) {
            refuseUnknown(statement, reference.name);
        }
        if (reference.equalTo) {
            return {.name = column->name + " == " + *reference.equalTo,
                    .plate = WrittenModel::rowPlate,
                    .data = indicatorOf(statement, *column, *reference.equalTo)};
        }
        if (!column->labels.empty()) {
            statement.refuse(
                fmt::format(R"({0} holds text. Use it as an index, as in a[{1}], or as in ({1} == "{2}").)",
                            inQuotes(column->name), column->name, column->labels.front()));
        }
        if (!reference.summary.empty()) {
            return {.name = reference.summary + " of " + column->name,
                    .data = {reference.summary == "mean" ? column->mean : column->sd}};
        }
        return {.name = column->name, .plate = WrittenModel::rowPlate, .data = column->values};
    }

    std::size_t sourceOf(const Statement& statement, const Reference& reference) {
        const std::vector<Statement>& all = model_.notation->expanded;
        const auto defined = std::ranges::find(all, reference.name, &Statement::name);
        if (defined != all.end() && reference.summary.empty() && !reference.equalTo) {
            return nodeOf(*defined);
        }
        ModelNode node = columnNode(statement, reference);
        const auto [entry, isNew] = columns_.emplace(node.name, model_.nodes.size());
        return isNew ? added(std::move(node)) : entry->second;
    }

    /// The plate over which a reference varies.
    std::size_t plateOf(const Reference& reference, std::size_t source) {
        return reference.index.empty() ? model_.nodes[source].plate
                                       : plateNamed(reference.index).value_or(WrittenModel::singlePlate);
    }

    /// For each label of the reference's plate, the position of the source's value.
    std::vector<int> positionsIn(const Statement& statement, const Reference& reference, std::size_t source) {
        const std::size_t plate = plateOf(reference, source);
        const Plate& own = model_.plates[model_.nodes[source].plate];
        if (model_.nodes[source].plate == WrittenModel::singlePlate && !reference.index.empty()) {
            statement.refuse(fmt::format("{0} is one number. For a value at each level, define it as {1}[{2}].",
                                         inQuotes(reference.name), reference.name, reference.index));
        }
        std::vector<int> positions(model_.plates[plate].labels.size());
        std::iota(positions.begin(), positions.end(), 0);
        if (plate == model_.nodes[source].plate || (isRowIndex(reference.index) && plate == WrittenModel::rowPlate)) {
            return plate == model_.nodes[source].plate ? positions : own.ofRow;
        }
        std::map<std::string, int> byLabel;
        for (const std::string& label : own.labels) {
            byLabel.emplace(label, byLabel.size());
        }
        const std::vector<std::string> labels =
            plate == WrittenModel::singlePlate ? std::vector{reference.index} : model_.plates[plate].labels;
        return transformed(labels, [&](const std::string& label) {
            if (!byLabel.contains(label)) {
                statement.refuse(fmt::format("{} has a value for each {}, and none for {}.", inQuotes(reference.name),
                                             own.name, inQuotes(label)),
                                 ErrorCode::UnknownName);
            }
            return byLabel.at(label);
        });
    }

    ModelNode::Input inputOf(const ModelNode& node, const Reference& reference, std::size_t source) {
        const std::size_t plate = plateOf(reference, source);
        if (reference.index.empty() && (plate == node.plate || plate == WrittenModel::singlePlate)) {
            return {source};
        }
        const std::vector<int> positions = positionsIn(*node.statement, reference, source);
        if (plate == node.plate || plate == WrittenModel::singlePlate) {
            return {source, plate == model_.nodes[source].plate ? std::vector<int>{} : positions};
        }
        const Plate& target = model_.plates[node.plate];
        const Numbers& data = model_.nodes[source].data;
        std::vector<int> picks(target.labels.size(), -1);
        for (std::size_t row = 0; row < target.ofRow.size(); ++row) {
            const int position = positions[model_.plates[plate].ofRow[row]];
            const int earlier = std::exchange(picks[target.ofRow[row]], position);
            if (node.plate == WrittenModel::singlePlate) {
                node.statement->refuse(fmt::format(
                    "{0} is not a column, so it is one parameter, but its prior uses {1}, which has a value for each "
                    "{2}. Check the spelling, or write {3}[{2}].",
                    inQuotes(node.name), inQuotes(reference.name), model_.plates[plate].name, node.name));
            }
            if (earlier >= 0 && earlier != position && (data.empty() || data[earlier] != data[position])) {
                node.statement->refuse(fmt::format("{} varies within the level {} of {}.", inQuotes(reference.name),
                                                   inQuotes(target.labels[target.ofRow[row]]), target.name));
            }
        }
        if (const auto lacking = std::ranges::find(picks, -1); lacking != picks.end()) {
            node.statement->refuse(fmt::format("no row gives {} for the level {}.", inQuotes(reference.name),
                                               inQuotes(target.labels[lacking - picks.begin()])));
        }
        return {source, picks};
    }

    Numbers observationsOf(const Statement& statement, const ModelColumn& column) {
        if (column.labels.empty()) {
            return column.values;
        }
        if (column.labels.size() != 2 || !statement.parts.front()->isDiscrete) {
            statement.refuse(inQuotes(column.name) + " holds text. Only two labels can be observed, by bernoulli.");
        }
        const std::string& yes = std::ranges::max(column.labels);
        model_.notices.push_back(fmt::format("In {}, {} counts as 1.", inQuotes(column.name), inQuotes(yes)));
        return indicatorOf(statement, column, yes);
    }

    /// Without its arguments. A derived value without an index does not have its plate yet.
    ModelNode headOf(const Statement& statement) {
        ModelNode node{.kind = statement.parts.empty() ? Kind::Derived : Kind::Parameter,
                       .name = statement.name(),
                       .statement = &statement};
        if (!statement.index.empty()) {
            const std::optional<std::size_t> plate = plateNamed(statement.index);
            if (!plate) {
                refuseUnknown(statement, statement.index);
            }
            node.plate = *plate;
        }
        const ModelColumn* column = model_.rows.find(node.name);
        if (node.kind == Kind::Parameter && column != nullptr && node.plate <= WrittenModel::rowPlate) {
            node.kind = Kind::Observed;
            node.plate = WrittenModel::rowPlate;
            node.data = observationsOf(statement, *column);
        }
        const auto discrete = std::ranges::count_if(statement.parts, &TypedDistribution::isDiscrete);
        if (node.kind == Kind::Parameter && discrete > 0) {
            statement.refuse(
                fmt::format("{} is not a column, and a parameter cannot be discrete; mixture(…) sums one out. {}",
                            inQuotes(node.name), unknownName("column", node.name, otherColumns_)));
        }
        if (statement.isMixture() && discrete == 1) {
            statement.refuse("a mixture cannot join a discrete distribution with a continuous one.");
        }
        node.varies = node.kind == Kind::Parameter;
        return node;
    }

    ModelNode made(const Statement& statement) {
        ModelNode node = headOf(statement);
        if (node.kind == Kind::Derived && statement.index.empty()) {
            std::set<std::size_t> plates{WrittenModel::singlePlate};
            for (const Reference& reference : statement.arguments.front().references) {
                plates.insert(plateOf(reference, sourceOf(statement, reference)));
            }
            node.plate = plates.size() > 2 ? WrittenModel::rowPlate : *plates.rbegin();
        }
        const std::vector<Domain> domains = statement.domains();
        for (const WrittenExpression& written : statement.arguments) {
            ModelNode::Argument argument{.expression = &written.expression, .domain = domains[node.arguments.size()]};
            for (const Reference& reference : written.references) {
                const std::size_t source = sourceOf(statement, reference);
                argument.inputs.push_back(inputOf(node, reference, source));
                argument.varies = argument.varies || model_.nodes[source].varies;
            }
            if (argument.varies && argument.domain == Domain::Count) {
                statement.refuse("the number of trials is a whole number, so it cannot depend on a parameter.");
            }
            node.varies = node.varies || (argument.varies && node.kind == Kind::Derived);
            node.arguments.push_back(std::move(argument));
        }
        return node;
    }

    WrittenModel& model_;
    const std::vector<std::string>& otherColumns_;
    std::map<std::string, std::size_t> known_;
    std::map<std::string, std::size_t> columns_;
    std::map<std::string, std::size_t> plates_;
    std::vector<std::string> open_;  // the statements whose arguments are being resolved
};

}  // namespace

void bindStatements(WrittenModel& model, const std::vector<std::string>& otherColumns) {
    ModelBinder binder(model, otherColumns);
    for (const Statement& statement : model.notation->expanded) {
        binder.nodeOf(statement);
    }
}

}  // namespace credence
