#include "core/base/error.h"
#include "core/labs/compare/arena.h"
#include "core/labs/compare/many_worlds.h"

namespace credence {
namespace {

std::set<std::string> chosenMethods(const Scene& scene) {
    std::set<std::string> methods;
    for (const EntrantKind& kind : chosenEntrants(scene)) {
        if (kind.isNetwork) {
            methods.insert(kind.name);
        }
    }
    return methods;
}

bool inWorlds(const Scene& scene) {
    return scene.valueOr<std::string>("view", "arena") == "worlds";
}

/// Each view works only while it is the chosen one or has a panel shown.
class CompareRun final : public Run {
public:
    explicit CompareRun(const Scene& scene) : arena_(scene), worlds_(scene) {}

    Stage stage(const Scene& scene) const override {
        return arenaWaits(scene) || worldsWait(scene) ? Stage::Fitting : Stage::Done;
    }
    void step(const Scene& scene) override { arenaWaits(scene) ? arena_.tick() : worlds_.advance(scene); }

    std::optional<TrainingProgress> training(const Scene& scene) const override {
        return arenaWaits(scene) || !wantsWorlds(scene)
                   ? TrainingProgress{arena_.ticksDone(), LiveNetwork::ticks}
                   : TrainingProgress{worlds_.worldsDone(), scene.integer("worlds")};
    }

    Report present(const Scene& scene) const override {
        Report report;
        if (shows(scene, "arena")) {
            report.panels = arena_.fitPanels(scene);
        }
        if (shows(scene, "scores")) {
            report.panels.push_back(arena_.scorePanel());
        }
        report.panels.push_back(worlds_.coveragePanel(scene));
        report.panels.push_back(worlds_.examplePanel(scene));
        return report;
    }

    Results results(const Scene& scene, const Places& /*at*/) const override {
        return inWorlds(scene) ? Results{{"world_coverage", worlds_.coverage()}} : arena_.results();
    }

    std::vector<std::string> notices() const override { return arena_.notices(); }

private:
    static bool wantsWorlds(const Scene& scene) {
        return inWorlds(scene) || shows(scene, "worlds") || shows(scene, "example");
    }
    bool arenaWaits(const Scene& scene) const {
        return (!inWorlds(scene) || shows(scene, "arena") || shows(scene, "scores")) && !arena_.done();
    }
    bool worldsWait(const Scene& scene) const {
        return wantsWorlds(scene) && worlds_.worldsDone() < scene.integer("worlds");
    }

    Arena arena_;
    ManyWorlds worlds_;
};

class CompareLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "compare",
            .title = "The methods side by side",
            .section = "Bayesian deep learning",
            .summary =
                "On the data they mostly agree. They differ in what they admit to not knowing, in a gap and beyond the "
                "ends.",
            .hint = "Edit the points in any panel. Choose the gap data set to tell the methods apart.",
            .data = DataShape::Curve,
            .timeline = {.noun = "rounds", .pace = 200},
            .results = {{"test_log_likelihood",
                         "In the arena: the mean over test points, for each chosen method in the order of the with_ "
                         "parameters."},
                        {"coverage", "In the arena: the share of test points inside the 95% band for y."},
                        {"distance_from_hmc",
                         "In the arena: the root mean square difference from HMC in the mean and spread of f; empty "
                         "without HMC."},
                        {"world_coverage", "In many worlds: how often the band for f holds the truth."}}};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const auto with = [&](const char* name) { return scene.valueOr(std::string("with_") + name, true); };
        const Frame frame = modelFrame(scene, scene.valueOr("standardize", true));
        const std::string closedForms = "Linear and GP";
        ParamSpecs specs = trainingDataParameters(scene);
        append(specs,
               {
                   choiceParam({"view", "View", "", "The fits to these data, or coverage over many redrawn truths."},
                               "arena", {{"arena", "Arena"}, {"worlds", "Many worlds"}})
                       .in("Comparison"),
                   choiceParam(
                       {"truth", "Truth from", "", "Each model's own prior, or jagged functions that none expects."},
                       "prior", {{"prior", "The model's prior"}, {"elsewhere", "Somewhere else"}})
                       .when(inWorlds(scene))
                       .in("Comparison"),
                   integerParam({"worlds", "Worlds", "", "How many truths and data sets to draw."}, 200, {2, 500})
                       .within(1, 100'000)
                       .when(inWorlds(scene))
                       .in("Comparison"),
               });
        for (const EntrantKind& kind : entrantKinds()) {
            specs.push_back(flagParam({"with_" + kind.name, kind.label, "", "Includes it in the comparison."}, true)
                                .structural()
                                .in("Comparison"));
        }
        append(specs, networkParameters(scene, chosenMethods(scene)));
        append(specs,
               {
                   integerParam({"size", "Linear weights", "M", "The constant, and Gaussian bumps across the view."},
                                10, {1, 30})
                       .within(1, 1000)
                       .when(with("mle") || with("linear"))
                       .in(closedForms),
                   scaleParam({"signal_sd", "Signal", "σ_f",
                               "The prior standard deviation of the linear weights, and of the GP's f."},
                              1.2, {frame.y.span() / 100, 2 * frame.y.span()})
                       .adaptive()
                       .when(with("gp") || with("linear"))
                       .in(closedForms),
                   scaleParam({"length_scale", "GP length-scale", "ℓ", "Of the GP's RBF kernel."}, 0.7,
                              {frame.x.span() / 100, frame.x.span()})
                       .adaptive()
                       .when(with("gp"))
                       .in(closedForms),
               });
        ParamSpecs views = predictionViewParameters(scene);
        std::erase_if(views, [](const ParamSpec& spec) { return spec.name == "probe"; });
        for (ParamSpec& spec : views) {
            if (spec.name == "level") {
                spec.effect = Effect::Fit;  // the worlds are counted at it
            }
        }
        append(specs, views);
        append(specs, {standardizeParameter(true), seedParameter()});
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& scene) const override {
        const bool worlds = inWorlds(scene);
        return {{"arena", "Arena", "Every chosen method on the same data and axes.", !worlds},
                {"scores", "Scores", "Test log-likelihood, coverage, time and distance from HMC.", !worlds},
                {"worlds", "Coverage", "How often each band holds the truth, over many worlds.", worlds},
                {"example", "One world", "The latest of those worlds.", worlds}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return std::make_unique<CompareRun>(scene);
    }

    Parameters adapt(const Scene& scene) const override {
        if (hasToyScale(scene)) {
            return scene.flag("standardize") ? Parameters{} : Parameters{{"noise_sd", 0.3}, {"length_scale", 0.2}};
        }
        return roughRbfParameters(scene);
    }

    void validate(const Scene& scene) const override {
        if (chosenEntrants(scene).empty()) {
            throw InputError("At least one method must stay in the comparison.");
        }
        checkNetwork(scene, chosenMethods(scene));
    }
};

}  // namespace

const Lab& compareLab() {
    static const CompareLab lab;
    return lab;
}

}  // namespace credence
