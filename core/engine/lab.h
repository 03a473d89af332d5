#pragma once

#include "core/data/data_schema.h"
#include "core/engine/panel_spec.h"
#include "core/report/python_text.h"
#include "core/scene/edit.h"
#include "core/scene/scene_file.h"

namespace credence {

/// Where to predict; nothing means the plot's grid.
using Places = std::optional<Numbers>;

/// A fit in progress or finished. It is given the scene each time because view-only parameters, zoom and the choice
/// of panels change during its life. One thread at a time may use it.
class Run {
public:
    enum class Stage {
        Fitting,  ///< The results will still change.
        Filling,  ///< The results are final, but a slow panel is not.
        Done,
    };

    virtual ~Run() = default;

    virtual Stage stage(const Scene& /*scene*/) const { return Stage::Done; }
    virtual std::optional<TrainingProgress> training(const Scene& /*scene*/) const { return std::nullopt; }
    /// A short piece of the remaining work. If it is cancelled, it can be called again.
    virtual void step(const Scene& /*scene*/) {}

    /// The panels for which shows() holds, and the metrics.
    virtual Report present(const Scene& scene) const = 0;
    virtual Results results(const Scene& scene, const Places& at) const = 0;
    virtual std::vector<std::string> notices() const { return {}; }
    /// Adds to the report how this fit compares with the finished one of the pinned scene.
    virtual void compare(Report& /*report*/, const Run& /*pinned*/) const {}
};

struct ResultSpec {
    std::string name;
    std::string help;
};

/// What the transport bar drives: a whole-number parameter from 0 to its limit, or else training, or nothing.
struct Timeline {
    std::string parameter;
    std::string noun;  ///< What it counts, in the plural.
    bool shuffles = true;
    double pace = 0;  ///< For a lab that trains: how many times a second the window calls Run::step at first.
    bool (*isShownIf)(const Scene&) = nullptr;  ///< For a timeline that only some panels follow.
};

struct Learned {
    Parameters values;
    std::vector<std::string> notices;
};

/// A file of a lab's own, besides its pictures and their numbers.
struct Output {
    std::string name;   ///< For --content.
    std::string label;  ///< What follows "Export".
    std::string extension;
    /// It may fit to the end, and adds that fit's notices.
    std::string (*make)(const Scene&, std::vector<std::string>& notices);
    bool ownsExtension = false;  ///< Whether a file with that extension is this one, unless another is asked for.
    std::string companion;       ///< Another output that it cannot be used without.
};

/// A column of the data that a new row must have.
struct RowInput {
    std::size_t column;
    bool takesNewLabels = false;  ///< If so, a label that the data lack is −1.
    /// If the model takes a numeric column as categories: their names, whose positions are then the row's values.
    std::vector<std::string> levels;
};

/// Gets the share of the work that is done, from any thread.
using Progress = std::function<void(double)>;

// A lab's optional capabilities. Any function in them may be null.

/// Keeps the lab's parameters sound when one of them, or the data, change.
struct LabRevising {
    /// Defaults that suit the scene's data, for parameters that follow the data.
    Parameters (*defaultsForData)(const Scene&) = nullptr;
    /// Where that is slow: whether it can give this parameter a value, so that it is not called for the others.
    bool (*hasDefaultForData)(const ParamSpec&) = nullptr;
    /// Adds to the values that the user gave those that go with them, unless new data come too.
    void (*addImpliedValues)(const Scene& before, Parameters& given) = nullptr;
    /// Updates the values that depend on the data and on the structural parameters, once those have changed.
    void (*updateDependents)(Scene&, const Scene& before, const Parameters& given) = nullptr;
    /// Throws InputError for values that are allowed singly but not together.
    void (*validate)(const Scene&) = nullptr;

