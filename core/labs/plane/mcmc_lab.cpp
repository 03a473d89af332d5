#include "core/inference/plane_vi.h"
#include "core/labs/common/sampler_notices.h"
#include "core/labs/plane/chains.h"

namespace credence {
namespace {

void extend(Numbers& x, Numbers& y, const Vector& point) {
    x.push_back(point[0]);
    y.push_back(point[1]);
}

class McmcRun final : public Run {
public:
    explicit McmcRun(const Scene& scene)
        : problem_(scene),
          chains_(scene, *problem_.target),
          total_(scene.integer("samples")),
          bestQ_(viPath(*problem_.target, {{-1.6, -0.7}, 0.36 * Matrix2::Identity()}, {}, viSteps).back()) {}

    Stage stage(const Scene& /*scene*/) const override {
        return chains_.proposals() < total_ ? Stage::Fitting : Stage::Done;
    }
    void step(const Scene& /*scene*/) override { chains_.propose(); }

    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override {
        return TrainingProgress{static_cast<int>(chains_.proposals()), total_};
    }

    Report present(const Scene& scene) const override {
        Report report{
            .panels = {pathPanel(scene), histogramPanel(scene, 0), histogramPanel(scene, 1), tracePanel(scene)}};
        if (chains_.proposals() > 0) {
            report.metrics.push_back(
                {"Acceptance", chains_.acceptance(), "The mean probability of accepting a proposal.", 2});
        }
        if (const auto mixing = chains_.mixing()) {
            std::ranges::move(mixingMetrics(*mixing), std::back_inserter(report.metrics));
        }
        return report;
    }

    Results results(const Scene& /*scene*/, const Places& /*at*/) const override {
        const Mixing mixing = *chains_.mixing();
        Matrix draws(chains_.settled(0).size(), 2);
        draws << chains_.settled(0).reshaped(), chains_.settled(1).reshaped();
        return {{"acceptance", chains_.acceptance()},
                {"ess", mixing.ess},
                {"r_hat", mixing.rHat},
                {"sample_mean", toNumbers(draws.colwise().mean())},
                {"sample_covariance", toRows(gram(draws.rowwise() - draws.colwise().mean()) / draws.rows())}};
    }

    std::vector<std::string> notices() const override {
        const std::string notice =
            chains_.proposals() == total_ ? samplerNotice(*chains_.mixing(), chains_.divergentShare()) : "";
        return notice.empty() ? std::vector<std::string>{} : std::vector{notice};
    }

private:
    Panel pathPanel(const Scene& scene) const {
        Panel panel = problem_.panel(scene, "path");
        panel.title = "The first chain";
        panel.description =
            "The first chain's draws on the target, with its latest moves, trajectory and rejected proposals.";
        if (scene.flag("show_q")) {
            addEllipse(panel, {"q", "Best q, 2σ", Role::Approximation}, bestQ_, 2);
        }

        const Vector x = chains_.trace(0).col(0);
        const Vector y = chains_.trace(1).col(0);
        const Index shown = std::min<Index>(x.size(), 12);
        Points rejected{.glyph = Glyph::Cross};
        Curve trajectory{.stroke = Stroke::Thin};
        for (const Transition& move : chains_.recent()) {
            if (!move.moved) {
                extend(rejected.x, rejected.y, move.path.back());
            }
        }
        for (const Vector& point : chains_.recent().empty() ? std::vector<Vector>{} : chains_.recent().back().path) {
            extend(trajectory.x, trajectory.y, point);
        }
        panel.marks.push_back(
            {"moves", "Moves", Role::Data, Curve{toNumbers(x.tail(shown)), toNumbers(y.tail(shown)), Stroke::Faint}});
        panel.marks.push_back(
            {"draws", "Draws", Role::Data, Points{.x = toNumbers(x), .y = toNumbers(y), .size = 0.75}});
        panel.marks.push_back({"rejected", "Rejected", Role::Approximation, rejected});
        panel.marks.push_back({"trajectory", scene.text("sampler") == "metropolis" ? "Proposal" : "Leapfrog",
                               Role::Approximation, trajectory});
        panel.marks.push_back(
            {"trajectory", "", Role::Approximation, Points{.x = trajectory.x, .y = trajectory.y, .size = 0.55}});
        panel.marks.push_back({"now", "Now", Role::Data, Points{{x[x.size() - 1]}, {y[y.size() - 1]}, Glyph::Ring}});
        panel.handles.push_back(
            {.name = "start",
             .reach = Handle::Reach::Anywhere,
             .x = x[0],
             .y = y[0],
             .movedTo = [](double toX, double toY) { return Parameters{{"start_x", toX}, {"start_y", toY}}; }});
        if (chains_.proposals() == total_) {
            addAlarm(panel, samplerAlarm(*chains_.mixing(), chains_.divergentShare()));
        }
        return panel;
    }

