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

void LiveLesson::followScene() {
    if (!isOpen() || entering_) {
        return;
    }
    if (std::exchange(learning_, false) && live_.learningProgress()) {
        untouched_ = workspace_.scene();
    }
    if (isAsking() && step()->ask.kind == Question::Kind::Task) {
        judgement_.reset();
        if (lesson().homework && !awaitsName()) {
            setAnswer(hasActed() ? editsBetween(start_, workspace_.scene()) : Json());
        }
    }
}

void LiveLesson::followGesture(bool active) {
    if (!active && canSketch()) {
        finishStroke();
        keepSketch();
    }
}

void LiveLesson::followReport() {
    if (sketchWaits_ && isOpen() && live_.isCurrent() && live_.report() && !awaitsName()) {
        sketchWaits_ = false;
        try {
            setDrawing(Sketch::fromStrokes(live_.report()->panels.front().x.range, answer()));
        } catch (const InputError&) {
            setAnswer({});
        }
        coverChanged();
    }
}

void LiveLesson::announce() {
    placeChanged();
    coverChanged();
}

bool LiveLesson::hasActed() const {
    const Scene& now = workspace_.scene();
    return now.parameters != untouched_.parameters || (now.data != untouched_.data && *now.data != *untouched_.data);
}

void LiveLesson::showStep() {
    // A copy: as the step enters, a field of the editor may lose the focus and replace the lesson.
    const LessonStep next = *LessonPlace::step();  // NOLINT(performance-unnecessary-copy-initialization)
    openWork();
    if (!progressKey().empty()) {
        LessonProgress progress = LessonProgress::fromText(stored(progressKey()));
        progress.seen.insert(progress.place = index());
        store(progressKey(), progress.toText());
    }
    isWhereItWasLeft_ = false;
    hinted_ = false;
    judgement_.reset();
    const Json kept = draft_ = keptAnswer();
    if (keepsAnswers() && work_.finished.contains(next.ask.id)) {
        judgement_ = Judgement{.right = next.ask.kind != Question::Kind::Text};
        closeQuestion();
    }
    start_ = sceneFor(lesson(), next, work_.seedName());
    auto trigger = takeTrigger(start_);
    Scene scene = untouched_ = start_;
    if (next.ask.kind == Question::Kind::Task && !kept.is_null()) {
        try {
            scene = withEdits(start_, kept, [](const std::string& /*name*/) { return true; });
            trigger.reset();
        } catch (const InputError&) {
            draft_ = {};
        }
    }
    sketchWaits_ = next.ask.kind == Question::Kind::Sketch && !kept.is_null();
    learning_ = trigger.has_value();
    entering_ = true;
    const bool glides = !std::exchange(afterSlide_, next.isSlide) && !next.isSlide && !trigger && !isAsking();
    live_.showStep(scene, expressionsOf(next), glides);
    entering_ = false;
    if (next.pace > 0 || hidesAnswer()) {
        live_.setPace(hidesAnswer() ? HUGE_VAL : next.pace);
    }
    if (trigger) {
        live_.startLearning(*trigger);
    }
    announce();
}

void LiveLesson::open(Lesson lesson, std::optional<int> index, const std::string& name) {
    // Here and at each move, a drag ends first, while it still belongs to the place that it began in.
    workspace_.endGesture();
    LessonPlace::open(std::move(lesson), 0, name);
    newName_.reset();
    openWork();
    const int lastPlace = progressKey().empty() ? 0 : LessonProgress::fromText(stored(progressKey())).place;
    LessonPlace::goTo(index.value_or(lastPlace));
    showStep();
    isWhereItWasLeft_ = !index;
}

void LiveLesson::revise(Lesson lesson, bool asking) {
    LessonPlace::revise(std::move(lesson), asking);
    openWork();
    judgement_.reset();
    live_.setExpressions(expressionsOf(*step()));
    announce();
}

void LiveLesson::openBuiltIn(const std::string& name, std::optional<int> index) {
    if (const CourseEntry* entry = findLesson(name)) {
        open(entry->load(), index, name);
    }
}

void LiveLesson::goTo(int index) {
    workspace_.endGesture();
    LessonPlace::goTo(index);
    showStep();
}