    bool asksDataFor(const ParamSpec& spec) const {
        return spec.followsData && defaultsForData != nullptr &&
               (hasDefaultForData == nullptr || hasDefaultForData(spec));
    }
};

/// Answers the user's buttons and gestures.
struct LabInteracting {
    /// Values that make a slow scene quick and approximate, for the length of a drag; none if it is quick already.
    Parameters (*preview)(const Scene&) = nullptr;
    std::vector<Action> (*actions)(const Scene&) = nullptr;
    /// The values that an action sets. A lab without data also gets the timeline's "shuffle".
    Parameters (*perform)(const Scene&, const std::string& action) = nullptr;
    /// The values that a handle without links sets.
    Parameters (*drag)(const Scene&, const DragHandle&) = nullptr;
    /// The row for a point on a plot, if that is not just its coordinates. `moved` is the row as it was, or empty for a
    /// new one.
    Numbers (*rowAt)(const Scene&, Point point, const Numbers& moved) = nullptr;
    /// The values that put a picture of the user's in place of the one that is shown.
    Parameters (*takePicture)(const Scene&, const Pixels&) = nullptr;
    /// The same model and priors as a scene of the `model` lab, which is yet to be completed.
    Scene (*asWrittenModel)(const Scene&) = nullptr;
};

/// Predicts new rows, for a lab whose own results are not predictions.
struct LabPredicting {
    /// A run whose results at given places are predictions.
    std::unique_ptr<Run> (*start)(const Scene&) = nullptr;
    /// What that run's places are made of, if not the data's inputs.
    std::vector<RowInput> (*inputs)(const Scene&) = nullptr;
};

/// Says how an exported Python script computes what the lab draws.
struct LabScripting {
    /// For a script that draws the first panel. It has no code where the scene has no closed form.
    PythonModel (*model)(const Scene&) = nullptr;
    /// For a script that draws any panel: how NumPy computes those marks that have a closed form.
    PythonFormulas (*formulas)(const Scene&) = nullptr;
};

/// A function from a Scene to a Report. It holds no state, and only `start` and `learn` may take long. Whatever
/// follows `start` is optional.
struct Lab {
    std::string name;
    std::string title;
    std::string section;  ///< Its heading in the list of labs.
    std::string summary;  ///< What to notice.
    std::string hint;     ///< What to try first.
    std::optional<DataSchema> data;
    bool takesLooseData = false;  ///< Whether a file that suits it opens here when no lab is named.
    Timeline timeline;
    bool predicts = false;  ///< Whether --at applies.
    std::vector<ResultSpec> results;
    std::vector<PanelSpec> panels;

    bool showsMaths = false;  ///< Whether a panel has typeset labels.
    /// Most often it gives what an older file leaves out the default that it had then.
    Migration migrate = nullptr;
    /// May depend on the data and on structural parameters, which the scene can still lack.
    ParamSpecs (*parameters)(const Scene&) = nullptr;
    /// `previous` is this lab's last run, if any, from which it may reuse work.
    std::unique_ptr<Run> (*start)(const Scene&, const Run* previous) = nullptr;

    LabRevising revising;
    LabInteracting interacting;
    /// Answers the lab's trigger parameter, such as `optimize`.
    Learned (*learn)(const Scene&, const Progress&) = nullptr;
    LabPredicting predicting;
    LabScripting scripting;
    std::vector<Output> outputs;

    bool predictsRows() const {
        return predicting.start != nullptr || std::ranges::any_of(results, [](const ResultSpec& result) {
                   return result.name == "low" || result.name == "classes";
               });
    }
    bool trains() const { return timeline.pace > 0; }
    /// Throws InputError if it takes no data.
    const DataSchema& schema() const;
};

/// A lab's `start`, for a Run that is made from the scene, and from the last run too if it can be.
template <typename LabRun>
std::unique_ptr<Run> starts(const Scene& scene, [[maybe_unused]] const Run* previous) {
    if constexpr (std::is_constructible_v<LabRun, const Scene&, const LabRun*>) {
        return std::make_unique<LabRun>(scene, dynamic_cast<const LabRun*>(previous));
    } else if constexpr (std::is_constructible_v<LabRun, const Scene&>) {
        return std::make_unique<LabRun>(scene);
    } else {
        return std::make_unique<LabRun>();
    }
}

/// The engine knows only the labs that it is given. Call it before any other thread starts.
void addLab(Lab lab);
const std::vector<const Lab*>& allLabs();
/// The lab that takes such data when no other is named; for a curve, also the one that opens first.
const Lab& defaultLab(const DataSchema& wanted = schema::curve);
/// Throws InputError, with the nearest name, if there is none.
const Lab& findLab(std::string_view name);

}  // namespace credence
