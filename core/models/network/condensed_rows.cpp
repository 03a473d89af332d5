#include "core/models/network/condensed_rows.h"

#include "core/math/scores.h"

namespace credence {
namespace {

/// The least-squares line through consecutive rows, which are sorted by x.
struct BinLine {
    BinLine(const Eigen::Ref<const Vector>& x, const Eigen::Ref<const Vector>& y) : centre(x.mean()), level(y.mean()) {
        const Eigen::ArrayXd offsets = x.array() - centre;
        sd = std::sqrt(offsets.square().mean());
        const Eigen::ArrayXd z = offsets / std::max(sd, 1e-30);
        rise = (z * (y.array() - level)).mean();
        const Eigen::ArrayXd squares = (y.array() - level - rise * z).square();
        variance = squares.mean();
        varianceRise = std::clamp((z * squares).mean(), -variance, variance);
    }

    double centre;
    double level;
    double sd;        // of x
    double rise;      // of the line, over one standard deviation of x
    double variance;  // of the residuals
    double varianceRise;
};

class Binning {
public:
    Binning(Vector x, Vector y) : x_(std::move(x)), y_(std::move(y)) {}

    /// Halves the rows' range until it is at most `widest`, and for as long after that as a line fits them badly.
    void addBins(Index first, Index count, double widest) {
        const auto x = x_.segment(first, count);
        const BinLine whole = lineThrough(first, count);
        const Index left = std::ranges::upper_bound(x, std::midpoint(x[0], x[count - 1])) - x.begin();
        if (left < count && (x[count - 1] - x[0] > widest || bends(whole, first, left, count - left))) {
            addBins(first, left, widest);
            addBins(first + left, count - left, widest);
            return;
        }
        for (const double side : {-1, 1}) {
            rows.push_back({whole.centre + side * whole.sd, whole.level + side * whole.rise,
                            whole.variance + side * whole.varianceRise, static_cast<double>(count) / 2});
        }
    }

    std::vector<std::array<double, 4>> rows;  ///< Each is x, and then a summary.

private:
    BinLine lineThrough(Index first, Index count) const { return {x_.segment(first, count), y_.segment(first, count)}; }

    /// Whether two lines fit clearly better than one, by a likelihood-ratio test.
    bool bends(const BinLine& whole, Index first, Index left, Index right) const {
        constexpr Index fewestRows = 6;
        constexpr double leastDeviance = 10;  // which noise alone passes in about one bin of a hundred
        const auto count = static_cast<double>(left + right);
        const double apart = static_cast<double>(left) * lineThrough(first, left).variance +
                             static_cast<double>(right) * lineThrough(first + left, right).variance;
        return left + right >= fewestRows && count * whole.variance > apart * std::exp(leastDeviance / (count - 4));
    }

    Vector x_;
    Vector y_;
};

}  // namespace

std::optional<CondensedRows> CondensedRows::of(const NetworkProblem& problem) {
    constexpr Index fewestBins = 12;
    constexpr Index leastSaving = 4;
    const Likelihood& likelihood = problem.likelihood;
    const bool isGaussian =
        !likelihood.family && (likelihood.kind == Likelihood::Kind::FixedNoise || likelihood.learnsNoise());
    if (!isGaussian || problem.x.cols() != 1 || problem.y.cols() != 1 || problem.rows() == 0) {
        return std::nullopt;
    }
    const Vector inputs = problem.x.cast<double>();
    const std::vector<std::size_t> order = ascendingOrder(toNumbers(inputs));
    Binning binning(inputs(order), problem.y(order, 0).cast<double>());
    binning.addBins(0, problem.rows(), (inputs.maxCoeff() - inputs.minCoeff()) / fewestBins);
    const Index count = std::ssize(binning.rows);
    if (leastSaving * count > problem.rows()) {
        return std::nullopt;
    }
    const MatrixF all = MatrixF::NullaryExpr(
        count, 4, [&](Index row, Index column) { return static_cast<float>(binning.rows[row].at(column)); });
    return CondensedRows{.x = all.leftCols(1), .summaries = all.rightCols(3)};
}

double CondensedRows::loss(const Likelihood& likelihood, Network& network, const VectorF& weights,
                           VectorF& gradient) const {
    double total = 0;
    for (Index first = 0; first < x.rows(); first += Network::batchLimit) {
        const Index count = std::min<Index>(Network::batchLimit, x.rows() - first);
        const auto outputs = network.forward(weights, x.middleRows(first, count));
        total += likelihood.summarisedLoss(outputs, summaries.middleRows(first, count), network.outputSlopes());
        network.backward(weights, gradient);
    }
    return total;
}

}  // namespace credence
