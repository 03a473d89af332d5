#include "core/course/slide_pages.h"

#include "core/course/lesson_place.h"

namespace credence {
namespace {

SlidePage slidePageAt(const LessonPlace& place, const std::shared_ptr<const Report>& report) {
    const LessonStep& step = *place.step();
    const auto writer = [&] { return StepWriter(place.lesson(), step, report->readings); };
    StepWriter words = writer();
    place.addWords(words, step.caption);
    if (step.ask) {
        place.isAsking() ? words.addChoices() : words.addAnswer();
    }
    SlidePage page{.words = words.words, .formula = place.hidesAnswer() ? "" : step.formula};
    page.derivation = transformed(std::span(step.why).first(place.unfoldedCount()), [&](const WhyLine& line) {
        return SlidePage::DerivationLine{writer().add(line.because).words, line.maths};
    });
    if (const std::shared_ptr<const Report> shown = place.shown(report, false)) {
        page.panels = shown->panels;
    }
    for (Panel& panel : page.panels) {
        panel.handles.clear();
    }
    return page;
}

}  // namespace

std::vector<SlidePage> slidePagesOf(const Lesson& lesson, std::size_t index, const Report& report) {
    refuseIf(lesson.homework, "A sheet of homework has no answers to reveal, so it does not export as slides.");
    const auto shared = std::make_shared<const Report>(report);
    LessonPlace place;
    place.open(lesson, static_cast<int>(index));
    place.setPresenting(true);
    std::vector pages{slidePageAt(place, shared)};
    while (place.hasMoreToReveal()) {
        place.forward();
        pages.push_back(slidePageAt(place, shared));
    }
    return pages;
}

}  // namespace credence
