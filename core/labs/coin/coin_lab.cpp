#include "coin_flips.h"
#include "core/models/conjugate.h"

namespace credence::labs::coin {
namespace {

constexpr double maxFlips = 1e9;

namespace own {

const ParamRules counts{.slider = {0, 100}, .limits = {0, maxFlips}, .group = group::data, .effect = Effect::Structure};
const ParamRules shapes{.slider = {0.2, 100}, .limits = {1e-6, maxFlips}, .scale = Scale::Log, .group = group::prior};

const Param<int> heads({"heads", "Heads", "", "How many flips landed heads."}, 8, counts);
const Param<int> tails({"tails", "Tails", "", "How many flips landed tails."}, 2, counts);
const Param<std::string> order({"order", "Order", "",
                                "The flips as H and T. Counts beyond it join its end, evenly mixed."},
                               "HHTHHHHTHH", {.effect = Effect::Structure, .hasControl = false});
const Param<double> trueBias({"true_bias", "True probability of heads", "",
                              "The probability of heads when the program flips the coin."},
                             0.7, {.slider = {0, 1}, .limits = {0, 1}, .group = group::data, .effect = Effect::View});
const Param<double> priorAlpha({"prior_alpha", "Prior heads", "α",
                                "The Beta prior's first shape: it acts like heads already seen."},
                               5, shapes);
const Param<double> priorBeta({"prior_beta", "Prior tails", "β",
                               "The Beta prior's second shape: it acts like tails already seen."},
                              5, shapes);

}  // namespace own

namespace panels {

const PanelSpec belief{"belief", "Belief", "Prior, likelihood and posterior, with the MLE and the MAP.",
                       "Prior × likelihood ∝ posterior",
                       "The prior, the likelihood and the posterior of the coin's probability of heads."};
const PanelSpec history{"history", "Over time", "The belief after each flip.", "Belief over time",
                        "The posterior mean and interval after each flip."};
const PanelSpec classical{"classical",
                          "Classical test",
                          "How often a fair coin gives at least this many heads.",
                          "Classical: if the coin were fair",
                          "The probability of each count of heads from a fair coin, with the p-value's share marked.",
                          false};
const PanelSpec bayesian{"bayesian",
                         "Bayesian answer",
                         "The posterior probability that the coin favours heads.",
                         "Bayesian: given these flips",
                         "The posterior, shaded where the coin favours heads.",
                         false};

}  // namespace panels

CoinFlips flipsOf(const Scene& scene) {
    return {1.0 * scene[own::heads], 1.0 * scene[own::tails], scene[own::order]};
}

Curve betaCurve(Beta beta, Interval range) {
    // The ends stay just inside, where a density that grows without bound is still finite.
    const Interval inside{1e-9, 1 - 1e-9};
    const Interval shown{inside.clamp(range.low), inside.clamp(range.high)};
    return sampledCurve(refinedGrid(shown, around(beta.mean(), 6 * beta.sd())),
                        [&](double x) { return beta.density(x); });
}

/// Nothing if the density is flat or has a peak at each end.
std::optional<double> modeOf(Beta beta) {
    if (beta.alpha > 1 && beta.beta > 1) {
        return (beta.alpha - 1) / (beta.alpha + beta.beta - 2);
    }
    if (beta.alpha == beta.beta || (beta.alpha < 1 && beta.beta < 1)) {
        return std::nullopt;
    }
    return beta.alpha > beta.beta ? 1 : 0;
}

double visiblePeak(Beta beta) {
    const double mode = modeOf(beta).value_or(0.5);
    return std::isfinite(beta.density(mode)) ? beta.density(mode) : 2.5 * beta.density(beta.mean());
}

/// The probability that a fair coin gives at least `heads` in so many flips.
double fairTail(double heads, double flips) {
    return heads == 0 ? 1 : Beta{heads, flips - heads + 1}.cdf(0.5);
}

class CoinRun final : public Run {
public:
    explicit CoinRun(const Scene& scene)
        : prior_{scene[own::priorAlpha], scene[own::priorBeta]},
          flips_(flipsOf(scene)),
          seen_(scene[param::seen]),
          posterior_(after(seen_)) {}

