#include "core/engine/workspace.h"

#include "core/engine/editing.h"

namespace credence {

Workspace::Workspace(const Scene& scene, FirstScene firstScene)
    : firstScene_(std::move(firstScene)), current_(&places_.emplace(scene.lab, scene).first->second) {}

std::vector<Scene> Workspace::visitedScenes() const {
    return transformed(places_, [&](const auto& entry) { return entry.second.scene; });
}

bool Workspace::apply(const Edit& edit, const std::string& series) {
    Scene next;
    try {
        next = edited(scene(), edit);
    } catch (const Error& error) {
        turnedDown(error);
        return false;
    }
    accepted();
    record(std::move(next), series);
    return true;
}

void Workspace::record(Scene next, const std::string& series) {
    constexpr std::chrono::milliseconds longestGap{1500};
    if (next == scene()) {
        return;
    }
    const bool soon = Clock::now() - std::exchange(lastEdit_, Clock::now()) <= longestGap;
    stepNumber_ += inGesture_ || (!series.empty() && series == series_ && soon) ? 0 : 1;
    series_ = inGesture_ ? "" : series;
    current_->record(std::move(next), stepNumber_);
    changed();
}

void Workspace::open(const Scene& scene) {
    switchLab(findLab(scene.lab));
    accepted();
    record(scene, {});
}

void Workspace::restore(const Scene& scene) {
    endGesture();
    places_.at(scene.lab).record(scene, ++stepNumber_);
    ++stepNumber_;
    changed();
}

void Workspace::enter(History& place) {
    current_ = &place;
    ++stepNumber_;
    labChanged();
    accepted();
    changed();
}

void Workspace::switchLab(const Lab& lab) {
    if (lab.name == scene().lab && !inLesson()) {
        return;
    }
    endGesture();
    enter(places_.contains(lab.name) ? places_.at(lab.name)
                                     : places_.emplace(lab.name, firstScene_(lab)).first->second);
}

void Workspace::enterStep(const Scene& scene) {
    endGesture();
    enter(step_ = History(scene));
}

void Workspace::undo() {
    if (current_->canUndo()) {
        current_->undo();
        changed();
    }
}

void Workspace::redo() {
    if (current_->canRedo()) {
        current_->redo();
        changed();
    }
}

void Workspace::beginGesture() {
    ++stepNumber_;
    inGesture_ = true;
    gestureChanged(true);
}

void Workspace::endGesture() {
    if (std::exchange(inGesture_, false)) {
        gestureChanged(false);
    }
}

void Workspace::advancePhase(double step) {
    current_->scene.view.phase += step;
    changed();
}

}  // namespace credence