    Panel histogramPanel(const Scene& scene, Index axis) const {
        const std::string name = "histograms." + std::to_string(axis + 1);
        const Axis across = zoomedX(scene, name, problem_.axes.at(axis));
        const Normal rough = problem_.target->moments().marginal(axis);
        const Curve truth = sampledCurve(refinedGrid(across.range, around(rough.mean, 4 * rough.sd)),
                                         [&](double value) { return problem_.target->marginalDensity(axis, value); });
        Panel panel = framed(scene, {.name = name,
                                     .title = "Marginal",
                                     .description = "The draws of all four chains against the true marginal density.",
                                     .x = across,
                                     .y = {"Density", densityRange(1.25 * extentOf(truth.y).high)}});
        panel.marks.push_back({"draws", "Draws", Role::Guide,
                               histogramOf(toNumbers(chains_.settled(axis).reshaped()), across.range, 40)});
        panel.marks.push_back({"truth", "Exact", Role::Posterior, truth});
        return panel;
    }

    Panel tracePanel(const Scene& scene) const {
        const Matrix trace = chains_.trace(0);
        Panel panel = framed(
            scene, {.name = "traces",
                    .title = "Traces",
                    .description = "The first coordinate of each chain over time.",
                    .x = {.label = "Proposal",
                          .range = {0, std::min<double>(
                                           total_, roundStep(std::max<double>(50, static_cast<double>(trace.rows()))))},
                          .wholeNumbers = true},
                    .y = problem_.axes[0]});
        const Numbers times = evenGrid({0, static_cast<double>(chains_.proposals())}, static_cast<int>(trace.rows()));
        for (Index chain = Chains::count; chain-- > 0;) {
            panel.marks.push_back(
                {chain == 0 ? "first" : "others", chain == 0 ? "First" : "Others",
                 chain == 0 ? Role::Data : Role::Guide,
                 Curve{times, toNumbers(trace.col(chain)), chain == 0 ? Stroke::Thin : Stroke::Faint}});
        }
        return panel;
    }

    PlaneProblem problem_;
    Chains chains_;
    int total_;
    Gaussian2 bestQ_;
};

class McmcLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "mcmc",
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
                        {"sample_mean", "Of all the chains, without the first tenth of each."},
                        {"sample_covariance", "Likewise."}}};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const std::string sampling = "Sampler";
        ParamSpecs specs = PlaneProblem::parameters(scene, "gaussian");
        append(
            specs,
            {
                choiceParam({"sampler", "Sampler", "", "How the next point is proposed."}, "hmc",
                            {{"metropolis", "Random walk"}, {"hmc", "HMC"}, {"nuts", "NUTS"}})
                    .in(sampling),
                scaleParam(
                    {"step_size", "Step size", "ε", "The spread of a random step, or the length of a leapfrog step."},
                    0.2, {0.02, 3})
                    .within(1e-4, 100)
                    .in(sampling),
                integerParam({"leapfrog_steps", "Leapfrog steps", "L", "How many make one of HMC's trajectories."}, 12,
                             {1, 50})
                    .within(1, 1000)
                    .when(scene.valueOr<std::string>("sampler", "hmc") == "hmc")
                    .in(sampling),
                integerParam({"samples", "Proposals", "", "For each of the four chains."}, 1000, {20, 5000})
                    .within(10, 100'000)
                    .in(sampling),
                flagParam({"show_q", "Best mean-field q", "", "Overlays what variational inference would answer."},
                          true)
                    .viewOnly()
                    .in(group::show),
                realParam({"start_x", "Start across", "", "The first coordinate of the first chain's start."}, -2,
                          {-4, 4})
                    .within(-1000, 1000)
                    .in(group::advanced),
                realParam({"start_y", "Start up", "", "The second coordinate of the first chain's start."}, 1, {-4, 4})
                    .within(-1000, 1000)
                    .in(group::advanced),
                seedParameter(),
            });
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"path", "Path", "The first chain, with rejected proposals, the latest trajectory and the best q."},
                {"histograms", "Histograms", "The draws against the true marginals."},
                {"traces", "Traces", "The first coordinate of all four chains."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return std::make_unique<McmcRun>(scene);
    }
};

}  // namespace

const Lab& mcmcLab() {
    static const McmcLab lab;
    return lab;
}

}  // namespace credence
