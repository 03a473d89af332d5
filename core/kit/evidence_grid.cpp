#include "core/kit/evidence_grid.h"

#include "core/base/parallel.h"
#include "core/engine/pipeline.h"
#include "core/kit/learning.h"
#include "core/kit/panels.h"
#include "core/math/maximise.h"

namespace credence {
namespace {

constexpr Index gridSide = 21;

/// −∞ where the fit fails.
double evidenceOrNone(const SceneEvidence& evidence, const Scene& scene) {
    try {
        return evidence(scene);
    } catch (const NumericalError&) {
        return -HUGE_VAL;
    }
}

/// The unlocked numbers of a scene as coordinates: logarithms, or shares of a slider.
struct FreeValues {
    explicit FreeValues(Scene of) : scene(std::move(of)) {
        for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
            if (spec.learnable && spec.applies && !isLocked(scene, spec.name)) {
                const auto* list = std::get_if<Numbers>(&scene.value(spec.name));
                size += list != nullptr ? std::ssize(*list) : 1;
                specs.push_back(spec);
            }
        }
    }

    /// The point is the change from the scene's own values.
    Parameters at(const Vector& point) const {
        Parameters values;
        Index next = 0;
        for (const ParamSpec& spec : specs) {
            const auto moved = [&](double value) {
                return spec.kind == ParamKind::List || spec.logarithmic ? value * std::exp(point[next++])
                                                                        : value + point[next++] * spec.slider.span();
            };
            const auto* list = std::get_if<Numbers>(&scene.value(spec.name));
            values[spec.name] = list != nullptr ? Value(transformed(*list, moved))
                                                : Value(spec.limits.clamp(moved(scene.number(spec.name))));
        }
        return values;
    }

    Scene scene;
    ParamSpecs specs;
    Index size = 0;
};

}  // namespace

bool EvidenceGrid::isOf(const Scene& scene, const ParamSpecs& axes) const {
    Scene same = scene_;
    for (const ParamSpec& axis : axes) {
        same.parameters[axis.name] = scene.value(axis.name);
    }
    return done_ > 0 && sameFit(same, scene);
}

bool EvidenceGrid::finished(const Scene& scene, const ParamSpecs& axes) const {
    return done_ == gridSide && isOf(scene, axes);
}

void EvidenceGrid::advance(const Scene& scene, const ParamSpecs& axes, const SceneEvidence& evidence) {
    if (!isOf(scene, axes)) {
        scene_ = scene;
        values_.setConstant(gridSide, axes.size() > 1 ? gridSide : 1, NAN);
        done_ = 0;
    }
    parallelFor(values_.cols(), [&](Index up) {
        Scene cell = scene;
        for (std::size_t axis = 0; axis < axes.size(); ++axis) {
            cell.parameters[axes[axis].name] =
                axisOfScale(axes[axis]).at(static_cast<double>(axis == 0 ? done_ : up) / (gridSide - 1));
        }
        values_(done_, up) = std::max(-1e300, evidenceOrNone(evidence, cell));
    });
    ++done_;
}

Panel EvidenceGrid::panel(const Scene& scene, const ParamSpecs& axes, const PanelSpec& spec) const {
    const Numbers values = isOf(scene, axes) ? toNumbers(values_.reshaped())
                                             : Numbers(axes.size() > 1 ? gridSide * gridSide : gridSide, NAN);
    const double top = extentOf(values).high;
    const Interval scale = Interval{top - std::max(20.0, 1.0 * scene[param::seen]), top}.widenedIfFlat();
    Panel panel = spec.framed(
        scene, {.x = axisOfScale(axes.front()),
                .y = axes.size() > 1 ? axisOfScale(axes.back()) : Axis{"Nats", scale.padded(0.05).rounded()}});
    if (axes.size() == 1) {
        panel.add({"evidence", "", Role::Likelihood,
                   Curve{transformed(evenGrid({}, gridSide),
                                     [&](double share) { return axisOfScale(axes.front()).at(share); }),
                         values}});
    } else {
        const Field field{axes.front().slider, axes.back().slider, gridSide, values, scale};
        panel.add({"evidence", "", Role::Likelihood, field});
        if (finished(scene, axes)) {
            panel.add({"contours", "", Role::Data,
                       contoursOf(field, panel, {scale.at(0.95), scale.at(0.8), scale.at(0.5), scale.at(0.1)})});
        }
    }
    addEvidenceHandle(panel, scene, axes);
    return panel;
}

void addEvidenceHandle(Panel& panel, const Scene& scene, const ParamSpecs& axes) {
    const Link across{.parameter = axes.front().name, .digits = 3};
    const double x = panel.x.range.clamp(scene.number(across.parameter));
    if (axes.size() == 1) {
        return addDraggedLine(panel, "current", x, across);
    }
    const double y = panel.y.range.clamp(scene.number(axes.back().name));
    panel.add({"current", "Now", Role::Data, Points{{x}, {y}, Glyph::Ring}});
    addPointerHandle(panel, "current", {x, y}, across, {.parameter = axes.back().name, .digits = 3});
}

Learned learnByDifferences(const Scene& scene, const SceneEvidence& evidence, const Progress& progress) {
    constexpr int budget = 60;
    constexpr double step = 2e-3;
    const FreeValues free(scene);
    if (const auto reason = nothingToLearn(scene, std::vector<bool>(free.size, true))) {
        return {.notices = {*reason}};
    }
    const auto valueAt = [&](const Vector& point) {
        Scene moved = scene;
        for (const auto& entry : free.at(point)) {
            moved.set(entry);
        }
        return evidenceOrNone(evidence, moved);
    };
    int evaluations = 0;
    const LogDensity climbed = [&](const Vector& point, Vector& gradient) {
        progress(1.0 * evaluations++ / budget);
        gradient.resize(point.size());
        parallelFor(point.size(), [&](Index i) {
            const Vector move = step * Vector::Unit(point.size(), i);
            gradient[i] = (valueAt(point + move) - valueAt(point - move)) / (2 * step);
        });
        return valueAt(point);
    };
    const Vector reach = Vector::Constant(free.size, 6);
    const Ascent ascent = maximise(climbed, Vector::Zero(free.size), {-reach, reach}, budget);
    Learned learned{.values = free.at(ascent.best())};
    // Differences are too coarse for the optimiser's own test, so the last step's gain decides.
    if (!ascent.converged && ascent.path.size() > 1 &&
        ascent.value - valueAt(ascent.path[ascent.path.size() - 2]) > 1e-3) {
        learned.notices.emplace_back(stoppedEarlyNotice);
    }
    return learned;
}

}  // namespace credence
