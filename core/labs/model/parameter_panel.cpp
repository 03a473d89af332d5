#include "model_lab.h"

namespace credence::labs::model {
namespace {

constexpr int gridPoints = 201;

/// A Gaussian kernel estimate with Silverman's bandwidth. The kernel is folded back at the ends of the support.
Numbers estimatedDensity(const Numbers& samples, const Numbers& grid, Interval support) {
    constexpr int bins = 400;
    constexpr double rangeOfQuartiles = 1.349;
    const double quartiles = (quantileOf(samples, 0.75) - quantileOf(samples, 0.25)) / rangeOfQuartiles;
    const double spread = quartiles > 0 ? std::min(quartiles, sdOf(samples)) : sdOf(samples);
    const double width =
        std::max(1.06 * spread * std::pow(samples.size(), -0.2), (grid.back() - grid.front()) / gridPoints / 2);
    const Interval reach{grid.front() - 3 * width, grid.back() + 3 * width};
    const Bars counts = histogramOf(samples, reach, bins);
    const auto at = [&](double x) {
        double sum = 0;
        for (int bin = 0; bin < bins; ++bin) {
            if (counts.high[bin] > 0 && std::abs(counts.x[bin] - x) < 4 * width) {
                sum += counts.high[bin] * Normal{counts.x[bin], width}.density(x);
            }
        }
        return sum * reach.span() / bins;
    };
    return transformed(grid, [&](double x) {
        return support.contains(x) ? at(x) + at(2 * support.low - x) + at(2 * support.high - x) : 0;
    });
}

struct ParameterCurves {
    Numbers prior;
    Numbers likelihood;  // up to a factor
    Numbers posterior;
};

/// Of a parameter whose prior has numbers alone. The likelihood is left empty unless it is the only parameter.
ParameterCurves exactCurves(const WrittenModel& model, const Reported& quantity, Vector sample, const Numbers& grid,
                            Interval support) {
    const ModelNode& node = model.nodes[quantity.node];
    const Index element = quantity.row - node.offset;
    WrittenPass pass(model);
    const double share =
        node.isTruncated ? shareAboveZeroOf(*node.statement, pass.argumentsOf(quantity.node, element)) : 1;
    LawPass law(*node.statement, std::vector<bool>(node.arguments.size() + 1));
    const Numbers arguments = pass.argumentsOf(quantity.node, element);
    std::vector<ColumnSpan> variables{grid};
    for (const double& argument : arguments) {
        variables.emplace_back(&argument, 1);
    }
    const ColumnSpan logPriors = law.logDensities(variables);
    ParameterCurves curves;
    for (std::size_t i = 0; i < grid.size(); ++i) {
        const double density = std::exp(logPriors[i]) / share;
        curves.prior.push_back(support.contains(grid[i]) && std::isfinite(density) ? density : 0);
        if (model.dimension == 1) {
            sample[0] = grid[i];
            pass.setSample(sample);
            double total = 0;
            for (const std::size_t observed : model.nodesOf(ModelNode::Kind::Observed)) {
                total += toVector(pass.logDensities(observed)).sum();
            }
            curves.likelihood.push_back(std::isfinite(total) && node.allowed.contains(grid[i]) ? total : -HUGE_VAL);
        }
    }
    return curves;
}

Numbers priorSamples(const Scene& scene, const WrittenModel& model, Index row) {
    WrittenPass pass(model);
    RandomStream stream(scene[param::seed], "prior of a parameter");
    Numbers samples(static_cast<std::size_t>(std::clamp(2e7 / model.cost(), 200.0, 2000.0)));
    std::ranges::generate(samples,
                          [&] { return pass.setSample(Vector::Constant(model.sampleSize, NAN), &stream)[row]; });
    return filtered(samples, [](double value) { return std::abs(value) < largestValue; });
}

/// The marginal likelihood is the posterior over the prior, which can be estimated only where there are samples.
Numbers likelihoodFrom(const ParameterCurves& curves, const Numbers& grid, Interval sampled) {
    const double peak = extentOf(curves.prior).high;
    Numbers ratios(grid.size(), NAN);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        if (sampled.contains(grid[i]) && curves.prior[i] > 1e-3 * peak) {
            ratios[i] = curves.posterior[i] / curves.prior[i];
        }
    }
    return ratios;
}

void addPriorHandle(Panel& panel, const Scene& scene, const ModelNode& node) {
    const ParamSpecs sliders = numberSliders(scene);
    const auto sliderFor = [&](const char* role) {
        return std::ranges::find(sliders, sliderNameOf({.name = node.name + "_" + role}), &ParamSpec::name);
    };
    if (node.statement->distribution == "normal" && node.isLocationScale() && sliderFor("mean") != sliders.end() &&
        sliderFor("sd") != sliders.end()) {
        Handle handle = peakHandle({scene.number(sliderFor("mean")->name), scene.number(sliderFor("sd")->name)}, panel,
                                   *sliderFor("mean"), *sliderFor("sd"));
        handle.across.digits = 4;
        handle.layer = "prior";
        panel.handles.push_back(handle);
    }
}

}  // namespace

