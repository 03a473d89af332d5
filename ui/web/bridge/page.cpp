#include "ui/web/bridge/page.h"

#include "core/base/scanner.h"
#include "core/course/course.h"
#include "core/course/sharing.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/scene/scene_file.h"
#include "ui/web/bridge/host.h"
#include "ui/web/bridge/wire.h"

namespace credence {
namespace {

constexpr auto ownLesson = "step";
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
    return toWire(sameData, job);
}

Page::Page(PageContent exported, bool calm)
    : Workspace(firstSceneOf(exported.scene, findLab(exported.scene.lab)),
                std::bind_front(firstSceneOf, exported.scene)),
      content(std::move(exported)),
      player(playerFor(*this, live)) {
    live.setCalm(calm);
    live.followWorkspace();
}

bool Page::hasLab(const std::string& name) const {
    const auto isIn = [&](const LessonStep& step) { return !step.isSlide && step.scene.lab == name; };
    return content.course ||
           (content.lesson ? !content.lesson->homework && std::ranges::any_of(content.lesson->steps, isIn)
                           : name == content.scene.lab);
}

void Page::goTo(const std::string& place) {
    const std::string name = place.substr(0, place.find(':'));
    Scanner rest{std::string_view(place).substr(name.size())};
    const int number = rest.take(":") ? rest.takeNumber(1, 4) : 0;
    const CourseEntry* entry = content.course ? findLesson(name) : nullptr;
    const bool own = content.lesson && (name.empty() || name == ownLesson);
    const std::size_t steps = own ? content.lesson->steps.size() : entry != nullptr ? entry->outline().steps.size() : 0;
    if (!rest.rest.empty() || number < 0 || std::cmp_greater(number, steps) ||
        (steps == 0 && !name.empty() && !hasLab(name))) {
        throw InputError("This page has no " + inQuotes(place) + ".");
    }
    if (own) {
        teaching.open(*content.lesson, number > 0         ? number - 1
                                       : content.step > 0 ? std::optional(content.step)
                                                          : std::nullopt);
    } else if (entry != nullptr) {
        teaching.openBuiltIn(entry->name, number > 0 ? std::optional(number - 1) : std::nullopt);
    } else if (name.empty() && content.course) {
        teaching.openBuiltIn(course().front().name);
    } else {
        switchLab(findLab(name.empty() ? content.scene.lab : name));
    }
}

std::string Page::place() const {
    return inLesson()
               ? fmt::format("{}:{}", teaching.name().empty() ? ownLesson : teaching.name(), teaching.index() + 1)
               : scene().lab;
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
        cells += !part.data            ? 0
                 : part.data->pictures ? part.data->pictures->values.size()
                                       : part.data->size() * (part.data->inputs.size() + 1);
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

void Page::say(std::string words, bool isError) {
    message = std::move(words);
    messageIsError = isError;
    touch(isError);
}

void Page::touch(bool controls) {
    controlsChanged = controlsChanged || controls;
    hostChanged();
}

bool Page::tick() {
    const int beat = player ? player->beat() : 0;
    if (beat == 0 || Clock::now() - lastBeat_ >= std::chrono::milliseconds(beat)) {
        lastBeat_ = Clock::now();
        if (beat > 0) {
            player->tick();
        }
    }
    ticking_ = true;
    const bool moving = live.tick();
    ticking_ = false;
    return moving || beat > 0;
}

void Page::labChanged() {
    player = playerFor(*this, live);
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
    touch();
}

}  // namespace credence
