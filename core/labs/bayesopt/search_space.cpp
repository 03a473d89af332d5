#include "search_space.h"

#include "bayesopt_lab.h"
#include "core/base/calendar.h"
#include "core/base/option_names.h"

namespace credence::labs::bayesopt {
namespace {

/// An even grid for one or two inputs, and for more a cloud that is always the same.
Inputs spreadOver(const std::vector<Interval>& domain, int count) {
    if (domain.size() == 1) {
        return toVector(evenGrid(domain.front(), std::min(count, 201)));
    }
    if (domain.size() == 2) {
        return gridOver(domain[0], domain[1], static_cast<int>(std::sqrt(count)));
    }
    Inputs places(count, domain.size());
    RandomStream stream(0, "candidates");
    for (Index input = 0; input < places.cols(); ++input) {
        for (double& value : places.col(input)) {
            value = domain[input].clamp(domain[input].padded(0.05).at(stream.uniform()));
        }
    }
    return places;
}

/// On a grid, and then ever closer around the best.
Numbers highestPlace(const std::vector<Interval>& domain, const std::function<Vector(const Inputs&)>& height) {
    const bool many = domain.size() > 2;
    std::vector<Interval> box = domain;
    Numbers best = transformed(domain, &Interval::centre);
    double top = -HUGE_VAL;
    for (int round = 0; round < (many ? 12 : 4); ++round) {
        const Inputs places = spreadOver(box, round == 0 ? (many ? 3000 : 961) : (many ? 200 : 25));
        Index row = 0;
        if (const double value = height(places).maxCoeff(&row); value > top) {
            top = value;
            best = toNumbers(places.row(row));
        }
        for (std::size_t input = 0; input < box.size(); ++input) {
            const double shareForFew = round == 0 ? 0.035 : 0.2;
            const double reach = box[input].span() * (many ? 0.3 : shareForFew);
            box[input] = {domain[input].clamp(best[input] - reach), domain[input].clamp(best[input] + reach)};
        }
    }
    return best;
}

class DecodedModel final : public Predictive {
public:
    DecodedModel(SearchSpace space, std::shared_ptr<const Predictive> model)
        : space_(std::move(space)), model_(std::move(model)) {}

    Vector mean(const Inputs& at) const override { return model_->mean(space_.encoded(at)); }
    Marginals marginals(const Inputs& at) const override { return model_->marginals(space_.encoded(at)); }
    Matrix draws(const Inputs& at, const DrawSource& source) const override {
        return model_->draws(space_.encoded(at), source);
    }

private:
    SearchSpace space_;
    std::shared_ptr<const Predictive> model_;
};

bool isPlainNumbers(const Column& input) {
    return !input.isText() && !input.dated && !input.values.empty();
}

Numbers positiveValues(const Column& input) {
    return filtered(distinctValues(input.values), [](double value) { return value > 0; });
}

/// Whether the values were more probably drawn evenly in their logarithms than evenly in themselves.
bool looksLogarithmic(const Column& input) {
    constexpr double leastLogLikelihoodRatio = 1;
    const Numbers values = positiveValues(input);
    const double lowest = extentOf(input.values).low;
    // Beside a 0, steps such as 1, 2, 5, 10, 20 are still most likely amounts on a plain scale.
    const double leastRatio = lowest == 0 ? 100 : 10;
    if (lowest < 0 || values.size() < 3 || values.back() < leastRatio * values.front()) {
        return false;
    }
    // The two densities are 1 / (x ln(high / low)) and 1 / (high − low).
    const double logarithmicMean = (values.back() - values.front()) / std::log(values.back() / values.front());
    const Numbers logRatios = transformed(values, [&](double value) { return std::log(logarithmicMean / value); });
    return std::accumulate(logRatios.begin(), logRatios.end(), 0.0) > leastLogLikelihoodRatio;
}

bool holdsWholeNumbers(const Column& input) {
    return std::ranges::all_of(input.values, [](double value) { return value == std::floor(value); });
}

/// By name, or by position where the name could not stand in a list.
std::string inputsThat(const Scene& scene, bool (*holds)(const Column&)) {
    std::vector<std::string> names;
    for (std::size_t i = 0; scene.data && scene[param::dataset] == customData && i < scene.data->inputs.size(); ++i) {
        if (const Column& input = scene.data->inputs[i]; isPlainNumbers(input) && holds(input)) {
            names.push_back(splitList(input.name) == std::vector{input.name} ? input.name : std::to_string(i + 1));
        }
    }
    return joined(names, ",");
}

std::optional<std::size_t> inputNamed(const Dataset& data, const std::string& name) {
    const std::vector<std::string> names = namesOf(data.inputs);
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        found = std::ranges::find(names, asciiLower(name), asciiLower);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (found == names.end() ? name == std::to_string(i + 1) : found - names.begin() == static_cast<Index>(i)) {
            return i;
        }
    }
    return std::nullopt;
}

bool isListed(const Scene& scene, const Param<std::string>& list, std::size_t input) {
    return isPlainNumbers(scene.data->inputs[input]) &&
           std::ranges::any_of(splitList(scene[list]),
                               [&](const std::string& name) { return inputNamed(*scene.data, name) == input; });
}

SearchInput inputOfTable(const Scene& scene, std::size_t index) {
    const Column& column = scene.data->inputs[index];
    SearchInput input{
        .name = column.name,
        .range = column.isText() ? Interval{0, static_cast<double>(column.labels.size() - 1)} : extentOf(column.values),
        .categories = column.labels,
        .whole = column.isText() || isListed(scene, own::wholeInputs, index),
        .dated = column.dated};
    input.logarithmic = isListed(scene, own::logInputs, index) && input.range.low >= 0 && input.range.high > 0;
    if (input.logarithmic && input.range.low == 0) {
        input.zeroAt = positiveValues(column).front() / 10;
    }
    return input;
}

}  // namespace

