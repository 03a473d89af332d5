#pragma once

#include "core/engine/lab.h"
#include "core/models/written/written_pass.h"

namespace credence {

/// Single parameters that a program also reports together, as one vector.
struct GatheredParameters {
    std::string name;  ///< Empty if there are none.
    std::vector<std::string> members;
    std::vector<std::string> labels;
};

/// A model to write as a program.
struct ProgramSource {
    std::shared_ptr<const WrittenModel> model;
    GatheredParameters gathered;
};

/// What the programs of both languages are written from: an identifier for each node, and the data that they read.
/// Observed nodes keep all their rows, so a program takes only the seen ones from them.
class ProgramParts {
public:
    explicit ProgramParts(const ProgramSource& source);

    struct Array {
        std::string name;
        Numbers values;
        bool isWhole = false;
        bool isPicks = false;  ///< Whether they are positions, counted from 0.
    };

    /// The array that picks that input's values.
    std::string picksOf(const ModelNode::Input& input) const { return picks_.at(&input); }
    /// Whether it is written as its centre plus its scale times a standard variable.
    bool isNonCentred(std::size_t position) const;
    /// The identifiers of the gathered parameters, with commas between them.
    std::string gatheredList() const;
    /// Comments that give the order of each plate's levels.
    std::string levelsComment(std::string_view mark) const;

    const WrittenModel& model;
    const GatheredParameters& gathered;
    std::vector<std::string> names;
    std::vector<Array> arrays;
    mutable WrittenPass pass{model};  ///< For the values of arguments that no parameter changes.

private:
    std::string identifierFor(const std::string& name);

    std::set<std::string> taken_;
    std::map<const ModelNode::Input*, std::string> picks_;
};

/// A number as both languages read it, and never as an integer.
std::string realLiteral(double value);

std::string stanProgram(const ProgramSource& source);
std::string stanData(const ProgramSource& source);
std::string pymcScript(const ProgramSource& source);

/// A lab's PyMC script, its Stan program and the data for that.
template <ProgramSource (*sourceOf)(const Scene&, std::vector<std::string>& notices)>
std::vector<Output> programOutputs() {
    using Notices = std::vector<std::string>;
    return {{.name = "pymc",
             .label = "a PyMC script",
             .extension = "py",
             .make = [](const Scene& scene, Notices& notices) { return pymcScript(sourceOf(scene, notices)); },
             .ownsExtension = true},
            {.name = "stan",
             .label = "a Stan program",
             .extension = "stan",
             .make = [](const Scene& scene, Notices& notices) { return stanProgram(sourceOf(scene, notices)); },
             .ownsExtension = true,
             .companion = "data"},
            {.name = "data",
             .label = "the data for Stan",
             .extension = "json",
             .make = [](const Scene& scene, Notices& notices) { return stanData(sourceOf(scene, notices)); }}};
}

}  // namespace credence
