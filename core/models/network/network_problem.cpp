#include "core/models/network/network_problem.h"

#include "core/base/cancellation.h"
#include "core/math/reproducible.h"

namespace credence {

NetworkProblem NetworkProblem::of(const NetworkDesign& design, const Examples& examples) {
    const Architecture architecture = design.architecture(examples.x.cols(), examples.classes);
    NetworkProblem problem{architecture,
                           design.likelihood(examples.classes),
                           priorSds(architecture, design.priorSd, design.fanIn),
                           examples.x.cast<float>(),
                           examples.y.cast<float>(),
                           examples.pictures};
    if (examples.errors.size() > 0) {
        problem.y.conservativeResize(Eigen::NoChange, 2);
        problem.y.col(1) = examples.errors.cast<float>();
        problem.likelihood.family = design.family ? design.family : gaussianFamily();
    }
    if (!std::isfinite(problem.x.squaredNorm() + problem.y.squaredNorm())) {
        throw NumericalError("The data are too large for a network: turn standardize on.");
    }
    return problem;
}

VectorF NetworkProblem::priorSds(const Architecture& architecture, double priorSd, bool fanIn) {
    VectorF sds = VectorF::Constant(architecture.weights(), static_cast<float>(priorSd));
    for (const Architecture::Layer& layer : architecture.layers()) {
        for (Index output = 0; fanIn && output < layer.outputs; ++output) {
            sds.segment(layer.indexOf(0, output), layer.inputs) /= std::sqrt(static_cast<float>(layer.inputs));
        }
    }
    return sds;
}

NetworkProblem NetworkProblem::withRows(const std::vector<std::size_t>& chosen) const {
    return {architecture, likelihood, priorSd, x(chosen, everything), y(chosen, everything), pictures};
}

Eigen::Ref<const MatrixF> NetworkProblem::inputs(Index first, Index count, MatrixF& room) const {
    if (!pictures) {
        return x.middleRows(first, count);
    }
    room.resize(architecture.casesAtOnce(), pictures->shape.size());
    for (Index row = 0; row < count; ++row) {
        std::ranges::transform(pictures->picture(static_cast<Index>(x(first + row, 0))), room.row(row).begin(),
                               [](float value) { return value * (1.0F / 255); });
    }
    return room.topRows(count);
}

Eigen::Ref<const MatrixF> NetworkProblem::targets(Index first, Index count, MatrixF& room) const {
    if (!architecture.isPerPixel()) {
        return y.middleRows(first, count);
    }
    room.resize(pictures->shape.pixels(), 1);
    std::ranges::copy(pictures->labelsOf(static_cast<Index>(x(first, 0))), room.data());
    return room;
}

VectorF NetworkProblem::priorDraw(RandomStream& stream) const {
    VectorF weights = priorSd;
    for (float& weight : weights) {
        weight *= static_cast<float>(stream.normal());
    }
    return weights;
}

VectorF NetworkProblem::initialWeights(RandomStream& stream) const {
    VectorF sds = priorSds(architecture, 1.3, true).cwiseMin(priorSd);
    sds.tail(architecture.weights() - architecture.layers().back().offset) *= 0.3F;
    // A filter that starts with a low bias is shut at every pixel, and never learns.
    for (const Architecture::Layer& layer : architecture.layers()) {
        for (Index output = 0; pictures && output < layer.outputs; ++output) {
            sds[layer.indexOf(layer.inputs, output)] *= 0.02F;
        }
    }
    for (float& weight : sds) {
        weight *= static_cast<float>(stream.normal());
    }
    return sds;
}

double NetworkProblem::penalty(const VectorF& weights, float weight, VectorF& gradient) const {
    gradient.array() += weight * weights.array() / priorSd.array().square();
    return 0.5 * reproducible::sum((weights.array() / priorSd.array()).square());
}

DataLoss::DataLoss(const NetworkProblem& problem, double adversarial)
    : problem_(problem), network_(problem.architecture), moved_(Network::batchLimit, problem.x.cols()) {
    if (adversarial > 0 && problem.rows() > 0 && !problem.pictures) {
        reach_ = static_cast<float>(adversarial) * (problem.x.colwise().maxCoeff() - problem.x.colwise().minCoeff());
    }
}

double DataLoss::operator()(const VectorF& weights, Batch batch, float weight, VectorF& gradient) {
    const bool adversarial = reach_.size() > 0;
    const double share = static_cast<double>(problem_.rows()) / static_cast<double>(std::max<Index>(batch.size, 1)) /
                         (adversarial ? 2 : 1);
    double total = 0;
    for (Index done = 0; done < batch.size;) {
        if (done > 0) {
            throwIfCancelled();
        }
        const Index first = (batch.first + done) % problem_.rows();
        const Index rows = std::min({problem_.architecture.casesAtOnce(), batch.size - done, problem_.rows() - first});
        const auto addLossAt = [&](const Eigen::Ref<const MatrixF>& inputs) {
            const auto outputs = network_.forward(weights, inputs);
            total += problem_.likelihood.loss(outputs, problem_.targets(first, rows, masks_),
                                              static_cast<float>(weight * share), network_.outputSlopes());
            network_.backward(weights, gradient);
        };
        addLossAt(problem_.inputs(first, rows, pictures_));
        if (adversarial) {
            moved_.topRows(rows) = problem_.x.middleRows(first, rows).array() +
                                   network_.inputSlopes(weights).array().sign().rowwise() * reach_.array();
            addLossAt(moved_.topRows(rows));
        }
        done += rows;
    }
    return share * total;
}

}  // namespace credence
