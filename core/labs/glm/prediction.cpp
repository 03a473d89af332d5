#include "core/inference/discrete_mixture.h"
#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

/// The linear predictor, with a draw from the group's population for a level that the rows lacked. As in
/// ParameterLayout::predictorByDraw(), each draw is a row of `draws`, of `newEffects` and of the result.
Matrix predictorWithNewLevels(const MultilevelModel& model, const MultilevelRows& rows, const Matrix& draws,
                              const std::vector<Matrix>& newEffects) {
    Matrix eta = model.layout.predictorByDraw(rows, draws);
    for (std::size_t g = 0; g < newEffects.size(); ++g) {
        for (Index row = 0; row < eta.cols(); ++row) {
            if (rows.groupings[g].level[row] < 0) {
                eta.col(row) += newEffects[g].lazyProduct(rows.groupings[g].columns.row(row).transpose());
            }
        }
    }
    return eta;
}

/// Whether new rows must give their trials. With cbind() they would have to give the answer too.
bool readsTrials(const Design& design) {
    const std::vector<Variable>& variables = design.formula.variables;
    return design.hasTrials() &&
           std::ranges::find_first_of(variables[ModelFormula::knownPosition].columns, variables.front().columns) ==
               variables[ModelFormula::knownPosition].columns.end();
}

/// Puts in what is known of a new row: one trial unless it gives them, and no standard error.
void setKnownPart(const Design& design, std::vector<Numbers>& values, std::vector<std::string>& notices) {
    if (design.formula.known == KnownPart::Nothing) {
        return;
    }
    for (Numbers& row : values) {
        double& known = row[ModelFormula::knownPosition];
        if (!readsTrials(design)) {
            known = design.hasTrials() ? 1 : 0;
        } else if (known < 0 || known != std::floor(known)) {
            known = NAN;
            appendOnce<std::string>(notices, "Some new rows have trials that are not whole numbers from 0 up.");
        }
    }
    if (!readsTrials(design)) {
        appendOnce<std::string>(
            notices, design.hasTrials()
                         ? "The predictions are for one trial. With k | trials(n), they are for each new row's n."
                         : "The predictions are of the true values, without a standard error of measurement.");
    }
}

/// The results for one row of a whole-number target that has no dispersion. They need no simulation.
Vector summaryOfCount(const Scene& scene, const Family& family, const Eigen::Ref<const Vector>& eta, double trials) {
    const DiscreteMixture mixture(family, eta, trials);
    const auto [meanOfTrial, varianceOfTrial, scatter] = mixture.moments();
    const double mean = trials * meanOfTrial;
    const double variance = square(trials) * varianceOfTrial;
    const double totalSd = std::sqrt(variance + scatter);
    const double level = scene[param::level];
    const double reach = centralZ(level) * totalSd;
    return toVector(Numbers{mean, std::sqrt(variance), totalSd, mixture.quantile((1 - level) / 2, mean - reach),
                            mixture.quantile((1 + level) / 2, mean + reach)});
}

/// The results for one row, in the model's units. Every row takes the same random numbers, so its place in the table
/// changes nothing.
Vector summaryOfRow(const Scene& scene, const Family& family, const Vector& eta, const Vector& sds,
                    const Vector& noise) {
    const Vector means = eta.unaryExpr([&](double f) { return family.mean(f); });
    RandomStream stream(scene[param::seed], "new rows");
    const Vector targets =
        family.hasLink()
            ? Vector(eta.binaryExpr(sds, [&](double f, double sd) { return family.simulate(f, sd, stream); }))
            : Vector(eta + noise);
    const double spread = (means.array() - means.mean()).square().mean();
    const double scatter = eta.binaryExpr(sds, [&](double f, double sd) { return family.variance(f, sd); }).mean();
    const Interval interval = intervalOf(targets, scene[param::level]);
    return toVector(Numbers{means.mean(), std::sqrt(spread), std::sqrt(spread + scatter), family.nearest(interval.low),
                            family.nearest(interval.high)});
}

}  // namespace

