#include "core/models/state_space/kalman.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/math/distributions.h"
#include "core/math/scores.h"
#include "core/models/state_space/dynamics.h"

namespace credence {
namespace {

/// Sums the evidence over the rows, with one logarithm for many of them.
class EvidenceSum {
public:
    void add(double innovation, double precision) {
        squares_ += innovation * innovation * precision;
        least_ = std::min(least_, precision);
        product_ *= precision;
        if (product_ < 1e-100 || product_ > 1e100) {
            logarithms_ += std::log(std::exchange(product_, 1));
        }
    }

    GpEvidence over(Index rows) const {
        const GpEvidence evidence{.fit = -0.5 * squares_,
                                  .complexity = 0.5 * (logarithms_ + std::log(product_)),
                                  .constant = -0.5 * logTwoPi * static_cast<double>(rows)};
        if (!(least_ > 0) || !std::isfinite(evidence.total())) {
            throw NumericalError(
                "The covariance overflows or is singular: bring the noise nearer to the data's scale.");
        }
        return evidence;
    }

private:
    double squares_ = 0;
    double product_ = 1;
    double logarithms_ = 0;
    double least_ = HUGE_VAL;
};

/// The state's mean m and covariance P at `x`, given the rows so far.
template <typename Dynamics>
struct Filtered {
    double x;
    typename Dynamics::State mean;
    typename Dynamics::Square covariance;
};

/// What the later rows say: the slope r and the curvature N of their log-likelihood, by the filtered mean. The
/// posterior mean of the state is m + P r, and its covariance is P − P N P.
template <typename Dynamics>
struct Later {
    typename Dynamics::State slope;
    typename Dynamics::Square curvature;
};

/// What the filter knew at a row, or at a place to predict, before it took that row in.
template <typename Dynamics>
struct Node {
    explicit Node(Index size) : loading(Dynamics::State::Zero(size)), cross(loading) {}

    typename Dynamics::State loading;  ///< h
    typename Dynamics::State cross;    ///< P h, the covariance of the state with f.
    double from = 0;                   ///< The x of the node before.
    double x = 0;
    double innovation = 0;  ///< y − hᵀm; for a place, y counts as 0.
    double precision = 0;   ///< The reciprocal of the innovation's variance; 0 for a place.
    Index place = -1;       ///< Negative for a row.
};

template <typename Dynamics>
class Filter {
public:
    Filter(const Dynamics& of, Filtered<Dynamics> start) : dynamics(of), state(std::move(start)) {}

    static Filtered<Dynamics> priorAt(const Dynamics& dynamics, double x) {
        return {x, Dynamics::State::Zero(dynamics.size()), dynamics.stationary()};
    }

    /// Moves the state to x, and predicts f there.
    [[gnu::always_inline]] void predict(double x, Node<Dynamics>& node, std::optional<std::size_t> summand = {}) {
        node.from = std::exchange(state.x, x);
        node.x = x;
        dynamics.setStep(node.from, x);
        dynamics.advance(state.mean, state.covariance);
        dynamics.writeLoading(x, node.loading);
        if (summand) {
            dynamics.keepSummand(*summand, node.loading);
        }
        Dynamics::multiply(state.covariance, node.loading, node.cross);
        node.innovation = -Dynamics::dot(node.loading, state.mean);
        node.precision = 0;
    }

    /// Predicts the row, and conditions on it.
    [[gnu::always_inline]] void take(const Series& series, Index row, Node<Dynamics>& node) {
        predict(series.x[row], node);
        node.place = -1;
        node.innovation += series.y[row] - series.mean;
        node.precision = 1 / (Dynamics::dot(node.loading, node.cross) + series.noiseOf(row));
        state.mean += (node.innovation * node.precision) * node.cross;
        Dynamics::subtractOuter(state.covariance, node.cross, node.cross, node.precision);
    }

