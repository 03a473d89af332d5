#include "classify_lab.h"

namespace credence::labs::classify {
namespace {

constexpr int coarsestSide = 32;
constexpr int finestSide = 128;

ClassList seenClasses(const Scene& scene) {
    return {scene.data->target, static_cast<std::size_t>(scene[param::seen])};
}

FittingGroup startClassifier(const Scene& scene, const ClassList& classes) {
    const Dataset& data = *scene.data;
    Examples examples{Inputs(scene[param::seen], 2), toVector(seenPart(scene, data.y())).unaryExpr([&](double code) {
                          return classes.numberOf(code);
                      }),
                      classes.size()};
    examples.x << toVector(seenPart(scene, data.x())), toVector(seenPart(scene, data.inputs[1].values));
    const Units units = unitsOf(scene);
    ModelSettings settings = modelSettings(scene);
    settings.kernel = kernelOf(scene);
    settings.region = {units.standardised(data.frame.x, 0), units.standardised(data.frame.y, 1)};
    settings.training.watchedInputs =
        gridOver(settings.region[0].padded(-0.3), settings.region[1].padded(-0.3), 3).cast<float>();
    return {{chosenMethod(scene)}, units, examples, settings, false};
}

class ClassifyRun final : public TrainingRun {
public:
    explicit ClassifyRun(const Scene& scene)
        : TrainingRun(startClassifier(scene, seenClasses(scene))), classes_(seenClasses(scene)) {}

    Stage stage(const Scene& scene) const override {
        if (!fits_.done()) {
            return Stage::Fitting;
        }
        return maps_.holds(keyOf(scene)) && maps(scene).side == finestSide ? Stage::Done : Stage::Filling;
    }

    void step(const Scene& scene) override {
        if (!fits_.done()) {
            return fits_.advance();
        }
        maps(scene) = mapsAt(scene, 2 * maps(scene).side);
    }

