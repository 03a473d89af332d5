#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

constexpr std::size_t mostEffects = 6;
constexpr std::size_t mostPoints = 1500;

/// The column's values in order, if the model takes them as categories.
Numbers categoriesOf(const Design& design, std::size_t column) {
    for (const std::size_t variable : design.formula.predictors()) {
        if (design.formula.variables[variable].column == column && !design.levels[variable].empty()) {
            return design.levels[variable];
        }
    }
    return {};
}

/// Draws the model along one column at a time.
class EffectPainter {
public:
    EffectPainter(const Scene& scene, const Posterior& posterior)
        : scene_(scene),
          posterior_(posterior),
          design_(posterior.design()),
          draws_(posterior.someDraws(1000).transpose()),
          shown_(sampleRows(design_.rows.size(), mostPoints)),
          usual_(design_.data->row(design_.rows.front())) {
        for (const RowInput& input : rowInputs(scene)) {
            const Numbers values = shownOf(input.column);
            const Numbers categories = categoriesOf(design_, input.column);
            usual_[input.column] = categories.empty() || categories.size() > 200
                                       ? quantileOf(values, 0.5)
                                       : *std::ranges::max_element(categories, {}, [&](double level) {
                                             return std::ranges::count(values, level);
                                         });
            usual_[input.column] =
                design_.data->column(input.column).isText() ? std::floor(usual_[input.column]) : usual_[input.column];
        }
    }

    /// Without a column, along the rows.
    Panel panel(const PanelSpec& spec, std::optional<std::size_t> column) const {
        const Numbers categories = column ? categoriesOf(design_, *column) : Numbers{};
        const Numbers x = placesOf(column, categories);
        const Numbers y = transformed(shown_, [&](std::size_t index) {
            return design_.valuesOf(index)[0] / design_.trialsAt(design_.valuesOf(index));
        });
        Panel panel =
            spec.framed(scene_, {.title = column ? "Effect of " + design_.data->column(*column).name : "The mean alone",
                                 .x = axisOf(column, categories, x),
                                 .y = {meanLabel(design_), extentOf(y).widenedIfFlat().padded(0.1)}});

        const auto split = column && categories.empty() ? splittingColumn(*column) : std::nullopt;
        const Numbers levels = split ? categoriesOf(design_, *split) : Numbers{0};
        const Numbers owners = split ? shownOf(*split) : Numbers(x.size());
        panel.readout = othersAt(column, split);
        addErrorBars(panel, x, y);
        std::vector<Mark> front;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            Points points{.size = levels.size() > 1 ? 0.9 : 1.1};
            for (std::size_t row = 0; row < x.size(); ++row) {
                if (owners[row] == levels[i]) {
                    addPoint(points, x[row], y[row]);
                }
            }
            Numbers cells = usual_;
            Mark look{"mean", "Mean", Role::Posterior, {}, Part::Mean};
            if (split) {
                cells[*split] = levels[i];
                look = {fmt::format("level_{}", i + 1), shortened(design_.data->column(*split).textOf(levels[i]), 16),
                        categoryRole(static_cast<Index>(i))};
            }
            const Numbers grid =
                categories.empty() ? evenGrid(extentOf(points.x.empty() ? x : points.x), 41) : categories;
            append(front, curveMarks(panel, look, column, grid, cells, !categories.empty()));
            const Role pooledRole = categories.empty() ? Role::Data : Role::Unseen;
            panel.add({split ? look.layer : "data", "", split ? look.role : pooledRole, std::move(points), Part::Data});
        }
        if (column && categories.empty() && !split) {
            addLevelCurves(panel, *column, evenGrid(extentOf(x), 41));
        }
        append(panel.marks, std::move(front));
        std::ranges::stable_partition(panel.marks,
                                      [](const Mark& mark) { return std::holds_alternative<Band>(mark.shape); });
        return panel;
    }

