#include "core/course/lesson.h"

#include "core/base/random.h"
#include "core/course/markup.h"
#include "core/course/spans.h"
#include "core/engine/lab.h"

namespace credence {

bool LessonStep::isImageSlide() const {
    const std::vector<Span> spans = spansOf(text);
    return isSlide && title.empty() && caption.empty() && formula.empty() && details.empty() && code.empty() && !ask &&
           spans.size() == 1 && spans.front().kind == Span::Kind::Picture;
}

std::string LessonStep::summary() const {
    constexpr std::size_t mostWords = 16;
    const std::string opening = title.empty() ? joined({ask ? ask.prompt : "", question, caption, text}, " ") : title;
    std::vector<std::string> words = splitList(
        replaced(plainWords(withReadings(opening, [](const Reading& /*value*/) { return "…"; })), "\n", " "), ' ');
    if (words.empty()) {
        return isSlide ? "A slide" : findLab(scene.lab).title;
    }
    const bool isCut = words.size() > mostWords;
    words.resize(std::min(words.size(), mostWords));
    return joined(words, " ") + (isCut ? "…" : "");
}

std::string Lesson::pictureKey(const std::string& formula) const {
    return typesetSource(formula) + (macros.empty() ? "" : fmt::format(" % macros {:08x}", fingerprint(macros)));
}

const std::string* Lesson::pictureOf(const std::string& formula) const {
    const auto found = pictures.find(pictureKey(formula));
    return found == pictures.end() ? nullptr : &found->second;
}

std::vector<std::size_t> Lesson::questions() const {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (steps[i].ask) {
            places.push_back(i);
        }
    }
    return places;
}

std::vector<int> Lesson::shownChoices(const Question& ask) const {
    std::vector<std::size_t> order =
        RandomStream(fingerprint(title + "/" + ask.id), "choices").permutation(ask.choices.size());
    if (ask.keepsOrder) {
        std::ranges::sort(order);
    }
    return transformed(order, [](std::size_t index) { return static_cast<int>(index) + 1; });
}

// FNV-1a. Personal homework depends on it, so it must never change.
std::uint32_t fingerprint(std::string_view text) {
    std::uint32_t hash = 2166136261U;
    for (const unsigned char byte : text) {
        hash = (hash ^ byte) * 16777619U;
    }
    return hash;
}

}  // namespace credence
