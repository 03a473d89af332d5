#include "core/models/predictive.h"

#include "core/base/random.h"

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

}  // namespace credence
