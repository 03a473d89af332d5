#pragma once

#include "core/labs/data_parameters.h"
#include "core/report/report.h"
#include "core/scene/action.h"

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

    /// The panels for which shows(scene, name) holds, and the metrics.
    virtual Report present(const Scene& scene) const = 0;
    virtual Results results(const Scene& scene, const Places& at) const = 0;
    virtual std::vector<std::string> notices() const { return {}; }
};

struct ResultSpec {
    std::string name;
    std::string help;
};

struct PanelSpec {
    std::string name;
    std::string label;
    std::string help;
    bool shown = true;  ///< By default.
};

/// What the transport bar drives: a whole-number parameter from 0 to its limit, or else training, or nothing.
struct Timeline {
    std::string parameter;
    std::string noun;  ///< What it counts, in the plural.
    bool shuffles = true;
    double pace = 0;  ///< For a lab that trains: how many times a second the window calls Run::step at first.
};

struct LabInfo {
    std::string name;
    std::string title;
    std::string section;  ///< Its heading in the list of labs.
    std::string summary;  ///< What to notice.
    std::string hint;     ///< What to try first.
    DataShape data = DataShape::None;
    Timeline timeline;
    bool predicts = false;  ///< Whether --at applies.
    std::vector<ResultSpec> results;
};

struct Learned {
    Parameters values;
    std::vector<std::string> notices;
};

/// Gets the share of the work that is done, from any thread.
using Progress = std::function<void(double)>;

/// A function from a Scene to a Report. Labs hold no state. Only start() and learn() may take long.
class Lab {
public:
    virtual ~Lab() = default;

    virtual const LabInfo& info() const = 0;
    /// May depend on the data and on structural parameters, which the scene can still lack.
    virtual ParamSpecs parameters(const Scene& scene) const = 0;
    virtual std::vector<PanelSpec> panels(const Scene& scene) const = 0;
    /// `previous` is this lab's last run, if any, from which it may reuse work.
    virtual std::unique_ptr<Run> start(const Scene& scene, const Run* previous) const = 0;

    /// Defaults that suit the scene's data, for parameters that follow the data.
    virtual Parameters adapt(const Scene& /*scene*/) const { return {}; }
    /// Brings dependent values into step once the data and the structural parameters have changed.
    virtual void settle(Scene& /*scene*/, const Scene& /*before*/, const Parameters& /*given*/) const {}
    /// Throws InputError for values that are allowed singly but not together.
    virtual void validate(const Scene& /*scene*/) const {}

    /// Values that make a slow scene quick and approximate, for the length of a drag; none if it is quick already.
    virtual Parameters preview(const Scene& /*scene*/) const { return {}; }

    virtual std::vector<Action> actions(const Scene& /*scene*/) const { return {}; }
    /// The values that an action sets. A lab without data also gets the timeline's "shuffle".
    virtual Parameters perform(const Scene& /*scene*/, const std::string& /*action*/) const { return {}; }

    /// Answers the lab's trigger parameter.
    virtual Learned learn(const Scene& /*scene*/, const Progress& /*progress*/) const { return {}; }
};

const std::vector<const Lab*>& allLabs();

/// The lab that opens first, and that takes a table of this shape when no other is named.
const Lab& defaultLab(DataShape shape = DataShape::Curve);

/// Throws InputError, with the nearest name, if there is none.
const Lab& findLab(std::string_view name);

}  // namespace credence
