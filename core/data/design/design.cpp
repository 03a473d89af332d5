#include "core/data/design/design.h"

#include "core/base/cancellation.h"
#include "core/data/data_schema.h"
#include "core/data/design/factor_columns.h"

namespace credence {
namespace {

constexpr std::size_t mostCoefficients = 200;
constexpr double largestModelValue = 1e30;

/// R's rule: a factor loses its first level if the rest of its term is empty, or is within an earlier term.
bool isContrasted(const ModelTerms& terms, std::size_t index, std::size_t variable) {
    const ModelTerm rest = filtered(terms.terms[index], [&](std::size_t other) { return other != variable; });
    return rest.empty() || std::ranges::any_of(std::span(terms.terms).first(index), [&](const ModelTerm& earlier) {
               return std::ranges::includes(earlier, rest);
           });
}

/// The earlier parts vary fastest.
std::vector<DesignColumn> crossed(const std::vector<DesignColumn>& columns, const std::vector<DesignColumn>& next) {
    std::vector<DesignColumn> all;
    for (const DesignColumn& right : next) {
        for (const DesignColumn& left : columns) {
            all.push_back(
                {left.name + (left.parts.empty() ? "" : ":") + right.name, concatenated(left.parts, right.parts)});
            refuseIf(
                all.size() > mostCoefficients,
                "The limit of a model is 200 coefficients. A column with many levels suits a group, as in (1 | name).",
                ErrorCode::PastLimit);
        }
    }
    return all;
}

}  // namespace

double DesignColumn::Part::at(const double* values) const {
    if (level) {
        return values[variable] == *level ? 1 : 0;
    }
    return basis ? basis->at(values[variable], function) : values[variable];
}

double DesignColumn::at(const double* values) const {
    double product = 1;
    for (const Part& part : parts) {
        product *= part.at(values);
    }
    return product;
}

int GroupDesign::levelAt(const double* values) const {
    const auto found = positions.find(transformed(by, [&](std::size_t variable) { return values[variable]; }));
    return found == positions.end() ? -1 : found->second;
}

Design::Design(const std::shared_ptr<const Dataset>& table, std::string_view text, const std::vector<bool>& keeps)
    : data(withFactorsAsText(table, text, notices)),
      formula(parseModel(text, *data)),
      levels(formula.variables.size()),
      scalings_(formula.variables.size(), {0, 1}) {
    const ModelTerm used = concatenated(formula.responses(), formula.predictors());
    takeRows(used, keeps);
    computeValues(used);
    checkKnownPart();
    for (const std::size_t position : concatenated({0}, formula.predictors())) {
        findLevels(position);
    }
    codeResponse();
    isBinary_ = hasLabels() || (formula.known == KnownPart::Nothing && distinctValues(variable(0), 2) == Numbers{0, 1});
    columns = columnsOf(formula.fixed);
    refuseIf(columns.empty(), "A model needs an intercept or a term outside its groups.");
    for (const VaryingTerms& varying : formula.varying) {
        addGroups(varying);
    }
}

void Design::takeRows(const ModelTerm& used, const std::vector<bool>& keeps) {
    const auto isKept = [&](std::size_t row) { return keeps.empty() || keeps[row]; };
    std::set<std::size_t> read;
    for (const std::size_t position : used) {
        read.insert(formula.variables[position].columns.begin(), formula.variables[position].columns.end());
    }
    std::vector<bool> lacking(data->size());
    std::vector<std::string> gappy;
    for (const std::size_t index : read) {
        const Column& column = data->column(index);
        bool hasGaps = false;
        for (std::size_t row = 0; row < data->size(); ++row) {
            if (isKept(row) && column.isMissing(column.values[row])) {
                lacking[row] = hasGaps = true;
            }
        }
        if (hasGaps) {
            gappy.push_back(inQuotes(column.name));
        }
    }
    for (std::size_t row = 0; row < data->size(); ++row) {
        if (isKept(row) && !lacking[row]) {
            rows.push_back(row);
        }
    }
    refuseIf(rows.empty(), "No row has a value in every column of the model.");
    refuseIf(rows.size() * formula.variables.size() > 50'000'000,
             "The limit of a model is 50,000,000 rows times variables.", ErrorCode::PastLimit);
    if (!gappy.empty()) {
        notices.push_back(fmt::format("The model leaves out {} with a missing value, in {}.",
                                      counted(std::ranges::count(lacking, true), "row"), joined(gappy, ", ")));
    }
    if (!keeps.empty()) {
        notices.push_back(
            fmt::format("The subset keeps {} of {}.", std::ranges::count(keeps, true), counted(keeps.size(), "row")));
    }
}

void Design::computeValues(const ModelTerm& used) {
    values_.resize(rows.size() * formula.variables.size());
    Numbers cells(data->inputs.size() + 1);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        for (const std::size_t position : used) {
            const Variable& each = formula.variables[position];
            for (const std::size_t column : each.columns) {
                cells[column] = data->column(column).values[rows[index]];
            }
            const double value = values_[index * formula.variables.size() + position] = each.value(cells.data());
            if (!(std::abs(value) <= largestModelValue)) {
                const auto cell = [&](std::size_t column) {
                    return fmt::format("{} in column {}", cells[column], inQuotes(data->column(column).name));
                };
                throw RowError(rows[index],
                               fmt::format("has {}, for which {} is undefined or beyond ±1e30.",
                                           joined(transformed(each.columns, cell), " and "), inQuotes(each.name)));
            }
        }
    }
}