double SearchInput::coordinateOf(double value) const {
    return logarithmic ? std::log10(std::max(plotted(value), 1 / largestValue)) : value;
}

double SearchInput::valueAt(double coordinate) const {
    if (logarithmic && coordinate <= coordinates().low) {
        return range.low;
    }
    // Rounding takes off the error of the logarithm, so that the end of the range comes back as it was.
    const double value = range.clamp(logarithmic ? roundToDigits(std::pow(10.0, coordinate), 12) : coordinate);
    if (!whole || std::ceil(range.low) > range.high) {
        return value;
    }
    return std::clamp(std::round(value), std::ceil(range.low), std::floor(range.high)) + 0.0;
}

Numbers SearchInput::grid(int count) const {
    const int size = isCategorical() ? std::max(2, static_cast<int>(categories.size())) : count;
    return distinctValues(
        transformed(evenGrid(coordinates(), size), [&](double coordinate) { return valueAt(coordinate); }));
}

std::string SearchInput::textOf(double value) const {
    if (isCategorical()) {
        return categories.at(static_cast<std::size_t>(value));
    }
    if (whole) {
        return formatToResolution(value, 1);
    }
    if (logarithmic) {
        return formatNumber(value);
    }
    return (dated ? formatDate : formatToResolution)(value, range.widenedIfFlat().span() / 500);
}

SearchSpace::SearchSpace(const Scene& scene) {
    const auto hidden = generatorOf(scene);
    for (std::size_t i = 0; i < scene.data->inputs.size(); ++i) {
        inputs.push_back(hidden ? SearchInput{.name = scene.data->inputs[i].name, .range = hidden->domain().at(i)}
                                : inputOfTable(scene, i));
    }
}

bool SearchSpace::isEncoded() const {
    return std::ranges::any_of(inputs,
                               [](const SearchInput& input) { return input.logarithmic || input.isCategorical(); });
}

Inputs SearchSpace::encoded(const Inputs& places) const {
    std::vector<Vector> columns;
    for (Index i = 0; i < places.cols(); ++i) {
        const SearchInput& input = inputs[i];
        for (std::size_t category = 0; category < input.categories.size(); ++category) {
            columns.emplace_back((places.col(i).array().round() == static_cast<double>(category)).cast<double>());
        }
        if (!input.isCategorical()) {
            columns.emplace_back(places.col(i).unaryExpr([&](double value) { return input.coordinateOf(value); }));
        }
    }
    Inputs result(places.rows(), columns.size());
    for (Index i = 0; i < result.cols(); ++i) {
        result.col(i) = columns[i];
    }
    return result;
}

