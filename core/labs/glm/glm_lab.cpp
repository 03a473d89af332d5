#include "glm_lab.h"

#include "core/data/design/factor_columns.h"
#include "core/data/tables/table.h"
#include "core/kit/assessment.h"
#include "core/kit/typed_parameters.h"

namespace credence::labs::glm {
namespace {

constexpr auto schools = "schools";
constexpr auto likelihoodForTrials = "binomial";

/// Null while the scene has no data, or a formula that does not suit them.
std::shared_ptr<const Design> designIfAny(const Scene& scene) {
    try {
        return scene.data ? designOf(scene) : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

/// Whether it is mostly there, and is not an ID, a count of the rows or a long list of categories.
bool suitsAsInput(const Column& column) {
    const auto gaps = std::ranges::count_if(column.values, std::bind_front(&Column::isMissing, &column));
    const bool counts =
        column.values.size() > 10 && std::abs(column.values.front() - 0.5) == 0.5 &&
        std::ranges::adjacent_find(column.values, [](double a, double b) { return b != a + 1; }) == column.values.end();
    const bool isId = !column.isText() && column.values.size() >= 5 && isNumericIdentifier(column.name, column.values);
    return 2 * gaps < std::ssize(column.values) && !counts && !isId && column.labels.size() <= 10 &&
           entersUnnamed(column);
}

std::string usualModel(const Scene& scene) {
    const std::string dataset = scene.valueOr(param::dataset, std::string(schools));
    if (dataset != customData || !scene.data) {
        return dataset == "penguins" ? "body_mass_g ~ flipper_length_mm + species" : "score ~ hours + (1 | school)";
    }
    std::vector<std::string> terms;
    for (const Column& input : scene.data->inputs) {
        if (terms.size() < 8 && suitsAsInput(input) && !input.name.starts_with(scene.data->target.name + "_")) {
            terms.push_back(spelledInFormula(input.name));
        }
    }
    return spelledInFormula(scene.data->target.name) + " ~ " + (terms.empty() ? "1" : joined(terms, " + "));
}

ParamSpec modelParameter(const Scene& scene) {
    ParamSpec spec = own::model.with(&ParamSpec::kind, ParamKind::Formula).startingAt(usualModel(scene));
    spec.completions = splitList("log(,sqrt(,exp(,factor(,scale(,offset(,I(,poly(,bs(,ns(,relevel(,trials(,se(,cbind(");
    for (std::size_t i = 0; scene.data && i <= scene.data->inputs.size(); ++i) {
        const Column& column = scene.data->column(i);
        spec.options.push_back(
            {spelledInFormula(column.name), column.name, column.isText() ? "Categories" : "Numbers"});
    }
    return spec;
}

ParamSpec subsetParameter(const Scene& scene) {
    ParamSpec spec = asTypedField(own::subset, {{"", "Every row"}});
    spec.completions = namesOf(modelParameter(scene).options);
    if (scene.data && scene.data->size() > 0) {
        const Column& target = scene.data->target;
        const std::string first = target.textOf(target.values.front());
        const std::string example =
            spelledInFormula(target.name) +
            (target.isText() ? " == \"" + first + "\"" : fmt::format(" >= {}", target.values.front()));
        spec.options.push_back({example, example});
    }
    return spec;
}

ParamSpec likelihoodParameter() {
    return param::likelihood.offering(likelihoodOptionsWithTrials())
        .in(group::model)
        .with(&ParamSpec::followsData, false);
}

/// The likelihood that a formula implies, if it does.
const char* impliedLikelihood(const Design& design) {
    if (design.hasTrials()) {
        return likelihoodForTrials;
    }
    if (design.formula.known != KnownPart::Nothing) {
        return "gaussian";
    }
    return design.isBinary() ? likelihoodForLabels : nullptr;
}

ParamSpecs viewParameters(const Scene& scene, const Design* design) {
    std::vector<Option> factors{{"first", "The first factor"}};
    std::vector<Option> inputs{{"all", "Each input"}};
    std::vector<Option> quantities{{"automatic", "Automatic"}};
    if (design != nullptr) {
        for (const std::size_t column : effectColumns(*design)) {
            inputs.push_back({asciiLower(scene.data->column(column).name), scene.data->column(column).name});
        }
        for (const std::size_t variable : factorsOf(*design)) {
            const std::string& name = design->formula.variables[variable].name;
            factors.push_back({asciiLower(name), name});
        }
        for (const Quantity& quantity : quantitiesOf(*design, *familyOf(scene), 12)) {
            quantities.push_back({asciiLower(quantity.name), quantity.name});
        }
    }
    return {own::input.offering(inputs).when(inputs.size() > 2), own::factor.offering(factors).when(factors.size() > 2),
            own::pairX.offering(quantities), own::pairY.offering(quantities)};
}

ParamSpecs parameters(const Scene& scene) {
    const auto design = designIfAny(scene);
    const bool groups = design && !design->groups.empty();
    const bool intercept = !design || design->formula.fixed.intercept;
    const auto family = familyOf(scene);
    const auto scale = [&](const ParamSpec& spec) {
        const bool unitless = &spec == &own::noisePriorSd && family->hasLink();
        if (unitless) {
            return spec.with(&ParamSpec::label, "Dispersion");
        }
        return scene[own::standardize] ? spec : spec.over({1e-3, 1e5});
    };
    Scene sampling = scene;
    sampling.parameters.insert(param::inference(Inference::Hmc));
    ParamSpecs inference = inferenceParameters(sampling, true, false);
    std::erase_if(inference, [](const ParamSpec& spec) { return spec.group == group::learning; });
    inference.front().initial = param::inference(Inference::Hmc).second;
    ParamSpec& samples = findSpec(inference, param::samples.name);
    samples = adaptiveSamples(scene, samples.explained("How many each of the four chains keeps, after its warm-up."));
    samples.limits.low = samples.slider.low = 10;
    ParamSpec likelihood = likelihoodParameter();
    if (const char* implied = design ? impliedLikelihood(*design) : nullptr) {
        likelihood.initial = implied;
    }
    return paramList(
        dataParameters(scene), modelParameter(scene), subsetParameter(scene), likelihood,
        param::nu.in(group::model).when(likelihoodNamed(scene[param::likelihood]).takesDegreesOfFreedom),
        param::prior.explained("On each coefficient but the intercept. Student's has 3 degrees of freedom."),
        scale(own::priorSd), scale(own::interceptSd).when(intercept),
        scale(own::noisePriorSd).when(design ? hasNoise(scene) : family->hasScale()),
        scale(own::groupPriorSd).when(groups), priorsParameter(scene, design.get()), own::standardize, inference,
        own::parameterisation.when(groups && sampling[param::inference] == Inference::Hmc),
        own::leaveOneOut.when(sampling[param::inference] == Inference::Hmc), viewParameters(scene, design.get()),
        own::statistic, param::level, param::estimated, param::seed);
}

Parameters defaultsForData(const Scene& scene) {
    const auto design = designIfAny(scene);
    return design ? defaultPriors(scene, *design) : Parameters{};
}

/// A prior that is at its default follows the model, and one that was set for another link goes.
void forgetOutdatedPriors(Scene& scene, const Scene& before) {
    const Parameters usual = defaultsForData(before);
    for (const ParamSpec& spec : ParamSpecs{own::priorSd, own::interceptSd, own::noisePriorSd, own::groupPriorSd}) {
        if (before.value(spec.name) == (usual.contains(spec.name) ? usual.at(spec.name) : spec.initial) ||
            familyOf(scene)->hasLink() != familyOf(before)->hasLink()) {
            scene.parameters.erase(spec.name);
        }
    }
}

void updateDependents(Scene& scene, const Scene& before, const Parameters& given) {
    // Another table keeps the formula if it can. An edit of a row that spoils the formula is refused instead.
    const auto names = [](const Dataset& data) { return concatenated(namesOf(data.inputs), {data.source}); };
    const bool replaces =
        !given.contains(own::model.name) &&
        (!before.data || scene.data->target.name != before.data->target.name ||
         (scene.data != before.data && names(*scene.data) != names(*before.data) && !designIfAny(scene)));
    for (const auto& text : {own::subset, own::priors}) {
        if (replaces && before.data && !given.contains(text.name)) {
            scene.set(text(""));
        }
    }
    if (replaces || scene[own::model].empty()) {
        scene.set(own::model(usualModel(scene)));
    }
    const auto former = designIfAny(before);
    const auto design = designIfAny(scene);
    if (design && !given.contains(param::likelihood.name)) {
        const bool wasBinary = former && former->isBinary();
        const bool lostTrials = former && former->hasTrials() && !design->hasTrials();
        const char* implied = impliedLikelihood(*design);
        if (implied != nullptr && (design->hasLabels() || !design->isBinary() || replaces || !wasBinary)) {
            scene.set(param::likelihood(implied));
        } else if (replaces || lostTrials || (wasBinary && !design->isBinary() && hasYesOrNoTargets(scene))) {
            scene.parameters[param::likelihood.name] = param::likelihood.initial;
        }
    }
    if (former && (design != former || scene[param::likelihood] != before[param::likelihood])) {
        forgetOutdatedPriors(scene, before);
    }
}

/// The synthetic pupils have a response for each likelihood.
const char* responseOfPupils(const Family& family) {
    if (family.link() == LinkFunction::Logit) {
        return "passed";
    }
    return family.isDiscrete() ? "absences" : "score";
}

void addImpliedValues(const Scene& before, Parameters& given) {
    if (!given.contains(param::likelihood.name) || given.contains(own::model.name) ||
        given.contains(param::dataset.name) || before.valueOr(param::dataset, std::string(schools)) != schools) {
        return;
    }
    const auto family =
        familyNamed(param::likelihood.read(likelihoodParameter().checked(given.at(param::likelihood.name))));
    const std::string response = responseOfPupils(*family);
    const std::string model = before.valueOr(own::model, usualModel(before));
    const bool hasKnownPart = designIfAny(before) && designOf(before)->formula.known != KnownPart::Nothing;
    if (const std::string right = model.substr(model.find('~'));
        !hasKnownPart && right.find(response) == std::string::npos) {
        given.insert(own::model(response + " " + right));
    }
}

void validate(const Scene& scene) {
    const auto design = designOf(scene);
    const auto family = familyOf(scene);
    if (design->hasLabels() && !hasYesOrNoTargets(scene)) {
        throw InputError(fmt::format("The response {} holds labels, so the likelihood must be bernoulli.",
                                     inQuotes(design->responseName())));
    }
    if (design->formula.known != KnownPart::Nothing && scene[param::likelihood] != impliedLikelihood(*design)) {
        throw InputError(fmt::format("With {} in the formula, the likelihood must be {}.",
                                     design->formula.variables[ModelFormula::knownPosition].name,
                                     impliedLikelihood(*design)));
    }
    const bool lacksTrials = likelihoodNamed(scene[param::likelihood]).takesTrials && !design->hasTrials();
    for (std::size_t index = 0; family->hasLink() && index < design->rows.size(); ++index) {
        const double y = design->valuesOf(index)[0];
        checkTarget(*family, y, design->responseName(), design->rows[index]);
        if (lacksTrials && y > 1) {
            throw RowError(design->rows[index],
                           fmt::format("has {} successes in one trial. Name the trials, as in k | trials(n) ~ x.", y));
        }
    }
    forSetting(own::priors.name, [&] { return statedPriorsOf(scene); });
    std::size_t columns = design->columns.size();
    std::size_t size = columns;
    for (const GroupDesign& group : design->groups) {
        columns += group.columns.size();
        size += group.columns.size() * group.levels.size();
    }
    refuseIf(design->rows.size() * columns > 20'000'000, "The limit of a model is 20,000,000 rows times columns.",
             ErrorCode::PastLimit);
    if (4.0 * static_cast<double>(size) * std::max(500, scene[param::samples]) > RemediedChains::mostDrawnValues) {
        throw InputError(fmt::format("The limit is 25,000,000 sampled values, and this model has {} in four chains. "
                                     "Lower samples, to no less than 500, or use fewer varying effects.",
                                     counted(size, "parameter")),
                         ErrorCode::PastLimit);
    }
}

bool hasGroups(const Scene& scene) {
    const auto design = designIfAny(scene);
    return design && !design->groups.empty();
}

bool hasFactor(const Scene& scene) {
    const auto design = designIfAny(scene);
    return design && !factorsOf(*design).empty();
}

/// Many coefficients need the room of another panel for their names.
bool hasRoom(const Scene& scene) {
    const auto design = designIfAny(scene);
    return !design || design->columns.size() <= 7;
}

bool showsFunnel(const Scene& scene) {
    return hasGroups(scene) && scene[own::parameterisation] == Parameterisation::Centred;
}

template <std::string (*write)(const Scene&, const Posterior&)>
std::string fitted(const Scene& scene, std::vector<std::string>& notices) {
    return fromPosterior(scene, notices, write);
}

std::string summaryOf(const Scene& scene, const Posterior& posterior) {
    return summaryCsv(scene, posterior.allSampled(SIZE_MAX), posterior.chains());
}

std::string drawsOf(const Scene& /*scene*/, const Posterior& posterior) {
    return drawsCsv(posterior.allSampled(SIZE_MAX), posterior.chains());
}

void migrate(Scene& scene, int format) {
    // A formula's x:x is now refused, and meant x.
    if (format <= 3 && scene.data && scene.has(own::model)) {
        scene.set(own::model(withoutSelfInteractions(valueText(scene.value(own::model.name)), *scene.data)));
    }
}

}  // namespace

std::shared_ptr<const Design> designOf(const Scene& scene) {
    thread_local Memo<std::tuple<std::shared_ptr<const Dataset>, std::string, std::string>,
                      std::shared_ptr<const Design>>
        last;
    return last({scene.data, scene[own::model], scene[own::subset]}, [&] {
        const RowFilter filter =
            forSetting(own::subset.name, [&] { return rowFilterOf(scene[own::subset], *scene.data); });
        return forSetting(own::model.name,
                          [&] { return std::make_shared<const Design>(scene.data, scene[own::model], filter.keeps); });
    });
}

std::shared_ptr<const ModelTable> tableOf(const Scene& scene, const std::shared_ptr<const ModelTable>& previous) {
    const auto design = designOf(scene);
    const auto family = familyOf(scene);
    std::set<std::size_t> plainGroups;
    for (const auto& [group, prior] : statedPriorsOf(scene).spreads) {
        plainGroups.insert(group);
    }
    const bool same = previous && previous->design == design && previous->isStandardised == scene[own::standardize] &&
                      previous->hasLink == family->hasLink() && previous->isDiscrete == family->isDiscrete() &&
                      previous->plainGroups == plainGroups;
    return same ? previous : std::make_shared<ModelTable>(design, scene[own::standardize], *family, plainGroups);
}

MultilevelModel modelOf(const Scene& scene, const ModelTable& table) {
    StatedPriors stated = statedPriorsOf(scene);
    stated.unit = table.target.scale;
    for (auto& [j, coefficient] : stated.coefficients) {
        coefficient.row = table.target.scale * table.mixing.row(j).transpose();
        coefficient.shift = j == 0 ? table.target.shift : 0;
    }
    const KnownPart known = table.design->formula.known;
    return {.rows = table.rows,
            .fitted = familyOf(scene)->isGaussian() && known == KnownPart::Nothing ? table.reduced() : table.rows,
            .family = familyOf(scene),
            .hasIntercept = table.design->formula.fixed.intercept,
            .prior = &weightPriorOf(scene),
            .interceptSd = scene[own::interceptSd],
            .priorSd = scene[own::priorSd],
            .noisePriorSd = scene[own::noisePriorSd],
            .groupPriorSd = scene[own::groupPriorSd],
            .known = known,
            .stated = std::move(stated)};
}

Lab lab() {
    return {
        .name = "glm",
        .title = "Regression on a table",
        .section = "Regression",
        .summary =
            "A formula makes a model of a table. With groups, each group's estimate moves towards the overall mean, "
            "and small groups move most.",
        .hint =
            "Open your own table, and type a formula or click its columns. Pin a model to compare it with the next.",
        .data = schema::records,
        .results = concatenated(
            std::vector<ResultSpec>{
                {"terms",
                 "The coefficients' names, as R gives them: the intercept, main effects, and then interactions."},
                {"coefficient_mean", "Their posterior means, in the data's units."},
                {"coefficient_sd", "Their posterior standard deviations."},
                {"coefficient_low", "The lower ends of their central intervals, of probability level."},
                {"coefficient_high", "The upper ends."},
                {"noise_sd_mean", "For gaussian and student: the noise's posterior mean."},
                {"dispersion_mean",
                 "For negative_binomial and gamma: that of the dispersion d, which adds (d μ)² to the variance."},
                {"group_terms", "The names of the standard deviations between levels."},
                {"group_sd_mean", "Their posterior means."},
                {"rows", "How many rows have every column of the model."},
                {"level_rows", "With groups: how many rows each level of the first one has, in sorted order."},
                {"level_shift",
                 "Each level's effect on the group's first term: its posterior mean, under partial pooling."},
                {"level_shift_alone", "The same without pooling: what the level's own rows say, if all else stays."},
                {"marginal_levels", "With a factor outside the groups: its levels."},
                {"marginal_mean", "The posterior mean of each level's marginal mean, on the scale of the response."},
                {"marginal_low", "The lower ends of their intervals."},
                {"marginal_high", "The upper ends."},
                {"contrasts",
                 "The names of the differences between them: every pair of up to 6 levels, or else each with the "
                 "baseline."},
                {"contrast_mean", "Their posterior means."},
                {"contrast_low", "The lower ends of their intervals."},
                {"contrast_high", "The upper ends."},
                {"statistic_observed", "The chosen statistic of the response, over at most 1,000 rows."},
                {"statistic_simulated", "Its mean over up to 1,000 data sets simulated from the posterior."},
                {"statistic_share", "The share of those in which it is at least as large as in the data."},
                {"log_evidence", "For laplace: its approximation of ln p(y | X)."},
                {"elbo", "For vi: an estimate of its lower bound on that."}},
            assessmentResultSpecs()),
        .panels = {panels::effects, panels::coefficients,
                   panels::pooling.offeredWhen(hasGroups).shownWhen(
                       [](const Scene& scene) { return hasGroups(scene) && !showsFunnel(scene) && hasRoom(scene); }),
                   panels::marginalMeans.offeredWhen(hasFactor).hiddenAtFirst(), panels::priorCheck.hiddenAtFirst(),
                   panels::posteriorCheck.shownWhen(
                       [](const Scene& scene) { return !hasGroups(scene) && hasRoom(scene); }),
                   panels::statistic.hiddenAtFirst(), panels::pairs.shownWhen(showsFunnel),
                   panels::traces.hiddenAtFirst(), panels::leftOut.hiddenAtFirst(), panels::equations,
                   panels::summary.foldedAtFirst()},
        .showsMaths = true,
        .migrate = migrate,
        .parameters = parameters,
        .start = start,
        .revising = {.defaultsForData = defaultsForData,
                     .addImpliedValues = addImpliedValues,
                     .updateDependents = updateDependents,
                     .validate = validate},
        .interacting = {.preview = [](const Scene& scene) { return quickInference(scene, true, false); },
                        .drag = dragPrior,
                        .asWrittenModel = asWrittenModel},
        .predicting = {.start = startPredicting, .inputs = rowInputs},
        .outputs = concatenated({{"summary", "the coefficient table", "csv", fitted<summaryOf>},
                                 {"draws", "the samples", "csv", fitted<drawsOf>}},
                                programOutputs<programSourceOf>())};
}

}  // namespace credence::labs::glm
