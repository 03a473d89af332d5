#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/labs/coin_flips.h"
#include "core/labs/common/panels.h"
#include "core/models/conjugate.h"

namespace credence {
namespace {

constexpr double maxFlips = 1e9;

CoinFlips flipsOf(const Scene& scene) {
    return {scene.number("heads"), scene.number("tails"), scene.text("order")};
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

class CoinRun final : public Run {
public:
    explicit CoinRun(const Scene& scene)
        : prior_{scene.number("prior_alpha"), scene.number("prior_beta")},
          flips_(flipsOf(scene)),
          seen_(scene.number("seen")),
          posterior_(after(seen_)) {}

    Report present(const Scene& scene) const override {
        const Beta& belief = posterior_.belief;
        return {.panels = {beliefPanel(scene), historyPanel(scene)},
                .metrics = {{"Posterior mean", belief.mean(), "The probability that the next flip lands heads."},
                            {"Posterior sd", belief.sd(), "The spread of the belief about θ."},
                            {"Log evidence", posterior_.logEvidence, "ln p(flips) under the prior.", 2}}};
    }

    Results results(const Scene& /*scene*/, const Places& at) const override {
        const Interval interval = posterior_.belief.central(0.95);
        const Numbers places = at.value_or(Numbers{posterior_.belief.mean()});
        const double heads = flips_.headsAmongFirst(seen_);
        Numbers prior;
        Numbers likelihood;
        Numbers posterior;
        for (const double chance : places) {
            if (chance <= 0 || chance >= 1) {
                throw InputError("A chance of heads to read off must lie between 0 and 1.");
            }
            prior.push_back(prior_.density(chance));
            likelihood.push_back(std::pow(chance, heads) * std::pow(1 - chance, seen_ - heads));
            posterior.push_back(posterior_.belief.density(chance));
        }
        return {{"posterior_mean", posterior_.belief.mean()},
                {"posterior_sd", posterior_.belief.sd()},
                {"interval_95", Numbers{interval.low, interval.high}},
                {"log_evidence", posterior_.logEvidence},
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

    Panel beliefPanel(const Scene& scene) const {
        const Beta flat;
        const double peak = std::max({visiblePeak(after(flips_.count()).belief),
                                      visiblePeak(after(flips_.count(), flat).belief), visiblePeak(prior_), 2.0});
        Panel panel =
            framed(scene, {.name = "belief",
                           .title = "Prior × likelihood ∝ posterior",
                           .description = "The prior, the likelihood and the posterior of the coin's chance of heads.",
                           .x = {"Chance of heads θ", {0, 1}},
                           .y = {"Density", densityRange(peak)}});
        const double heads = flips_.headsAmongFirst(seen_);
        const bool update = showsUpdate(scene, flips_.count());
        const double earlier = update ? seen_ - 1 : 0;
        const double newHeads = heads - flips_.headsAmongFirst(earlier);
        const Beta& belief = posterior_.belief;
        panel.readout = fmt::format("{:.0f} heads, {:.0f} tails", heads, seen_ - heads);

        const Role role = seen_ == 0 ? Role::Prior : Role::Posterior;
        panel.marks.push_back(
            {"interval", levelText(scene) + " for θ", role,
             shadedUnder([&](double x) { return belief.density(x); }, belief.central(scene.number("level")))});
        panel.marks.push_back({"prior", update ? "Prior (last posterior)" : "Prior", Role::Prior,
                               betaCurve(after(earlier).belief, panel.x.range)});
        if (seen_ > 0) {
            const std::string legend = !update        ? "Likelihood (scaled)"
                                       : newHeads > 0 ? "Likelihood of heads"
                                                      : "Likelihood of tails";
            panel.marks.push_back({"likelihood", legend, Role::Likelihood,
                                   betaCurve({1 + newHeads, 1 + seen_ - earlier - newHeads}, panel.x.range)});
            panel.marks.push_back({"posterior", "Posterior", Role::Posterior, betaCurve(belief, panel.x.range)});
            panel.marks.push_back({"mle", "MLE", Role::Likelihood, Rule{heads / seen_, Stroke::Dotted}});
            if (const auto mode = modeOf(belief)) {
                panel.marks.push_back({"map", "MAP", Role::Posterior, Rule{*mode}});
            }
        }
        if (scene.flag("show_truth")) {
            panel.marks.push_back({"truth", "Truth", Role::Truth, Rule{scene.number("true_bias")}});
        }
        return panel;
    }

    Panel historyPanel(const Scene& scene) const {
        Panel panel = framed(scene, {.name = "history",
                                     .title = "Belief over time",
                                     .description = "The posterior mean and interval after each flip.",
                                     .x = {.label = "Flips seen",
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
            const Interval interval = belief.central(scene.number("level"));
            band.x.push_back(flips);
            band.low.push_back(interval.low);
            band.high.push_back(interval.high);
            mean.y.push_back(belief.mean());
            if (flips == 0) {
                continue;
            }
            frequency.x.push_back(flips);
            frequency.y.push_back(flips_.headsAmongFirst(flips) / flips);
            outcomes.y.push_back(flips_.headsAmongFirst(flips) - flips_.headsAmongFirst(flips - 1));
        }
        mean.x = band.x;
        outcomes.x = frequency.x;
        if (seen_ == 0) {
            panel.marks.push_back(
                {"interval", levelText(scene) + " for θ", Role::Prior, Bars{band.x, band.low, band.high}});
            panel.marks.push_back({"mean", "Mean", Role::Prior, Points{mean.x, mean.y}});
            return panel;
        }
        panel.marks.push_back({"interval", levelText(scene) + " for θ", Role::Posterior, band});
        panel.marks.push_back({"mle", "MLE", Role::Likelihood, frequency});
        panel.marks.push_back({"mean", "Mean", Role::Posterior, mean});
        if (seen_ <= 60) {
            panel.marks.push_back({"flips", "Flips (heads = 1)", Role::Data, outcomes});
        }
        return panel;
    }

    Beta prior_;
    CoinFlips flips_;
    double seen_;
    CoinPosterior posterior_;
};

class CoinLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "coin",
            .title = "Bayes' rule with a coin",
            .section = "Foundations",
            .summary =
                "The posterior is the prior times the likelihood, rescaled. With enough flips, the data overrule the "
                "prior.",
            .hint = "Flip the coin, or drag the prior's sliders.",
            .timeline = {"seen", "flips"},
            .predicts = true,
            .results = {
                {"posterior_mean", "The mean of the chance of heads."},
                {"posterior_sd", "Its standard deviation."},
                {"interval_95", "Its 95% interval, with equal tails."},
                {"log_evidence", "ln p of the sequence, without a binomial coefficient."},
                {"at", "The chances of heads at which the next three are read off: --at, or the posterior mean."},
                {"prior_density", "The prior's density."},
                {"likelihood", "The probability of the sequence."},
                {"posterior_density", "The posterior's density."}}};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const auto count = [](ParamNames names, double initial) {
            return integerParam(std::move(names), initial, {0, 100}).within(0, maxFlips).structural().in(group::data);
        };
        const auto shape = [](ParamNames names) {
            return scaleParam(std::move(names), 5, {0.2, 100}).within(1e-6, maxFlips).in(group::prior);
        };
        return {
            count({"heads", "Heads", "", "How many flips landed heads."}, 8),
            count({"tails", "Tails", "", "How many flips landed tails."}, 2),
            textParam({"order", "Order", "", "The flips as H and T. Counts beyond it join its end, evenly mixed."},
                      "HHTHHHHTHH")
                .structural()
                .withoutControl(),
            realParam(
                {"true_bias", "The coin's true chance", "", "The chance of heads when the program flips the coin."},
                0.7, {0, 1})
                .within(0, 1)
                .viewOnly()
                .in(group::data),
            seenParameter(scene.valueOr("heads", 0.0) + scene.valueOr("tails", 0.0)),
            shape(
                {"prior_alpha", "Prior heads", "α", "The Beta prior's first shape: it acts like heads already seen."}),
            shape(
                {"prior_beta", "Prior tails", "β", "The Beta prior's second shape: it acts like tails already seen."}),
            flagParam({"show_truth", "Truth", "", "Shows the coin's true chance of heads."}, false)
                .viewOnly()
                .in(group::show),
            showUpdateParameter(),
            levelParameter(),
            seedParameter(),
        };
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"belief", "Belief", "Prior, likelihood and posterior, with the MLE and the MAP."},
                {"history", "Over time", "The belief after each flip."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return std::make_unique<CoinRun>(scene);
    }

    void settle(Scene& scene, const Scene& /*before*/, const Parameters& /*given*/) const override {
        scene.parameters["order"] = flipsOf(scene).order();
    }

    std::vector<Action> actions(const Scene& /*scene*/) const override {
        return {{"flip", "Flip", "Flips the coin once.", group::data},
                {"flip_ten", "Flip 10", "Flips the coin ten times.", group::data},
                {"clear", "Clear", "Forgets every flip.", group::data}};
    }

    Parameters perform(const Scene& scene, const std::string& action) const override {
        if (action == "clear") {
            return {{"heads", 0.0}, {"tails", 0.0}};
        }
        const std::string& order = scene.text("order");
        if (action == "shuffle") {
            std::string shuffled;
            for (const std::size_t i : RandomStream(scene.seed(), "shuffle").permutation(order.size())) {
                shuffled += order[i];
            }
            return {{"order", shuffled}};
        }
        double heads = scene.number("heads");
        double tails = scene.number("tails");
        std::string flipped;
        for (int i = 0; i < (action == "flip" ? 1 : 10); ++i) {
            const bool isHeads =
                RandomStream(scene.seed(), "flips", static_cast<std::uint64_t>(heads + tails)).uniform() <
                scene.number("true_bias");
            ++(isHeads ? heads : tails);
            flipped += isHeads ? 'H' : 'T';
        }
        return {{"heads", heads}, {"tails", tails}, {"order", order + flipped}, {"seen", heads + tails}};
    }
};

}  // namespace

const Lab& coinLab() {
    static const CoinLab lab;
    return lab;
}

}  // namespace credence