Scene SearchSpace::encoded(Scene scene) const {
    if (!isEncoded()) {
        return scene;
    }
    const Inputs columns = encoded(inputsOf(*scene.data));
    const Numbers given = scene[param::gp::inputScales];
    Dataset data = *scene.data;
    data.inputs.clear();
    Numbers scales;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        for (std::size_t part = 0; part < std::max<std::size_t>(1, inputs[i].categories.size()); ++part) {
            data.inputs.push_back({inputs[i].name, toNumbers(columns.col(std::ssize(data.inputs)))});
            // Two categories are then √2 apart, like two typical values of a standardised number.
            const double usual = inputs[i].isCategorical() ? 1 : standardScaling(data.inputs.back().values).scale;
            scales.push_back(given.size() == inputs.size() ? given[i] : usual);
        }
    }
    data.frame.x = inputs.front().coordinates().widenedIfFlat().padded(0.1);
    scene.data = std::make_shared<Dataset>(std::move(data));
    scene.set(param::gp::inputScales(scales));
    return scene;
}

std::shared_ptr<const Predictive> SearchSpace::decoded(std::shared_ptr<const Predictive> model) const {
    return isEncoded() ? std::make_shared<DecodedModel>(*this, std::move(model)) : std::move(model);
}

Inputs SearchSpace::settingsAt(Inputs coordinates) const {
    for (Index i = 0; i < coordinates.cols(); ++i) {
        for (double& value : coordinates.col(i)) {
            value = inputs[i].valueAt(value);
        }
    }
    return coordinates;
}

Inputs SearchSpace::spread(int count) const {
    return settingsAt(spreadOver(coordinateBox(), count));
}

Numbers SearchSpace::highest(const std::function<Vector(const Inputs&)>& height, const Numbers& promising) const {
    const auto bestWithin = [&](const std::vector<Interval>& box) {
        return settingsAt(
            toVector(highestPlace(box, [&](const Inputs& at) { return height(settingsAt(at)); })).transpose());
    };
    std::vector<Interval> box = coordinateBox();
    Inputs best = bestWithin(box);
    if (!promising.empty()) {
        constexpr double nearShare = 0.1;
        for (std::size_t i = 0; i < box.size(); ++i) {
            const Interval near = around(inputs[i].coordinateOf(promising[i]), nearShare * box[i].span());
            box[i] = {box[i].clamp(near.low), box[i].clamp(near.high)};
        }
        const Inputs nearBest = bestWithin(box);
        best = height(nearBest)[0] > height(best)[0] ? nearBest : best;
    }
    // A small step cannot reach another category or whole number, so each input is then also tried across its range.
    constexpr int sweeps = 2;
    for (int sweep = 0; sweep < sweeps && std::ranges::any_of(inputs, &SearchInput::whole); ++sweep) {
        for (Index i = 0; i < best.cols(); ++i) {
            const Numbers values = concatenated({best(0, i)}, inputs[i].grid(101));
            Inputs places = best.replicate(std::ssize(values), 1);
            places.col(i) = toVector(values);
            Index row = 0;
            height(places).maxCoeff(&row);
            best(0, i) = values[row];
        }
    }
    return toNumbers(best.row(0));
}

std::string evidentLogInputs(const Scene& scene) {
    return inputsThat(scene, looksLogarithmic);
}

std::string evidentWholeInputs(const Scene& scene) {
    return inputsThat(scene, holdsWholeNumbers);
}

void checkSearchSpace(const Scene& scene) {
    const Dataset& data = *scene.data;
    for (const Param<std::string>* list : {&own::logInputs, &own::wholeInputs}) {
        for (const std::string& name : splitList(scene[*list])) {
            const auto index = inputNamed(data, name);
            if (!index) {
                throw InputError(fmt::format("In {}: {}", list->name, unknownName("input", name, namesOf(data.inputs))),
                                 ErrorCode::UnknownName);
            }
            const Column& input = data.inputs[*index];
            if (input.isText() || input.dated) {
                throw InputError(
                    fmt::format("In {}: column {} does not hold plain numbers.", list->name, inQuotes(input.name)));
            }
            if (list == &own::logInputs && extentOf(input.values).low < 0) {
                throw InputError(
                    fmt::format("Column {} has a negative value, which has no logarithm. Take it out of {}.",
                                inQuotes(input.name), list->name));
            }
        }
    }
    constexpr std::size_t mostCategories = 100;
    const auto counts = transformed(data.inputs, [](const Column& input) { return input.labels.size(); });
    refuseIf(std::accumulate(counts.begin(), counts.end(), std::size_t{0}) > mostCategories,
             worded("The limit of this lab is 100 categories in all its inputs. Choose fewer inputs with [--x]."),
             ErrorCode::PastLimit);
}

}  // namespace credence::labs::bayesopt
