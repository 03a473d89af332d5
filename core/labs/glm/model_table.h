#pragma once

#include "core/base/cancellation.h"
#include "core/data/design/design.h"
#include "core/inference/multilevel/multilevel_fit.h"
#include "core/math/statistics.h"

namespace credence::labs::glm {

/// A parameter, as the user knows it.
struct Quantity {
    enum class Kind { Coefficient, Noise, Spread, Correlation, Effect };

    std::string name;
    Kind kind;
    std::size_t group = 0;
    Index column = 0;
    Index other = 0;  ///< The second column of a correlation, or the level of an effect.

    bool isScale() const { return kind == Kind::Noise || kind == Kind::Spread; }
};

/// In the order of the layout, with the effects of at most `mostLevels` of each group, evenly spread.
std::vector<Quantity> quantitiesOf(const Design& design, const Family& family, std::size_t mostLevels);

/// The largest variance inflation factor, 1/(1 − R²), of any of the columns on the others, at the rows with these
/// values. A standardised slope can be up to its square root. A column that follows exactly from others does not count.
double largestVarianceInflation(const Design& design, const std::vector<DesignColumn>& columns,
                                const std::vector<const double*>& values, bool standardize);

/// A design as numbers, in the units that the priors apply to.
class ModelTable {
public:
    /// `groupsAsGiven` are never standardised, so that a prior on their spreads can be in the data's units.
    ModelTable(std::shared_ptr<const Design> applied, bool standardize, const Family& family,
               std::set<std::size_t> groupsAsGiven);

    /// For any values of the variables, without targets. In the model's units unless they are `raw`.
    MultilevelRows rowsAt(const std::vector<const double*>& values, bool raw = false) const;
    MultilevelRows rawRows() const;
    const std::shared_ptr<const MultilevelRows>& reduced() const;
    /// In the data's units, for each column of parameters.
    Vector valuesOf(const Quantity& quantity, const ParameterLayout& layout, const Matrix& draws) const;
    /// Of columns that the rows cannot tell apart, and of separation. It takes about as long as a fit.
    const std::vector<std::string>& faults() const;

    std::shared_ptr<const Design> design;
    bool isStandardised;
    bool hasLink;
    bool isDiscrete;
    std::set<std::size_t> plainGroups;
    Scaling target;
    /// The model's columns are the design's times these.
    Matrix mixing;
    std::vector<Matrix> groupMixings;
    std::shared_ptr<const MultilevelRows> rows;

private:
    std::vector<std::string> findFaults() const;

    mutable std::shared_ptr<const MultilevelRows> reduced_;
    mutable std::optional<std::vector<std::string>> faults_;
};

}  // namespace credence::labs::glm
