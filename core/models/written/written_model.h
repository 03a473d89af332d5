#pragma once

#include "core/models/written/notation.h"

namespace credence {

/// A column of the rows that a written model meets. It has no missing values.
struct ModelColumn {
    std::string name;
    Numbers values;                   ///< For text, positions among the labels.
    std::vector<std::string> labels;  ///< Empty for numbers.
    /// Of the fitted rows, so that new rows are centred as those were.
    double mean = 0;
    double sd = 0;
};

struct ModelRows {
    std::vector<ModelColumn> columns;
    std::vector<std::size_t> positions;  ///< Of each row in the user's table.
    std::size_t seen = 0;                ///< So many rows at the start are observed.

    /// Null if there is none.
    const ModelColumn* find(const std::string& name) const;
};

/// What a quantity has a value for each of: the levels of a column, the rows, or nothing.
struct Plate {
    std::string name;
    std::vector<std::string> labels;
    std::vector<int> ofRow;  ///< Each row's position among the labels.
};

/// A quantity of a model, with a value for each label of its plate.
struct ModelNode {
    enum class Kind { Column, Derived, Parameter, Observed };

    /// A variable of an expression.
    struct Input {
        std::size_t node = 0;
        std::vector<int> picks;  ///< Which of that node's values each of this one's takes; empty if they line up.
    };
    struct Argument {
        const Expression* expression = nullptr;
        std::vector<Input> inputs;
        Domain domain = Domain::Real;
        bool varies = false;  ///< With the parameters.
    };

    Kind kind = Kind::Column;
    std::string name;
    const Statement* statement = nullptr;  ///< Null for a column.
    std::size_t plate = 0;
    std::vector<Argument> arguments;
    Numbers data;  ///< Of a column, or the observations.
    bool varies = false;
    bool isOnlyForRows = true;  ///< Whether neither a parameter nor a reported value depends on it.
    Index offset = -1;          ///< Its place in a sample, if it has one.

    // Of a parameter:
    bool isTruncated = false;               ///< At 0, since it is used as a scale.
    Interval allowed{-HUGE_VAL, HUGE_VAL};  ///< By the observations of a uniform distribution that it bounds.

    bool isDiscrete() const { return kind == Kind::Observed && statement->parts.front()->isDiscrete; }
    /// Whether it has a centre and a scale as its last two arguments, and no bounds.
    bool isLocationScale() const;
};

/// A notation together with its rows. A sample of it lists the parameters, and then those derived values that do not
/// depend on the row.
class WrittenModel {
public:
    static constexpr std::size_t singlePlate = 0;
    static constexpr std::size_t rowPlate = 1;
    static constexpr Index mostParameters = 5000;

    /// The columns must have the names that the notation gives them. `otherColumns` are offered for an unknown name.
    /// Throws InputError with the line and the cause.
    WrittenModel(std::shared_ptr<const ModelNotation> text, ModelRows table,
                 const std::vector<std::string>& otherColumns = {});

    Index sizeOf(const ModelNode& node) const { return std::ssize(plates[node.plate].labels); }
    /// Such as theta[A].
    std::string nameOf(const ModelNode& node, Index element) const;
    /// The positions of the nodes of that kind, in the order of the text.
    std::vector<std::size_t> nodesOf(ModelNode::Kind kind) const;
    /// The nodes that an argument depends on, through derived values but not through a parameter's prior.
    std::set<std::size_t> sourcesOf(const ModelNode::Argument& argument) const;
    /// Of one gradient, roughly, in multiplications.
    double cost() const;

    std::shared_ptr<const ModelNotation> notation;
    ModelRows rows;
    std::vector<Plate> plates;
    std::vector<ModelNode> nodes;  ///< Each uses only earlier ones.
    Index dimension = 0;           ///< How many parameters there are.
    Index sampleSize = 0;
    std::vector<std::string> notices;
};

/// The names that a notation may mean as columns: those in its expressions that it does not define, its indices, and
/// the left sides that may be observed.
struct ColumnDemand {
    std::string name;
    bool ignoresCase;  ///< Whether a column in another letter case may stand for it.
};
std::vector<ColumnDemand> columnsWantedBy(const ModelNotation& notation);

}  // namespace credence
