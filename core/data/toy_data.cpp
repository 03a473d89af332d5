#include "core/data/toy_data.h"

#include "core/base/random.h"
#include "core/data/formula.h"

namespace credence {
namespace {

double sine(double x) {
    return 0.5 + std::sin(2 * std::numbers::pi * x);
}
double line(double x) {
    return -0.3 + 1.5 * x;
}

}  // namespace

const std::vector<ToySet>& toySets() {
    static const std::vector<ToySet> sets{
        {.name = "sine", .label = "Sine", .truth = sine},
        {.name = "line", .label = "Line", .truth = line},
        {.name = "gap",
         .label = "Gap",
         .truth = sine,
         .place = [](double u) { return u < 0.5 ? 0.6 * u : 0.4 + 0.6 * u; }},
        {.name = "step", .label = "Step", .truth = [](double x) { return x < 0.5 ? -0.5 : 1.5; }},
        {.name = "cubic", .label = "Cubic", .truth = [](double x) { return 0.5 + 12 * std::pow(x - 0.5, 3); }},
        {.name = "growing_noise",
         .label = "Growing noise",
         .truth = sine,
         .noise = [](double x, double /*u*/) { return 0.1 + 1.9 * x; }},
        {.name = "outliers",
         .label = "Outliers",
         .truth = sine,
         .noise = [](double /*x*/, double u) { return u < 0.15 ? 5.0 : 0.5; }},
        {.name = "formula", .label = "Your formula"},
        {.name = "gaussian", .label = "Gaussian sample", .hasInput = false},
    };
    return sets;
}

std::optional<ToyGenerator> ToyGenerator::of(const DataRecipe& recipe) {
    const auto set = std::ranges::find(toySets(), recipe.dataset, &ToySet::name);
    if (set == toySets().end()) {
        return std::nullopt;
    }
    return ToyGenerator(*set, recipe);
}

ToyGenerator::ToyGenerator(const ToySet& set, const DataRecipe& recipe)
    : set_(&set), truth_(set.truth), noiseSd_(recipe.noiseSd), seed_(recipe.seed) {
    if (!set.hasInput) {
        truth_ = [mean = recipe.trueMean](double /*x*/) { return mean; };
    } else if (!truth_) {
        truth_ = compileFormula(recipe.formula);
        domain_ = recipe.domain;
        refuseIf(!domain_.drawable(), "x_from must be less than x_to.");
    }
}

Frame ToyGenerator::frame() const {
    if (!set_->hasInput) {
        return {.y = {-5, 5}};
    }
    if (set_->truth != nullptr) {
        return toyFrame;
    }
    Numbers values = evenGrid(domain_.padded(-0.01), 50);
    std::ranges::transform(values, values.begin(), truth_);
    const Interval extent = extentOf(values);
    const bool fitsToyFrame = toyFrame.y.united(extent) == toyFrame.y && extent.span() > 0.2;
    return {.x = {domain_.at(toyFrame.x.low), domain_.at(toyFrame.x.high)},
            .y = fitsToyFrame ? toyFrame.y : extent.widenedIfFlat().padded(0.6).rounded()};
}

Dataset ToyGenerator::generate(std::size_t count, std::size_t first) const {
    Dataset data{.target = {.name = "y"}, .frame = frame()};
    if (set_->hasInput) {
        data.inputs.push_back({.name = "x"});
    }
    for (std::size_t i = first; i < first + count; ++i) {
        RandomStream stream(seed_, "points", i);
        const double place = set_->place(stream.uniform());
        const double noiseSd = noiseSd_ * set_->noise(place, stream.uniform());
        const double x = domain_.at(place);
        const double f = truth_(x);
        if (!(std::abs(f) <= largestValue)) {
            throw InputError(fmt::format("The formula is undefined or too large at x = {}.", formatNumber(x)));
        }
        data.insert(data.size(), x, f + noiseSd * stream.normal());
    }
    return data;
}

Dataset regenerated(const Dataset& data, const PointSource& before, const PointSource& after, std::size_t count) {
    // A row is the generator's if it equals one of its points; the margin allows for points that the user removed.
    const std::size_t searched = data.size() + 200;
    const Dataset old = before(searched);
    std::multimap<Numbers, std::size_t> unclaimed;
    for (std::size_t i = 0; i < searched; ++i) {
        unclaimed.emplace(old.row(i), i);
    }

    std::vector<std::size_t> kept(std::min(count, data.size()));
    std::iota(kept.begin(), kept.end(), 0);
    Dataset result = data.select(kept);
    const Dataset fresh = after(searched + count - kept.size());
    std::size_t next = 0;
    for (const std::size_t row : kept) {
        const auto match = unclaimed.lower_bound(data.row(row));
        if (match == unclaimed.end() || match->first != data.row(row)) {
            continue;
        }
        result.setRow(row, fresh.row(match->second));
        next = std::max(next, match->second + 1);
        unclaimed.erase(match);
    }
    while (result.size() < count) {
        result.insertRow(result.size(), fresh.row(next++));
    }
    result.frame = fresh.frame;
    return result;
}

}  // namespace credence
