#include "core/inference/gp_estimate.h"
#include "core/inference/logistic.h"
#include "core/inference/relevance_gp.h"
#include "core/math/distributions.h"
#include "core/models/classes/gp_classifier.h"

namespace credence {
namespace {

/// Beyond this many rows, classes get a sample of the rows.
Index exactRows(Index classes) {
    return classes <= 2 ? 2000 : static_cast<Index>(3000 / std::sqrt(classes));
}

/// A smooth kernel on few inputs is all but determined by its values at a small share of the rows. The fit on those is
/// then the same, and predicts far more quickly.
std::shared_ptr<const LatentClassifier> gpClassifier(const Kernel& kernel, const Examples& rows) {
    constexpr Index fewestRowsToReduce = 500;
    constexpr double varianceShareLeft = 1e-9;
    if (rows.size() >= fewestRowsToReduce) {
        const Index most = rows.size() / std::max<Index>(3, rows.classes);
        const Inputs support = WhitenedGp::supportAmong(kernel, rows.x, most, varianceShareLeft);
        if (support.rows() < most) {
            return std::make_shared<LaplaceLogistic>(WhitenedGp({kernel}, support), rows.x, rows.y, rows.classes);
        }
    }
    return std::make_shared<LaplaceGp>(kernel, rows.x, rows.y, rows.classes);
}

std::unique_ptr<PredictiveFitting> gpOnClasses(const Method& method, const Examples& examples, const Kernel& kernel,
                                               const Units& units) {
    const Examples sample = units.standardised(examples.sampled(exactRows(examples.classes)));
    const auto model = gpClassifier(kernel, sample);
    Findings findings = findingsOf(method, *model);
    if (sample.size() < examples.size()) {
        findings.notices.push_back("The GP classifies from a sample of " + counted(sample.size(), "training row") +
                                   ".");
    }
    return closedForm(units.restored(Model{.classes = model}), findings);
}

std::unique_ptr<PredictiveFitting> gpOnValues(const Method& method, const Examples& examples, const GpEstimate& scales,
                                              const Units& units) {
    const Examples scaled = units.standardised(examples);
    const GpProblem problem{scaled.x, scaled.y, Inputs()};
    const std::shared_ptr<const GpPosterior> posterior = problem.fit(scales.mode.prior);
    Findings findings;
    for (const auto& notice : {posterior->roundingNotice(), approximationNotice(*posterior)}) {
        if (notice) {
            findings.notices.push_back(method.says(*notice));
        }
    }
    findings.alarm = posterior->error.isTolerable() ? "" : "Approximate";
    const Model model{.values = scales.members.size() > 1 ? scales.modelOf(problem) : posterior};
    return closedForm(units.restored(model), std::move(findings));
}

/// For an RBF kernel.
GpEstimate scalesFor(const Examples& examples, const ModelSettings& settings) {
    const GpSetting given{{*settings.kernel, settings.noiseSd}};
    const auto [signal, lengthScale, noise] = settings.estimated;
    return settings.estimated.any() ? estimateGp({examples.x, examples.y, Inputs()}, given,
                                                 {signal, lengthScale, noise, false}, EstimateEffort::Full)
                                    : GpEstimate::known(given);
}

std::unique_ptr<PredictiveFitting> startGp(const Method& method, const Examples& examples,
                                           const ModelSettings& settings) {
    if (settings.kernel && examples.classes > 0) {
        return gpOnClasses(method, examples, *settings.kernel, {});
    }
    if (settings.kernel) {
        return gpOnValues(method, examples, scalesFor(examples, settings), {});
    }
    const RelevanceGp learned(examples.x.cols(), settings.logScales);
    return examples.classes > 0
               ? gpOnClasses(method, examples, learned.prior().kernel, learned.lengthScales())
               : gpOnValues(method, examples, GpEstimate::known({learned.prior()}), learned.lengthScales());
}

double gpBytes(const Method& /*method*/, const FitSize& size, const ModelSettings& /*settings*/) {
    if (size.classes > 0) {
        const double exact = std::min(size.rows, static_cast<double>(exactRows(static_cast<Index>(size.classes))));
        return sizeof(double) * ((size.classes + 6) * square(exact) + 3 * exact * size.inputs);
    }
    // Beyond the dense solver's limit, the largest matrices are those of 2,000 inducing points.
    const double side = size.rows <= GpProblem::mostDenseRows ? size.rows : 6000;
    return sizeof(double) * (2 * square(side) + 12 * size.cells());
}

ModelSettings tuneGp(const Examples& examples, ModelSettings settings) {
    RelevanceGp gp(examples.x.cols(), settings.logScales);
    // One input gets the search of the gp lab, which takes all the rows and finds detail that a single climb misses.
    constexpr Index fewestRowsToSearch = 50;
    const bool searches = examples.classes == 0 && examples.x.cols() == 1 && examples.size() >= fewestRowsToSearch &&
                          settings.logScales.size() == 0;
    if (searches) {
        const GpPrior best = estimateGp({examples.x, examples.y, Inputs()}, {gp.prior()}, {true, true, true, false},
                                        EstimateEffort::Full)
                                 .mode.prior;
        settings.logScales =
            Eigen::Vector3d(best.kernel.values()[0], best.noiseSd, best.kernel.values()[1]).array().log();
        return settings;
    }
    gp.tune(examples, settings.tuningEvaluations);
    settings.logScales = gp.logScales();
    return settings;
}

}  // namespace

Method gpMethod() {
    return {"gp", "Gaussian process", "GP", {.hasKernel = true}, startGp, gpBytes, tuneGp};
}

}  // namespace credence