    Report present(const Scene& scene) const override {
        const Beta& belief = posterior_.belief;
        Report report{.panels = {beliefPanel(scene), historyPanel(scene)},
                      .metrics = {{"Posterior mean", belief.mean(), "The probability that the next flip lands heads."},
                                  {"Posterior sd", belief.sd(), "The standard deviation of the belief about θ."},
                                  {"Log evidence", posterior_.logEvidence, "ln p(flips) under the prior.", 2}}};
        addPanel(report, scene, panels::classical, [&] { return classicalPanel(scene); });
        addPanel(report, scene, panels::bayesian, [&] { return bayesianPanel(scene); });
        return report;
    }

    Results results(const Scene& /*scene*/, const Places& at) const override {
        const Interval interval = posterior_.belief.central(0.95);
        const Numbers places = at.value_or(Numbers{posterior_.belief.mean()});
        const double heads = flips_.headsAmongFirst(seen_);
        Numbers prior;
        Numbers likelihood;
        Numbers posterior;
        for (const double chance : places) {
            refuseIf(chance <= 0 || chance >= 1, "A probability of heads to read off must lie between 0 and 1.");
            prior.push_back(prior_.density(chance));
            likelihood.push_back(std::pow(chance, heads) * std::pow(1 - chance, seen_ - heads));
            posterior.push_back(posterior_.belief.density(chance));
        }
        return {{"posterior_mean", posterior_.belief.mean()},
                {"posterior_sd", posterior_.belief.sd()},
                {"interval_95", Numbers{interval.low, interval.high}},
                {"log_evidence", posterior_.logEvidence},
                {"favours_heads", favoursHeads()},
                {"p_value", fairTail(heads, seen_)},
                {"at", places},
                {"prior_density", prior},
                {"likelihood", likelihood},
                {"posterior_density", posterior}};
    }

private:
    CoinPosterior after(double flips, Beta prior) const {
        const double heads = flips_.headsAmongFirst(flips);
        return {prior, heads, flips - heads};
    }
    CoinPosterior after(double flips) const { return after(flips, prior_); }

    double favoursHeads() const { return Beta{posterior_.belief.beta, posterior_.belief.alpha}.cdf(0.5); }

    Panel classicalPanel(const Scene& scene) const {
        const double heads = flips_.headsAmongFirst(seen_);
        // With many flips, a bar is one count in every few.
        const double stride = std::ceil((seen_ + 1) / 400);
        const auto chanceOf = [&](double count) {
            return Beta{count + 1, seen_ - count + 1}.density(0.5) / (seen_ + 1);
        };
        Panel panel = panels::classical.framed(
            scene, {.readout = "p-value = " + formatNumber(roundToDigits(fairTail(heads, seen_), 3)),
                    .x = {.label = fmt::format("Heads in {:.0f} flips", seen_),
                          .range = {-0.6, seen_ + 0.6},
                          .wholeNumbers = true},
                    .y = {"Probability", densityRange(chanceOf(std::floor(seen_ / 2)))}});
        Bars fewer{.width = 0.7 * stride};
        Bars tail = fewer;
        for (int bar = 0; bar * stride <= seen_; ++bar) {
            Bars& side = bar * stride < heads ? fewer : tail;
            side.x.push_back(bar * stride);
            side.low.push_back(0);
            side.high.push_back(chanceOf(bar * stride));
        }
        panel.add({"fewer", "Fewer heads", Role::Guide, fewer});
        panel.add({"tail", fmt::format("{:.0f} or more", heads), Role::Likelihood, tail});
        return panel;
    }

    Panel bayesianPanel(const Scene& scene) const {
        const Beta& belief = posterior_.belief;
        Panel panel =
            panels::bayesian.framed(scene, {.readout = "P(θ > ½) = " + formatToResolution(favoursHeads(), 0.001),
                                            .x = {"Probability of heads θ", {0, 1}},
                                            .y = {"Density", densityRange(visiblePeak(belief))}});
        const Curve upper = betaCurve(belief, {0.5, 1});
        const Role role = seen_ == 0 ? Role::Prior : Role::Posterior;
        panel.add({"favours_heads", "Favours heads", role, Band{upper.x, Numbers(upper.x.size(), 0), upper.y}});
        panel.add({"posterior", seen_ == 0 ? "Prior" : "Posterior", role, betaCurve(belief, panel.x.range)});
        return panel;
    }