Panel parameterPanel(const Scene& scene, const Posterior& posterior) {
    const WrittenModel& model = posterior.model();
    const Reported quantity = posterior.chosen(scene, own::shown);
    const ModelNode& node = model.nodes[quantity.node];
    const Vector values = posterior.fit.draws().row(quantity.row);
    const bool hasPlainPrior =
        node.kind == ModelNode::Kind::Parameter && std::ranges::none_of(node.arguments, &ModelNode::Argument::varies);
    Interval support{node.isTruncated && hasPlainPrior ? 0 : -largestValue, largestValue};
    if (hasPlainPrior) {
        const Interval own =
            supportOf(*node.statement, WrittenPass(model).argumentsOf(quantity.node, quantity.row - node.offset));
        support = {std::max(support.low, own.low), std::min(support.high, own.high)};
    }
    // The prior is in view as far as that leaves the posterior a fair share of the axis.
    const Numbers priors = priorSamples(scene, model, quantity.row);
    const Interval sampled = intervalOf(values, 0.99).widenedIfFlat();
    const Interval ofPrior = priors.empty() ? sampled : intervalOf(toVector(priors), 0.9);
    const Interval wanted =
        sampled.united({sampled.padded(1.5).clamp(ofPrior.low), sampled.padded(1.5).clamp(ofPrior.high)})
            .padded(0.15)
            .rounded();
    const Axis across = panels::parameter.zoomedX(
        scene, {shortened(quantity.name, 30),
                Interval{support.clamp(wanted.low), support.clamp(wanted.high)}.widenedIfFlat()});
    const Numbers grid = evenGrid(across.range.padded(-1e-6), gridPoints);

    ParameterCurves curves =
        hasPlainPrior
            ? exactCurves(model, quantity, posterior.fit.draws().col(0), grid, support)
            : ParameterCurves{.prior = priors.empty() ? Numbers(grid.size()) : estimatedDensity(priors, grid, support)};
    curves.posterior = estimatedDensity(toNumbers(values), grid, support);
    if (curves.likelihood.empty()) {
        curves.likelihood = likelihoodFrom(curves, grid, sampled);
    } else {
        const double highest = extentOf(curves.likelihood).high;
        for (std::size_t i = 0; i < grid.size(); ++i) {
            if (posterior.fit.grid() != nullptr) {
                curves.posterior[i] =
                    curves.prior[i] > 0
                        ? curves.prior[i] * std::exp(curves.likelihood[i] - *posterior.fit.findings().logEvidence)
                        : 0;
            }
            curves.likelihood[i] = std::exp(curves.likelihood[i] - highest);
        }
    }
    const double peak = std::max(extentOf(curves.posterior).high, 1e-3 / across.range.span());
    const double factor = 0.8 * peak / std::max(extentOf(curves.likelihood).high, 1 / largestValue);

    Panel panel = panels::parameter.framed(
        scene, {.readout = meanAndSpread(values.mean(), sdOf(toNumbers(values))),
                .x = across,
                .y = {"Density", densityRange(std::max(peak, std::min(extentOf(curves.prior).high, 2 * peak)))}});
    panel.add({"posterior", "", Role::Posterior, Band{grid, Numbers(grid.size()), curves.posterior}});
    panel.add({"prior", "Prior", Role::Prior, Curve{grid, curves.prior}});
    if (Response::of(model) && model.rows.seen > 0) {
        panel.add({"likelihood", "Likelihood, scaled", Role::Likelihood,
                   Curve{grid, transformed(curves.likelihood, [&](double value) { return factor * value; }),
                         Stroke::Dashed}});
    }
    panel.add({"posterior", "Posterior", Role::Posterior, Curve{grid, curves.posterior}});
    if (posterior.bound.truth.size() > 0 && std::isfinite(posterior.bound.truth[quantity.row])) {
        panel.add({"truth", "Truth", Role::Truth, Rule{posterior.bound.truth[quantity.row]}});
    }
    addPriorHandle(panel, scene, node);
    return panel;
}

}  // namespace credence::labs::model
