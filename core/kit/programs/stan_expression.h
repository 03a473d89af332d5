#pragma once

#include "core/kit/programs/program_writer.h"

namespace credence {

/// Writes the arguments of a model's statements in Stan, either for the element `i` of a loop or for a whole vector.
class StanExpressions {
public:
    explicit StanExpressions(const ProgramParts& parts) : parts_(parts), model_(parts.model) {}

    struct Code {
        std::string text;
        bool isVector = false;
    };

    bool isScalar(std::size_t position) const;
    /// The node's value inside a loop over its plate.
    std::string element(std::size_t position, const std::string& suffix = "") const;
    std::string forElement(const ModelNode::Argument& argument) const;
    /// Nothing if it has an operation that Stan does not apply to vectors, such as a comparison.
    std::optional<Code> forVector(const ModelNode::Argument& argument) const;

private:
    std::string elementOf(const ModelNode::Input& input) const;
    Code vectorOf(const ModelNode::Input& input) const;

    const ProgramParts& parts_;
    const WrittenModel& model_;
};

}  // namespace credence
