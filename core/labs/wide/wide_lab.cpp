#include "wide_lab.h"

#include "core/engine/editing.h"

namespace credence::labs::wide {
namespace {

constexpr Interval priorView{-2, 2};
constexpr int kernelPlaces = 21;

Vector outputsOf(const WidePrior& prior, const Scene& scene, const Vector& x, Index member) {
    const int width = scene[own::width];
    if (scene[own::outputPrior] == OutputPrior::Scaled) {
        return prior.outputs(x, width, scene[param::seed], member);
    }
    // The bias comes first, and the other features hold a factor of 1/√H already.
    const double root = std::sqrt(width);
    const bool cauchy = scene[own::outputPrior] == OutputPrior::Cauchy;
    RandomStream stream(scene[param::seed], "output", member);
    Vector weights(width + 1);
    weights[0] = stream.normal();
    for (double& weight : weights.tail(width)) {
        weight = cauchy ? std::tan(std::numbers::pi * (stream.uniform() - 0.5)) / root : stream.normal() * root;
    }
    return prior.features(x, width, scene[param::seed], member) * weights;
}

/// The outputs of networks `first` … `first + count − 1`, one in each column.
Matrix networkOutputs(const WidePrior& prior, const Scene& scene, const Vector& x, Index first, Index count) {
    Matrix outputs(x.size(), count);
    parallelFor(count, [&](Index i) { outputs.col(i) = outputsOf(prior, scene, x, first + i); });
    return outputs;
}

/// Of the difference between the first two rows.
double kurtosisOf(const Matrix& outputs) {
    const Eigen::ArrayXd squares = (outputs.row(0) - outputs.row(1)).array().square();
    return squares.mean() > 0 ? (squares / squares.mean()).square().mean() : 3;
}

class WideRun final : public Run {
public:
    explicit WideRun(const Scene& scene)
        : prior_{scene[param::activation], scene[own::depth], scene[own::weightSd], scene[own::biasSd]},
          places_(2 + kernelPlaces) {
        places_ << scene[own::probe], scene[own::probe2], toVector(evenGrid(priorView, kernelPlaces));
        outputs_.resize(places_.size(), 0);
        // A first few networks, so that a drag has dots and a kernel to show.
        sampleMore(scene, std::clamp(2000 / (scene[own::width] * scene[own::depth]), 4, 200));
        if (scene[param::seen] <= 30 && scene[own::depth] == 1) {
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
                {"Kurtosis", kurtosisOf(outputs_),
                 "Of f(x*) − f(x′) over the sampled networks: 3 for a Gaussian, and more for heavier tails.", 2},
                {"Networks", static_cast<double>(outputs_.cols()), "How many have been sampled so far.", 0}}};
        addPanel(report, scene, panels::functions, [&] { return functionPanels(scene); });
        addPanel(report, scene, panels::joint, [&] { return jointPanel(scene); });
        addPanel(report, scene, panels::kernel, [&] { return kernelPanel(scene); });
        addPanel(report, scene, panels::prediction,
                 [&] { return featurePosteriorPanel(scene, needsPosterior(scene) ? nullptr : &*posterior_); });
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        const Vector x = toVector(at.value_or(evenGrid(priorView, 9)));
        refuseIf(x.size() > 200, "The limit of --at in the wide lab is 200 places.", ErrorCode::PastLimit);
        const Matrix tangent =
            Matrix::NullaryExpr(x.size(), x.size(), [&](Index i, Index j) { return prior_.limit(x[i], x[j]).tangent; });
        const Matrix outputs = networkOutputs(prior_, scene, x, 0, scene[own::samples]);
        return {{"at", toNumbers(x)},
                {"kernel", toRows(prior_.kernel(x, x))},
                {"sample_kernel", toRows(gram(outputs.transpose()) / outputs.cols())},
                {"tangent_kernel", toRows(tangent)},
                {"kurtosis", kurtosisOf(networkOutputs(prior_, scene, places_.head(2), 0, scene[own::samples]))}};
    }

    std::vector<std::string> notices() const override {
        return posterior_ && posterior_->roundingNotice ? std::vector{*posterior_->roundingNotice}
                                                        : std::vector<std::string>{};
    }

private:
    bool needsSamples(const Scene& scene) const { return outputs_.cols() < scene[own::samples]; }
    bool needsPosterior(const Scene& scene) const {
        return shows(scene, panels::prediction) && (!posterior_ || posterior_->range != inputAxis(scene).range);
    }

    void sampleMore(const Scene& scene, Index most) {
        const Matrix more = networkOutputs(prior_, scene, places_, outputs_.cols(),
                                           std::min<Index>(most, scene[own::samples] - outputs_.cols()));
        outputs_.conservativeResize(Eigen::NoChange, outputs_.cols() + more.cols());
        outputs_.rightCols(more.cols()) = more;
    }

    /// So many standard deviations of the limit, where it is widest.
    Interval outputRange(double sds = 3.2) const {
        return around(0, sds * std::sqrt(prior_.limit(priorView.high, priorView.high).kernel)).rounded();
    }

