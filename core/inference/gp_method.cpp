#include "core/inference/gp_problem.h"
#include "core/inference/relevance_gp.h"
#include "core/math/distributions.h"
#include "core/models/classes/gp_classifier.h"

namespace credence {
namespace {

/// Beyond this many rows, values get inducing points and classes a sample of the rows.
Index exactRows(Index classes) {
    return classes <= 2 ? 2000 : static_cast<Index>(3000 / std::sqrt(classes));
}

std::unique_ptr<Fitting> gpOnClasses(const Method& method, const Examples& examples, const Kernel& kernel,
                                     const Units& units) {
    const Examples sample = units.standardised(examples.sampled(exactRows(examples.classes)));
    const auto model = std::make_shared<LaplaceGp>(kernel, sample.x, sample.y, sample.classes);
    Findings findings = findingsOf(method, *model);
    if (sample.size() < examples.size()) {
        findings.notices.push_back("The GP classifies from a sample of " + counted(sample.size(), "training row") +
                                   ".");
    }
    return closedForm(units.restored(Model{.classes = model}), findings);
}

std::unique_ptr<Fitting> gpFitting(const Method& method, const GpProblem& problem, const GpPrior& prior,
                                   const Units& units, Findings findings) {
    const std::shared_ptr<const GpPosterior> posterior = problem.fit(prior);
    if (const auto notice = posterior->roundingNotice()) {
        findings.notices.push_back(method.says(*notice));
    }
    return closedForm(units.restored(Model{.values = posterior}), std::move(findings));
}

std::unique_ptr<Fitting> gpOnValues(const Method& method, const Examples& examples, const GpPrior& prior,
                                    const Units& units) {
    constexpr Index inducingPoints = 500;
    const Examples scaled = units.standardised(examples);
    GpProblem problem{scaled.x, scaled.y, Inputs()};
    Findings findings;
    if (examples.size() > exactRows(0)) {
        problem.inducing = scaled.sampled(inducingPoints).x;
        findings.notices = {"With over " + counted(exactRows(0), "row") + ", the GP uses " +
                            counted(inducingPoints, "inducing point") + "."};
    }
    return gpFitting(method, problem, prior, units, findings);
}

std::unique_ptr<Fitting> startGp(const Method& method, const Examples& examples, const ModelSettings& settings) {
    if (settings.kernel && examples.classes > 0) {
        return gpOnClasses(method, examples, *settings.kernel, {});
    }
    if (settings.kernel) {
        return gpFitting(method, GpProblem::summarisedIfLarge(examples.x, examples.y),
                         {*settings.kernel, settings.noiseSd}, {}, {});
    }
    const RelevanceGp learned(examples.x.cols(), settings.logScales);
    return examples.classes > 0 ? gpOnClasses(method, examples, learned.prior().kernel, learned.lengthScales())
                                : gpOnValues(method, examples, learned.prior(), learned.lengthScales());
}

double gpBytes(const Method& /*method*/, const FitSize& size, const ModelSettings& /*settings*/) {
    const double exact = std::min(size.rows, static_cast<double>(exactRows(static_cast<Index>(size.classes))));
    const double copies = size.classes > 0 ? 3 * exact * size.inputs : 3 * size.cells();
    return sizeof(double) * ((size.classes + 6) * square(exact) + copies);
}

ModelSettings tuneGp(const Examples& examples, ModelSettings settings) {
    RelevanceGp gp(examples.x.cols(), settings.logScales);
    gp.tune(examples, settings.tuningEvaluations);
    settings.logScales = gp.logScales();
    return settings;
}

}  // namespace

Method gpMethod() {
    return {"gp", "Gaussian process", "GP", {.hasKernel = true}, startGp, gpBytes, tuneGp};
}

}  // namespace credence
