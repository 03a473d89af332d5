#pragma once

#include "core/models/written/written_pass.h"

namespace credence::labs::model {

/// What the programs of both languages are written from: an identifier for each node, and the data that they read.
/// Observed nodes keep all their rows, so a program takes only the seen ones from them.
class ProgramParts {
public:
    explicit ProgramParts(const WrittenModel& written);

    struct Array {
        std::string name;
        Numbers values;
        bool isWhole = false;
        bool isPicks = false;  ///< Whether they are positions, counted from 0.
    };

    /// The array that picks that input's values.
    std::string picksOf(const ModelNode::Input& input) const { return picks_.at(&input); }
    /// Whether it is written as its centre plus its scale times a standard variable.
    static bool isNonCentred(const ModelNode& node);
    /// Comments that give the order of each plate's levels.
    std::string levelsComment(std::string_view mark) const;

    const WrittenModel& model;
    std::vector<std::string> names;
    std::vector<Array> arrays;

private:
    std::string identifierFor(const std::string& name);

    std::set<std::string> taken_;
    std::map<const ModelNode::Input*, std::string> picks_;
};

/// A number as both languages read it, and never as an integer.
std::string realLiteral(double value);

std::string stanProgram(const WrittenModel& model);
std::string stanData(const WrittenModel& model);
std::string pymcScript(const WrittenModel& model);

}  // namespace credence::labs::model
