#include "core/models/multilevel.h"

#include <ranges>

#include "core/base/cancellation.h"
#include "core/math/least_squares.h"

namespace credence {

MultilevelRows MultilevelRows::select(const std::vector<std::size_t>& rows) const {
    return {x(rows, everything), offset(rows), y(rows),
            transformed(groupings,
                        [&](const Grouping& grouping) {
                            return Grouping{grouping.levels,
                                            transformed(rows, [&](std::size_t row) { return grouping.level[row]; }),
                                            grouping.columns(rows, everything)};
                        }),
            known.size() > 0 ? Vector(known(rows)) : known};
}

MultilevelRows MultilevelRows::reduced() const {
    std::map<std::vector<int>, std::vector<std::size_t>> cells;
    for (Index row = 0; row < y.size(); ++row) {
        cells[transformed(groupings, [row](const Grouping& grouping) { return grouping.level[row]; })].push_back(row);
    }
    std::size_t width = x.cols() + 1;
    for (const Grouping& grouping : groupings) {
        width += grouping.columns.cols();
    }
    std::vector<std::size_t> kept;
    for (const auto& [levels, rows] : cells) {
        kept.insert(kept.end(), rows.begin(), rows.begin() + static_cast<Index>(std::min(rows.size(), width)));
    }
    MultilevelRows result = select(kept);
    result.offset.setZero();
    Index first = 0;
    for (const auto& [levels, rows] : cells) {
        throwIfCancelled();
        Matrix all(rows.size(), width);
        all.leftCols(x.cols()) = x(rows, everything);
        all.rightCols(1) = y(rows) - offset(rows);
        for (Index at = x.cols(); const Grouping& grouping : groupings) {
            all.middleCols(std::exchange(at, at + grouping.columns.cols()), grouping.columns.cols()) =
                grouping.columns(rows, everything);
        }
        all = rows.size() > width ? triangularFactor(std::move(all)) : all;
        result.x.middleRows(first, all.rows()) = all.leftCols(x.cols());
        result.y.segment(first, all.rows()) = all.rightCols(1);
        for (Index at = x.cols(); Grouping & grouping : result.groupings) {
            grouping.columns.middleRows(first, all.rows()) =
                all.middleCols(std::exchange(at, at + grouping.columns.cols()), grouping.columns.cols());
        }
        first += all.rows();
    }
    return result;
}

ParameterLayout::ParameterLayout(const MultilevelRows& rows, bool hasNoise)
    : coefficients(rows.x.cols()), globals(coefficients + (hasNoise ? 1 : 0)) {
    for (const MultilevelRows::Grouping& grouping : rows.groupings) {
        const Index width = grouping.columns.cols();
        groups.push_back({width, grouping.levels, std::exchange(globals, globals + width * (width + 1) / 2)});
    }
    size = globals;
    for (Group& group : groups) {
        group.effects = std::exchange(size, size + group.width * group.levels);
    }
}

Matrix ParameterLayout::Group::factor(const Eigen::Ref<const Vector>& parameters) const {
    Matrix lower = Matrix::Zero(width, width);
    for (Index i = 0; i < width; ++i) {
        double left = std::exp(parameters[spreads + i]);
        for (Index j = 0; j < i; ++j) {
            lower(i, j) = left * std::tanh(parameters[correlation(i, j)]);
            left /= std::cosh(parameters[correlation(i, j)]);
        }
        lower(i, i) = left;
    }
    return lower;
}

Matrix ParameterLayout::predictorByDraw(const MultilevelRows& rows, const Matrix& draws) const {
    Matrix eta(draws.rows(), rows.x.rows());
    for (Index row = 0; row < eta.cols(); ++row) {
        eta.col(row).setConstant(rows.offset[row]);
        for (Index j = 0; j < coefficients; ++j) {
            if (rows.x(row, j) != 0) {
                eta.col(row) += rows.x(row, j) * draws.col(j);
            }
        }
        for (std::size_t g = 0; g < groups.size(); ++g) {
            const auto& [levels, level, columns] = rows.groupings[g];
            for (Index k = 0; level[row] >= 0 && k < columns.cols(); ++k) {
                eta.col(row) += columns(row, k) * draws.col(groups[g].effect(k, level[row]));
            }
        }
    }
    return eta;
}

double MultilevelModel::scaleAt(const MultilevelRows& some, Index row, double noise) const {
    if (known == KnownPart::Nothing) {
        return noise;
    }
    return known == KnownPart::ErrorsAndNoise ? std::hypot(some.known[row], noise) : some.known[row];
}

Numbers MultilevelModel::simulated(const MultilevelRows& some, const Vector& eta, double noise,
                                   RandomStream& stream) const {
    Numbers y(eta.size());
    for (Index row = 0; row < eta.size(); ++row) {
        y[row] = family->simulate(eta[row], scaleAt(some, row, noise), stream);
    }
    return y;
}

bool MultilevelModel::hasGaussianPriors() const {
    return prior->isGaussian && std::ranges::all_of(stated.coefficients, [](const auto& entry) {
               return entry.second.prior.kind().name == "normal";
           });
}

Vector MultilevelModel::priorDraw(RandomStream& stream) const {
    const auto logScale = [&](const TypedPrior* own, double halfNormalSd) {
        return std::log(own != nullptr ? own->drawPositive(stream) / stated.unit
                                       : halfNormalSd * std::abs(stream.normal()));
    };
    Vector draw(layout.size);
    for (Index j = 0; j < layout.globalsBeforeGroups(); ++j) {
        draw[j] =
            j < layout.coefficients ? scaleOf(j) * priorOf(j).draw(stream) : logScale(statedNoise(), noisePriorSd);
    }
    // From the last one back, each is set so that it has its drawn value in the data's units.
    for (const auto& [j, own] : std::views::reverse(stated.coefficients)) {
        draw[j] = 0;
        draw[j] = (own.prior.draw(stream) - own.shift - own.row.dot(draw.head(layout.coefficients))) / own.row[j];
    }
    for (std::size_t g = 0; g < layout.groups.size(); ++g) {
        const ParameterLayout::Group& group = layout.groups[g];
        for (Index i = 0; i < group.width; ++i) {
            draw[group.spreads + i] = logScale(statedSpread(g), groupPriorSd);
            for (Index j = 0; j < i; ++j) {
                const double share = stream.gamma(group.evenness(j));
                draw[group.correlation(i, j)] = 0.5 * std::log(share / stream.gamma(group.evenness(j)));
            }
        }
        const Matrix normals = Matrix::NullaryExpr(group.levels, group.width, [&] { return stream.normal(); });
        draw.segment(group.effects, normals.size()) = product(normals, group.factor(draw).transpose()).reshaped();
    }
    return draw;
}

}  // namespace credence
