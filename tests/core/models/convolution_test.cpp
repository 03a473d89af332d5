#include <rapidcheck.h>

#include "core/base/parallel.h"
#include "core/inference/networks/network_training.h"
#include "core/math/distributions.h"
#include "core/models/images/intensity_rule.h"
#include "core/models/images/raster.h"
#include "support/matrices.h"

using namespace credence;

namespace {

using Planes = std::vector<Array>;

/// A network in double precision, written from the definitions, with nothing of the product's but its weights' order.
class PlainNetwork {
public:
    PlainNetwork(Convolutions design, std::vector<Index> hidden, Index classes)
        : design_(std::move(design)), hidden_(std::move(hidden)), classes_(classes) {}

    /// A row for the picture, or for each of its pixels.
    Matrix logits(const Vector& weights, std::span<const std::uint8_t> picture) {
        next_ = weights.data();
        const PictureShape shape = design_.picture;
        Planes maps(shape.channels, Array(shape.height, shape.width));
        for (Index i = 0; i < shape.size(); ++i) {
            const auto [pixel, channel] = std::div(i, Index{shape.channels});
            maps[channel](pixel / shape.width, pixel % shape.width) = 3 * picture[i] / 255.0 - 1;
        }
        std::vector<Planes> encoded;
        for (const Index filters : design_.filters) {
            maps = encoded.emplace_back(convolved(maps, filters, 0));
            maps = design_.perPixel && encoded.size() == design_.filters.size() ? maps : transformed(maps, pooled);
        }
        if (design_.perPixel) {
            return byPixel(convolved(decoded(maps, encoded), classes_, -HUGE_VAL));
        }
        Vector values = byPixel(maps).transpose().reshaped();
        for (const Index width : hidden_) {
            values = dense(values, width).cwiseMax(0);
        }
        return dense(values, classes_).transpose();
    }

    double loss(const Vector& weights, const PictureSet& set) {
        double total = 0;
        for (Index i = 0; i < set.size(); ++i) {
            const Matrix all = logits(weights, set.picture(i));
            for (Index row = 0; row < all.rows(); ++row) {
                const Index label = set.labelsOf(i)[row];
                total += label < classes_ ? std::log(all.row(row).array().exp().sum()) - all(row, label) : 0;
            }
        }
        return total;
    }

private:
    static Array pooled(const Array& map) {
        Array small = Array::Zero((map.rows() + 1) / 2, (map.cols() + 1) / 2);
        for (Index i = 0; i < map.size(); ++i) {
            double& greatest = small(i % map.rows() / 2, i / map.rows() / 2);
            greatest = std::max(greatest, map(i));
        }
        return small;
    }

    static Matrix byPixel(const Planes& maps) {
        Matrix rows(maps[0].size(), maps.size());
        for (Index channel = 0; channel < rows.cols(); ++channel) {
            rows.col(channel) = maps[channel].transpose().reshaped();
        }
        return rows;
    }

    Planes decoded(Planes maps, std::vector<Planes> encoded) {
        for (std::size_t level = encoded.size(); level > 1; --level) {
            const Planes small = convolved(maps, design_.filters[level - 2], 0);
            maps = encoded[level - 2];
            for (std::size_t channel = 0; channel < maps.size(); ++channel) {
                const Index rows = maps[channel].rows();
                for (Index i = 0; i < maps[channel].size(); ++i) {
                    maps[channel](i) += small[channel](i % rows / 2, i / rows / 2);
                }
            }
        }
        return maps;
    }

    Planes convolved(const Planes& maps, Index filters, double floor) {
        const Index rows = maps[0].rows();
        const Index columns = maps[0].cols();
        Planes result(filters, Array::Zero(rows, columns));
        for (Array& sum : result) {
            for (const Array& map : maps) {
                Array framed = Array::Zero(rows + 2, columns + 2);
                framed.block(1, 1, rows, columns) = map;
                for (int tap = 0; tap < 9; ++tap) {
                    sum += *next_++ * framed.block(tap / 3, tap % 3, rows, columns);
                }
            }
            sum = (sum + *next_++).max(floor);
        }
        return result;
    }

    Vector dense(const Vector& values, Index width) {
        Vector result(width);
        for (double& sum : result) {
            sum = Vector::Map(next_, values.size()).dot(values) + next_[values.size()];
            next_ += values.size() + 1;
        }
        return result;
    }

