#include "core/inference/networks/gauss_newton.h"

#include "core/base/cancellation.h"

namespace credence {

std::shared_ptr<const Curvature> gaussNewtonCurvature(const NetworkProblem& problem, const VectorF& weights,
                                                      Index firstFree) {
    Matrix precision = problem.priorSd.tail(weights.size() - firstFree)
                           .cast<double>()
                           .array()
                           .square()
                           .inverse()
                           .matrix()
                           .asDiagonal();
    Network network(problem.architecture);
    const Index atOnce = problem.architecture.casesAtOnce();
    MatrixF room;
    for (Index start = 0; start < problem.rows(); start += atOnce) {
        const auto outputs =
            network.forward(weights, problem.inputs(start, std::min(atOnce, problem.rows() - start), room));
        for (Index part = 0; part < outputs.cols(); ++part) {
            throwIfCancelled();
            problem.likelihood.fisherRoot(outputs, part, network.outputSlopes(),
                                          problem.y.middleRows(start, outputs.rows()));
            precision += gram(network.rowGradients(weights, firstFree).cast<double>());
        }
    }
    const double scale = precision.diagonal().mean();
    return std::make_shared<Curvature>(Curvature{weights, firstFree, {std::move(precision), scale}});
}

}  // namespace credence
