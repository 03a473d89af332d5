#include "core/labs/classes/live_classifier.h"

#include "core/base/error.h"
#include "core/labs/network/network_parameters.h"

namespace credence {

NetworkProblem classProblem(const Scene& scene, const Inputs& x, const Vector& classes, Index classCount,
                            Likelihood::Kind kind) {
    const Likelihood likelihood{kind, classCount};
    const Architecture architecture = likelihood.architecture(x.cols(), hiddenWidths(scene), activationOf(scene));
    NetworkProblem problem{architecture, likelihood, priorSdsOf(scene, architecture), x.cast<float>(),
                           classes.cast<float>()};
    if (!std::isfinite(problem.x.squaredNorm())) {
        throw NumericalError("The data are too large for a network: turn standardize on.");
    }
    return problem;
}

}  // namespace credence
