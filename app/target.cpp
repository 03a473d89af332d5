#include "app/target.h"

#include <filesystem>

#include "app/terminal_progress.h"
#include "core/base/scanner.h"
#include "core/course/course.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "ui/system/files.h"
#include "ui/system/picture_file.h"
#include "ui/system/scene_store.h"
#include "ui/system/table_file.h"

namespace credence {
namespace {

/// "name:3" as the name and the step, counted from 1.
std::pair<std::string, std::optional<int>> splitStep(const std::string& word) {
    const auto colon = word.rfind(':');
    Scanner number{std::string_view(word).substr(colon + 1)};
    const int step = number.takeNumber(1, 6);
    if (colon == std::string::npos || colon == 0 || step < 0 || !number.rest.empty() || std::filesystem::exists(word)) {
        return {word, std::nullopt};
    }
    return {word.substr(0, colon), step};
}

bool isLab(const std::string& word) {
    return std::ranges::any_of(allLabs(), [&](const Lab* lab) { return lab->name == asciiLower(word); });
}

Parameters assignments(const Arguments& arguments) {
    Parameters values;
    for (const std::string& pair : arguments.values("set")) {
        const auto equals = pair.find('=');
        if (equals == std::string::npos) {
            throw InputError(fmt::format("--set needs NAME=VALUE, not {}.", inQuotes(pair)));
        }
        values[asciiLower(trimmed(pair.substr(0, equals)))] = pair.substr(equals + 1);
    }
    if (const auto seed = arguments.value("seed")) {
        values[param::seed.name] = *seed;
    }
    return values;
}

/// `word` is the target, if that is neither a lab nor a scene.
std::optional<std::string> tablePath(const Arguments& arguments, const std::string& word) {
    if (!word.empty()) {
        checkTargetExists(word);
        refuseIf(arguments.has("data"), "There are two tables: give one as the target or with --data.");
        return word;
    }
    for (const auto& [name, values] : arguments.options) {
        if (!arguments.has("data") &&
            (name == "x" || name == "y" || name == "errors" || std::ranges::count(ReadingRules::names, name) > 0)) {
            throw InputError(optionText(name) + " is about a table: give one with --data.");
        }
    }
    return arguments.value("data");
}

std::vector<std::string> takeTestRows(Scene& scene, const std::string& path, const ReadingRules& rules) {
    if (!findLab(scene.lab).data.value_or(DataSchema{}).testRows) {
        throw InputError(fmt::format("--test does not apply to the {} lab.", scene.lab));
    }
    LoadedData loaded = withTestRows(*scene.data, readTable(path, rules.formOnly()));
    scene.data = std::make_shared<Dataset>(std::move(loaded.data));
    scene = completed(scene);
    return std::move(loaded.warnings);
}

/// The names of the scene's inputs if the table has them all, and otherwise none.
std::vector<std::string> inputsInCommon(const Scene& scene, const Table& table) {
    const std::vector<std::string> names =
        isSynthetic(scene) ? std::vector<std::string>{} : namesOf(scene.data->inputs);
    const auto isInTable = [&](const std::string& name) { return findColumn(table, name).has_value(); };
    return std::ranges::all_of(names, isInTable) ? names : std::vector<std::string>{};
}

}  // namespace

void checkTargetExists(const std::string& word, std::vector<std::string> otherNames) {
    if (isLab(word) || findLesson(splitStep(word).first) != nullptr || word.find_first_of("./") != std::string::npos ||
        std::filesystem::exists(word)) {
        return;
    }
    const bool commandsToo = !otherNames.empty();
    for (const Lab* lab : allLabs()) {
        otherNames.push_back(lab->name);
    }
    append(otherNames, namesOf(lessonsAndLectures()));
    throw InputError(unknownName(commandsToo ? "command, lab, lesson or file" : "lab, lesson or file",
                                 splitStep(word).first, otherNames),
                     ErrorCode::UnknownName);
}

ColumnChoice columnChoice(const Arguments& arguments, const Table& table) {
    ColumnChoice choice{.target = arguments.value("y").value_or(""), .errors = arguments.value("errors")};
    if (const auto inputs = arguments.value("x")) {
        choice.inputs = columnList(table, *inputs);
    }
    return choice;
}

void Target::takeFile(Scene& partial, const std::string& path, const Arguments& arguments,
                      const std::optional<Scene>& saved) {
    if (isPictureSet(path)) {
        LoadedData loaded = loadPictureSet(path);
        append(warnings, std::move(loaded.warnings));
        partial.lab = partial.lab.empty() ? defaultLab(schema::taking(*loaded.data.pictures)).name : partial.lab;
        partial.data = std::make_shared<Dataset>(std::move(loaded.data));
        return;
    }
    const std::optional<Table> table =
        isPictureFile(path) ? std::nullopt : std::optional(readTable(path, arguments.readingRules()));
    const Scene& naming = partial.has("likelihood") || !saved ? partial : *saved;
    const bool yesOrNo =
        naming.has("likelihood") && asciiLower(trimmed(valueText(naming.value("likelihood")))) == "bernoulli";
    const DataSchema plainest = table ? plainestSchema(*table) : schema::scribbles;
    const DataSchema withoutTestRows = yesOrNo ? schema::curve : plainest;
    const Lab& lab = !partial.lab.empty() ? findLab(partial.lab)
                                          : defaultLab(arguments.has("test") ? schema::table : withoutTestRows);
    DataSchema taken = lab.schema();
    taken.allInputs = taken.allInputs || (taken.moreInputs && purpose_ == Purpose::Prediction);
    if (table && !taken.takesTables()) {
        throw InputError(taken.fault(selectData(*table, {}, schema::records).data));
    }
    ColumnChoice choice = table ? columnChoice(arguments, *table) : ColumnChoice{};
    choice.labels = yesOrNo ? ColumnChoice::Labels::Expected : ColumnChoice::Labels::Refused;
    if (table && saved && purpose_ == Purpose::Prediction && choice.inputs.empty() && taken.moreInputs) {
        choice.inputs = inputsInCommon(*saved, *table);
    }
    LoadedData loaded = table ? selectData(*table, choice, taken) : LoadedData{loadPicture(path)};
    append(warnings, std::move(loaded.warnings));
    if (table && table->allSheets.size() > 1 && !arguments.has("sheet")) {
        warnings.push_back("The rows are " + table->form() + "; --sheet picks another.");
    }
    tableFile = table ? path : "";
    tableName_ = loaded.data.source;
    lines_ = std::move(loaded.lines);
    faults_ = std::move(loaded.faults);
    partial.lab = lab.name;
    partial.data = std::make_shared<Dataset>(std::move(loaded.data));
}

Target::Target(const Arguments& arguments, Purpose purpose) : purpose_(purpose) {
    try {
        build(arguments);
    } catch (const RowError& error) {
        throw InputError(error.row < lines_.size() ? error.atLine(tableName_, lines_[error.row]) : error.what());
    } catch (const InputError& error) {
        for (const auto& [column, fault] : faults_) {
            refuseIf(asciiLower(error.column) == asciiLower(column), fault.c_str());
        }
        throw;
    }
}

void Target::build(const Arguments& arguments) {
    const std::string word = arguments.words.empty() ? "" : arguments.words.front();
    const Parameters given = assignments(arguments);
    const std::optional<Scene> saved = load(word);
    const std::string namedLab = isLab(word) ? word : "";
    Scene partial{.lab = saved ? saved->lab : namedLab, .parameters = given};
    const auto dataPath = tablePath(arguments, partial.lab.empty() ? word : "");
    const auto takePicture = dataPath && isPictureFile(*dataPath) && !partial.lab.empty()
                                 ? findLab(partial.lab).interacting.takePicture
                                 : nullptr;
    if (dataPath && takePicture == nullptr) {
        refuseIf(given.contains(param::dataset.name), "Give either a table or --set dataset, not both.");
        takeFile(partial, *dataPath, arguments, saved);
    }
    if (partial.lab.empty()) {
        partial.lab = defaultLab().name;
    }
    scene = saved ? edited(partial.data ? edited(*saved, UseData{*partial.data}) : *saved, SetParameters{given})
                  : completed(partial);

    if (dataPath && takePicture != nullptr) {
        scene = edited(edited(scene, SetParameters{takePicture(scene, readPicture(*dataPath, maxClassifiedSide))}),
                       SetParameters{given});
    }
    if (const auto path = arguments.value("test")) {
        append(warnings, takeTestRows(scene, *path, arguments.readingRules()));
    }
    for (const ParamSpec& spec : findLab(scene.lab).parameters(scene)) {
        if (spec.kind == ParamKind::Formula && partial.data && !given.contains(spec.name)) {
            warnings.push_back(fmt::format("No {} was set, so it is {}", spec.name, valueText(scene.value(spec.name))));
        }
        if (given.contains(spec.name) && !spec.applies) {
            warnings.push_back(spec.name + " has no effect with the other choices.");
        }
    }
    if (const auto panel = arguments.value("panel")) {
        View view = scene.view;
        view.focus = asciiLower(*panel);
        scene = edited(scene, SetView{view});
    }
    scene = edited(scene, SetView{withFigureTexts(scene, arguments.figureTexts())});
}

std::optional<Scene> Target::load(const std::string& word) {
    const auto [name, number] = splitStep(word);
    if (const CourseEntry* entry = findLesson(name)) {
        lesson = entry->load();
        lessonName = entry->name;
    } else if (holdsSaved(name)) {
        const Saved saved = loadSaved(name);
        savedPath = name;
        if (const auto* only = std::get_if<Scene>(&saved)) {
            if (number) {
                throw InputError(inQuotes(fileNameOf(name)) + " holds one scene, and has no steps.");
            }
            return *only;
        }
        lesson = std::get<Lesson>(saved);
        warnings = faultsInWords(*lesson);
    } else {
        return std::nullopt;
    }
    if (number && (*number < 1 || *number > std::ssize(lesson->steps))) {
        throw InputError(fmt::format("{} has {}, so there is no step {}.", inQuotes(fileNameOf(name)),
                                     counted(lesson->steps.size(), "step"), *number));
    }
    if (number) {
        step = *number - 1;
    }
    // A slide stands for the next lab.
    const auto first = lesson->steps.begin() + step.value_or(0);
    const auto next = std::ranges::find(first, lesson->steps.end(), false, &LessonStep::isSlide);
    const int nextNumber = next == lesson->steps.end() ? -1 : static_cast<int>(next - lesson->steps.begin()) + 1;
    standIn_ = next == first || (!step && next != lesson->steps.end()) ? 0 : nextNumber;
    return (next == lesson->steps.end() ? first : next)->scene;
}

void Target::learn() {
    refuseIf(standIn_ < 0,
             "That step is a slide, with nothing to fit or plot. Name another, or export the whole lesson.");
    if (standIn_ > 0) {
        warnings.push_back(fmt::format("That step is a slide, so this is step {}.", standIn_));
    }
    if (!pendingTrigger(scene)) {
        return;
    }
    const TerminalProgress progress("Optimising");
    const Learned learned = findLab(scene.lab).learn(scene, std::cref(progress));
    scene = edited(scene, SetParameters{learned.values});
    warnings.insert(warnings.end(), learned.notices.begin(), learned.notices.end());
}

Pipeline Target::fit() {
    Pipeline pipeline(scene);
    for (const TerminalProgress progress("Training"); pipeline.stage() == Run::Stage::Fitting; pipeline.step()) {
        if (const auto training = pipeline.training()) {
            progress(static_cast<double>(training->done) / training->total);
        }
    }
    append(warnings, pipeline.notices());
    return pipeline;
}

void Target::printWarnings() const {
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "credence: warning: {}\n", warning);
    }
}

}  // namespace credence
