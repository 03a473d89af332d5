#include <QRegularExpression>
#include <filesystem>

#include "app/commands.h"
#include "app/target.h"
#include "app/terminal_progress.h"
#include "core/course/homework.h"
#include "core/course/lesson_file.h"
#include "core/course/sharing.h"
#include "core/engine/editing.h"
#include "core/report/report_json.h"
#include "core/scene/param_json.h"
#include "ui/publish/figure_file.h"
#include "ui/publish/web_page.h"
#include "ui/system/files.h"
#include "ui/system/lesson_assets.h"
#include "ui/system/output_file.h"
#include "ui/system/scene_store.h"

namespace credence {

namespace {

void applyPreset(FigureSettings& settings, const std::string& name) {
    const FigurePreset& preset = findNamed(figurePresets(), asciiLower(name), "preset");
    settings.inches = preset.centimetres / 2.54;
    settings.dpi = preset.dpi;
    settings.fontPoints = preset.fontPoints;
    settings.isForPaper = preset.isForPaper;
}

void applySize(FigureSettings& settings, const std::string& text, std::optional<int> dpi) {
    const auto match = QRegularExpression(R"(^\s*([\d.,]+)\s*(?:px|cm|mm|in)?\s*[x×]\s*([\d.,]+)\s*(px|cm|mm|in)?\s*$)")
                           .match(QString::fromStdString(asciiLower(text)));
    const auto width = parseTypedNumber(match.captured(1).toStdString());
    const auto height = parseTypedNumber(match.captured(2).toStdString());
    if (!width || !height) {
        throw InputError("--size must look like 1600x900 or 8.5x6cm, not " + inQuotes(text) + ".");
    }
    const std::map<QString, double> unitsPerInch{{"cm", 2.54}, {"mm", 25.4}, {"in", 1}};
    const bool physical = unitsPerInch.contains(match.captured(3));
    settings.dpi = dpi.value_or(physical ? 300 : 96);
    settings.inches = QSizeF(*width, *height) / (physical ? unitsPerInch.at(match.captured(3)) : settings.dpi);
}

FigureSettings settingsFrom(const Arguments& arguments) {
    FigureSettings settings{.theme = &findTheme(arguments.value("theme").value_or("light"))};
    refuseIf(arguments.has("with-scene") && arguments.has("no-scene"), "Give either --with-scene or --no-scene.");
    if (arguments.has("with-scene") || arguments.has("no-scene")) {
        settings.withScene = arguments.has("with-scene");
    }
    std::optional<int> dpi = arguments.wholeNumber("dpi", 24, 2400);
    if (const auto preset = arguments.value("preset")) {
        applyPreset(settings, *preset);
        settings.dpi = *(dpi = dpi.value_or(settings.dpi));
    }
    if (arguments.has("size") || !arguments.has("preset")) {
        applySize(settings, arguments.value("size").value_or("1600x900"), dpi);
    }
    if (const auto text = arguments.value("font-size")) {
        settings.fontPoints = parseTypedNumber(replaced(*text, "pt", ""));
        if (!Interval{4, 72}.contains(settings.fontPoints.value_or(0))) {
            throw InputError("--font-size must be from 4 to 72 points, not " + inQuotes(*text) + ".");
        }
    }
    settings.figure({});  // refuses a size before any long fit
    return settings;
}

void writeProduction(Production& production, const std::string& path, std::vector<std::string>& warnings) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = startApplication();
    {
        const TerminalProgress progress("Exporting");
        for (int piece = 0; piece < production.pieceCount(); ++piece) {
            progress(1.0 * piece / production.pieceCount());
            production.compute(piece);
            production.paint(piece);
        }
    }
    production.save(path);
    append(warnings, production.warnings);
}

/// `advice` ends the message.
void allowOnly(const Arguments& arguments, const std::string& options, const std::string& advice) {
    for (const auto& option : arguments.options) {
        if (std::ranges::count(splitList("output,theme,threads," + options), option.first) == 0) {
            throw InputError(optionText(option.first) + " does not apply to " + advice);
        }
    }
}

void exportLesson(Target& target, const Arguments& arguments, const std::string& path, const Theme& theme) {
    const bool asSlides = asciiLower(arguments.value("preset").value_or("")) == "slide" && extensionOf(path) == "pdf";
    allowOnly(arguments, asSlides ? "preset" : "homework,student",
              "a whole lesson: name a step, as in " + inQuotes(arguments.words.front() + ":1") + ".");
    Lesson lesson = arguments.has("homework") ? asHomework(*target.lesson) : *target.lesson;
    refuseIf(arguments.has("student") && (!lesson.homework || extensionOf(path) != "pdf"),
             "--student is for a PDF with --homework. In a page, each student types their own name.");
    if (lesson.homework && lesson.personal && extensionOf(path) == "pdf" && !arguments.has("student")) {
        target.warnings.emplace_back("The sheet has the lesson's own numbers. --student NAME gives it that student's.");
    }
    for (const AssetFault& fault : completeAssets(lesson, target.savedPath)) {
        target.warnings.push_back(fmt::format("Step {}: {}", fault.step + 1, fault.why));
    }
    if (asSlides) {
        return writeProduction(*slidesProduction(lesson, theme), path, target.warnings);
    }
    writeProduction(*lessonProduction(path,
                                      {.lesson = lesson,
                                       .step = target.step.value_or(0),
                                       .theme = arguments.has("theme") ? &theme : nullptr,
                                       .isBuiltIn = !target.lessonName.empty()},
                                      arguments.value("student").value_or("")),
                    path, target.warnings);
}

void exportCourse(const Arguments& arguments, const std::string& path, const Theme& theme) {
    const bool book = extensionOf(path) == "pdf";
    refuseIf(!book && extensionOf(path) != "html",
             "The whole course exports as a web page or a book: end the file's name in .html or .pdf.");
    allowOnly(arguments, "", "the whole course.");
    std::vector<std::string> warnings;
    writeProduction(
        *(book ? bookProduction(theme) : webPageProduction({.theme = arguments.has("theme") ? &theme : nullptr})), path,
        warnings);
}

/// `word` is "studio" or "embed".
void exportTool(const std::string& word, const Arguments& arguments, const std::string& path) {
    const bool isStudio = word == "studio";
    refuseIf(extensionOf(path) != (isStudio ? "html" : "js"),
             isStudio ? "The studio is a web page: end the file's name in .html."
                      : "Embedded figures need a script: end the file's name in .js.");
    allowOnly(arguments, "", "export " + word + ".");
    const std::optional<std::string> theme = arguments.value("theme");
    std::vector<std::string> warnings;
    writeProduction(
        *webPageProduction({.theme = theme ? &findTheme(*theme) : nullptr,
                            .purpose = isStudio ? WebContent::Purpose::Studio : WebContent::Purpose::Figures}),
        path, warnings);
}

/// A step's page is the whole lesson, opened there. With options that change its scene, it is that scene's lab.
bool meansWholeLesson(const Target& target, const Arguments& arguments, const std::string& path) {
    refuseIf(arguments.has("homework") && (!target.lesson || target.step), "--homework is for a whole lesson.");
    refuseIf(extensionOf(path) == "zip" && (!target.lesson || target.step),
             "A SCORM package is made from a whole lesson.");
    refuseIf(extensionOf(path) == "ipynb" && (!target.lesson || target.step),
             "A notebook is made from a whole lesson. For a script of one scene, end the file's name in .py.");
    if (!target.lesson || arguments.has("homework") || extensionOf(path) == "zip" || extensionOf(path) == "ipynb") {
        return target.lesson.has_value();
    }
    if (extensionOf(path) != "html") {
        return !target.step && (isSceneFile(path) || extensionOf(path) == "pdf");
    }
    const bool changesScene = std::ranges::any_of(std::array{"set", "seed", "data", "panel"},
                                                  [&](const char* name) { return arguments.has(name); });
    return !target.step || (!changesScene && arguments.figureTexts().empty());
}

/// A saved scene or a whole lesson may be brought up to date in place, since the new file holds all of the old.
void refuseToOverwriteInput(const Target& target, const Arguments& arguments, const std::string& path) {
    std::vector<std::string> inputs = concatenated(arguments.values("data"), arguments.values("test"));
    const bool losesData = !isSceneFile(path) && holdsUsersData(target.scene) &&
                           (!arguments.has("with-scene") || withOnlyUsedData(target.scene) != target.scene);
    if (target.savedPath.empty() && target.lessonName.empty()) {
        append(inputs, arguments.words);
    } else if (target.step || losesData || arguments.has("no-scene") || arguments.has("homework") ||
               extensionOf(path) != extensionOf(target.savedPath)) {
        inputs.push_back(target.savedPath);
    }
    std::ranges::for_each(inputs, std::bind_front(refuseToOverwrite, path));
}

/// The lab's own file that --content names, or that the extension stands for; null for a figure.
const Output* outputFor(const Target& target, const Arguments& arguments, const std::string& path) {
    const std::vector<Output>& outputs = findLab(target.scene.lab).outputs;
    if (const auto name = arguments.value("content")) {
        refuseIf(outputs.empty() && asciiLower(*name) != "figure",
                 "--content is for a lab that has files of its own, as glm does.");
        return asciiLower(*name) == "figure" ? nullptr : &findNamed(outputs, asciiLower(*name), "content");
    }
    const auto owner = std::ranges::find_if(
        outputs, [&](const Output& output) { return output.ownsExtension && output.extension == extensionOf(path); });
    return owner == outputs.end() || (arguments.has("panel") && extensionOf(path) == "py") ? nullptr : &*owner;
}

/// The command names only the main file. A companion that stands there without it is not from an earlier export.
void refuseToReplaceCompanion(const Scene& scene, const Output& output, const std::string& path) {
    const std::string beside = companionPath(scene, output, path);
    if (!beside.empty() && std::filesystem::exists(beside) && !std::filesystem::exists(path)) {
        throw InputError(fmt::format("Writing {} would also replace {}. Choose another name, or move that file away.",
                                     inQuotes(fileNameOf(path)), inQuotes(fileNameOf(beside))));
    }
}

void exportScene(Target& target, const Arguments& arguments, const std::string& path, const FigureSettings& settings) {
    refuseIf(arguments.has("student"), "--student is for a PDF with --homework.");
    target.learn();
    takeTrigger(target.scene);
    if (const Output* output = outputFor(target, arguments, path)) {
        refuseToReplaceCompanion(target.scene, *output, path);
        return append(target.warnings, writeOutput(target.scene, *output, path,
                                                   concatenated(arguments.values("data"), arguments.words)));
    }
    refuseIf(extensionOf(path) == "stan", "Only the glm and model labs export a Stan program.");
    if (isSceneFile(path)) {
        saveScene(target.scene, path);
        append(target.warnings, heldDataNotices("The scene", target.scene));
        return;
    }
    if (extensionOf(path) == "html") {
        return writeProduction(
            *webPageProduction({.scene = target.scene, .theme = arguments.has("theme") ? settings.theme : nullptr}),
            path, target.warnings);
    }
    if (extensionOf(path) == "json" || extensionOf(path) == "csv") {
        target.scene = withPanelsUnfolded(target.scene);
    }
    if (extensionOf(path) == "json") {
        return writeAtomically(path, jsonText(toJson(target.fit().finalReport())));
    }
    const bool needsPanels =
        !isAnimation(path, settings) || arguments.has("hide") || arguments.has("label") || arguments.has("style");
    std::vector<Panel> panels = needsPanels ? target.fit().finalReport().panels : std::vector<Panel>{};
    checkLayerNames(arguments.figureTexts(), panels);
    writeProduction(*figureProduction(path, target.scene, std::move(panels), settings), path, target.warnings);
}

}  // namespace