private:
    void addErrorBars(Panel& panel, const Numbers& x, const Numbers& y) const {
        if (design_.formula.known == KnownPart::Nothing || design_.hasTrials()) {
            return;
        }
        Curve bars{.stroke = Stroke::Faint};
        for (std::size_t row = 0; row < x.size(); ++row) {
            const double error = design_.valuesOf(shown_[row])[ModelFormula::knownPosition];
            append(bars.x, {x[row], x[row], NAN});
            append(bars.y, {y[row] - error, y[row] + error, NAN});
        }
        panel.y.range = extentOf(bars.y).widenedIfFlat().padded(0.05);
        panel.add({"errors", "± 1 standard error", Role::Data, std::move(bars)});
    }

    Numbers shownOf(std::size_t column) const {
        return transformed(shown_,
                           [&](std::size_t index) { return design_.data->column(column).values[design_.rows[index]]; });
    }

    /// Where the inputs are held that the panel does not vary.
    std::string othersAt(std::optional<std::size_t> along, std::optional<std::size_t> split) const {
        std::vector<std::string> parts;
        for (const std::size_t other :
             filtered(effectColumns(design_), [&](std::size_t each) { return each != along && each != split; })) {
            const Column& column = design_.data->column(other);
            parts.push_back(column.isText() || column.dated ? column.textOf(usual_[other])
                                                            : column.name + " " + formatNumber(usual_[other]));
        }
        if (parts.empty()) {
            return "";
        }
        return parts.size() > 2 ? "others at typical values" : "at " + joined(parts, ", ");
    }

    /// The shown rows across the panel. Those of a category are spread about its place.
    Numbers placesOf(std::optional<std::size_t> column, const Numbers& categories) const {
        if (!column) {
            return transformed(shown_, [&](std::size_t index) { return static_cast<double>(design_.rows[index] + 1); });
        }
        RandomStream stream(0, "jitter");
        return transformed(shownOf(*column), [&](double value) {
            return categories.empty() ? value
                                      : static_cast<double>(std::ranges::find(categories, value) - categories.begin()) +
                                            0.5 * (stream.uniform() - 0.5);
        });
    }

    Axis axisOf(std::optional<std::size_t> column, const Numbers& categories, const Numbers& x) const {
        Axis axis{column ? design_.data->column(*column).name : "Row",
                  categories.empty() ? extentOf(x).widenedIfFlat().padded(0.05)
                                     : Interval{-0.6, static_cast<double>(categories.size()) - 0.4}};
        axis.dates = column && categories.empty() && design_.data->column(*column).dated;
        for (const double level : categories) {
            axis.ticks.push_back({static_cast<double>(axis.ticks.size()),
                                  shortened(design_.data->column(column.value()).textOf(level), 12)});
        }
        return axis;
    }

    /// The first with few enough categories for a colour each, if it interacts with `along` or is the only other input.
    std::optional<std::size_t> splittingColumn(std::size_t along) const {
        const std::vector<std::size_t> columns = effectColumns(design_);
        const auto reads = [&](const ModelTerm& term, std::size_t column) {
            return std::ranges::any_of(term, [&](std::size_t variable) {
                return std::ranges::count(design_.formula.variables[variable].columns, column) > 0;
            });
        };
        for (const std::size_t column : columns) {
            const bool interacts = std::ranges::any_of(design_.formula.fixed.terms, [&](const ModelTerm& term) {
                return reads(term, column) && reads(term, along);
            });
            if (const std::size_t count = categoriesOf(design_, column).size();
                count > 1 && count <= 5 && (interacts || columns.size() == 2)) {
                return column;
            }
        }
        return std::nullopt;
    }

    /// For the population: no level adds its effects.
    MultilevelRows rowsAlong(std::optional<std::size_t> column, const Numbers& grid, Numbers cells) const {
        const std::vector<Numbers> values = transformed(grid, [&](double value) {
            if (column) {
                cells[*column] = value;
            }
            return design_.valuesAt(cells);
        });
        MultilevelRows rows =
            posterior_.table.rowsAt(transformed(values, [](const Numbers& row) { return row.data(); }));
        for (MultilevelRows::Grouping& grouping : rows.groupings) {
            std::ranges::fill(grouping.level, -1);
        }
        return rows;
    }

    /// Each draw is a row, in `draws` and in the result.
    Matrix meansAt(const MultilevelRows& rows, const Matrix& draws) const {
        return posterior_.model.layout.predictorByDraw(rows, draws).unaryExpr([&](double f) {
            return posterior_.table.target.restored(posterior_.model.family->mean(f));
        });
    }

    /// Adds the band, and returns what goes in front of the data.
    std::vector<Mark> curveMarks(Panel& panel, Mark look, std::optional<std::size_t> column, const Numbers& grid,
                                 const Numbers& cells, bool categorical) const {
        const Matrix means = meansAt(rowsAlong(column, grid, cells), draws_);
        Band band;
        Numbers middle;
        for (Index i = 0; i < means.cols(); ++i) {
            if (means.col(i).allFinite()) {
                const Interval interval = intervalOf(means.col(i), scene_[param::level]);
                band.x.push_back(categorical ? static_cast<double>(i) : grid[i]);
                band.low.push_back(interval.low);
                band.high.push_back(interval.high);
                middle.push_back(means.col(i).mean());
            }
        }
        const bool own = look.part == Part::Mean;
        Mark spread{own ? "band" : look.layer, own ? levelText(scene_) + " for the mean" : "", look.role, band,
                    own ? Part::BandForF : Part::Other};
        if (!categorical) {
            panel.add(std::move(spread));
            look.shape = Curve{band.x, middle};
            return {look};
        }
        Curve bars;
        for (std::size_t i = 0; i < middle.size(); ++i) {
            append(bars.x, {band.x[i], band.x[i], NAN});
            append(bars.y, {band.low[i], band.high[i], NAN});
        }
        look.shape = Points{band.x, middle};
        return {{spread.layer, spread.legend, look.role, bars}, look};
    }

    /// Of the first group, at the posterior mean of the parameters.
    void addLevelCurves(Panel& panel, std::size_t column, const Numbers& grid) const {
        if (design_.groups.empty()) {
            return;
        }
        MultilevelRows rows = rowsAlong(column, grid, usual_);
        const Matrix centre = posterior_.fit.draws().rowwise().mean().transpose();
        for (const std::size_t level : sampleRows(design_.groups.front().levels.size(), 40)) {
            std::ranges::fill(rows.groupings.front().level, static_cast<int>(level));
            panel.add({"levels", "Each " + shortened(design_.groups.front().name, 16), Role::Posterior,
                       Curve{grid, toNumbers(meansAt(rows, centre).transpose()), Stroke::Faint}});
        }
    }

    const Scene& scene_;
    const Posterior& posterior_;
    const Design& design_;
    Matrix draws_;                    // one in each row
    std::vector<std::size_t> shown_;  // among the design's rows
    Numbers usual_;                   // a row of medians and of the commonest categories
};

}  // namespace

