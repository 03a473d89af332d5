#pragma once

#include "core/data/design/model_formula.h"

namespace credence {

/// A column of a design matrix: the product of its parts, and so 1 if it has none.
struct DesignColumn {
    struct Part {
        std::size_t variable;
        std::optional<double> level;  ///< With one, it is 1 for that value of the variable and 0 for any other.
        std::shared_ptr<const SmoothBasis> basis;  ///< With one, it is that function of the variable.
        int function = 0;

        double at(const double* values) const;
    };

    std::string name;
    std::vector<Part> parts;

    double at(const double* values) const;
};

struct GroupDesign {
    std::string name;
    ModelTerm by;
    std::vector<DesignColumn> columns;
    std::vector<std::string> levels;
    std::map<Numbers, int> positions;  ///< Of each level, by the values of `by`.

    /// −1 for a level that the rows lack.
    int levelAt(const double* values) const;
};

/// A formula applied to a table, with the columns that R's model.matrix gives.
class Design {
public:
    static constexpr auto intercept = "(Intercept)";

    /// `keeps` picks rows, unless it is empty. Throws InputError, or RowError for a value that cannot be used.
    Design(const std::shared_ptr<const Dataset>& table, std::string_view text, const std::vector<bool>& keeps = {});

    /// Of every variable, from a row's cells.
    Numbers valuesAt(const Numbers& cells) const;
    /// The same for one of the `rows`.
    const double* valuesOf(std::size_t index) const { return &values_[index * formula.variables.size()]; }
    /// Of the `rows`. Two labels have become 0 and 1.
    Numbers variable(std::size_t position) const;
    double offsetAt(const double* values) const;
    bool hasTrials() const { return formula.known == KnownPart::Trials; }
    /// 1 for a model without trials.
    double trialsAt(const double* values) const { return hasTrials() ? values[ModelFormula::knownPosition] : 1; }
    /// Why there is no prediction at these values; empty if there is one.
    std::string faultAt(const Numbers& values) const;

    const std::string& responseName() const { return formula.variables.front().name; }
    bool hasLabels() const { return formula.variables.front().kind == Variable::Kind::Factor; }
    /// Whether the response is two labels, or has the values 0 and 1 and no other.
    bool isBinary() const { return isBinary_; }
    std::string textOf(std::size_t variable, double value) const;

    std::vector<std::string> notices;
    std::shared_ptr<const Dataset> data;  ///< The table, in which the columns that serve only as factors are text.
    ModelFormula formula;
    std::vector<std::size_t> rows;  ///< The table's that have every cell that the formula reads.
    std::vector<Numbers> levels;    ///< For each variable that is a factor, its values in order.
    std::vector<DesignColumn> columns;
    std::vector<GroupDesign> groups;

private:
    void takeRows(const ModelTerm& used, const std::vector<bool>& keeps);
    void checkKnownPart();
    void putBaselineFirst(std::size_t position);
    Numbers valuesInTable(std::size_t position) const;
    std::vector<DesignColumn> columnsOfNumber(std::size_t position) const;
    void computeValues(const ModelTerm& used);
    void findLevels(std::size_t position);
    void standardise(std::size_t position);
    void codeResponse();
    std::vector<DesignColumn> columnsOf(const ModelTerms& terms) const;
    void addGroups(const VaryingTerms& varying);
    GroupDesign groupOf(const ModelTerm& by);
    bool comesFirst(std::size_t variable, double a, double b) const;

    bool isBinary_ = false;
    std::map<std::size_t, std::shared_ptr<const SmoothBasis>> bases_;  // by variable
    Numbers values_;
    std::vector<std::pair<double, double>> scalings_;  // a shift and a scale for each variable
};

}  // namespace credence