    Panel beliefPanel(const Scene& scene) const {
        const Beta flat;
        const double peak = std::max({visiblePeak(after(flips_.count()).belief),
                                      visiblePeak(after(flips_.count(), flat).belief), visiblePeak(prior_), 2.0});
        Panel panel = panels::belief.framed(
            scene, {.x = {"Probability of heads θ", {0, 1}}, .y = {"Density", densityRange(peak)}});
        const double heads = flips_.headsAmongFirst(seen_);
        const bool update = showsUpdate(scene, flips_.count());
        const double earlier = update ? seen_ - 1 : 0;
        const double newHeads = heads - flips_.headsAmongFirst(earlier);
        const Beta& belief = posterior_.belief;
        panel.readout = fmt::format("{:.0f} heads, {:.0f} tails", heads, seen_ - heads);

        const Role role = seen_ == 0 ? Role::Prior : Role::Posterior;
        panel.add({"interval", levelText(scene) + " for θ", role,
                   shadedUnder([&](double x) { return belief.density(x); }, belief.central(scene[param::level]))});
        panel.add({"prior", update ? "Prior (last posterior)" : "Prior", Role::Prior,
                   betaCurve(after(earlier).belief, panel.x.range)});
        if (seen_ > 0) {
            const char* ofNewFlip = newHeads > 0 ? "Likelihood of heads" : "Likelihood of tails";
            const std::string legend = !update ? "Likelihood (scaled)" : ofNewFlip;
            panel.add({"likelihood", legend, Role::Likelihood,
                       betaCurve({1 + newHeads, 1 + seen_ - earlier - newHeads}, panel.x.range)});
            panel.add({"posterior", "Posterior", Role::Posterior, betaCurve(belief, panel.x.range)});
            panel.add({"mle", "MLE", Role::Likelihood, Rule{heads / seen_, Stroke::Dotted}});
            if (const auto mode = modeOf(belief)) {
                panel.add({"map", "MAP", Role::Posterior, Rule{*mode}});
            }
        }
        if (scene[param::showTruth]) {
            panel.add({"truth", "Truth", Role::Truth, Rule{scene[own::trueBias]}});
        }
        return panel;
    }

    Panel historyPanel(const Scene& scene) const {
        Panel panel =
            panels::history.framed(scene, {.x = {.label = "Flips seen",
                                                 .range = Interval{0, std::max(10.0, flips_.count())}.rounded(),
                                                 .wholeNumbers = true},
                                           .y = {"θ", {-0.05, 1.05}}});
        Band band;
        Curve mean;
        Curve frequency{.stroke = Stroke::Dotted};
        Points outcomes;
        for (double flips : evenGrid({0, seen_}, static_cast<int>(std::min(seen_, 60.0)) + 1)) {
            flips = seen_ == 0 ? 0 : std::round(flips);
            const Beta belief = after(flips).belief;
            const Interval interval = belief.central(scene[param::level]);
            band.x.push_back(flips);
            band.low.push_back(interval.low);
            band.high.push_back(interval.high);
            mean.y.push_back(belief.mean());
            if (flips == 0) {
                continue;
            }
            addPoint(frequency, flips, flips_.headsAmongFirst(flips) / flips);
            outcomes.y.push_back(flips_.headsAmongFirst(flips) - flips_.headsAmongFirst(flips - 1));
        }
        mean.x = band.x;
        outcomes.x = frequency.x;
        if (seen_ == 0) {
            panel.add({"interval", levelText(scene) + " for θ", Role::Prior, Bars{band.x, band.low, band.high}});
            panel.add({"mean", "Mean", Role::Prior, Points{mean.x, mean.y}});
            return panel;
        }
        panel.add({"interval", levelText(scene) + " for θ", Role::Posterior, band});
        panel.add({"mle", "MLE", Role::Likelihood, frequency});
        panel.add({"mean", "Mean", Role::Posterior, mean});
        if (seen_ <= 60) {
            panel.add({"flips", "Flips (heads = 1)", Role::Data, outcomes});
        }
        return panel;
    }