    std::vector<Panel> functionPanels(const Scene& scene) const {
        const Axis x = panels::functions.zoomedX(scene, {"x", priorView});
        const Axis y = panels::functions.zoomedY(
            scene, {"f(x)", outputRange(1.05 * centralZ(std::max(0.95, scene[param::level])))});
        const Numbers grid = evenGrid(x.range, 81);
        const Vector places = toVector(grid);
        const Matrix kernel = prior_.kernel(places, places);
        const Band band =
            bandOf(grid, Vector::Zero(places.size()), centralZ(scene[param::level]) * kernel.diagonal().cwiseSqrt());
        const auto panelOf = [&](const std::string& name, const std::string& title, const Matrix& functions) {
            Panel panel = panels::functions.part(name).with({.title = title, .x = x, .y = y, .sharesAxes = true});
            panel.add({"band", levelText(scene) + " for the GP", Role::Prior, band});
            for (Index draw = 0; draw < functions.cols(); ++draw) {
                panel.add({"draws", "Samples", Role::Prior, Curve{grid, toNumbers(functions.col(draw)), Stroke::Thin}});
            }
            return panel;
        };
        // The jitter covers the small error of the closed form for tanh.
        const Cholesky root(kernel, kernel.diagonal().mean(), 1e-9 * kernel.diagonal().mean());
        std::vector<Panel> panels{
            panelOf("networks", "Networks of width " + std::to_string(scene[own::width]),
                    networkOutputs(prior_, scene, places, 0, scene[param::draws])),
            panelOf("limit", "The limiting GP", root.timesLower(drawSource(scene).normals(places.size())))};
        addProbe(panels.front(), scene, own::probe);
        addProbe(panels.front(), scene, own::probe2);
        return panels;
    }

    Panel jointPanel(const Scene& scene) const {
        Panel panel = panels::joint.framed(
            scene, {.x = Axis{"f(x*)", outputRange()}, .y = {"f(x′)", outputRange()}, .square = true});
        const Vector probes = places_.head(2);
        panel.add({"networks", "Networks", Role::Guide,
                   Points{.x = toNumbers(outputs_.row(0)), .y = toNumbers(outputs_.row(1)), .size = 1.2}});
        addEllipse(panel, {"limit", levelText(scene) + " limit", Role::Prior},
                   {.covariance = prior_.kernel(probes, probes)}, ellipseRadius(scene[param::level]), false);
        return panel;
    }

    Panel kernelPanel(const Scene& scene) const {
        const Axis x = panels::kernel.zoomedX(scene, {"x", priorView});
        const double probe = scene[own::probe];
        const Numbers grid = refinedGrid(x.range, around(probe, 0));
        const Curve exact = sampledCurve(grid, [&](double at) { return prior_.limit(probe, at).kernel; });
        const Curve tangent =
            sampledCurve(grid, [&](double at) { return prior_.limit(probe, at).tangent; }, Stroke::Dashed);
        const Vector sampled = outputs_.bottomRows(kernelPlaces) * outputs_.row(0).transpose() / outputs_.cols();
        Panel panel = panels::kernel.framed(
            scene,
            {.x = x,
             .y = {"k(x*, x)", extentOf(exact.y).united(extentOf(tangent.y)).united({0, 0}).padded(0.1).rounded()}});
        panel.add({"tangent", "Tangent", Role::Approximation, tangent});
        panel.add({"exact", "Exact", Role::Prior, exact});
        panel.add({"sampled", "Sampled", Role::Guide,
                   Points{.x = toNumbers(places_.tail(kernelPlaces)), .y = toNumbers(sampled), .size = 0.7}});
        return panel;
    }

    WidePrior prior_;
    Vector places_;  // the two probes, and then the kernel panel's
    Matrix outputs_;
    std::optional<FeaturePosterior> posterior_;
};

ParamSpecs parameters(const Scene& scene) {
    const bool table = !hasToyScale(scene);
    const double height = modelFrame(scene, table).y.span();
    return paramList(
        own::width, own::depth, param::activation.startingAt(param::activation(Activation::Relu).second), own::weightSd,
        own::biasSd, own::outputPrior, own::samples, param::draws, dataParameters(scene),
        param::noiseSd.over({height / 200, height / 2}).explained("The noise that both posteriors assume."), own::probe,
        own::probe2, param::showUpdate.with(&ParamSpec::hasControl, false), param::level,
        param::standardize.startingAt(table), param::seed);
}

bool showsData(const Scene& scene) {
    return scene.view.focus.empty() ? findNamed(chosenPanels(scene), panels::prediction.name, "panel").shown
                                    : scene.view.focus == panels::prediction.name;
}

void migrate(Scene& scene, int format) {
    if (format == 1) {
        scene.parameters.insert({{"width", 2.0}, {"activation", "tanh"}, {"probe", 0.6}, {"probe_2", 0.0}});
    }
}

}  // namespace

Lab lab() {
    return {
        .name = "wide",
        .title = "From networks to GPs",
        .section = "Bayesian deep learning",
        .summary =
            "A wide network's output is a sum of many independent terms, so its prior becomes a Gaussian process.",
        .hint = "Drag the width from 1 upwards, and watch the dots fill the ellipse.",
        .data = schema::curve,
        .timeline = {.parameter = param::seen.name, .noun = "points", .isShownIf = showsData},
        .predicts = true,
        .results = {{"at", "The inputs, in the networks' own units: --at, or nine from −2 to 2."},
                    {"kernel", "The limiting GP's covariance between them."},
                    {"sample_kernel", "The mean of f(x) f(x′) over `samples` networks."},
                    {"tangent_kernel", "The neural tangent kernel."},
                    {"kurtosis", "Of the difference of f between the probes, over the networks: 3 for a Gaussian."}},
        .panels = {panels::functions, panels::joint, panels::kernel, panels::prediction.foldedAtFirst()},
        .migrate = migrate,
        .parameters = parameters,
        .start = starts<WideRun>,
        .revising = {.defaultsForData = networkDefaultsForData}};
}

}  // namespace credence::labs::wide
