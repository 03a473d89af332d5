#include <sstream>

#include "core/course/lesson_file.h"
#include "core/course/markup.h"
#include "core/engine/editing.h"
#include "core/scene/scene_toml.h"

namespace credence {
namespace {

/// Nothing for an empty text. One of several lines keeps them, where TOML allows.
std::string textEntry(const char* key, const std::string& text) {
    refuseIf(text.size() > maxTextBytes,
             "A text is over the limit of 100,000 characters, and would not open again. Spread it over several steps.",
             ErrorCode::PastLimit);
    const bool lines =
        text.find('\n') != std::string::npos && text.find("''") == std::string::npos && !text.ends_with('\'') &&
        std::ranges::count(text, '.') < 150 &&
        std::ranges::none_of(
            text, [](unsigned char letter) { return (letter < ' ' && letter != '\n') || letter == 127; });
    return text.empty() ? "" : fmt::format("{} = {}\n", key, lines ? "'''\n" + text + "'''" : tomlString(text));
}

std::string listEntry(const char* key, const std::vector<std::string>& texts) {
    return std::ranges::all_of(texts, &std::string::empty) ? "" : fmt::format("{} = {}\n", key, tomlStrings(texts));
}

std::string askToText(const Question& ask) {
    return fmt::format("\n[step.ask]\nid = {}\nkind = \"{}\"\npoints = {}\n", tomlString(ask.id), ask.kindName(),
                       ask.points) +
           textEntry("prompt", ask.prompt) + listEntry("choices", transformed(ask.choices, &Question::Option::text)) +
           listEntry("replies", transformed(ask.choices, &Question::Option::reply)) + textEntry("answer", ask.answer) +
           (ask.within > 0 ? fmt::format("within = {}\n", ask.within) : "") + textEntry("hint", ask.hint) +
           textEntry("explanation", ask.explanation) + listEntry("shows", ask.shows) +
           (ask.keepsData ? "keeps_data = true\n" : "") + (ask.keepsOrder ? "keeps_order = true\n" : "");
}

void appendStep(std::string& text, const LessonStep& step) {
    text += "\n[[step]]\n" + textEntry("title", step.title) + textEntry("text", step.text) +
            textEntry("caption", step.caption) + textEntry("try", step.task) + textEntry("after", step.after) +
            textEntry("question", step.question) + textEntry("formula", step.formula) + textEntry("notes", step.notes);
    text += textEntry("details", step.details) + textEntry("code", step.code);
    text += step.revealsBullets ? "reveal_bullets = true\n" : "";
    const auto lines = transformed(step.why, [](const WhyLine& line) {
        return fmt::format("    {{ maths = {}, because = {} }},\n", tomlString(line.maths), tomlString(line.because));
    });
    text += lines.empty() ? "" : "why = [\n" + joined(lines, "") + "]\n";
    if (!step.isSlide) {
        text += fmt::format("controls = {}\nreveal = {}\npace = {}\n", tomlStrings(step.controls),
                            tomlStrings(step.reveal), step.pace);
        appendScene(text, step.scene, "step.");
    }
    text += step.ask == Question{} ? "" : askToText(step.ask);
}

}  // namespace

std::string picturesToText(const Lesson& lesson) {
    std::vector<std::string> tables;
    for (const LessonStep& step : lesson.steps) {
        for (const std::string& formula : mathsOf(step)) {
            if (const std::string* picture = lesson.pictureOf(formula)) {
                appendOnce(tables, fmt::format("\n[[typeset]]\nsource = {}\nsvg = {}\n",
                                               tomlString(lesson.pictureKey(formula)), tomlString(*picture)));
            }
        }
        for (const std::string& name : imagesOf(step)) {
            if (lesson.images.contains(name)) {
                appendOnce(tables, fmt::format("\n[[picture]]\nname = {}\ndata = {}\n", tomlString(name),
                                               tomlString(lesson.images.at(name))));
            }
        }
    }
    refuseIf(tables.size() > maxTypeset,
             "The lesson has over 5,000 pieces of maths, and would not open again. Split it in two.");
    return joined(tables, "");
}

std::string lessonToText(const Lesson& lesson) {
    std::string text = fmt::format("format = {}\ntitle = {}\n{}{}{}", newestFormat, tomlString(lesson.title),
                                   textEntry("macros", lesson.macros), lesson.personal ? "personal = true\n" : "",
                                   lesson.homework ? "homework = true\n" : "");
    for (const LessonStep& step : lesson.steps) {
        appendStep(text, step);
    }
    for (const GlossaryTerm& term : lesson.terms) {
        text += "\n[[term]]\n" + textEntry("name", term.name) + listEntry("also", term.also) +
                textEntry("symbol", term.symbol) + textEntry("definition", term.definition) +
                textEntry("reference", term.reference);
    }
    return text + picturesToText(lesson);
}

std::string savedText(Lesson lesson) {
    for (LessonStep& step : lesson.steps) {
        step.scene = withPanelsStated(step.scene);
    }
    return lessonToText(lesson);
}

std::string withPictures(std::string_view text, const Lesson& lesson) {
    const toml::table root = parseCredenceFile(text);
    std::set<toml::source_index> dropped;
    for (const char* table : {"typeset", "picture"}) {
        for (const Entry& picture :
             root.contains(table) ? Entry{*root.get(table), table}.items() : std::vector<Entry>{}) {
            dropped.insert(picture.node.source().begin.line);
            for (const auto& [key, field] : picture.fields()) {
                for (auto line = field.node.source().begin.line; line <= field.node.source().end.line; ++line) {
                    dropped.insert(line);
                }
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
