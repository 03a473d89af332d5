#include "core/inference/sampling/proposal_sampler.h"
#include "mcmc_lab.h"

namespace credence::labs::mcmc {
namespace {

/// Importance sampling keeps every proposal with a weight. Rejection sampling keeps some, with equal weights.
class ProposalRun final : public Run {
public:
    explicit ProposalRun(const Scene& scene)
        : problem_(scene),
          rejects_(scene[own::sampler] == SamplerName::Rejection),
          total_(scene[own::samples]),
          sampler_(*problem_.target, scene[own::proposalWidth], scene[own::dimensions], scene[param::seed]) {}

    Stage stage(const Scene& /*scene*/) const override { return finished() ? Stage::Done : Stage::Fitting; }
    void step(const Scene& /*scene*/) override { proposals_.push_back(sampler_.propose(proposals_.size())); }
    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override {
        return TrainingProgress{static_cast<int>(proposals_.size()), total_};
    }

    Report present(const Scene& scene) const override {
        const Kept kept = keptSamples();
        Report report{.panels = {planePanel(scene, kept)}};
        for (const Index axis : {0, 1}) {
            report.panels.push_back(
                marginalPanel(scene, problem_, axis, toNumbers(kept.samples.col(axis)), toNumbers(kept.shares)));
        }
        report.panels.push_back(estimatePanel(scene));
        if (rejects_ && !proposals_.empty()) {
            report.metrics.push_back(
                {"Acceptance", acceptance(kept), "The share of the proposals that were accepted.", 3});
        }
        report.metrics.push_back({"Effective sample size", kept.effectiveSize(),
                                  "How many independent samples of the target these are worth.", 0});
        return report;
    }

    Results results(const Scene& /*scene*/, const Places& /*at*/) const override {
        const Kept kept = keptSamples();
        Results results{{"acceptance", acceptance(kept)}, {"ess", kept.effectiveSize()}};
        if (rejects_) {
            results.emplace_back("envelope", std::exp(std::min(sampler_.logEnvelope(), std::log(largestValue))));
        }
        if (kept.shares.size() > 0) {
            results.emplace_back("largest_weight", kept.shares.maxCoeff());
            append(results, momentResults(kept.samples, kept.shares));
        }
        return results;
    }

    std::vector<std::string> notices() const override {
        const std::string fault = faultOf(keptSamples());
        if (fault.empty()) {
            return {};
        }
        return {fault + ", so the estimates are unreliable. Change the proposal's width, or make more proposals."};
    }

private:
    struct Kept {
        Matrix samples;
        Vector shares;

        double effectiveSize() const { return shares.size() > 0 ? 1 / shares.squaredNorm() : 0; }
    };

    bool finished() const { return std::ssize(proposals_) == total_; }
    double acceptance(const Kept& kept) const {
        return static_cast<double>(kept.shares.size()) / static_cast<double>(proposals_.size());
    }

    Kept keptSamples() const {
        const auto kept = filtered(proposals_, [&](const auto& proposal) { return proposal.isAccepted || !rejects_; });
        Kept result{Matrix(kept.size(), 2), Vector(kept.size())};
        for (Index i = 0; i < std::ssize(kept); ++i) {
            result.samples.row(i) = kept[i].point;
            result.shares[i] = rejects_ ? 0 : kept[i].logWeight;
        }
        if (!kept.empty()) {
            result.shares = (result.shares.array() - result.shares.maxCoeff()).exp();
            result.shares /= result.shares.sum();
        }
        return result;
    }

    std::string faultOf(const Kept& kept) const {
        // A Gaussian target's weights have an infinite variance under a proposal of less than √½ of its width.
        constexpr double leastVarianceRatio = 0.5;
        constexpr double leastEffectiveSize = 50;
        if (!finished()) {
            return "";
        }
        if (kept.shares.size() == 0) {
            return "No proposal was accepted";
        }
        if (kept.effectiveSize() < leastEffectiveSize) {
            return fmt::format("The effective sample size is only {:.0f}", kept.effectiveSize());
        }
        const double ratio =
            sampler_.proposalDistribution().covariance(0, 0) / problem_.target->moments().covariance(0, 0);
        return ratio <= leastVarianceRatio ? "The proposal is too narrow to reach the target's tails" : "";
    }