    Convolutions design_;
    std::vector<Index> hidden_;
    Index classes_;
    const double* next_ = nullptr;
};

/// Three classes. With `flat`, most pixels are equal, so that pooling meets ties.
std::shared_ptr<const PictureSet> randomSet(PictureShape shape, Index count, bool masks, bool flat = false) {
    RandomStream stream(1, "pictures");
    PictureSet set{.shape = shape, .classes = {"a", "b", "c"}, .hasMasks = masks};
    for (Index i = 0; i < count * shape.size(); ++i) {
        set.values.push_back(flat && i % shape.size() > 9 ? 200 : static_cast<std::uint8_t>(256 * stream.uniform()));
    }
    for (Index i = 0; i < count * set.labelsEach(); ++i) {
        const auto label = static_cast<std::uint8_t>((masks ? 4 : 3) * stream.uniform());
        set.labels.push_back(label == 3 ? PictureSet::unlabelled : label);
    }
    return std::make_shared<PictureSet>(set);
}

/// Whether the loss, and its gradient at every `stride`-th weight, equal the plain network's.
bool matchesPlainNetwork(const Convolutions& design, const std::vector<Index>& hidden,
                         const std::shared_ptr<const PictureSet>& set, Index stride = 1) {
    const NetworkProblem problem = NetworkProblem::of({.convolutions = design, .hidden = hidden}, Examples::of(set));
    const VectorF weights =
        normalMatrix(problem.architecture.weights(), 1, 2).cast<float>().cwiseProduct(problem.priorSd);
    VectorF gradient = VectorF::Zero(weights.size());
    DataLoss loss(problem);
    loss(-weights, {0, problem.rows()}, 0, gradient);  // what one pass leaves behind must not reach the next
    const double value = loss(weights, {0, problem.rows()}, 1, gradient);

    PlainNetwork plain(design, hidden, 3);
    const auto chosen = Eigen::seq(0, weights.size() - 1, stride);
    const auto lossAt = [&](const Vector& some) {
        Vector all = weights.cast<double>();
        all(chosen) = some;
        return plain.loss(all, *set);
    };
    const Vector start = weights(chosen).cast<double>();
    return near(value, lossAt(start), 1e-4) &&
           nearMatrix(gradient(chosen).cast<double>(), finiteDifferences(lossAt, start, 1e-7), 1e-3);
}

}  // namespace

class ConvolutionTest : public Test {
    Q_OBJECT

private slots:
    void gradientsEqualFiniteDifferences() {
        for (const bool perPixel : {false, true}) {
            for (const PictureShape shape : {PictureShape{14, 6, 1}, {10, 7, 3}, {9, 5, 1}, {3, 4, 1}}) {
                QVERIFY(matchesPlainNetwork({shape, {3, 2, 2}, perPixel}, {4}, randomSet(shape, 2, perPixel)));
            }
            const PictureShape shape{8, 8, 1};
            QVERIFY(
                matchesPlainNetwork({shape, {8, 16}, perPixel}, {}, randomSet(shape, perPixel ? 2 : 37, perPixel), 23));
            QVERIFY(matchesPlainNetwork({shape, {2, 2}, perPixel}, {3}, randomSet(shape, 2, perPixel, true)));
            QVERIFY(matchesPlainNetwork({shape, {}, perPixel}, {3}, randomSet(shape, 2, perPixel)));
        }
    }

    void anyShapeGivesThePlainNetworksOutputs() {
        QVERIFY(rc::check([](bool perPixel, bool colour) {
            const PictureShape shape{*rc::gen::inRange(1, 23), *rc::gen::inRange(1, 12), colour ? 3 : 1};
            const auto filters =
                *rc::gen::container<std::vector<Index>>(*rc::gen::inRange(0, 4), rc::gen::inRange<Index>(1, 19));
            const Convolutions design{shape, filters, perPixel};
            const Architecture architecture(design, {5}, 3, Activation::Relu);
            const Vector weights = 0.2 * normalMatrix(architecture.weights(), 1, 3);
            const auto set = randomSet(shape, 1, perPixel);
            Network network(architecture);
            RC_ASSERT(nearMatrix(
                network.forward(weights.cast<float>(), Raster::inputsOf(set->picture(0)).cast<float>()).cast<double>(),
                PlainNetwork(design, {5}, 3).logits(weights, set->picture(0)), 1e-4));
        }));
    }

    void everyMethodEndsTheSameOnAnyNumberOfThreads() {
        const PictureShape shape{8, 8, 1};
        const Examples examples = Examples::of(randomSet(shape, 50, false));
        const ModelSettings settings{.network = {.convolutions = {shape, {4, 4}}, .hidden = {6}},
                                     .training = {.steps = 20, .batchSize = 20, .drawsPerStep = 1}};
        for (const Method& method :
             filtered(networkMethods(), [](const Method& each) { return each.traits.descends; })) {
            const auto drawsOn = [&](int threads) {
                setThreadCount(threads);
                const auto fitting = method.start(examples, settings);
                fitting->finish();
                return fitting->network()->belief().draws;
            };
            QVERIFY2(drawsOn(1) == drawsOn(3), method.name.c_str());
        }
    }