std::vector<RowInput> rowInputs(const Scene& scene) {
    const auto design = designOf(scene);
    const std::vector<std::size_t> effects = effectColumns(*design);
    std::set<std::size_t> columns;
    for (const std::size_t variable : concatenated(
             design->formula.predictors(), ModelTerm(readsTrials(*design) ? 1 : 0, ModelFormula::knownPosition))) {
        columns.insert(design->formula.variables[variable].columns.begin(),
                       design->formula.variables[variable].columns.end());
    }
    return transformed(columns, [&](std::size_t column) {
        const Column& modelled = design->data->column(column);
        return RowInput{.column = column,
                        .takesNewLabels = std::ranges::count(effects, column) == 0,
                        .levels = modelled.labelsInOrder ? modelled.labels : std::vector<std::string>{}};
    });
}

Results predictionsAt(const Scene& scene, const Posterior& posterior, const Numbers& places,
                      std::vector<std::string>& notices) {
    const MultilevelModel& model = posterior.model;
    const std::vector<RowInput> inputs = rowInputs(scene);
    std::vector<Numbers> values(inputs.empty() ? 1 : places.size() / inputs.size());
    Numbers cells(scene.data->inputs.size() + 1);
    for (std::size_t row = 0; row < values.size(); ++row) {
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            cells[inputs[i].column] = places[row * inputs.size() + i];
        }
        values[row] = posterior.design().valuesAt(cells);
    }

    const Matrix& draws = posterior.fit.draws();
    RandomStream stream(scene[param::seed], "new levels");
    setKnownPart(posterior.design(), values, notices);
    const Vector sds = model.known == KnownPart::Errors ? Vector::Zero(draws.cols()) : model.noisesOf(draws);
    const Vector noise = sds.unaryExpr([&](double sd) { return model.family->simulate(0, sd, stream); });
    const std::vector<Matrix> newEffects = transformed(model.layout.groups, [&](const ParameterLayout::Group& group) {
        Matrix effects = Matrix::NullaryExpr(group.width, draws.cols(), [&] { return stream.normal(); });
        for (Index draw = 0; draw < draws.cols(); ++draw) {
            effects.col(draw) = group.factor(draws.col(draw)) * effects.col(draw);
        }
        return Matrix(effects.transpose());
    });

    const MultilevelRows rows =
        posterior.table.rowsAt(transformed(values, [](const Numbers& row) { return row.data(); }));
    const Matrix drawsInRows = draws.transpose();
    Matrix answers(5, values.size());
    parallelBlocks(answers.cols(), 8, [&](Index first, Index length) {
        std::vector<std::size_t> block(length);
        std::iota(block.begin(), block.end(), first);
        const Matrix eta = predictorWithNewLevels(model, rows.select(block), drawsInRows, newEffects);
        for (Index i = 0; i < length; ++i) {
            const double trials = posterior.design().trialsAt(values[first + i].data());
            if (!std::isfinite(eta.col(i).sum() + trials)) {
                answers.col(first + i).setConstant(NAN);
            } else if (model.family->hasScale()) {
                answers.col(first + i) =
                    summaryOfRow(scene, *model.family, eta.col(i), model.scalesAt(rows, first + i, sds), noise);
            } else {
                answers.col(first + i) = summaryOfCount(scene, *model.family, eta.col(i), trials);
            }
        }
    });
    answers *= posterior.table.target.scale;
    answers(std::array{0, 3, 4}, everything).array() += posterior.table.target.shift;

    for (Index row = 0; row < answers.cols(); ++row) {
        const std::string fault = posterior.design().faultAt(values[row]);
        answers(0, row) = fault.empty() ? answers(0, row) : NAN;
        if (!fault.empty() && notices.size() < 10) {
            appendOnce(notices, fault);
        }
    }
    for (std::size_t g = 0; g < rows.groupings.size(); ++g) {
        if (std::ranges::count(rows.groupings[g].level, -1) > 0) {
            appendOnce(notices, fmt::format("New levels of {} are sampled from its population.",
                                            inQuotes(posterior.design().groups[g].name)));
        }
    }
    const std::vector<Numbers> lists = toRows(answers);
    return {
        {"mean", lists[0]}, {"epistemic_sd", lists[1]}, {"total_sd", lists[2]}, {"low", lists[3]}, {"high", lists[4]}};
}

}  // namespace credence::labs::glm