    Dynamics dynamics;
    Filtered<Dynamics> state;
};

/// Filters all the rows, and shows `keep` the state before each run of `stride` rows.
template <typename Dynamics, typename Keep>
GpEvidence filterAll(const Dynamics& dynamics, const Series& series, Index stride, const Keep& keep) {
    Filter<Dynamics> filter(dynamics, Filter<Dynamics>::priorAt(dynamics, series.x.front()));
    Node<Dynamics> node(dynamics.size());
    EvidenceSum sum;
    for (Index first = 0; first < series.size(); first += stride) {
        throwIfCancelled();
        keep(filter.state);
        const Index end = std::min(first + stride, series.size());
        for (Index row = first; row < end; ++row) {
            filter.take(series, row, node);
            sum.add(node.innovation, node.precision);
        }
    }
    return sum.over(series.size());
}

template <typename Dynamics>
class Smoother final : public KalmanSmoother {
public:
    Smoother(Dynamics dynamics, const Series& series)
        : dynamics_(std::move(dynamics)), series_(series), segmentRows_(segmentRowsFor(series.size(), size())) {
        starts_.reserve(series.size() / segmentRows_ + 1);
        evidence = filterAll(dynamics_, series, segmentRows_,
                             [&](const Filtered<Dynamics>& state) { starts_.push_back(state); });
        weights.resize(series.size());
        precisions.resize(series.size());
        Later<Dynamics> later{State::Zero(size()), Square::Zero(size(), size())};
        ends_.assign(starts_.size(), later);
        Filter<Dynamics> filter(dynamics_, starts_.front());
        Nodes nodes;
        for (Index segment = std::ssize(starts_); segment-- > 0;) {
            ends_[segment] = later;
            Index row = endOf(segment);
            smooth(
                filter.dynamics, refilter(filter, segment, {}, {}, nodes), later,
                [&](double weight, double precision) {
                    weights[--row] = weight;
                    precisions[row] = precision;
                },
                [](const Node<Dynamics>& /*place*/) {});
        }
    }

    Marginals marginals(const Vector& at, std::optional<std::size_t> summand) const override {
        Marginals result{Vector(at.size()), Vector(at.size())};
        visit(Places(at), summand, [&](Index place, const Node<Dynamics>& node, const Later<Dynamics>& later) {
            result.mean[place] = node.cross.dot(later.slope) - node.innovation;
            result.variance[place] = std::max(0.0, node.cross.dot(unexplained(node, later, summand)));
        });
        return result;
    }

    /// For places p ≤ q, the covariance is (h − N P h)ᵀ at q, times the filter's transitions from p to q, times P h at
    /// p.
    Matrix covariance(const Vector& at) const override {
        const Places places(at);
        Matrix result(at.size(), at.size());
        if (at.size() == 0) {
            return result;
        }
        Matrix ends(size(), at.size());
        visit(places, {}, [&](Index place, const Node<Dynamics>& node, const Later<Dynamics>& later) {
            ends.col(place) = unexplained(node, later, {});
        });
        Matrix carried(size(), at.size());                  // a column for each place so far, in ascending order
        Square passage = Square::Identity(size(), size());  // the transpose of the transitions since the last place
        State pulled = State::Zero(size());
        Filter<Dynamics> filter(dynamics_, starts_.front());
        Nodes nodes;
        for (Index segment = segmentOf(places.x.front()); segment <= segmentOf(places.x.back()); ++segment) {
            for (const Node<Dynamics>& node : refilter(filter, segment, places, {}, nodes)) {
                filter.dynamics.setStep(node.from, node.x);
                filter.dynamics.advanceRows(passage);
                if (node.place < 0) {
                    Dynamics::multiply(passage, node.loading, pulled);
                    Dynamics::subtractOuter(passage, pulled, node.cross, node.precision);
                    continue;
                }
                const Index rank = node.place;
                carried.leftCols(rank) = transposeProduct(passage, carried.leftCols(rank));
                carried.col(rank) = node.cross;
                passage.setIdentity();
                const auto own = static_cast<Index>(places.order[rank]);
                const Vector entries = transposeProduct(carried.leftCols(rank + 1), ends.col(own));
                for (Index earlier = 0; earlier <= rank; ++earlier) {
                    const auto other = static_cast<Index>(places.order[earlier]);
                    result(own, other) = result(other, own) = entries[earlier];
                }
            }
        }
        return result;
    }

private:
    using State = typename Dynamics::State;
    using Square = typename Dynamics::Square;
    using Nodes = std::vector<Node<Dynamics>>;

    /// Places in ascending order.
    struct Places {
        Places() = default;
        explicit Places(const Vector& at) : order(ascendingOrder(toNumbers(at))), x(toNumbers(at(order))) {}

        std::vector<std::size_t> order;  ///< Where each stood in the list that was asked for.
        Numbers x;
    };

