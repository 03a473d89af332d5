#include "ui/document/document.h"

#include "core/base/error.h"
#include "core/labs/editing.h"

namespace credence {

/// The scene before and after.
class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, Scene after, int number)
        : document_(document),
          place_(*document.current_),
          before_(place_.scene),
          after_(std::move(after)),
          number_(number) {}

    void undo() override { show(before_); }
    void redo() override { show(after_); }
    int id() const override { return number_; }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Step*>(later)->after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    void show(const Scene& scene) {
        place_.scene = scene;
        emit document_.changed();
    }

    Document& document_;
    Place& place_;
    Scene before_;
    Scene after_;
    int number_;
};

Document::Document(const Scene& scene, FirstScene firstScene) : firstScene_(std::move(firstScene)) {
    history_.addStack(&step_.history);
    enter(scene.lab, [&] { return scene; });
}

// Clearing a history signals, and the listeners may already be gone.
Document::~Document() {
    history_.disconnect();
}

std::vector<Scene> Document::visitedScenes() const {
    std::vector<Scene> scenes;
    scenes.reserve(places_.size());
    for (const auto& entry : places_) {
        scenes.push_back(entry.second.scene);
    }
    return scenes;
}

void Document::enter(const std::string& lab, const std::function<Scene()>& scene) {
    const auto [place, isNew] = places_.try_emplace(lab);
    current_ = &place->second;
    if (isNew) {
        current_->scene = scene();
        current_->history.setUndoLimit(1000);
        history_.addStack(&current_->history);
    }
    history_.setActiveStack(&current_->history);
    ++stepNumber_;
}

bool Document::apply(const Edit& edit, const std::string& series) {
    Scene next;
    try {
        next = edited(scene(), edit);
    } catch (const Error& error) {
        emit refused(QString::fromUtf8(error.what()));
        return false;
    }
    emit accepted();
    record(std::move(next), series);
    return true;
}

void Document::record(Scene next, const std::string& series) {
    if (next == scene()) {
        return;
    }
    const bool continues = inGesture_ || (!series.empty() && series == series_ && !sinceEdit_.hasExpired(1500));
    stepNumber_ += continues ? 0 : 1;
    series_ = inGesture_ ? "" : series;
    sinceEdit_.start();
    current_->history.push(new Step(*this, std::move(next), stepNumber_));
}

void Document::open(const Scene& scene) {
    switchLab(findLab(scene.lab));
    emit accepted();
    record(scene, {});
}

void Document::switchLab(const Lab& lab) {
    if (lab.info().name == scene().lab && !inLesson()) {
        return;
    }
    endGesture();
    enter(lab.info().name, [&] { return firstScene_(lab); });
    emit labChanged();
    emit accepted();
    emit changed();
}

void Document::enterStep(const Scene& scene) {
    endGesture();
    step_.scene = scene;
    step_.history.clear();
    current_ = &step_;
    history_.setActiveStack(&step_.history);
    ++stepNumber_;
    emit labChanged();
    emit accepted();
    emit changed();
}

void Document::beginGesture() {
    ++stepNumber_;
    inGesture_ = true;
    emit gestureChanged(true);
}

void Document::endGesture() {
    if (std::exchange(inGesture_, false)) {
        emit gestureChanged(false);
    }
}

void Document::advancePhase(double step) {
    current_->scene.view.phase += step;
    emit changed();
}

}  // namespace credence
