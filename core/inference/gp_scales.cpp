#include "core/inference/gp_scales.h"

#include <atomic>

#include "core/base/parallel.h"
#include "core/math/maximise.h"
#include "core/models/sparse_gp.h"

namespace credence {

Units GpSetting::units() const {
    return {.inputs = transformed(toNumbers(scales), [](double scale) { return Scaling{.scale = scale}; })};
}

GpProblem GpSetting::scaled(GpProblem problem) const {
    problem.x = units().standardised(std::move(problem.x));
    if (problem.inducing.rows() > 0) {
        problem.inducing = units().standardised(std::move(problem.inducing));
    }
    return problem;
}

std::shared_ptr<const Predictive> GpSetting::restored(std::shared_ptr<const Predictive> model) const {
    return scales.size() == 0 ? std::move(model) : units().restored(Model{.values = std::move(model)}).values;
}

GpLogSpace::GpLogSpace(GpSetting start, const std::vector<bool>& free) : start_(std::move(start)) {
    const std::vector<KernelSlot> slots = kernelSlots(start_.prior.kernel.expression());
    const Vector values = valuesOf(start_);
    constexpr double changeWidthsInStep = 5;
    Numbers steps;
    for (Index i = 0; i < values.size(); ++i) {
        using enum KernelParameter::Unit;
        const KernelParameter::Unit unit = i < std::ssize(slots) ? slots[i].parameter.unit : Ratio;
        if (!free[std::min(i, std::ssize(slots) + 1)] || unit == Position || (isPositive(unit) && values[i] <= 0)) {
            continue;
        }
        chosen_.push_back(i);
        if (unit == Typed) {
            steps.push_back(values[i] == 0 ? 1 : std::abs(values[i]));
        } else {
            steps.push_back(unit == ChangePoint ? changeWidthsInStep * values[i + 1] : 0);
        }
    }
    steps_ = toVector(steps);
}

Vector GpLogSpace::pointOf(const GpSetting& setting) const {
    const Eigen::ArrayXd values = valuesOf(setting)(chosen_);
    return (steps_ > 0).select(values / steps_, values.log());
}

Vector GpLogSpace::valuesOf(const GpSetting& setting) {
    return toVector(concatenated(setting.prior.kernel.values(), {setting.prior.noiseSd}, toNumbers(setting.scales)));
}

GpSetting GpLogSpace::settingAt(const Vector& point) const {
    const Index count = start_.prior.kernel.valueCount();
    Vector values = valuesOf(start_);
    values(chosen_) = (steps_ > 0).select(point.array() * steps_, point.array().exp());
    return {{Kernel(start_.prior.kernel.expression(), toNumbers(values.head(count))), values[count], start_.prior.mean},
            values.tail(start_.scales.size())};
}

Vector GpLogSpace::gradientAt(const Vector& point, Vector natural) const {
    const Index count = start_.prior.kernel.valueCount() + 1;
    const Vector values = valuesOf(settingAt(point));
    for (Index i = 0; i < steps_.size() && chosen_[i] < count; ++i) {
        natural[chosen_[i]] *= steps_[i] > 0 ? steps_[i] : values[chosen_[i]];
    }
    return natural(chosen_);
}

HyperModel GpLogSpace::modelOf(GpProblem problem) const {
    const auto rows = std::make_shared<const GpProblem>(std::move(problem));
    const bool withScales = !chosen_.empty() && chosen_.back() > start_.prior.kernel.valueCount();
    return {.centre = pointOf(start_),
            .evidence =
                [space = *this, rows, withScales](const Vector& point, Vector& gradient) {
                    const GpSetting setting = space.settingAt(point);
                    Vector natural;
                    double value = 0;
                    if (withScales) {
                        const ExactGp fit(setting.prior, setting.scaled(*rows).x, rows->y, rows->errors);
                        setting.prior.kernel.checkDefinite(fit.support(), true);
                        natural = fit.evidenceGradientWithScales();
                        value = fit.evidence().total();
                    } else {
                        value = setting.scales.size() > 0 ? setting.scaled(*rows).evidence(setting.prior, natural)
                                                          : rows->evidence(setting.prior, natural);
                    }
                    gradient = space.gradientAt(point, natural);
                    return value;
                },
            .predictive =
                [space = *this, rows](const Vector& point) {
                    const GpSetting setting = space.settingAt(point);
                    return setting.restored(setting.scaled(*rows).fit(setting.prior));
                }};
}

GpOptimum learnScales(const GpProblem& problem, const GpSetting& start, const std::vector<bool>& free,
                      const std::function<void(double)>& progress) {
    const GpProblem exact{problem.x, problem.y, Inputs(), problem.errors};
    GpSetting suited{start.prior, toVector(transformed(Units::ofInputs(problem.x).inputs,
                                                       [](const Scaling& input) { return input.scale; }))};
    suited.scales = free.back() ? suited.scales : start.scales;
    suited.prior = suggestedPrior(start.prior, suited.scaled(exact));
    GpSetting from = start;
    from.prior.noiseSd = free[free.size() - 2] && start.prior.noiseSd == 0 ? suited.prior.noiseSd : start.prior.noiseSd;
    const GpLogSpace space(from, free);
    const Vector centre = space.pointOf(suited);
    if (centre.size() == 0) {
        return {start, problem.inducing, true};
    }
    const Box box{centre.array() - 9, centre.array() + 9};

    std::atomic<int> evaluations{0};
    const auto reporting = [&](const GpProblem& rows, Interval share, double expected) -> LogDensity {
        return [&, evidence = space.modelOf(rows).evidence, share, expected](const Vector& point, Vector& gradient) {
            progress(share.at(std::min(1.0, evaluations++ / expected)));
            return evidence(point, gradient);
        };
    };
    const Matrix offsets = DrawSource{.count = problem.y.size() <= 250 ? 6 : 2}.normals(centre.size());
    std::vector<Vector> starts{space.pointOf(from), centre};
    for (const auto& offset : offsets.colwise()) {
        starts.emplace_back(centre + 0.8 * offset);
    }
    const LogDensity explored = reporting(exact.sampled(250), {0, 0.3}, 80.0 * static_cast<double>(starts.size()));
    std::vector<Ascent> ascents(starts.size());
    parallelFor(std::ssize(starts), [&](Index i) { ascents[i] = maximise(explored, starts[i], box, 80); });

    // A sample can switch off an input that all the rows would use, and there is no slope back from so far out.
    Vector best = std::ranges::max_element(ascents, {}, &Ascent::value)->best();
    if (problem.y.size() > 250) {
        best = best.array().min(centre.array() + 3).max(centre.array() - 3);
    }
    evaluations = 0;
    const Ascent finish = maximise(reporting(exact.sampled(2000), {0.3, 1}, 80), best, box, 400);
    return {space.settingAt(finish.best()), problem.inducing, finish.converged};
}

GpOptimum placeInducing(const GpProblem& problem, const GpSetting& start, std::vector<bool> free,
                        const std::function<void(double)>& progress) {
    free.back() = false;
    std::fill_n(free.rbegin() + 2, start.prior.kernel.typedValues().size(), false);
    const GpLogSpace space(start, free);
    const GpProblem scaled = start.scaled(problem);
    const Vector values = space.pointOf(start);
    const Index places = scaled.inducing.size();
    // A place is measured in typical gaps between inducing points, and stays near the data.
    const Eigen::RowVectorXd low = scaled.x.colwise().minCoeff();
    const Eigen::RowVectorXd spans = (scaled.x.colwise().maxCoeff() - low).cwiseMax(1e-9);
    const double across = std::pow(scaled.inducing.rows(), 1.0 / static_cast<double>(scaled.x.cols()));
    const Eigen::RowVectorXd gaps = spans / across;
    const auto inducingAt = [&](const Vector& point) -> Inputs {
        return (point.tail(places).reshaped(scaled.inducing.rows(), gaps.size()) * gaps.asDiagonal()).rowwise() + low;
    };

    const int budget = problem.y.size() <= 2000 ? 200 : 30;
    int evaluations = 0;
    const LogDensity bound = [&](const Vector& point, Vector& gradient) {
        progress(1.0 * evaluations++ / budget);
        const SparseGp fit(space.settingAt(point.head(values.size())).prior, scaled.x, scaled.y, inducingAt(point));
        const Vector natural = fit.gradient(1e-5 * gaps);
        gradient.resize(point.size());
        gradient.head(values.size()) = space.gradientAt(point.head(values.size()), natural);
        gradient.tail(places) =
            Matrix(natural.tail(places).reshaped(scaled.inducing.rows(), gaps.size()) * gaps.asDiagonal()).reshaped();
        return fit.evidence().total();
    };
    Vector first(values.size() + places);
    first.head(values.size()) = values;
    first.tail(places) = Matrix((scaled.inducing.rowwise() - low) * gaps.cwiseInverse().asDiagonal()).reshaped();
    Box box{first.array() - 5, first.array() + 5};
    box.lower.tail(places).setConstant(-0.05 * across);
    box.upper.tail(places).setConstant(1.05 * across);
    const Vector best = maximise(bound, first, box, budget).best();
    Inputs inducing = inducingAt(best);
    for (Index input = 0; input < start.scales.size(); ++input) {
        inducing.col(input) *= start.scales[input];
    }
    return {space.settingAt(best.head(values.size())), inducing, true};
}

}  // namespace credence
