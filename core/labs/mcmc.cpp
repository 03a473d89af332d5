#include "core/inference/plane_vi.h"
#include "core/inference/sampling/chain_set.h"
#include "core/kit/kit.h"
#include "core/kit/plane_problem.h"

namespace credence::labs::mcmc {
namespace {

enum class Sampler { Metropolis, Hmc, Nuts };

namespace own {

constexpr auto sampling = "Sampler";
const ParamRules places{.slider = {-4, 4}, .limits = {-1000, 1000}, .group = group::advanced};

const Param<Sampler> sampler({"sampler", "Sampler", "", "How the next point is proposed."}, Sampler::Hmc,
                             {.options = {{"metropolis", "Random walk"}, {"hmc", "HMC"}, {"nuts", "NUTS"}},
                              .group = sampling});
const Param<double> stepSize({"step_size", "Step size", "δ",
                              "The standard deviation of a random step, or the length of a leapfrog step."},
                             0.2, {.slider = {0.02, 3}, .limits = {1e-4, 100}, .scale = Scale::Log, .group = sampling});
const Param<int> leapfrogSteps({"leapfrog_steps", "Leapfrog steps", "L", "How many make one of HMC's trajectories."},
                               12, {.slider = {1, 50}, .limits = {1, 1000}, .group = sampling});
const Param<int> samples({"samples", "Proposals", "", "For each of the four chains."}, 1000,
                         {.slider = {20, 5000}, .limits = {10, 100'000}, .group = sampling});
const Param<bool> showQ({"show_q", "Best mean-field q", "", "Overlays what variational inference would answer."}, true,
                        {.group = group::show});
const Param<double> startX({"start_x", "Starting w₁", "", "The first coordinate of the first chain's start."}, -2,
                           places);
const Param<double> startY({"start_y", "Starting w₂", "", "The second coordinate of the first chain's start."}, 1,
                           places);

}  // namespace own

namespace panels {

const PanelSpec path{
    "path", "Path", "The first chain, with rejected proposals, the latest trajectory and the best q.",
    "The first chain",
    "The first chain's samples on the target, with its latest moves, trajectory and rejected proposals."};
const PanelSpec histograms{"histograms", "Histograms", "The samples against the true marginals.", "Marginal",
                           "The samples of all four chains against the true marginal density."};
const PanelSpec traces{"traces", "Traces", "The first coordinate of all four chains.", "Traces",
                       "The first coordinate of each chain over time."};

}  // namespace panels

constexpr Index chainCount = 4;

/// A column for each chain. The first starts where the scene says, and the others far apart.
Matrix startsOf(const Scene& scene) {
    return Matrix{{scene[own::startX], 2, -2, 1.5}, {scene[own::startY], 2, -2, -1}};
}

ChainSet chainsOf(const Scene& scene, const PlaneTarget& target) {
    std::vector<ChainStart> starts(chainCount, {target.asLogDensity()});
    for (Index chain = 0; chain < chainCount; ++chain) {
        starts[chain].position = startsOf(scene).col(chain);
    }
    ChainPlan plan{.sampler = std::array{metropolisStep, hmcStep, nutsStep}.at(static_cast<int>(scene[own::sampler])),
                   .draws = scene[own::samples]};
    plan.settings = {.stepSize = scene[own::stepSize],
                     .scales = Vector2::Ones(),
                     .leapfrogSteps = scene[own::leapfrogSteps],
                     .recordsPath = true};
    plan.stream = [seed = scene[param::seed]](std::uint64_t chain, int step) {
        return RandomStream(seed, "proposals", step * chainCount + chain);
    };
    return {starts, plan};
}

class McmcRun final : public Run {
public:
    explicit McmcRun(const Scene& scene)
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
        return {{"acceptance", chains_.acceptance()},
                {"ess", mixing.ess},
                {"r_hat", mixing.rHat},
                {"divergences", 1.0 * chains_.divergences()},
                {"sample_mean", toNumbers(draws.colwise().mean())},
                {"sample_covariance", toRows(gram(draws.rowwise() - draws.colwise().mean()) / draws.rows())}};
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
        panel.add(
            {"moves", "Moves", Role::Data, Curve{toNumbers(x.tail(shown)), toNumbers(y.tail(shown)), Stroke::Faint}});
        panel.add({"draws", "Samples", Role::Data, Points{.x = toNumbers(x), .y = toNumbers(y), .size = 0.75}});
        if (const Points diverged = divergentDraws(x, y); !diverged.x.empty()) {
            panel.add({"divergences", "Diverged", Role::Approximation, diverged});
        }
        panel.add({"rejected", "Rejected", Role::Approximation, rejected});
        panel.add({"trajectory", scene[own::sampler] == Sampler::Metropolis ? "Proposal" : "Leapfrog",
                   Role::Approximation, trajectory});
        panel.add({"trajectory", "", Role::Approximation, Points{.x = trajectory.x, .y = trajectory.y, .size = 0.55}});
        panel.add({"now", "Now", Role::Data, Points{{x[x.size() - 1]}, {y[y.size() - 1]}, Glyph::Ring}});
        addPointerHandle(panel, "start", {x[0], y[0]}, {own::startX.name}, {own::startY.name}).drawn = true;
        if (finished()) {
            addAlarm(panel, chains_.mixing(unsettled())->alarm());
        }
        return panel;
    }

    Panel histogramPanel(const Scene& scene, Index axis) const {
        const PanelSpec spec = panels::histograms.part(std::to_string(axis + 1));
        const Axis across = spec.zoomedX(scene, problem_.axes.at(axis));
        const Normal rough = problem_.target->moments().marginal(axis);
        const Curve truth = sampledCurve(refinedGrid(across.range, around(rough.mean, 4 * rough.sd)),
                                         [&](double value) { return problem_.target->marginalDensity(axis, value); });
        Panel panel = spec.framed(scene, {.x = across, .y = {"Density", densityRange(1.25 * extentOf(truth.y).high)}});
        panel.add(
            {"draws", "Samples", Role::Guide, histogramOf(toNumbers(settled(axis).reshaped()), across.range, 40)});
        panel.add({"truth", "Exact", Role::Posterior, truth});
        return panel;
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

ParamSpecs parameters(const Scene& scene) {
    return paramList(PlaneProblem::parameters(scene), own::sampler, own::stepSize,
                     own::leapfrogSteps.when(scene[own::sampler] == Sampler::Hmc), own::samples, own::showQ,
                     own::startX, own::startY, param::seed);
}

}  // namespace

Lab lab() {
    return {.name = "mcmc",
            .title = "Sampling a posterior",
            .section = "Approximate inference",
            .summary =
                "A random walk creeps. HMC follows the gradient a long way and is still accepted, which makes it the "
                "reference.",
            .hint = "Pause, and step one proposal at a time. Click the plane to start the chain there.",
            .timeline = {.noun = "proposals", .pace = 8},
            .results = {{"acceptance", "The mean probability of accepting a proposal."},
                        {"ess", "The smaller effective sample size of the two coordinates, over four chains."},
                        {"r_hat", "The larger split R-hat of the two."},
                        {"divergences", "How many trajectories diverged, in all the chains."},
                        {"sample_mean", "Of all the chains, without the first tenth of each."},
                        {"sample_covariance", "Likewise."}},
            .panels = {panels::path, panels::histograms, panels::traces},
            .parameters = parameters,
            .start = starts<McmcRun>};
}

}  // namespace credence::labs::mcmc
