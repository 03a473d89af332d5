#include "core/labs/wide/wide_run.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/labs/network/network_parameters.h"
#include "core/labs/wide/feature_posterior.h"

namespace credence {
namespace {

constexpr Interval priorView{-2, 2};
constexpr int kernelPlaces = 21;

/// The outputs of networks `first` … `first + count − 1`, one in each column.
Matrix networkOutputs(const WidePrior& prior, const Scene& scene, const Vector& x, Index first, Index count) {
    Matrix outputs(x.size(), count);
    parallelFor(count,
                [&](Index i) { outputs.col(i) = prior.outputs(x, scene.integer("width"), scene.seed(), first + i); });
    return outputs;
}

class WideRun final : public Run {
public:
    explicit WideRun(const Scene& scene)
        : prior_{activationOf(scene), scene.integer("depth"), scene.number("weight_sd"), scene.number("bias_sd")},
          places_(2 + kernelPlaces) {
        places_ << scene.number("probe"), scene.number("probe_2"), toVector(evenGrid(priorView, kernelPlaces));
        outputs_.resize(places_.size(), 0);
        // A first few networks, so that a drag has dots and a kernel to show.
        sampleMore(scene, std::clamp(2000 / (scene.integer("width") * scene.integer("depth")), 4, 200));
        if (scene.number("seen") <= 30 && scene.integer("depth") == 1) {
            posterior_.emplace(scene, prior_);
        }
    }

    Stage stage(const Scene& scene) const override {
        return needsSamples(scene) || needsPosterior(scene) ? Stage::Filling : Stage::Done;
    }

    void step(const Scene& scene) override {
        if (needsPosterior(scene)) {
            posterior_.emplace(scene, prior_);
        } else {
            sampleMore(scene, 64);
        }
    }

