#include "vi_lab.h"

namespace credence::labs::vi {
namespace {

std::string twoPlaces(double value) {
    return std::abs(value) < 1e4 ? formatToResolution(value, 0.01) : formatNumber(value);
}

/// Below the bar at `place` that reaches down to `foot`.
void addValueUnder(Panel& panel, Mark look, double place, double foot, double value) {
    const double below = panel.y.range.clamp(foot - 0.06 * panel.y.range.span());
    look.shape = Label{.x = place, .y = below, .text = twoPlaces(value), .centred = true};
    panel.add(std::move(look));
}

/// A marginal density standing on the panel's bottom edge (axis 0) or its left one (axis 1).
Curve edgeDensity(const Panel& panel, Index axis, const Numbers& grid, const std::function<double(double)>& density,
                  double unit) {
    const Interval across = (axis == 0 ? panel.y : panel.x).range;
    Curve curve =
        sampledCurve(grid, [&](double value) { return across.at(0.004 + 0.09 * density(value) / unit); }, Stroke::Thin);
    if (axis == 1) {
        std::swap(curve.x, curve.y);
    }
    return curve;
}

class ViRun final : public Run {
public:
    explicit ViRun(const Scene& scene)
        : problem_(scene),
          settings_{.fullRank = scene[own::family] == Family::FullRank,
                    .forward = !isLaplace(scene) && scene[own::direction] == Direction::Forward,
                    .samples = scene[own::samples],
                    .seed = scene[param::seed]},
          laplace_(problem_, startingQ(scene).mean),
          byCurvature_(isLaplace(scene)),
          path_(byCurvature_ ? laplace_.path(startingQ(scene), scene[own::step])
                             : viPath(target(), startingQ(scene), settings_, scene[own::step])),
          score_(target(), q()) {}

    Report present(const Scene& scene) const override {
        return {
            .panels = {planePanel(scene), splitPanel(scene), tracePanel(scene), partsPanel(scene), linesPanel(scene),
                       cutPanel(scene, problem_, laplace_, true), cutPanel(scene, problem_, laplace_, false)},
            .metrics = {{"ELBO", score_.elbo, "E_q[ln p̃] plus q's entropy: a lower bound on the log evidence.", 3},
                        {"KL(q||p)", score_.reverseKl, "The gap between the ELBO and the log evidence.", 3},
                        {"Log evidence", target().logEvidence(), "ln ∫ p̃, which q cannot change.", 3},
                        {"KL(p||q)", score_.forwardKl, "What the forward direction minimises.", 3}}};
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        Results all{{"q_mean", toNumbers(q().mean)},
                    {"q_covariance", toRows(q().covariance)},
                    {"kl_qp", score_.reverseKl},
                    {"kl_pq", score_.forwardKl},
                    {"elbo", score_.elbo},
                    {"log_evidence", target().logEvidence()},
                    {"p_mean", toNumbers(target().moments().mean)},
                    {"p_covariance", toRows(target().moments().covariance)}};
        if (problem_.line) {
            append(all, {{"expected_fit", problem_.line->expectedLogLikelihood(q())},
                         {"kl_prior", -q().entropy() - problem_.line->prior.expectedLogDensity(q())}});
        }
        if (byCurvature_) {
            append(all, {{"hessian", toRows(laplace_.hessian)},
                         {"cut_curvature", cutDirection(scene).dot(laplace_.hessian * cutDirection(scene))},
                         {"laplace_log_evidence", laplace_.logEvidence}});
        }
        return all;
    }

    std::vector<std::string> notices() const override {
        if (byCurvature_ || stepsTaken() < viSteps || viConverged(target(), q(), settings_)) {
            return {};
        }
        return {stoppedEarlyNotice};
    }

private:
    const PlaneTarget& target() const { return *problem_.target; }
    const Gaussian2& q() const { return path_.back(); }
    int stepsTaken() const { return static_cast<int>(path_.size()) - 1; }

    /// From below the start's ELBO to above the evidence, so that it holds still while the optimiser plays.
    Interval boundRange() const {
        const double evidence = target().logEvidence();
        const double depth = std::max({ViScore(target(), path_.front()).reverseKl, score_.reverseKl, 3.0});
        return Interval{evidence - 1.25 * depth, evidence + 0.2 * depth}.rounded();
    }

