#include "evidence_landscape.h"

#include "core/math/contours.h"
#include "core/math/shifted_gaussian.h"
#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

constexpr Index lengthSteps = 49;
constexpr Index noiseSteps = 65;
constexpr Index mostRows = 600;

Panel emptyPanel(const Scene& scene) {
    const ParamSpecs axes = evidenceAxes(scene);
    return panels::evidence.framed(scene, {.x = axisOfScale(axes[0]), .y = axisOfScale(axes[1])});
}

double logStep(Interval range, Index step, Index steps) {
    return range.low * std::pow(range.high / range.low, static_cast<double>(step) / static_cast<double>(steps - 1));
}

void addClimbs(Panel& panel, const Numbers& record) {
    std::map<double, Curve, std::greater<>> climbs;  // the best, number 0, is drawn last
    for (std::size_t i = 0; i + 2 < record.size(); i += 3) {
        addPoint(climbs[record[i]], record[i + 1], record[i + 2]);
    }
    for (auto& [number, path] : climbs) {
        const bool best = number == 0;
        path.stroke = best ? Stroke::Thin : Stroke::Dotted;
        panel.add({best ? "path" : "rivals", best ? "Path" : "", Role::Approximation, path});
        if (!best) {
            panel.add({"rivals", "Other peak", Role::Approximation,
                       Points{{path.x.back()}, {path.y.back()}, Glyph::Diamond}});
        }
    }
}

/// The grid's summits, leaving out the bumps that a ridge makes where it crosses the grid at an angle.
Points peaksOf(const Matrix& values, const Panel& panel, double floor) {
    Points peaks{.glyph = Glyph::Cross};
    std::vector<std::pair<Index, Index>> kept;
    for (const auto& peak : localMaxima(values)) {
        const auto near = [&](auto other) {
            return std::abs(other.first - peak.first) + std::abs(other.second - peak.second) < 10;
        };
        const double left = values(peak.first - 1, peak.second);
        const double right = values(peak.first + 1, peak.second);
        if (values(peak.first, peak.second) < floor || values(peak.first, peak.second) - std::min(left, right) < 1e-3 ||
            std::ranges::any_of(kept, near)) {
            continue;
        }
        kept.push_back(peak);
        addPoint(peaks, logStep(panel.x.range, peak.first, lengthSteps),
                 logStep(panel.y.range, peak.second, noiseSteps));
    }
    return peaks;
}

}  // namespace

std::size_t acrossSlot(const KernelExpression& expression) {
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    const auto found = std::ranges::find_if(
        slots, [](const KernelSlot& slot) { return slot.parameter.name == lengthScaleParameter().name; });
    return found == slots.end() ? 0 : found - slots.begin();
}

ParamSpecs evidenceAxes(const Scene& scene) {
    const KernelExpression expression = kernelExpressionOf(scene);
    const ParamSpecs kernel = gpPriorParameters(scene);
    const auto slot = [&](std::size_t index) { return findSpec(kernel, kernelSlots(expression)[index].name); };
    const std::size_t across = acrossSlot(expression);
    if (familyOf(scene)->hasScale()) {
        return {slot(across), gpNoiseParameter(scene)};
    }
    return across > 0 ? ParamSpecs{slot(across), slot(0)} : ParamSpecs{slot(0)};
}

Points EvidenceLandscape::placesOf(const std::vector<GpPrior>& priors) {
    Points places;
    for (const GpPrior& prior : priors) {
        addPoint(places, prior.kernel.values()[acrossSlot(prior.kernel.expression())], prior.noiseSd);
    }
    return places;
}

EvidenceLandscape::Key EvidenceLandscape::keyOf(const Scene& scene) {
    const GpPrior prior = gpPriorOf(scene);
    const Panel panel = emptyPanel(scene);
    std::vector<double> others = prior.kernel.values();
    others[acrossSlot(prior.kernel.expression())] = 0;
    const std::string texts = joined({scene[param::kernel], scene[param::kernelFormula],
                                      prior.kernel.hasTypedMean() ? scene[param::meanFunction] : ""},
                                     ";");
    return {scene.data, scene[param::seen], texts,         others,
            prior.mean, panel.x.range,      panel.y.range, toNumbers(usedSettingOf(scene).scales)};
}