    Report present(const Scene& scene) const override {
        Report report{
            .metrics = {
                {"Kurtosis", kurtosis(),
                 "Of f(x*) − f(x′) over the sampled networks: 3 for a Gaussian, and more for heavier tails.", 2},
                {"Networks", static_cast<double>(outputs_.cols()), "How many have been sampled so far.", 0}}};
        if (shows(scene, "functions")) {
            report.panels = functionPanels(scene);
        }
        if (shows(scene, "joint")) {
            report.panels.push_back(jointPanel(scene));
        }
        if (shows(scene, "kernel")) {
            report.panels.push_back(kernelPanel(scene));
        }
        if (shows(scene, "prediction")) {
            report.panels.push_back(featurePosteriorPanel(scene, needsPosterior(scene) ? nullptr : &*posterior_));
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        const Vector x = toVector(at.value_or(evenGrid(priorView, 9)));
        if (x.size() > 200) {
            throw InputError("The limit of --at in the wide lab is 200 places.");
        }
        const Matrix tangent =
            Matrix::NullaryExpr(x.size(), x.size(), [&](Index i, Index j) { return prior_.limit(x[i], x[j]).tangent; });
        const Matrix outputs = networkOutputs(prior_, scene, x, 0, scene.integer("samples"));
        return {{"at", toNumbers(x)},
                {"kernel", toRows(prior_.kernel(x, x))},
                {"sample_kernel", toRows(gram(outputs.transpose()) / outputs.cols())},
                {"tangent_kernel", toRows(tangent)}};
    }

private:
    bool needsSamples(const Scene& scene) const { return outputs_.cols() < scene.integer("samples"); }
    bool needsPosterior(const Scene& scene) const {
        return shows(scene, "prediction") && (!posterior_ || posterior_->range != inputAxis(scene).range);
    }

    void sampleMore(const Scene& scene, Index most) {
        const Matrix more = networkOutputs(prior_, scene, places_, outputs_.cols(),
                                           std::min(most, scene.integer("samples") - outputs_.cols()));
        outputs_.conservativeResize(Eigen::NoChange, outputs_.cols() + more.cols());
        outputs_.rightCols(more.cols()) = more;
    }

    double kurtosis() const {
        const Eigen::ArrayXd squares = (outputs_.row(0) - outputs_.row(1)).array().square();
        return squares.mean() > 0 ? (squares / squares.mean()).square().mean() : 3;
    }

    Interval outputRange() const {
        return around(0, 3.2 * std::sqrt(prior_.limit(priorView.high, priorView.high).kernel)).rounded();
    }

    std::vector<Panel> functionPanels(const Scene& scene) const {
        const Axis x = zoomedX(scene, "functions", {"x", priorView});
        const Axis y = zoomedY(scene, "functions", {"f(x)", outputRange()});
        const Numbers grid = evenGrid(x.range, 81);
        const Vector places = toVector(grid);
        const Matrix kernel = prior_.kernel(places, places);
        const Band band =
            bandOf(grid, Vector::Zero(places.size()), centralZ(scene.number("level")) * kernel.diagonal().cwiseSqrt());
        const auto panelOf = [&](const std::string& name, const std::string& title, const Matrix& functions) {
            Panel panel{.name = "functions." + name,
                        .title = title,
                        .description = "Functions drawn from the prior, in the limiting GP's band.",
                        .x = x,
                        .y = y,
                        .sharesAxes = true};
            panel.marks.push_back({"band", levelText(scene) + " for the GP", Role::Prior, band});
            for (Index draw = 0; draw < functions.cols(); ++draw) {
                panel.marks.push_back(
                    {"draws", "Draws", Role::Prior, Curve{grid, toNumbers(functions.col(draw)), Stroke::Thin}});
            }
            return panel;
        };
        // The jitter covers the small error of the closed form for tanh.
        const Cholesky root(kernel, kernel.diagonal().mean(), 1e-9 * kernel.diagonal().mean());
        std::vector<Panel> panels{
            panelOf("networks", "Networks of width " + std::to_string(scene.integer("width")),
                    networkOutputs(prior_, scene, places, 0, scene.integer("draws"))),
            panelOf("limit", "The limiting GP", root.timesLower(drawSource(scene).normals(places.size())))};
        addProbe(panels.front(), scene, "probe", "x*");
        addProbe(panels.front(), scene, "probe_2", "x′");
        return panels;
    }

    Panel jointPanel(const Scene& scene) const {
        Panel panel = framed(
            scene, {.name = "joint",
                    .title = "f at two probes",
                    .description = "Each network's outputs at the two probes, and the Gaussian that they approach.",
                    .x = Axis{"f(x*)", outputRange()},
                    .y = {"f(x′)", outputRange()},
                    .square = true});
        const Vector probes = places_.head(2);
        panel.marks.push_back({"networks", "Networks", Role::Guide,
                               Points{.x = toNumbers(outputs_.row(0)), .y = toNumbers(outputs_.row(1)), .size = 0.6}});
        addEllipse(panel, {"limit", levelText(scene) + " limit", Role::Prior},
                   {.covariance = prior_.kernel(probes, probes)}, ellipseRadius(scene.number("level")), false);
        return panel;
    }

    Panel kernelPanel(const Scene& scene) const {
        const Axis x = zoomedX(scene, "kernel", {"x", priorView});
        const double probe = scene.number("probe");
        const Numbers grid = refinedGrid(x.range, around(probe, 0));
        const Curve exact = sampledCurve(grid, [&](double at) { return prior_.limit(probe, at).kernel; });
        const Curve tangent =
            sampledCurve(grid, [&](double at) { return prior_.limit(probe, at).tangent; }, Stroke::Dashed);
        const Vector sampled = outputs_.bottomRows(kernelPlaces) * outputs_.row(0).transpose() / outputs_.cols();
        Panel panel = framed(
            scene,
            {.name = "kernel",
             .title = "Kernels",
             .description = "The covariance with the probe, sampled and exact, and the neural tangent kernel.",
             .x = x,
             .y = {"k(x*, x)", extentOf(exact.y).united(extentOf(tangent.y)).united({0, 0}).padded(0.1).rounded()}});
        panel.marks.push_back({"tangent", "Tangent", Role::Approximation, tangent});
        panel.marks.push_back({"exact", "Exact", Role::Prior, exact});
        panel.marks.push_back(
            {"sampled", "Sampled", Role::Guide,
             Points{.x = toNumbers(places_.tail(kernelPlaces)), .y = toNumbers(sampled), .size = 0.7}});
        return panel;
    }

    WidePrior prior_;
    Vector places_;  // the two probes, and then the kernel panel's
    Matrix outputs_;
    std::optional<FeaturePosterior> posterior_;
};

}  // namespace

std::unique_ptr<Run> startWide(const Scene& scene) {
    return std::make_unique<WideRun>(scene);
}

}  // namespace credence
