#include "core/inference/gp_evidence.h"

#include <atomic>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/inference/gp_starts.h"
#include "core/math/maximise.h"

namespace credence {
namespace {

using Unit = KernelParameter::Unit;

/// Restarts explore at most this many rows; only the winner climbs on all of them.
constexpr Index exploredRows = 600;

/// One free value as the optimiser sees it: stretch · ln(value / unit), or (value − unit) / stretch for a position.
struct Coordinate {
    std::size_t index;  // among the kernel's values and the noise
    Unit kind;
    double unit;
    double stretch = 1;
    Interval bounds;    // in units; for a position, in stretches
    Interval restarts;  // likewise

    double from(double value) const {
        return !isPositive(kind) ? (value - unit) / stretch : stretch * std::log(value / unit);
    }
    double to(double z) const { return !isPositive(kind) ? unit + stretch * z : unit * std::exp(z / stretch); }
    double slope(double z) const { return !isPositive(kind) ? stretch : to(z) / stretch; }
    Interval inZ(Interval range) const {
        return !isPositive(kind) ? range : Interval{from(unit * range.low), from(unit * range.high)};
    }
};

std::vector<double> valuesOf(const GpPrior& prior) {
    std::vector<double> values = prior.kernel.values();
    values.push_back(prior.noiseSd);
    return values;
}

class SearchSpace {
public:
    SearchSpace(const GpPrior& start, const GpPrior& suggested, const GpScales& scales, const std::vector<bool>& free)
        : start_(start) {
        const std::vector<KernelSlot> slots = kernelSlots(start.kernel.expression());
        const std::vector<double> units = scales.units(start.kernel.expression());
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (free[i]) {
                coordinates_.push_back(coordinate(i, slots[i].parameter.unit, units[i], suggested, scales));
            }
        }
        if (free.back()) {
            coordinates_.push_back({slots.size(),
                                    Unit::Amplitude,
                                    scales.spread,
                                    1,
                                    {1e-5, 10 * scales.signal / scales.spread},
                                    {0.03, 0.7}});
        }
    }

    Vector point(const GpPrior& prior) const {
        const std::vector<double> values = valuesOf(prior);
        return each([&](const Coordinate& c) { return c.inZ(c.bounds).clamp(c.from(values[c.index])); });
    }

    GpPrior prior(const Vector& point) const {
        std::vector<double> values = valuesOf(start_);
        for (Index i = 0; i < point.size(); ++i) {
            values[coordinates_[i].index] = coordinates_[i].to(point[i]);
        }
        const double noiseSd = values.back();
        values.pop_back();
        return {.kernel = Kernel(start_.kernel.expression(), values), .noiseSd = noiseSd, .mean = start_.mean};
    }

    Box box() const {
        return {.lower = each([](const Coordinate& c) { return c.inZ(c.bounds).low; }),
                .upper = each([](const Coordinate& c) { return c.inZ(c.bounds).high; })};
    }

    /// A Latin hypercube, so that short and long length-scales are both tried.
    Vector restart(std::size_t member, std::size_t count, std::uint64_t seed) const {
        return each([&](const Coordinate& c) {
            const auto stratum =
                static_cast<double>(RandomStream(seed, "restarts", c.index).permutation(count)[member]);
            return c.inZ(c.restarts).at((stratum + 0.5) / static_cast<double>(count));
        });
    }

    LogDensity evidence(const GpProblem& problem) const {
        return [this, &problem](const Vector& point, Vector& gradient) {
            Vector natural;
            const double value = problem.evidence(prior(point), natural);
            gradient.resize(point.size());
            for (Index i = 0; i < point.size(); ++i) {
                gradient[i] = natural[static_cast<Index>(coordinates_[i].index)] * coordinates_[i].slope(point[i]);
            }
            return value;
        };
    }

private:
    static Coordinate coordinate(std::size_t index, Unit kind, double unit, const GpPrior& suggested,
                                 const GpScales& scales) {
        switch (kind) {
            case Unit::Length:
                return {index, kind, unit, 1, {1e-4, 1e3}, {0.01, 2}};
            case Unit::Ratio:
                return {index, kind, unit, 1, {1e-2, 1e3}, {0.4, 2.5}};
            case Unit::Position:
                return {index, kind, unit, scales.x.span(), {-100, 100}, {-0.5, 0.5}};
            case Unit::ChangePoint:
                return {index, kind, unit, scales.x.span(), {-0.6, 0.6}, {-0.4, 0.4}};
            case Unit::ChangeWidth:
                return {index, kind, unit, 1, {1e-2, 1e2}, {1, 5}};
            case Unit::Typed: {
                const double value = suggested.kernel.values()[index];
                const double step = suggested.kernel.typedMeanSteps(scales.x, scales.spread)[static_cast<Index>(index)];
                return {index, kind, value, step > 0 ? step : std::max(std::abs(value), 0.1), {-1e9, 1e9}, {-0.5, 0.5}};
            }
            case Unit::Period: {
                // The evidence is sharper in the period by the number of cycles, so steps shrink to match.
                const double period = suggested.kernel.values()[index];
                return {
                    index, kind, unit, std::max(1.0, 3 * unit / period), {1e-4, 1e2}, {period / unit, period / unit}};
            }
            case Unit::Amplitude:
                break;
        }
        return {index, kind, unit, 1, {1e-5, 1e3}, {0.2, 2}};
    }

    template <typename Function>
    Vector each(Function function) const {
        Vector result(coordinates_.size());
        std::ranges::transform(coordinates_, result.begin(), function);
        return result;
    }