/// A row of no trials says nothing, so it is left out.
void Design::checkKnownPart() {
    if (formula.known == KnownPart::Nothing) {
        return;
    }
    const std::string name = inQuotes(formula.variables[ModelFormula::knownPosition].name);
    const std::size_t width = formula.variables.size();
    std::size_t kept = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double y = valuesOf(index)[0];
        const double known = valuesOf(index)[ModelFormula::knownPosition];
        if (hasTrials() && (known < 0 || known != std::floor(known))) {
            throw RowError(rows[index],
                           fmt::format("has {} trials by {}. Trials are whole numbers from 0 up.", known, name));
        }
        if (hasTrials() && y > known) {
            throw RowError(rows[index],
                           fmt::format("has more successes than trials: {} of {}, by {}.", y, known, name));
        }
        if (known < 0) {
            throw RowError(rows[index], fmt::format("has a negative standard error, {}, by {}.", known, name));
        }
        if (known == 0 && formula.known == KnownPart::Errors) {
            throw RowError(
                rows[index],
                fmt::format("has a standard error of 0 by {}. That needs other noise, as in se(s, sigma = TRUE).",
                            name));
        }
        if (known > 0 || y < 0 || !hasTrials()) {
            if (kept < index) {
                std::copy_n(valuesOf(index), width, &values_[kept * width]);
            }
            rows[kept++] = rows[index];
        }
    }
    refuseIf(kept == 0, "No row has any trials.");
    if (kept < rows.size()) {
        notices.push_back(fmt::format("The model leaves out {} with no trials.", counted(rows.size() - kept, "row")));
        rows.resize(kept);
    }
}

void Design::putBaselineFirst(std::size_t position) {
    const std::optional<std::string>& baseline = formula.variables[position].baseline;
    if (!baseline) {
        return;
    }
    Numbers& own = levels[position];
    const std::vector<std::string> labels = transformed(own, std::bind_front(&Design::textOf, this, position));
    const auto place = std::ranges::find(labels, *baseline) - labels.begin();
    if (place == std::ssize(labels)) {
        throw InputError("In the model's relevel(): " + unknownName("level", *baseline, labels),
                         ErrorCode::UnknownName);
    }
    std::rotate(own.begin(), own.begin() + place, own.begin() + place + 1);
}

bool Design::comesFirst(std::size_t variable, double a, double b) const {
    const auto column = formula.variables[variable].column;
    if (!column || !data->column(*column).isText() || data->column(*column).labelsInOrder) {
        return a < b;
    }
    return std::pair(asciiLower(textOf(variable, a)), a) < std::pair(asciiLower(textOf(variable, b)), b);
}