    Report present(const Scene& scene) const override {
        const Vector2 probe(scene[own::probeX], scene[own::probeY]);
        const ClassForecast atProbe = classifier().forecast(probe.transpose());
        const ClassForecast& map = maps(scene).forecast;
        const Interval entropies = entropyRange(classes_.size());
        Report report{.panels = {probabilityPanel(scene, atProbe)}, .metrics = entropyMetrics(atProbe)};
        const auto add = [&](const PanelSpec& spec, Role role, const Vector& values, Interval scale) {
            addPanel(report, scene, spec, [&] { return heatMap(scene, spec, role, values, scale); });
        };
        add(panels::total, Role::Guide, map.total, entropies);
        add(panels::aleatoric, Role::Noise, map.aleatoric, entropies);
        // Mutual information seldom nears ln K, and on that scale would not show at all.
        add(panels::epistemic, Role::Posterior, map.epistemic(), {0, entropies.high / 2});
        add(panels::softmax, Role::Likelihood, map.probabilities.rowwise().maxCoeff(),
            {1 / static_cast<double>(classes_.size()), 1});
        report.panels.push_back(
            drawsPanel(scene, panels::simplex.with({}), classes_, drawsAt(probe), atProbe.probabilities.row(0)));

        if (const auto evidence = fits_[0].findings().logEvidence) {
            report.metrics.push_back({"Log evidence", *evidence, "By Laplace's approximation.", 2});
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        refuseIf(at && at->size() % 2 == 1, "--at needs pairs of numbers in this lab, as in --at=0,0,1.5,1.");
        const Panel plane = mapFrame(scene, {});
        const Inputs places = at ? Inputs(toVector(*at).reshaped(2, std::ssize(*at) / 2).transpose())
                                 : gridOver(plane.x.range, plane.y.range, coarsestSide);
        Results results = forecastResults(classifier().forecast(places));
        results.insert(results.begin(), {"at", toRows(places)});
        results.emplace_back("classes", classes_.names);
        if (const auto evidence = fits_[0].findings().logEvidence) {
            results.emplace_back("log_evidence", *evidence);
        }
        return results;
    }

private:
    struct Maps {
        int side;
        ClassForecast forecast;
    };
    using Key = std::tuple<int, Interval, Interval>;

    const Classifier& classifier() const { return *fits_[0].model().classes; }

    /// A row for each draw.
    Matrix drawsAt(const Vector2& place) const {
        const std::vector<Matrix> draws = classifier().draws(place.transpose(), 100);
        Matrix rows(draws.size(), classes_.size());
        for (Index draw = 0; draw < rows.rows(); ++draw) {
            rows.row(draw) = draws[draw];
        }
        return rows;
    }

    static Panel mapFrame(const Scene& scene, Panel panel) {
        const Dataset& data = *scene.data;
        panel.x = {data.inputs[0].name, data.frame.x};
        panel.y = {data.inputs[1].name, data.frame.y};
        panel.square = true;
        panel.zoomsWith = panels::probability.name;
        return framed(scene, std::move(panel));
    }

    Key keyOf(const Scene& scene) const {
        const Panel plane = mapFrame(scene, {});
        return {fits_.revision(), plane.x.range, plane.y.range};
    }

    Maps mapsAt(const Scene& scene, int side) const {
        const Panel plane = mapFrame(scene, {});
        Maps made{side, classifier().forecast(gridOver(plane.x.range, plane.y.range, side))};
        if (!made.forecast.probabilities.allFinite()) {
            throw NumericalError("The map overflows: bring the parameters nearer to the data's scale.");
        }
        return made;
    }

    Maps& maps(const Scene& scene) const {
        return maps_(keyOf(scene), [&] { return mapsAt(scene, coarsestSide); });
    }

    static void addProbe(Panel& panel, const Scene& scene, Handle::Reach reach) {
        const double x = scene[own::probeX];
        const double y = scene[own::probeY];
        panel.add({"probe", panel.name == panels::probability.name ? "Probe" : "", Role::Data,
                   Points{{x}, {y}, Glyph::Ring}});
        addPointerHandle(panel, "probe", {x, y}, {own::probeX.name}, {own::probeY.name}).reach = reach;
    }

    Panel probabilityPanel(const Scene& scene, const ClassForecast& atProbe) const {
        const Index best = atProbe.likeliest(0);
        Panel panel = mapFrame(scene, panels::probability.with(
                                          {.readout = fmt::format("{}p({}) = {:.2f} at the probe",
                                                                  isSynthetic(scene) ? "synthetic data    " : "",
                                                                  classes_.names[best], atProbe.probabilities(0, best)),
                                           .data = {.kind = DataBinding::Kind::Spray, .nextRow = scene[param::seen]}}));
        addClassTints(panel, classes_, maps(scene).forecast.probabilities,
                      {panel.x.range, panel.y.range, maps(scene).side});
        panel.add({"boundary", "", Role::Data,
                   decisionBoundary(panel, maps(scene).forecast.probabilities,
                                    {panel.x.range, panel.y.range, maps(scene).side})});
        addClassPoints(panel, *scene.data, scene[param::seen], 0.85);
        std::ranges::reverse(std::ranges::find_if(panel.marks, [](const Mark& mark) { return !mark.legend.empty(); }),
                             panel.marks.end());
        addProbe(panel, scene, Handle::Reach::Point);
        addAlarm(panel, fits_[0].findings().alarm);
        return panel;
    }

    Panel heatMap(const Scene& scene, const PanelSpec& spec, Role role, const Vector& values, Interval scale) const {
        Panel panel = mapFrame(scene, spec.with({.description = "A map of one measure of uncertainty over the same "
                                                                "plane as the large one. A click moves the probe."}));

        panel.readout = role == Role::Likelihood ? "" : "nats";
        panel.add(
            {panel.name, "", role, Field{panel.x.range, panel.y.range, maps(scene).side, toNumbers(values), scale}});
        const auto seen = [&](const Numbers& column) {
            return Numbers(column.begin(), column.begin() + scene[param::seen]);
        };
        panel.add({"data", "", Role::Data,
                   Points{.x = seen(scene.data->x()), .y = seen(scene.data->inputs[1].values), .size = 0.5},
                   Part::Data});
        addProbe(panel, scene, Handle::Reach::Anywhere);
        return panel;
    }

    ClassList classes_;
    mutable Memo<Key, Maps> maps_;
};

}  // namespace

std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) {
    return std::make_unique<ClassifyRun>(scene);
}

}  // namespace credence::labs::classify
