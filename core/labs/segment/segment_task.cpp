#include "segment_task.h"

#include "core/base/cancellation.h"
#include "core/models/images/phantom.h"
#include "core/models/images/raster.h"

namespace credence::labs::segment {
namespace {

/// The same pixel's place when rows are counted from the other end.
Index flipped(Index pixel, PictureShape shape) {
    return (shape.height - 1 - pixel / shape.width) * shape.width + pixel % shape.width;
}

void addMasked(PictureSet& set, const Pixels& pixels, const Vector& upwardLabels) {
    set.add(pixels);
    for (Index pixel = 0; pixel < upwardLabels.size(); ++pixel) {
        const double label = upwardLabels[flipped(pixel, set.shape)];
        set.labels.push_back(label < 0 ? PictureSet::unlabelled : static_cast<std::uint8_t>(label));
    }
}

Vector upwardMask(const PictureSet& set, Index picture) {
    Vector mask(set.shape.pixels());
    for (Index pixel = 0; pixel < mask.size(); ++pixel) {
        mask[pixel] = set.labelsOf(picture)[flipped(pixel, set.shape)];
    }
    return mask;
}

/// A picture to learn from, with its mask from the bottom. A small set comes round again, with other noise.
std::pair<Pixels, Vector> trainingPicture(const Scene& scene, Index number) {
    if (sourceOf(scene) == Source::Phantom) {
        const Phantom phantom(scene[own::ambiguity], 0, RandomStream(scene[param::seed], "phantom", number));
        return {phantom.pixels, fromBottom(phantom.organ)};
    }
    const PictureSet& set = *scene.data->pictures;
    Raster picture(set.picture(number % set.trainingCount()), set.shape);
    RandomStream stream(scene[param::seed], "training noise", number);
    const double sd = scene[own::trainingNoise] * std::max(0.0, 1.25 * stream.uniform() - 0.25);
    picture.addNoise(sd, stream);
    return {picture.pixels(), upwardMask(set, number % set.trainingCount())};
}

FittingGroup trainOnScribbles(const Scene& scene, PictureSet set) {
    const Scan scan(scene, segmentClasses(scene), 0);
    if (distinctValues(toNumbers(scan.known(scan.taught))).size() < 2) {
        return {};
    }
    if (!learnsFromPixels(scene)) {
        return startImageMethods(
            scene, scan.inputs,
            {scan.inputs(scan.taught, everything), scan.known(scan.taught), std::ssize(set.classes)});
    }
    Vector labels = scan.known;
    labels(scan.scored).setConstant(-1);
    addMasked(set, scan.pixels, labels);
    return startImageMethods(scene, std::make_shared<PictureSet>(std::move(set)));
}

/// A scribbled point covers its pixel and the eight around it.
Vector scribbledClasses(const Dataset& data, const ClassList& classes) {
    const Pixels& pixels = data.picture;
    Vector known = Vector::Constant(Index{pixels.width} * pixels.height(), -1);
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
    return known;
}

}  // namespace

ClassList segmentClasses(const Scene& scene) {
    if (sourceOf(scene) == Source::Phantom) {
        return ClassList({"Other", "Organ"});
    }
    return sourceOf(scene) == Source::Set ? ClassList(scene.data->pictures->classes)
                                          : ClassList(scene.data->target, scene.data->size());
}

PictureShape scanShape(const Scene& scene) {
    if (sourceOf(scene) == Source::Phantom) {
        return PictureShape{Phantom::side, Phantom::side};
    }
    return sourceOf(scene) == Source::Set ? scene.data->pictures->shape
                                          : PictureShape{scene.data->picture.width, scene.data->picture.height(), 3};
}

Scan::Scan(const Scene& scene, const ClassList& classes, Index slice) {
    const Dataset& data = *scene.data;
    if (sourceOf(scene) == Source::Phantom) {
        const Phantom phantom(scene[own::ambiguity], scene[own::artefact], {scene[param::seed], "scan"});
        pixels = phantom.pixels;
        known = fromBottom(phantom.organ);
    } else if (sourceOf(scene) == Source::Set) {
        const PictureSet& set = *data.pictures;
        Raster picture(set.picture(set.trainingCount() + slice), set.shape);
        // At full strength, the flare would burn out tissue that is bright already.
        picture.brighten([strength = 0.6 * scene[own::artefact]](const Vector2& at) {
            return strength * flareAt(at - Vector2(-0.35, 0.2));
        });
        picture.addNoise(scene[own::noise], RandomStream(scene[param::seed], "scan", slice));
        pixels = picture.pixels();
        known = upwardMask(set, set.trainingCount() + slice);
    } else {
        pixels = data.picture;
        known = scribbledClasses(data, classes);
    }
    inputs =
        learnsFromPixels(scene) ? Inputs(Raster::inputsOf(fitted(pixels, scanShape(scene)))) : pixelFeatures(pixels);

    for (Index i = 0; i < known.size(); ++i) {
        const bool spared = data.size() >= 20 && (i % pixels.width / 3 + 2 * (i / pixels.width / 3)) % 5 == 0;
        if (known[i] >= 0) {
            (sourceOf(scene) != Source::Scribbles || spared ? scored : taught).push_back(i);
        }
    }
}

Matrix Scan::upwards(const Matrix& rows) const {
    Matrix result(rows.rows(), rows.cols());
    for (Index first = 0; first < rows.rows(); first += pixels.width) {
        result.middleRows(first, pixels.width) = rows.middleRows(rows.rows() - first - pixels.width, pixels.width);
    }
    return result;
}

ClassForecast Scan::upwards(const ClassForecast& forecast) const {
    return {upwards(forecast.probabilities), upwards(forecast.total), upwards(forecast.aleatoric)};
}

FittingGroup trainSegmenters(const Scene& scene) {
    PictureSet set{.shape = scanShape(scene), .classes = segmentClasses(scene).names, .hasMasks = true};
    if (sourceOf(scene) == Source::Scribbles) {
        return trainOnScribbles(scene, std::move(set));
    }
    const Index given = sourceOf(scene) == Source::Set ? scene.data->pictures->trainingCount() : 0;
    if (learnsFromPixels(scene)) {
        for (Index number = 0; number < (given == 0 ? 24 : std::max<Index>(given, 72)); ++number) {
            throwIfCancelled();
            const auto [pixels, mask] = trainingPicture(scene, number);
            addMasked(set, pixels, mask);
        }
        return startImageMethods(scene, std::make_shared<PictureSet>(std::move(set)));
    }
    const Index pictures = given == 0 ? 6 : 18;
    const std::vector<std::size_t> picked = sampleRows(set.shape.pixels(), 9000 / pictures);
    const Index each = std::ssize(picked);
    Inputs x(pictures * each, pixelFeatureCount);
    Vector y(x.rows());
    for (Index i = 0; i < pictures; ++i) {
        const auto [pixels, mask] = trainingPicture(scene, i * std::max<Index>(1, given / pictures));
        x.middleRows(i * each, each) = pixelFeatures(pixels)(picked, everything);
        y.segment(i * each, each) = mask(picked);
    }
    return startImageMethods(scene, x, {x, y, std::ssize(set.classes)});
}

void Tally::add(const Scan& scan, const ClassForecast& forecast) {
    for (const Index pixel : scan.scored) {
        truthAndGuess_.push_back({static_cast<Index>(scan.known[pixel]), forecast.likeliest(pixel)});
        certainty_.push_back(-forecast.total[pixel]);
    }
}

Numbers Tally::diceAfterReferral(const Scene& scene, const Numbers& shares) const {
    Matrix counts = Matrix::Zero(maxPlaneClasses, maxPlaneClasses);  // truth by guess
    for (const auto& [truth, guess] : truthAndGuess_) {
        ++counts(truth, guess);
    }
    const std::vector<std::size_t> order = ascendingOrder(certainty_);
    Numbers dice;
    std::size_t referred = 0;
    for (const double share : shares) {
        for (; static_cast<double>(referred) + 0.5 < share * static_cast<double>(order.size()); ++referred) {
            const auto [truth, guess] = truthAndGuess_[order[referred]];
            --counts(truth, guess);
            ++counts(truth, truth);
        }
        Numbers perClass;
        for (Index k = sourceOf(scene) == Source::Scribbles ? 0 : 1; k < counts.rows(); ++k) {
            if (counts.row(k).sum() > 0) {
                perClass.push_back(2 * counts(k, k) / (counts.row(k).sum() + counts.col(k).sum()));
            }
        }
        // A slice that is all background is right only if nothing is found in it.
        const double ofBackground = counts.sum() == counts(0, 0) ? 1 : 0;
        dice.push_back(!perClass.empty() ? meanOf(perClass) : ofBackground);
    }
    return dice;
}

}  // namespace credence::labs::segment