    Panel planePanel(const Scene& scene) const {
        Panel panel = problem_.panel(scene, panels::plane);
        for (const Index axis : {0, 1}) {
            const Normal marginal = q().marginal(axis);
            const Numbers grid =
                refinedGrid((axis == 0 ? panel.x : panel.y).range, around(marginal.mean, 4 * marginal.sd));
            const double unit = target().moments().marginal(axis).peak() * problem_.modes;
            panel.add(
                {"marginals", "Marginals", Role::Posterior,
                 edgeDensity(panel, axis, grid, [&](double v) { return target().marginalDensity(axis, v); }, unit)});
            panel.add({"marginals", "", Role::Approximation,
                       edgeDensity(panel, axis, grid, [&](double v) { return marginal.density(v); }, unit)});
        }
        if (problem_.line) {
            addEllipse(panel, {"prior", "Prior, 2σ", Role::Prior}, problem_.line->prior, 2, false);
        }
        if (shows(scene, panels::parabola) || shows(scene, panels::bell)) {
            const Vector2 from = laplace_.q.mean - 20 * cutDirection(scene);
            const Vector2 to = laplace_.q.mean + 20 * cutDirection(scene);
            panel.add({"cut", "Slice", Role::Data, Curve{{from.x(), to.x()}, {from.y(), to.y()}, Stroke::Dashed}});
        }
        Curve trail{.stroke = Stroke::Faint};
        for (const Gaussian2& earlier : path_) {
            addPoint(trail, earlier.mean.x(), earlier.mean.y());
        }
        panel.add({"path", "Optimiser's path", Role::Approximation, trail});
        const Eigen::Matrix2Xd draws = viDraws(target(), q(), settings_, std::min(stepsTaken(), viNoisySteps));
        panel.add({"draws", settings_.forward ? "Samples from p" : "Samples from q",
                   settings_.forward ? Role::Posterior : Role::Approximation,
                   Points{toNumbers(draws.row(0)), toNumbers(draws.row(1))}, Part::Draws, 0});
        addEllipse(panel, {"q", "q, 2σ", Role::Approximation}, q(), 2);
        if (!byCurvature_) {
            panel.handles = qHandles(q(), settings_.fullRank);
        }
        return panel;
    }

    Panel splitPanel(const Scene& scene) const {
        const double evidence = target().logEvidence();
        // It holds still near the optimum, and grows only for a q that is far off.
        const double reach = std::max(score_.reverseKl, 2.0);
        const Interval heights =
            Interval{std::min(0.0, evidence - reach), std::max(reach, evidence)}.padded(0.1).rounded();
        Panel panel = panels::split.framed(
            scene, {.x = Axis{.label = "Term", .range = {-0.6, 2.6}, .ticks = {{0, "ELBO"}, {1, "KL"}, {2, "ln Z"}}},
                    .y = {"Nats", heights}});
        const auto add = [&](const char* layer, Role role, double place, double value) {
            panel.add({layer, "", role, Bars{{place}, {std::min(0.0, value)}, {std::max(0.0, value)}}});
            addValueUnder(panel, {layer, "", role}, place, std::min(0.0, value), value);
        };
        add("elbo", Role::Likelihood, 0, score_.elbo);
        add("kl", Role::Approximation, 1, score_.reverseKl);
        add("evidence", Role::Guide, 2, evidence);
        panel.add({"evidence", "ln Z", Role::Data, Curve{{-0.6, 2.6}, {evidence, evidence}, Stroke::Thin}});
        return panel;
    }

    Panel tracePanel(const Scene& scene) const {
        Panel panel = panels::trace.framed(
            scene,
            {.x = Axis{.label = "Step", .range = {0, viSteps}, .wholeNumbers = true}, .y = {"Nats", boundRange()}});
        const double evidence = target().logEvidence();
        Curve elbo;
        for (int i = 0; shows(scene, panels::trace) && i <= stepsTaken(); ++i) {
            addPoint(elbo, i, target().expectedLogDensity(path_[i]) + path_[i].entropy());
        }
        panel.add({"evidence", "ln Z", Role::Data, Curve{{0, viSteps}, {evidence, evidence}, Stroke::Thin}});
        panel.add({"elbo", "ELBO", Role::Likelihood, elbo});
        panel.add({"elbo", "", Role::Likelihood, Points{{static_cast<double>(stepsTaken())}, {score_.elbo}}});
        return panel;
    }

