#include "core/labs/plane/vi_handles.h"

namespace credence {
namespace {

Parameters startingAt(const Gaussian2& q) {
    const Interval places{-1000, 1000};
    const Interval spreads{0.01, 100};
    const auto tidy = [](double value) { return roundToDigits(value, 4); };
    return {{"step", 0.0},
            {"q_mean_x", tidy(places.clamp(q.mean.x()))},
            {"q_mean_y", tidy(places.clamp(q.mean.y()))},
            {"q_sd_x", tidy(spreads.clamp(q.sd(0)))},
            {"q_sd_y", tidy(spreads.clamp(q.sd(1)))},
            {"q_correlation", tidy(around(0, 0.999).clamp(q.correlation()))}};
}

Vector2 turned(const Vector2& v) {
    return {-v.y(), v.x()};
}

}  // namespace

Gaussian2 startingQ(const Scene& scene) {
    const Vector2 sd(scene.number("q_sd_x"), scene.number("q_sd_y"));
    const double correlation = scene.text("family") == "full_rank" ? scene.number("q_correlation") : 0;
    return {{scene.number("q_mean_x"), scene.number("q_mean_y")},
            sd.asDiagonal() * Matrix2{{1, correlation}, {correlation, 1}} * sd.asDiagonal()};
}

std::vector<Handle> qHandles(const Gaussian2& q, bool fullRank) {
    std::vector<Handle> handles{
        {.name = "centre", .x = q.mean.x(), .y = q.mean.y(), .movedTo = [q](double x, double y) {
             return startingAt({{x, y}, q.covariance});
         }}};
    const double angle =
        fullRank ? 0.5 * std::atan2(2 * q.covariance(0, 1), q.covariance(0, 0) - q.covariance(1, 1)) : 0;
    const Vector2 first(std::cos(angle), std::sin(angle));
    for (const Vector2& axis : {first, turned(first)}) {
        const Vector2 tip = q.mean + 2 * std::sqrt(axis.dot(q.covariance * axis)) * axis;
        const double otherVariance = turned(axis).dot(q.covariance * turned(axis));
        handles.push_back({.name = "axis_" + std::to_string(handles.size()),
                           .x = tip.x(),
                           .y = tip.y(),
                           .movedTo = [=](double x, double y) {
                               // A full-rank axis turns to follow the pointer; a mean-field one only stretches.
                               const Vector2 arm = Vector2(x, y) - q.mean;
                               const Vector2 along = fullRank && arm.norm() > 0 ? arm.normalized() : axis;
                               const double sd = std::max(0.02, std::abs(arm.dot(along)) / 2);
                               return startingAt(
                                   {q.mean, square(sd) * along * along.transpose() +
                                                otherVariance * turned(along) * turned(along).transpose()});
                           }});
    }
    return handles;
}

}  // namespace credence
