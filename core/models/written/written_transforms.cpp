#include "core/models/written/written_pass.h"

// The maps between a parameter's values and coordinates that are free of constraints.

namespace credence {
namespace {

/// The prior N(centre, scale²) times the factor of a Centring is a Gaussian, whose standard units are the coordinate.
/// With v = 1 / (1 + precision scale²), its mean is v (centre + scale² pull) and its standard deviation scale √v. The
/// mean's derivatives by the centre and the scale are v and 2 scale v (pull − precision mean), and the standard
/// deviation's by the scale is v √v.
struct ConditionalNormal {
    ConditionalNormal(double centre, double scale, double precision, double pull)
        : priorShare(1 / (1 + precision * scale * scale)),
          mean(priorShare * (centre + scale * scale * pull)),
          sd(scale * std::sqrt(priorShare)),
          meanByScale(2 * scale * priorShare * (pull - precision * mean)) {}

    double priorShare;
    double mean;
    double sd;
    double meanByScale;
};

/// A value within bounds: by the logistic function between two, and by the exponential from one.
struct Bounded {
    Bounded(Interval bounds, double coordinate) {
        if (std::isfinite(bounds.span())) {
            highShare = 1 / (1 + std::exp(-coordinate));
            value = bounds.at(highShare);
            slope = bounds.span() * highShare / (1 + std::exp(coordinate));
            logSlopeByCoordinate = 1 - 2 * highShare;
        } else if (std::isfinite(bounds.low) || std::isfinite(bounds.high)) {
            highShare = std::isfinite(bounds.high) ? 1 : 0;
            slope = (1 - 2 * highShare) * std::exp(coordinate);
            value = (highShare == 1 ? bounds.high : bounds.low) + slope;
            logSlopeByCoordinate = 1;
        } else {
            value = coordinate;
        }
    }

    static double coordinateOf(Interval bounds, double value) {
        const double above = std::isfinite(bounds.low) ? std::log(value - bounds.low) : 0;
        const double below = std::isfinite(bounds.high) ? std::log(bounds.high - value) : 0;
        if (std::isfinite(bounds.low)) {
            return above - below;
        }
        return std::isfinite(bounds.high) ? below : value;
    }

    double value = 0;
    double slope = 1;
    double logSlopeByCoordinate = 0;
    double highShare = 0;  // the value's derivative by the high bound
};

void addAt(Eigen::ArrayXd& derivatives, Index element, double term) {
    if (derivatives.size() > 0) {
        derivatives[derivatives.size() == 1 ? 0 : element] += term;
    }
}

}  // namespace

Interval WrittenPass::boundsOf(std::size_t node, Index element) {
    const ModelNode& own = model_.nodes[node];
    const Interval support = supportOf(*own.statement, argumentsOf(node, element));
    return {std::max({support.low, own.allowed.low, own.isTruncated ? 0 : -HUGE_VAL}),
            std::min(support.high, own.allowed.high)};
}

double WrittenPass::constrain(std::size_t node, const Vector& coordinates) {
    constexpr Interval safeProduct{1e-100, 1e100};
    const ModelNode& own = model_.nodes[node];
    NodeState& state = states_[node];
    const bool isLocationScale = own.isLocationScale();
    // One logarithm serves for many factors.
    double logJacobian = 0;
    double product = 1;
    for (Index element = 0, at = own.offset; element < state.values.size(); ++element, ++at) {
        if (isLocationScale) {
            const ConditionalNormal given(entryOf(state.arguments.end()[-2].values, element),
                                          entryOf(state.arguments.back().values, element), centring.precision[at],
                                          centring.pull[at]);
            state.values[element] = given.mean + given.sd * coordinates[at];
            product *= given.sd;
        } else {
            const Interval bounds = boundsOf(node, element);
            const Bounded bounded(bounds, coordinates[at]);
            state.values[element] = bounded.value;
            product *= bounds.span() > 0 ? std::abs(bounded.slope) : 0;
        }
        if (!safeProduct.contains(product)) {
            logJacobian += std::log(std::exchange(product, 1));
        }
    }
    return logJacobian + std::log(product);
}

void WrittenPass::constrainBack(std::size_t node, const Vector& coordinates, Vector& gradient) {
    const ModelNode& own = model_.nodes[node];
    NodeState& state = states_[node];
    const bool isLocationScale = own.isLocationScale();
    const bool hasOwnEnds = !isLocationScale && own.statement->distribution == "uniform";
    for (Index element = 0, at = own.offset; element < state.values.size(); ++element, ++at) {
        const double byValue = state.derivatives[element];
        if (isLocationScale) {
            ArgumentState& centre = state.arguments.end()[-2];
            ArgumentState& scale = state.arguments.back();
            const double width = entryOf(scale.values, element);
            const ConditionalNormal given(entryOf(centre.values, element), width, centring.precision[at],
                                          centring.pull[at]);
            const double logSdByScale = given.priorShare / width;
            gradient[at] = byValue * given.sd;
            addAt(centre.derivatives, element, byValue * given.priorShare);
            addAt(scale.derivatives, element,
                  byValue * (given.meanByScale + coordinates[at] * given.sd * logSdByScale) + logSdByScale);
            continue;
        }
        const Interval bounds = boundsOf(node, element);
        const Bounded bounded(bounds, coordinates[at]);
        gradient[at] = byValue * bounded.slope + bounded.logSlopeByCoordinate;
        if (hasOwnEnds && bounds.low == arguments_.front()) {
            addAt(state.arguments.front().derivatives, element, byValue * (1 - bounded.highShare) - 1 / bounds.span());
        }
        if (hasOwnEnds && bounds.high == arguments_.back()) {
            addAt(state.arguments.back().derivatives, element, byValue * bounded.highShare + 1 / bounds.span());
        }
    }
}

Vector WrittenPass::coordinatesOf(const Vector& sample) {
    setSample(sample);
    Vector coordinates(model_.dimension);
    for (const std::size_t node : model_.nodesOf(ModelNode::Kind::Parameter)) {
        const ModelNode& own = model_.nodes[node];
        for (Index element = 0, at = own.offset; element < model_.sizeOf(own); ++element, ++at) {
            if (own.isLocationScale()) {
                const Numbers& arguments = argumentsOf(node, element);
                const ConditionalNormal given(arguments.end()[-2], arguments.back(), centring.precision[at],
                                              centring.pull[at]);
                coordinates[at] = (sample[at] - given.mean) / given.sd;
            } else {
                coordinates[at] = Bounded::coordinateOf(boundsOf(node, element), sample[at]);
            }
        }
    }
    return coordinates;
}

}  // namespace credence