void Design::findLevels(std::size_t position) {
    throwIfCancelled();
    const Variable& each = formula.variables[position];
    const Numbers values = variable(position);
    if (each.kind == Variable::Kind::Factor) {
        levels[position] = distinctValues(values);
        std::ranges::sort(levels[position], std::bind_front(&Design::comesFirst, this, position));
        putBaselineFirst(position);
    }
    if (each.basis) {
        bases_[position] = std::make_shared<SmoothBasis>(*each.basis, valuesInTable(position), each.name);
    }
    if (distinctValues(values, 1).size() == 1) {
        notices.push_back(
            each.kind == Variable::Kind::Factor
                ? fmt::format("{} has only one level, so there is nothing to compare it with.", inQuotes(each.name))
                : fmt::format("{} is the same in every row, so the data say little of {}.", inQuotes(each.name),
                              position == 0 ? "any input" : "its effect"));
    } else if (each.kind == Variable::Kind::Scaled) {
        standardise(position);
    }
}

/// Of every row that has one, even if the model leaves it out. As in R, these fix a basis or a scaling.
Numbers Design::valuesInTable(std::size_t position) const {
    const Variable& each = formula.variables[position];
    Numbers cells(data->inputs.size() + 1);
    Numbers values;
    for (std::size_t row = 0; row < data->size(); ++row) {
        bool isComplete = true;
        for (const std::size_t column : each.columns) {
            cells[column] = data->column(column).values[row];
            isComplete = isComplete && !data->column(column).isMissing(cells[column]);
        }
        if (const double value = each.value(cells.data()); isComplete && std::abs(value) <= largestModelValue) {
            values.push_back(value);
        }
    }
    return values;
}

void Design::standardise(std::size_t position) {
    const Numbers values = valuesInTable(position);
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const double squares = std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
        return sum + (value - mean) * (value - mean);
    });
    const double sd = std::sqrt(squares / (count - 1));
    scalings_[position] = {mean, sd};
    for (std::size_t index = 0; index < rows.size(); ++index) {
        double& value = values_[index * formula.variables.size() + position];
        value = (value - mean) / sd;
    }
}

void Design::codeResponse() {
    Numbers met;
    for (std::size_t index = 0; hasLabels() && index < rows.size(); ++index) {
        double& value = values_[index * formula.variables.size()];
        appendOnce(met, value);
        if (met.size() > 2) {
            throw RowError(rows[index],
                           fmt::format("has a third label, {}, in column {}. A response is numbers or two labels.",
                                       inQuotes(textOf(0, value)), inQuotes(responseName())));
        }
        value = value == levels.front().back() ? 1 : 0;
    }
}

std::vector<DesignColumn> Design::columnsOfNumber(std::size_t position) const {
    const std::string& name = formula.variables[position].name;
    if (!bases_.contains(position)) {
        return {{name, {{position}}}};
    }
    const auto& basis = bases_.at(position);
    std::vector<DesignColumn> all;
    all.reserve(basis->size());
    for (int i = 0; i < basis->size(); ++i) {
        all.push_back({basis->size() == 1 ? name : name + std::to_string(i + 1),
                       {{.variable = position, .basis = basis, .function = i}}});
    }
    return all;
}

std::vector<DesignColumn> Design::columnsOf(const ModelTerms& terms) const {
    std::vector<DesignColumn> all(terms.intercept ? 1 : 0, {intercept});
    bool lacksIntercept = !terms.intercept;  // the first factor then keeps all its levels
    for (std::size_t index = 0; index < terms.terms.size(); ++index) {
        std::vector<DesignColumn> ofTerm(1);
        for (const std::size_t position : terms.terms[index]) {
            const Variable& each = formula.variables[position];
            std::vector<DesignColumn> own = columnsOfNumber(position);
            if (each.kind == Variable::Kind::Factor) {
                const bool contrasted = !std::exchange(lacksIntercept, false) && isContrasted(terms, index, position);
                own = transformed(std::span(levels[position]).subspan(contrasted ? 1 : 0), [&](double level) {
                    return DesignColumn{each.name + textOf(position, level), {{position, level}}};
                });
            }
            ofTerm = crossed(ofTerm, own);
        }
        all = crossed({{}}, concatenated(all, ofTerm));
    }
    return all;
}

