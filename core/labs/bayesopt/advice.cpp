#include "bayesopt_lab.h"
#include "core/math/maximise.h"

namespace credence::labs::bayesopt {
namespace {

/// An even grid for one or two inputs, and for more a cloud that is always the same.
Inputs spreadOver(const std::vector<Interval>& domain, int count) {
    if (domain.size() == 1) {
        return toVector(evenGrid(domain.front(), std::min(count, 201)));
    }
    if (domain.size() == 2) {
        return gridOver(domain[0], domain[1], static_cast<int>(std::sqrt(count)));
    }
    Inputs places(count, domain.size());
    RandomStream stream(0, "candidates");
    for (Index input = 0; input < places.cols(); ++input) {
        for (double& value : places.col(input)) {
            value = domain[input].clamp(domain[input].padded(0.05).at(stream.uniform()));
        }
    }
    return places;
}

/// The priors keep a few measurements from deciding that there is no noise, or no signal.
GpSetting refitted(const Scene& scene, const GpSetting& start, const GpProblem& problem) {
    const GpLogSpace space(start, gpFreeValues(scene));
    const HyperModel model = space.modelOf(problem.sampled(300));
    if (model.centre.size() == 0 || problem.y.size() < 2) {
        return start;
    }
    const Vector reach = Vector::Constant(model.centre.size(), 6);
    return space.settingAt(model.centre + maximise(model.posterior(1), 0 * reach, {-reach, reach}, 40).best());
}

}  // namespace

Dataset firstPoints(const Scene& scene) {
    std::vector<std::size_t> rows(scene[param::seen]);
    std::iota(rows.begin(), rows.end(), 0);
    return scene.data->select(rows);
}

std::vector<Interval> domainOf(const Scene& scene) {
    const auto hidden = generatorOf(scene);
    return hidden ? hidden->domain()
                  : mapped(scene.data->inputs, [](const Column& input) { return extentOf(input.values); });
}

Numbers highestPlace(const std::vector<Interval>& domain, const std::function<Vector(const Inputs&)>& height) {
    const bool many = domain.size() > 2;
    std::vector<Interval> box = domain;
    Numbers best = mapped(domain, &Interval::centre);
    double top = -HUGE_VAL;
    for (int round = 0; round < (many ? 12 : 4); ++round) {
        const Inputs places = spreadOver(box, round == 0 ? (many ? 3000 : 961) : (many ? 200 : 25));
        Index row = 0;
        if (const double value = height(places).maxCoeff(&row); value > top) {
            top = value;
            best = toNumbers(places.row(row));
        }
        for (std::size_t input = 0; input < box.size(); ++input) {
            const double reach = box[input].span() * (many ? 0.3 : round == 0 ? 0.035 : 0.2);
            box[input] = {domain[input].clamp(best[input] - reach), domain[input].clamp(best[input] + reach)};
        }
    }
    return best;
}

Advice::Advice(const Scene& scene, Dataset measurements, std::uint64_t round)
    : shown(scene), setting(gpSettingOf(scene)) {
    shown.set(param::seen(static_cast<int>(measurements.size())));
    shown.set(param::gp::inputScales(toNumbers(setting.scales)));
    shown.data = std::make_shared<Dataset>(std::move(measurements));
    const GpProblem problem = gpRowsOf(shown);
    setting = scene[own::refit] ? refitted(shown, gpSettingOf(shown), problem) : gpSettingOf(shown);
    const std::shared_ptr<const GpPosterior> posterior = setting.scaled(problem).fit(setting.prior);
    if (const auto notice = posterior->roundingNotice()) {
        notices.push_back(*notice);
    }
    model = setting.restored(posterior);
    best = setting.prior.mean;
    if (problem.y.size() > 0) {
        Index row = 0;
        best = signOf(scene) * (signOf(scene) * model->mean(problem.x)).maxCoeff(&row);
        bestPlace = toNumbers(problem.x.row(row));
    }
    draw_ = scene[own::acquisition] == Acquisition::Thompson ? drawnFunction(round) : nullptr;
    next = highestPlace(domainOf(scene), std::bind_front(&Advice::worth, this));
    shown.set(param::probeAt(next));
}

/// The posterior, drawn at some anchors and continued between them by the prior's mean, so that it is one function
/// wherever it is asked.
std::shared_ptr<const Predictive> Advice::drawnFunction(std::uint64_t round) const {
    const Inputs spread = spreadOver(domainOf(shown), 225);
    const Inputs measured = gpRowsOf(shown).sampled(150).x;
    GpProblem anchors{Inputs(spread.rows() + measured.rows(), spread.cols())};
    anchors.x.topRows(spread.rows()) = spread;
    anchors.x.bottomRows(measured.rows()) = measured;
    anchors.y = model->draws(anchors.x, {.seed = shown[param::seed] + (round << 32U), .count = 1});
    GpPrior exact = setting.prior;
    exact.noiseSd = 1e-4 * std::sqrt(exact.kernel.diagonal(setting.scaled(anchors).x).mean());
    return setting.restored(setting.scaled(anchors).fit(exact));
}

Vector Advice::worth(const Inputs& at) const {
    const double sign = signOf(shown);
    if (draw_) {
        return sign * draw_->mean(at);
    }
    const Marginals f = model->marginals(at);
    if (shown[own::acquisition] == Acquisition::Bound) {
        return sign * f.mean + shown[own::exploration] * f.epistemicSd();
    }
    const bool expected = shown[own::acquisition] == Acquisition::Improvement;
    return (sign * (f.mean.array() - best)).matrix().binaryExpr(f.epistemicSd(), [expected](double gain, double sd) {
        const double z = sd > 0 ? gain / sd : gain > 0 ? HUGE_VAL : -HUGE_VAL;
        return expected ? std::max(0.0, gain * normalCdf(z) + sd * Normal{}.density(z)) : normalCdf(z);
    });
}

}  // namespace credence::labs::bayesopt
