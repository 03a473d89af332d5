#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/inference/method.h"
#include "core/kit/panels.h"
#include "core/models/images/phantom.h"
#include "core/page/panel_layout.h"
#include "support/checks.h"

using namespace credence;

namespace {

constexpr double z95 = 1.959963984540054;

/// The mean and the standard deviation of a drawn density, and the area under it.
Numbers momentsOf(const Curve& curve) {
    const auto moment = [&](int power) {
        double sum = 0;
        for (std::size_t i = 1; i < curve.x.size(); ++i) {
            sum += (curve.x[i] - curve.x[i - 1]) *
                   (std::pow(curve.x[i], power) * curve.y[i] + std::pow(curve.x[i - 1], power) * curve.y[i - 1]) / 2;
        }
        return sum;
    };
    return {moment(1), std::sqrt(moment(2) - square(moment(1))), moment(0)};
}

}  // namespace

/// What a plot shows is what the mathematics says. The other tests check the results; these check the marks.
class DrawnNumbersTest : public Test {
    Q_OBJECT

private slots:
    void bandsAreTheResultsAtTheirLevel() {
        for (const char* lab : {"linear", "gp", "occam", "bnn"}) {
            const Scene scene = quick(sceneOf(lab));
            const Report report = reportOf(scene);
            for (const auto& [layer, sd] : {std::pair{"total", "total_sd"}, {"epistemic", "epistemic_sd"}}) {
                const auto band = shapeOf<Band>(report, "prediction", layer);
                const Vector mean = toVector(resultOf(scene, "mean", band.x));
                const Vector reach = z95 * toVector(resultOf(scene, sd, band.x));
                QVERIFY2(
                    near(band.low, toNumbers(mean - reach), 1e-5) && near(band.high, toNumbers(mean + reach), 1e-5),
                    lab);
            }
        }
    }

    void theSliceIsThePredictionAtTheProbe() {
        const Scene scene = sceneOf("linear");
        const Report report = reportOf(scene);
        const auto at = [&](const char* name) { return resultOf(scene, name, Numbers{0.6}).front(); };
        QVERIFY(near(momentsOf(shapeOf<Curve>(report, "slice", "y")), {at("mean"), at("total_sd"), 1}, 1e-3));
        QVERIFY(near(momentsOf(shapeOf<Curve>(report, "slice", "f")), {at("mean"), at("epistemic_sd"), 1}, 1e-3));
    }

    void theJointEllipseHoldsItsLevel() {
        const auto outline = shapeOf<Curve>(reportOf(sceneOf("gp", {{"signal_sd", 2.0}})), "joint", "prior");
        QVERIFY(near(extentOf(outline.x).high, 2 * std::sqrt(-2 * std::log(0.05)), 2e-3));
    }

    void aMeansLikelihoodNarrowsAsTheRootOfTheCount() {
        const Scene scene = sceneOf("mean", {{"points", 16.0}, {"noise_sd", 1.2}});
        QVERIFY(near(momentsOf(shapeOf<Curve>(reportOf(scene), "belief", "likelihood")),
                     {meanOf(scene.data->y()), 0.3, 1}, 1e-3));
    }

    void theCoinsMapIsThePosteriorsPeak() {
        const Report report = reportOf(sceneOf("coin", {{"prior_alpha", 2.0}, {"prior_beta", 2.0}}));
        const auto posterior = shapeOf<Curve>(report, "belief", "posterior");
        const double peak = posterior.x[std::ranges::max_element(posterior.y) - posterior.y.begin()];
        QVERIFY(near(shapeOf<Rule>(report, "belief", "map").x, peak, 0.004));
    }

    void aHistogramIsADensityOfAllTheValues() {
        QVERIFY(near(histogramOf({0.1, 0.2, 0.7, 9}, {0, 1}, 2).high, {1, 0.5}, 1e-15));
    }

