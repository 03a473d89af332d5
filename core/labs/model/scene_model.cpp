#include "core/base/option_names.h"
#include "model_lab.h"

namespace credence::labs::model {
namespace {

std::optional<std::size_t> columnFor(const Dataset& data, const ColumnDemand& demand) {
    std::vector<std::size_t> alike;
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        if (data.column(i).name == demand.name) {
            return i;
        }
        if (demand.ignoresCase && asciiLower(data.column(i).name) == asciiLower(demand.name)) {
            alike.push_back(i);
        }
    }
    return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

/// Whether the notation uses it as an index and in no other way, so that its cells count as they were written.
bool isOnlyAnIndex(const ModelNotation& notation, const std::string& name) {
    return std::ranges::none_of(notation.expanded, [&](const Statement& statement) {
        return statement.name() == name || std::ranges::any_of(statement.arguments, [&](const WrittenExpression& each) {
                   return std::ranges::count(each.references, name, &Reference::name) > 0;
               });
    });
}

Column asLevels(const Column& column) {
    Column levels{.name = column.name};
    std::map<std::string, double> codes;
    for (const std::string& text : column.texts) {
        if (codes.emplace(text, codes.size()).second) {
            levels.labels.push_back(text);
        }
        levels.values.push_back(codes.at(text));
    }
    return levels;
}

/// The rows that have every column that the notation uses.
ModelRows rowsFor(const Scene& scene, const ModelNotation& notation, BoundModel& bound) {
    const Dataset& data = *scene.data;
    ModelRows rows;
    std::vector<Column> used;
    for (const ColumnDemand& demand : columnsWantedBy(notation)) {
        if (const std::optional<std::size_t> position = columnFor(data, demand)) {
            const Column& column = data.column(*position);
            used.push_back(!column.texts.empty() && isOnlyAnIndex(notation, demand.name) ? asLevels(column) : column);
            if (const auto row = used.back().firstNonNumber()) {
                throw RowError(*row, worded("has {} in column {}, which is not a number like the others. If it stands "
                                            "for a missing value, name it with [--missing].",
                                            inQuotes(column.texts[*row]), inQuotes(column.name)));
            }
            bound.columns.push_back(*position);
            rows.columns.push_back({.name = demand.name, .labels = used.back().labels});
        }
    }
    for (std::size_t row = 0; row < data.size(); ++row) {
        if (std::ranges::none_of(used, [&](const Column& column) { return column.isMissing(column.values[row]); })) {
            rows.positions.push_back(row);
            rows.seen += !scene.has(param::seen) || std::cmp_less(row, scene[param::seen]) ? 1 : 0;
        }
    }
    refuseIf(rows.positions.empty(), "No row of the table has a value in every column that the model uses.");
    for (std::size_t i = 0; i < used.size(); ++i) {
        ModelColumn& column = rows.columns[i];
        column.values = transformed(rows.positions, [&](std::size_t row) { return used[i].values[row]; });
        column.mean = meanOf(column.values);
        const auto count = static_cast<double>(column.values.size());
        column.sd = sdOf(column.values) * std::sqrt(count / std::max(1.0, count - 1));
    }
    if (const std::size_t lost = data.size() - rows.positions.size(); lost > 0) {
        bound.notices.push_back(fmt::format("The fit leaves out {} with a missing value.", counted(lost, "row")));
    }
    return rows;
}

/// Draws the parameters from their priors, and then the observed columns.
void simulateTable(BoundModel& bound, int number) {
    const WrittenModel& model = *bound.model;
    WrittenPass pass(model, true);
    RandomStream stream(number, "simulated table");
    bound.truth = pass.setSample(Vector::Constant(model.sampleSize, NAN), &stream, true);
    ModelRows rows = model.rows;
    for (const std::size_t node : model.nodesOf(ModelNode::Kind::Observed)) {
        ModelColumn& column = *std::ranges::find(rows.columns, model.nodes[node].name, &ModelColumn::name);
        column.values = toNumbers(pass.valuesOf(node));
        column.labels.clear();
        refuseIf(
            !(pass.valuesOf(node).abs() < largestValue).all(),
            "This sample from the prior gives no valid table. Narrow the priors, or choose another simulated table.");
    }
    bound.model = std::make_shared<WrittenModel>(model.notation, std::move(rows));
    bound.notices.emplace_back("The fit is of a table that was simulated from the prior, and not of the data.");
}

}  // namespace

std::shared_ptr<const ModelNotation> notationOf(const Scene& scene) {
    thread_local Memo<std::string, std::shared_ptr<const ModelNotation>> last;
    const std::string text = scene[own::model].empty() ? usualModel(scene) : scene[own::model];
    return last(
        text, [&] { return forSetting(own::model.name, [&] { return std::make_shared<const ModelNotation>(text); }); });
}

std::shared_ptr<const BoundModel> boundModelOf(const Scene& scene) {
    using Key = std::tuple<std::shared_ptr<const Dataset>, std::shared_ptr<const ModelNotation>, int, int>;
    thread_local Memo<Key, std::shared_ptr<const BoundModel>> last;
    const std::shared_ptr<const ModelNotation> notation = notationOf(scene);
    return last({scene.data, notation, scene.valueOr(param::seen, -1), scene[own::simulation]}, [&] {
        const auto bound = std::make_shared<BoundModel>();
        forSetting(own::model.name, [&] {
            bound->model =
                std::make_shared<WrittenModel>(notation, rowsFor(scene, *notation, *bound),
                                               concatenated(namesOf(scene.data->inputs), {scene.data->target.name}));
            if (bound->model->dimension > WrittenModel::mostParameters) {
                throw InputError(fmt::format("The limit is {}, and this model has {}.",
                                             counted(WrittenModel::mostParameters, "parameter"),
                                             withThousands(bound->model->dimension)),
                                 ErrorCode::PastLimit);
            }
        });
        if (scene[own::simulation] > 0) {
            simulateTable(*bound, scene[own::simulation]);
        }
        append(bound->notices, bound->model->notices);
        if (bound->columns.empty() && scene[param::dataset] == customData) {
            bound->notices.emplace_back("The model uses no column of the table, so this is its prior.");
        }
        return bound;
    });
}

std::shared_ptr<const BoundModel> boundModelIfAny(const Scene& scene) {
    try {
        return scene.data ? boundModelOf(scene) : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

std::vector<Reported> reportedOf(const WrittenModel& model) {
    std::vector<Reported> all;
    for (const std::size_t position :
         concatenated(model.nodesOf(ModelNode::Kind::Parameter), model.nodesOf(ModelNode::Kind::Derived))) {
        const ModelNode& node = model.nodes[position];
        for (Index element = 0; node.offset >= 0 && !node.statement->isHidden && element < model.sizeOf(node);
             ++element) {
            all.push_back({model.nameOf(node, element), position, node.offset + element});
        }
    }
    return all;
}

std::vector<Reported> Posterior::reported() const {
    return filtered(reportedOf(model()), [&](const Reported& each) {
        return each.row < model().dimension || (fit.draws().row(each.row).array().abs() < largestValue).all();
    });
}

SampledQuantity Posterior::sampled(const Reported& quantity) const {
    return {quantity.name, [&draws = fit.draws(), row = quantity.row] { return Vector(draws.row(row)); }};
}

std::vector<SampledQuantity> Posterior::allSampled() const {
    return transformed(reported(), [&](const Reported& each) { return sampled(each); });
}

Reported Posterior::chosen(const Scene& scene, const Param<std::string>& choice) const {
    std::vector<Reported> all = reported();
    const auto named =
        std::ranges::find(all, scene[choice], [](const Reported& each) { return asciiLower(each.name); });
    if (named != all.end()) {
        return *named;
    }
    std::ranges::stable_partition(
        all, [&](const Reported& each) { return model().nodes[each.node].plate == WrittenModel::singlePlate; });
    const bool isTaken = &choice == &own::partner && all.size() > 1 && chosen(scene, own::shown).row == all[0].row;
    return all[isTaken ? 1 : 0];
}

}  // namespace credence::labs::model