    /// Short, so that a prediction is quick, but long enough to keep the stored states within their memory.
    static Index segmentRowsFor(Index rows, Index size) {
        constexpr double storedNumbers = 4e6;
        constexpr Index leastRows = 24;
        const double each = 2.0 * static_cast<double>(size * (size + 1));
        return std::max(leastRows, static_cast<Index>(static_cast<double>(rows) * each / storedNumbers));
    }

    Index size() const { return dynamics_.size(); }
    Index endOf(Index segment) const { return std::min((segment + 1) * segmentRows_, series_.size()); }

    /// A place belongs to the segment of the first row that is not below it, or else to the last.
    Index segmentOf(double x) const {
        const Index row = std::ranges::lower_bound(series_.x, x) - series_.x.begin();
        return std::min(row, series_.size() - 1) / segmentRows_;
    }

    /// Whether the rounding in N, which is multiplied by `cross` twice, is negligible beside the variance of f.
    bool isAccurate(const Node<Dynamics>& place, const State& cross, const Later<Dynamics>& later,
                    double variance) const {
        constexpr double tolerance = 1e-4;
        const double oneRow = place.loading.squaredNorm() / series_.noiseOf(0);
        const double largest = std::max(oneRow, later.curvature.diagonal().maxCoeff());
        return std::numeric_limits<double>::epsilon() * largest * cross.squaredNorm() <= tolerance * variance;
    }

    /// h − N P h, whose product with P h is the variance of f at the place.
    State unexplained(const Node<Dynamics>& place, const Later<Dynamics>& later,
                      std::optional<std::size_t> summand) const {
        State result = place.loading - later.curvature.lazyProduct(place.cross);
        return isAccurate(place, place.cross, later, place.cross.dot(result)) ? result
                                                                              : unexplainedStepByStep(place, summand);
    }

    /// Before the first rows, or late in a gap, the filter may know a million times less than the smoother, and P h is
    /// then too large for N. So the following rows reduce it first, until it is small enough. N P h is the slope that
    /// the smoother would find if each of those rows' innovations were its covariance with f at the place.
    State unexplainedStepByStep(const Node<Dynamics>& place, std::optional<std::size_t> summand) const {
        constexpr std::size_t mostRows = 2000;
        const Places alone(Vector::Constant(1, place.x));
        Filter<Dynamics> filter(dynamics_, starts_.front());
        Nodes buffer;
        Nodes following;
        State cross = place.cross;
        Square unused = Square::Zero(size(), size());
        double variance = place.loading.dot(cross);
        Later<Dynamics> later{State::Zero(size()), unused};
        for (Index segment = segmentOf(place.x); segment < std::ssize(ends_); ++segment) {
            for (const Node<Dynamics>& row : refilter(filter, segment, alone, summand, buffer)) {
                if (row.place < 0 && row.x >= place.x) {
                    filter.dynamics.setStep(row.from, row.x);
                    filter.dynamics.advance(cross, unused);
                    const double covariance = following.emplace_back(row).innovation =
                        Dynamics::dot(row.loading, cross);
                    cross -= (covariance * row.precision) * row.cross;
                    variance -= covariance * covariance * row.precision;
                }
            }
            later.slope = ends_[segment].curvature.lazyProduct(cross);
            if (following.size() > mostRows ||
                isAccurate(place, cross, ends_[segment], variance - cross.dot(later.slope))) {
                break;
            }
        }
        smooth(
            filter.dynamics, following, later, [](double /*weight*/, double /*precision*/) {},
            [](const Node<Dynamics>& /*place*/) {});
        return place.loading - later.slope;
    }

    /// Filters a segment again, with its places among its rows. The nodes are written into `buffer`.
    std::span<const Node<Dynamics>> refilter(Filter<Dynamics>& shared, Index segment, const Places& places,
                                             std::optional<std::size_t> summand, Nodes& buffer) const {
        throwIfCancelled();
        const Index firstRow = segment * segmentRows_;
        const Index endRow = endOf(segment);
        const auto placesUpTo = [&](double x) { return std::ranges::upper_bound(places.x, x) - places.x.begin(); };
        Index place = segment == 0 ? 0 : placesUpTo(series_.x[firstRow - 1]);
        const Index endPlace = endRow == series_.size() ? std::ssize(places.x) : placesUpTo(series_.x[endRow - 1]);
        const auto count = static_cast<std::size_t>(endRow - firstRow + endPlace - place);
        if (buffer.size() < count) {
            buffer.resize(count, Node<Dynamics>(size()));
        }
        // A local filter lets the compiler keep a small state in registers.
        Filter<Dynamics> filter = std::move(shared);
        filter.state = starts_[segment];
        if (segment == 0 && place < endPlace) {
            filter.state.x = std::min(filter.state.x, places.x.front());
        }
        Index row = firstRow;
        for (Node<Dynamics>& node : std::span(buffer).first(count)) {
            if (place < endPlace && (row == endRow || places.x[place] <= series_.x[row])) {
                filter.predict(places.x[place], node, summand);
                node.place = place++;
            } else {
                filter.take(series_, row++, node);
            }
        }
        shared = std::move(filter);
        return std::span(buffer).first(count);
    }