    GpPrior start_;
    std::vector<Coordinate> coordinates_;
};

/// Best first; of ascents that reach the same height, the earliest stays, so the user's own start has the credit.
std::vector<Ascent> distinctOptima(const std::vector<Ascent>& ascents) {
    std::vector<Ascent> distinct;
    for (const Ascent& ascent : ascents) {
        const auto twin = std::ranges::find_if(
            distinct, [&](const Ascent& other) { return std::abs(other.value - ascent.value) < 0.02; });
        if (twin == distinct.end()) {
            distinct.push_back(ascent);
        } else if (ascent.value > twin->value + 1e-4) {
            *twin = ascent;
        }
    }
    std::ranges::stable_sort(distinct, std::greater<>(), &Ascent::value);
    return distinct;
}

/// All the rows, unless there are too many to solve densely for each step of a climb.
GpProblem climbable(const GpProblem& rows, const GpPrior& start) {
    constexpr Index mostDenseRows = 3000;
    if (rows.y.size() <= exploredRows || rows.inducing.rows() > 0) {
        return rows;
    }
    return rows.stateSize(start) ? rows.sorted() : rows.representative(mostDenseRows);
}

}  // namespace

std::vector<GpClimb> maximiseEvidence(const GpProblem& rows, const GpPrior& start, const std::vector<bool>& free,
                                      std::uint64_t seed, const std::function<void(double)>& progress) {
    const GpProblem problem = climbable(rows, start);
    const bool isFiltered = problem.stateSize(start).has_value();
    GpProblem sample = problem.sampled(exploredRows);
    sample.fewRows = isFiltered ? exploredRows / 2 : sample.fewRows;
    const GpPrior suggested = suggestedPrior(start, problem);
    const SearchSpace space(start, suggested, GpScales(problem, start), free);
    const bool small = sample.y.size() <= 250;
    const std::size_t restarts = small ? 10 : 2;
    const int exploring = small ? 150 : 45;
    const int finishing = problem.y.size() <= 2000 || isFiltered ? 400 : 60;

    const std::vector<std::size_t> lengths = freeLengths(start.kernel.expression(), free);

    std::atomic<int> evaluations{0};
    const auto budget = static_cast<double>(restarts + 2 + 3 * lengths.size()) * exploring;
    const auto counted = [&](const LogDensity& objective, Interval share, double expected) -> LogDensity {
        return [&, objective, share, expected](const Vector& point, Vector& gradient) {
            progress(share.at(std::min(1.0, evaluations++ / expected)));
            return objective(point, gradient);
        };
    };

    const LogDensity explored = counted(space.evidence(sample), {0, 0.7}, budget);
    std::vector<Ascent> ascents;
    const auto climbFrom = [&](const std::vector<Vector>& points) {
        std::vector<Ascent> more(points.size());
        parallelFor(std::ssize(more),
                    [&](Index i) { more[i] = maximise(explored, points[i], space.box(), exploring); });
        ascents = distinctOptima(concatenated(std::move(ascents), std::move(more)));
    };
    const auto leader = [&] { return space.prior(ascents.front().best()); };
    const auto pointOf = [&](const GpPrior& prior) { return space.point(prior); };
    const auto ladder = [&](const GpProblem& on, std::size_t slot) {
        const auto flat = [](const GpPrior& /*prior*/) { return 0.0; };
        return transformed(isFiltered ? roughPeaksAlongLength(on, leader(), slot, free, 2, flat)
                                      : peaksAlongLength(on, leader(), slot, free, 2),
                           pointOf);
    };

    std::vector<Vector> starts{space.point(start), space.point(suggested)};
    for (std::size_t i = 0; i < restarts; ++i) {
        starts.push_back(space.restart(i, restarts, seed));
    }
    climbFrom(starts);
    // A cycle can pass for noise under a long length-scale or be followed by a short one, with a deep valley between.
    for (const std::size_t slot : lengths) {
        climbFrom(ladder(sample, slot));
    }
    climbFrom(transformed(withRolesExchanged(leader(), free), pointOf));

    evaluations = 0;
    const LogDensity whole = counted(space.evidence(problem), {0.7, 1}, std::min(finishing, 120));
    if (sample.y.size() < problem.y.size()) {
        // A sample may mislead, so its best optima compete on all the rows with the start and with finer detail.
        std::vector<Vector> rivals = lengths.empty()
                                         ? std::vector<Vector>{}
                                         : ladder(isFiltered ? problem : problem.middle(exploredRows), lengths.front());
        rivals.push_back(space.point(start));
        for (std::size_t i = 1; i < std::min<std::size_t>(ascents.size(), 3); ++i) {
            rivals.push_back(ascents[i].best());
        }
        const auto height = [&](const Vector& point) { return maximise(whole, point, space.box(), 1).value; };
        double top = height(ascents.front().best());
        for (const Vector& rival : rivals) {
            if (const double value = height(rival); value > top) {
                top = value;
                ascents.front().path = {rival};
            }
        }
    }
    Ascent& best = ascents.front();
    const Ascent finish = maximise(whole, best.best(), space.box(), finishing, isFiltered ? 1e-3 : 0);
    best.path.insert(best.path.end(), finish.path.begin() + 1, finish.path.end());
    best.value = finish.value;
    best.converged = finish.converged;

    std::vector<GpClimb> climbs;
    for (const Ascent& ascent : ascents) {
        if (!climbs.empty() && !ascent.converged) {
            continue;
        }
        GpClimb& climb = climbs.emplace_back(GpClimb{.logEvidence = ascent.value, .converged = ascent.converged});
        for (const Vector& point : ascent.path) {
            climb.path.push_back(space.prior(point));
        }
    }
    return climbs;
}

}  // namespace credence