bool EvidenceLandscape::finished(const Scene& scene) const {
    return done_ == lengthSteps && key_ == keyOf(scene);
}

void EvidenceLandscape::advance(const Scene& scene, const GpProblem& problem) {
    if (Key key = keyOf(scene); key != key_) {
        key_ = std::move(key);
        values_.setConstant(lengthSteps, noiseSteps, NAN);
        done_ = 0;
    }
    const GpProblem sample = problem.sampled(mostRows);
    const KernelExpression expression = kernelExpressionOf(scene);
    const std::vector<Index> order = coarseToFine(lengthSteps);
    const Index count = std::min<Index>(2, lengthSteps - done_);
    parallelFor(count, [&](Index i) {
        const Index step = order[done_ + i];
        std::vector<double> values = key_.otherValues;
        values[acrossSlot(expression)] = logStep(key_.across, step, lengthSteps);
        Matrix covariance = Kernel(expression, values)(sample.x);
        covariance.diagonal().head(sample.errors.size()) += sample.errors.cwiseAbs2();
        const ShiftedGaussian evidence(covariance, sample.y.array() - key_.mean);
        for (Index j = 0; j < noiseSteps; ++j) {
            values_(step, j) = std::max(-1e300, evidence.logDensity(1, square(logStep(key_.up, j, noiseSteps))));
        }
    });
    done_ += count;
}

Panel EvidenceLandscape::panel(const Scene& scene) const {
    Panel panel = emptyPanel(scene);
    const double rows = std::min<double>(scene[param::seen], mostRows);
    if (scene[param::seen] > rows) {
        panel.readout = fmt::format("of {} sampled rows", mostRows);
    }

    Field field{panel.x.range, panel.y.range, lengthSteps, Numbers(lengthSteps * noiseSteps, NAN)};
    const bool current = done_ > 0 && key_ == keyOf(scene);
    if (current) {
        // A length-scale that is still to come borrows from the nearest finished one below it.
        Matrix shown = values_;
        for (Index step = 1; step < lengthSteps; ++step) {
            if (std::isnan(shown(step, 0))) {
                shown.row(step) = shown.row(step - 1);
            }
        }
        field.values = toNumbers(shown.reshaped());
        field.scale = Interval{shown.maxCoeff() - std::max(20.0, 1.5 * rows), shown.maxCoeff()}.widenedIfFlat();
    }
    panel.add({"evidence", "", Role::Likelihood, field});
    if (current && done_ == lengthSteps) {
        Numbers levels;
        for (const double drop : {0.03, 0.1, 0.25, 0.5, 0.9}) {
            levels.push_back(field.scale.at(1 - drop));
        }
        panel.add({"contours", "", Role::Data, contoursOf(field, panel, levels)});
        panel.add({"peaks", "Peak", Role::Data, peaksOf(values_, panel, field.scale.low)});
    }
    addClimbs(panel, scene[own::search]);

    addEvidenceHandle(panel, scene, evidenceAxes(scene));
    return panel;
}

Numbers EvidenceLandscape::recordOf(const std::vector<GpClimb>& climbs) {
    constexpr std::size_t mostSteps = 20;
    Numbers record;
    for (std::size_t number = 0; number < std::min<std::size_t>(climbs.size(), 4); ++number) {
        const std::vector<GpPrior>& path = climbs[number].path;
        for (std::size_t step = 0; step < path.size(); ++step) {
            if (step >= mostSteps && step + 1 < path.size()) {
                continue;
            }
            const double across = path[step].kernel.values()[acrossSlot(path[step].kernel.expression())];
            record.insert(record.end(), {static_cast<double>(number), roundToDigits(across, 4),
                                         roundToDigits(path[step].noiseSd, 4)});
        }
    }
    return record;
}

}  // namespace credence::labs::gp
