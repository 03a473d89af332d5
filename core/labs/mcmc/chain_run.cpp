#include "core/inference/plane_vi.h"
#include "core/inference/sampling/chain_set.h"
#include "mcmc_lab.h"

namespace credence::labs::mcmc {
namespace {

constexpr Index chainCount = 4;

struct ChainSampler {
    Sampler step;
    const char* pathLegend;
};

ChainSampler chainSamplerOf(const Scene& scene) {
    static const std::map<SamplerName, ChainSampler> samplers{{SamplerName::Metropolis, {metropolisStep, "Proposal"}},
                                                              {SamplerName::Hmc, {hmcStep, "Leapfrog"}},
                                                              {SamplerName::Nuts, {nutsStep, "Leapfrog"}},
                                                              {SamplerName::Gibbs, {gibbsStep, "Last sweep"}},
                                                              {SamplerName::Langevin, {langevinStep, "Proposal"}}};
    return samplers.at(scene[own::sampler]);
}

/// A column for each chain. The first starts where the scene says, and the others far apart.
Matrix startsOf(const Scene& scene) {
    return Matrix{{scene[own::startX], 2, -2, 1.5}, {scene[own::startY], 2, -2, -1}};
}

ChainSet chainsOf(const Scene& scene, const PlaneTarget& target) {
    std::vector<ChainStart> starts(chainCount, {target.asLogDensity()});
    for (Index chain = 0; chain < chainCount; ++chain) {
        starts[chain].position = startsOf(scene).col(chain);
    }
    ChainPlan plan{.sampler = chainSamplerOf(scene).step, .draws = scene[own::samples]};
    plan.settings = {.stepSize = scene[own::stepSize],
                     .scales = Vector2::Ones(),
                     .leapfrogSteps = scene[own::leapfrogSteps],
                     .recordsPath = true};
    if (scene[own::sampler] == SamplerName::Gibbs) {
        plan.settings.scales = target.moments().covariance.diagonal().cwiseSqrt();
    }
    plan.stream = [seed = scene[param::seed]](std::uint64_t chain, int step) {
        return RandomStream(seed, "proposals", step * chainCount + chain);
    };
    return {starts, plan};
}

/// Gibbs sampling moves along one axis at a time, and so in stairs.
Curve latestMoves(const Scene& scene, const Vector& x, const Vector& y) {
    Curve moves{.stroke = Stroke::Faint};
    for (Index i = 0; i < x.size(); ++i) {
        if (i > 0 && scene[own::sampler] == SamplerName::Gibbs) {
            addPoint(moves, x[i], y[i - 1]);
        }
        addPoint(moves, x[i], y[i]);
    }
    return moves;
}

class ChainRun final : public Run {
public:
    explicit ChainRun(const Scene& scene)
        : problem_(scene),
          chains_(chainsOf(scene, *problem_.target)),
          bestQ_(viPath(*problem_.target, {{-1.6, -0.7}, 0.36 * Matrix2::Identity()}, {}, viSteps).back()) {}

    Stage stage(const Scene& /*scene*/) const override { return finished() ? Stage::Done : Stage::Fitting; }
    void step(const Scene& /*scene*/) override { chains_.advanceTo(proposals() + 1); }

    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override { return chains_.progress(); }

    Report present(const Scene& scene) const override {
        Report report{
            .panels = {pathPanel(scene), histogramPanel(scene, 0), histogramPanel(scene, 1), tracePanel(scene)}};
        if (proposals() > 0) {
            report.metrics.push_back(
                {"Acceptance", chains_.acceptance(), "The mean probability of accepting a proposal.", 2});
        }
        if (const auto mixing = chains_.mixing(unsettled())) {
            append(report.metrics, mixingMetrics(*mixing));
        }
        return report;
    }

    Results results(const Scene& /*scene*/, const Places& /*at*/) const override {
        const Mixing mixing = *chains_.mixing(unsettled());
        Matrix draws(settled(0).size(), 2);
        draws << settled(0).reshaped(), settled(1).reshaped();
        return concatenated(
            Results{{"acceptance", chains_.acceptance()},
                    {"ess", mixing.ess},
                    {"r_hat", mixing.rHat},
                    {"divergences", 1.0 * chains_.divergences()}},
            momentResults(draws, Vector::Constant(draws.rows(), 1 / static_cast<double>(draws.rows()))));
    }

