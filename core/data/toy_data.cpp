#include "core/data/toy_data.h"

#include "core/base/formula.h"
#include "core/base/random.h"

namespace credence {
namespace {

double sine(double x) {
    return 0.5 + std::sin(2 * std::numbers::pi * x);
}
double line(double x) {
    return -0.3 + 1.5 * x;
}

double poissonQuantile(double rate, double uniform) {
    int count = 0;
    double term = std::exp(-rate);
    while (uniform > term && term > 0) {
        uniform -= term;
        term *= rate / ++count;
    }
    return count;
}

/// The wait for the eighth event of a Poisson process, which has a gamma distribution. It is found by bisection.
double waitingTimeQuantile(double mean, double uniform) {
    constexpr int events = 8;
    Interval expectedEvents{0, 100};
    while (expectedEvents.span() > 1e-9) {
        const bool isOver = poissonQuantile(expectedEvents.centre(), 1 - uniform) >= events;
        (isOver ? expectedEvents.high : expectedEvents.low) = expectedEvents.centre();
    }
    return mean * expectedEvents.high / events;
}

/// Forrester, Sóbester and Keane (2008). Its minimum is −6.02, at 0.757.
double forrester(double x) {
    return std::pow(6 * x - 2, 2) * std::sin(12 * x - 4);
}

/// Branin (1972). Its three minima are 0.398.
double branin(double a, double b) {
    using std::numbers::pi;
    return std::pow(b - 5.1 * a * a / (4 * pi * pi) + 5 * a / pi - 6, 2) + 10 * (1 - 1 / (8 * pi)) * std::cos(a) + 10;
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
        {.name = "counts",
         .label = "Counts",
         .truth = [](double x) { return std::exp(0.9 + 1.4 * std::sin(2 * std::numbers::pi * x)); },
         .frame = {toyFrame.x, {-1, 18}},
         .observe = poissonQuantile},
        {.name = "dose_response",
         .label = "Dose and response",
         .truth = [](double x) { return 1 / (1 + std::exp(3.5 - 7 * x)); },
         .frame = {toyFrame.x, {-0.1, 1.1}},
         .observe = [](double chance, double uniform) { return uniform < chance ? 1.0 : 0.0; }},
        {.name = "waiting_times",
         .label = "Waiting times",
         .truth = [](double x) { return std::exp(1 + 0.9 * std::sin(2 * std::numbers::pi * x)); },
         .frame = {toyFrame.x, {-1, 14}},
         .observe = waitingTimeQuantile},
        {.name = "forrester", .label = "Forrester's function", .truth = forrester, .frame = {{-0.05, 1.05}, {-15, 20}}},
        {.name = "ridge",
         .label = "Ridge (two inputs)",
         .frame = {{-0.1, 1.1}, {-2, 3}, Interval{-0.1, 1.1}},
         .surface = [](double a, double b) { return sine(a) + b - 0.5; }},
        {.name = "branin",
         .label = "Branin's function (two inputs)",
         .frame = {{-6.5, 11.5}, {-50, 300}, Interval{-1.5, 16.5}},
         .surface = branin},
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
    } else if (set.isTyped()) {
        truth_ = forSetting("formula", [&] { return compileFormula(recipe.formula); });
        domain_ = recipe.domain;
        refuseIf(!domain_.drawable(), "x_from must be less than x_to.");
    }
}

std::vector<Interval> ToyGenerator::domain() const {
    const Frame& frame = set_->frame;
    return frame.second ? std::vector{frame.x.padded(-1.0 / 12), frame.second->padded(-1.0 / 12)}
                        : std::vector{domain_};
}

Frame ToyGenerator::frame() const {
    if (!set_->hasInput) {
        return {.y = {-5, 5}};
    }
    if (!set_->isTyped()) {
        return set_->frame;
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
        data.inputs = set_->surface != nullptr ? std::vector<Column>{{"x₁"}, {"x₂"}} : std::vector<Column>{{"x"}};
    }
    for (std::size_t i = first; i < first + count; ++i) {
        RandomStream stream(seed_, "points", i);
        const double place = set_->place(stream.uniform());
        const double noiseSd = noiseSd_ * set_->noise(place, stream.uniform());
        if (set_->surface != nullptr) {
            const Numbers x{domain()[0].at(place), domain()[1].at(stream.uniform())};
            data.insertRow(data.size(), {x[0], x[1], truthAt(x) + noiseSd * stream.normal()});
            continue;
        }
        const double x = domain_.at(place);
        const double f = truth_(x);
        if (!(std::abs(f) <= largestValue)) {
            throw InputError(fmt::format("The formula is undefined or too large at x = {}.", formatNumber(x)));
        }
        data.insert(data.size(), x,
                    set_->observe != nullptr ? set_->observe(f, stream.uniform()) : f + noiseSd * stream.normal());
    }
    return data;
}

Dataset regenerated(const Dataset& data, const PointSource& before, const PointSource& after, std::size_t count) {
    // A row is the generator's if it equals one of its points; the margin allows for points that the user removed.
    const std::size_t searched = data.size() + 200;
    const Dataset old = before(searched);
    // The rows may come from another build, whose sine or exponential rounds the last bit differently.
    const auto keyOf = [](const Numbers& row) {
        return transformed(row, [](double x) { return static_cast<float>(x); });
    };
    std::multimap<std::vector<float>, std::size_t> unclaimed;
    for (std::size_t i = 0; i < searched; ++i) {
        unclaimed.emplace(keyOf(old.row(i)), i);
    }

    std::vector<std::size_t> kept(std::min(count, data.size()));
    std::iota(kept.begin(), kept.end(), 0);
    Dataset result = data.select(kept);
    const Dataset fresh = after(searched + count - kept.size());
    std::size_t next = 0;
    for (const std::size_t row : kept) {
        const std::vector<float> key = keyOf(data.row(row));
        const auto match = unclaimed.lower_bound(key);
        if (match == unclaimed.end() || match->first != key) {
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