    /// A waterfall. Only the line has a prior and a likelihood; other targets split into energy and entropy.
    Panel partsPanel(const Scene& scene) const {
        const auto& line = problem_.line;
        const double first = line ? line->expectedLogLikelihood(q()) : target().expectedLogDensity(q());
        const double second = q().entropy() + (line ? line->prior.expectedLogDensity(q()) : 0);
        Panel panel = panels::parts.framed(
            scene, {.title = line ? "ELBO = fit − KL to prior" : "ELBO = E[ln p] + entropy",
                    .x = {.label = "Term",
                          .range = {-0.6, 2.6},
                          .ticks = {{0, line ? "Fit" : "E[ln p]"}, {1, line ? "−KL" : "Entropy"}, {2, "ELBO"}}},
                    .y = {"Nats", extentOf(Numbers{0, first, first + second}).padded(0.15).rounded()}});
        panel.add({"fit", "", Role::Posterior, Bars{{0}, {0}, {first}}});
        panel.add({"regulariser", "", line ? Role::Prior : Role::Approximation, Bars{{1}, {first}, {first + second}}});
        panel.add({"elbo", "", Role::Likelihood, Bars{{2}, {0}, {first + second}}});
        addValueUnder(panel, {"fit", "", Role::Posterior}, 0, std::min(0.0, first), first);
        addValueUnder(panel, {"regulariser", "", line ? Role::Prior : Role::Approximation}, 1,
                      std::min(first, first + second), second);
        addValueUnder(panel, {"elbo", "", Role::Likelihood}, 2, std::min(0.0, first + second), first + second);
        return panel;
    }

    Panel linesPanel(const Scene& scene) const {
        Panel panel = panels::lines.framed(scene, {.x = {"x", {0, 2}}, .y = {"y", {-4, 4}}});
        if (!problem_.line) {
            panel.hasAxes = false;
            panel.add(
                {"note", "", Role::Guide, Label{.x = 1, .y = 0, .text = "For a line's posterior", .centred = true}});
            return panel;
        }
        RandomStream stream(settings_.seed, "lines");
        const Interval x = panel.x.range;
        for (int draw = 0; draw < 20; ++draw) {
            const Vector2 w = q().mean + q().root() * Vector2{stream.normal(), stream.normal()};
            panel.add({"draws", "Samples from q", Role::Approximation,
                       Curve{{x.low, x.high}, {w[0] + w[1] * x.low, w[0] + w[1] * x.high}, Stroke::Faint}});
        }
        panel.add({"data", "Synthetic data", Role::Data,
                   Points{toNumbers(problem_.line->x), toNumbers(problem_.line->y)}, Part::Data});
        return panel;
    }

    PlaneProblem problem_;
    ViSettings settings_;
    PlaneLaplace laplace_;
    bool byCurvature_;
    std::vector<Gaussian2> path_;
    ViScore score_;
};

ParamSpecs parameters(const Scene& scene) {
    return paramList(PlaneProblem::parameters(scene), own::method, own::family.when(!isLaplace(scene)),
                     own::direction.when(!isLaplace(scene)), own::samples, own::step, own::qMeanX, own::qMeanY,
                     own::qSdX, own::qSdY, own::qCorrelation.when(scene[own::family] == Family::FullRank),
                     own::cutAngle.when(isLaplace(scene)), param::seed);
}

bool isVariational(const Scene& scene) {
    return !isLaplace(scene);
}

bool showsParts(const Scene& scene) {
    return isVariational(scene) && targetsLine(scene);
}

}  // namespace

Lab lab() {
    return {
        .name = "vi",
        .title = "Variational inference",
        .section = "Approximate inference",
        .summary = "The ELBO and the divergence always add up to the log evidence, so raising one lowers the other.",
        .hint = "Drag q's centre and the ends of its axes to raise the ELBO. Then press Play to run the optimiser.",
        .timeline = {own::step.name, "steps", false},
        .results = {{"q_mean", "The mean of q after `step` steps: by default, at the optimum."},
                    {"q_covariance", "Its covariance."},
                    {"kl_qp", "KL(q||p), by a closed form or quadrature."},
                    {"kl_pq", "KL(p||q)."},
                    {"elbo", "The evidence lower bound."},
                    {"log_evidence", "The log of the target's normalising constant."},
                    {"p_mean", "The target's own mean."},
                    {"p_covariance", "Its covariance."},
                    {"expected_fit", "For the line: the mean of the log likelihood under q."},
                    {"kl_prior", "For the line: the divergence of q from the prior."},
                    {"hessian", "For laplace: the second derivatives of −ln p at the mode."},
                    {"cut_curvature", "For laplace: the second derivative along the slice."},
                    {"laplace_log_evidence", "For laplace: its approximation of the log evidence."}},
        .panels = {panels::plane, panels::split.shownWhen(isVariational), panels::trace.shownWhen(isVariational),
                   panels::parts.shownWhen(showsParts), panels::lines.hiddenAtFirst(),
                   panels::parabola.shownWhen(isLaplace), panels::bell.shownWhen(isLaplace)},
        .parameters = parameters,
        .start = starts<ViRun>,
        .revising = {.validate = PlaneProblem::validate},
        .interacting = {.drag = dragQ}};
}

}  // namespace credence::labs::vi
