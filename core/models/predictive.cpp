#include "core/models/predictive.h"

#include "core/base/random.h"
#include "core/math/distributions.h"

namespace credence {

Matrix DrawSource::normals(Index rows) const {
    const double cosine = std::cos(phase);
    const double sine = std::sin(phase);
    Matrix result(rows, count);
    for (Index draw = 0; draw < count; ++draw) {
        RandomStream stream(seed, "draws", draw);
        for (double& value : result.col(draw)) {
            value = cosine * stream.normal();
            value += sine * stream.normal();
        }
    }
    return result;
}

Vector Marginals::logDensities(const Vector& y) const {
    const Eigen::ArrayXd sd = totalSd();
    return -0.5 * (((y - mean).array() / sd).square() + logTwoPi) - sd.log();
}

Matrix Marginals::bandsAt(double level) const {
    if (bands.cols() > 0) {
        return bands;
    }
    const Vector inner = centralZ(level) * epistemicSd();
    const Vector outer = centralZ(level) * totalSd();
    Matrix edges(mean.size(), 4);
    edges << mean - inner, mean + inner, mean - outer, mean + outer;
    return edges;
}

}  // namespace credence
