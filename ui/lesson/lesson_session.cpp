#include "ui/lesson/lesson_session.h"

#include <QPointF>
#include <QSettings>

#include "core/base/error.h"
#include "core/labs/course.h"
#include "core/labs/editing.h"
#include "core/scene/markup.h"

namespace credence {

namespace {

QString placeKey(const std::string& lesson) {
    return "course/" + QString::fromStdString(lesson);
}

void withhold(Panel& panel, const std::string& layer) {
    panel.hiddenLayers.push_back(layer);
    panel.withheldLayers.push_back(layer);
    panel.readout.clear();
}

/// Only the main slot's data remain.
void hideAnswer(Report& report, bool sketching) {
    std::erase_if(report.panels,
                  [slot = report.panels.front().slot()](const Panel& panel) { return panel.slot() != slot; });
    report.metrics.clear();
    for (Panel& panel : report.panels) {
        std::erase_if(panel.marks,
                      [](const Mark& mark) { return mark.role != Role::Data && mark.role != Role::Ghost; });
        panel.readout.clear();
        panel.table.clear();
        panel.handles.clear();
        panel.data.kind = sketching ? DataBinding::Kind::Sketch : DataBinding::Kind::None;
    }
}

}  // namespace

LessonSession::LessonSession(Document& document, LiveReport& live) : document_(document), live_(live) {
    connect(&document, &Document::labChanged, this, [this] {
        if (!isOpen()) {
            leave();
        }
    });
    connect(&document, &Document::gestureChanged, this, [this](bool active) {
        if (!active) {
            finishStroke();
        }
    });
}

void LessonSession::open(Lesson lesson, int index, const std::string& name) {
    lesson_ = std::move(lesson);
    name_ = name;
    goTo(index);
}

void LessonSession::revise(Lesson lesson) {
    lesson_ = std::move(lesson);
    asking_ = false;
    live_.setExpressions(expressionsOf(*step()));
    emit placeChanged();
    emit coverChanged();
}

void LessonSession::openBuiltIn(const std::string& name, std::optional<int> index) {
    if (const CourseEntry* entry = findLesson(name)) {
        open(entry->load(), index.value_or(QSettings().value(placeKey(name)).toInt()), name);
    }
}

void LessonSession::goTo(int index) {
    index_ = std::clamp(index, 0, static_cast<int>(lesson_.steps.size()) - 1);
    const LessonStep& next = lesson_.steps[index_];
    asking_ = !next.question.empty();
    layers_ = presenting_ ? next.reveal : std::vector<std::string>{};
    uncovered_ = 0;
    sketch_.reset();
    sketchPart_ = Sketch::Part::Mean;
    if (!name_.empty()) {
        QSettings().setValue(placeKey(name_), index_);
    }
    Scene scene = next.scene;
    const auto trigger = pendingTrigger(scene);
    if (trigger) {
        scene.parameters[*trigger] = false;
    }
    live_.showStep(scene, expressionsOf(next), !trigger && !asking_);
    if (next.pace > 0) {
        live_.setPace(next.pace);
    }
    if (trigger) {
        live_.startLearning(*trigger);
    }
    emit placeChanged();
    emit coverChanged();
}

void LessonSession::leave() {
    asking_ = false;
    layers_.clear();
    uncovered_ = 0;
    sketch_.reset();
    live_.setExpressions({});
    emit placeChanged();
    emit coverChanged();
}

void LessonSession::forward() {
    if (std::exchange(asking_, false)) {
        emit placeChanged();
        emit coverChanged();
    } else if (coveredCount() > 0) {
        ++uncovered_;
        emit coverChanged();
    } else if (isOpen()) {
        index_ + 1 < std::ssize(lesson_.steps) ? goTo(index_ + 1) : openNeighbour(1);
    }
}

void LessonSession::back() {
    if (uncovered_ > 0) {
        --uncovered_;
        emit coverChanged();
        return;
    }
    if (!isOpen()) {
        return;
    }
    const auto before = std::pair(name_, index_);
    index_ > 0 ? goTo(index_ - 1) : openNeighbour(-1);
    if (before == std::pair(name_, index_)) {
        return;
    }
    // An earlier step is met as it was left: answered and uncovered.
    asking_ = false;
    uncovered_ = layers_.size();
    emit placeChanged();
    emit coverChanged();
}

void LessonSession::openNeighbour(int direction) {
    const CourseEntry* entry = findLesson(name_);
    const std::ptrdiff_t place = entry == nullptr ? -1 : entry - course().data() + direction;
    if (place >= 0 && place < std::ssize(course())) {
        openBuiltIn(course()[place].name, direction > 0 ? 0 : maxSteps);
    }
}

void LessonSession::explore() {
    if (isOpen()) {
        document_.open(Scene(document_.scene()));
    }
}

void LessonSession::setPresenting(bool presenting) {
    presenting_ = presenting;
    layers_ = presenting && isOpen() ? step()->reveal : std::vector<std::string>{};
    uncovered_ = 0;
    emit placeChanged();
    emit coverChanged();
}

void LessonSession::coverLayers() {
    if (!live_.report()) {
        return;
    }
    const Panel& panel = live_.report()->panels.front();
    std::vector<const Mark*> marks;
    for (const Mark& mark : panel.marks) {
        if (!mark.legend.empty() && panel.shows(mark) && mark.role != Role::Data) {
            marks.push_back(&mark);
        }
    }
    // The roles are declared in the order of the story, and within one the front marks matter most.
    std::ranges::reverse(marks);
    std::ranges::stable_sort(marks, {}, &Mark::role);
    layers_.clear();
    uncovered_ = 0;
    for (const Mark* mark : marks) {
        if (const std::string name = panel.slot() + "/" + mark->layer; std::ranges::count(layers_, name) == 0) {
            layers_.push_back(name);
        }
    }
    emit coverChanged();
}

bool LessonSession::canSketch() const {
    return asking_ && live_.report() && Sketch::suits(live_.report()->panels.front());
}

void LessonSession::setSketchPart(Sketch::Part part) {
    sketchPart_ = part;
    emit coverChanged();
}

void LessonSession::sketch(QPointF from, QPointF to) {
    if (!canSketch()) {
        return;
    }
    if (!sketch_) {
        sketch_.emplace(live_.report()->panels.front().x.range);
    }
    sketch_->draw(sketchPart_, from.x(), from.y(), to.x(), to.y());
    emit coverChanged();
}

void LessonSession::finishStroke() {
    if (asking_ && sketch_ && sketch_->coverage() > 0.6) {
        setSketchPart(Sketch::Part::Band);
    }
}

void LessonSession::clearSketch() {
    sketch_.reset();
    setSketchPart(Sketch::Part::Mean);
}

std::optional<Sketch::Verdict> LessonSession::verdict() const {
    return !asking_ && sketch_ && live_.report() ? sketch_->against(live_.report()->panels.front()) : std::nullopt;
}

std::shared_ptr<const Report> LessonSession::shownReport() const {
    if (!live_.report() || (!isOpen() && coveredCount() == 0 && !live_.isPreview())) {
        return live_.report();
    }
    const auto report = std::make_shared<Report>(*live_.report());
    for (Panel& panel : report->panels) {
        // What the step's author hid is no part of the step, and has no legend entry.
        std::erase_if(panel.marks, [&](const Mark& mark) {
            return isOpen() && !panel.shows(mark) &&
                   step()->scene.view.hiddenLayers.contains(panel.slot() + "/" + mark.layer);
        });
    }
    if (live_.isPreview()) {
        report->panels.front().title = "Approximate, until you let go";
    }
    if (asking_) {
        hideAnswer(*report, canSketch());
    }
    for (const std::string& name : std::span(layers_).subspan(uncovered_)) {
        for (Panel& panel : report->panels) {
            if (name.starts_with(panel.slot() + "/")) {
                withhold(panel, name.substr(name.find('/') + 1));
            }
        }
    }
    if (sketch_) {
        std::ranges::move(sketch_->marks(), std::back_inserter(report->panels.front().marks));
    }
    return report;
}

}  // namespace credence