void LiveLesson::resetStep() {
    if (isOpen() && keepsAnswers() && (step()->ask.kind == Question::Kind::Task || !lesson().homework)) {
        changeWork([id = step()->ask.id](Work& work) {
            work.answers.erase(id);
            work.finished.erase(id);
        });
    }
    goTo(index());
}

void LiveLesson::forward() {
    workspace_.endGesture();
    const bool asked = isAsking();
    if (LessonPlace::forward()) {
        showStep();
    } else if (asked != isAsking()) {
        announce();
    } else {
        coverChanged();
    }
}

void LiveLesson::back() {
    workspace_.endGesture();
    LessonPlace::back() ? showStep() : coverChanged();
}

void LiveLesson::unfold() {
    LessonPlace::unfold();
    coverChanged();
}

void LiveLesson::fold() {
    LessonPlace::fold();
    coverChanged();
}

bool LiveLesson::canEditData() const {
    if (!isOpen() || step() == nullptr) {
        return true;
    }
    if (showsSlide() || hidesAnswer() || awaitsName()) {
        return false;
    }
    if (!isAsking() || step()->ask.kind != Question::Kind::Task) {
        return true;
    }
    const auto takesPoints = [](const Panel& panel) { return panel.data.kind != DataBinding::Kind::None; };
    return !step()->ask.keepsData && live_.report() && std::ranges::any_of(live_.report()->panels, takesPoints);
}

void LiveLesson::explore() {
    if (canExplore()) {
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

void LiveLesson::nudgeSketch(Point steps) {
    if (canSketch()) {
        LessonPlace::nudgeSketch(*live_.report(), steps);
        keepSketch();
    }
}

void LiveLesson::clearSketch() {
    LessonPlace::clearSketch();
    keepSketch();
}

void LiveLesson::keepSketch() {
    setAnswer(drawing() != nullptr ? drawing()->strokes() : Json());
}

const Report& LiveLesson::quotedReport() const {
    static const Report none;
    return live_.learningProgress() ? none : live_.trustedReport();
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
        if (standardised && spec.kind == ParamKind::Real && spec.followsData && !spec.isUnitless &&
            spec.effect != Effect::View) {
            spec.label += " (std.)";
            spec.help += " It is in standardised units, in which the data have a standard deviation of 1.";
        }
    }
    if (!isOpen()) {
        return all;
    }
    ParamSpecs offered;
    for (const std::string& name : hidesAnswer() || awaitsName() ? std::vector<std::string>{} : step()->controls) {
        if (const auto spec = std::ranges::find(all, name, &ParamSpec::name); spec != all.end()) {
            offered.push_back(spec->in(spec->group == group::advanced ? group::show : spec->group));
        }
    }
    // Beside a caption there are no headings, so controls that share a label take their heading into it.
    const std::vector<std::string> labels = transformed(offered, &ParamSpec::label);
    for (ParamSpec& spec : offered) {
        spec.label = std::ranges::count(labels, spec.label) > 1 ? spec.group + ": " + spec.label : spec.label;
    }
    return offered;
}

bool LiveLesson::hasControlsByCaption() const {
    const ParamSpecs offered = isOpen() ? offeredParameters() : ParamSpecs{};
    const bool few = std::ranges::count(offered, true, &ParamSpec::hasControl) <= 4 &&
                     std::ranges::count(offered, ParamKind::Expression, &ParamSpec::kind) == 0 &&
                     std::ranges::count(offered, ParamKind::Typed, &ParamSpec::kind) == 0 &&
                     std::ranges::count(offered, ParamKind::Formula, &ParamSpec::kind) == 0;
    return isOpen() && (few || isPresenting());
}

bool LiveLesson::showsTransport() const {
    const Timeline& timeline = workspace_.lab().timeline;
    const bool trains = timeline.pace > 0 && (!isOpen() || !live_.report() || live_.report()->training);
    const bool offered = !timeline.parameter.empty() &&
                         (timeline.isShownIf == nullptr || timeline.isShownIf(workspace_.scene())) &&
                         (!isOpen() || std::ranges::count(step()->controls, timeline.parameter) > 0);
    return !hidesAnswer() && !showsSlide() && (trains || offered);
}

}  // namespace credence
