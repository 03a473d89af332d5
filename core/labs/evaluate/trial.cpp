#include "trial.h"

#include "evaluate_lab.h"

namespace credence::labs::evaluate {
namespace {

/// Standard normal noise for the numeric inputs, and 0 for the others. Noise on a category's column of 0 and 1 would
/// give a row that no table can hold.
Inputs unitNoiseFor(const Inputs& x, const Encoding& encoding, RandomStream stream) {
    Inputs noise = Inputs::Zero(x.rows(), x.cols());
    for (const Index column : encoding.numericColumns()) {
        for (double& value : noise.col(column)) {
            value = stream.normal();
        }
    }
    return noise;
}

Cases casesOf(const Forecast& forecast, const Vector& y, Scaling target) {
    Cases cases{.target = toNumbers(target.shift + target.scale * y.array()),
                .total = toNumbers(target.scale * forecast.total()),
                .epistemic = toNumbers(target.scale * forecast.epistemic()),
                .logLikelihood = toNumbers(forecast.logLikelihoods(y).array() - std::log(target.scale)),
                .probabilities = forecast.classes.probabilities};
    for (Index row = 0; row < y.size(); ++row) {
        cases.prediction.push_back(forecast.isOfClasses() ? static_cast<double>(forecast.classes.likeliest(row))
                                                          : target.restored(forecast.values.mean[row]));
    }
    return cases;
}

/// The nonconformity score of each target: its error in standard deviations, or −ln of its probability.
Numbers nonconformity(const Forecast& forecast, const Vector& y) {
    if (forecast.isOfClasses()) {
        return toNumbers(-forecast.logLikelihoods(y));
    }
    return toNumbers((y - forecast.values.mean).cwiseAbs().cwiseQuotient(forecast.total()));
}

/// About the forecast itself, so that an interval is centred on its prediction and a set holds its likeliest class.
void addConformal(Cases& cases, const Forecast& forecast, const Vector& y, double limit, Scaling target) {
    for (const double score : nonconformity(forecast, y)) {
        cases.covered.push_back(score <= limit ? 1 : 0);
    }
    if (forecast.isOfClasses()) {
        cases.setSize = toNumbers(
            (-forecast.classes.probabilities.array().max(1e-12).log() <= limit).cast<double>().rowwise().sum().max(1));
        cases.covered = toNumbers(toVector(cases.covered).cwiseMax(toVector(cases.outcomes())));
        return;
    }
    cases.low = toNumbers(target.shift + target.scale * (forecast.values.mean - limit * forecast.total()).array());
    cases.high = toNumbers(target.shift + target.scale * (forecast.values.mean + limit * forecast.total()).array());
}

/// The epistemic uncertainty, or the total if the method has no epistemic part.
Numbers detectionScores(const Cases& cases) {
    return extentOf(cases.epistemic).high > 0 ? cases.epistemic : cases.total;
}

}  // namespace

bool takesNoise(const Dataset& data) {
    return !std::ranges::all_of(data.inputs, &Column::isText);
}

int pictureSide(const Dataset& data) {
    const auto side = static_cast<int>(std::lround(std::sqrt(data.inputs.size())));
    const auto isPixel = [](const Column& input) {
        return !input.isText() && asciiLower(input.name).starts_with("pixel");
    };
    return side > 1 && std::cmp_equal(side * side, data.inputs.size()) && std::ranges::all_of(data.inputs, isPixel)
               ? side
               : 0;
}

Trial::Trial(const Scene& scene, const Split& split, const Encoding& encoding, const Method& method, const Tuned& tuned,
             int number) {
    const auto held = heldOutClass(scene);
    const double shift = held ? 0 : scene[own::shift];
    const RandomStream stream(scene[param::seed], "shift", number);
    Examples test = encoding.examples(split.test);
    const Examples sample = test.sampled(500);
    if (shift != 0) {
        test.x += shift * unitNoiseFor(test.x, encoding, stream);
    }
    const Forecast forecast = method.forecast(tuned.model, test.x);
    cases = casesOf(forecast, test.y, encoding.target());
    cases.rows = split.test;
    if (!cases.areClasses()) {
        cases.target = valuesAt(scene.data->y(), split.test);
    }
    const Examples calibration = encoding.examples(split.calibration);
    calibrationNonconformity = nonconformity(tuned.rehearsed(calibration.x), calibration.y);
    testNonconformity = nonconformity(forecast, test.y);
    conformalLimit = conformalQuantile(calibrationNonconformity, conformalLevel);
    addConformal(cases, forecast, test.y, conformalLimit, encoding.target());
    scores = scoresOf(cases);

    const Inputs noise = unitNoiseFor(sample.x, encoding, stream);
    const auto shifted = [&](double amount) {
        return casesOf(tuned.model(sample.x + amount * noise), sample.y, encoding.target());
    };
    for (const double level : shiftLevels) {
        const Cases at = shifted(level);
        scoreByShift.push_back(at.areClasses() ? meanOf(at.outcomes()) : std::sqrt(meanOf(at.outcomes())));
        claimedByShift.push_back(at.areClasses() ? meanOf(at.confidences())
                                                 : toVector(at.total).norm() / std::sqrt(at.total.size()));
    }
    if (held) {
        const Numbers uncertainties = detectionScores(cases);
        for (std::size_t i = 0; i < uncertainties.size(); ++i) {
            (scene.data->y()[split.test[i]] == *held ? unfamiliar : familiar).push_back(uncertainties[i]);
        }
    } else if (takesNoise(*scene.data)) {
        familiar = detectionScores(shifted(0));
        unfamiliar = detectionScores(shifted(shift > 0 ? shift : 1));
    }
    if (pictureSide(*scene.data) > 0) {
        pixels = test.x;
        for (Index i = 0; i < pixels.cols(); ++i) {
            pixels.col(i) = encoding.input(i).shift + encoding.input(i).scale * pixels.col(i).array();
        }
    }
}

}  // namespace credence::labs::evaluate
