#include "core/course/lesson_place.h"

#include "core/course/course.h"
#include "core/course/spans.h"

namespace credence {
namespace {

void withhold(Panel& panel, const std::string& layer) {
    panel.hiddenLayers.push_back(layer);
    panel.withheldLayers.push_back(layer);
    panel.readout.clear();
}

}  // namespace

void LessonPlace::open(Lesson lesson, int index, std::string name) {
    lesson_ = std::move(lesson);
    name_ = std::move(name);
    goTo(index);
}

void LessonPlace::revise(Lesson lesson, bool asking) {
    lesson_ = std::move(lesson);
    asking_ = asking && open_ && (step()->ask || !step()->question.empty());
    unfolded_ = open_ && !asking_ && unfolded_ > 0 ? static_cast<int>(step()->why.size()) : 0;
}

void LessonPlace::goTo(int index) {
    index_ = std::clamp(index, 0, static_cast<int>(lesson_.steps.size()) - 1);
    open_ = true;
    asking_ = step()->ask || !step()->question.empty();
    unfolded_ = 0;
    setPresenting(presenting_);
    clearSketch();
}

void LessonPlace::leave() {
    open_ = asking_ = false;
    hiddenBullets_ = 0;
    unfolded_ = 0;
    cover({});
    sketch_.reset();
}

void LessonPlace::cover(std::vector<std::string> layers) {
    layers_ = std::move(layers);
    uncovered_ = 0;
}

bool LessonPlace::move(int direction) {
    if (!open_) {
        return false;
    }
    if (const int next = index_ + direction; next >= 0 && next < std::ssize(lesson_.steps)) {
        goTo(next);
        return true;
    }
    const CourseEntry* entry = findLesson(name_);
    const std::ptrdiff_t place = entry == nullptr || entry->plan != nullptr ? -1 : entry->number() - 1 + direction;
    if (place < 0 || place >= std::ssize(course())) {
        return false;
    }
    open(course()[place].load(), direction > 0 ? 0 : maxSteps, course()[place].name);
    return true;
}

std::size_t LessonPlace::bulletsInTurn() const {
    return presenting_ && open_ && step()->revealsBullets ? bulletStarts(step()->text).size() : 0;
}

void LessonPlace::addWords(StepWriter& writer, const std::string& caption) const {
    // Like the caption, the details could give a prediction's answer away.
    const bool isPredicting = asking_ && !step()->ask;
    if (presenting_ || isPredicting) {
        writer.withoutDetails();
    }
    if (isPredicting) {
        writer.addOpening("", false, hiddenBullets_).add(step()->question, "Predict.");
    } else {
        writer.addOpening(caption, hidesAnswer(), hiddenBullets_).addPrompt();
    }
}

bool LessonPlace::forward() {
    if (hiddenBullets_ > 0) {
        --hiddenBullets_;
        return false;
    }
    // A student may pass a question by, and come back to it.
    if (asking_ && (!step()->ask || (presenting_ && !lesson_.homework))) {
        asking_ = false;
        return false;
    }
    if (coveredCount() > 0) {
        ++uncovered_;
        return false;
    }
    if (canUnfold() && (presenting_ || unfolded_ > 0)) {
        unfold();
        return false;
    }
    return move(1);
}

bool LessonPlace::back() {
    if (unfolded_ > 0) {
        --unfolded_;
        return false;
    }
    if (uncovered_ > 0) {
        --uncovered_;
        return false;
    }
    if (hiddenBullets_ < bulletsInTurn()) {
        ++hiddenBullets_;
        return false;
    }
    if (!move(-1)) {
        return false;
    }
    // A presenter meets an earlier step as it was left: answered and uncovered.
    asking_ = asking_ && step()->ask && (lesson_.homework || !presenting_);
    uncovered_ = layers_.size();
    hiddenBullets_ = 0;
    return true;
}

void LessonPlace::setPresenting(bool presenting) {
    presenting_ = presenting;
    hiddenBullets_ = bulletsInTurn();
    cover(presenting && open_ ? step()->reveal : std::vector<std::string>{});
}

void LessonPlace::coverLayers(const Report& report) {
    const Panel& panel = report.panels.front();
    std::vector<const Mark*> marks;
    for (const Mark& mark : panel.marks) {
        if (!mark.legend.empty() && panel.shows(mark) && mark.role != Role::Data) {
            marks.push_back(&mark);
        }
    }
    // The roles are declared in the order of the story, and within one the front marks matter most.
    std::ranges::reverse(marks);
    std::ranges::stable_sort(marks, {}, &Mark::role);
    cover({});
    for (const Mark* mark : marks) {
        appendOnce(layers_, panel.slot() + "/" + mark->layer);
    }
}

void LessonPlace::sketch(const Report& report, Point from, Point to) {
    if (!canSketch(report)) {
        return;
    }
    if (!sketch_) {
        sketch_.emplace(report.panels.front().x.range);
    }
    sketch_->draw(pen_, from, to);
}

void LessonPlace::nudgeSketch(const Report& report, Point steps) {
    if (canSketch(report)) {
        (sketch_ ? *sketch_ : sketch_.emplace(report.panels.front().x.range))
            .nudge(pen_, steps, report.panels.front().y.range);
    }
}

bool LessonPlace::finishStroke() {
    const bool meanDrawn = asking_ && sketch_ && sketch_->coverage() > 0.6;
    pen_ = meanDrawn ? Sketch::Pen::Band : pen_;
    return meanDrawn;
}

void LessonPlace::clearSketch() {
    sketch_.reset();
    pen_ = Sketch::Pen::Mean;
}

std::optional<Sketch::Verdict> LessonPlace::verdict(const Report& report) const {
    return !asking_ && sketch_ ? sketch_->against(report.panels.front()) : std::nullopt;
}

std::shared_ptr<const Report> LessonPlace::shown(std::shared_ptr<const Report> whole, bool isPreview) const {
    if (open_ && step()->isSlide) {
        return nullptr;
    }
    if (!whole || (!open_ && coveredCount() == 0 && !isPreview)) {
        return whole;
    }
    const auto report = std::make_shared<Report>(*whole);
    for (Panel& panel : report->panels) {
        // What the step's author hid is no part of the step, and has no legend entry.
        std::erase_if(panel.marks, [&](const Mark& mark) {
            return open_ && !panel.shows(mark) &&
                   step()->scene.view.hiddenLayers.contains(panel.slot() + "/" + mark.layer);
        });
    }
    if (isPreview) {
        report->panels.front().title = "Approximate, until you let go";
    }
    if (hidesAnswer()) {
        hideAnswer(*report, step()->ask);
        report->panels.front().data.kind = canSketch(*whole) ? DataBinding::Kind::Sketch : DataBinding::Kind::None;
    } else if (asking_ && step()->ask.keepsData) {
        std::ranges::for_each(report->panels, &Panel::freezeData);
    }
    for (const std::string& name : std::span(layers_).subspan(uncovered_)) {
        for (Panel& panel : report->panels) {
            if (name.starts_with(panel.slot() + "/")) {
                withhold(panel, name.substr(name.find('/') + 1));
            }
        }
    }
    if (sketch_) {
        append(report->panels.front().marks, sketch_->marks());
    }
    return report;
}

}  // namespace credence
