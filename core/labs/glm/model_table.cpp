#include "model_table.h"

#include "core/math/least_squares.h"
#include "core/models/distributions/distribution.h"

namespace credence::labs::glm {
namespace {

Matrix matrixOf(const std::vector<DesignColumn>& columns, const std::vector<const double*>& values) {
    Matrix x(values.size(), columns.size());
    for (Index row = 0; row < x.rows(); ++row) {
        for (Index column = 0; column < x.cols(); ++column) {
            x(row, column) = columns[column].at(values[row]);
        }
    }
    return x;
}

/// Without an intercept nothing can be shifted, so the scale is then the size about 0.
Scaling scalingOf(const Vector& values, bool centred) {
    const double size = values.norm() / std::sqrt(values.size());
    return centred ? standardScaling(toNumbers(values)) : Scaling{0, size > 0 ? size : 1};
}

/// Whether `part` is of another term, and reads no column of the table that `whole` does not.
bool isWithin(const Design& design, const DesignColumn& part, const DesignColumn& whole) {
    const auto variables = [](const DesignColumn& column) {
        return transformed(column.parts, &DesignColumn::Part::variable);
    };
    const auto read = [&](const DesignColumn& column) {
        std::set<std::size_t> all;
        for (const std::size_t variable : variables(column)) {
            all.insert(design.formula.variables[variable].columns.begin(),
                       design.formula.variables[variable].columns.end());
        }
        return all;
    };
    return !part.parts.empty() && variables(part) != variables(whole) && std::ranges::includes(read(whole), read(part));
}

/// Centres and scales each column. A product or a power first loses what its own inputs explain: for an input far
/// from 0, such as a year, that is nearly all of it, and a prior on the whole would be anything but weak.
Matrix standardising(const Design& design, const std::vector<DesignColumn>& columns, Matrix x) {
    const bool centred = columns.front().parts.empty();
    Matrix mixing = Matrix::Identity(x.cols(), x.cols());
    const auto standardise = [&](Index j) {
        const Scaling scaling = scalingOf(x.col(j), centred);
        x.col(j) = (x.col(j).array() - scaling.shift) / scaling.scale;
        mixing(0, j) -= scaling.shift;
        mixing.col(j) /= scaling.scale;
    };
    for (Index j = centred ? 1 : 0; j < x.cols(); ++j) {
        throwIfCancelled();
        standardise(j);
        std::vector<Index> within(j);
        std::iota(within.begin(), within.end(), 0);
        std::erase_if(within, [&](Index i) { return !isWithin(design, columns[i], columns[j]); });
        if (within.empty()) {
            continue;
        }
        const Matrix parts = x(everything, within);
        const Vector shares = leastSquares(parts, x.col(j)).solution;
        if (const Vector rest = x.col(j) - parts * shares; rest.norm() > 1e-7 * x.col(j).norm()) {
            x.col(j) = rest;
            mixing.col(j) -= Matrix(mixing(everything, within)) * shares;
            standardise(j);
        }
    }
    return mixing;
}

/// Those that do not follow from earlier ones. Each must have a root mean square of about 1.
std::vector<Index> independentColumns(const Matrix& x) {
    const Matrix upper = triangularFactor(x);
    std::vector<Index> independent;
    for (Index j = 0; j < x.cols(); ++j) {
        if (std::abs(upper(j, j)) > 1e-7 * std::sqrt(x.rows())) {
            independent.push_back(j);
        }
    }
    return independent;
}

/// One trial of each outcome that a row of successes has, with that row's position. These separate just as the rows do.
std::pair<std::vector<std::size_t>, Vector> outcomesOf(const MultilevelRows& rows) {
    std::vector<std::size_t> positions;
    Numbers outcomes;
    for (Index row = 0; row < rows.y.size(); ++row) {
        for (const bool succeeded : {false, true}) {
            if (succeeded ? rows.y[row] > 0 : rows.y[row] < rows.known[row]) {
                positions.push_back(row);
                outcomes.push_back(succeeded ? 1 : 0);
            }
        }
    }
    return {positions, toVector(outcomes)};
}

std::string plainName(const DesignColumn& column) {
    return column.parts.empty() ? "Intercept" : column.name;
}

}  // namespace

std::vector<Quantity> quantitiesOf(const Design& design, const Family& family, std::size_t mostLevels) {
    using enum Quantity::Kind;
    std::vector<Quantity> all;
    all.reserve(design.columns.size());
    for (const DesignColumn& column : design.columns) {
        all.push_back({column.name, Coefficient, 0, std::ssize(all)});
    }
    if (learnsScale(family, design.formula.known)) {
        all.push_back({family.hasLink() ? "dispersion" : "sigma", Noise});
    }
    std::vector<Quantity> effects;
    for (std::size_t g = 0; g < design.groups.size(); ++g) {
        const GroupDesign& group = design.groups[g];
        const std::size_t shown = std::min(group.levels.size(), mostLevels);
        for (Index i = 0; i < std::ssize(group.columns); ++i) {
            const std::string name = plainName(group.columns[i]);
            all.push_back({fmt::format("sd({} | {})", name, group.name), Spread, g, i});
            for (Index j = 0; j < i; ++j) {
                all.push_back({fmt::format("cor({}, {} | {})", plainName(group.columns[j]), name, group.name),
                               Correlation, g, i, j});
            }
            for (std::size_t place = 0; place < shown; ++place) {
                const std::size_t level = place * group.levels.size() / shown;
                effects.push_back({fmt::format("{}[{}]:{}", group.name, group.levels[level], name), Effect, g, i,
                                   static_cast<Index>(level)});
            }
        }
    }
    return concatenated(all, effects);
}

double largestVarianceInflation(const Design& design, const std::vector<DesignColumn>& columns,
                                const std::vector<const double*>& values, bool standardize) {
    if (values.size() <= columns.size()) {
        return 1;
    }
    Matrix x = matrixOf(columns, values);
    const bool centred = columns.front().parts.empty();
    if (standardize) {
        x = product(x, standardising(design, columns, x));
    } else {
        for (Index j = centred ? 1 : 0; j < x.cols(); ++j) {
            const Scaling scaling = scalingOf(x.col(j), centred);
            x.col(j) = (x.col(j).array() - scaling.shift) / scaling.scale;
        }
    }
    const std::vector<Index> independent = independentColumns(x);
    if (independent.empty()) {
        return 1;
    }
    // The factors are the diagonal of (XᵀX / n)⁻¹, and XᵀX = RᵀR.
    const Matrix inverse = invertUpper(triangularFactor(x(everything, independent)));
    return std::max(1.0, static_cast<double>(x.rows()) * inverse.rowwise().squaredNorm().maxCoeff());
}

ModelTable::ModelTable(std::shared_ptr<const Design> applied, bool standardize, const Family& family,
                       std::set<std::size_t> groupsAsGiven)
    : design(std::move(applied)),
      isStandardised(standardize),
      hasLink(family.hasLink()),
      isDiscrete(family.isDiscrete()),
      plainGroups(std::move(groupsAsGiven)) {
    MultilevelRows all = rawRows();
    const auto mix = [&](const std::vector<DesignColumn>& columns, Matrix& x, bool mixes) {
        const Matrix by = mixes ? standardising(*design, columns, x) : Matrix::Identity(x.cols(), x.cols());
        x = mixes ? product(x, by) : x;
        return by;
    };
    mixing = mix(design->columns, all.x, standardize);
    for (std::size_t g = 0; g < design->groups.size(); ++g) {
        groupMixings.push_back(
            mix(design->groups[g].columns, all.groupings[g].columns, standardize && !plainGroups.contains(g)));
    }
    target = standardize && !hasLink ? scalingOf(all.y - all.offset, design->formula.fixed.intercept) : Scaling{};
    if (standardize && !hasLink && all.known.size() > 0) {
        // Estimates can agree more closely than their standard errors, which must not make the priors narrow.
        target.scale = std::max(target.scale, quantileOf(toNumbers(all.known), 0.5));
    }
    all.y = (all.y.array() - target.shift) / target.scale;
    all.offset /= target.scale;
    all.known /= target.scale;
    rows = std::make_shared<MultilevelRows>(std::move(all));
}

MultilevelRows ModelTable::rowsAt(const std::vector<const double*>& values, bool raw) const {
    MultilevelRows at{matrixOf(design->columns, values),
                      toVector(transformed(values, std::bind_front(&Design::offsetAt, design))),
                      Vector::Zero(std::ssize(values))};
    for (const GroupDesign& group : design->groups) {
        const Matrix columns = matrixOf(group.columns, values);
        at.groupings.push_back({std::ssize(group.levels),
                                transformed(values, [&](const double* row) { return group.levelAt(row); }),
                                raw ? columns : product(columns, groupMixings[at.groupings.size()])});
    }
    if (design->formula.known != KnownPart::Nothing) {
        at.known = toVector(transformed(values, [](const double* row) { return row[ModelFormula::knownPosition]; }));
    }
    if (!raw) {
        at.known /= target.scale;
        at.x = product(at.x, mixing);
        at.offset /= target.scale;
    }
    return at;
}

MultilevelRows ModelTable::rawRows() const {
    std::vector<const double*> values(design->rows.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = design->valuesOf(index);
    }
    MultilevelRows all = rowsAt(values, true);
    all.y = toVector(design->variable(0));
    return all;
}

const std::shared_ptr<const MultilevelRows>& ModelTable::reduced() const {
    if (!reduced_) {
        reduced_ = std::make_shared<MultilevelRows>(rows->reduced());
    }
    return reduced_;
}

Vector ModelTable::valuesOf(const Quantity& quantity, const ParameterLayout& layout, const Matrix& draws) const {
    using enum Quantity::Kind;
    if (quantity.kind == Coefficient) {
        const double shift = quantity.column == 0 ? target.shift : 0;
        return target.scale *
                   transposeProduct(draws.topRows(layout.coefficients), mixing.row(quantity.column).transpose())
                       .array() +
               shift;
    }
    if (quantity.kind == Noise) {
        return target.scale * draws.row(layout.coefficients).array().exp();
    }
    const ParameterLayout::Group& group = layout.groups[quantity.group];
    const Matrix& by = groupMixings[quantity.group];
    Vector values = Vector::Zero(draws.cols());
    for (Index k = 0; quantity.kind == Effect && k < group.width; ++k) {
        values += target.scale * by(quantity.column, k) * draws.row(group.effect(k, quantity.other)).transpose();
    }
    for (Index draw = 0; quantity.kind != Effect && draw < draws.cols(); ++draw) {
        const Matrix root = by.lazyProduct(group.factor(draws.col(draw)));
        values[draw] = quantity.kind == Spread
                           ? target.scale * root.row(quantity.column).norm()
                           : root.row(quantity.column).normalized().dot(root.row(quantity.other).normalized());
    }
    return values;
}

const std::vector<std::string>& ModelTable::faults() const {
    if (!faults_) {
        faults_ = findFaults();
    }
    return *faults_;
}

std::vector<std::string> ModelTable::findFaults() const {
    if (rows->x.rows() < rows->x.cols()) {
        return {"There are more coefficients than rows, so the prior decides some of them."};
    }
    const Matrix x = isStandardised ? rows->x : product(rows->x, standardising(*design, design->columns, rows->x));
    const std::vector<Index> independent = independentColumns(x);
    std::vector<std::string> dependent;
    for (Index j = 0; j < x.cols(); ++j) {
        if (!std::ranges::binary_search(independent, j)) {
            dependent.push_back(inQuotes(design->columns[j].name));
        }
    }
    std::vector<std::string> found;
    if (!dependent.empty()) {
        dependent.resize(std::min<std::size_t>(dependent.size(), 8));
        found.push_back(
            fmt::format("The column of {} is constant or follows from earlier ones (collinear), so only the prior "
                        "tells their coefficients apart.",
                        joined(dependent, ", ")));
    }
    if (isDiscrete && !independent.empty()) {
        // Under a nearly flat prior, a coefficient that separates the responses is hardly bounded.
        const auto [positions, y] =
            design->hasTrials() ? outcomesOf(*rows) : std::pair(sampleRows(x.rows(), x.rows()), rows->y);
        const LatentMode flat({.design = x(positions, independent),
                               .y = y,
                               .noiseSds = Vector::Ones(y.size()),
                               .family = familyNamed(y.maxCoeff() <= 1 ? "bernoulli" : "poisson"),
                               .priorScale = 3000});
        if (const Vector sds =
                product(x(sampleRows(x.rows(), 20'000), independent), flat.gaussian.root).rowwise().norm();
            sds.maxCoeff() > 100) {
            found.emplace_back(
                "The inputs separate the responses perfectly, at least in some rows, so only the prior limits some "
                "coefficients.");
        }
    }
    return found;
}

}  // namespace credence::labs::glm
