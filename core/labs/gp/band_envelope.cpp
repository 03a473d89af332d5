#include "core/models/state_space/state_space_gp.h"
#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

/// The two bands' four edges, and then the mean twice, to be moved down and up. An even column is a lower edge.
using Edges = Eigen::Array<double, 6, 1>;

/// For each cell between two places of the grid, how far the rows' edges reach outside the straight lines across it.
std::vector<Edges> excessByCell(const std::vector<Edges>& drawn, const Numbers& grid, const StateSpaceGp& posterior,
                                double z) {
    constexpr Index cellsPerTask = 64;
    const Edges outwards = (Edges() << -1, 1, -1, 1, -1, 1).finished();
    const Vector& x = posterior.x();
    const auto firstRowFrom = [&](Index place) {
        return std::lower_bound(x.begin(), x.end(), grid[place]) - x.begin();
    };
    std::vector<Edges> excess(grid.size() - 1, Edges::Zero());
    parallelBlocks(std::ssize(excess), cellsPerTask, [&](Index cell, Index cells) {
        const Index first = firstRowFrom(cell);
        const Marginals at = posterior.atRows(first, firstRowFrom(cell + cells) - first);
        const Vector inner = z * at.epistemicSd();
        const Vector outer = z * at.totalSd();
        for (Index i = 0; i < inner.size(); ++i) {
            while (x[first + i] >= grid[cell + 1]) {
                ++cell;
            }
            const double share = Interval{grid[cell], grid[cell + 1]}.fractionOf(x[first + i]);
            const Edges reach = (Edges() << inner[i], inner[i], outer[i], outer[i], 0, 0).finished();
            const Edges line = drawn[cell] + share * (drawn[cell + 1] - drawn[cell]);
            excess[cell] = excess[cell].max(outwards * (at.mean[i] - line) + reach);
        }
    });
    return excess;
}

}  // namespace

bool coverRows(Marginals& onGrid, const Numbers& grid, const GpPosterior& posterior, const Scene& scene) {
    constexpr double visibleShare = 0.004;  // of the plot's height: about two pixels
    const auto* series = dynamic_cast<const StateSpaceGp*>(&posterior);
    if (series == nullptr) {
        return false;
    }
    const Matrix bands = onGrid.bandsAt(scene[param::level]);
    std::vector<Edges> drawn(grid.size());
    for (Index i = 0; i < bands.rows(); ++i) {
        drawn[i] << bands.row(i).transpose(), onGrid.mean[i], onGrid.mean[i];
    }
    const std::vector<Edges> excess = excessByCell(drawn, grid, *series, centralZ(scene[param::level]));
    const double visible = visibleShare * targetAxis(scene).range.span();
    if (std::ranges::all_of(excess, [&](const Edges& cell) { return cell.maxCoeff() < visible; })) {
        return false;
    }
    onGrid.bands = bands;
    for (Index i = 0; i < bands.rows(); ++i) {
        const Edges beside = excess[std::max<Index>(i - 1, 0)].max(excess[std::min(i, bands.rows() - 2)]);
        onGrid.bands.row(i) += Eigen::RowVector4d(-beside[0], beside[1], -beside[2], beside[3]);
        onGrid.mean[i] += i % 2 == 0 ? -beside[4] : beside[5];
    }
    return true;
}

}  // namespace credence::labs::gp
