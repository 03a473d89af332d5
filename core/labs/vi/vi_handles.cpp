#include "vi_lab.h"

namespace credence::labs::vi {
namespace {

Parameters startingAt(const Gaussian2& q) {
    const auto tidy = [](const Param<double>& parameter, double value) {
        return parameter(roundToDigits(parameter.limits.clamp(value), 4));
    };
    return {own::step(0),
            tidy(own::qMeanX, q.mean.x()),
            tidy(own::qMeanY, q.mean.y()),
            tidy(own::qSdX, q.sd(0)),
            tidy(own::qSdY, q.sd(1)),
            tidy(own::qCorrelation, q.correlation())};
}

Vector2 turned(const Vector2& v) {
    return {-v.y(), v.x()};
}

}  // namespace

Gaussian2 startingQ(const Scene& scene) {
    const Vector2 sd(scene[own::qSdX], scene[own::qSdY]);
    const double correlation = scene[own::family] == Family::FullRank ? scene[own::qCorrelation] : 0;
    return {{scene[own::qMeanX], scene[own::qMeanY]},
            sd.asDiagonal() * Matrix2{{1, correlation}, {correlation, 1}} * sd.asDiagonal()};
}

std::vector<Handle> qHandles(const Gaussian2& q, bool fullRank) {
    std::map<std::string, Numbers> context{{"mean", toNumbers(q.mean)},
                                           {"covariance", toNumbers(q.covariance.reshaped())}};
    std::vector<Handle> handles{{.name = "centre", .x = q.mean.x(), .y = q.mean.y(), .context = context}};
    const double angle =
        fullRank ? 0.5 * std::atan2(2 * q.covariance(0, 1), q.covariance(0, 0) - q.covariance(1, 1)) : 0;
    const Vector2 first(std::cos(angle), std::sin(angle));
    for (const Vector2& axis : {first, turned(first)}) {
        const Vector2 tip = q.mean + 2 * std::sqrt(axis.dot(q.covariance * axis)) * axis;
        context["axis"] = toNumbers(axis);
        handles.push_back(
            {.name = "axis_" + std::to_string(handles.size()), .x = tip.x(), .y = tip.y(), .context = context});
    }
    return handles;
}

Parameters dragQ(const Scene& scene, const DragHandle& drag) {
    const Vector2 pointer(drag.to.x, drag.to.y);
    const Gaussian2 q{Vector2(drag.context.at("mean").data()), Matrix2(drag.context.at("covariance").data())};
    if (!drag.context.contains("axis")) {
        return startingAt({pointer, q.covariance});
    }
    // A full-rank axis turns to follow the pointer; a mean-field one only stretches.
    const Vector2 axis(drag.context.at("axis").data());
    const Vector2 arm = pointer - q.mean;
    const Vector2 along = scene[own::family] == Family::FullRank && arm.norm() > 0 ? arm.normalized() : axis;
    const double sd = std::max(0.02, std::abs(arm.dot(along)) / 2);
    const double otherVariance = turned(axis).dot(q.covariance * turned(axis));
    return startingAt(
        {q.mean, square(sd) * along * along.transpose() + otherVariance * turned(along) * turned(along).transpose()});
}

}  // namespace credence::labs::vi