    /// Takes `later` from the end of the nodes to before their start. Each row's entries of C⁻¹ y and of the diagonal
    /// of C⁻¹ go to `atRow`.
    template <typename AtRow, typename AtPlace>
    [[gnu::always_inline]] static void smooth(Dynamics& dynamics, std::span<const Node<Dynamics>> nodes,
                                              Later<Dynamics>& later, const AtRow& atRow, const AtPlace& atPlace) {
        State gain = State::Zero(dynamics.size());
        for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
            if (node->place >= 0) {
                atPlace(*node);
            } else {
                gain = node->precision * node->cross;
                const double weight = node->precision * node->innovation - gain.dot(later.slope);
                later.slope += weight * node->loading;
                atRow(weight, node->precision + dynamics.addRow(later.curvature, gain, node->loading, node->precision));
            }
            dynamics.setStep(node->from, node->x);
            dynamics.pullBack(later.slope, later.curvature);
        }
    }

    /// Calls `atPlace` for each place, from any thread, with its position in the list that was asked for.
    void visit(const Places& places, std::optional<std::size_t> summand,
               const std::function<void(Index, const Node<Dynamics>&, const Later<Dynamics>&)>& atPlace) const {
        constexpr Index workPerTask = 100'000;
        std::vector<Index> segments = transformed(places.x, [&](double x) { return segmentOf(x); });
        segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
        const Index segmentsPerTask = 1 + workPerTask / segmentRows_ / (size() * size() + 40);
        parallelBlocks(std::ssize(segments), segmentsPerTask, [&](Index first, Index count) {
            Filter<Dynamics> filter(dynamics_, starts_.front());
            Nodes nodes;
            for (const Index segment : std::span(segments).subspan(first, count)) {
                Later<Dynamics> later = ends_[segment];
                smooth(
                    filter.dynamics, refilter(filter, segment, places, summand, nodes), later,
                    [](double /*weight*/, double /*precision*/) {},
                    [&](const Node<Dynamics>& node) { atPlace(places.order[node.place], node, later); });
            }
        });
    }

    Dynamics dynamics_;
    Series series_;
    Index segmentRows_;
    std::vector<Filtered<Dynamics>> starts_;  // before each segment
    std::vector<Later<Dynamics>> ends_;       // after each segment
};

/// What `use` makes of the quickest dynamics that suit the state space.
template <typename Use>
auto withDynamics(const StateSpace& space, const Use& use) {
    const KernelTerm& term = space.blocks.front().term;
    if (space.blocks.size() > 1 || term.materns.size() != 1 || term.rbfPrecision > 0 || !term.bases.empty()) {
        return use(CompositeDynamics(space));
    }
    if (space.size() == 1) {
        return use(MaternDynamics<1>(space));
    }
    return space.size() == 2 ? use(MaternDynamics<2>(space)) : use(MaternDynamics<3>(space));
}

}  // namespace

GpEvidence kalmanEvidence(const StateSpace& space, const Series& series) {
    constexpr Index rowsBetweenCancellations = 1024;
    return withDynamics(space, [&](const auto& dynamics) {
        return filterAll(dynamics, series, rowsBetweenCancellations, [](const auto& /*state*/) {});
    });
}

std::unique_ptr<const KalmanSmoother> KalmanSmoother::of(const StateSpace& space, const Series& series) {
    return withDynamics(space,
                        [&]<typename Dynamics>(const Dynamics& dynamics) -> std::unique_ptr<const KalmanSmoother> {
                            return std::make_unique<Smoother<Dynamics>>(dynamics, series);
                        });
}

}  // namespace credence