    /// A point's area is in proportion to its weight, in a few sizes.
    static void addWeighted(Panel& panel, const Kept& kept) {
        constexpr int sizes = 8;
        constexpr double largestSize = 2;
        std::array<Points, sizes> bySize;
        const double largest = kept.shares.size() > 0 ? kept.shares.maxCoeff() : 1;
        for (Index i = 0; i < kept.shares.size(); ++i) {
            const int size = std::min(sizes - 1, static_cast<int>(sizes * std::sqrt(kept.shares[i] / largest)));
            addPoint(bySize.at(size), kept.samples(i, 0), kept.samples(i, 1));
        }
        for (int size = sizes; size-- > 0;) {
            bySize.at(size).size = largestSize * (size + 1) / sizes;
            panel.add({"draws", "Samples, sized by weight", Role::Data, bySize.at(size)});
        }
    }

    Panel planePanel(const Scene& scene, const Kept& kept) const {
        Panel panel = problem_.panel(scene, panels::path);
        panel.title = rejects_ ? "Rejection sampling" : "Importance sampling";
        panel.description = "Independent proposals on the target, with the Gaussian that they come from.";
        if (rejects_) {
            Points rejected{.glyph = Glyph::Cross, .size = 0.6};
            for (const auto& proposal : proposals_) {
                if (!proposal.isAccepted) {
                    addPoint(rejected, proposal.point.x(), proposal.point.y());
                }
            }
            panel.add({"rejected", "Rejected", Role::Guide, rejected});
            panel.add({"draws", "Accepted", Role::Data,
                       Points{.x = toNumbers(kept.samples.col(0)), .y = toNumbers(kept.samples.col(1)), .size = 0.75}});
        } else {
            addWeighted(panel, kept);
        }
        addEllipse(panel, {"proposal", "Proposal q, 2σ", Role::Approximation}, sampler_.proposalDistribution(), 2,
                   false);
        addAlarm(panel, faultOf(kept));
        return panel;
    }

    /// The estimate of the first coordinate's mean after each proposal.
    Panel estimatePanel(const Scene& scene) const {
        const Normal exact = problem_.target->moments().marginal(0);
        Panel panel = panels::traces.framed(
            scene, {.title = "Estimate of the mean",
                    .description = "The estimated mean of the first coordinate as proposals are added.",
                    .x = {.label = "Proposal", .range = {0, 1.0 * total_}, .wholeNumbers = true},
                    .y = {problem_.axes[0].label, around(exact.mean, 1.5 * exact.sd).rounded()}});
        Curve estimate{.stroke = Stroke::Thin};
        double mean = 0;
        double logTotal = -HUGE_VAL;
        for (std::size_t i = 0; i < proposals_.size(); ++i) {
            if (const auto& proposal = proposals_[i]; proposal.isAccepted || !rejects_) {
                const double logWeight = rejects_ ? 0 : proposal.logWeight;
                logTotal = std::max(logTotal, logWeight) + std::log1p(std::exp(-std::abs(logTotal - logWeight)));
                mean += std::exp(logWeight - logTotal) * (proposal.point.x() - mean);
                addPoint(estimate, static_cast<double>(i + 1), mean);
            }
        }
        panel.add({"truth", "Exact", Role::Posterior, Curve{{0, 1.0 * total_}, {exact.mean, exact.mean}}});
        panel.add({"estimate", "Estimate", Role::Data, estimate});
        return panel;
    }

    PlaneProblem problem_;
    bool rejects_;
    int total_;
    ProposalSampler sampler_;
    std::vector<ProposalSampler::Proposal> proposals_;
};

}  // namespace

std::unique_ptr<Run> startIndependentProposals(const Scene& scene) {
    return std::make_unique<ProposalRun>(scene);
}

}  // namespace credence::labs::mcmc
