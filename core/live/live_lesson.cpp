#include "core/live/live_lesson.h"

#include "core/course/course.h"
#include "core/course/markup.h"
#include "core/engine/editing.h"

namespace credence {
void LiveLesson::followLab() {
    if (!isOpen()) {
        leave();
        live_.setExpressions({});
        announce();
    }
}

void LiveLesson::followGesture(bool active) {
    if (!active && finishStroke()) {
        coverChanged();
    }
}

void LiveLesson::announce() {
    placeChanged();
    coverChanged();
}

void LiveLesson::showStep() {
    const LessonStep& next = *LessonPlace::step();
    if (!name().empty()) {
        remember(name(), index());
    }
    Scene scene = next.scene;
    const auto trigger = takeTrigger(scene);
    live_.showStep(scene, expressionsOf(next), !trigger && next.question.empty());
    if (next.pace > 0) {
        live_.setPace(next.pace);
    }
    if (trigger) {
        live_.startLearning(*trigger);
    }
    announce();
}

void LiveLesson::open(Lesson lesson, int index, const std::string& name) {
    LessonPlace::open(std::move(lesson), index, name);
    showStep();
}

void LiveLesson::revise(Lesson lesson) {
    LessonPlace::revise(std::move(lesson));
    live_.setExpressions(expressionsOf(*step()));
    announce();
}

void LiveLesson::openBuiltIn(const std::string& name, std::optional<int> index) {
    if (const CourseEntry* entry = findLesson(name)) {
        open(entry->load(), index.value_or(recalled(name)), name);
    }
}

void LiveLesson::goTo(int index) {
    LessonPlace::goTo(index);
    showStep();
}

void LiveLesson::forward() {
    const bool answers = isAsking();
    LessonPlace::forward() ? showStep() : answers ? announce() : coverChanged();
}

void LiveLesson::back() {
    LessonPlace::back() ? showStep() : coverChanged();
}

void LiveLesson::explore() {
    if (isOpen()) {
        workspace_.open(Scene(workspace_.scene()));
    }
}

void LiveLesson::setPresenting(bool presenting) {
    LessonPlace::setPresenting(presenting);
    announce();
}

void LiveLesson::coverLayers() {
    if (live_.report()) {
        LessonPlace::coverLayers(*live_.report());
        coverChanged();
    }
}

void LiveLesson::setPen(Sketch::Pen pen) {
    LessonPlace::setPen(pen);
    coverChanged();
}

void LiveLesson::sketch(Point from, Point to) {
    if (canSketch()) {
        LessonPlace::sketch(*live_.report(), from, to);
        coverChanged();
    }
}

void LiveLesson::clearSketch() {
    LessonPlace::clearSketch();
    coverChanged();
}

const Report& LiveLesson::quotedReport() const {
    static const Report none;
    return live_.learningProgress() ? none : live_.trustedReport();
}

std::string LiveLesson::words(const Translator& translate) const {
    const auto filled = [&](const std::string& text) { return filledIn(text, step()->scene, quotedReport().readings); };
    const auto phrase = [&](const char* pattern, const auto&... parts) {
        return fmt::format(fmt::runtime(translate(pattern)), parts...);
    };
    if (isAsking()) {
        return phrase("**Predict.** {}", filled(step()->question));
    }
    std::string markdown = filled(step()->caption);
    if (const auto sketched = verdict()) {
        markdown += "\n\n" +
                    phrase("**Your sketch** of the mean was off by {} on average, and {}% of it lay in the band for f.",
                           formatNumber(sketched->miss, 2), std::lround(100 * sketched->inside));
        if (sketched->widthRatio) {
            markdown += " " + phrase("Your band was {} times as wide.", formatNumber(*sketched->widthRatio, 2));
        }
    } else if (!step()->task.empty() && !isPresenting()) {
        markdown += "\n\n" + phrase("**Try:** {}", filled(step()->task));
    }
    return markdown;
}

std::string LiveLesson::sketchHint() const {
    return !canSketch()                 ? ""
           : pen() == Sketch::Pen::Mean ? "Drag across the plot to draw the mean."
                                        : "Now draw one edge of the band for f; the other mirrors it.";
}

ParamSpecs LiveLesson::offeredParameters() const {
    const Scene& scene = live_.shownScene();
    ParamSpecs all = findLab(scene.lab).parameters(scene);
    const bool standardised = std::ranges::any_of(all, [&](const ParamSpec& spec) {
        return spec.setsUnits && spec.applies && scene.value(spec.name) == Value(true);
    });
    for (ParamSpec& spec : all) {
        // Each small multiple has its own value.
        spec.applies =
            spec.applies && spec.name != scene.view.figure.across.name && spec.name != scene.view.figure.down.name;
        if (standardised && spec.kind == ParamKind::Real && spec.followsData && spec.effect != Effect::View) {
            spec.label += " (std.)";
            spec.help += " It is in standardised units, in which the data have a standard deviation of 1.";
        }
    }
    if (!isOpen()) {
        return all;
    }
    ParamSpecs offered;
    for (const std::string& name : step()->controls) {
        if (const auto spec = std::ranges::find(all, name, &ParamSpec::name); spec != all.end()) {
            offered.push_back(spec->in(spec->group == group::advanced ? group::show : spec->group));
        }
    }
    return offered;
}

bool LiveLesson::hasControlsByCaption() const {
    const ParamSpecs offered = isOpen() ? offeredParameters() : ParamSpecs{};
    const bool few = std::ranges::count(offered, true, &ParamSpec::hasControl) <= 4 &&
                     std::ranges::count(offered, ParamKind::Expression, &ParamSpec::kind) == 0;
    return isOpen() && (few || isPresenting());
}

bool LiveLesson::showsTransport() const {
    const Timeline& timeline = workspace_.lab().timeline;
    const bool trains = timeline.pace > 0 && (!isOpen() || !live_.report() || live_.report()->training);
    const bool offered =
        !timeline.parameter.empty() && (!isOpen() || std::ranges::count(step()->controls, timeline.parameter) > 0);
    return !isAsking() && (trains || offered);
}

}  // namespace credence
