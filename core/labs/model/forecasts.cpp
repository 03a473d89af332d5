#include "model_lab.h"

namespace credence::labs::model {
namespace {

/// `sources` has, for each parameter of `model`, its row in the draws, or −1 if it is to be drawn from its prior.
RowForecasts forecastsOf(const Scene& scene, const WrittenModel& model, const Matrix& draws,
                         const std::vector<Index>& sources, const std::vector<std::size_t>& rows) {
    const std::size_t node = Response::of(model).value().node;
    Matrix means(draws.cols(), rows.size());
    Matrix values(draws.cols(), rows.size());
    parallelBlocks(draws.cols(), 100, [&](Index first, Index length) {
        WrittenPass pass(model);
        Vector sample(model.dimension);
        for (Index draw = first; draw < first + length; ++draw) {
            RandomStream stream(scene[param::seed], "forecast", draw);
            std::ranges::transform(sources, sample.data(), [&](Index row) { return row < 0 ? NAN : draws(row, draw); });
            pass.setSample(sample, &stream);
            for (Index i = 0; i < means.cols(); ++i) {
                // Every row takes the same random numbers, so a band is smooth and a row's place changes nothing.
                RandomStream same = stream;
                values(draw, i) = pass.draw(node, static_cast<Index>(rows[i]), same);
                means(draw, i) =
                    expectationOf(*model.nodes[node].statement, pass.argumentsOf(node, static_cast<Index>(rows[i])));
            }
        }
    });
    RowForecasts found;
    for (Index i = 0; i < means.cols(); ++i) {
        std::vector<Index> valid;
        for (Index draw = 0; draw < means.rows(); ++draw) {
            if (std::abs(values(draw, i)) < largestValue && std::abs(means(draw, i)) < largestValue) {
                valid.push_back(draw);
            }
        }
        const bool isKnown = 2 * std::ssize(valid) > means.rows();
        const auto addInterval = [&](Band& band, const Matrix& all) {
            const Interval interval = isKnown ? intervalOf(all(valid, i), scene[param::level]) : Interval{NAN, NAN};
            band.low.push_back(interval.low);
            band.high.push_back(interval.high);
        };
        addInterval(found.expected, means);
        addInterval(found.observed, values);
        found.mean.push_back(isKnown ? means(valid, i).mean() : NAN);
        found.epistemicSd.push_back(sdOf(toNumbers(means(valid, i))));
        found.totalSd.push_back(
            std::hypot(found.epistemicSd.back(), sdOf(toNumbers(values(valid, i) - means(valid, i)))));
    }
    return found;
}

/// One fitted row for each level of each plate, so that the levels keep their own columns' values, and then the new
/// rows.
ModelRows withNewRows(const WrittenModel& model, const std::map<std::string, Numbers>& cells, std::size_t count) {
    std::set<std::size_t> kept{0};
    for (const Plate& plate : std::span(model.plates).subspan(WrittenModel::rowPlate + 1)) {
        std::set<int> levels;
        for (std::size_t row = 0; row < plate.ofRow.size(); ++row) {
            kept.insert(levels.insert(plate.ofRow[row]).second ? row : 0);
        }
    }
    ModelRows rows{.positions = transformed(kept, [&](std::size_t row) { return model.rows.positions[row]; })};
    for (std::size_t row = 0; row < count; ++row) {
        rows.positions.push_back(model.rows.positions.back() + 1 + row);
    }
    for (const ModelColumn& fitted : model.rows.columns) {
        ModelColumn& column = rows.columns.emplace_back(
            ModelColumn{fitted.name, transformed(kept, [&](std::size_t row) { return fitted.values[row]; }),
                        fitted.labels, fitted.mean, fitted.sd});
        Numbers sorted = cells.contains(fitted.name) ? Numbers{0} : fitted.values;
        std::ranges::nth_element(sorted, sorted.begin() + std::ssize(sorted) / 2);
        append(column.values,
               cells.contains(fitted.name) ? cells.at(fitted.name) : Numbers(count, sorted[sorted.size() / 2]));
        if (!column.labels.empty() && std::ranges::count(column.values, -1) > 0) {
            std::ranges::replace(column.values, -1.0, static_cast<double>(column.labels.size()));
            column.labels.emplace_back("(a new level)");
        }
    }
    return rows;
}

/// Adds the columns and the plates that a node's expressions use.
void addInputsOf(const WrittenModel& model, const ModelNode& node, Response& response) {
    const auto addColumn = [&](const std::string& name) {
        if (model.rows.find(name) != nullptr) {
            appendOnce(response.inputs, name);
        }
    };
    for (std::size_t a = 0; a < node.arguments.size(); ++a) {
        for (std::size_t i = 0; i < node.arguments[a].inputs.size(); ++i) {
            const Reference& reference = node.statement->arguments[a].references[i];
            const ModelNode& source = model.nodes[node.arguments[a].inputs[i].node];
            addColumn(reference.index);
            addColumn(reference.index.empty() ? model.plates[source.plate].name : "");
            addColumn(source.plate == WrittenModel::rowPlate && !source.data.empty() ? reference.name : "");
        }
    }
}

}  // namespace

std::optional<Response> Response::of(const WrittenModel& model) {
    const std::vector<std::size_t> observed = model.nodesOf(ModelNode::Kind::Observed);
    if (observed.empty()) {
        return std::nullopt;
    }
    Response response{.node = observed.front()};
    const ModelNode& node = model.nodes[response.node];
    const std::vector<std::string> roles = node.statement->argumentNames();
    for (std::size_t a = 0; a < roles.size(); ++a) {
        const bool movesMean = std::ranges::count(splitList("sd,nu,n"), roles[a]) == 0 &&
                               (roles[a] != "scale" || std::ranges::count(roles, "mean") == 0);
        for (const std::size_t position : model.sourcesOf(node.arguments[a])) {
            const ModelNode& source = model.nodes[position];
            const ModelColumn* column = source.data.empty() ? nullptr : model.rows.find(source.name);
            if (column != nullptr && column->labels.empty() && movesMean) {
                appendOnce(response.predictors, source.name);
            } else if (column != nullptr && roles[a] == "n" && node.arguments[a].expression->steps.size() == 1) {
                response.trials = source.name;
            } else if (source.kind == ModelNode::Kind::Parameter && source.plate != WrittenModel::singlePlate) {
                appendOnce(response.plates, source.plate);
            }
        }
    }
    // A new level is drawn from its prior, so the columns of that prior count too.
    std::vector<bool> isNeeded(model.nodes.size());
    for (std::size_t position = response.node + 1; position-- > 0;) {
        const ModelNode& each = model.nodes[position];
        if (position == response.node || (isNeeded[position] && each.data.empty())) {
            addInputsOf(model, each, response);
            for (const ModelNode::Argument& argument : each.arguments) {
                for (const ModelNode::Input& input : argument.inputs) {
                    isNeeded[input.node] = true;
                }
            }
        }
    }
    return response;
}

RowForecasts forecastsAt(const Scene& scene, const Posterior& posterior, const std::map<std::string, Numbers>& cells,
                         std::size_t draws) {
    const WrittenModel& fitted = posterior.model();
    std::vector<std::size_t> rows(cells.empty() ? 1 : cells.begin()->second.size());
    const WrittenModel model(fitted.notation, withNewRows(fitted, cells, rows.size()));
    std::iota(rows.begin(), rows.end(), model.rows.positions.size() - rows.size());
    std::map<std::string, Index> known;
    for (const std::size_t position : fitted.nodesOf(ModelNode::Kind::Parameter)) {
        for (Index element = 0; element < fitted.sizeOf(fitted.nodes[position]); ++element) {
            known[fitted.nameOf(fitted.nodes[position], element)] = fitted.nodes[position].offset + element;
        }
    }
    std::vector<Index> sources;
    for (const std::size_t position : model.nodesOf(ModelNode::Kind::Parameter)) {
        for (Index element = 0; element < model.sizeOf(model.nodes[position]); ++element) {
            const auto found = known.find(model.nameOf(model.nodes[position], element));
            sources.push_back(found == known.end() ? -1 : found->second);
        }
    }
    return forecastsOf(scene, model, posterior.someDraws(draws), sources, rows);
}

RowForecasts forecastsOfRows(const Scene& scene, const Posterior& posterior, const std::vector<std::size_t>& rows) {
    std::vector<Index> sources(posterior.model().dimension);
    std::iota(sources.begin(), sources.end(), 0);
    return forecastsOf(scene, posterior.model(), posterior.someDraws(posterior.fit.done() ? 1000 : 200), sources, rows);
}

}  // namespace credence::labs::model
