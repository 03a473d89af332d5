#pragma once

#include "core/models/state_space/matern_step.h"
#include "core/models/state_space/state_space.h"

namespace credence {

// What a Kalman filter needs of a state space. Both classes here have the same members, so the filter is written once.
// After setStep(), the state moves as s ← A s + noise of covariance Q. Each thread needs its own copy.

/// A single Matérn kernel, whose small matrices stay in registers.
template <int Order>
class MaternDynamics {
public:
    using State = Eigen::Matrix<double, Order, 1>;
    using Square = Eigen::Matrix<double, Order, Order>;

    explicit MaternDynamics(const StateSpace& space)
        : rate_(space.blocks.front().term.materns.front().rate), variance_(space.blocks.front().term.variance) {}

    static Index size() { return Order; }
    Square stationary() const { return variance_ * MaternStep<Order>::stationary(); }
    /// h, for which f(x) = hᵀ s.
    static void writeLoading(double /*x*/, State& loading) { loading = State::Unit(0); }
    /// Leaves only the loading of one summand of the kernel.
    static void keepSummand(std::size_t /*summand*/, State& /*loading*/) {}

    [[gnu::always_inline]] void setStep(double from, double to) {
        step_ = MaternStep<Order>(rate_ * (to - from));
        transition_ = step_.transition();
    }
    /// m ← A m and P ← A P Aᵀ + Q
    [[gnu::always_inline]] void advance(State& mean, Square& covariance) const {
        mean = transition_ * mean;
        covariance = transition_ * covariance * transition_.transpose() + variance_ * step_.noise();
    }
    /// r ← Aᵀ r and N ← Aᵀ N A
    [[gnu::always_inline]] void pullBack(State& slope, Square& curvature) const {
        slope = transition_.transpose() * slope;
        curvature = transition_.transpose() * curvature * transition_;
    }
    /// X ← X Aᵀ
    [[gnu::always_inline]] void advanceRows(Square& rows) const { rows *= transition_.transpose(); }

    /// X h, for a loading h.
    [[gnu::always_inline]] static void multiply(const Square& matrix, const State& /*loading*/, State& result) {
        result = matrix.col(0);
    }
    [[gnu::always_inline]] static double dot(const State& /*loading*/, const State& state) { return state[0]; }
    /// X ← X − scale · a bᵀ
    [[gnu::always_inline]] static void subtractOuter(Square& matrix, const State& a, const State& b, double scale) {
        matrix -= Square(a * b.transpose()) * scale;
    }
    /// N ← Lᵀ N L + h hᵀ/S, where L = I − k hᵀ. It returns kᵀ N k. See CompositeDynamics for why it takes two steps.
    [[gnu::always_inline]] static double addRow(Square& curvature, const State& gain, const State& /*loading*/,
                                                double precision) {
        const State pulled = curvature * gain;
        curvature.col(0) -= pulled;
        curvature.row(0) -= (gain.transpose() * curvature).eval();
        curvature(0, 0) += precision;
        return gain.dot(pulled);
    }

private:
    double rate_;
    double variance_;
    MaternStep<Order> step_{0};
    Square transition_ = Square::Identity();
};

/// Any state space. Its size is rounded up to whole vector registers, with entries that nothing loads.
class CompositeDynamics {
public:
    using State = Vector;
    using Square = Matrix;

    explicit CompositeDynamics(const StateSpace& space);

    Index size() const { return size_; }
    Square stationary() const;
    void writeLoading(double x, State& loading);
    void keepSummand(std::size_t summand, State& loading) const;

    void setStep(double from, double to);
    void advance(State& mean, Square& covariance) const;
    void pullBack(State& slope, Square& curvature) const;
    void advanceRows(Square& rows) const;

    static void multiply(const Square& matrix, const State& loading, State& result);
    static double dot(const State& loading, const State& state) { return loading.dot(state); }
    static void subtractOuter(Square& matrix, const State& a, const State& b, double scale);
    /// The two factors L are applied one after the other. Expanding their product would save a little time, but would
    /// cancel to nothing when the signal is far larger than the noise.
    double addRow(Square& curvature, const State& gain, const State& loading, double precision);

private:
    using Small = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::ColMajor | Eigen::DontAlign,
                                StateSpace::mostMaternSize, StateSpace::mostMaternSize>;

    /// A block, with what the present step does to it.
    struct Part {
        StateBlock block;
        Small stationary;  ///< Of one Matérn state, as are the next two.
        Small transition;
        Small noise;
        std::int64_t firstNewBump = 0;  ///< The bumps that enter the window, whose weights start afresh.
        Index newBumps = 0;
        double bumpHeight = 1;     ///< With the term's standard deviation.
        double ratioOfRatios = 1;  ///< Of the heights of three neighbouring bumps.
    };

    static void setMaternStep(Part& part, double distance);
    /// Multiplies `count` states by A, or by Aᵀ. Entry i of state j is at data[i · stride + j · between].
    void transform(double* data, Index stride, Index between, Index count, bool transposed) const;

    std::vector<Part> parts_;
    Index size_;
    Vector scratch_;
};

}  // namespace credence