    void theSimplexsDensityHasAMeanOfTwo() {
        // The triangle of two free probabilities has an area of one half.
        const Numbers inside = filtered(shapeOf<Field>(reportOf(sceneOf("simplex")), "simplex", "density").values,
                                        [](double value) { return !std::isnan(value); });
        QVERIFY(near(meanOf(inside), 2, 0.03));
    }

    void aPinKeepsTheOldBandAndAHiddenProbeHasNoGrip() {
        const Scene pinned = edited(edited(sceneOf("gp"), SetPinned{true}), SetParameters{{{"noise_sd", 0.6}}});
        const Panel panel = reportOf(edited(pinned, ToggleLayer{"prediction", "probe"})).panels.front();
        const Numbers edge = shapeOf<Band>(reportOf(sceneOf("gp")), "prediction", "epistemic").high;
        QVERIFY(std::ranges::any_of(panel.marks, [&](const Mark& mark) {
            return mark.role == Role::Ghost && std::get<Curve>(mark.shape).y == edge;
        }));
        QVERIFY(namesOf(panel.handles) == std::vector<std::string>{"probe_2"} && panel.readout.empty());
    }

    void dataOnAnotherScaleDropTheZoom() {
        const Scene zoomed = edited(sceneOf("gp"), ZoomAxis{"prediction", &Zoom::x, Interval{0, 0.5}});
        QVERIFY(reportOf(edited(zoomed, SetParameters{{{"dataset", "nile"}}})).panels.front().x.range.contains(1900));
    }

    void aLogarithmicAxisHasItsDecades() {
        QVERIFY(near(transformed(chooseTicks({.range = {0.01, 100}, .logarithmic = true}, 5), &Tick::value),
                     {0.01, 0.1, 1, 10, 100}, 1e-12));
    }

    void aRightModelCoversItsShareInTheArena() {
        Parameters values{{"points", 200.0}, {"standardize", false}};
        for (const Method& method : networkMethods()) {
            values["with_" + method.name] = false;
        }
        QVERIFY(near(resultOf(sceneOf("compare", values), "coverage").back(), 0.95, 0.05));
    }

    void theNextMeasurementIsTheLeastKnown() {
        const Report report = reportOf(quick(sceneOf("active")));
        QCOMPARE(shapeOf<Points>(report, "acquisition", "next").y.front(),
                 extentOf(shapeOf<Points>(report, "acquisition", "candidates").y).high);
    }

    void diceIsTheOverlapOfTheMaskWithTheOrgan() {
        const Scene scene = sceneOf("segment", {{"steps", 200.0}});
        const Phantom phantom(0.7, 0.7, {scene[param::seed], "scan"});
        const Eigen::ArrayXd guess = toVector(resultOf(scene, "mask")).array() - 1;
        const Eigen::ArrayXd truth = phantom.organ.transpose().reshaped().cast<double>();
        QVERIFY(near(resultOf(scene, "dice").front(), 2 * (guess * truth).sum() / (guess.sum() + truth.sum()), 1e-12));
    }

    void crossValidationTestsEachRowOnceWithoutIt() {
        // Five rows make five folds of one, and leaving a row out of a mean of five raises its error by a quarter.
        const Report report = reportOf(sceneWithPoints("occam", {{0, 1}, {1, 4}, {2, 2}, {3, 8}, {4, 5}}));
        QVERIFY(near(shapeOf<Curve>(report, "errors", "test").y.front(), 1.25 * std::sqrt(6), 1e-9));
    }

    void acceptanceIsThatOfARandomWalkOnAGaussian() {
        // In two dimensions, with steps of one standard deviation, it is 1 − 1/√5.
        const Scene scene = sceneOf(
            "mcmc", {{"sampler", "metropolis"}, {"step_size", 1.0}, {"correlation", 0.0}, {"samples", 10'000.0}});
        QVERIFY(near(resultOf(scene, "acceptance"), {1 - 1 / std::sqrt(5)}, 0.01));
    }
};

QTEST_APPLESS_MAIN(DrawnNumbersTest)
#include "drawn_numbers_test.moc"
