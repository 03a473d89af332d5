#include "core/inference/written/posterior_grid.h"

#include "core/base/parallel.h"

// About a mode, the points are at sinh(t) standard deviations for evenly spaced t, which is fine at the centre and
// reaches far into heavy tails. The grid is turned, so that no two points give a parameter the same value. With several
// modes each grid takes the share of the density that a bump about its own mode has among all the bumps.

namespace credence {
namespace {

/// In standard deviations: where the mass has died away along every axis.
double reachOf(const LogDensity& whitened, Index size, double logPeak) {
    constexpr double negligibleLogMass = 14;
    const double farthest = size == 1 ? 1e6 : 1e3;
    double reach = 16;
    Vector unused;
    for (Index axis = 0; axis < 2 * size; ++axis) {
        const Vector way = (axis < size ? 1.0 : -1.0) * Vector::Unit(size, axis % size);
        while (reach < farthest && whitened(reach * way, unused) + std::log(reach) > logPeak - negligibleLogMass) {
            reach *= 2;
        }
    }
    return reach;
}

}  // namespace

PosteriorGrid::PosteriorGrid(std::shared_ptr<const WrittenModes> modes)
    : modes_(std::move(modes)),
      side_(std::array{2001, 71, 41}.at(modes_->model->dimension - 1)),
      perMode_(std::lround(std::pow(side_, modes_->model->dimension))),
      logMasses_(perMode_ * std::ssize(modes_->frames)),
      samples_(modes_->model->sampleSize, logMasses_.size()) {
    const Index size = modes_->model->dimension;
    const Vector mirror = Eigen::Vector3d(1, std::numbers::e, std::numbers::sqrt3).head(size).normalized();
    turn_ = Matrix::Identity(size, size) - 2 * mirror.lazyProduct(mirror.transpose());
    for (const ModeFrame& frame : modes_->frames) {
        const double reach = reachOf(frame.whitened(modes_->density()), size, frame.logPeak);
        spacings_.push_back(2 * std::asinh(reach) / static_cast<double>(side_ - 1));
    }
}

void PosteriorGrid::evaluate(Index point, WrittenPass& pass) {
    const auto mode = static_cast<std::size_t>(point / perMode_);
    const ModeFrame& frame = modes_->frames[mode];
    Vector normals(turn_.rows());
    double volume = 1;
    for (Index axis = 0, rest = point % perMode_; axis < normals.size(); ++axis, rest /= side_) {
        const double t = spacings_[mode] * (static_cast<double>(rest % side_) - static_cast<double>(side_ - 1) / 2);
        normals[axis] = std::sinh(t);
        volume *= spacings_[mode] * std::cosh(t);
    }
    const Vector coordinates = frame(turn_.lazyProduct(normals));
    const auto bump = [&](const ModeFrame& about) {
        return std::pow(1 + about.normalsAt(coordinates).squaredNorm(), -3);
    };
    if (modes_->frames.size() > 1) {
        const Numbers bumps = transformed(modes_->frames, bump);
        volume *= bumps[mode] / std::accumulate(bumps.begin(), bumps.end(), 0.0);
    }
    logMasses_[point] = pass.logDensity(coordinates, normals) + std::log(volume) + frame.logDeterminant();
    constexpr double negligibleLogMass = 40;
    if (logMasses_[point] > frame.logPeak + frame.logDeterminant() - negligibleLogMass) {
        samples_.col(point) = pass.sampleAt(coordinates);
    } else {
        logMasses_[point] = -HUGE_VAL;
        samples_.col(point).setZero();
    }
}

void PosteriorGrid::advance() {
    constexpr double workAtOnce = 4e7;
    const Index count =
        std::min(logMasses_.size() - next_, std::max<Index>(64, std::lround(workAtOnce / modes_->model->cost())));
    parallelBlocks(count, count / 8 + 1, [&](Index first, Index length) {
        const std::shared_ptr<WrittenPass> pass = modes_->pass();
        for (Index point = next_ + first; point < next_ + first + length; ++point) {
            evaluate(point, *pass);
        }
    });
    next_ += count;
}

double PosteriorGrid::logEvidence() const {
    const double highest = logMasses_.maxCoeff();
    return highest + std::log((logMasses_.array() - highest).exp().sum());
}

Matrix PosteriorGrid::resampled(Index count) const {
    const Vector shares = weights();
    const std::vector<std::size_t> order = RandomStream(0, "grid").permutation(count);
    Matrix draws(samples_.rows(), count);
    double reached = shares[0];
    for (Index draw = 0, point = 0; draw < count; ++draw) {
        while (reached < (static_cast<double>(draw) + 0.5) / static_cast<double>(count) && point + 1 < shares.size()) {
            reached += shares[++point];
        }
        draws.col(static_cast<Index>(order[draw])) = samples_.col(point);
    }
    return draws;
}

}  // namespace credence