/// As in brms, || takes the same columns as |, and only leaves out their correlations.
void Design::addGroups(const VaryingTerms& varying) {
    const std::vector<DesignColumn> varied = columnsOf(varying.terms);
    refuseIf(varied.empty() || (varying.correlated && varied.size() > 8),
             "From 1 to 8 coefficients can vary together in a group.");
    GroupDesign group = groupOf(varying.by);
    if (varying.correlated) {
        group.columns = varied;
        groups.push_back(std::move(group));
        return;
    }
    refuseIf(varied.size() > 96, "From 1 to 96 coefficients can vary separately in a group.");
    for (const DesignColumn& column : varied) {
        group.columns = {column};
        groups.push_back(group);
    }
}

GroupDesign Design::groupOf(const ModelTerm& by) {
    GroupDesign group{
        joined(transformed(by, [&](std::size_t position) { return formula.variables[position].name; }), ":"), by};
    Numbers key(by.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        std::ranges::transform(by, key.begin(), [&](std::size_t position) { return valuesOf(index)[position]; });
        group.positions.try_emplace(key);
        refuseIf(group.positions.size() > 50'000, "The limit of a group is 50,000 levels.", ErrorCode::PastLimit);
    }
    std::vector<Numbers> keys = transformed(group.positions, [](const auto& entry) { return entry.first; });
    std::ranges::sort(keys, [&](const Numbers& a, const Numbers& b) {
        const auto differing = std::ranges::mismatch(a, b).in1 - a.begin();
        return differing < std::ssize(a) && comesFirst(by[differing], a[differing], b[differing]);
    });
    for (const Numbers& each : keys) {
        group.positions[each] = static_cast<int>(group.levels.size());
        std::size_t part = 0;
        group.levels.push_back(
            joined(transformed(by, [&](std::size_t position) { return textOf(position, each[part++]); }), ":"));
    }
    if (group.levels.size() == rows.size() && formula.known != KnownPart::Errors && !hasTrials()) {
        appendOnce(
            notices,
            fmt::format("Each level of {} has one row, so its standard deviation is hard to tell from the noise.",
                        inQuotes(group.name)));
    }
    return group;
}

Numbers Design::valuesAt(const Numbers& cells) const {
    Numbers values;
    for (const Variable& each : formula.variables) {
        const auto [shift, scale] = scalings_[values.size()];
        values.push_back((each.value(cells.data()) - shift) / scale);
    }
    return values;
}

Numbers Design::variable(std::size_t position) const {
    Numbers values(rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        values[index] = valuesOf(index)[position];
    }
    return values;
}

double Design::offsetAt(const double* values) const {
    return std::accumulate(formula.offsets.begin(), formula.offsets.end(), 0.0,
                           [&](double sum, std::size_t position) { return sum + values[position]; });
}

std::string Design::faultAt(const Numbers& values) const {
    std::vector<ModelTerm> terms = concatenated(formula.fixed.terms, {formula.offsets});
    for (const VaryingTerms& varying : formula.varying) {
        append(terms, varying.terms.terms);
    }
    for (const ModelTerm& term : terms) {
        for (const std::size_t position : term) {
            const std::string name = inQuotes(formula.variables[position].name);
            if (!std::isfinite(values[position])) {
                return name + " is undefined in some new rows.";
            }
            if (!levels[position].empty() && std::ranges::count(levels[position], values[position]) == 0) {
                return fmt::format("{} has the level {}, which the model never saw.", name,
                                   inQuotes(textOf(position, values[position])));
            }
        }
    }
    return {};
}

std::string Design::textOf(std::size_t variable, double value) const {
    if (formula.variables[variable].isLogical) {
        return value == 0 ? "FALSE" : "TRUE";
    }
    const auto column = formula.variables[variable].column;
    return column ? data->column(*column).textOf(value) : fmt::format("{}", value);
}

}  // namespace credence