    std::vector<std::string> notices() const override {
        const std::string notice = finished() ? chains_.mixing(unsettled())->notice() : "";
        return notice.empty() ? std::vector<std::string>{} : std::vector{notice};
    }

private:
    int proposals() const { return chains_.progress().done; }
    bool finished() const { return proposals() == chains_.progress().total; }
    /// The first tenth still remembers the start.
    Index unsettled() const { return proposals() / 10; }
    Matrix settled(Index axis) const { return chains_.trace(axis, unsettled()); }

    /// One coordinate from the start on: a row for each state and a column for each chain.
    Matrix wholeTrace(const Scene& scene, Index axis) const {
        Matrix trace(proposals() + 1, chainCount);
        trace << startsOf(scene).row(axis), chains_.trace(axis);
        return trace;
    }

    /// The first chain's draws whose trajectory diverged, of its states from the start on.
    Points divergentDraws(const Vector& x, const Vector& y) const {
        const std::vector<bool> flags = chains_.divergent();
        Points diverged{.glyph = Glyph::Diamond};
        for (Index draw = 0; draw < proposals(); ++draw) {
            if (flags[draw]) {
                addPoint(diverged, x[draw + 1], y[draw + 1]);
            }
        }
        return diverged;
    }

    Panel pathPanel(const Scene& scene) const {
        Panel panel = problem_.panel(scene, panels::path);
        if (scene[own::showQ]) {
            addEllipse(panel, {"q", "Best q, 2σ", Role::Approximation}, bestQ_, 2);
        }

        const Vector x = wholeTrace(scene, 0).col(0);
        const Vector y = wholeTrace(scene, 1).col(0);
        const Index shown = std::min<Index>(x.size(), 12);
        Points rejected{.glyph = Glyph::Cross};
        Curve trajectory{.stroke = Stroke::Thin};
        for (const Transition& move : chains_.recent(0)) {
            if (!move.moved) {
                addPoint(rejected, move.path.back()[0], move.path.back()[1]);
            }
        }
        for (const Vector& point : chains_.recent(0).empty() ? std::vector<Vector>{} : chains_.recent(0).back().path) {
            addPoint(trajectory, point[0], point[1]);
        }
        panel.add({"moves", "Moves", Role::Data, latestMoves(scene, x.tail(shown), y.tail(shown))});
        panel.add({"draws", "Samples", Role::Data, Points{.x = toNumbers(x), .y = toNumbers(y), .size = 0.75}});
        if (const Points diverged = divergentDraws(x, y); !diverged.x.empty()) {
            panel.add({"divergences", "Diverged", Role::Approximation, diverged});
        }
        panel.add({"rejected", "Rejected", Role::Approximation, rejected});
        panel.add({"trajectory", chainSamplerOf(scene).pathLegend, Role::Approximation, trajectory});
        panel.add({"trajectory", "", Role::Approximation, Points{.x = trajectory.x, .y = trajectory.y, .size = 0.55}});
        panel.add({"now", "Now", Role::Data, Points{{x[x.size() - 1]}, {y[y.size() - 1]}, Glyph::Ring}});
        addPointerHandle(panel, "start", {x[0], y[0]}, {own::startX.name}, {own::startY.name}).drawn = true;
        if (finished()) {
            addAlarm(panel, chains_.mixing(unsettled())->alarm());
        }
        return panel;
    }

    Panel histogramPanel(const Scene& scene, Index axis) const {
        return marginalPanel(scene, problem_, axis, toNumbers(settled(axis).reshaped()));
    }

    Panel tracePanel(const Scene& scene) const {
        const Matrix trace = wholeTrace(scene, 0);
        Panel panel = panels::traces.framed(
            scene,
            {.x = {.label = "Proposal",
                   .range = {0, std::min<double>(chains_.progress().total,
                                                 roundStep(std::max<double>(50, static_cast<double>(trace.rows()))))},
                   .wholeNumbers = true},
             .y = problem_.axes[0]});
        const Numbers times = evenGrid({0, static_cast<double>(proposals())}, static_cast<int>(trace.rows()));
        for (Index chain = chainCount; chain-- > 0;) {
            panel.add({chain == 0 ? "first" : "others", chain == 0 ? "First" : "Others",
                       chain == 0 ? Role::Data : Role::Guide,
                       Curve{times, toNumbers(trace.col(chain)), chain == 0 ? Stroke::Thin : Stroke::Faint}});
        }
        return panel;
    }

    PlaneProblem problem_;
    ChainSet chains_;
    Gaussian2 bestQ_;
};

}  // namespace

std::unique_ptr<Run> startChains(const Scene& scene) {
    return std::make_unique<ChainRun>(scene);
}

}  // namespace credence::labs::mcmc
