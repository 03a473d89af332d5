#include "bayesopt_lab.h"
#include "core/math/maximise.h"

namespace credence::labs::bayesopt {
namespace {

/// Settings count as the same within this share of an input's range.
constexpr double settingTolerance = 0.005;

bool isSameValue(const SearchInput& input, double a, double b) {
    const double distance = std::abs(input.coordinateOf(a) - input.coordinateOf(b));
    return input.whole ? a == b : distance <= settingTolerance * input.coordinates().span();
}

GpSetting smoother(GpSetting setting) {
    constexpr double stretch = 3;
    const KernelExpression expression = setting.prior.kernel.expression();
    const std::vector<KernelSlot> slots = kernelSlots(expression);
    Numbers values = setting.prior.kernel.values();
    for (std::size_t i = 0; i < slots.size(); ++i) {
        values[i] *= slots[i].parameter.unit == KernelParameter::Unit::Length ? stretch : 1;
    }
    setting.prior.kernel = Kernel(expression, values);
    return setting;
}

/// The priors keep a few measurements from deciding that there is no noise, or no signal.
GpSetting refitted(const Scene& scene, const GpSetting& start, const GpProblem& problem) {
    const GpLogSpace space(start, gpFreeValues(scene));
    const HyperModel model = space.modelOf(problem.sampled(300));
    if (model.centre.size() == 0 || problem.y.size() < 2) {
        return start;
    }
    const Vector reach = Vector::Constant(model.centre.size(), 6);
    Ascent best = maximise(model.posterior(1), 0 * reach, {-reach, reach}, 40);
    if (scene[param::dataset] == customData) {
        // A planned experiment has few levels of each input, and a rough function is then often a lesser maximum.
        const Vector smooth = space.pointOf(smoother(start)) - model.centre;
        best = std::ranges::max(best, maximise(model.posterior(1), smooth, {-reach, reach}, 40), {}, &Ascent::value);
    }
    return space.settingAt(model.centre + best.best());
}

}  // namespace

Dataset firstPoints(const Scene& scene) {
    std::vector<std::size_t> rows(scene[param::seen]);
    std::iota(rows.begin(), rows.end(), 0);
    return scene.data->select(rows);
}

std::vector<Interval> domainOf(const Scene& scene) {
    return transformed(SearchSpace(scene).inputs, &SearchInput::range);
}

Advice::Advice(const Scene& scene, Dataset measurements, std::uint64_t round)
    : space(scene), shown(scene), setting(gpSettingOf(space.encoded(scene))) {
    shown.set(param::seen(static_cast<int>(measurements.size())));
    shown.data = std::make_shared<Dataset>(std::move(measurements));
    Scene fitted = space.encoded(shown);
    fitted.set(param::gp::inputScales(toNumbers(setting.scales)));
    const GpProblem problem = gpRowsOf(fitted);
    setting = scene[own::refit] ? refitted(fitted, gpSettingOf(fitted), problem) : gpSettingOf(fitted);
    const std::shared_ptr<const GpPosterior> posterior = setting.scaled(problem).fit(setting.prior);
    if (const auto notice = posterior->roundingNotice()) {
        notices.push_back(*notice);
    }
    model = space.decoded(setting.restored(posterior));
    best = setting.prior.mean;
    if (problem.y.size() > 0) {
        Index row = 0;
        const Inputs measured = seenRows(shown);
        best = signOf(scene) * (signOf(scene) * model->mean(measured)).maxCoeff(&row);
        bestPlace = toNumbers(measured.row(row));
    }
    draw_ = scene[own::acquisition] == Acquisition::Thompson ? drawnFunction(round) : nullptr;
    next = space.highest(std::bind_front(&Advice::worth, this),
                         scene[param::dataset] == customData ? bestPlace : Numbers{});
    shown.set(param::probeAt(next));
}

/// The posterior, drawn at some anchors and continued between them by the prior's mean, so that it is one function
/// wherever it is asked.
std::shared_ptr<const Predictive> Advice::drawnFunction(std::uint64_t round) const {
    const Inputs spread = space.spread(225);
    const Inputs measured = gpRowsOf(shown).sampled(150).x;
    GpProblem anchors{Inputs(spread.rows() + measured.rows(), spread.cols())};
    anchors.x.topRows(spread.rows()) = spread;
    anchors.x.bottomRows(measured.rows()) = measured;
    anchors.y = model->draws(anchors.x, {.seed = shown[param::seed] + (round << 32U), .count = 1});
    anchors.x = space.encoded(anchors.x);
    GpPrior exact = setting.prior;
    exact.noiseSd = 1e-4 * std::sqrt(exact.kernel.diagonal(setting.scaled(anchors).x).mean());
    return space.decoded(setting.restored(setting.scaled(anchors).fit(exact)));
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
        const double zWithoutUncertainty = gain > 0 ? HUGE_VAL : -HUGE_VAL;
        const double z = sd > 0 ? gain / sd : zWithoutUncertainty;
        return expected ? std::max(0.0, gain * normalCdf(z) + sd * Normal{}.density(z)) : normalCdf(z);
    });
}

std::optional<std::size_t> Advice::repeatedRow() const {
    for (std::size_t row = 0; row < shown.data->size(); ++row) {
        bool same = true;
        for (std::size_t i = 0; same && i < next.size(); ++i) {
            same = isSameValue(space.inputs[i], shown.data->inputs[i].values[row], next[i]);
        }
        if (same) {
            return row;
        }
    }
    return std::nullopt;
}

Numbers Advice::boundaries() const {
    Numbers sides(next.size());
    for (std::size_t i = 0; i < next.size(); ++i) {
        const SearchInput& input = space.inputs[i];
        // Categories have no order, a switch has only its two ends, and nothing lies below a logarithmic input's 0.
        const bool isSwitch = input.whole && input.range == Interval{0, 1};
        if (input.isCategorical() || isSwitch || input.range.span() == 0) {
            continue;
        }
        if (isSameValue(input, next[i], input.range.high)) {
            sides[i] = 1;
        } else if (isSameValue(input, next[i], input.range.low) && input.zeroAt == 0) {
            sides[i] = -1;
        }
    }
    return sides;
}

std::vector<std::string> Advice::nextInWords() const {
    std::vector<std::string> parts(next.size());
    for (std::size_t i = 0; i < next.size(); ++i) {
        parts[i] = space.inputs[i].name + " = " + space.inputs[i].textOf(next[i]);
    }
    return parts;
}

std::vector<std::string> Advice::cautions() const {
    std::vector<std::string> all;
    if (const auto row = repeatedRow()) {
        all.push_back(
            fmt::format("The advice repeats row {} of the data. The model expects no untried setting in these "
                        "ranges to be worth more than measuring that one again.",
                        *row + 1));
    }
    const Numbers sides = boundaries();
    std::vector<std::string> ends;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (sides[i] != 0) {
            ends.push_back(
                fmt::format("the {} {}", sides[i] > 0 ? "highest" : "lowest", inQuotes(space.inputs[i].name)));
        }
    }
    if (!ends.empty()) {
        all.push_back(
            fmt::format("The advice is on the boundary of the range that was tried, at {}. A better setting may "
                        "lie beyond it.",
                        joined(ends, " and ")));
    }
    return all;
}

}  // namespace credence::labs::bayesopt
