#include "core/course/sharing.h"

#include "core/data/design/model_formula.h"
#include "core/data/design/row_filter.h"
#include "core/engine/data_parameters.h"

namespace credence {
namespace {

/// The parameter in which a lab of images keeps one of the user's.
constexpr auto ownPicture = "own_picture";

bool hasUsersDataset(const Scene& scene) {
    return scene.data && scene[param::dataset] == customData;
}

bool hasUsersPicture(const Scene& scene) {
    return scene.has(ownPicture) && !valueText(scene.value(ownPicture)).empty();
}

/// Empty in a lab that uses every column.
std::string formulaParameterOf(const Scene& scene) {
    const ParamSpecs specs = findLab(scene.lab).parameters(scene);
    const auto found = std::ranges::find(specs, ParamKind::Formula, &ParamSpec::kind);
    return found == specs.end() ? "" : found->name;
}

struct ColumnUse {
    std::set<std::size_t> named;  ///< Also those that a formula only removes, as in y ~ . - id.
    std::set<std::size_t> read;
};

/// The parameter's value, and those that small multiples give it.
std::vector<std::string> textsOf(const Scene& scene, const std::string& parameter) {
    std::vector<std::string> texts{scene.has(parameter) ? valueText(scene.value(parameter)) : ""};
    for (const Variation& variation : {scene.view.figure.across, scene.view.figure.down}) {
        if (variation.name == parameter) {
            append(texts, variation.values);
        }
    }
    return texts;
}

ColumnUse columnUseOf(const Scene& scene, const std::string& parameter) {
    ColumnUse use;
    for (const std::string& condition : textsOf(scene, rowFilterParameter)) {
        use.read.merge(rowFilterOf(condition, *scene.data).columns);
    }
    use.named = use.read;
    for (const std::string& text : textsOf(scene, parameter)) {
        const ModelFormula formula = parseModel(text, *scene.data);
        for (const Variable& variable : formula.variables) {
            use.named.insert(variable.columns.begin(), variable.columns.end());
        }
        for (const std::size_t position : concatenated(formula.responses(), formula.predictors())) {
            use.read.insert(formula.variables[position].columns.begin(), formula.variables[position].columns.end());
        }
    }
    return use;
}

Column zeroColumn(const std::string& name, std::size_t rows) {
    return {name, Numbers(rows, 0)};
}

bool isAllZero(const Column& column) {
    return !column.isText() && std::ranges::all_of(column.values, [](double value) { return value == 0; });
}

/// A column that is named and not read keeps only its name, so that the formula can still be parsed.
void keepColumns(Dataset& data, const ColumnUse& use) {
    std::vector<Column> kept;
    for (const std::size_t index : use.named) {
        const Column& column = data.column(index);
        kept.push_back(use.read.contains(index) ? column : zeroColumn(column.name, data.size()));
    }
    if (kept.size() == 1) {
        // A table needs an input, even for y ~ 1.
        kept.insert(kept.begin(), zeroColumn("not " + kept.front().name, data.size()));
    }
    data.target = std::move(kept.back());
    kept.pop_back();
    data.inputs = std::move(kept);
    data.errors = {};
    data.frame = frameAround(data);
}

Scene withoutPrivateParts(Scene scene, bool keepsColumns) {
    if (scene.pinned) {
        scene.pinned = std::make_shared<Scene>(withoutPrivateParts(*scene.pinned, false));
    }
    if (!hasUsersDataset(scene) || !scene.hasRows()) {
        return scene;
    }
    Dataset data = *scene.data;
    data.rowNames.clear();
    if (const std::string parameter = formulaParameterOf(scene); !parameter.empty() && !keepsColumns) {
        if (const ColumnUse use = columnUseOf(scene, parameter); use.read.size() <= data.inputs.size()) {
            keepColumns(data, use);
        }
    }
    if (data != *scene.data) {
        scene.data = std::make_shared<Dataset>(std::move(data));
    }
    return scene;
}

std::string datasetInWords(const Dataset& data) {
    const std::string source = data.source.empty() ? "your data" : inQuotes(data.source);
    if (data.pictures) {
        return fmt::format("{} of {}", counted(data.pictures->size(), "image"), source);
    }
    if (data.picture.width > 0) {
        return "the image " + source;
    }
    std::vector<std::string> names;
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        if (!isAllZero(data.column(i))) {
            names.push_back(inQuotes(data.column(i).name));
        }
    }
    if (data.hasErrors()) {
        names.push_back(inQuotes(data.errors.name));
    }
    return fmt::format("{} of {}, with the column{} {}", counted(data.size(), "row"), source,
                       names.size() == 1 ? "" : "s", joined(names, ", "));
}

}  // namespace

bool holdsUsersData(const Scene& scene) {
    return hasUsersDataset(scene) || hasUsersPicture(scene) || (scene.pinned && holdsUsersData(*scene.pinned));
}

Scene withOnlyUsedData(Scene scene) {
    return withoutPrivateParts(std::move(scene), false);
}

Lesson withOnlyUsedData(Lesson lesson) {
    for (LessonStep& step : lesson.steps) {
        if (!step.isSlide && holdsUsersData(step.scene)) {
            const bool offersFormula = std::ranges::count(step.controls, formulaParameterOf(step.scene)) > 0;
            step.scene = withoutPrivateParts(step.scene, offersFormula);
        }
    }
    return lesson;
}

std::vector<std::string> heldDataNotices(const std::string& holder, const Scene& scene) {
    std::vector<std::string> notices;
    for (const Scene* part = &scene; part != nullptr; part = part->pinned.get()) {
        if (hasUsersDataset(*part)) {
            appendOnce(notices, fmt::format("{} holds {}.", holder, datasetInWords(*part->data)));
        }
        if (hasUsersPicture(*part)) {
            appendOnce(notices, holder + " holds your own image.");
        }
    }
    return notices;
}

std::vector<std::string> heldDataNotices(const std::string& holder, const Lesson& lesson) {
    std::vector<std::string> notices;
    for (const LessonStep& step : lesson.steps) {
        for (const std::string& notice : heldDataNotices(holder, step.scene)) {
            appendOnce(notices, notice);
        }
    }
    return notices;
}

std::string outputText(const Scene& scene, const Output& output, std::vector<std::string>& notices) {
    // A CSV is a table of results, and a program with a companion keeps its data there.
    if (output.extension != "csv" && output.companion.empty()) {
        Scene alone = scene;
        alone.pinned = nullptr;
        append(notices, heldDataNotices("The file with " + output.label, withOnlyUsedData(alone)));
    }
    return output.make(scene, notices);
}

std::string outputFileName(const Scene& scene, const Output& output) {
    return fmt::format("{}-{}.{}", scene.lab, output.name, output.extension);
}

}  // namespace credence
