#include "core/models/state_space/state_space_gp.h"
#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

/// The two bands' four edges, and then the mean twice. An even entry is a lower edge, and is held negated, so that
/// the outermost of several values is their maximum in every entry.
using Edges = Eigen::Array<double, 6, 1>;

/// How many places it takes to see the highest and the lowest part of a cycle.
constexpr Index placesPerCycle = 8;

/// What the fit does in each cell between two places of the grid.
class CellExtremes {
public:
    CellExtremes(const Numbers& grid, const Marginals& onGrid, double level)
        : grid_(grid), z_(centralZ(level)), drawn_(edgesOf(onGrid)), cells_(grid.size() - 1) {
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            cells_[i].outermost = drawn_[i].max(drawn_[i + 1]);
        }
    }

    /// The places ascend, from within `cell` on. Threads may work at once on different cells.
    void include(std::size_t cell, std::span<const double> places, const Marginals& at) {
        const std::vector<Edges> edges = edgesOf(at);
        for (std::size_t i = 0; i < places.size(); ++i) {
            while (cell + 1 < cells_.size() && places[i] >= grid_[cell + 1]) {
                ++cell;
            }
            const double share = Interval{grid_[cell], grid_[cell + 1]}.fractionOf(places[i]);
            const Edges line = drawn_[cell] + share * (drawn_[cell + 1] - drawn_[cell]);
            Cell& own = cells_[cell];
            own.outermost = own.outermost.max(edges[i]);
            own.departure = std::max(own.departure, (edges[i] - line).maxCoeff());
            ++own.places;
        }
    }

    Index placesIn(std::size_t cell) const { return cells_[cell].places; }

    /// Nothing if straight lines between the places of the grid miss the fit by less than `tolerance`.
    std::optional<Envelope> envelope(Marginals onGrid, double tolerance) const {
        const auto isMissed = [&](const Cell& cell) { return cell.departure > tolerance; };
        if (std::ranges::none_of(cells_, isMissed)) {
            return std::nullopt;
        }
        Band meanRange{.x = grid_};
        onGrid.bands.resize(std::ssize(grid_), 4);
        for (std::size_t i = 0; i < grid_.size(); ++i) {
            Edges edges = drawn_[i];
            for (const Cell* beside : {&cells_[i > 0 ? i - 1 : 0], &cells_[std::min(i, cells_.size() - 1)]}) {
                if (isMissed(*beside)) {
                    edges = edges.max(beside->outermost);
                }
            }
            onGrid.bands.row(static_cast<Index>(i)) << -edges[0], edges[1], -edges[2], edges[3];
            meanRange.low.push_back(-edges[4]);
            meanRange.high.push_back(edges[5]);
        }
        return Envelope{std::move(onGrid), std::move(meanRange)};
    }

private:
    struct Cell {
        Edges outermost;
        double departure = 0;  // the farthest that an edge lies outside the straight line across the cell
        Index places = 0;
    };

    std::vector<Edges> edgesOf(const Marginals& at) const {
        const Vector inner = z_ * at.epistemicSd();
        const Vector outer = z_ * at.totalSd();
        std::vector<Edges> edges(at.mean.size());
        for (Index i = 0; i < inner.size(); ++i) {
            const double mean = at.mean[i];
            edges[i] << inner[i] - mean, inner[i] + mean, outer[i] - mean, outer[i] + mean, -mean, mean;
        }
        return edges;
    }

    const Numbers& grid_;
    double z_;
    std::vector<Edges> drawn_;
    std::vector<Cell> cells_;
};

void includeRows(CellExtremes& extremes, const Numbers& grid, const StateSpaceGp& posterior) {
    constexpr Index cellsPerTask = 64;
    const Vector& x = posterior.x();
    const auto firstRowFrom = [&](Index place) {
        return std::lower_bound(x.begin(), x.end(), grid[place]) - x.begin();
    };
    parallelBlocks(std::ssize(grid) - 1, cellsPerTask, [&](Index cell, Index cells) {
        const Index first = firstRowFrom(cell);
        const Index count = firstRowFrom(cell + cells) - first;
        extremes.include(cell, spanOf(x).subspan(first, count), posterior.atRows(first, count));
    });
}

double shortestPeriod(const Kernel& kernel) {
    const std::vector<KernelSlot> slots = kernelSlots(kernel.expression());
    double shortest = HUGE_VAL;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].parameter.unit == KernelParameter::Unit::Period) {
            shortest = std::min(shortest, kernel.values()[i]);
        }
    }
    return shortest;
}

/// A cycle goes on where there are no rows. Each such cell gets places across one period, or across its own width.
void includeCycles(CellExtremes& extremes, const Numbers& grid, double period, const MarginalsAt& marginalsAt) {
    Numbers places;
    for (std::size_t cell = 0; cell + 1 < grid.size(); ++cell) {
        const double width = grid[cell + 1] - grid[cell];
        const bool isNeeded = period < placesPerCycle * width && extremes.placesIn(cell) < placesPerCycle;
        for (Index place = 1; isNeeded && place < placesPerCycle; ++place) {
            places.push_back(grid[cell] + std::min(period, width) * static_cast<double>(place) / placesPerCycle);
        }
    }
    if (!places.empty()) {
        extremes.include(0, places, marginalsAt(toVector(places)));
    }
}

}  // namespace

std::optional<Envelope> envelopeOf(const Scene& scene, const Numbers& grid, const Marginals& onGrid,
                                   const EnvelopedFit& fit) {
    constexpr double visibleShare = 0.004;  // of the plot's height: about two pixels
    CellExtremes extremes(grid, onGrid, scene[param::level]);
    if (const auto* series = dynamic_cast<const StateSpaceGp*>(fit.whole)) {
        includeRows(extremes, grid, *series);
    }
    includeCycles(extremes, grid, shortestPeriod(fit.kernel), fit.marginalsAt);
    return extremes.envelope(onGrid, visibleShare * targetAxis(scene).range.span());
}

}  // namespace credence::labs::gp
