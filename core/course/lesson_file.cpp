#include "core/course/lesson_file.h"

#include <sstream>

#include "core/course/markup.h"
#include "core/scene/scene_toml.h"

namespace credence {

namespace {

LessonStep readStep(const Entry& entry, int format, const LessonChecks& checks) {
    const std::vector<std::string> ownKeys{"caption", "try", "question", "formula", "controls", "reveal", "pace"};
    LessonStep step{.scene = readScene(entry, ownKeys, format, checks.scene)};
    const auto fields = entry.fields();
    const auto text = [&](const char* key) {
        return fields.contains(key) ? std::string(trimmed(fields.at(key).text())) : "";
    };
    const auto texts = [&](const char* key) {
        return fields.contains(key) ? fields.at(key).texts() : std::vector<std::string>{};
    };
    step.caption = text("caption");
    step.task = text("try");
    step.question = text("question");
    step.formula = text("formula");
    step.controls = texts("controls");
    step.reveal = texts("reveal");
    step.pace = fields.contains("pace") ? fields.at("pace").number() : 0;
    if (std::isnan(step.pace) || (step.pace != 0 && step.pace < 1)) {
        fields.at("pace").expected("0, a number from 1, or inf");
    }
    if (checks.step) {
        atItsLine(entry, [&] { checks.step(step); });
    }
    return step;
}

void readTypeset(const Entry& entry, Lesson& lesson, const LessonChecks& checks) {
    const auto fields = entry.fields({"source", "svg"});
    if (fields.size() != 2) {
        entry.expected("a table with source and svg");
    }
    const std::string svg = fields.at("svg").text();
    const std::string source = fields.at("source").text();
    try {
        if (checks.picture) {
            checks.picture(svg);
        }
        lesson.pictures[source] = svg;
    } catch (const InputError& error) {
        refuse(fields.at("svg").node, std::string("in 'svg', ") + error.what());
    }
}

std::string picturesToText(const Lesson& lesson) {
    std::string text;
    std::set<std::string> written;
    for (const LessonStep& step : lesson.steps) {
        const std::string* picture = lesson.pictureOf(step);
        if (picture != nullptr && written.insert(typesetSource(step.formula)).second) {
            text += fmt::format("\n[[typeset]]\nsource = {}\nsvg = {}\n", tomlString(typesetSource(step.formula)),
                                tomlString(*picture));
        }
    }
    return text;
}

}  // namespace

bool isLessonText(std::string_view text) {
    const toml::table root = parseCredenceFile(text);
    return root.contains("step") || root.contains("title");
}

Lesson lessonFromText(std::string_view text, const LessonChecks& checks) {
    const toml::table root = parseCredenceFile(text);
    const auto fields = Entry{root, "lesson"}.fields({"format", "title", "step", "typeset"});
    const std::vector<Entry> steps = fields.contains("step") ? fields.at("step").items() : std::vector<Entry>{};
    const std::vector<Entry> pictures =
        fields.contains("typeset") ? fields.at("typeset").items() : std::vector<Entry>{};
    if (steps.empty()) {
        refuse(root, "a lesson needs at least one [[step]].");
    }
    if (std::max(steps.size(), pictures.size()) > maxSteps) {
        refuse(root, fmt::format("the limit is {} of [[step]], and as many of [[typeset]].", maxSteps));
    }
    Lesson lesson{.title = fields.contains("title") ? fields.at("title").text() : ""};
    for (const Entry& step : steps) {
        lesson.steps.push_back(readStep(step, formatNumberOf(root), checks));
    }
    if (checks.step) {
        for (const Entry& picture : pictures) {
            readTypeset(picture, lesson, checks);
        }
    }
    return lesson;
}

std::string lessonToText(const Lesson& lesson) {
    int format = 1;
    for (const LessonStep& step : lesson.steps) {
        format = std::max(format, formatOf(step.scene));
    }
    // From format 2 on, a bare $ in Markdown is kept free for mathematics.
    const auto words = [&](const std::string& markdown) {
        return tomlString(format == 1 ? markdown : replaced(replaced(markdown, "\\$", "$"), "$", "\\$"));
    };
    std::string text = fmt::format("format = {}\ntitle = {}\n", format, tomlString(lesson.title));
    for (const LessonStep& step : lesson.steps) {
        text += fmt::format(
            "\n[[step]]\ncaption = {}\ntry = {}\nquestion = {}\nformula = {}\ncontrols = {}\nreveal = {}\npace = {}\n",
            words(step.caption), words(step.task), words(step.question), tomlString(step.formula),
            tomlStrings(step.controls), tomlStrings(step.reveal), step.pace);
        appendScene(text, step.scene, "step.");
    }
    return text + picturesToText(lesson);
}

std::string withPictures(std::string_view text, const Lesson& lesson) {
    toml::table root = parseCredenceFile(text);
    std::set<toml::source_index> dropped;
    for (const Entry& picture :
         root.contains("typeset") ? Entry{*root.get("typeset"), "typeset"}.items() : std::vector<Entry>{}) {
        dropped.insert(picture.node.source().begin.line);
        for (const auto& [key, field] : picture.fields()) {
            for (auto line = field.node.source().begin.line; line <= field.node.source().end.line; ++line) {
                dropped.insert(line);
            }
        }
    }
    std::string kept;
    std::istringstream lines{std::string(text)};
    toml::source_index number = 0;
    for (std::string line; std::getline(lines, line);) {
        if (!dropped.contains(++number)) {
            kept += line + "\n";
        }
    }
    return std::string(trimmed(kept)) + "\n" + picturesToText(lesson);
}

}  // namespace credence
