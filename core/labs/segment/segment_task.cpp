#include "segment_task.h"

#include "core/kit/image_methods.h"
#include "core/models/images/phantom.h"

namespace credence::labs::segment {

ClassList segmentClasses(const Scene& scene) {
    return isPhantom(scene) ? ClassList({"Other", "Organ"}) : ClassList(scene.data->target, scene.data->size());
}

Scan::Scan(const Scene& scene, const ClassList& classes) {
    const Dataset& data = *scene.data;
    if (isPhantom(scene)) {
        const Phantom phantom(scene[own::ambiguity], scene[own::artefact], {scene[param::seed], "scan"});
        pixels = phantom.pixels;
        known = fromBottom(phantom.organ);
    } else {
        pixels = data.picture;
        known = Vector::Constant(Index{pixels.width} * pixels.height(), -1);
    }
    features = pixelFeatures(pixels);

    // A scribbled point covers its pixel and the eight around it.
    for (std::size_t row = 0; row < data.size(); ++row) {
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            const auto [up, across] = std::div(neighbour, 3);
            const double x = std::floor(data.x()[row]) + across - 1;
            const double y = std::floor(data.inputs[1].values[row]) + up - 1;
            if (x >= 0 && x < pixels.width && y >= 0 && y < pixels.height()) {
                known[static_cast<Index>(y * pixels.width + x)] = classes.numberOf(data.y()[row]);
            }
        }
    }
    for (Index i = 0; i < known.size(); ++i) {
        const bool spared = data.size() >= 20 && (i % pixels.width / 3 + 2 * (i / pixels.width / 3)) % 5 == 0;
        if (known[i] >= 0) {
            (isPhantom(scene) || spared ? scored : taught).push_back(i);
        }
    }
}

FittingGroup trainSegmenters(const Scene& scene) {
    if (!isPhantom(scene)) {
        const ClassList classes = segmentClasses(scene);
        const Scan scan(scene, classes);
        if (distinctValues(toNumbers(scan.known(scan.taught))).size() < 2) {
            return {};
        }
        return startImageMethods(scene, scan.features,
                                 {scan.features(scan.taught, everything), scan.known(scan.taught), classes.size()});
    }
    constexpr Index phantoms = 6;
    constexpr Index each = 1500;
    Inputs x(phantoms * each, pixelFeatureCount);
    Vector y(x.rows());
    for (Index i = 0; i < phantoms; ++i) {
        const Phantom phantom(scene[own::ambiguity], 0, RandomStream(scene[param::seed], "phantom", i));
        const std::vector<std::size_t> picked = sampleRows(phantom.organ.size(), each);
        x.middleRows(i * each, each) = pixelFeatures(phantom.pixels)(picked, everything);
        y.segment(i * each, each) = fromBottom(phantom.organ)(picked);
    }
    return startImageMethods(scene, x, {x, y, 2});
}

Numbers diceAfterReferral(const Scene& scene, const Scan& scan, const ClassForecast& forecast, const Vector& doubts,
                          const Numbers& shares) {
    const Index classes = forecast.probabilities.cols();
    Matrix counts = Matrix::Zero(classes, classes);  // truth by guess
    const auto truthAt = [&](Index pixel) { return static_cast<Index>(scan.known[pixel]); };
    for (const Index pixel : scan.scored) {
        ++counts(truthAt(pixel), forecast.likeliest(pixel));
    }
    const std::vector<std::size_t> order = ascendingOrder(toNumbers(-doubts(scan.scored)));
    Numbers dice;
    std::size_t referred = 0;
    for (const double share : shares) {
        for (; static_cast<double>(referred) + 0.5 < share * static_cast<double>(order.size()); ++referred) {
            const Index pixel = scan.scored[order[referred]];
            --counts(truthAt(pixel), forecast.likeliest(pixel));
            ++counts(truthAt(pixel), truthAt(pixel));
        }
        Numbers perClass;
        for (Index k = isPhantom(scene) ? 1 : 0; k < classes; ++k) {
            if (counts.row(k).sum() > 0) {
                perClass.push_back(2 * counts(k, k) / (counts.row(k).sum() + counts.col(k).sum()));
            }
        }
        dice.push_back(meanOf(perClass));
    }
    return dice;
}

}  // namespace credence::labs::segment