    Beta prior_;
    CoinFlips flips_;
    double seen_;
    CoinPosterior posterior_;
};

ParamSpecs parameters(const Scene& scene) {
    return paramList(own::heads, own::tails, own::order, own::trueBias,
                     seenParameter(scene[own::heads] + scene[own::tails]), own::priorAlpha, own::priorBeta,
                     param::showTruth.startingAt(false).explained("Shows the coin's true probability of heads."),
                     param::showUpdate, param::level, param::seed);
}

PythonFormulas formulas(const Scene& scene) {
    const CoinFlips flips = flipsOf(scene);
    const double seen = scene[param::seen];
    const double earlier = showsUpdate(scene, flips.count()) ? seen - 1 : 0;
    return {fmt::format(R"(alpha, beta, heads, tails = {}, {}, {}, {}
old_heads, old_tails = {}, {}  # the flips that the prior curve already holds


def density(a: float, b: float) -> Callable:
    log_scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return lambda p: np.exp(log_scale + (a - 1) * np.log(p) + (b - 1) * np.log1p(-p))


posterior = density(alpha + heads, beta + tails)
)",
                        scene[own::priorAlpha], scene[own::priorBeta], flips.headsAmongFirst(seen),
                        seen - flips.headsAmongFirst(seen), flips.headsAmongFirst(earlier),
                        earlier - flips.headsAmongFirst(earlier)),
            {{"belief/interval", "under(posterior)"},
             {"belief/posterior", "posterior"},
             {"belief/prior", "density(alpha + old_heads, beta + old_tails)"},
             {"belief/likelihood", "density(1 + heads - old_heads, 1 + tails - old_tails)"}}};
}

void updateDependents(Scene& scene, const Scene& /*before*/, const Parameters& /*given*/) {
    scene.set(own::order(flipsOf(scene).order()));
}

std::vector<Action> actions(const Scene& /*scene*/) {
    return {{"flip", "Flip", "Flips the coin once.", group::data},
            {"flip_ten", "Flip 10", "Flips the coin ten times.", group::data},
            {"clear", "Clear", "Forgets every flip.", group::data}};
}

Parameters perform(const Scene& scene, const std::string& action) {
    if (action == "clear") {
        return {own::heads(0), own::tails(0)};
    }
    const std::string& order = scene[own::order];
    if (action == "shuffle") {
        std::string shuffled;
        for (const std::size_t i : RandomStream(scene[param::seed], "shuffle").permutation(order.size())) {
            shuffled += order[i];
        }
        return {own::order(shuffled)};
    }
    int heads = scene[own::heads];
    int tails = scene[own::tails];
    std::string flipped;
    for (int i = 0; i < (action == "flip" ? 1 : 10); ++i) {
        const bool isHeads = RandomStream(scene[param::seed], "flips", heads + tails).uniform() < scene[own::trueBias];
        ++(isHeads ? heads : tails);
        flipped += isHeads ? 'H' : 'T';
    }
    return {own::heads(heads), own::tails(tails), own::order(order + flipped), param::seen(heads + tails)};
}

}  // namespace

Lab lab() {
    return {
        .name = "coin",
        .title = "Bayes' rule with a coin",
        .section = "Foundations",
        .summary =
            "The posterior is the prior times the likelihood, rescaled. With enough flips, the prior has almost no "
            "effect.",
        .hint = "Flip the coin, or drag the prior's sliders.",
        .timeline = {param::seen.name, "flips"},
        .predicts = true,
        .results = {{"posterior_mean", "The mean of the probability of heads."},
                    {"posterior_sd", "Its standard deviation."},
                    {"interval_95", "Its 95% interval, with equal tails."},
                    {"log_evidence", "ln p of the sequence, without a binomial coefficient."},
                    {"favours_heads", "The posterior probability that the probability of heads is above ½."},
                    {"p_value", "The probability that a fair coin gives at least as many heads in as many flips."},
                    {"at",
                     "The probabilities of heads at which the next three are read off: --at, or the posterior mean."},
                    {"prior_density", "The prior's density."},
                    {"likelihood", "The probability of the sequence."},
                    {"posterior_density", "The posterior's density."}},
        .panels = {panels::belief, panels::history, panels::classical, panels::bayesian},
        .parameters = parameters,
        .start = starts<CoinRun>,
        .revising = {.updateDependents = updateDependents},
        .interacting = {.actions = actions, .perform = perform},
        .scripting = {.formulas = formulas}};
}

}  // namespace credence::labs::coin