void exportCommand(const Arguments& arguments) {
    const auto path = arguments.value("output");
    if (!path) {
        throw InputError("export needs a file to write: add -o FILE.");
    }
    if (arguments.words.size() == 1 && (arguments.words.front() == "studio" || arguments.words.front() == "embed")) {
        return exportTool(arguments.words.front(), arguments, *path);
    }
    if (std::ranges::count(splitList("credence,ipynb,json,stan,zip"), extensionOf(*path)) == 0) {
        checkFigureExtension(*path);
    }
    refuseIf(arguments.has("animate") && !isAnimation(*path, {.sweep = Sweep{}}),
             "--animate writes a .gif, an .mp4, a .pdf with a page for each frame, or numbered images such as "
             "frame-%03d.png.");
    refuseIf(arguments.has("with-scene") && extensionOf(*path) != "png" && extensionOf(*path) != "svg",
             "--with-scene is for a PNG or an SVG.");
    FigureSettings settings = settingsFrom(arguments);
    if (arguments.words == std::vector<std::string>{"course"}) {
        return exportCourse(arguments, *path, *settings.theme);
    }
    const bool page = extensionOf(*path) == "html";
    if (page) {
        allowOnly(
            arguments,
            "homework,student,data,test,sheet,header,lines,separator,decimal,missing,x,y,errors,set,seed,panel,title,x-"
            "label,y-label,encoding,case,text," +
                joined(namesOf(figureOptions), ","),
            "a web page, which fits itself to its reader's screen.");
    }
    Target target(arguments);
    if (const auto sweep = arguments.value("animate")) {
        settings.sweep = Sweep::parse(*sweep, target.scene);
    }
    refuseToOverwriteInput(target, arguments, *path);
    if (!settings.withScene && !target.lessonName.empty() && !arguments.has("data") && !arguments.has("test")) {
        settings.withScene = true;  // the course's own tables are built in
    }
    if (meansWholeLesson(target, arguments, *path)) {
        exportLesson(target, arguments, *path, *settings.theme);
    } else {
        exportScene(target, arguments, *path, settings);
    }
    target.printWarnings();
}

}  // namespace credence
