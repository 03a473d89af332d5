#include "core/course/step_copy.h"

#include "core/course/glossary.h"
#include "core/course/markup.h"

namespace credence {
namespace {

struct Macro {
    std::string name;  ///< With its backslash.
    std::string definition;
};

std::size_t endOfCommand(std::string_view text, std::size_t backslash) {
    constexpr auto letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return std::min(text.find_first_not_of(letters, backslash + 1), text.size());
}

std::vector<Macro> macrosIn(const std::string& text) {
    static const std::set<std::string> definers{R"(\newcommand)", R"(\renewcommand)", R"(\def)",
                                                R"(\DeclareMathOperator)"};
    std::vector<std::size_t> starts;
    for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
        if (definers.contains(text.substr(at, endOfCommand(text, at) - at))) {
            starts.push_back(at);
        }
    }
    std::vector<Macro> macros;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const std::string definition(
            trimmed(text.substr(starts[i], (i + 1 < starts.size() ? starts[i + 1] : text.size()) - starts[i])));
        const std::size_t name = std::min(definition.find('\\', 1), definition.size());
        macros.push_back({definition.substr(name, endOfCommand(definition, name) - name), definition});
    }
    return macros;
}

void renameCommand(std::string& text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + 1)) {
        if (endOfCommand(text, at) == at + from.size()) {
            text.replace(at, from.size(), to);
        }
    }
}

void changeEveryText(Lesson& lesson, const std::function<void(std::string&)>& change) {
    for (LessonStep& step : lesson.steps) {
        eachText(step, [&](const char* /*key*/, std::string& text) { change(text); });
        change(step.formula);
        for (WhyLine& line : step.why) {
            change(line.maths);
        }
    }
}

/// Gives the macros that serve both, after it has renamed those of `copied` that would clash.
std::string mergedMacros(const Lesson& lesson, Lesson& copied) {
    std::string merged = lesson.macros;
    const std::vector<Macro> present = macrosIn(lesson.macros);
    for (std::size_t i = 0; i < macrosIn(copied.macros).size(); ++i) {
        const Macro macro = macrosIn(copied.macros)[i];
        if (std::ranges::count(present, macro.definition, &Macro::definition) > 0) {
            continue;
        }
        std::string name = macro.name;
        while (std::ranges::count(present, name, &Macro::name) > 0 ||
               (name != macro.name && copied.macros.find(name) != std::string::npos)) {
            name += 'B';
        }
        const auto rename = [&](std::string& text) { renameCommand(text, macro.name, name); };
        rename(copied.macros);
        changeEveryText(copied, rename);
        merged += (merged.empty() ? "" : "\n") + macrosIn(copied.macros)[i].definition;
    }
    return merged;
}

/// A picture's key depends on the macros, so each is stored again under its new key.
void takePictures(const Lesson& from, Lesson& to) {
    for (const LessonStep& step : from.steps) {
        for (const std::string& formula : mathsOf(step)) {
            if (const std::string* picture = from.pictureOf(formula)) {
                to.pictures.emplace(to.pictureKey(formula), *picture);
            }
        }
    }
}

}  // namespace

std::string addImage(Lesson& lesson, std::string wanted, const std::string& image) {
    const auto isOdd = [](unsigned char letter) {
        return letter >= 128 || (std::isalnum(letter) == 0 && letter != '.' && letter != '_');
    };
    std::ranges::replace_if(wanted, isOdd, '-');
    std::string name = wanted;
    for (int count = 2; lesson.images.try_emplace(name, image).first->second != image; ++count) {
        name = fmt::format("{}-{}", count, wanted);
    }
    return name;
}

std::string unusedQuestionId(const Lesson& lesson, const std::string& wanted) {
    const auto isTaken = [&](const std::string& id) {
        return std::ranges::any_of(lesson.steps,
                                   [&](const LessonStep& step) { return asciiLower(step.ask.id) == asciiLower(id); });
    };
    std::string id = wanted;
    for (std::size_t number = std::max<std::size_t>(1, lesson.questions().size()); id.empty() || isTaken(id);
         ++number) {
        id = fmt::format("q{}", number);
    }
    return id;
}

void copySteps(const Lesson& source, const std::vector<std::size_t>& steps, Lesson& lesson, std::size_t place) {
    Lesson copied{.steps = transformed(steps, [&](std::size_t step) { return source.steps.at(step); }),
                  .pictures = source.pictures,
                  .macros = source.macros};
    const Lesson before{.steps = lesson.steps, .pictures = lesson.pictures, .macros = lesson.macros};
    lesson.macros = mergedMacros(before, copied);
    takePictures(before, lesson);
    takePictures(copied, lesson);
    for (const GlossaryTerm& term : termsMentioned(copied.steps, source.terms)) {
        if (findTerm(term.name, lesson.terms) == nullptr) {
            lesson.terms.push_back(term);
        }
    }
    for (LessonStep& step : copied.steps) {
        for (const std::string& name : imagesOf(step)) {
            const std::string stored =
                source.images.contains(name) ? addImage(lesson, name, source.images.at(name)) : name;
            eachText(step, [&](const char* /*key*/, std::string& text) {
                text = replaced(text, fmt::format("]({})", name), fmt::format("]({})", stored));
            });
        }
        step.ask.id = step.ask ? unusedQuestionId(lesson, step.ask.id) : "";
        lesson.steps.insert(lesson.steps.begin() + static_cast<std::ptrdiff_t>(place++), step);
    }
}

}  // namespace credence