std::vector<std::size_t> effectColumns(const Design& design) {
    std::vector<ModelTerm> terms = design.formula.fixed.terms;
    for (const VaryingTerms& varying : design.formula.varying) {
        append(terms, varying.terms.terms);
    }
    std::vector<std::size_t> columns;
    for (const ModelTerm& term : terms) {
        for (const std::size_t variable : term) {
            std::ranges::for_each(design.formula.variables[variable].columns,
                                  [&](std::size_t column) { appendOnce(columns, column); });
        }
    }
    return columns;
}

std::vector<Panel> effectPanels(const Scene& scene, const Posterior& posterior) {
    const EffectPainter painter(scene, posterior);
    std::vector<std::size_t> columns = effectColumns(posterior.design());
    const auto chosen = std::ranges::find(
        columns, scene[own::input], [&](std::size_t column) { return asciiLower(scene.data->column(column).name); });
    if (chosen != columns.end() || columns.size() < 2) {
        return {painter.panel(
            panels::effects,
            columns.empty() ? std::nullopt : std::optional(chosen != columns.end() ? *chosen : columns.front()))};
    }
    std::vector<Panel> all;
    for (std::size_t i = 0; i < std::min(columns.size(), mostEffects); ++i) {
        all.push_back(painter.panel(panels::effects.part(std::to_string(i + 1)), columns[i]));
    }
    if (columns.size() > mostEffects) {
        all.back().readout = fmt::format("{} of {} inputs", mostEffects, columns.size());
    }
    return all;
}

}  // namespace credence::labs::glm
