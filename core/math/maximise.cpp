#include "core/math/maximise.h"

#include "core/base/cancellation.h"

namespace credence {
namespace {

/// L-BFGS (Nocedal and Wright, algorithm 7.4) on the coordinates that no bound holds, with a line search along the
/// path's projection onto the box. docs/architecture.md says why it is not a library's.
class BoundedLbfgs {
public:
    BoundedLbfgs(const LogDensity& objective, const Box& box, int budget, double tolerance)
        : objective_(objective), box_(box), budget_(budget), tolerance_(tolerance) {}

    Ascent from(const Vector& start) {
        here_ = evaluated(start);
        Ascent ascent{.path = {here_.point}, .value = here_.value};
        int smallGains = 0;
        for (int stalls = 0; stalls < 2 && budget_ > 0 && std::isfinite(here_.value) && !isLevel(1e-9);) {
            const Place next = searched(direction());
            const double gain = next.value - here_.value;
            if (gain > 0) {
                remember(next);
                here_ = next;
                ascent.path.push_back(here_.point);
                ascent.value = here_.value;
            }
            smallGains = gain < tolerance_ ? smallGains + 1 : 0;
            if (smallGains == 2 && budget_ > 0) {
                ascent.converged = true;
                return ascent;
            }
            // A stall may be the memory's fault, so the plain gradient gets a try before the end.
            if (gain > 1e-10 * (1 + std::abs(here_.value))) {
                stalls = 0;
            } else {
                stalls += isLevel(1e-4) ? 2 : 1;
                memory_.clear();
            }
        }
        // At the top, rounding hides any further gain before the slope is quite gone.
        ascent.converged = std::isfinite(here_.value) && isLevel(budget_ > 0 ? 0.03 : 1e-3);
        return ascent;
    }

private:
    struct Place {
        Vector point;
        Vector gradient;
        double value = -HUGE_VAL;
    };

    /// A move, and the fall of the gradient over it.
    struct Pair {
        Vector move;
        Vector fall;
    };

    static constexpr std::size_t mostPairs = 12;

    Vector inBox(const Vector& point) const { return point.cwiseMax(box_.lower).cwiseMin(box_.upper); }

    /// Where the objective fails, it counts as lower than anything.
    Place evaluated(const Vector& point) {
        throwIfCancelled();
        --budget_;
        Place place{inBox(point), Vector::Zero(point.size())};
        try {
            const double value = place.point.allFinite() ? objective_(place.point, place.gradient) : NAN;
            place.value = std::isfinite(value) && place.gradient.allFinite() ? value : -HUGE_VAL;
        } catch (const NumericalError&) {
            place.value = -HUGE_VAL;
        }
        return place;
    }

    bool isLevel(double tolerance) const {
        return (inBox(here_.point + here_.gradient) - here_.point).lpNorm<Eigen::Infinity>() <
               tolerance * (1 + std::sqrt(std::abs(here_.value)));
    }

    Vector direction() const {
        const auto held = (here_.point.array() <= box_.lower.array() && here_.gradient.array() < 0) ||
                          (here_.point.array() >= box_.upper.array() && here_.gradient.array() > 0);
        const Vector free = (!held).cast<double>();
        std::vector<Pair> pairs;
        for (const Pair& pair : memory_) {
            if (Pair part{pair.move.cwiseProduct(free), pair.fall.cwiseProduct(free)};
                part.move.dot(part.fall) > 1e-10 * part.move.norm() * part.fall.norm()) {
                pairs.push_back(std::move(part));
            }
        }
        Vector way = here_.gradient.cwiseProduct(free);
        if (pairs.empty()) {
            return way / std::max(1.0, way.stableNorm());
        }
        Numbers weights(pairs.size());
        for (std::size_t i = pairs.size(); i-- > 0;) {
            weights[i] = pairs[i].move.dot(way) / pairs[i].move.dot(pairs[i].fall);
            way -= weights[i] * pairs[i].fall;
        }
        way *= pairs.back().move.dot(pairs.back().fall) / pairs.back().fall.squaredNorm();
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            way += (weights[i] - pairs[i].fall.dot(way) / pairs[i].move.dot(pairs[i].fall)) * pairs[i].move;
        }
        return way;
    }

    /// The best place on the way to Wolfe's conditions: a fair gain, and a slope that has eased.
    Place searched(const Vector& way) {
        Place best = here_;
        bool gained = false;
        double tooLong = HUGE_VAL;
        double length = 1;
        for (int trial = 0; trial < 30 && budget_ > 0; ++trial) {
            const Place place = evaluated(here_.point + length * way);
            const Vector move = place.point - here_.point;
            const double promise = here_.gradient.dot(move);
            const double gain = place.value - here_.value;
            const bool better = place.value > best.value;
            if (better) {
                best = place;
            }
            if (better && gain >= 1e-4 * promise) {
                if (place.gradient.dot(move) <= 0.9 * promise) {
                    break;
                }
                gained = true;
                length = std::min(4 * length, (length + tooLong) / 2);
            } else if (gained || std::abs(promise) < std::max(1e-14 * std::abs(here_.value), 0.1 * tolerance_)) {
                break;
            } else {
                tooLong = length;
                // The top of the parabola that fits what is known.
                length *= promise > 0 ? std::clamp(promise / (2 * (promise - gain)), 0.1, 0.5) : 0.25;
            }
        }
        return best;
    }

    void remember(const Place& next) {
        memory_.push_back({next.point - here_.point, here_.gradient - next.gradient});
        if (memory_.size() > mostPairs) {
            memory_.pop_front();
        }
    }

    const LogDensity& objective_;
    const Box& box_;
    int budget_;
    double tolerance_;
    Place here_;
    std::deque<Pair> memory_;
};

}  // namespace

Ascent maximise(const LogDensity& objective, const Vector& start, const Box& box, int maxEvaluations,
                double tolerance) {
    return BoundedLbfgs(objective, box, maxEvaluations, tolerance).from(start);
}

}  // namespace credence
