#include "core/labs/classes/classify_run.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/labs/classes/plane_model.h"

namespace credence {
namespace {

constexpr auto mainMap = "probability";
constexpr int coarsestSide = 32;
constexpr int finestSide = 128;

class ClassifyRun final : public Run {
public:
    explicit ClassifyRun(const Scene& scene) : model_(scene) {}

    Stage stage(const Scene& scene) const override {
        if (!model_.done()) {
            return Stage::Fitting;
        }
        return maps_.holds(keyOf(scene)) && maps(scene).side == finestSide ? Stage::Done : Stage::Filling;
    }

    void step(const Scene& scene) override {
        if (!model_.done()) {
            return model_.network()->tick();
        }
        maps(scene) = mapsAt(scene, 2 * maps(scene).side);
    }

    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override {
        return model_.network() != nullptr ? std::optional(model_.network()->progress()) : std::nullopt;
    }

    Report present(const Scene& scene) const override {
        const Vector2 probe(scene.number("probe_x"), scene.number("probe_y"));
        const ClassForecast atProbe = model_.forecast(probe.transpose());
        const ClassForecast& map = maps(scene).forecast;
        const Interval entropies = entropyRange(model_.classes().size());
        Report report{.panels = {probabilityPanel(scene, atProbe)}, .metrics = entropyMetrics(atProbe)};
        const auto add = [&](const char* name, const char* title, Role role, const Vector& values, Interval scale) {
            if (shows(scene, name)) {
                report.panels.push_back(heatMap(scene, {.name = name, .title = title}, role, values, scale));
            }
        };
        add("total", "Total", Role::Guide, map.total, entropies);
        add("aleatoric", "Aleatoric", Role::Noise, map.aleatoric, entropies);
        // Mutual information seldom nears ln K, and on that scale would not show at all.
        add("epistemic", "Epistemic", Role::Posterior, map.epistemic(), {0, entropies.high / 2});
        add("softmax", "Highest probability", Role::Likelihood, map.probabilities.rowwise().maxCoeff(),
            {1 / static_cast<double>(model_.classes().size()), 1});
        report.panels.push_back(drawsPanel(scene,
                                           {.name = "simplex",
                                            .title = "At the probe",
                                            .description = "Class probabilities at the probe, drawn from the belief."},
                                           model_.classes(), model_.drawsAt(probe, 100), atProbe.probabilities.row(0)));

        if (const auto evidence = model_.logEvidence()) {
            report.metrics.push_back({"Log evidence", *evidence, "By Laplace's approximation.", 2});
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        if (at && at->size() % 2 == 1) {
            throw InputError("--at needs pairs of numbers in this lab, as in --at=0,0,1.5,1.");
        }
        const Panel plane = mapFrame(scene, {});
        const Inputs places = at ? Inputs(toVector(*at).reshaped(2, std::ssize(*at) / 2).transpose())
                                 : gridOver(plane.x.range, plane.y.range, coarsestSide);
        Results results = forecastResults(model_.forecast(places));
        results.insert(results.begin(), {"at", toRows(places)});
        if (const auto evidence = model_.logEvidence()) {
            results.emplace_back("log_evidence", *evidence);
        }
        return results;
    }

    std::vector<std::string> notices() const override { return model_.notices(); }

private:
    struct Maps {
        int side;
        ClassForecast forecast;
    };
    using Key = std::tuple<int, Interval, Interval>;

    static Panel mapFrame(const Scene& scene, Panel panel) {
        const Dataset& data = *scene.data;
        panel.x = {data.inputs[0].name, data.frame.x};
        panel.y = {data.inputs[1].name, data.frame.y};
        panel.square = true;
        panel.zoomsWith = mainMap;
        return framed(scene, std::move(panel));
    }

    Key keyOf(const Scene& scene) const {
        const Panel plane = mapFrame(scene, {});
        return {model_.revision(), plane.x.range, plane.y.range};
    }

    Maps mapsAt(const Scene& scene, int side) const {
        const Panel plane = mapFrame(scene, {});
        Maps made{side, model_.forecast(gridOver(plane.x.range, plane.y.range, side))};
        if (!made.forecast.probabilities.allFinite()) {
            throw NumericalError("The map overflows: bring the parameters nearer to the data's scale.");
        }
        return made;
    }

    Maps& maps(const Scene& scene) const {
        return maps_(keyOf(scene), [&] { return mapsAt(scene, coarsestSide); });
    }

    static void addProbe(Panel& panel, const Scene& scene, Handle::Reach reach) {
        const double x = scene.number("probe_x");
        const double y = scene.number("probe_y");
        panel.marks.push_back(
            {"probe", panel.name == mainMap ? "Probe" : "", Role::Data, Points{{x}, {y}, Glyph::Ring}});
        panel.handles.push_back(
            {.name = "probe", .reach = reach, .x = x, .y = y, .drawn = false, .movedTo = [](double toX, double toY) {
                 return Parameters{{"probe_x", toX}, {"probe_y", toY}};
             }});
    }

    Panel probabilityPanel(const Scene& scene, const ClassForecast& atProbe) const {
        const Index best = atProbe.likeliest(0);
        Panel panel = mapFrame(
            scene,
            {.name = mainMap,
             .title = "Probability",
             .description = "The points of each class, over a map of each class's probability.",
             .readout = fmt::format("{}p({}) = {:.2f} at the probe", isSynthetic(scene) ? "synthetic data    " : "",
                                    model_.classes().names[best], atProbe.probabilities(0, best)),
             .data = {.kind = DataBinding::Kind::Spray, .nextRow = scene.integer("seen")}});
        addClassTints(panel, model_.classes(), maps(scene).forecast.probabilities,
                      {panel.x.range, panel.y.range, maps(scene).side});
        addClassPoints(panel, *scene.data, scene.integer("seen"), 0.85);
        std::ranges::reverse(std::ranges::find_if(panel.marks, [](const Mark& mark) { return !mark.legend.empty(); }),
                             panel.marks.end());
        addProbe(panel, scene, Handle::Reach::Point);
        if (model_.network() != nullptr) {
            addAlarm(panel, model_.network()->alarm());
        }
        return panel;
    }

    Panel heatMap(const Scene& scene, Panel panel, Role role, const Vector& values, Interval scale) const {
        panel.description =
            "A map of one measure of uncertainty over the same plane as the large one. A click moves the probe.";
        panel = mapFrame(scene, std::move(panel));
        panel.hasAxes = false;
        panel.readout = role == Role::Likelihood ? "" : "nats";
        panel.marks.push_back(
            {panel.name, "", role, Field{panel.x.range, panel.y.range, maps(scene).side, toNumbers(values), scale}});
        const auto seen = [&](const Numbers& column) {
            return Numbers(column.begin(), column.begin() + scene.integer("seen"));
        };
        panel.marks.push_back(
            {"data", "", Role::Data,
             Points{.x = seen(scene.data->x()), .y = seen(scene.data->inputs[1].values), .size = 0.5}});
        addProbe(panel, scene, Handle::Reach::Anywhere);
        return panel;
    }

    PlaneModel model_;
    mutable Memo<Key, Maps> maps_;
};

}  // namespace

std::unique_ptr<Run> startClassify(const Scene& scene) {
    return std::make_unique<ClassifyRun>(scene);
}

}  // namespace credence
