#include "ui/web/bridge/page.h"

#include "core/course/course.h"
#include "core/course/sharing.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/scene/scene_file.h"
#include "ui/web/bridge/host.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

/// The data table opens over the page.
constexpr PaneLayout::Shape pageShape{.widths = {390, 290, 0, 220}, .fitsPhones = true};
constexpr std::size_t mostCellsInAddress = 20'000;

std::string storedByHost(bool forTab, const std::string& key) {
    std::string text;
    for (;;) {
        const std::size_t room = text.size();
        text.resize(hostStored(forTab, key.data(), key.size(), text.data(), room));
        if (text.size() <= room) {
            return text;
        }
    }
}

Scene firstSceneOf(const Scene& exported, const Lab& lab) {
    Scene scene = lab.name == exported.lab ? exported : newScene(lab);
    takeTrigger(scene);
    return scene;
}

}  // namespace

void WorkerMailbox::submit(Job job) {
    job.restart = job.restart || (newest_.restart && newest_.number != lastTaken_);
    newest_ = std::move(job);
    hostJobWaits();
}

void WorkerMailbox::setPacing(double pace, bool paused) {
    hostPacing(pace, paused);
}

void WorkerMailbox::grantStep() {
    hostGrantStep();
}

std::string WorkerMailbox::take(bool freshWorker) {
    Job job = newest_;
    const bool sameData = std::exchange(sentData_, job.scene.data) == job.scene.data && !freshWorker;
    if (sameData) {
        job.scene.data = nullptr;
    }
    lastTaken_ = job.number;
    return toWire(SentJob{.job = job, .keepsData = sameData});
}

Page::Page(PageContent exported, bool calm)
    : Workspace(firstSceneOf(exported.scene, findLab(exported.scene.lab)),
                std::bind_front(firstSceneOf, exported.scene)),
      content(std::move(exported)) {
    live.setCalm(calm);
    live.followWorkspace();
}

Page::App::App(Page& page) : Application(page, page.live, page.teaching, Platform::Page, pageShape), page_(page) {
    if (page.content.isStudio) {
        draft = &page.draft;
    }
    if (page.content.lesson) {
        setOwnLesson(*page.content.lesson);
    }
}

bool Page::App::hasLab(const std::string& name) const {
    const PageContent& held = page_.content;
    if (held.course || !held.lesson) {
        const bool opensAsModel = name == "model" && findLab(held.scene.lab).interacting.asWrittenModel != nullptr;
        return held.course || name == held.scene.lab || opensAsModel;
    }
    const auto isInLab = [&](const LessonStep& step) { return !step.isSlide && step.scene.lab == name; };
    return !held.lesson->homework && std::ranges::any_of(held.lesson->steps, isInLab);
}

void Page::goTo(const std::string& place) {
    if (content.lesson && (place.empty() || place == Application::ownLessonName)) {
        teaching.open(*content.lesson, content.step > 0 ? std::optional(content.step) : std::nullopt);
    } else if (place.empty()) {
        app.goTo(content.course && !content.isStudio ? course().front().name : content.scene.lab);
    } else {
        app.goTo(place);
    }
}

Scene Page::baseScene() const {
    return firstSceneOf(inLesson() ? teaching.startingScene() : content.scene, lab());
}

std::optional<std::string> Page::sceneForAddress(bool isShared) const {
    const Scene base = baseScene();
    Scene now = scene();
    now.view.phase = base.view.phase;
    // Homework is kept in the browser, and a link must not carry an answer.
    if (now == base || teaching.lesson().homework) {
        return "";
    }
    std::size_t cells = 0;
    const auto slimmed = [&](Scene part) {
        const bool baseSet = base.data && base[param::dataset] == part[param::dataset];
        // A bundled set that nobody has edited follows from its name.
        const bool bundled = part.data && !baseSet && !isSynthetic(part) && part[param::dataset] != customData;
        if (baseSet ? *part.data == *base.data
                    : bundled && *part.data == *completed({part.lab, {param::dataset(part[param::dataset])}}).data) {
            part.data = nullptr;
        }
        const bool mayFit = part.data && part.data->size() <= mostCellsInAddress;
        if (isShared && mayFit) {
            part.pinned = nullptr;
            part = withOnlyUsedData(part);
        }
        if (part.data) {
            cells += part.data->pictures ? part.data->pictures->values.size()
                                         : part.data->size() * (part.data->inputs.size() + 1);
        }
        return part;
    };
    const auto pinned = now.pinned ? std::make_shared<Scene>(slimmed(*now.pinned)) : nullptr;
    now = slimmed(now);
    now.pinned = pinned;
    return cells > mostCellsInAddress ? std::nullopt : std::optional(sceneToText(now));
}

std::size_t Page::holdScene() {
    constexpr std::size_t browsersHistoryLength = 50;
    if (held_.size() >= browsersHistoryLength) {
        held_[held_.size() - browsersHistoryLength] = {};
    }
    held_.push_back(scene());
    return held_.size() - 1;
}

void Page::takeHeldScene(std::size_t number) {
    refuseIf(number >= held_.size() || held_[number].lab != scene().lab, "Its scene is no longer held.");
    replace(held_[number]);
}

void Page::takeFromAddress(const std::string& text) {
    const Scene base = baseScene();
    const auto filled = [&](Scene part) {
        refuseIf(part.lab != base.lab, "Its scene is of another lab.");
        const auto dataset = part.parameters.find(param::dataset.name);
        if (!part.data && base.data && dataset != part.parameters.end() &&
            dataset->second == base.value(param::dataset.name)) {
            part.data = base.data;
        }
        return part;
    };
    Scene scene = text.empty() ? base : filled(sceneFromText(text));
    scene.pinned = scene.pinned ? std::make_shared<Scene>(filled(*scene.pinned)) : nullptr;
    scene = completed(scene);
    takeTrigger(scene);
    replace(scene);
}

void Page::Teaching::store(const std::string& key, const std::string& text) {
    hostStore(false, key.data(), key.size(), text.data(), text.size());
}

std::string Page::Teaching::stored(const std::string& key) const {
    return storedByHost(false, key);
}

void Page::Teaching::setVisitor(const std::string& key, const std::string& student) {
    hostStore(true, key.data(), key.size(), student.data(), student.size());
}

std::string Page::Teaching::visitor(const std::string& key) const {
    return storedByHost(true, key);
}

void Page::legendPointedAt(const std::string& words) {
    if (const std::string found = teaching.definitionsFor(words); std::exchange(definitions, found) != found) {
        touch();
    }
}

void Page::touch(bool controls) {
    controlsChanged = controlsChanged || controls;
    hostChanged();
}

bool Page::tick() {
    const int beat = app.player ? app.player->beat() : 0;
    if (beat == 0 || Clock::now() - lastBeat_ >= std::chrono::milliseconds(beat)) {
        lastBeat_ = Clock::now();
        if (beat > 0) {
            app.player->tick();
        }
    }
    ticking_ = true;
    const bool moving = live.tick();
    ticking_ = false;
    return moving || beat > 0;
}

void Page::labChanged() {
    app.followLab();
    plots.setLitMark({});
    definitions.clear();
    teaching.followLab();
}

void Page::changed() {
    edits += ticking_ ? 0 : 1;
    live.followWorkspace();
    teaching.followScene();
}

void Page::gestureChanged(bool active) {
    live.followGesture(active);
    teaching.followGesture(active);
    touch(content.isStudio);
}

}  // namespace credence