    void dropoutTakesWholeChannels() {
        const PictureShape shape{8, 8, 1};
        const auto fitting = dropoutMethod().start(
            Examples::of(randomSet(shape, 4, false)),
            {.network = {.convolutions = {shape, {30, 2}}}, .training = {.steps = 1, .dropRate = 0.25}});
        fitting->finish();
        const Architecture::Layer second = fitting->network()->problem().architecture.layers()[1];
        const MatrixF& draws = fitting->network()->belief().draws;
        QVERIFY((draws.topRows(second.offset).array() != 0).all());
        double dropped = 0;
        for (Index channel = 0; channel < 30; ++channel) {
            const Eigen::ArrayXi zeros =
                ((draws.middleRows(second.indexOf(9 * channel, 0), 9).array() == 0).cast<int>() +
                 (draws.middleRows(second.indexOf(9 * channel, 1), 9).array() == 0).cast<int>())
                    .colwise()
                    .sum();
            QVERIFY((zeros == 0 || zeros == 18).all());
            dropped += zeros.cast<double>().mean() / 18 / 30;
        }
        QVERIFY(near(dropped, 0.25, 0.06));
    }

    void lastLayerLaplaceHasTheLossesCurvature() {
        const PictureShape shape{6, 6, 1};
        const auto set = randomSet(shape, 40, false);
        const Convolutions design{shape, {2}};
        const auto fitting = laplaceMethod().start(
            Examples::of(set), {.network = {.convolutions = design, .hidden = {3}}, .training = {.steps = 60}});
        fitting->finish();
        const Curvature& curvature = *fitting->network()->belief().linearisation;
        QCOMPARE(curvature.mode.size() - curvature.firstFree, 12);
        PlainNetwork plain(design, {3}, 3);
        const Vector sds = fitting->network()->problem().priorSd.tail(12).cast<double>();
        const auto energy = [&](const Vector& offset) {
            Vector weights = curvature.mode.cast<double>();
            weights.tail(12) += offset;
            return plain.loss(weights, *set) + weights.tail(12).cwiseQuotient(sds).squaredNorm() / 2;
        };
        // Along L⁻ᵀ z, the second derivative is |z|².
        const Matrix directions = normalMatrix(12, 4, 1);
        for (const auto& z : directions.colwise()) {
            const Vector step = 1e-3 * curvature.precision.solveUpper(Matrix(z));
            QVERIFY(near((energy(step) + energy(-step) - 2 * energy(0 * step)) / 1e-6, z.squaredNorm(), 1e-3));
        }
    }

    void aPictureTurnsAnticlockwiseAndFitsAnotherShape() {
        const std::vector<std::uint8_t> values{0, 0, 0, 0, 0, 255, 0, 0, 0};
        Raster picture(values, {3, 3});
        picture.turn(90);
        QCOMPARE(picture.bytes(), (std::vector<std::uint8_t>{0, 255, 0, 0, 0, 0, 0, 0, 0}));
        const std::vector<std::uint8_t> wide{0, 100, 200, 220, 20, 120, 240, 220};
        QCOMPARE(fitted(pixelsFrom(wide, {4, 2}), {2, 1}), (std::vector<std::uint8_t>{60, 220}));
        QCOMPARE(fitted(pixelsFrom(wide, {4, 2}), {2, 3}), (std::vector<std::uint8_t>{50, 210, 60, 220, 70, 230}));
    }

    void theIntensityRuleIsBayesRuleOnGaussians() {
        const PictureSet set{.shape = {4, 1},
                             .values = {100, 100, 100, 150},
                             .labels = {0, 0, 0, 1},
                             .classes = {"a", "b"},
                             .hasMasks = true};
        const std::vector<std::uint8_t> levels{110, 125, 140};
        const ClassForecast forecast = IntensityRule(set).forecast(pixelsFrom(levels, {3, 1}), 20 / 255.0);
        for (Index i = 0; i < 3; ++i) {
            const double odds = 3 * Normal{100, 20}.density(levels[i]) / Normal{150, 20}.density(levels[i]);
            QVERIFY(near(forecast.probabilities(i, 0), odds / (1 + odds), 1e-3));
        }
    }
};

QTEST_APPLESS_MAIN(ConvolutionTest)
#include "convolution_test.moc"
