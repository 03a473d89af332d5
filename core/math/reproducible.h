#pragma once

#include "core/math/matrix.h"

/// Single-precision arithmetic that gives the same bits in every build and on every processor.
///
/// Training magnifies a difference in the last bit until it shows in the plot. Eigen's exp, log, sqrt, inverse and sums
/// differ by that much between its versions and between register widths. Whatever feeds the next step of training
/// therefore uses these functions, or else only +, −, × and / entry by entry. A double that is rounded to a float is
/// safe too, since the rounding removes the difference.
namespace credence::reproducible {

/// Each replaces every value by its function, to a relative 10⁻⁶. exp takes values beyond ±80 as ±80.
void exp(Eigen::Ref<Eigen::VectorXf> values);
/// These two are for positive values, and sqrt for 0 too.
void log(Eigen::Ref<Eigen::VectorXf> values);
void sqrt(Eigen::Ref<Eigen::VectorXf> values);
/// ln(1 + eˣ)
void softplus(Eigen::Ref<Eigen::VectorXf> values);
/// The error function. Its derivative goes to `derivatives`.
void erf(Eigen::Ref<Eigen::VectorXf> values, Eigen::Ref<Eigen::VectorXf> derivatives);

/// point ← point − rate · mean / (√(squareScale · square) + epsilon), which is Adam's step.
void adamStep(Eigen::Ref<Eigen::VectorXf> point, const Eigen::VectorXf& mean, const Eigen::VectorXf& square, float rate,
              float squareScale, float epsilon);

/// Of a one-dimensional array expression, in a fixed order.
template <typename Values>
double sum(const Eigen::ArrayBase<Values>& values) {
    constexpr int lanes = 16;
    Eigen::Array<float, lanes, 1> partialSums = Eigen::Array<float, lanes, 1>::Zero();
    Index done = 0;
    for (; done + lanes <= values.size(); done += lanes) {
        partialSums += values.template segment<lanes>(done);
    }
    double total = std::accumulate(partialSums.begin(), partialSums.end(), 0.0);
    for (; done < values.size(); ++done) {
        total += values[done];
    }
    return total;
}

}  // namespace credence::reproducible
